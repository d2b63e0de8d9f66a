/* The `mote render` command that draws what the viewport shows. */
#pragma once

#include "cli/preview/preview.h"

/* Puts it on the clipboard and prints it. An effect must be playing. */
void copy_render_command(struct preview *preview);
