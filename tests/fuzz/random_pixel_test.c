/* OpenGL draws what the evaluator computes, for random pixel code. A script that fails is printed.
 */
#include "mote_compiler.h"
#include "tests/fuzz/generator.h"
#include "tests/support/canvas.h"
#include "tests/support/random.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* Particles across the canvas, and patches across a particle. */
enum { ACROSS = 4, PATCH_SIDE = CANVAS_SIDE / ACROSS / ACROSS };

/* Of colours from 0 to 2. A driver may fuse, reorder and approximate. */
static const float ROUNDING = 1e-3F;

/* The arguments of the script's `notify`. */
struct patch_event {
    float particle, patch, colour[3], is_discarded;
};

static float picture[CANVAS_SIDE][CANVAS_SIDE][4]; /* bottom row first */

static void fill_list(mote_effect *effect, const char *name, size_t count, uint64_t *random)
{
    float values[16];
    for (size_t i = 0; i < count; i++)
        values[i] = (float)random_below(random, 401) / 100 - 2;
    assert_int_equal(mote_effect_set(effect, name, values, count), MOTE_OK);
}

static void draw(struct canvas *canvas, mote_effect *effect)
{
    canvas_clear(canvas, BLACK);
    if (mote_renderer_draw(canvas->renderer, effect, &canvas->camera) != MOTE_OK)
        fail_msg("%s", SDL_GetError());
    GL(ReadPixels)(0, 0, CANVAS_SIDE, CANVAS_SIDE, GL_RGBA, GL_FLOAT, picture);
}

static bool is_drawn_as_told(const struct patch_event *told)
{
    const int particle = (int)told->particle, patch = (int)told->patch;
    const int column = particle % ACROSS * ACROSS + patch % ACROSS;
    const int row = particle / ACROSS * ACROSS + patch / ACROSS;
    const float *drawn = picture[CANVAS_SIDE - 2 - row * PATCH_SIDE][column * PATCH_SIDE + 1];
    for (size_t i = 0; i < 3; i++) {
        const float wanted = told->is_discarded ? 0 : told->colour[i];
        if (!(fabsf(drawn[i] - wanted) <= ROUNDING)) {
            fprintf(stderr, "Particle %d, patch %d, channel %zu: OpenGL drew %g, not %g.\n",
                    particle, patch, i, drawn[i], wanted);
            return false;
        }
    }
    return true;
}

static bool agrees(struct canvas *canvas, mote_library *library, uint64_t seed)
{
    mote_effect *effect = mote_effect_create(mote_library_program(library, "Random"),
                                             &(mote_effect_desc){.seed = seed});
    if (!effect) {
        fputs(mote_library_next_diagnostic(library)->text, stderr);
        return false;
    }
    fill_list(effect, "points", 4 * (seed % 5), &seed);
    fill_list(effect, "weights", 3, &seed);
    mote_effect_step(effect, 0.1F);
    mote_effect_step(effect, 0.137F);
    draw(canvas, effect);
    size_t matches = 0;
    const mote_event *event;
    while ((event = mote_effect_next_event(effect)) &&
           is_drawn_as_told((const struct patch_event *)event->arguments))
        matches++;
    mote_effect_destroy(effect);
    return matches == (size_t)ACROSS * ACROSS * ACROSS * ACROSS;
}

static void opengl_draws_what_the_evaluator_computes(void **state)
{
    struct canvas *canvas = canvas_for(state);
    canvas_bind_target(GL_RGBA32F);
    size_t failures = 0;
    for (uint64_t seed = first_seed(); start_seed(seed, 25); seed++) {
        char *script = generate_script(seed, STYLE_SHADED);
        mote_library *library = mote_library_create(&(mote_library_desc){.cpu = "evaluator"});
        mote_library_load_text(library, "random.particle", script, strlen(script));
        if (!agrees(canvas, library, seed)) {
            fprintf(stderr, "%sThat was seed %lu.\n", script, (unsigned long)seed);
            failures++;
        }
        mote_library_destroy(library);
        free(script);
    }
    assert_int_equal(failures, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        INSTANCED_TESTS(opengl_draws_what_the_evaluator_computes),
    };
    return cmocka_run_group_tests(tests, start_graphics, stop_graphics);
}
