/* --gpu, and `mote gpu`. Mesa's llvmpipe serves for a GPU, and its variables take OpenGL away. */
#include "tests/support/pixels.h"
#include "tests/support/support.h"

#include <string.h>

#define WITHOUT_DRIVER "__EGL_VENDOR_LIBRARY_FILENAMES=/dev/null \"$MOTE\" "
#define WITH_OLD_DRIVER "MESA_GL_VERSION_OVERRIDE=3.3 \"$MOTE\" "

static void write_script(void)
{
    scratch_write("a.particle", "particle_system A\n{\n"
                                "quota 500\n blend alpha\n sorted true\n particle_width 9\n"
                                "system attribute height = sum(position.y)\n"
                                "emitter Box\n{\n"
                                "emission_rate 400\n velocity 90\n time_to_live 0.4\n"
                                "colour_range_start 0 0 0 0.5\n}\n}\n");
}

static void assert_one_warning(struct outcome outcome, const char *words)
{
    assert_exit(outcome, 0);
    assert_int_equal(count_lines(outcome.err), 1);
    assert_contains(outcome.err, "warning: running on the CPU: ");
    assert_contains(outcome.err, words);
}

#define DUMP "dump a.particle --time 0.5 --attributes position,height --instances 2 --threads 2"

static void dump_prints_the_cpus_bytes_wherever_it_runs(void **state)
{
    (void)state;
    write_script();
    const char *wanted = run_mote(DUMP).out;
    assert_true(count_lines(wanted) > 200);
    const struct outcome gpu = run_mote(DUMP " --gpu");
    assert_exit(gpu, 0);
    assert_string_equal(gpu.err, "");
    assert_string_equal(gpu.out, wanted);

    const struct outcome old = run_shell(WITH_OLD_DRIVER DUMP " --gpu");
    assert_one_warning(old, "OpenGL 4.3");
    assert_string_equal(old.out, wanted);
    const struct outcome none = run_shell(WITHOUT_DRIVER DUMP " --gpu");
    assert_one_warning(none, "no graphics driver");
    assert_string_equal(none.out, wanted);
}

#define BENCH "bench a.particle --json --draw --warmup 0.5 --steps 2"

static void bench_says_what_it_really_ran_on(void **state)
{
    (void)state;
    write_script();
    const struct outcome cpu = run_mote(BENCH), gpu = run_mote(BENCH " --gpu");
    assert_contains(cpu.out, "\"device\": \"cpu\"");
    assert_contains(gpu.out, "\"device\": \"gpu\"");
    assert_string_equal(gpu.err, "");
    const char *count = strstr(cpu.out, "\"particles\"");
    assert_contains(gpu.out, scratch_format("%.*s", (int)strcspn(count, ",") + 1, count));

    const struct outcome old = run_shell(WITH_OLD_DRIVER BENCH " --gpu");
    assert_one_warning(old, "OpenGL 4.3");
    assert_contains(old.out, "\"device\": \"cpu\"");
}

#define RENDER "render a.particle --time 0.5 --size 96x96 --instances 2"

static void render_gives_the_same_picture_from_the_same_camera(void **state)
{
    (void)state;
    write_script();
    assert_exit(run_mote(RENDER " -o cpu.png"), 0);
    const struct outcome gpu = run_mote(RENDER " -o gpu.png --gpu");
    assert_exit(gpu, 0);
    assert_string_equal(gpu.err, "");
    assert_exit(run_shell("cmp cpu.png gpu.png"), 0);
    assert_true(find_colour(bitmap_load("gpu.png"), BLACK).area < 96 * 96 * 9 / 10);

    assert_one_warning(run_shell(WITH_OLD_DRIVER RENDER " -o old.png --gpu"), "OpenGL 4.3");
    assert_exit(run_shell("cmp cpu.png old.png"), 0);
    assert_one_warning(run_mote(RENDER " -o plain.png --gpu --no-gl"), "without OpenGL");
}

static void compile_prints_compute_shaders_only_if_asked(void **state)
{
    (void)state;
    write_script();
    const struct outcome with = run_mote("compile a.particle --emit glsl --gpu");
    assert_exit(with, 0);
    assert_contains(with.out, "precise");
    assert_lacks(run_mote("compile a.particle --emit glsl").out, "precise");

    scratch_write("b.particle", "particle_system B { emitter Point { }\n"
                                "group once { on spawn { size = 2\n disable once } } }\n");
    assert_contains(run_mote("compile b.particle --emit glsl --gpu").err,
                    "'B' will stay on the CPU");
    assert_string_equal(run_mote("compile b.particle --emit glsl").err, "");
}

static void the_gpu_command_passes_only_where_effects_can_run(void **state)
{
    (void)state;
    const struct outcome good = run_mote("gpu");
    assert_exit(good, 0);
    assert_contains(good.out, "largest buffer");
    assert_contains(good.out, "gives the CPU's bits");

    const struct outcome old = run_shell(WITH_OLD_DRIVER "gpu");
    assert_exit(old, 1);
    assert_contains(old.err, "OpenGL 4.3");
    assert_string_equal(old.out, "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(dump_prints_the_cpus_bytes_wherever_it_runs),
        SCRATCH_TEST(bench_says_what_it_really_ran_on),
        SCRATCH_TEST(render_gives_the_same_picture_from_the_same_camera),
        SCRATCH_TEST(compile_prints_compute_shaders_only_if_asked),
        SCRATCH_TEST(the_gpu_command_passes_only_where_effects_can_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
