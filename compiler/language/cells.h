/* Mutable scalars in SSA form: what they hold now, and what branches and loops do to them. */
#pragma once

#include "compiler/ir/regions.h"
#include "compiler/language/random.h"

uint32_t add_cell(struct lowering *lowering, ir_value value);
void set_cell(struct lowering *lowering, uint32_t cell, ir_value value);

static inline ir_value get_cell(const struct lowering *lowering, uint32_t cell)
{
    return lowering->cells.values.items[cell];
}

const ir_value *copy_cells(const struct lowering *lowering);

/* For cells that stand for memory, and so hold a bool as an int. */
struct value read_cells(const struct lowering *lowering, enum type type, uint32_t first);
void write_cells(struct lowering *lowering, uint32_t first, struct value value);

struct branch {
    struct ir_if region;
    uint32_t cell_count, journal_mark;
    change_array first_half; /* in an `else`, the changes that its `if` made */
};

/* Cells that change between these take their new values only where the condition holds. */
struct branch begin_branch(struct lowering *lowering, ir_value condition);
struct branch begin_marked_branch(struct lowering *lowering, ir_value condition,
                                  enum ir_region_mark mark);
void begin_else(struct lowering *lowering, struct branch *branch);
void end_branch(struct lowering *lowering, struct branch *branch);

/* Which cells a loop carries is learnt by lowering its body, so the body may be lowered again:
 *
 *     struct loop loop = {.key = statement};
 *     do { begin_loop(...); loop_while(...); ... } while (!end_loop(...));
 */
struct loop {
    const void *key; /* any address that tells this loop from the function's others */
    struct loop_memory *memory;
    ir_value start;
    uint32_t cell_count, journal_mark, carried_count;
    struct trial trial;
};

void begin_loop(struct lowering *lowering, struct loop *loop);
/* `most_turns` is 0 if it is not known. */
void loop_while(struct lowering *lowering, ir_value condition, uint32_t most_turns);
bool end_loop(struct lowering *lowering, struct loop *loop);
