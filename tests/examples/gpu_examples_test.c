/* Each example gives the CPU's bits on the GPU: in what `mote dump` prints, and in every attribute
 * of every child as the effect goes through its stages. */
#include "mote_compiler.h"
#include "tests/support/gpu.h"
#include "tests/support/support.h"

#include <glob.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_EXAMPLES = 128, MAX_MEMBERS = 2048, MOST_ON_THE_CPU = 2 };

/* An example runs past the usual end only if one of its children has had no particles. */
enum { STEPS_IN_A_SECOND = 20, USUAL_END = 3 * STEPS_IN_A_SECOND, LATEST_END = 4 * USUAL_END };
enum { STEPS_BETWEEN_READS = 20 };

struct twins {
    mote_effect *cpu, *gpu;
    unsigned steps;
    bool was_compared[MAX_MEMBERS]; /* each attribute, while there were particles to have it */
    unsigned dump_steps;            /* about a second, at which the system itself has particles */
};

static size_t on_the_gpu, on_the_cpu;

static size_t particles_with(mote_effect *effect, const char *attribute)
{
    size_t particles = 0;
    assert_int_equal(mote_effect_read(effect, attribute, NULL, 0, &particles), MOTE_OK);
    return particles;
}

static float *read_values(mote_effect *effect, const mote_member *member, size_t count)
{
    float *values = test_calloc(count + 1, sizeof *values);
    size_t particles = 0;
    assert_int_equal(member->kind == MOTE_MEMBER_ATTRIBUTE
                         ? mote_effect_read(effect, member->name, values, count, &particles)
                         : mote_effect_get(effect, member->name, values, count),
                     MOTE_OK);
    return values;
}

static void compare_values(const struct twins *twins, const mote_member *member, size_t count)
{
    float *cpu = read_values(twins->cpu, member, count),
          *gpu = read_values(twins->gpu, member, count);
    for (size_t i = 0; i < count; i++)
        if (cpu[i] != gpu[i] || signbit(cpu[i]) != signbit(gpu[i]))
            fail_msg("after %u steps, value %zu of %s is %a on the CPU and %a on the GPU",
                     twins->steps, i, member->name, cpu[i], gpu[i]);
    test_free(cpu);
    test_free(gpu);
}

/* True once every attribute has been compared. */
static bool compare_members(struct twins *twins)
{
    const bool is_due = twins->steps % STEPS_BETWEEN_READS == 0;
    bool has_compared_all = true;
    const mote_member *member;
    for (size_t i = 0; (member = mote_effect_member(twins->cpu, i)); i++) {
        assert_true(i < MAX_MEMBERS);
        if (member->kind == MOTE_MEMBER_SYSTEM_ATTRIBUTE)
            compare_values(twins, member, member->values);
        if (member->kind != MOTE_MEMBER_ATTRIBUTE)
            continue;
        const size_t particles = particles_with(twins->cpu, member->name);
        if (is_due || (particles > 0 && !twins->was_compared[i])) {
            assert_int_equal(particles_with(twins->gpu, member->name), particles);
            compare_values(twins, member, particles * member->values);
            twins->was_compared[i] |= particles > 0;
        }
        has_compared_all = has_compared_all && twins->was_compared[i];
    }
    return has_compared_all;
}

static void play_twins(struct twins *twins)
{
    for (bool has_compared_all = false; twins->steps < USUAL_END || !has_compared_all;) {
        assert_true(twins->steps++ < LATEST_END);
        assert_int_equal(mote_effect_step(twins->cpu, 1.0F / STEPS_IN_A_SECOND), MOTE_OK);
        assert_int_equal(mote_effect_step(twins->gpu, 1.0F / STEPS_IN_A_SECOND), MOTE_OK);
        assert_int_equal(mote_effect_wait(twins->gpu), MOTE_OK);
        assert_int_equal(mote_effect_count(twins->gpu), mote_effect_count(twins->cpu));
        has_compared_all = compare_members(twins);
        if (twins->dump_steps < STEPS_IN_A_SECOND && particles_with(twins->cpu, "position") > 0)
            twins->dump_steps = twins->steps;
    }
}

static void compare_dumps(const char *path, unsigned steps)
{
    const char *dump = scratch_format("dump '%s' --dt 1/%d --time %u/%d", path, STEPS_IN_A_SECOND,
                                      steps, STEPS_IN_A_SECOND);
    const struct outcome cpu = run_mote("%s", dump), gpu = run_mote("%s --gpu", dump);
    assert_exit(cpu, 0);
    assert_exit(gpu, 0);
    assert_string_equal(gpu.err, "");
    assert_true(count_lines(cpu.out) > 1);
    if (strcmp(cpu.out, gpu.out) != 0)
        fail_msg("--gpu changes what this prints: mote %s", dump);
}

static void compare_example(void **state)
{
    const char *path = *state;
    mote_library *library = mote_library_create(&(mote_library_desc){.gpu = true});
    assert_int_equal(mote_library_load(library, path), MOTE_OK);
    assert_null(mote_library_system(library, 1));
    mote_program *program = mote_library_program(library, mote_library_system(library, 0));
    assert_non_null(program);
    struct twins twins = {
        .cpu = mote_effect_create(program, &(mote_effect_desc){.seed = 1}),
        .gpu = mote_effect_create(
            program, &(mote_effect_desc){.seed = 1, .device = test_device(DEVICE_PLAIN)})};
    play_twins(&twins);
    const char *reason = mote_effect_cpu_reason(twins.gpu);
    ++*(reason ? &on_the_cpu : &on_the_gpu);
    if (reason)
        print_message("%s stays on the CPU: %s\n", path, reason);
    else
        compare_dumps(path, twins.dump_steps);
    mote_effect_destroy(twins.cpu);
    mote_effect_destroy(twins.gpu);
    mote_library_destroy(library);
}

static void at_most_two_stay_on_the_cpu(void **state)
{
    (void)state;
    assert_true(on_the_gpu > 0);
    assert_in_range(on_the_cpu, 0, MOST_ON_THE_CPU);
}

/* An argument picks examples by a pattern, such as 'fire*'. */
int main(int argument_count, char **arguments)
{
    static struct CMUnitTest tests[MAX_EXAMPLES + 1];
    size_t count = 0;
    glob_t files;
    /* llvmpipe's threads would cost more than such small dispatches do. */
    setenv("LP_NUM_THREADS", "0", false);
    if (glob(project_path("examples/*.particle"), 0, NULL, &files) != 0 ||
        files.gl_pathc > MAX_EXAMPLES)
        return EXIT_FAILURE;
    for (size_t i = 0; i < files.gl_pathc; i++) {
        const char *name = strrchr(files.gl_pathv[i], '/') + 1;
        if (strcmp(name, "common.particle") != 0)
            tests[count++] =
                (struct CMUnitTest){name, compare_example, .initial_state = files.gl_pathv[i]};
    }
    tests[count++] = (struct CMUnitTest)cmocka_unit_test(at_most_two_stay_on_the_cpu);
    if (argument_count > 1)
        cmocka_set_test_filter(arguments[1]);
    const int failures = _cmocka_run_group_tests("examples", tests, count, NULL, NULL);
    globfree(&files);
    return failures != 0;
}
