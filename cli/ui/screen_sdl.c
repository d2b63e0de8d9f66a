/* A screen on an SDL_Renderer, for machines without OpenGL 3.3. */
#include "cli/ui/screen.h"

struct sdl_screen {
    struct screen base;
    SDL_Surface *surface; /* in place of a window */
    SDL_Renderer *renderer;
    SDL_Texture *atlas;
};

static struct sdl_screen *as_sdl(struct screen *screen)
{
    return (struct sdl_screen *)screen;
}

static void clear(struct screen *screen, SDL_Color colour)
{
    SDL_Renderer *renderer = as_sdl(screen)->renderer;
    SDL_GetRendererOutputSize(renderer, &screen->width, &screen->height);
    SDL_SetRenderDrawColor(renderer, colour.r, colour.g, colour.b, colour.a);
    SDL_RenderClear(renderer);
}

static void set_viewport(struct screen *screen, SDL_Rect viewport)
{
    SDL_RenderSetViewport(as_sdl(screen)->renderer, &viewport);
}

static void upload_atlas(struct screen *screen, const uint8_t *pixels)
{
    struct sdl_screen *self = as_sdl(screen);
    if (!self->atlas)
        self->atlas = SDL_CreateTexture(self->renderer, SDL_PIXELFORMAT_RGBA32,
                                        SDL_TEXTUREACCESS_STATIC, ATLAS_SIZE, ATLAS_SIZE);
    SDL_SetTextureBlendMode(self->atlas, SDL_BLENDMODE_BLEND);
    SDL_UpdateTexture(self->atlas, NULL, pixels, ATLAS_SIZE * 4);
}

static void draw_triangles(struct screen *screen, const SDL_Vertex *vertices, int count,
                           SDL_Rect clip)
{
    const struct sdl_screen *self = as_sdl(screen);
    SDL_RenderSetClipRect(self->renderer, &clip);
    SDL_RenderGeometry(self->renderer, self->atlas, vertices, count, NULL, 0);
    SDL_RenderSetClipRect(self->renderer, NULL);
}

static void finish(struct screen *screen)
{
    SDL_RenderFlush(as_sdl(screen)->renderer);
}

static bool begin_effects(struct screen *screen, SDL_Rect viewport, struct tone tone, int samples)
{
    (void)tone;
    (void)samples;
    set_viewport(screen, viewport);
    return true;
}

static bool read_pixels(struct screen *screen, int x, int y, struct picture *image)
{
    /* SDL reads only within the viewport. */
    const SDL_Rect area = {x, y, image->width, image->height};
    set_viewport(screen, area);
    return SDL_RenderReadPixels(as_sdl(screen)->renderer, NULL, SDL_PIXELFORMAT_RGBA32,
                                image->pixels, image->width * 4) == 0;
}

static void write_pixels(struct screen *screen, int x, int y, const struct picture *image)
{
    SDL_Renderer *renderer = as_sdl(screen)->renderer;
    SDL_Texture *texture = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32,
                                             SDL_TEXTUREACCESS_STATIC, image->width, image->height);
    SDL_UpdateTexture(texture, NULL, image->pixels, image->width * 4);
    set_viewport(screen, (SDL_Rect){x, y, image->width, image->height});
    SDL_RenderCopy(renderer, texture, NULL, NULL);
    SDL_DestroyTexture(texture);
}

static void present(struct screen *screen)
{
    SDL_RenderPresent(as_sdl(screen)->renderer);
}

static bool open_screen(struct screen *screen, const struct screen_desc *desc)
{
    struct sdl_screen *self = as_sdl(screen);
    if (desc->title) {
        screen->window =
            SDL_CreateWindow(desc->title, SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED,
                             desc->width, desc->height, SCREEN_WINDOW_FLAGS);
        self->renderer = screen->window ? SDL_CreateRenderer(screen->window, -1, 0) : NULL;
    } else {
        self->surface = SDL_CreateRGBSurfaceWithFormat(0, desc->width, desc->height, 32,
                                                       SDL_PIXELFORMAT_ARGB8888);
        self->renderer = self->surface ? SDL_CreateSoftwareRenderer(self->surface) : NULL;
    }
    return self->renderer != NULL;
}

static mote_renderer *create_renderer(struct screen *screen, const mote_renderer_desc *desc)
{
    return mote_renderer_create_sdl(as_sdl(screen)->renderer, desc);
}

static void close_screen(struct screen *screen)
{
    if (as_sdl(screen)->renderer)
        SDL_DestroyRenderer(as_sdl(screen)->renderer);
    SDL_FreeSurface(as_sdl(screen)->surface);
}

const struct screen_driver screen_sdl_driver = {
    .size = sizeof(struct sdl_screen),
    .open = open_screen,
    .create_renderer = create_renderer,
    .close = close_screen,
    .clear = clear,
    .set_viewport = set_viewport,
    .upload_atlas = upload_atlas,
    .draw_triangles = draw_triangles,
    .begin_effects = begin_effects,
    .end_effects = finish,
    .finish = finish,
    .read = read_pixels,
    .write = write_pixels,
    .present = present,
};
