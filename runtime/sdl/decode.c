/* Picks the decoder for a file. */
#include "runtime/sdl/decode.h"

#include "base/float_mode.h"

static bool (*const decoders[])(const struct image_file *file) = {
    [FORMAT_PNG] = decode_png, [FORMAT_JPEG] = decode_jpeg, [FORMAT_BMP] = decode_bmp,
    [FORMAT_TGA] = decode_tga, [FORMAT_DDS] = decode_dds,
};

bool mote_sdl_decode_image(const char *name, const uint8_t *bytes, size_t size,
                           uint8_t *(*reserve)(void *sink, uint32_t width, uint32_t height),
                           void *sink)
{
    ENTER_FLOAT_MODE(bool, mote_sdl_decode_image(name, bytes, size, reserve, sink));
    if (!bytes || !reserve)
        return false;
    const struct image_header header = read_image_header(name, bytes, size);
    const struct image_file file = {bytes, size, &header, reserve, sink};
    return !header.facts.problem[0] && decoders[header.format](&file);
}
