/* BMP, through SDL_image, which needs no IMG_Init for it. */
#include "runtime/sdl/decode.h"

#include <SDL_image.h>

/* SDL_image does not notice when a file ends too soon, so its reads are watched. */
struct watched_stream {
    SDL_RWops operations;
    const struct image_file *file;
    Sint64 position;
    bool ran_out;
};

static Sint64 stream_size(SDL_RWops *operations)
{
    return (Sint64)((struct watched_stream *)operations)->file->size;
}

static Sint64 stream_seek(SDL_RWops *operations, Sint64 offset, int whence)
{
    struct watched_stream *stream = (struct watched_stream *)operations;
    Sint64 size = stream_size(operations);
    /* SDL reads on past a short palette, and then goes back for the pixels. */
    if (whence == RW_SEEK_SET)
        stream->ran_out = false;
    else
        offset += whence == RW_SEEK_CUR ? stream->position : size;
    return stream->position = SDL_clamp(offset, 0, size);
}

static size_t stream_read(SDL_RWops *operations, void *items, size_t size, size_t count)
{
    struct watched_stream *stream = (struct watched_stream *)operations;
    size_t wanted = size * count;
    if (wanted > stream->file->size - (size_t)stream->position) {
        stream->ran_out = true;
        memset(items, 0, wanted);
        return 0;
    }
    memcpy(items, stream->file->bytes + stream->position, wanted);
    stream->position += (Sint64)wanted;
    return count;
}

static bool copy_pixels(const struct image_file *file, SDL_Surface *surface)
{
    SDL_Surface *rgba = SDL_ConvertSurfaceFormat(surface, SDL_PIXELFORMAT_RGBA32, 0);
    uint8_t *pixels = rgba ? reserve_pixels(file, (uint32_t)rgba->w, (uint32_t)rgba->h) : NULL;
    for (size_t row = 0; pixels && row < (size_t)rgba->h; row++) {
        size_t width = (size_t)rgba->w * 4;
        memcpy(pixels + row * width, (uint8_t *)rgba->pixels + row * (size_t)rgba->pitch, width);
    }
    SDL_FreeSurface(rgba);
    return pixels != NULL;
}

/* SDL allocates whatever a header asks for, but the size has been checked. */
bool decode_bmp(const struct image_file *file)
{
    struct watched_stream stream = {
        .operations = {.size = stream_size, .seek = stream_seek, .read = stream_read},
        .file = file,
    };
    SDL_Surface *surface = IMG_LoadBMP_RW(&stream.operations);
    bool is_read = surface && !stream.ran_out && copy_pixels(file, surface);
    SDL_FreeSurface(surface);
    return is_read;
}
