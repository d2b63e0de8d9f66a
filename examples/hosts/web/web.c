/* An effect compiled ahead of time, on WebGL 2. The embers follow the mouse. */
#ifdef __EMSCRIPTEN__

#include "embers.h"

#include <GLES3/gl3.h>
#include <emscripten/html5.h>
#include <math.h>
#include <mote_gl.h>
#include <stdio.h>

/* As index.html has them. */
#define CANVAS "#picture"
enum { WIDTH = 800, HEIGHT = 600 };

struct game {
    mote_renderer *renderer;
    mote_effect *embers;
    double last_frame_ms;
};

static void report(void *context, const char *message)
{
    (void)context;
    fprintf(stderr, "web: %s\n", message);
}

static int fail(const char *reason)
{
    report(NULL, reason);
    return 1;
}

static bool open_canvas(void)
{
    EmscriptenWebGLContextAttributes attributes;
    emscripten_webgl_init_context_attributes(&attributes);
    attributes.majorVersion = 2;
    /* Blending changes a canvas's alpha, which would let the page show through the particles. */
    attributes.alpha = false;
    const EMSCRIPTEN_WEBGL_CONTEXT_HANDLE context =
        emscripten_webgl_create_context(CANVAS, &attributes);
    return context && emscripten_webgl_make_context_current(context) == EMSCRIPTEN_RESULT_SUCCESS;
}

static EM_BOOL follow_mouse(int type, const EmscriptenMouseEvent *mouse, void *embers)
{
    (void)type;
    mote_effect_signal(embers, "move", (float[]){mouse->targetX, mouse->targetY}, 2);
    return EM_FALSE;
}

/* Returns whether to go on. */
static EM_BOOL draw_frame(double now_ms, void *context)
{
    struct game *game = context;
    /* A hidden tab gets no frames, so the time since the last one can be very long. */
    mote_effect_step(game->embers, fmin(now_ms - game->last_frame_ms, 100) / 1000);
    game->last_frame_ms = now_ms;

    /* One unit is one pixel, and y grows downwards, as it does for the mouse. */
    const mote_camera camera = mote_camera_flat(0, WIDTH, HEIGHT, 0);
    glClearColor(0.02F, 0.025F, 0.06F, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    return mote_renderer_draw(game->renderer, game->embers, &camera) == MOTE_OK;
}

int main(void)
{
    static struct game game; /* the browser calls back after main has returned */

    if (!open_canvas())
        return fail("this browser has no WebGL 2");
    game.renderer = mote_gl_create_renderer(&(mote_renderer_desc){
        .get_proc_address = emscripten_webgl_get_proc_address, .report_error = report});
    if (!game.renderer)
        return 1;

    mote_status status;
    mote_program *program = mote_program_load(&embers_Embers, &status);
    if (!program)
        return fail(mote_status_text(status));
    game.embers = mote_effect_create(program, NULL);
    mote_program_destroy(program); /* the effect keeps what it needs */
    if (!game.embers)
        return fail("out of memory");

    emscripten_set_mousemove_callback(CANVAS, game.embers, false, follow_mouse);
    emscripten_request_animation_frame_loop(draw_frame, &game);
    return 0;
}

#endif
