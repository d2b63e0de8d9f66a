/* A small picture to draw hand-made batches on, with any of the back ends. */
#pragma once

#include "mote_sdl.h"
#include "runtime/gl/gl_renderer.h"
#include "tests/support/support.h"

#include <SDL.h>

/* GL(Clear)(bits) */
#define GL(name) ((__typeof__(gl##name) *)SDL_GL_GetProcAddress("gl" #name))

enum { CANVAS_SIDE = 64 };

enum canvas_kind {
    CANVAS_INSTANCED, /* this and the next are OpenGL's two ways to draw a batch on the CPU */
    CANVAS_QUADS,
    CANVAS_BUFFERS,  /* each batch is first moved to the GPU; see upload.h */
    CANVAS_ES,       /* instanced, on a strict OpenGL ES 3.0 */
    CANVAS_SOFTWARE, /* this and the next are kinds of SDL_Renderer */
    CANVAS_ACCELERATED
};

/* Colours are written 0xRRGGBB. */
enum {
    BLACK = 0,
    RED = 0xff0000,
    GREEN = 0xff00,
    BLUE = 0xff,
    YELLOW = 0xffff00,
    WHITE = 0xffffff
};

struct canvas {
    enum canvas_kind kind;
    mote_renderer *renderer;
    mote_camera camera; /* at first, one unit to a pixel, with the origin in the middle */
    SDL_Surface *surface;
    SDL_Renderer *target;                        /* null for the OpenGL back end */
    uint8_t pixels[CANVAS_SIDE][CANVAS_SIDE][4]; /* top row first */
};

/* For a group of tests: they share one context of OpenGL and one of ES, if the machine can make
 * them. */
int start_graphics(void **state);
int stop_graphics(void **state);

/* The one canvas, cleared to transparent black. Skips the test if it needs OpenGL and has none. */
struct canvas *canvas_open(enum canvas_kind kind, const mote_renderer_desc *desc);

/* Replaces its renderer with a new one. False if none could be made. */
bool canvas_renew(struct canvas *canvas, const mote_renderer_desc *desc);

/* Alpha is 0. Also clears the depth buffer. */
void canvas_clear(struct canvas *canvas, uint32_t colour);
void canvas_read(struct canvas *canvas);

/* Binds a new OpenGL framebuffer of the canvas's size, with one colour buffer and no depth. */
GLuint canvas_bind_target(GLenum format);
void canvas_attach(GLenum attachment, GLenum format);

mote_status canvas_submit(struct canvas *canvas, const mote_batch *batch);

/* Draws, and reads the pixels back. */
mote_status canvas_try(struct canvas *canvas, const mote_batch *batch);
#define canvas_draw(canvas, batch) assert_int_equal(canvas_try(canvas, batch), MOTE_OK)

/* The pixel whose lower left corner is that far right of, and above, the middle. */
const uint8_t *canvas_pixel(const struct canvas *canvas, int x, int y);

/* The same pixel of the bound OpenGL framebuffer, as it is now and with nothing clamped. */
struct float_pixel {
    float channels[4];
};

struct float_pixel canvas_float_pixel(int x, int y);

/* How many pixels are not black. */
size_t canvas_ink(const struct canvas *canvas);

/* How many pixels have a channel that is out by more than two. */
size_t canvas_differences(const struct canvas *a, const struct canvas *b);

/* Allows each channel to be out by two. */
#define assert_colour(canvas, x, y, colour) check_colour(canvas, x, y, colour, __FILE__, __LINE__)
void check_colour(const struct canvas *canvas, int x, int y, uint32_t colour, const char *file,
                  int line);

/* A batch of one white particle, 32 units square, at the origin, for a test to alter. */
struct scene {
    mote_batch batch;
    mote_billboard billboard;
    mote_instance instances[4];
    mote_heading headings[4];
};

void scene_start(struct scene *scene, const mote_material *material);
void paint(mote_instance *instance, uint32_t colour, uint8_t alpha);

/* Lists a test once for each kind of canvas, which canvas_for then opens. */
#define CANVAS_TEST(test, kind)                                     \
    {                                                               \
        #test " (" #kind ")", test, NULL, NULL, &(enum canvas_kind) \
        {                                                           \
            CANVAS_##kind                                           \
        }                                                           \
    }
/* For a test that also uses host.h. `leave` is or calls host_leave. */
#define CANVAS_HOST_TEST(test, kind, leave)                                \
    {                                                                      \
        #test " (" #kind ")", test, host_enter, leave, &(enum canvas_kind) \
        {                                                                  \
            CANVAS_##kind                                                  \
        }                                                                  \
    }
#define DESKTOP_TESTS(test) \
    CANVAS_TEST(test, INSTANCED), CANVAS_TEST(test, QUADS), CANVAS_TEST(test, BUFFERS)
#define INSTANCED_TESTS(test) CANVAS_TEST(test, INSTANCED), CANVAS_TEST(test, ES)
#define GL_TESTS(test) DESKTOP_TESTS(test), CANVAS_TEST(test, ES)
#define ALL_TESTS(test) GL_TESTS(test), CANVAS_TEST(test, SOFTWARE), CANVAS_TEST(test, ACCELERATED)

static inline struct canvas *canvas_for(void **state)
{
    return canvas_open(*(const enum canvas_kind *)*state, NULL);
}

/* The same, but it draws into a cleared framebuffer whose colours and depths are 32-bit floats. */
struct canvas *float_canvas_for(void **state);
