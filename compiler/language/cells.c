#include "compiler/language/cells.h"

/* Which cells a loop carries. Without this memory, a nested loop would be lowered twice for each
 * level around it. */
struct loop_memory {
    const void *key;
    uint32_t cell_count;
    ARRAY(uint32_t) carried;
    struct loop_memory *next;
};

uint32_t add_cell(struct lowering *lowering, ir_value value)
{
    PUSH(lowering->arena, lowering->cells.values, value);
    return lowering->cells.values.count - 1;
}

void set_cell(struct lowering *lowering, uint32_t cell, ir_value value)
{
    struct cells *cells = &lowering->cells;
    if (cells->values.items[cell] == value)
        return;
    PUSH(lowering->arena, cells->journal, (struct cell_change){cell, cells->values.items[cell]});
    cells->values.items[cell] = value;
}

const ir_value *copy_cells(const struct lowering *lowering)
{
    return arena_copy(lowering->arena, lowering->cells.values.items, lowering->cells.values.count,
                      sizeof(ir_value));
}

struct value read_cells(const struct lowering *lowering, enum type type, uint32_t first)
{
    struct value value = {.type = type};
    for (uint32_t i = 0; i < type_size(type); i++)
        value.parts[i] = from_stored(lowering->ir, type, get_cell(lowering, first + i));
    return value;
}

void write_cells(struct lowering *lowering, uint32_t first, struct value value)
{
    for (uint32_t i = 0; i < type_size(value.type); i++)
        set_cell(lowering, first + i, to_stored(lowering->ir, value.type, value.parts[i]));
}

/* ---- Undoing a region ---------------------------------------------------------------------- */

static void begin_visits(struct lowering *lowering)
{
    struct cells *cells = &lowering->cells;
    if (cells->visit_capacity < cells->values.count) {
        cells->visit_capacity = 2 * cells->values.count;
        cells->visits = NEW_ARRAY(lowering->arena, uint32_t, cells->visit_capacity);
    }
    cells->visit_count++;
}

static bool is_first_visit(struct cells *cells, uint32_t cell)
{
    const bool is_first = cells->visits[cell] != cells->visit_count;
    cells->visits[cell] = cells->visit_count;
    return is_first;
}

/* Puts the cells back as they were, and gives the values that those which changed had reached. */
static change_array undo(struct lowering *lowering, uint32_t journal_mark, uint32_t cell_count)
{
    struct cells *cells = &lowering->cells;
    change_array changes = {0};
    cells->values.count = cell_count;
    begin_visits(lowering);
    for (uint32_t i = journal_mark; i < cells->journal.count; i++) {
        const struct cell_change first = cells->journal.items[i];
        if (first.cell >= cell_count || !is_first_visit(cells, first.cell))
            continue;
        if (cells->values.items[first.cell] != first.value)
            PUSH(lowering->arena, changes,
                 (struct cell_change){first.cell, cells->values.items[first.cell]});
        cells->values.items[first.cell] = first.value;
    }
    cells->journal.count = journal_mark;
    return changes;
}

/* ---- Branches ------------------------------------------------------------------------------ */

struct branch begin_marked_branch(struct lowering *lowering, ir_value condition,
                                  enum ir_region_mark mark)
{
    return (struct branch){.region = ir_begin_if(lowering->ir, condition, mark),
                           .cell_count = lowering->cells.values.count,
                           .journal_mark = lowering->cells.journal.count};
}

struct branch begin_branch(struct lowering *lowering, ir_value condition)
{
    return begin_marked_branch(lowering, condition, IR_PLAIN);
}

static change_array merge_region(struct lowering *lowering, struct branch *branch)
{
    const change_array changes = undo(lowering, branch->journal_mark, branch->cell_count);
    ir_end_if(lowering->ir, &branch->region);
    for (uint32_t i = 0; i < branch->first_half.count; i++)
        set_cell(lowering, branch->first_half.items[i].cell, branch->first_half.items[i].value);
    for (uint32_t i = 0; i < changes.count; i++)
        changes.items[i].value = ir_merge(lowering->ir, &branch->region, changes.items[i].value,
                                          get_cell(lowering, changes.items[i].cell));
    return changes;
}

void begin_else(struct lowering *lowering, struct branch *branch)
{
    const change_array first_half = merge_region(lowering, branch);
    *branch = begin_branch(lowering, ir_not(lowering->ir, branch->region.condition));
    branch->first_half = first_half;
}

void end_branch(struct lowering *lowering, struct branch *branch)
{
    const change_array changes = merge_region(lowering, branch);
    for (uint32_t i = 0; i < changes.count; i++)
        set_cell(lowering, changes.items[i].cell, changes.items[i].value);
}

/* ---- Loops --------------------------------------------------------------------------------- */

static struct loop_memory *recall_loop(struct lowering *lowering, const void *key)
{
    struct cells *cells = &lowering->cells;
    for (struct loop_memory *memory = cells->loops; memory; memory = memory->next)
        if (memory->key == key && memory->cell_count == cells->values.count)
            return memory;
    struct loop_memory *memory = NEW(lowering->arena, struct loop_memory);
    *memory =
        (struct loop_memory){.key = key, .cell_count = cells->values.count, .next = cells->loops};
    cells->loops = memory;
    return memory;
}

void begin_loop(struct lowering *lowering, struct loop *loop)
{
    struct cells *cells = &lowering->cells;
    struct loop_memory *memory = recall_loop(lowering, loop->key);
    /* A function's result has no value until its first `return` is lowered. */
    uint32_t count = 0;
    for (uint32_t i = 0; i < memory->carried.count; i++)
        if (get_cell(lowering, memory->carried.items[i]))
            memory->carried.items[count++] = memory->carried.items[i];
    memory->carried.count = count;

    *loop = (struct loop){.key = loop->key,
                          .memory = memory,
                          .start = ir_begin_loop(lowering->ir),
                          .cell_count = cells->values.count,
                          .journal_mark = cells->journal.count,
                          .carried_count = count,
                          .trial = begin_trial(lowering)};
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t cell = memory->carried.items[i];
        set_cell(lowering, cell, ir_loop_step(lowering->ir, IR_CARRY, get_cell(lowering, cell), 0));
    }
}

void loop_while(struct lowering *lowering, ir_value condition, uint32_t most_turns)
{
    ir_while(lowering->ir, condition, most_turns);
}

/* Adds to the loop's memory the cells that changed without being carried. */
static bool carried_all(struct lowering *lowering, const struct loop *loop,
                        const change_array *changes)
{
    struct loop_memory *memory = loop->memory;
    begin_visits(lowering);
    for (uint32_t i = 0; i < memory->carried.count; i++)
        is_first_visit(&lowering->cells, memory->carried.items[i]);
    for (uint32_t i = 0; i < changes->count; i++)
        if (is_first_visit(&lowering->cells, changes->items[i].cell))
            PUSH(lowering->arena, memory->carried, changes->items[i].cell);
    return memory->carried.count == loop->carried_count || lowering->has_given_up;
}

bool end_loop(struct lowering *lowering, struct loop *loop)
{
    struct ir_function *ir = lowering->ir;
    const ir_value first_carry = loop->start + 1;
    const ir_value first_next = ir->code.count;
    for (uint32_t i = 0; i < loop->carried_count; i++)
        ir_loop_step(ir, IR_NEXT, first_carry + i,
                     get_cell(lowering, loop->memory->carried.items[i]));
    const change_array changes = undo(lowering, loop->journal_mark, loop->cell_count);
    if (!carried_all(lowering, loop, &changes)) {
        ir_end_loop(ir, loop->start, IR_ABANDONED);
        forget_trial(lowering, loop->trial);
        return false;
    }
    ir_end_loop(ir, loop->start, IR_PLAIN);
    for (uint32_t i = 0; i < loop->carried_count; i++)
        if (ir_at(ir, first_next + i)->operands[1] != first_carry + i)
            set_cell(lowering, loop->memory->carried.items[i],
                     ir_loop_step(ir, IR_RESULT, first_carry + i, 0));
    return true;
}
