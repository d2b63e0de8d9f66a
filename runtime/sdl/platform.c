#include "runtime/sdl/platform.h"

#include "base/memory.h"

#include <SDL.h>

static void set_error(void *context, const char *message)
{
    (void)context;
    SDL_SetError("%s", message);
}

mote_renderer_desc sdl_desc_of(const mote_renderer_desc *desc, size_t desc_size)
{
    mote_renderer_desc ours;
    read_desc(&ours, sizeof ours, desc, desc_size);
    if (!ours.report_error)
        ours.report_error = set_error;
    return ours;
}

mote_renderer *mote_renderer_create_gl_sized(const mote_renderer_desc *desc, size_t desc_size)
{
    mote_renderer_desc ours = sdl_desc_of(desc, desc_size);
    if (!ours.get_proc_address) {
        ours.get_proc_address = SDL_GL_GetProcAddress;
        ours.get_current_context = SDL_GL_GetCurrentContext;
    }
    return mote_gl_create_renderer(&ours);
}
