/* libmote-sdl: reads image files, and draws effects in SDL's OpenGL context or on an SDL_Renderer.
 *
 * The rules at the top of mote.h hold here too, and the calls on a renderer are in mote_gl.h. After
 * a null renderer or MOTE_ERROR_GRAPHICS, SDL_GetError says what went wrong, unless the renderer's
 * desc has a `report_error`.
 */
#ifndef MOTE_SDL_H
#define MOTE_SDL_H

#include "mote_gl.h"

#ifdef __cplusplus
extern "C" {
#endif

struct SDL_Renderer;

/* For mote_library_desc.decode_image. Reads PNG, JPEG, TGA, BMP and DDS, and refuses a file that is
 * cut short, is over 16384 pixels on a side, or has over 2^26 in all. Any thread may call it, at
 * any time: it needs no SDL_Init. */
MOTE_API bool
mote_sdl_decode_image(const char *name, const uint8_t *bytes, size_t size,
                      uint8_t *(*reserve)(void *sink, uint32_t width, uint32_t height), void *sink);

MOTE_API mote_renderer *mote_renderer_create_gl_sized(const mote_renderer_desc *desc,
                                                      size_t desc_size);

/* mote_gl_create_renderer, but with the current SDL OpenGL context if the desc has no
 * `get_proc_address`. */
static inline mote_renderer *mote_renderer_create_gl(const mote_renderer_desc *desc)
{
    return mote_renderer_create_gl_sized(desc, sizeof *desc);
}

MOTE_API mote_renderer *mote_renderer_create_sdl_sized(struct SDL_Renderer *target,
                                                       const mote_renderer_desc *desc,
                                                       size_t desc_size);

/* Draws into the viewport of an SDL_Renderer, which must outlive it, from that renderer's thread.
 * This needs no OpenGL, but has no depth buffer and approximates the rarer material features. */
static inline mote_renderer *mote_renderer_create_sdl(struct SDL_Renderer *target,
                                                      const mote_renderer_desc *desc)
{
    return mote_renderer_create_sdl_sized(target, desc, sizeof *desc);
}

#ifdef __cplusplus
}
#endif

#endif
