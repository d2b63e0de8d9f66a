#include "compiler/image/painting.h"

#include "runtime/program/version.h"

/* A row is painted in spans, so that one costly row cannot run far past the limit. */
enum { SPAN = 8 * MAX_LANES };

enum { LEAST_SAMPLES = 256, PIXELS_PER_SAMPLE = 1024, MAX_SAMPLED_OPERATIONS = 1 << 26 };

struct painter {
    struct version caller;
    const scalar *tables[TABLE_FIRST_IMAGE + MAX_SAMPLED_IMAGES];
    scalar outputs[PIXEL_FIELDS * SPAN];
    uint64_t operations;
};

static void start_painter(struct painter *painter, const struct lowered_image *lowered,
                          const struct stored_image *sheet)
{
    *painter = (struct painter){.caller.kernels = sheet->code->kernels};
    for (uint32_t i = 0; i < lowered->image_count; i++)
        painter->tables[TABLE_FIRST_IMAGE + i] = image_table(lowered->images[i]);
}

/* Gives the colours of `count` pixels of a row. */
static const scalar *compute_span(struct painter *painter, uint32_t column, uint32_t row,
                                  uint32_t count)
{
    struct kernel_call call = {.count = count,
                               .arguments = {[ARGUMENT_ROW] = {row}, [ARGUMENT_COLUMN] = {column}},
                               .outputs = {painter->outputs, SPAN},
                               .tables = painter->tables,
                               .version = &painter->caller};
    painter->caller.kernels[0](&call);
    for (size_t i = 0; i < count; i++)
        painter->operations += (uint64_t)painter->outputs[(size_t)PIXEL_OPERATIONS * SPAN + i].real;
    return &painter->outputs[(size_t)PIXEL_COLOUR * SPAN];
}

static uint32_t place_along(uint32_t side, uint32_t share)
{
    return (uint32_t)((uint64_t)side * share >> 32);
}

uint64_t estimate_operations(const struct lowered_image *lowered, const struct stored_image *sheet)
{
    /* Steps of 1 / p and 1 / p^2, where p is the plastic number, cover a square evenly. */
    const uint32_t step_across = 0xc13fa9a9, step_down = 0x91e10da6;
    const uint64_t pixels = (uint64_t)sheet->width * sheet->height;
    const uint64_t wanted = LEAST_SAMPLES + pixels / PIXELS_PER_SAMPLE;
    struct painter painter;
    start_painter(&painter, lowered, sheet);
    uint32_t samples = 0;
    do {
        samples++;
        compute_span(&painter, place_along(sheet->width, samples * step_across),
                     place_along(sheet->height, samples * step_down), 1);
    } while (samples < wanted && painter.operations < MAX_SAMPLED_OPERATIONS);
    return painter.operations / samples * pixels;
}

uint64_t paint_sheet(const struct lowered_image *lowered, struct stored_image *sheet, uint64_t most)
{
    struct painter painter;
    start_painter(&painter, lowered, sheet);
    uint8_t *next = sheet->pixels;
    for (uint32_t row = 0; row < sheet->height; row++) {
        for (uint32_t column = 0; column < sheet->width; column += SPAN) {
            const uint32_t count = sheet->width - column < SPAN ? sheet->width - column : SPAN;
            memcpy(next, compute_span(&painter, column, row, count), count * sizeof(scalar));
            next += count * sizeof(scalar);
            if (painter.operations > most)
                return painter.operations;
        }
    }
    return painter.operations;
}
