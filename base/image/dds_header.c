#include "base/image/dds_header.h"

#include "base/memory.h"

#include <inttypes.h>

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

enum {
    HAS_ALPHA = 0x1,
    ONLY_ALPHA = 0x2,
    HAS_CODE = 0x4,
    HAS_RGB = 0x40,
    HAS_LUMINANCE = 0x20000,
    HAS_SIGNED_CHANNELS = 0x80000
};

enum { FIRST_BC6H = 94, LAST_BC6H = 96 };

/* The values of DXGI_FORMAT. A layout names its fields from the lowest bit, as DXGI does. Integer,
 * sRGB and typeless formats are read as the normalised or float format of their layout. */
static const struct dxgi_family {
    const char *layout;
    uint8_t formats[DDS_NUMBER_KINDS][4]; /* unsigned, signed and float */
    enum dds_compression compression;
} dxgi_families[] = {
    {"r32g32b32a32", .formats = {{3}, {4}, {1, 2}}},
    {"r32g32b32", .formats = {{7}, {8}, {5, 6}}},
    {"r16g16b16a16", .formats = {{9, 11, 12}, {13, 14}, {10}}},
    {"r32g32", .formats = {{17}, {18}, {15, 16}}},
    {"r10g10b10a2", .formats = {{23, 24, 25}}},
    {"r11g11b10", .formats = {[DDS_FLOAT] = {26}}},
    {"r8g8b8a8", .formats = {{27, 28, 29, 30}, {31, 32}}},
    {"r16g16", .formats = {{33, 35, 36}, {37, 38}, {34}}},
    {"r32", .formats = {{42}, {43}, {39, 40, 41}}},
    {"r8g8", .formats = {{48, 49, 50}, {51, 52}}},
    {"r16", .formats = {{53, 55, 56, 57}, {58, 59}, {54}}},
    {"r8", .formats = {{60, 61, 62}, {63, 64}}},
    {"a8", .formats = {{65}}},
    {"r9g9b9e5", .formats = {[DDS_FLOAT] = {67}}},
    {"b5g6r5", .formats = {{85}}},
    {"b5g5r5a1", .formats = {{86}}},
    {"b8g8r8a8", .formats = {{87, 90, 91}}},
    {"b8g8r8x8", .formats = {{88, 92, 93}}},
    {"b4g4r4a4", .formats = {{115}}},
    {"a4b4g4r4", .formats = {{191}}},
    {.compression = DDS_BC1, .formats = {{70, 71, 72}}},
    {.compression = DDS_BC2, .formats = {{73, 74, 75}}},
    {.compression = DDS_BC3, .formats = {{76, 77, 78}}},
    {.compression = DDS_BC4, .formats = {{79, 80}, {81}}},
    {.compression = DDS_BC5, .formats = {{82, 83}, {84}}},
    {.compression = DDS_BC7, .formats = {{97, 98, 99}}},
};

/* A file without a DX10 header names its format by four letters, or by a value of D3DFORMAT. */
static const struct {
    uint8_t code[5];
    uint8_t dxgi_format;
} codes[] = {
    {"DXT1", 71}, {"DXT2", 74}, {"DXT3", 74}, {"DXT4", 77}, {"DXT5", 77}, {"ATI1", 80},
    {"BC4U", 80}, {"BC4S", 81}, {"ATI2", 83}, {"BC5U", 83}, {"BC5S", 84}, {"BC7L", 98},
    {"BC7", 98},  {"RGBA", 28}, {"BGRA", 87}, {"BGRX", 88}, {{36}, 11},   {{110}, 13},
    {{111}, 54},  {{112}, 34},  {{113}, 10},  {{114}, 41},  {{115}, 16},  {{116}, 2},
};

static void read_layout(const char *layout, struct dds_header *header)
{
    static const char channels[] = "rgba";
    uint8_t first = 0;
    for (char *end; *layout; layout = end) {
        const struct bit_field field = {first, (uint8_t)strtoul(layout + 1, &end, 10)};
        const char *channel = strchr(channels, *layout);
        if (channel)
            header->channels[channel - channels] = field;
        else if (*layout == 'e')
            header->exponent = field;
        first += field.count;
    }
    header->piece_size = first / 8;
}

static bool find_dxgi_format(uint32_t format, struct dds_header *header)
{
    if (format == 0 || format > UINT8_MAX)
        return false;
    for (size_t i = 0; i < COUNT_OF(dxgi_families); i++) {
        const struct dxgi_family *family = &dxgi_families[i];
        for (enum dds_number number = 0; number < DDS_NUMBER_KINDS; number++) {
            if (!memchr(family->formats[number], (int)format, sizeof *family->formats))
                continue;
            header->number = number;
            header->compression = family->compression;
            if (family->layout)
                read_layout(family->layout, header);
            else if (family->compression == DDS_BC1 || family->compression == DDS_BC4)
                header->piece_size = 8;
            else
                header->piece_size = 16;
            return true;
        }
    }
    return false;
}

static void read_dxgi_format(uint32_t format, struct image_facts *facts, struct dds_header *header)
{
    if (format >= FIRST_BC6H && format <= LAST_BC6H)
        set_problem(facts, "it is a DDS file compressed as BC6H");
    else if (!find_dxgi_format(format, header))
        set_problem(facts, "it is a DDS file of the unsupported DXGI format %" PRIu32, format);
}

static void read_code(const uint8_t code[4], struct image_facts *facts, struct dds_header *header)
{
    for (size_t i = 0; i < COUNT_OF(codes); i++) {
        if (memcmp(code, codes[i].code, 4) == 0) {
            find_dxgi_format(codes[i].dxgi_format, header);
            return;
        }
    }
    bool is_text = true;
    for (size_t i = 0; i < 4; i++)
        is_text &= code[i] >= ' ' && code[i] <= '~';
    if (is_text)
        set_problem(facts, "it is a DDS file of the unsupported format '%.4s'", (const char *)code);
    else
        set_problem(facts, "it is a DDS file of the unsupported Direct3D format %" PRIu32,
                    little_endian(code, 4));
}

static struct bit_field field_of_mask(uint32_t mask)
{
    struct bit_field field = {0};
    for (; mask && !(mask & 1); mask >>= 1)
        field.first++;
    for (; mask; mask >>= 1)
        field.count++;
    return field;
}

static void read_masks(const uint8_t *bytes, struct image_facts *facts, struct dds_header *header)
{
    const uint32_t flags = little_endian(bytes + FLAGS_AT, 4);
    const uint32_t bits = little_endian(bytes + BITS_AT, 4);
    const bool has_rgb = flags & (HAS_RGB | HAS_SIGNED_CHANNELS);
    const bool is_used[4] = {has_rgb || flags & HAS_LUMINANCE, has_rgb, has_rgb,
                             flags & (HAS_ALPHA | ONLY_ALPHA | HAS_SIGNED_CHANNELS)};
    if (!is_used[0] && !is_used[3])
        set_problem(facts, "it is a DDS file with a palette, YUV or no stated format");
    if (bits % 8 != 0 || bits < 8 || bits > 32) {
        set_problem(facts, "it is a DDS file of %" PRIu32 " bits a pixel", bits);
        return;
    }
    header->number = flags & HAS_SIGNED_CHANNELS ? DDS_SIGNED : DDS_UNSIGNED;
    header->piece_size = bits / 8;
    for (size_t i = 0; i < 4; i++) {
        struct bit_field field = field_of_mask(little_endian(bytes + MASKS_AT + 4 * i, 4));
        const bool is_outside = field.first + field.count > bits;
        if (is_outside)
            field = (struct bit_field){0};
        /* Some writers give a grey pixel the masks of a wider one. */
        if (is_outside && flags & HAS_LUMINANCE && (i == 0 || bits == 16))
            field = (struct bit_field){i == 0 ? 0 : 8, 8};
        if (is_used[i])
            header->channels[i] = field;
    }
    if (!header->channels[0].count && !header->channels[3].count)
        set_problem(facts, "it is a DDS file with no channel");
}

static bool has_only_red(const struct dds_header *header)
{
    return header->channels[0].count && !header->channels[1].count && !header->channels[2].count;
}

void read_dds_header(const uint8_t *bytes, size_t size, struct image_facts *facts,
                     struct dds_header *header)
{
    if (!require_bytes(facts, size, HEADER_END))
        return;
    *header = (struct dds_header){.pixels_at = HEADER_END};
    if (!(little_endian(bytes + FLAGS_AT, 4) & HAS_CODE)) {
        read_masks(bytes, facts, header);
    } else if (memcmp(bytes + CODE_AT, "DX10", 4) != 0) {
        read_code(bytes + CODE_AT, facts, header);
    } else if (require_bytes(facts, size, DX10_HEADER_END)) {
        header->pixels_at = DX10_HEADER_END;
        read_dxgi_format(little_endian(bytes + HEADER_END, 4), facts, header);
    }
    if (has_only_red(header))
        header->channels[1] = header->channels[2] = header->channels[0];
    const struct bit_field red = header->channels[0];
    facts->is_grey = header->compression == DDS_BC4 || (header->piece_size == 1 && red.count == 8);

    set_image_size(facts, little_endian(bytes + WIDTH_AT, 4), little_endian(bytes + HEIGHT_AT, 4));
    const uint64_t side = header->compression == DDS_UNCOMPRESSED ? 1 : BLOCK_SIDE;
    const uint64_t pieces = (facts->width + side - 1) / side * ((facts->height + side - 1) / side);
    require_bytes(facts, size, header->pixels_at + pieces * header->piece_size);
}
