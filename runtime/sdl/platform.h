/* SDL as the renderers' platform: its error text and its OpenGL loader. */
#pragma once

#include "mote_sdl.h"

/* A copy of the host's desc, whose errors go to SDL_SetError if they had nowhere to go. */
mote_renderer_desc sdl_desc_of(const mote_renderer_desc *desc, size_t desc_size);
