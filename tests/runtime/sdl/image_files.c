#include "tests/runtime/sdl/image_files.h"

#include "base/memory.h"
#include "mote_sdl.h"

#include <SDL_image.h>
#include <png.h>

static uint8_t *reserve(void *sink, uint32_t width, uint32_t height)
{
    struct picture *picture = sink;
    assert_false(picture->was_reserved);
    *picture = (struct picture){.width = width, .height = height, .was_reserved = true};
    return (size_t)width * height <= COUNT_OF(picture->pixels) ? picture->pixels[0] : NULL;
}

/* From a block of the exact size, so that a sanitizer sees any read past the end. */
bool decode(const struct file *file, struct picture *picture)
{
    uint8_t *bytes = malloc(file->size + !file->size);
    assert_non_null(bytes);
    memcpy(bytes, file->bytes, file->size);
    picture->was_reserved = false;
    bool is_read = mote_sdl_decode_image(file->name, bytes, file->size, reserve, picture);
    free(bytes);
    return is_read;
}

void put(struct file *file, size_t offset, size_t size, uint64_t value)
{
    for (size_t i = 0; i < size; i++)
        file->bytes[offset + i] = (uint8_t)(value >> 8 * i);
    file->size = SDL_max(file->size, offset + size);
}

void append(struct file *file, size_t size, uint64_t value)
{
    put(file, file->size, size, value);
}

/* ---- Files to read ------------------------------------------------------------------------- */

const uint8_t four_colours[4][4] = {
    {255, 0, 0, 255}, {0, 255, 0, 128}, {0, 0, 255, 0}, {10, 20, 30, 40}};

struct file png_of(uint32_t format, const void *pixels)
{
    struct file file = {.name = "a.png", .size = sizeof file.bytes};
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = 2,
                       .height = 2,
                       .format = format,
                       .colormap_entries = 4};
    assert_true(
        png_image_write_to_memory(&image, file.bytes, &file.size, 0, pixels, 0, four_colours));
    return file;
}

struct file sample_png(void)
{
    return png_of(PNG_FORMAT_RGBA, four_colours);
}

struct file sample_bmp(void)
{
    struct file file = {.name = "a.bmp"};
    SDL_Surface *surface = SDL_CreateRGBSurfaceWithFormat(0, 2, 2, 32, SDL_PIXELFORMAT_RGBA32);
    memcpy(surface->pixels, four_colours, sizeof four_colours);
    SDL_RWops *stream = SDL_RWFromMem(file.bytes, sizeof file.bytes);
    assert_int_equal(SDL_SaveBMP_RW(surface, stream, false), 0);
    file.size = (size_t)SDL_RWtell(stream);
    SDL_RWclose(stream);
    SDL_FreeSurface(surface);
    return file;
}

struct file four_bit_bmp(void)
{
    struct file file = {.name = "a.bmp", .bytes = "BM"};
    put(&file, 10, 4, 118);
    put(&file, 14, 4, 40);
    put(&file, 18, 8, 0x100000001);
    put(&file, 26, 4, 0x40001);
    put(&file, 114, 4, 0x102030);
    append(&file, 4, 0xf0);
    return file;
}

struct file orange_jpeg(void)
{
    struct file file = {.name = "a.jpg"};
    SDL_Surface *surface = SDL_CreateRGBSurfaceWithFormat(0, 16, 9, 24, SDL_PIXELFORMAT_RGB24);
    SDL_FillRect(surface, NULL, SDL_MapRGB(surface->format, 240, 128, 16));
    SDL_RWops *stream = SDL_RWFromMem(file.bytes, sizeof file.bytes);
    assert_int_equal(IMG_SaveJPG_RW(surface, stream, false, 95), 0);
    file.size = (size_t)SDL_RWtell(stream);
    SDL_RWclose(stream);
    SDL_FreeSurface(surface);
    return file;
}

struct file tga_of(bool is_encoded)
{
    struct file file = tga_header_of(is_encoded ? 10 : 2, 32, 8);
    file.name = "a.TGA";
    if (is_encoded)
        append(&file, 1, 3);
    for (size_t i = 0; i < 4; i++) {
        const uint8_t *pixel = four_colours[i ^ 2];
        append(&file, 3, pixel[0] << 16 | pixel[1] << 8 | pixel[2]);
        append(&file, 1, pixel[3]);
    }
    return file;
}

struct file dds_of(uint32_t width, uint32_t height, const char *code)
{
    struct file file = {.name = "a.dds", .bytes = "DDS \174", .size = 128};
    put(&file, 12, 4, height);
    put(&file, 16, 4, width);
    put(&file, 80, 4, 4);
    memcpy(file.bytes + 84, code, 4);
    return file;
}

void append_colours(struct file *file, uint16_t first, uint16_t second)
{
    append(file, 2, first);
    append(file, 2, second);
    append(file, 4, 0xe4e4e4e4);
}

struct file two_block_dxt1(void)
{
    struct file file = dds_of(7, 3, "DXT1");
    append_colours(&file, 0xf800, 0x001f);
    append_colours(&file, 0x001f, 0xf800);
    return file;
}

struct file tga_header_of(unsigned type, unsigned bits, unsigned descriptor)
{
    struct file file = {.name = "a.tga"};
    put(&file, 2, 1, type);
    put(&file, 12, 4, 0x00020002);
    put(&file, 16, 1, bits);
    put(&file, 17, 1, descriptor);
    return file;
}

struct file dx10_of(uint32_t width, uint32_t height, uint32_t format)
{
    struct file file = dds_of(width, height, "DX10");
    put(&file, 128, 4, format);
    put(&file, 144, 4, 0);
    return file;
}

struct file masked_dds_of(uint32_t flags, uint32_t bits, const uint32_t masks[4])
{
    struct file file = dds_of(1, 1, "\0\0\0");
    put(&file, 80, 4, flags);
    put(&file, 88, 4, bits);
    for (size_t i = 0; i < 4; i++)
        put(&file, 92 + 4 * i, 4, masks[i]);
    return file;
}
