/* A host's floating-point mode neither stops Mote nor changes its bits, and is given back. */
#define _GNU_SOURCE /* for feenableexcept */

#include "base/float_mode.h"
#include "tests/support/canvas.h"
#include "tests/support/host.h"

#include <fenv.h>
#include <math.h>
#include <string.h>

/* Constants that are read and folded inexactly, an image, NaNs, infinities and denormals. */
static const char script[] =
    "image Dot { pixel = vec4(1, 1, 1, sqrt(0.4 - distance(uv, vec2(0.5)))) }\n"
    "particle_system A {\n quota 40000\n material Dot\n sorted true\n particle_width 0.3\n"
    "param wind = 0.1 / 3\n attribute faint = 1e-37\n writable faint\n"
    "system attribute total = sum(position.x)\n"
    "emitter Box { duration -1\n emission_rate 40000\n angle 33.3\n velocity 0.7 }\n"
    "on update { position.x += wind * dt; faint *= 0.1; frame = sqrt(-age) + 1 / (age - age) }\n"
    "}";

enum { PARTICLES = 40000, STEPS = 3 };

/* All that a host gets to see. */
struct results {
    float positions[3 * PARTICLES], faint[PARTICLES], total;
    mote_box bounds;
    mote_camera camera;
    mote_vertex vertices[4 * PARTICLES];
    size_t quads;
};

enum mode { MODE_DEFAULT, MODE_TRAPS, MODE_UPWARD, MODE_FLUSH, MODE_COUNT };

/* Some processors have no traps, and ignore the request. */
static void enter(enum mode mode)
{
    assert_int_equal(fesetenv(FE_DFL_ENV), 0);
    if (mode == MODE_TRAPS)
        feenableexcept(FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW | FE_UNDERFLOW);
    if (mode == MODE_UPWARD)
        assert_int_equal(fesetround(FE_UPWARD), 0);
#if defined(__x86_64__)
    if (mode == MODE_FLUSH)
        set_float_mode(OUR_FLOAT_MODE | 0x8040);
#elif defined(__aarch64__)
    if (mode == MODE_FLUSH)
        set_float_mode(1U << 24);
#endif
}

static void assert_mode_is(float_mode expected, int rounding)
{
    assert_int_equal(get_float_mode() | FLOAT_FLAGS, expected | FLOAT_FLAGS);
    assert_int_equal(fegetround(), rounding);
}

/* A job system whose workers have a mode of their own. */
static void run_in_mode(void *mode, void (*job)(void *data, size_t index), void *data, size_t count)
{
    fenv_t callers;
    assert_int_equal(fegetenv(&callers), 0);
    enter(*(const enum mode *)mode);
    const float_mode workers = get_float_mode();
    const int rounding = fegetround();
    for (size_t i = 0; i < count; i++)
        job(data, i);
    assert_mode_is(workers, rounding);
    assert_int_equal(fesetenv(&callers), 0);
}

static void steer(mote_effect *effect, const mote_jobs *jobs)
{
    const float not_finite = NAN;
    const mote_transform turned = {{0.1F, 0.2F, 0.3F}, {0.1F, 0.7F, 0, 0.3F}, {1.1F, 1, 1}};
    assert_ok(mote_effect_set_speed(effect, 0.9F));
    assert_ok(mote_effect_teleport(effect, &turned));
    assert_ok(mote_effect_restart(effect));
    assert_ok(mote_effect_prewarm(effect, 0.02F));
    assert_ok(mote_effect_move(effect, &(mote_transform){.rotation = {0.3F, 0, 0.2F, 1}}));
    assert_ok(mote_effect_step_many(&effect, 1, 0.013F, jobs));
    for (unsigned i = 0; i < STEPS; i++)
        assert_ok(mote_effect_step(effect, 0.013F));
    assert_int_equal(mote_effect_step(effect, not_finite), MOTE_ERROR_ARGUMENT);
    assert_int_equal(mote_effect_prewarm(effect, not_finite), MOTE_ERROR_ARGUMENT);
    assert_int_equal(mote_effect_set_speed(effect, not_finite), MOTE_ERROR_ARGUMENT);
}

static void look(mote_effect *effect, struct results *results)
{
    size_t count = 0;
    assert_ok(mote_effect_read(effect, "position", results->positions, COUNT_OF(results->positions),
                               &count));
    assert_ok(mote_effect_read(effect, "faint", results->faint, PARTICLES, &count));
    assert_ok(mote_effect_write(effect, "faint", results->faint, PARTICLES));
    assert_ok(mote_effect_get(effect, "total", &results->total, 1));
    assert_true(mote_effect_bounds(effect, &results->bounds));
    results->camera = mote_camera_look_at((float[]){9, 7, 300}, (float[]){0, 0.1F, 0}, 50, 1.3F);
    mote_draw_list *list = mote_draw_list_create(NULL);
    assert_ok(mote_draw_list_build(list, &effect, 1, &results->camera));
    results->quads =
        mote_batch_quads(mote_draw_list_batch(list, 0), &results->camera, 480, results->vertices);
    mote_draw_list_destroy(list);
}

static void play(enum mode mode, struct results *results)
{
    const mote_jobs jobs = {run_in_mode, &mode};
    enter(mode);
    const float_mode hosts = get_float_mode();
    const int rounding = fegetround();
    mote_library *library = mote_library_create(NULL);
    assert_ok(mote_library_load_text(library, "a.particle", script, strlen(script)));
    mote_effect *effect =
        mote_effect_create(mote_library_program(library, "A"), &(mote_effect_desc){.jobs = jobs});
    steer(effect, &jobs);
    look(effect, results);
    mote_effect_destroy(effect);
    mote_library_destroy(library);
    assert_mode_is(hosts, rounding);
    enter(MODE_DEFAULT);
}

static void every_mode_gives_the_same_bits(void **state)
{
    (void)state;
    static struct results expected;
    static struct results found;
    play(MODE_DEFAULT, &expected);
    assert_int_equal(expected.quads, PARTICLES);
    assert_int_equal(fpclassify(expected.faint[0]), FP_SUBNORMAL);
    for (enum mode mode = MODE_TRAPS; mode < MODE_COUNT; mode++) {
        memset(&found, 0, sizeof found);
        play(mode, &found);
        assert_memory_equal(&found, &expected, sizeof found);
    }
}

static void a_renderer_draws_under_traps(void **state)
{
    struct canvas *canvas = canvas_for(state);
    mote_effect *effect = host_start(
        "material Solid\n billboard_type oriented_self\n on spawn { size = 9 * id }\n" BURST(2));
    host_step(effect, 1, 0.1F);
    enter(MODE_TRAPS);
    const float_mode hosts = get_float_mode();
    const mote_status status = mote_renderer_draw(canvas->renderer, effect, &canvas->camera);
    assert_mode_is(hosts, FE_TONEAREST);
    enter(MODE_DEFAULT);
    assert_ok(status);
    canvas_read(canvas);
    assert_true(canvas_ink(canvas) > 0);
}

#define RENDERER_TEST(kind)                                                                        \
    cmocka_unit_test_prestate_setup_teardown(a_renderer_draws_under_traps, host_enter, host_leave, \
                                             &(enum canvas_kind){kind})

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_mode_gives_the_same_bits),
        RENDERER_TEST(CANVAS_INSTANCED),
        RENDERER_TEST(CANVAS_SOFTWARE),
    };
    return cmocka_run_group_tests(tests, start_graphics, stop_graphics);
}
