#include "runtime/sdl/platform.h"

#include "base/float_mode.h"
#include "runtime/gl/gl_renderer.h"

#include <SDL.h>

const struct renderer_platform sdl_platform = {
    .set_error = SDL_SetError,
    .milliseconds = SDL_GetTicks64,
    .get_proc_address = SDL_GL_GetProcAddress,
    .current_gl_context = SDL_GL_GetCurrentContext,
};

mote_renderer *mote_renderer_create_gl_sized(const mote_renderer_desc *desc, size_t desc_size)
{
    ENTER_FLOAT_MODE(mote_renderer *, mote_renderer_create_gl_sized(desc, desc_size));
    return gl_renderer_create(&sdl_platform, desc, desc_size);
}
