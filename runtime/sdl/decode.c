/* Picks a decoder by a file's content, since old media is often misnamed. */
#include "runtime/sdl/decode.h"

#include "base/memory.h"

#include <SDL.h>

static const struct {
    const char *signature;
    bool (*decode)(const struct image_file *file);
} formats[] = {
    {"\x89PNG", decode_png},
    {"\xff\xd8\xff", decode_jpeg},
    {"DDS ", decode_dds},
    {"BM", decode_bmp},
};

bool mote_sdl_decode_image(const char *name, const uint8_t *bytes, size_t size,
                           uint8_t *(*reserve)(void *sink, uint32_t width, uint32_t height),
                           void *sink)
{
    if (!bytes || !reserve)
        return false;
    const struct image_file file = {bytes, size, reserve, sink};
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        size_t length = strlen(formats[i].signature);
        if (size >= length && memcmp(bytes, formats[i].signature, length) == 0)
            return formats[i].decode(&file);
    }
    /* TGA alone has no signature. */
    const char *extension = name ? strrchr(name, '.') : NULL;
    return extension && SDL_strcasecmp(extension, ".tga") == 0 && decode_tga(&file);
}
