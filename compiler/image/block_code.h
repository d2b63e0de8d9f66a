/* The code of an image or mesh block, which is run once for each place of a grid. */
#pragma once

#include "compiler/language/frames.h"

enum { MAX_BLOCK_VALUES = 8, MAX_BLOCK_SIDE = 4096 };

/* A call of the kernel is for the places of one row, from a column on. */
enum block_argument { ARGUMENT_ROW, ARGUMENT_COLUMN };

struct block_kind {
    const char *name;
    struct context context;
    const char *const *bindings; /* the names that may be assigned; ends with a null */
    const char *contents_hint, *unknown_name_hint;
    const char *size_problem, *size_hint; /* for a side that is too short or too long */
    unsigned foreign_names;
};

struct block_code {
    struct lowering lowering; /* first, so that the environment can find the rest from it */
    const struct block_kind *kind;
    const struct item *block;
    struct frame frame;
    size_t earlier_errors;
    ir_value column, row;
    uint32_t value_count;
};

/* The kernel outputs the block's values, and then how many operations they took. */
struct lowered_block {
    const struct ir_function *kernel;
    const mote_image *const *images; /* those that it samples */
    uint32_t image_count, value_count;
};

void report_stray_item(struct diagnostics *diagnostics, const struct block_kind *kind,
                       const struct item *item);

/* Reads a `size` line. False after an error. */
bool read_block_size(struct diagnostics *diagnostics, const struct block_kind *kind,
                     const struct item *line, float size[2]);

/* `name` seeds the random numbers, and `width` is the grid's. Bind the kind's own locals next. */
struct block_code *begin_block_code(struct compilation *compilation, const struct block_kind *kind,
                                    const struct item *block, const char *name, uint32_t width);
void lower_block_lets(struct block_code *code);
/* What is last assigned to the name, or null. */
const struct expression *find_binding(const struct item *block, const char *name);
void add_block_value(struct block_code *code, ir_value value);
/* False after an error. */
bool end_block_code(struct block_code *code, struct lowered_block *lowered);
