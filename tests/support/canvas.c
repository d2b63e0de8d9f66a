#include "tests/support/canvas.h"

#include "runtime/sdl/platform.h"
#include "tests/support/strict_es.h"
#include "tests/support/upload.h"

#include <math.h>

static SDL_Window *window;
static SDL_GLContext context, es_context;
static SDL_Renderer *accelerated;
static struct canvas the_canvas;

static void ask_for(SDL_GLprofile profile)
{
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, profile == SDL_GL_CONTEXT_PROFILE_ES ? 0 : 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, profile);
}

int start_graphics(void **state)
{
    (void)state;
    SDL_setenv("SDL_VIDEODRIVER", "offscreen", true);
    limit_mesa_to_es_3_0();
    if (SDL_Init(SDL_INIT_VIDEO) != 0)
        return 0;
    for (SDL_GLattr channel = SDL_GL_RED_SIZE; channel <= SDL_GL_ALPHA_SIZE; channel++)
        SDL_GL_SetAttribute(channel, 8);
    SDL_Window *other = SDL_CreateWindow("", 0, 0, CANVAS_SIDE, CANVAS_SIDE, SDL_WINDOW_OPENGL);
    accelerated = SDL_CreateRenderer(other, -1, SDL_RENDERER_ACCELERATED);
    ask_for(SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
    SDL_GL_SetAttribute(SDL_GL_STENCIL_SIZE, 8);
    window = SDL_CreateWindow("", 0, 0, CANVAS_SIDE, CANVAS_SIDE, SDL_WINDOW_OPENGL);
    context = window ? SDL_GL_CreateContext(window) : NULL;
    return 0;
}

static void close_canvas(void)
{
    mote_renderer_destroy(the_canvas.renderer);
    if (the_canvas.surface)
        SDL_DestroyRenderer(the_canvas.target);
    SDL_FreeSurface(the_canvas.surface);
    memset(&the_canvas, 0, sizeof the_canvas);
}

int stop_graphics(void **state)
{
    (void)state;
    close_canvas();
    /* The window stays: closing it unloads Mesa, whose lasting memory then looks like a leak. */
    return 0;
}

static mote_renderer *create_gl_renderer(enum canvas_kind kind, const mote_renderer_desc *desc)
{
    mote_renderer_desc ours = sdl_desc_of(desc, sizeof *desc);
    ours.get_proc_address =
        kind == CANVAS_ES ? strict_es_over(SDL_GL_GetProcAddress) : SDL_GL_GetProcAddress;
    ours.get_current_context = SDL_GL_GetCurrentContext;
    return mote_gl_create_renderer(&ours);
}

bool canvas_renew(struct canvas *canvas, const mote_renderer_desc *desc)
{
    mote_renderer_destroy(canvas->renderer);
    canvas->renderer = canvas->target ? mote_renderer_create_sdl(canvas->target, desc)
                                      : create_gl_renderer(canvas->kind, desc);
    struct gl_renderer *gl = canvas->target ? NULL : (struct gl_renderer *)canvas->renderer;
    if (gl)
        gl->prefers_instancing = canvas->kind != CANVAS_QUADS;
    if (gl && canvas->kind == CANVAS_BUFFERS)
        upload_each_batch(canvas->renderer);
    return canvas->renderer != NULL;
}

/* A context that the test then makes is of the same kind. */
static void enter_context(enum canvas_kind kind)
{
    ask_for(kind == CANVAS_ES ? SDL_GL_CONTEXT_PROFILE_ES : SDL_GL_CONTEXT_PROFILE_CORE);
    if (kind == CANVAS_ES && !es_context)
        es_context = SDL_GL_CreateContext(window);
    assert_int_equal(SDL_GL_MakeCurrent(window, kind == CANVAS_ES ? es_context : context), 0);
}

struct canvas *canvas_open(enum canvas_kind kind, const mote_renderer_desc *desc)
{
    struct canvas *canvas = &the_canvas;
    const float half = CANVAS_SIDE / 2.0F;
    close_canvas();
    canvas->kind = kind;
    canvas->camera = mote_camera_flat(-half, half, -half, half);
    if (kind == CANVAS_SOFTWARE) {
        canvas->surface =
            SDL_CreateRGBSurfaceWithFormat(0, CANVAS_SIDE, CANVAS_SIDE, 32, SDL_PIXELFORMAT_RGBA32);
        canvas->target = SDL_CreateSoftwareRenderer(canvas->surface);
    } else if (kind == CANVAS_ACCELERATED && accelerated) {
        canvas->target = accelerated;
    } else if (kind == CANVAS_ACCELERATED || !context) {
        skip();
    } else {
        enter_context(kind);
        GL(BindFramebuffer)(GL_FRAMEBUFFER, 0);
    }
    if (!canvas_renew(canvas, desc))
        fail_msg("%s", SDL_GetError());
    canvas_clear(canvas, BLACK);
    return canvas;
}

static uint8_t channel_of(uint32_t colour, size_t channel)
{
    return (uint8_t)(colour >> (16 - 8 * channel));
}

void canvas_clear(struct canvas *canvas, uint32_t colour)
{
    uint8_t red = channel_of(colour, 0), green = channel_of(colour, 1),
            blue = channel_of(colour, 2);
    if (canvas->target) {
        SDL_SetRenderDrawColor(canvas->target, red, green, blue, 0);
        SDL_RenderClear(canvas->target);
    } else {
        GL(ClearColor)(red / 255.0F, green / 255.0F, blue / 255.0F, 0);
        GL(Clear)(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    }
}

void canvas_attach(GLenum attachment, GLenum format)
{
    GLuint storage;
    GL(GenRenderbuffers)(1, &storage);
    GL(BindRenderbuffer)(GL_RENDERBUFFER, storage);
    GL(RenderbufferStorage)(GL_RENDERBUFFER, format, CANVAS_SIDE, CANVAS_SIDE);
    GL(FramebufferRenderbuffer)(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, storage);
}

GLuint canvas_bind_target(GLenum format)
{
    GLuint framebuffer;
    GL(GenFramebuffers)(1, &framebuffer);
    GL(BindFramebuffer)(GL_FRAMEBUFFER, framebuffer);
    canvas_attach(GL_COLOR_ATTACHMENT0, format);
    return framebuffer;
}

struct canvas *float_canvas_for(void **state)
{
    struct canvas *canvas = canvas_for(state);
    canvas_bind_target(GL_RGBA32F);
    canvas_attach(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT32F);
    canvas_clear(canvas, BLACK);
    return canvas;
}

static bool reads_floats(void)
{
    GLint type = 0;
    GL(GetIntegerv)(GL_IMPLEMENTATION_COLOR_READ_TYPE, &type);
    return type == GL_FLOAT || type == GL_HALF_FLOAT || type == GL_UNSIGNED_INT_10F_11F_11F_REV;
}

/* OpenGL ES does not turn floats into bytes. */
static void read_float_row(int y, uint8_t row[CANVAS_SIDE][4])
{
    float values[CANVAS_SIDE][4];
    GL(ReadPixels)(0, y, CANVAS_SIDE, 1, GL_RGBA, GL_FLOAT, values);
    for (size_t x = 0; x < CANVAS_SIDE; x++)
        for (size_t i = 0; i < 4; i++)
            row[x][i] = (uint8_t)lroundf(255 * fminf(fmaxf(values[x][i], 0), 1));
}

void canvas_read(struct canvas *canvas)
{
    if (canvas->target) {
        SDL_RenderSetViewport(canvas->target, NULL);
        assert_int_equal(SDL_RenderReadPixels(canvas->target, NULL, SDL_PIXELFORMAT_RGBA32,
                                              canvas->pixels, sizeof *canvas->pixels),
                         0);
        return;
    }
    for (int y = 0; y < CANVAS_SIDE; y++) {
        void *row = canvas->pixels[CANVAS_SIDE - 1 - y];
        if (canvas->kind == CANVAS_ES && reads_floats())
            read_float_row(y, row);
        else
            GL(ReadPixels)(0, y, CANVAS_SIDE, 1, GL_RGBA, GL_UNSIGNED_BYTE, row);
    }
    assert_int_equal(GL(GetError)(), GL_NO_ERROR);
}

mote_status canvas_submit(struct canvas *canvas, const mote_batch *batch)
{
    const struct renderer_ops *ops = canvas->renderer->ops;
    canvas->renderer->conventions = canvas->renderer->stated;
    if (ops->begin)
        assert_int_equal(ops->begin(canvas->renderer), MOTE_OK);
    mote_status status = ops->draw(canvas->renderer, batch, &canvas->camera);
    if (ops->end)
        ops->end(canvas->renderer);
    if (status == MOTE_ERROR_GRAPHICS)
        print_message("%s\n", SDL_GetError());
    return status;
}

mote_status canvas_try(struct canvas *canvas, const mote_batch *batch)
{
    const mote_status status = canvas_submit(canvas, batch);
    canvas_read(canvas);
    return status;
}

struct float_pixel canvas_float_pixel(int x, int y)
{
    struct float_pixel pixel;
    GL(ReadPixels)(CANVAS_SIDE / 2 + x, CANVAS_SIDE / 2 + y, 1, 1, GL_RGBA, GL_FLOAT,
                   pixel.channels);
    assert_int_equal(GL(GetError)(), GL_NO_ERROR);
    return pixel;
}

const uint8_t *canvas_pixel(const struct canvas *canvas, int x, int y)
{
    return canvas->pixels[CANVAS_SIDE / 2 - 1 - y][CANVAS_SIDE / 2 + x];
}

size_t canvas_ink(const struct canvas *canvas)
{
    size_t ink = 0;
    for (size_t row = 0; row < CANVAS_SIDE; row++)
        for (size_t column = 0; column < CANVAS_SIDE; column++)
            ink += memcmp(canvas->pixels[row][column], "\0\0\0", 3) != 0;
    return ink;
}

size_t canvas_differences(const struct canvas *a, const struct canvas *b)
{
    size_t count = 0;
    for (size_t row = 0; row < CANVAS_SIDE; row++) {
        for (size_t column = 0; column < CANVAS_SIDE; column++) {
            bool differs = false;
            for (size_t i = 0; i < 4; i++)
                differs |= abs(a->pixels[row][column][i] - b->pixels[row][column][i]) > 2;
            count += differs;
        }
    }
    return count;
}

void check_colour(const struct canvas *canvas, int x, int y, uint32_t colour, const char *file,
                  int line)
{
    const uint8_t *pixel = canvas_pixel(canvas, x, y);
    for (size_t i = 0; i < 3; i++) {
        if (abs(pixel[i] - channel_of(colour, i)) > 2) {
            print_error("pixel %d, %d is %02x%02x%02x, not %06x\n", x, y, pixel[0], pixel[1],
                        pixel[2], colour);
            _fail(file, line);
        }
    }
}

void paint(mote_instance *instance, uint32_t colour, uint8_t alpha)
{
    for (size_t i = 0; i < 3; i++)
        instance->colour[i] = channel_of(colour, i);
    instance->colour[3] = alpha;
}

void scene_start(struct scene *scene, const mote_material *material)
{
    *scene = (struct scene){
        .batch = {.material = material,
                  .billboard = &scene->billboard,
                  .instances = scene->instances,
                  .headings = scene->headings,
                  .count = 1,
                  .model = {[0] = 1, [5] = 1, [10] = 1, [15] = 1}},
        .billboard = {.common_direction = {0, 0, 1},
                      .common_up = {0, 1, 0},
                      .sheet_rows = 1,
                      .sheet_columns = 1},
    };
    for (size_t i = 0; i < COUNT_OF(scene->instances); i++)
        scene->instances[i] = (mote_instance){.colour = {255, 255, 255, 255}, .size = {32, 32}};
}
