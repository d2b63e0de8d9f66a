/* Mutable scalars in SSA form: what they hold now, and what branches and loops do to them. */
#include "compiler/language/lowering.h"

/* Kept between attempts, or else nested loops would be lowered twice for each level. */
struct loop_memory {
    const void *key;
    uint32_t cell_count;
    ARRAY(uint32_t) carried;
    struct loop_memory *next;
};

uint32_t add_cell(struct lowering *lowering, ir_value value)
{
    PUSH(lowering->arena, lowering->graph->cells, value);
    return lowering->graph->cells.count - 1;
}

void set_cell(struct lowering *lowering, uint32_t cell, ir_value value)
{
    struct graph *graph = lowering->graph;
    if (graph->cells.items[cell] == value)
        return;
    PUSH(lowering->arena, graph->journal, (struct cell_change){cell, graph->cells.items[cell]});
    graph->cells.items[cell] = value;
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

/* The system's own code assigns to these. Particles can only add, so theirs start at zero. */
static void add_state_cells(struct lowering *lowering)
{
    struct graph *graph = lowering->graph;
    graph->first_state_cell = graph->cells.count;
    for (uint32_t i = 0; i < lowering->variables.count; i++) {
        const struct variable *variable = lowering->variables.items[i];
        const enum ir_type type = stored_type(variable->type);
        for (uint32_t k = 0; variable->cell != ABSENT && k < type_size(variable->type); k++)
            add_cell(lowering, graph->context == CONTEXT_SYSTEM
                                   ? ir_leaf(graph->ir, IR_STATE, type, variable->address + k)
                                   : ir_constant(graph->ir, type, (scalar){0}));
    }
}

static enum ir_extent extent_of(const struct lowering *lowering, enum context context)
{
    enum { SMALL_QUOTA = 2000 };
    if (context == CONTEXT_SYSTEM)
        return IR_NONE;
    const bool is_small = lowering->scope && lowering->scope->system->quota <= SMALL_QUOTA;
    return context == CONTEXT_BIRTH && is_small ? IR_OFTEN_FEW : IR_MANY;
}

struct graph *begin_graph(struct lowering *lowering, enum context context, const char *name)
{
    struct graph *graph = NEW(lowering->arena, struct graph);
    const struct scope *scope = lowering->scope;
    const char *path = scope ? scope->system->path : "";
    struct ir_function *ir =
        ir_create(lowering->arena, arena_format(lowering->arena, "%s%s", path, name));
    *graph = (struct graph){.ir = ir, .context = context};
    lowering->graph = graph;
    lowering->ir = ir;
    lowering->turn = lowering->firing = 0;
    lowering->loop_turns = 1;
    ir->extent = extent_of(lowering, context);
    for (uint32_t i = 0; scope && has_particle(lowering) && i < scope->slots.count; i++)
        add_cell(lowering, ir_leaf(ir, IR_ATTRIBUTE, scope->slots.items[i].type, i));
    add_state_cells(lowering);
    graph->alive_cell = add_cell(lowering, ir_bool(ir, true));
    graph->killed_cell = add_cell(lowering, ir_bool(ir, false));
    graph->fuel_cell = add_cell(lowering, ir_int(ir, MAX_LOOP_TURNS));
    graph->dt = ir_leaf(ir, IR_STATE, IR_FLOAT, STATE_DT);
    graph->index = ir_int(ir, 0);
    graph->batch = ir_int(ir, 1);
    if (context != CONTEXT_CONSTANT && context != CONTEXT_IMAGE)
        graph->random_key = particle_key(lowering, STATE_STEP_KEY);
    return graph;
}

/* ---- Undoing a region ---------------------------------------------------------------------- */

static void begin_visits(struct lowering *lowering)
{
    struct graph *graph = lowering->graph;
    if (graph->visit_capacity < graph->cells.count) {
        graph->visit_capacity = 2 * graph->cells.count;
        graph->visits = NEW_ARRAY(lowering->arena, uint32_t, graph->visit_capacity);
    }
    graph->visit_count++;
}

static bool is_first_visit(struct graph *graph, uint32_t cell)
{
    const bool is_first = graph->visits[cell] != graph->visit_count;
    graph->visits[cell] = graph->visit_count;
    return is_first;
}

/* Puts the cells back as they were, and gives the values that those which changed had reached. */
static change_array undo(struct lowering *lowering, uint32_t journal_mark, uint32_t cell_count)
{
    struct graph *graph = lowering->graph;
    change_array changes = {0};
    graph->cells.count = cell_count;
    begin_visits(lowering);
    for (uint32_t i = journal_mark; i < graph->journal.count; i++) {
        const struct cell_change first = graph->journal.items[i];
        if (first.cell >= cell_count || !is_first_visit(graph, first.cell))
            continue;
        if (graph->cells.items[first.cell] != first.value)
            PUSH(lowering->arena, changes,
                 (struct cell_change){first.cell, graph->cells.items[first.cell]});
        graph->cells.items[first.cell] = first.value;
    }
    graph->journal.count = journal_mark;
    return changes;
}

/* ---- Branches ------------------------------------------------------------------------------ */

struct branch begin_marked_branch(struct lowering *lowering, ir_value condition,
                                  enum ir_region_mark mark)
{
    return (struct branch){.region = ir_begin_if(lowering->ir, condition, mark),
                           .cell_count = lowering->graph->cells.count,
                           .journal_mark = lowering->graph->journal.count};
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
    *branch = begin_branch(lowering, ir_unary(lowering->ir, IR_NOT, branch->region.condition));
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
    struct graph *graph = lowering->graph;
    for (struct loop_memory *memory = graph->loops; memory; memory = memory->next)
        if (memory->key == key && memory->cell_count == graph->cells.count)
            return memory;
    struct loop_memory *memory = NEW(lowering->arena, struct loop_memory);
    *memory =
        (struct loop_memory){.key = key, .cell_count = graph->cells.count, .next = graph->loops};
    graph->loops = memory;
    return memory;
}

void begin_loop(struct lowering *lowering, struct loop *loop)
{
    struct graph *graph = lowering->graph;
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
                          .cell_count = graph->cells.count,
                          .journal_mark = graph->journal.count,
                          .carried_count = count,
                          .nodes = graph->nodes,
                          .logged_draws = graph->draw_log.count,
                          .draws = lowering->frame ? lowering->frame->draws : 0};
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t cell = memory->carried.items[i];
        set_cell(lowering, cell, ir_loop_step(lowering->ir, IR_CARRY, get_cell(lowering, cell), 0));
    }
}

void loop_while(struct lowering *lowering, ir_value condition)
{
    ir_loop_step(lowering->ir, IR_WHILE, condition, 0);
}

/* Adds to the loop's memory the cells that changed without being carried. */
static bool carried_all(struct lowering *lowering, const struct loop *loop,
                        const change_array *changes)
{
    struct loop_memory *memory = loop->memory;
    begin_visits(lowering);
    for (uint32_t i = 0; i < memory->carried.count; i++)
        is_first_visit(lowering->graph, memory->carried.items[i]);
    for (uint32_t i = 0; i < changes->count; i++)
        if (is_first_visit(lowering->graph, changes->items[i].cell))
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
        lowering->graph->nodes = loop->nodes;
        forget_draws(lowering->graph, loop->logged_draws);
        if (lowering->frame)
            lowering->frame->draws = loop->draws;
        return false;
    }
    ir_end_loop(ir, loop->start, IR_PLAIN);
    for (uint32_t i = 0; i < loop->carried_count; i++)
        if (ir_at(ir, first_next + i)->operands[1] != first_carry + i)
            set_cell(lowering, loop->memory->carried.items[i],
                     ir_loop_step(ir, IR_RESULT, first_carry + i, 0));
    return true;
}
