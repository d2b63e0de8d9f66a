/* Small image files, built byte by byte, and decoding them. */
#pragma once

#include "tests/support/support.h"

struct file {
    const char *name;
    uint8_t bytes[2048];
    size_t size;
};

struct picture {
    uint32_t width, height;
    bool was_reserved;
    uint8_t pixels[256][4];
};

bool decode(const struct file *file, struct picture *picture);

#define assert_pixel(picture, index, ...) \
    assert_memory_equal((picture).pixels[index], ((uint8_t[]){__VA_ARGS__}), 4)

/* These write little-endian numbers. */
void put(struct file *file, size_t offset, size_t size, uint64_t value);
void append(struct file *file, size_t size, uint64_t value);

/* The 2 by 2 pixels of the samples, and the palette of a PNG that has one. */
extern const uint8_t four_colours[4][4];

struct file png_of(uint32_t format, const void *pixels);
struct file sample_png(void);
struct file sample_bmp(void);
struct file orange_jpeg(void);
struct file two_block_dxt1(void);

/* One pixel, of the last of 16 colours. */
struct file four_bit_bmp(void);

/* Bottom row first, as one packet of four if it is run-length encoded. */
struct file tga_of(bool is_encoded);

/* Headers alone. The TGA's is for 2 by 2 pixels, and the masked DDS's for one. */
struct file tga_header_of(unsigned type, unsigned bits, unsigned descriptor);
struct file dds_of(uint32_t width, uint32_t height, const char *code);
struct file dx10_of(uint32_t width, uint32_t height, uint32_t format);
struct file masked_dds_of(uint32_t flags, uint32_t bits, const uint32_t masks[4]);

/* A BC1 block, each row of which picks the palette's entries 0 to 3. */
void append_colours(struct file *file, uint16_t first, uint16_t second);
