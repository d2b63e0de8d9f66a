#include "base/image/tga_header.h"

/* Offsets in the file. */
enum {
    ID_SIZE_AT = 0,
    HAS_PALETTE_AT = 1,
    TYPE_AT = 2,
    PALETTE_FIRST_AT = 3,
    PALETTE_COUNT_AT = 5,
    PALETTE_BITS_AT = 7,
    WIDTH_AT = 12,
    HEIGHT_AT = 14,
    BITS_AT = 16,
    DESCRIPTOR_AT = 17,
    HEADER_END = 18
};

enum { TYPE_INDEXED = 1, TYPE_COLOUR = 2, TYPE_GREY = 3, RUN_LENGTH_ENCODED = 8 };

/* The fields of the descriptor. */
enum { ALPHA_BITS = 0x0f, RIGHT_TO_LEFT = 0x10, TOP_DOWN = 0x20, INTERLEAVED = 0xc0 };

enum { LONGEST_RUN = 128 };

static enum tga_colour read_colour(const uint8_t *bytes, unsigned type, struct image_facts *facts)
{
    const unsigned bits = bytes[type == TYPE_INDEXED ? PALETTE_BITS_AT : BITS_AT];
    switch (bits) {
    case 8:
        return TGA_GREY;
    case 15:
        return TGA_BGR555;
    case 16:
        if (type == TYPE_GREY)
            return TGA_GREY_ALPHA;
        return bytes[DESCRIPTOR_AT] & ALPHA_BITS ? TGA_BGRA5551 : TGA_BGR555;
    case 24:
        return TGA_BGR;
    case 32:
        return TGA_BGRA;
    default:
        set_problem(facts, "it is a TGA file of %u bits a colour", bits);
        return TGA_BGRA;
    }
}

/* A file of any type may hold a palette, which only an indexed one uses. */
static void read_palette(const uint8_t *bytes, unsigned type, struct image_facts *facts,
                         struct tga_header *header)
{
    const struct tga_palette palette = {
        .at = (size_t)HEADER_END + bytes[ID_SIZE_AT],
        .entry_size = (bytes[PALETTE_BITS_AT] + 7U) / 8,
        .first = little_endian(bytes + PALETTE_FIRST_AT, 2),
        .count = bytes[HAS_PALETTE_AT] ? little_endian(bytes + PALETTE_COUNT_AT, 2) : 0};
    header->pixels_at = palette.at + palette.count * palette.entry_size;
    if (type != TYPE_INDEXED)
        return;
    header->palette = palette;
    if (palette.count == 0)
        set_problem(facts, "it is a TGA file of indices with no palette");
    if (bytes[BITS_AT] != 8 && bytes[BITS_AT] != 16)
        set_problem(facts, "it is a TGA file of %d bits an index", bytes[BITS_AT]);
}

static uint64_t least_data_size(const struct tga_header *header, uint64_t pixels)
{
    if (!header->is_run_length_encoded)
        return pixels * header->pixel_size;
    return (pixels + LONGEST_RUN - 1) / LONGEST_RUN * (1 + header->pixel_size);
}

void read_tga_header(const uint8_t *bytes, size_t size, struct image_facts *facts,
                     struct tga_header *header)
{
    if (!require_bytes(facts, size, HEADER_END))
        return;
    const unsigned type = bytes[TYPE_AT] & ~RUN_LENGTH_ENCODED, descriptor = bytes[DESCRIPTOR_AT];
    if (type < TYPE_INDEXED || type > TYPE_GREY)
        set_problem(facts, "it is damaged, or a TGA file of the unknown type %d", bytes[TYPE_AT]);
    if (descriptor & INTERLEAVED)
        set_problem(facts, "it is a TGA file with interleaved rows");
    *header = (struct tga_header){.colour = read_colour(bytes, type, facts),
                                  .is_run_length_encoded = bytes[TYPE_AT] & RUN_LENGTH_ENCODED,
                                  .is_top_down = descriptor & TOP_DOWN,
                                  .is_right_to_left = descriptor & RIGHT_TO_LEFT,
                                  .pixel_size = (bytes[BITS_AT] + 7U) / 8};
    read_palette(bytes, type, facts, header);
    facts->is_grey = header->colour == TGA_GREY;
    set_image_size(facts, little_endian(bytes + WIDTH_AT, 2), little_endian(bytes + HEIGHT_AT, 2));
    const uint64_t pixels = (uint64_t)facts->width * facts->height;
    require_bytes(facts, size, header->pixels_at + least_data_size(header, pixels));
}
