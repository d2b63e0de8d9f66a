#include "tests/support/host.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_EFFECTS = 256, MAX_READS = 1024 };

static struct host {
    mote_library *library;
    mote_effect *effects[MAX_EFFECTS];
    float *reads[MAX_READS];
    size_t effect_count, read_count;
} host;

static int enter_with(const mote_library_desc *desc, void **state)
{
    host = (struct host){.library = mote_library_create(desc)};
    return host.library ? scratch_enter(state) : -1;
}

int host_enter(void **state)
{
    return enter_with(NULL, state);
}

int host_enter_for_gpu(void **state)
{
    return enter_with(&(mote_library_desc){.gpu = true}, state);
}

int host_leave(void **state)
{
    for (size_t i = 0; i < host.effect_count; i++)
        mote_effect_destroy(host.effects[i]);
    for (size_t i = 0; i < host.read_count; i++)
        free(host.reads[i]);
    mote_library_destroy(host.library);
    return scratch_leave(state);
}

mote_library *host_library(void)
{
    return host.library;
}

static void expect_no_diagnostics(void)
{
    const mote_diagnostic *diagnostic = mote_library_next_diagnostic(host.library);
    if (diagnostic)
        fail_msg("%s", diagnostic->text);
}

void host_load(const char *script)
{
    const mote_status status =
        mote_library_load_text(host.library, "test.particle", script, strlen(script));
    expect_no_diagnostics();
    assert_ok(status);
}

mote_program *host_program(const char *body)
{
    host_load(scratch_format(
        "particle_system Test\n{\n%s\n}\n"
        "material Added { technique { pass { scene_blend add\n depth_write off } } }\n"
        "material Blended { technique { pass { scene_blend alpha_blend\n depth_write off } } }\n"
        "material Solid { technique { pass { lighting off } } }\n",
        body));
    mote_program *program = mote_library_program(host.library, "Test");
    expect_no_diagnostics();
    assert_non_null(program);
    return program;
}

mote_effect *host_effect(mote_program *program, const mote_effect_desc *desc)
{
    assert_true(host.effect_count < MAX_EFFECTS);
    mote_effect *effect = mote_effect_create(program, desc);
    assert_non_null(effect);
    return host.effects[host.effect_count++] = effect;
}

mote_effect *host_start(const char *body)
{
    return host_effect(host_program(body), NULL);
}

void host_step(mote_effect *effect, unsigned steps, float dt)
{
    for (unsigned i = 0; i < steps; i++)
        assert_ok(mote_effect_step(effect, dt));
}

float host_get(const mote_effect *effect, const char *name)
{
    float value = NAN;
    assert_ok(mote_effect_get(effect, name, &value, 1));
    return value;
}

struct floats host_read(mote_effect *effect, const char *attribute)
{
    size_t particles = 0;
    assert_ok(mote_effect_read(effect, attribute, NULL, 0, &particles));
    const size_t count =
        particles * mote_effect_find(effect, MOTE_MEMBER_ATTRIBUTE, attribute)->values;
    assert_true(host.read_count < MAX_READS);
    float *values = host.reads[host.read_count++] = calloc(count + 1, sizeof *values);
    assert_ok(mote_effect_read(effect, attribute, values, count, NULL));
    return (struct floats){values, count};
}

bool host_are_twins(mote_effect *a, mote_effect *b)
{
    const struct floats left = host_read(a, "position"), right = host_read(b, "position");
    return left.count > 0 && left.count == right.count &&
           memcmp((const char *)left.values, (const char *)right.values,
                  left.count * sizeof(float)) == 0;
}

void check_floats(struct floats actual, struct floats expected, const char *file, int line)
{
    bool are_close = actual.count == expected.count;
    for (size_t i = 0; are_close && i < actual.count; i++)
        are_close = fabsf(actual.values[i] - expected.values[i]) <= 1e-3F;
    if (are_close)
        return;
    print_error("The values are:");
    for (size_t i = 0; i < actual.count; i++)
        print_error(" %g", actual.values[i]);
    print_error("\n");
    _fail(file, line);
}
