#include "compiler/ir/sink.h"

#define SEVERAL UINT32_MAX

struct sinker {
    struct ir_function *kernel;
    uint32_t *uses;
    ir_value *outermost; /* the top-level region that an instruction is in or opens, or 0 */
    ir_value *first_use; /* of a load: the top-level instruction or region that first needs it */
    ir_value *home;      /* of a load: the one region that holds all its uses, or SEVERAL */
    /* Lists, linked through `next`, of what moves to just before an instruction. */
    ir_value *arrivals, *next;
    bool *has_moved;
};

static void move_before(struct sinker *sinker, ir_value value, ir_value place)
{
    sinker->next[value] = sinker->arrivals[place];
    sinker->arrivals[place] = value;
    sinker->has_moved[value] = true;
}

/* store(merge(c, x, the column's old value)) becomes a store of x inside the region. */
static void sink_store(struct sinker *sinker, ir_value value)
{
    struct ir_instruction *store = &sinker->kernel->code.items[value];
    const ir_value merged = store->operands[0];
    const struct ir_instruction *merge = ir_at(sinker->kernel, merged);
    if (merge->op != IR_MERGE)
        return;
    const struct ir_instruction *load = ir_at(sinker->kernel, merge->operands[2]);
    const ir_value region = merge->immediate.bits;
    /* Readers after the region must still see the old value. They do if the merge stays, since
     * the merge makes the load come before the region. */
    const bool merge_stays = sinker->uses[merged] > 1;
    if (load->op != IR_LOAD || load->immediate.bits != store->immediate.bits ||
        (!merge_stays && sinker->home[merge->operands[2]] != region))
        return;
    store->operands[0] = merge->operands[1];
    store->region = region;
    sinker->has_moved[merged] = !merge_stays;
    move_before(sinker, value, ir_at(sinker->kernel, region)->end);
}

static void note_uses(struct sinker *sinker, ir_value value)
{
    const struct ir_instruction *instruction = ir_at(sinker->kernel, value);
    ir_value region = instruction->end && !instruction->region ? value : instruction->region;
    if (instruction->region)
        region = sinker->outermost[instruction->region];
    sinker->outermost[value] = region;
    if (instruction->op == IR_MERGE && !region)
        region = instruction->immediate.bits;
    for (unsigned i = 0; i < ir_ops[instruction->op].operands; i++) {
        const ir_value operand = instruction->operands[i];
        if (!sinker->uses[operand]++) {
            sinker->first_use[operand] = region ? region : value;
            sinker->home[operand] = region;
        }
        if (!region || region == value || sinker->home[operand] != region)
            sinker->home[operand] = SEVERAL;
    }
}

/* Whether a merge that stays still needs the load, which must then come before the region. */
static bool *find_merged_loads(const struct sinker *sinker)
{
    const struct ir_function *kernel = sinker->kernel;
    bool *is_merged = NEW_ARRAY(kernel->arena, bool, kernel->code.count);
    for (ir_value i = kernel->body; i < kernel->code.count; i++)
        if (ir_at(kernel, i)->op == IR_MERGE && !ir_at(kernel, i)->region && !sinker->has_moved[i])
            is_merged[ir_at(kernel, i)->operands[2]] = true;
    return is_merged;
}

static void sink_loads(struct sinker *sinker)
{
    struct ir_function *kernel = sinker->kernel;
    const bool *is_merged = find_merged_loads(sinker);
    ir_value first_store = kernel->body;
    while (first_store < kernel->code.count &&
           (ir_at(kernel, first_store)->op != IR_STORE || sinker->has_moved[first_store]))
        first_store++;
    for (ir_value i = kernel->body; i < first_store; i++) {
        if (ir_at(kernel, i)->op != IR_LOAD || ir_at(kernel, i)->region)
            continue;
        const ir_value home = sinker->home[i];
        if (home != SEVERAL && ir_at(kernel, home)->op == IR_IF && !is_merged[i]) {
            kernel->code.items[i].region = home;
            move_before(sinker, i, home + 1);
        } else {
            move_before(sinker, i,
                        sinker->first_use[i] < first_store ? sinker->first_use[i] : first_store);
        }
    }
}

uint32_t ir_sink_columns(struct ir_function *kernel, ir_value *order)
{
    struct arena *arena = kernel->arena;
    const uint32_t size = kernel->code.count;
    struct sinker sinker = {.kernel = kernel,
                            .uses = NEW_ARRAY(arena, uint32_t, size),
                            .outermost = NEW_ARRAY(arena, ir_value, size),
                            .first_use = NEW_ARRAY(arena, ir_value, size),
                            .home = NEW_ARRAY(arena, ir_value, size),
                            .arrivals = NEW_ARRAY(arena, ir_value, size),
                            .next = NEW_ARRAY(arena, ir_value, size),
                            .has_moved = NEW_ARRAY(arena, bool, size)};
    for (ir_value i = kernel->body; i < size; i++)
        note_uses(&sinker, i);
    for (ir_value i = kernel->body; i < size; i++)
        if (ir_at(kernel, i)->op == IR_STORE)
            sink_store(&sinker, i);
    sink_loads(&sinker);

    uint32_t count = 0;
    for (ir_value i = 1; i < size; i++) {
        for (ir_value arrival = sinker.arrivals[i]; arrival; arrival = sinker.next[arrival])
            order[count++] = arrival;
        if (!sinker.has_moved[i])
            order[count++] = i;
    }
    return count;
}
