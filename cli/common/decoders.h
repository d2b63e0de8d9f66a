/* What reads image and mesh files. Each is null in a program that was built without it. */
#pragma once

#include <mote_compiler.h>

mote_decode_image *image_decoder(void);
mote_decode_mesh *mesh_decoder(void);
