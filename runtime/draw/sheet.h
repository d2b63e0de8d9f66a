/* The cells that a batch's texture is cut into. */
#pragma once

#include "mote.h"

struct sheet {
    uint32_t columns, rows;
};

/* The sheet that the batch's frames index. */
static inline struct sheet sheet_of(const mote_batch *batch)
{
    const mote_billboard *billboard = batch->billboard;
    if (batch->material->ignores_sheet || !billboard->sheet_columns || !billboard->sheet_rows)
        return (struct sheet){1, 1};
    return (struct sheet){billboard->sheet_columns, billboard->sheet_rows};
}

/* The tiles of the pass's flipbook, each of which holds a whole sheet. */
static inline struct sheet tiles_of(const mote_pass *pass)
{
    if (pass->flipbook == MOTE_FLIPBOOK_NONE)
        return (struct sheet){1, 1};
    return (struct sheet){pass->flipbook_columns, pass->flipbook_rows};
}

static inline bool has_many_cells(struct sheet sheet)
{
    return sheet.columns > 1 || sheet.rows > 1;
}

/* Whether each particle shows only a part of its texture, beside parts that it must not show. */
static inline bool shows_cells(const mote_batch *batch)
{
    for (uint32_t i = 0; i < batch->material->pass_count; i++)
        if (has_many_cells(tiles_of(batch->material->passes[i])))
            return true;
    return has_many_cells(sheet_of(batch));
}
