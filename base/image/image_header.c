#include "base/image/image_header.h"

#include "base/characters.h"
#include "base/memory.h"

static uint32_t big_endian(const uint8_t *bytes, size_t count)
{
    uint32_t value = 0;
    for (size_t i = 0; i < count; i++)
        value = value << 8 | bytes[i];
    return value;
}

static void read_png_header(const uint8_t *bytes, size_t size, struct image_facts *facts)
{
    enum { SIGNATURE_SIZE = 8, CHUNK_OVERHEAD = 12, IHDR_SIZE = 13, GREY = 0 };
    for (uint64_t at = SIGNATURE_SIZE; require_bytes(facts, size, at + CHUNK_OVERHEAD);) {
        const uint8_t *type = bytes + at + 4, *data = type + 4;
        const uint32_t length = big_endian(bytes + at, 4);
        at += (uint64_t)length + CHUNK_OVERHEAD;
        if (memcmp(type, "IHDR", 4) == 0 && length == IHDR_SIZE && at <= size) {
            set_image_size(facts, big_endian(data, 4), big_endian(data + 4, 4));
            facts->is_grey = data[9] == GREY;
        } else if (memcmp(type, "tRNS", 4) == 0) {
            facts->is_grey = false; /* a transparent shade gives it an alpha channel */
        } else if (memcmp(type, "IEND", 4) == 0) {
            return;
        }
    }
}

/* The markers 0xc0 to 0xcf start a frame, apart from three that define tables. */
static bool starts_frame(uint8_t marker)
{
    return marker >> 4 == 0xc && marker != 0xc4 && marker != 0xc8 && marker != 0xcc;
}

/* Padding, restarts, and the start and end of the image have no length after them. */
static bool starts_segment(uint8_t marker)
{
    return marker >= 0xc0 && marker != 0xff && (marker < 0xd0 || marker > 0xd9);
}

static void read_jpeg_header(const uint8_t *bytes, size_t size, struct image_facts *facts)
{
    enum { FRAME_HEADER_SIZE = 10 };
    for (size_t at = 0; at + FRAME_HEADER_SIZE <= size;) {
        const uint8_t *segment = bytes + at;
        if (segment[0] != 0xff || !starts_segment(segment[1])) {
            at++;
        } else if (!starts_frame(segment[1])) {
            at += 2 + big_endian(segment + 2, 2);
        } else {
            set_image_size(facts, big_endian(segment + 7, 2), big_endian(segment + 5, 2));
            facts->is_grey = segment[9] == 1;
            if (segment[4] != 8)
                set_problem(facts, "it is a JPEG file of %d bits a channel, not 8", segment[4]);
            return;
        }
    }
}

static bool is_grey_palette(const uint8_t *palette, size_t size, size_t entry_size)
{
    for (size_t at = 0; at + entry_size <= size; at += entry_size)
        if (palette[at] != palette[at + 1] || palette[at] != palette[at + 2])
            return false;
    return size >= entry_size;
}

/* BMP has no grey type, and stores such a picture with a palette of greys. */
static void read_bmp_header(const uint8_t *bytes, size_t size, struct image_facts *facts)
{
    enum { PIXELS_AT = 10, INFO_AT = 14, WIDTH_AT = 18, OLD_INFO_SIZE = 12, LEAST_SIZE = 30 };
    if (!require_bytes(facts, size, LEAST_SIZE))
        return;
    const uint64_t info_size = little_endian(bytes + INFO_AT, 4);
    const size_t field = info_size == OLD_INFO_SIZE ? 2 : 4;
    const uint32_t height = little_endian(bytes + WIDTH_AT + field, field);
    const bool is_top_down = height > INT32_MAX;
    set_image_size(facts, little_endian(bytes + WIDTH_AT, field), is_top_down ? -height : height);

    const uint32_t bits = little_endian(bytes + WIDTH_AT + 2 * field + 2, 2);
    const uint64_t palette_at = INFO_AT + info_size, end = little_endian(bytes + PIXELS_AT, 4);
    facts->is_grey =
        bits <= 8 && palette_at < end && end <= size &&
        is_grey_palette(bytes + palette_at, end - palette_at, info_size == OLD_INFO_SIZE ? 3 : 4);
}

static const struct signature {
    const char *start;
    enum file_format format;
    const char *name; /* of what is not decoded */
} signatures[] = {
    {"\x89PNG", .format = FORMAT_PNG},
    {"\xff\xd8\xff", .format = FORMAT_JPEG},
    {"DDS ", .format = FORMAT_DDS},
    {"BM", .format = FORMAT_BMP},
    {"GIF8", .name = "a GIF file"},
    {"RIFF", .name = "a WebP or other RIFF file"},
    {"II*", .name = "a TIFF file"},
    {"MM", .name = "a TIFF file"},
    {"8BPS", .name = "a Photoshop file"},
    {"\xabKTX", .name = "a KTX file"},
    {"PVR\x03", .name = "a PVR file"},
    {"v/1\x01", .name = "an OpenEXR file"},
    {"#?R", .name = "a Radiance HDR file"},
    {"version https://git-lfs", .name = "a Git LFS pointer to a file that was not fetched"},
};

static struct signature identify(const char *name, const uint8_t *bytes, size_t size)
{
    if (size == 0)
        return (struct signature){.name = "empty"};
    for (size_t i = 0; i < COUNT_OF(signatures); i++) {
        const size_t length = strlen(signatures[i].start);
        if (size >= length && memcmp(bytes, signatures[i].start, length) == 0)
            return signatures[i];
    }
    const char *extension = name ? strrchr(name, '.') : NULL;
    if (extension && equal_in_any_case(extension, ".tga"))
        return (struct signature){.format = FORMAT_TGA};
    return (struct signature){.name = "damaged, or in an unknown format"};
}

struct image_header read_image_header(const char *name, const uint8_t *bytes, size_t size)
{
    const struct signature signature = identify(name, bytes, size);
    struct image_header header = {.format = signature.format};
    switch (header.format) {
    case FORMAT_PNG:
        read_png_header(bytes, size, &header.facts);
        break;
    case FORMAT_JPEG:
        read_jpeg_header(bytes, size, &header.facts);
        break;
    case FORMAT_BMP:
        read_bmp_header(bytes, size, &header.facts);
        break;
    case FORMAT_TGA:
        read_tga_header(bytes, size, &header.facts, &header.tga);
        break;
    case FORMAT_DDS:
        read_dds_header(bytes, size, &header.facts, &header.dds);
        break;
    case FORMAT_OTHER:
        set_problem(&header.facts, "it is %s", signature.name);
        break;
    }
    return header;
}
