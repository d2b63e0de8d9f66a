/* Each of these reads the header of any image file, and decodes a file of its own format. */
#include "base/image/image_header.h"
#include "base/memory.h"
#include "mote_sdl.h"
#include "tests/fuzz/targets.h"
#include "tests/runtime/sdl/image_files.h"

#include <png.h>

enum { MOST_PIXELS = 1 << 16, MUTANTS = 40 };

/* Only a TGA is known by its name. */
static const char name[] = "fuzz.tga";

struct canvas {
    uint8_t filler;
    uint8_t *pixels;
    size_t size;
};

static uint8_t *reserve(void *sink, uint32_t width, uint32_t height)
{
    struct canvas *canvas = sink;
    if ((uint64_t)width * height > MOST_PIXELS)
        return NULL;
    canvas->size = (size_t)width * height * 4;
    canvas->pixels = malloc(canvas->size);
    return memset(canvas->pixels, canvas->filler, canvas->size);
}

/* Decoding over two fillers shows any pixel that is left unwritten. */
static struct verdict try_as(enum file_format format, const uint8_t *bytes, size_t size)
{
    if (read_image_header(name, bytes, size).format != format)
        return (struct verdict){0};
    struct canvas black = {.filler = 0}, white = {.filler = UINT8_MAX};
    struct verdict verdict = {mote_sdl_decode_image(name, bytes, size, reserve, &black), NULL};
    if (verdict.is_accepted && !black.pixels)
        verdict.fault = "it was decoded into nothing";
    else if (verdict.is_accepted && (!mote_sdl_decode_image(name, bytes, size, reserve, &white) ||
                                     memcmp(black.pixels, white.pixels, black.size) != 0))
        verdict.fault = "its pixels depend on more than the file";
    free(black.pixels);
    free(white.pixels);
    return verdict;
}

#define IMAGE_TARGET(kind, format)                                      \
    static struct verdict try_##kind(const uint8_t *bytes, size_t size) \
    {                                                                   \
        return try_as(format, bytes, size);                             \
    }                                                                   \
    const struct fuzz_target kind##_target = {#kind, try_##kind, list_##kind, MUTANTS}

/* ---- Samples ------------------------------------------------------------------------------- */

static void visit_file(sample_visitor *visit, struct file file)
{
    visit(file.bytes, file.size);
}

/* Gives a header enough bytes for 4 by 4 pixels of any kind. */
static struct file with_pixels(struct file header)
{
    for (uint64_t i = 1; i <= 32; i++)
        append(&header, 8, i * 0x9e3779b97f4a7c15U);
    return header;
}

static void list_png(sample_visitor *visit)
{
    visit_file(visit, sample_png());
    visit_file(visit, png_of(PNG_FORMAT_RGBA_COLORMAP, "\0\1\2\3"));
    visit_file(visit, png_of(PNG_FORMAT_GRAY, four_colours));
    visit_file(visit, png_of(PNG_FORMAT_LINEAR_Y_ALPHA, (const uint16_t[8]){1, 2, 3, 4}));
}

static void list_jpeg(sample_visitor *visit)
{
    visit_file(visit, orange_jpeg());
}

static void list_bmp(sample_visitor *visit)
{
    visit_file(visit, sample_bmp());
    visit_file(visit, four_bit_bmp());
}

static void list_tga(sample_visitor *visit)
{
    enum { PALETTED = 1, COLOUR = 2, GREY = 3 };
    visit_file(visit, tga_of(false));
    visit_file(visit, tga_of(true));
    visit_file(visit, with_pixels(tga_header_of(COLOUR, 16, 1)));
    visit_file(visit, with_pixels(tga_header_of(GREY, 16, 8)));
    struct file paletted = tga_header_of(PALETTED, 8, 0);
    put(&paletted, 1, 1, true);
    put(&paletted, 5, 2, 2);  /* colours */
    put(&paletted, 7, 1, 24); /* bits in each */
    append(&paletted, 6, 0x102030405060);
    append(&paletted, 4, 0x01000100);
    visit_file(visit, paletted);
}

static void list_dds(sample_visitor *visit)
{
    enum { RGBA = 0x41, FLOATS = 2, PACKED_FLOATS = 26, SHARED_EXPONENT = 67, BC7 = 98 };
    static const char *const codes[] = {"DXT1", "DXT3", "DXT5", "ATI1", "BC5S"};
    static const uint32_t formats[] = {FLOATS, PACKED_FLOATS, SHARED_EXPONENT, BC7};
    for (size_t i = 0; i < COUNT_OF(codes); i++)
        visit_file(visit, with_pixels(dds_of(4, 4, codes[i])));
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        visit_file(visit, with_pixels(dx10_of(4, 4, formats[i])));
    visit_file(visit, with_pixels(masked_dds_of(RGBA, 16, (uint32_t[]){0xf00, 0xf0, 0xf, 0xf000})));
}

IMAGE_TARGET(png, FORMAT_PNG);
IMAGE_TARGET(jpeg, FORMAT_JPEG);
IMAGE_TARGET(bmp, FORMAT_BMP);
IMAGE_TARGET(tga, FORMAT_TGA);
IMAGE_TARGET(dds, FORMAT_DDS);
