/* What the tests of the API share: a library, and effects made from text. */
#pragma once

#include "mote_compiler.h"
#include "tests/support/heap.h"
#include "tests/support/support.h"

/* Afterwards, destroys what host_load and host_effect made. */
#define HOST_TEST(test) cmocka_unit_test_setup_teardown(test, host_enter, host_leave)
int host_enter(void **state);
int host_leave(void **state);

/* The same, with a library that writes compute shaders. */
#define GPU_HOST_TEST(test) cmocka_unit_test_setup_teardown(test, host_enter_for_gpu, host_leave)
int host_enter_for_gpu(void **state);

/* Emitters to write scripts with. Their particles stand still, and outlive the test. */
#define STILL "velocity 0\n time_to_live 1000\n"
#define BURST(count) "emitter Point { " STILL "duration -1\n emission_rate " #count " }\n"
#define STREAM(rate) "emitter Point { " STILL "emission_rate " #rate " }\n"

mote_library *host_library(void);

/* Loads or replaces the test's one script, which must give no warning. */
void host_load(const char *script);

/* Loads the system "Test" with this body, in place of any earlier one, and returns its program. The
 * body may use the materials Added, Blended and Solid. */
mote_program *host_program(const char *body);

mote_effect *host_effect(mote_program *program, const mote_effect_desc *desc);

/* An effect of host_program(body), with the default description. */
mote_effect *host_start(const char *body);

void host_step(mote_effect *effect, unsigned steps, float dt);

/* A param, system attribute or switch that is one float. */
float host_get(const mote_effect *effect, const char *name);

struct floats {
    const float *values; /* until the test ends */
    size_t count;
};

struct floats host_read(mote_effect *effect, const char *attribute);

/* Whether two effects have the same particles, to the bit, and have some. */
bool host_are_twins(mote_effect *a, mote_effect *b);

#define assert_ok(status) assert_int_equal(status, MOTE_OK)

#define FLOATS(...) \
    ((struct floats){(const float[]){__VA_ARGS__}, sizeof((float[]){__VA_ARGS__}) / sizeof(float)})

/* assert_attribute(effect, "size", 1, 1, 2, 2), to within a thousandth. */
#define assert_attribute(effect, attribute, ...) \
    check_floats(host_read(effect, attribute), FLOATS(__VA_ARGS__), __FILE__, __LINE__)
#define assert_floats(actual, count, ...) \
    check_floats((struct floats){actual, count}, FLOATS(__VA_ARGS__), __FILE__, __LINE__)
void check_floats(struct floats actual, struct floats expected, const char *file, int line);
