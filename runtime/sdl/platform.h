/* SDL as the renderers' platform: its error text, its clock and its OpenGL loader. */
#pragma once

#include "runtime/gl/renderer.h"

extern const struct renderer_platform sdl_platform;
