/* Objects from `mote compile`, linked with libmote alone, against the JIT. */
#include "mote_compiler.h"
#include "tests/compiler/backend/replay.h"
#include "tests/support/support.h"

#define SCRIPT "\"$MOTE_SOURCE/tests/compiler/backend/replay.particle\""
#define HOST                                                                                   \
    "-std=c11 -ffp-contract=off -I\"$MOTE_SOURCE\" -I\"$MOTE_SOURCE/include\" -o host host.c " \
    "\"$MOTE_SOURCE/tests/compiler/backend/replay.c\" "                                        \
    "\"$MOTE_SOURCE/tests/runtime/quads/awkward_batches.c\" fx.o "

static char expected[REPLAY_SIZE];

static int run_the_jit(void **state)
{
    scratch_enter(state);
    mote_library *library = mote_library_create(NULL);
    assert_int_equal(
        mote_library_load(library, project_path("tests/compiler/backend/replay.particle")),
        MOTE_OK);
    replay(mote_library_program(library, "Replay"), expected);
    mote_library_destroy(library);
    assert_contains(expected, "0 failures, 32 pixels,");
    assert_lacks(expected, " 0 events");
    return scratch_leave(state);
}

static void compile(const char *options)
{
    assert_exit(run_mote("compile " SCRIPT " -o fx.o %s", options), 0);
    scratch_write("host.c", "#include \"fx.h\"\n"
                            "#include \"tests/compiler/backend/replay.h\"\n"
                            "#include <stdio.h>\n"
                            "int main(void) {\n"
                            "    char report[REPLAY_SIZE];\n"
                            "    mote_status status;\n"
                            "    mote_program *program = mote_program_load(&fx_Replay, &status);\n"
                            "    if (program) replay(program, report);\n"
                            "    mote_program_destroy(program);\n"
                            "    fputs(program ? report : mote_status_text(status), stdout);\n"
                            "}\n");
}

static void link_with_libmote(void)
{
    assert_exit(run_shell("$MOTE_CC $MOTE_CFLAGS -Wl,--fatal-warnings " HOST
                          "\"$MOTE_BUILD/libmote.a\" -lm -pthread"),
                0);
}

static const char *report_under(const char *emulator)
{
    const struct outcome outcome = run_shell("%s ./host", emulator);
    assert_exit(outcome, 0);
    return outcome.out;
}

static void an_object_gives_the_jits_bits(void **state)
{
    (void)state;
    compile("");
    link_with_libmote();
    assert_string_equal(report_under(""), expected);
}

/* The second form's shaders serve a save from another version. */
static void an_object_runs_on_the_gpu_if_it_was_compiled_for_that(void **state)
{
    (void)state;
    static const char script[] = "particle_system A { quota 900\n emitter Point { angle %d\n"
                                 "emission_rate 900 }\n on every 0.1 { notify seen() } }\n";
    scratch_write("new.particle", scratch_format(script, 30));
    scratch_write("old.particle", scratch_format(script, 60));
    assert_exit(run_mote("compile new.particle -o new.o --cpu generic --gpu"), 0);
    assert_exit(run_mote("compile old.particle -o old.o --cpu generic"), 0);
    assert_exit(
        run_shell("$MOTE_CC $MOTE_CFLAGS -I. -I\"$MOTE_SOURCE\" -I\"$MOTE_SOURCE/include\" -o host "
                  "\"$MOTE_SOURCE/tests/compiler/backend/gpu_host.c\" "
                  "\"$MOTE_SOURCE/cli/common/headless.c\" new.o old.o "
                  "\"$MOTE_BUILD/libmote-gl.a\" \"$MOTE_BUILD/libmote.a\" -lm -ldl -pthread"),
        0);
    assert_string_equal(report_under(""), "old: 450 alike, on the CPU\n"
                                          "new: 450 alike, on the GPU\n"
                                          "restored: 900 alike, on the GPU\n");
}

#ifdef __x86_64__

static void link_with_runtime_sources(const char *compiler)
{
    assert_exit(run_shell("%s \"$MOTE_BUILD/amalgamation/mote.c\" " HOST "-lm -pthread", compiler),
                0);
}

/* Sanitizers do not work under qemu, so a libmote that has them cannot be used. */
static void link_for_qemu(void)
{
    if (has_sanitizers())
        link_with_runtime_sources("$MOTE_CC");
    else
        link_with_libmote();
}

static void an_object_gives_the_same_bits_on_any_cpu_of_its_target(void **state)
{
    (void)state;
    static const char *const cpus[] = {"qemu64", "Nehalem", "SandyBridge", "Haswell"};
    skip_without("qemu-x86_64");
    compile("");
    link_for_qemu();
    for (size_t i = 0; i < sizeof cpus / sizeof *cpus; i++)
        assert_string_equal(report_under(scratch_format("qemu-x86_64 -cpu %s", cpus[i])), expected);
}

static void an_object_for_a_newer_cpu_is_refused(void **state)
{
    (void)state;
    skip_without("qemu-x86_64");
    compile("--cpu haswell");
    link_for_qemu();
    assert_string_equal(report_under("qemu-x86_64 -cpu Haswell"), expected);
    assert_string_equal(report_under("qemu-x86_64 -cpu Nehalem"), mote_status_text(MOTE_ERROR_CPU));
}

static void an_object_for_aarch64_gives_the_same_bits(void **state)
{
    (void)state;
    skip_without("qemu-aarch64");
    skip_without("aarch64-linux-gnu-gcc");
    compile("--target aarch64-linux-gnu");
    link_with_runtime_sources("aarch64-linux-gnu-gcc -static");
    assert_string_equal(report_under("qemu-aarch64"), expected);
}

/* GNU ld can take it, though its kernels would look for their argument in another register. */
static void an_object_for_windows_is_refused(void **state)
{
    (void)state;
    compile("--target x86_64-w64-windows-gnu --cpu x86-64");
    const struct outcome linking =
        run_shell("$MOTE_CC $MOTE_CFLAGS -no-pie " HOST "\"$MOTE_BUILD/libmote.a\" -lm -pthread");
    if (linking.status == 0)
        assert_string_equal(report_under(""), mote_status_text(MOTE_ERROR_CPU));
    else
        assert_contains(linking.err, "fx.o");
}

#endif

static void an_object_does_not_depend_on_where_it_was_made(void **state)
{
    (void)state;
    compile("");
    assert_exit(run_shell("mkdir other && cd other && cp " SCRIPT " copy.particle && "
                          "\"$MOTE\" compile copy.particle -o fx.o && "
                          "cmp fx.o ../fx.o && cmp fx.h ../fx.h"),
                0);
}

static void an_object_from_another_release_is_refused(void **state)
{
    (void)state;
    compile("");
    assert_exit(
        run_shell("LC_ALL=C sed -i 's|mote %s/|mote ~%s/|' fx.o", MOTE_VERSION, &MOTE_VERSION[1]),
        0);
    link_with_libmote();
    assert_contains(report_under(""), "another release");
}

static void compute_shaders_for_a_target_that_cannot_run_them_get_a_warning(void **state)
{
    (void)state;
    static const char *const targets[] = {"wasm32-unknown-emscripten", "arm64-apple-macos"};
    scratch_write("a.particle", "particle_system A { }\n");
    for (size_t i = 0; i < sizeof targets / sizeof *targets; i++) {
        const struct outcome outcome =
            run_mote("compile a.particle -o a.o --gpu --strict --target %s", targets[i]);
        assert_exit(outcome, 0);
        assert_contains(outcome.err, scratch_format("warning: '%s' has no OpenGL 4.3", targets[i]));
    }
    assert_string_equal(run_mote("compile a.particle -o a.o --target %s", targets[0]).err, "");
    assert_string_equal(run_mote("compile a.particle -o a.o --gpu --target aarch64-linux-gnu").err,
                        "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(an_object_gives_the_jits_bits),
        SCRATCH_TEST(an_object_runs_on_the_gpu_if_it_was_compiled_for_that),
#ifdef __x86_64__
        SCRATCH_TEST(an_object_gives_the_same_bits_on_any_cpu_of_its_target),
        SCRATCH_TEST(an_object_for_a_newer_cpu_is_refused),
        SCRATCH_TEST(an_object_for_aarch64_gives_the_same_bits),
        SCRATCH_TEST(an_object_for_windows_is_refused),
#endif
        SCRATCH_TEST(compute_shaders_for_a_target_that_cannot_run_them_get_a_warning),
        SCRATCH_TEST(an_object_does_not_depend_on_where_it_was_made),
        SCRATCH_TEST(an_object_from_another_release_is_refused),
    };
    return cmocka_run_group_tests(tests, run_the_jit, NULL);
}
