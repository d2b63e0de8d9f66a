/* TGA. SDL_image refuses grey with alpha, and reduces a palette's alpha to one clear entry. */
#include "runtime/sdl/decode.h"

#include <string.h>

/* A packet starts with these, and then holds either one pixel to repeat or all of its pixels. */
enum { PACKET_REPEATS = 0x80, PACKET_LENGTH = 0x7f };

struct pixel_stream {
    const struct tga_header *header;
    const uint8_t *next, *end;
    unsigned left_in_packet;
    bool repeats;
};

/* The stored bytes of the next pixel, or null if the file ends first. */
static const uint8_t *next_pixel(struct pixel_stream *stream)
{
    if (stream->header->is_run_length_encoded) {
        if (stream->left_in_packet == 0) {
            if (stream->next == stream->end)
                return NULL;
            stream->repeats = *stream->next & PACKET_REPEATS;
            stream->left_in_packet = (*stream->next++ & PACKET_LENGTH) + 1U;
        }
        stream->left_in_packet--;
    }
    const uint8_t *pixel = stream->next;
    if ((size_t)(stream->end - pixel) < stream->header->pixel_size)
        return NULL;
    if (!stream->repeats || stream->left_in_packet == 0)
        stream->next += stream->header->pixel_size;
    return pixel;
}

/* An index outside the palette gives its first entry, as in Ogre. */
static const uint8_t *look_up(const struct image_file *file, const uint8_t *pixel)
{
    const struct tga_palette *palette = &file->header->tga.palette;
    const uint32_t index = little_endian(pixel, file->header->tga.pixel_size) - palette->first;
    return file->bytes + palette->at + (index < palette->count ? index : 0) * palette->entry_size;
}

static void unpack_colour(enum tga_colour colour, const uint8_t *stored, uint8_t pixel[4])
{
    switch (colour) {
    case TGA_GREY:
    case TGA_GREY_ALPHA:
        memset(pixel, stored[0], 3);
        pixel[3] = colour == TGA_GREY_ALPHA ? stored[1] : 255;
        break;
    case TGA_BGR555:
    case TGA_BGRA5551:
        for (unsigned i = 0; i < 3; i++)
            pixel[2 - i] = (uint8_t)(bits_at(stored, 5 * i, 5) * 255 / 31);
        pixel[3] = colour == TGA_BGR555 || bits_at(stored, 15, 1) ? 255 : 0;
        break;
    case TGA_BGR:
    case TGA_BGRA:
        for (unsigned i = 0; i < 3; i++)
            pixel[2 - i] = stored[i];
        pixel[3] = colour == TGA_BGRA ? stored[3] : 255;
        break;
    }
}

/* Some writers declare the 16th bit of a colour as alpha, and then never set it. */
static void ignore_unused_alpha(uint8_t *pixels, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (pixels[4 * i + 3] != 0)
            return;
    for (size_t i = 0; i < count; i++)
        pixels[4 * i + 3] = 255;
}

bool decode_tga(const struct image_file *file)
{
    const struct tga_header *header = &file->header->tga;
    const uint32_t width = file->header->facts.width, height = file->header->facts.height;
    uint8_t *pixels = reserve_pixels(file, width, height);
    if (!pixels)
        return false;
    struct pixel_stream stream = {header, .next = file->bytes + header->pixels_at,
                                  .end = file->bytes + file->size};
    for (size_t y = 0; y < height; y++) {
        uint8_t *row = pixels + (header->is_top_down ? y : height - 1 - y) * width * 4;
        for (size_t x = 0; x < width; x++) {
            const uint8_t *stored = next_pixel(&stream);
            if (!stored)
                return false;
            unpack_colour(header->colour, header->palette.count ? look_up(file, stored) : stored,
                          row + (header->is_right_to_left ? width - 1 - x : x) * 4);
        }
    }
    if (header->colour == TGA_BGRA5551)
        ignore_unused_alpha(pixels, (size_t)width * height);
    return true;
}
