/* PNG, straight through libpng: SDL_image would let it print its warnings. */
#include "runtime/sdl/decode.h"

#include <png.h>
#include <string.h>

static void read_bytes(png_structp png, png_bytep bytes, size_t count)
{
    struct image_file *rest = png_get_io_ptr(png);
    if (count > rest->size)
        png_error(png, "cut short");
    memcpy(bytes, rest->bytes, count);
    rest->bytes += count;
    rest->size -= count;
}

static void give_up(png_structp png, png_const_charp message)
{
    (void)message;
    png_longjmp(png, 1);
}

static void stay_silent(png_structp png, png_const_charp message)
{
    (void)png, (void)message;
}

/* Gamma and colour profiles are ignored, as they are by Ogre. */
static bool read_pixels(png_structp png, png_infop info, const struct image_file *file)
{
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_read_info(png, info);
    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xff, PNG_FILLER_AFTER);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);

    uint32_t width = png_get_image_width(png, info), height = png_get_image_height(png, info);
    uint8_t *pixels = reserve_pixels(file, width, height);
    if (!pixels)
        return false;
    for (int pass = 0; pass < passes; pass++)
        for (size_t row = 0; row < height; row++)
            png_read_row(png, pixels + row * width * 4, NULL);
    png_read_end(png, NULL);
    return true;
}

static bool try_to_read(png_structp png, png_infop info, const struct image_file *file)
{
    if (setjmp(png_jmpbuf(png)))
        return false;
    return read_pixels(png, info, file);
}

bool decode_png(const struct image_file *file)
{
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, NULL, give_up, stay_silent);
    if (!png)
        return false;
    png_infop info = png_create_info_struct(png);
    struct image_file rest = *file;
    png_set_read_fn(png, &rest, read_bytes);
    bool is_read = info && try_to_read(png, info, file);
    png_destroy_read_struct(&png, &info, NULL);
    return is_read;
}
