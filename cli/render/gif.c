#include "cli/render/gif.h"

#include "cli/common/heap.h"
#include "cli/common/output_file.h"

#include <cgif.h>
#include <libimagequant.h>

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct gif {
    struct frames_desc desc;
    struct output_file output;
    FILE *spool; /* the frames wait here for the palette, however many they are */
    size_t frames;
    liq_attr *quantiser;
    liq_histogram *histogram;
    liq_result *palette;
};

static bool check_quantiser(liq_error error)
{
    return error == LIQ_OK || print_error("cannot choose the GIF's colours: error %d", (int)error);
}

static bool check_spool(bool is_ok)
{
    return is_ok || print_error("cannot keep frames in a temporary file: %s", strerror(errno));
}

static bool prepare_quantiser(struct gif *gif)
{
    gif->quantiser = liq_attr_create();
    gif->histogram = gif->quantiser ? liq_histogram_create(gif->quantiser) : NULL;
    if (!gif->histogram)
        return check_quantiser(LIQ_OUT_OF_MEMORY);
    const uint8_t *rgb = gif->desc.background.colour;
    const liq_color background = {rgb[0], rgb[1], rgb[2],
                                  gif->desc.background.is_transparent ? 0 : 255};
    return check_quantiser(liq_set_max_colors(gif->quantiser, gif->desc.colours)) &&
           check_quantiser(liq_histogram_add_fixed_color(gif->histogram, background, 0));
}

/* tmpfile ignores TMPDIR, and a long animation may not fit in /tmp. */
static FILE *open_spool(void)
{
    const char *folder = getenv("TMPDIR");
    char *path = heap_format("%s/mote-frames-XXXXXX", folder && *folder ? folder : "/tmp");
    const int file = mkstemp(path);
    if (file >= 0)
        unlink(path);
    free(path);
    return file >= 0 ? fdopen(file, "w+b") : NULL;
}

struct gif *gif_open(const struct frames_desc *desc)
{
    struct gif *gif = heap_allocate(1, sizeof *gif);
    gif->desc = *desc;
    gif->spool = open_spool();
    if (check_spool(gif->spool) && prepare_quantiser(gif) &&
        output_file_open(&gif->output, desc->path))
        return gif;
    gif_close(gif);
    return NULL;
}

/* A GIF has one bit of alpha. An ordered dither stays still from frame to frame. */
static void dither_alpha(struct picture *frame)
{
    static const uint8_t bayer[4][4] = {
        {0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}};
    uint8_t *pixel = frame->pixels;
    for (int y = 0; y < frame->height; y++) {
        for (int x = 0; x < frame->width; x++, pixel += 4) {
            if (pixel[3] > bayer[y % 4][x % 4] * 16 + 8)
                pixel[3] = 255;
            else
                memset(pixel, 0, 4);
        }
    }
}

static liq_image *wrap(const struct gif *gif, const struct picture *frame)
{
    return liq_image_create_rgba(gif->quantiser, frame->pixels, frame->width, frame->height, 0);
}

bool gif_add(struct gif *gif, struct picture *frame)
{
    if (gif->desc.background.is_transparent)
        dither_alpha(frame);
    liq_image *image = wrap(gif, frame);
    if (!image)
        return check_quantiser(LIQ_OUT_OF_MEMORY);
    const liq_error error = liq_histogram_add_image(gif->histogram, gif->quantiser, image);
    liq_image_destroy(image);
    gif->frames++;
    return check_quantiser(error) &&
           check_spool(fwrite(frame->pixels, picture_bytes(frame), 1, gif->spool) == 1);
}

static int write_bytes(void *file, const uint8_t *bytes, size_t size)
{
    /* A failure shows when the file is committed. */
    fwrite(bytes, 1, size, file);
    return 0;
}

static CGIF *start_encoder(const struct gif *gif)
{
    const liq_palette *palette = liq_get_palette(gif->palette);
    uint8_t table[256][3];
    for (unsigned i = 0; i < palette->count; i++) {
        const liq_color colour = palette->entries[i];
        memcpy(table[i], (uint8_t[]){colour.r, colour.g, colour.b}, 3);
    }
    return cgif_newgif(&(CGIF_Config){
        .pGlobalPalette = table[0],
        .numGlobalPaletteEntries = (uint16_t)palette->count,
        .attrFlags = CGIF_ATTR_IS_ANIMATED,
        .width = (uint16_t)gif->desc.width,
        .height = (uint16_t)gif->desc.height,
        .numLoops = CGIF_INFINITE_LOOP,
        .pWriteFn = write_bytes,
        .pContext = gif->output.file,
    });
}

static bool next_indices(const struct gif *gif, struct picture *frame, uint8_t *indices)
{
    if (!check_spool(fread(frame->pixels, picture_bytes(frame), 1, gif->spool) == 1))
        return false;
    liq_image *image = wrap(gif, frame);
    if (!image)
        return check_quantiser(LIQ_OUT_OF_MEMORY);
    const liq_error error =
        liq_write_remapped_image(gif->palette, image, indices, picture_bytes(frame) / 4);
    liq_image_destroy(image);
    return check_quantiser(error);
}

/* Each frame ends at the hundredth nearest its true end, so the rounding never adds up. */
static uint16_t delay_of(size_t frame, double interval)
{
    return (uint16_t)(round((double)(frame + 1) * interval * 100) -
                      round((double)frame * interval * 100));
}

static uint8_t clearest_colour(const liq_palette *palette)
{
    unsigned clearest = 0;
    for (unsigned i = 1; i < palette->count; i++)
        if (palette->entries[i].a < palette->entries[clearest].a)
            clearest = i;
    return (uint8_t)clearest;
}

static bool encode(const struct gif *gif, struct progress *progress)
{
    CGIF *encoder = start_encoder(gif);
    if (!encoder)
        return print_error("cannot encode the GIF: out of memory");
    struct picture frame = picture_create(gif->desc.width, gif->desc.height);
    uint8_t *indices = heap_allocate(picture_bytes(&frame) / 4, 1);
    CGIF_FrameConfig config = {
        .pImageData = indices,
        .attrFlags = gif->desc.background.is_transparent ? CGIF_FRAME_ATTR_HAS_ALPHA : 0,
        .genFlags = CGIF_FRAME_GEN_USE_DIFF_WINDOW,
        .transIndex = clearest_colour(liq_get_palette(gif->palette)),
    };
    bool is_read = true;
    for (size_t i = 0; i < gif->frames && (is_read = next_indices(gif, &frame, indices)); i++) {
        config.delay = delay_of(i, gif->desc.interval);
        /* cgif remembers a failure until it is closed. */
        cgif_addframe(encoder, &config);
        progress_update(progress, "encoding", (double)i, (double)gif->frames);
    }
    free(indices);
    picture_free(&frame);
    const int result = cgif_close(encoder);
    return is_read && (result == CGIF_OK || print_error("cannot encode the GIF: error %d", result));
}

bool gif_commit(struct gif *gif, struct progress *progress)
{
    /* Dithering would crawl from frame to frame, and double the file. */
    return check_spool(fseek(gif->spool, 0, SEEK_SET) == 0) &&
           check_quantiser(liq_histogram_quantize(gif->histogram, gif->quantiser, &gif->palette)) &&
           check_quantiser(liq_set_dithering_level(gif->palette, 0)) && encode(gif, progress) &&
           output_file_commit(&gif->output);
}

void gif_close(struct gif *gif)
{
    if (!gif)
        return;
    output_file_abandon(&gif->output);
    if (gif->spool)
        fclose(gif->spool);
    if (gif->palette)
        liq_result_destroy(gif->palette);
    if (gif->histogram)
        liq_histogram_destroy(gif->histogram);
    if (gif->quantiser)
        liq_attr_destroy(gif->quantiser);
    free(gif);
}
