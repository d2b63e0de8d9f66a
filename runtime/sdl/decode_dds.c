/* DirectDraw surfaces: DXT1 to DXT5, and uncompressed. Only the first, largest picture is read. */
#include "runtime/sdl/decode.h"

#include "base/memory.h"

/* Offsets in the file. */
enum {
    HEIGHT_AT = 12,
    WIDTH_AT = 16,
    FLAGS_AT = 80,
    CODE_AT = 84,
    BITS_AT = 88,
    MASKS_AT = 92,
    HEADER_END = 128,
    DX10_HEADER_END = 148
};

enum { HAS_ALPHA = 0x1, ONLY_ALPHA = 0x2, HAS_CODE = 0x4, HAS_RGB = 0x40, HAS_LUMINANCE = 0x20000 };

enum packing { UNCOMPRESSED, DXT1, DXT3, DXT5 };

struct dds_format {
    enum packing packing;
    uint32_t bytes;    /* of a pixel, or of a block of 4 by 4 */
    uint32_t masks[4]; /* of an uncompressed pixel's channels; 0 for an absent channel */
};

/* A file names its format by a code, or by one of two DXGI numbers (linear and sRGB). */
static const struct {
    char code[5];
    uint32_t dxgi[2];
    struct dds_format format;
} named_formats[] = {
    {"DXT1", {71, 72}, {DXT1, 8, {0}}},
    {"DXT3", {74, 75}, {DXT3, 16, {0}}},
    {"DXT2", {74, 75}, {DXT3, 16, {0}}},
    {"DXT5", {77, 78}, {DXT5, 16, {0}}},
    {"DXT4", {77, 78}, {DXT5, 16, {0}}},
    {"RGBA", {28, 29}, {UNCOMPRESSED, 4, {0xff, 0xff00, 0xff0000, 0xff000000}}},
    {"BGRA", {87, 91}, {UNCOMPRESSED, 4, {0xff0000, 0xff00, 0xff, 0xff000000}}},
    {"BGRX", {88, 93}, {UNCOMPRESSED, 4, {0xff0000, 0xff00, 0xff, 0}}},
};

static bool read_masks(const uint8_t *header, uint32_t flags, struct dds_format *format)
{
    uint32_t bits = little_endian(header + BITS_AT, 4);
    *format = (struct dds_format){.packing = UNCOMPRESSED, .bytes = bits / 8};
    for (size_t i = 0; i < 3 && flags & (HAS_RGB | HAS_LUMINANCE); i++)
        format->masks[i] = little_endian(header + MASKS_AT + (flags & HAS_RGB ? 4 * i : 0), 4);
    if (flags & (HAS_ALPHA | ONLY_ALPHA))
        format->masks[3] = little_endian(header + MASKS_AT + 12, 4);
    return bits % 8 == 0 && bits >= 8 && bits <= 32 && (format->masks[0] || format->masks[3]);
}

/* Returns where the pixels start, or 0 for a format that is not known. */
static size_t read_format(const struct image_file *file, struct dds_format *format)
{
    uint32_t flags = little_endian(file->bytes + FLAGS_AT, 4);
    if (!(flags & HAS_CODE))
        return read_masks(file->bytes, flags, format) ? HEADER_END : 0;

    const uint8_t *code = file->bytes + CODE_AT;
    bool is_dx10 = memcmp(code, "DX10", 4) == 0 && file->size >= DX10_HEADER_END;
    uint32_t dxgi = is_dx10 ? little_endian(file->bytes + HEADER_END, 4) : 0;
    for (size_t i = 0; i < COUNT_OF(named_formats); i++) {
        if (memcmp(code, named_formats[i].code, 4) == 0 || dxgi == named_formats[i].dxgi[0] ||
            dxgi == named_formats[i].dxgi[1]) {
            *format = named_formats[i].format;
            return is_dx10 ? DX10_HEADER_END : HEADER_END;
        }
    }
    return 0;
}

/* Scales each channel to 0..255. One that is absent is 255. */
static void unpack_pixel(uint32_t packed, const uint32_t masks[4], uint8_t pixel[4])
{
    for (size_t i = 0; i < 4; i++) {
        uint64_t mask = masks[i];
        pixel[i] = mask ? (uint8_t)(((packed & mask) * 255 + mask / 2) / mask) : 255;
    }
}

/* The value step / steps of the way from a to b. */
static uint8_t interpolate(unsigned a, unsigned b, unsigned step, unsigned steps)
{
    return (uint8_t)((a * (steps - step) + b * step + steps / 2) / steps);
}

static void decode_colours(const uint8_t block[8], bool may_be_clear, uint8_t pixels[16][4])
{
    static const uint32_t rgb565[4] = {0xf800, 0x7e0, 0x1f, 0};
    uint32_t first = little_endian(block, 2), second = little_endian(block + 2, 2);
    uint8_t palette[4][4] = {{0}};
    unpack_pixel(first, rgb565, palette[0]);
    unpack_pixel(second, rgb565, palette[1]);
    unsigned steps = may_be_clear && first <= second ? 2 : 3;
    for (unsigned step = 1; step < steps; step++)
        for (size_t i = 0; i < 4; i++)
            palette[step + 1][i] = interpolate(palette[0][i], palette[1][i], step, steps);

    uint32_t choices = little_endian(block + 4, 4);
    for (size_t i = 0; i < 16; i++)
        memcpy(pixels[i], palette[choices >> 2 * i & 3], 4);
}

static void decode_explicit_alphas(const uint8_t block[8], uint8_t pixels[16][4])
{
    for (size_t i = 0; i < 16; i++)
        pixels[i][3] = (uint8_t)((block[i / 2] >> i % 2 * 4 & 15) * 17);
}

static void decode_interpolated_alphas(const uint8_t block[8], uint8_t pixels[16][4])
{
    uint8_t palette[8] = {block[0], block[1], [6] = 0, [7] = 255};
    unsigned steps = block[0] > block[1] ? 7 : 5;
    for (unsigned step = 1; step < steps; step++)
        palette[step + 1] = interpolate(block[0], block[1], step, steps);
    for (size_t i = 0; i < 16; i++)
        pixels[i][3] = palette[little_endian(block + 2 + i / 8 * 3, 3) >> i % 8 * 3 & 7];
}

static void decode_block(enum packing packing, const uint8_t *block, uint8_t pixels[16][4])
{
    decode_colours(packing == DXT1 ? block : block + 8, packing == DXT1, pixels);
    if (packing == DXT3)
        decode_explicit_alphas(block, pixels);
    else if (packing == DXT5)
        decode_interpolated_alphas(block, pixels);
}

static void decode_blocks(const struct dds_format *format, const uint8_t *data, size_t width,
                          size_t height, uint8_t *pixels)
{
    for (size_t y = 0; y < height; y += 4) {
        for (size_t x = 0; x < width; x += 4, data += format->bytes) {
            uint8_t block[16][4];
            decode_block(format->packing, data, block);
            size_t columns = width - x < 4 ? width - x : 4;
            for (size_t row = 0; row < 4 && y + row < height; row++)
                memcpy(pixels + ((y + row) * width + x) * 4, block + 4 * row, columns * 4);
        }
    }
}

bool decode_dds(const struct image_file *file)
{
    struct dds_format format;
    size_t start = file->size >= HEADER_END ? read_format(file, &format) : 0;
    if (start == 0)
        return false;
    uint32_t width = little_endian(file->bytes + WIDTH_AT, 4);
    uint32_t height = little_endian(file->bytes + HEIGHT_AT, 4);
    uint64_t side = format.packing == UNCOMPRESSED ? 1 : 4;
    uint64_t pieces = (width + side - 1) / side * ((height + side - 1) / side);
    if (pieces > (file->size - start) / format.bytes)
        return false;
    uint8_t *pixels = reserve_pixels(file, width, height);
    if (!pixels)
        return false;

    const uint8_t *data = file->bytes + start;
    if (format.packing == UNCOMPRESSED)
        for (size_t i = 0; i < pieces; i++, data += format.bytes)
            unpack_pixel(little_endian(data, format.bytes), format.masks, pixels + 4 * i);
    else
        decode_blocks(&format, data, width, height, pixels);
    return true;
}
