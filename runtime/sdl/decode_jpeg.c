/* JPEG, straight through libjpeg: SDL_image would pad a file that is cut short, and cannot be
 * started safely from two threads. */
#include "runtime/sdl/decode.h"

#include <setjmp.h>
#include <stdio.h>

#include <jpeglib.h>

#include <jerror.h>

/* A progressive file can hold thousands of tiny scans, each of which covers the whole picture. */
enum { MAX_SCANS = 100 };

static void give_up(j_common_ptr jpeg)
{
    jmp_buf *on_failure = jpeg->client_data;
    longjmp(*on_failure, 1);
}

/* libjpeg only warns of missing data, and makes up the rest. */
static void refuse_missing_data(j_common_ptr jpeg, int level)
{
    (void)level;
    if (jpeg->err->msg_code == JWRN_JPEG_EOF || jpeg->err->msg_code == JWRN_HIT_MARKER)
        give_up(jpeg);
}

static void limit_scans(j_common_ptr jpeg)
{
    if (((j_decompress_ptr)jpeg)->input_scan_number > MAX_SCANS)
        give_up(jpeg);
}

/* To RGBA in place, and so from the right. Adobe's CMYK is stored inverted. */
static void convert_row(uint8_t *row, size_t width, size_t components)
{
    for (size_t x = width; x-- > 0;) {
        unsigned brightness = components == 4 ? row[4 * x + 3] : 255;
        row[4 * x + 3] = 255;
        for (size_t channel = 3; channel-- > 0;)
            row[4 * x + channel] = (uint8_t)(row[components * x + channel] * brightness / 255);
    }
}

static bool read_pixels(j_decompress_ptr jpeg, const struct image_file *file)
{
    jpeg_mem_src(jpeg, file->bytes, file->size);
    jpeg_read_header(jpeg, TRUE);
    uint8_t *pixels = reserve_pixels(file, jpeg->image_width, jpeg->image_height);
    if (!pixels)
        return false;
    jpeg->out_color_space = jpeg->num_components == 4 ? JCS_CMYK : JCS_RGB;
    jpeg_start_decompress(jpeg);
    while (jpeg->output_scanline < jpeg->output_height) {
        uint8_t *row = pixels + (size_t)jpeg->output_scanline * jpeg->output_width * 4;
        jpeg_read_scanlines(jpeg, &row, 1);
        convert_row(row, jpeg->output_width, (size_t)jpeg->output_components);
    }
    return jpeg_finish_decompress(jpeg);
}

static bool try_to_read(j_decompress_ptr jpeg, struct jpeg_progress_mgr *progress,
                        const struct image_file *file)
{
    jmp_buf *on_failure = jpeg->client_data;
    if (setjmp(*on_failure))
        return false;
    jpeg_create_decompress(jpeg);
    jpeg->progress = progress;
    return read_pixels(jpeg, file);
}

bool decode_jpeg(const struct image_file *file)
{
    jmp_buf on_failure;
    struct jpeg_error_mgr errors;
    struct jpeg_progress_mgr progress = {.progress_monitor = limit_scans};
    struct jpeg_decompress_struct jpeg = {.err = jpeg_std_error(&errors),
                                          .client_data = &on_failure};
    errors.error_exit = give_up;
    errors.emit_message = refuse_missing_data;
    bool is_read = try_to_read(&jpeg, &progress, file);
    jpeg_destroy_decompress(&jpeg);
    return is_read;
}
