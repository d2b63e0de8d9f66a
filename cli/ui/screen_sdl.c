/* A screen on an SDL_Renderer, for machines without OpenGL 3.3. */
#include "cli/common/heap.h"
#include "cli/ui/screen.h"

#include <stdlib.h>

struct sdl_screen {
    struct screen base;
    SDL_Surface *surface; /* in place of a window */
    SDL_Renderer *renderer;
    SDL_Texture *atlas;
    unsigned atlas_revision;
};

static void clear(struct screen *target, SDL_Color colour)
{
    SDL_Renderer *renderer = ((struct sdl_screen *)target)->renderer;
    SDL_GetRendererOutputSize(renderer, &target->width, &target->height);
    SDL_SetRenderDrawColor(renderer, colour.r, colour.g, colour.b, colour.a);
    SDL_RenderClear(renderer);
}

static void upload_atlas(struct sdl_screen *self, const struct atlas *texture)
{
    if (self->atlas_revision == texture->revision)
        return;
    self->atlas_revision = texture->revision;
    if (!self->atlas)
        self->atlas = SDL_CreateTexture(self->renderer, SDL_PIXELFORMAT_RGBA32,
                                        SDL_TEXTUREACCESS_STATIC, ATLAS_SIZE, ATLAS_SIZE);
    SDL_SetTextureBlendMode(self->atlas, SDL_BLENDMODE_BLEND);
    SDL_UpdateTexture(self->atlas, NULL, texture->image.pixels, ATLAS_SIZE * 4);
}

static void draw_mesh(struct screen *target, const struct mesh *shapes, const struct atlas *texture)
{
    struct sdl_screen *self = (struct sdl_screen *)target;
    upload_atlas(self, texture);
    size_t start = 0;
    for (size_t i = 0; i < shapes->run_count; start = shapes->runs[i++].end) {
        const struct mesh_run *run = &shapes->runs[i];
        if (run->end == start || SDL_RectEmpty(&run->clip))
            continue;
        SDL_RenderSetClipRect(self->renderer, &run->clip);
        SDL_RenderGeometry(self->renderer, self->atlas, shapes->vertices + start,
                           (int)(run->end - start), NULL, 0);
    }
    SDL_RenderSetClipRect(self->renderer, NULL);
}

static mote_status draw_effects(struct screen *target, const mote_draw_list *list,
                                const mote_camera *camera, SDL_Rect viewport)
{
    SDL_Renderer *renderer = ((struct sdl_screen *)target)->renderer;
    SDL_RenderSetViewport(renderer, &viewport);
    const mote_status status = mote_renderer_draw_list(target->renderer, list, camera);
    SDL_RenderFlush(renderer);
    SDL_RenderSetViewport(renderer, NULL);
    return status;
}

static bool read_pixels(struct screen *target, int x, int y, struct picture *image)
{
    const SDL_Rect area = {x, y, image->width, image->height};
    return SDL_RenderReadPixels(((struct sdl_screen *)target)->renderer, &area,
                                SDL_PIXELFORMAT_RGBA32, image->pixels, image->width * 4) == 0;
}

static void present(struct screen *target)
{
    SDL_RenderPresent(((struct sdl_screen *)target)->renderer);
}

static void close_screen(struct screen *target)
{
    struct sdl_screen *self = (struct sdl_screen *)target;
    mote_renderer_destroy(target->renderer);
    if (self->renderer)
        SDL_DestroyRenderer(self->renderer);
    SDL_FreeSurface(self->surface);
    free(self);
}

static const struct screen_driver driver = {clear,       draw_mesh, draw_effects,
                                            read_pixels, present,   close_screen};

static SDL_Renderer *create_renderer(struct sdl_screen *self, const struct screen_desc *desc)
{
    if (desc->title) {
        self->base.window = screen_create_window(desc, 0);
        return self->base.window ? SDL_CreateRenderer(self->base.window, -1, 0) : NULL;
    }
    self->surface =
        SDL_CreateRGBSurfaceWithFormat(0, desc->width, desc->height, 32, SDL_PIXELFORMAT_ARGB8888);
    return self->surface ? SDL_CreateSoftwareRenderer(self->surface) : NULL;
}

struct screen *screen_open_sdl(const struct screen_desc *desc)
{
    struct sdl_screen *self = heap_allocate(1, sizeof *self);
    self->base = (struct screen){.driver = &driver, .width = desc->width, .height = desc->height};
    self->renderer = create_renderer(self, desc);
    if (self->renderer)
        self->base.renderer = mote_renderer_create_sdl(
            self->renderer, &(mote_renderer_desc){.transparent = desc->transparent});
    if (self->base.renderer)
        return &self->base;
    screen_abandon(&self->base);
    return NULL;
}
