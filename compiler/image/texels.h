/* What a texture's pixel format leaves of an image's channels. */
#pragma once

#include "compiler/material/texture_unit.h"

/* Whether each pixel is an opaque grey. */
bool has_only_greys(const mote_image *image);

/* Whether keeping only those channels would change a pixel. */
bool loses_channels(const mote_image *image, enum texture_channels channels);

/* Fills `pixels`, which are as many as the image's. */
void keep_channels(const mote_image *image, enum texture_channels channels, uint8_t *pixels);
