#include "compiler/storage/storage.h"

/* In instructions. Recomputing more than this costs a draw more than a column costs a step. */
enum { MOST_TO_RECOMPUTE = 32 };

bool can_change(const struct lowering *lowering, const struct ir_instruction *instruction)
{
    const uint32_t index = instruction->immediate.bits;
    if (instruction->op == IR_FETCH)
        return index < TABLE_FIRST_IMAGE || lowering->images.items[index - TABLE_FIRST_IMAGE].param;
    if (instruction->op == IR_STATE)
        return index != STATE_SEED_KEY;
    return ir_ops[instruction->op].class <= IR_VARYING_LEAF && instruction->op != IR_CONSTANT;
}

/* ---- Birth values that follow from the id -------------------------------------------------- */

struct recomputer {
    const struct lowering *lowering;
    const struct storage *storage;
    ir_value id;
    struct ir_copier copier;
};

static ir_value replace_in_birth(struct ir_copier *copier, ir_value value)
{
    const struct recomputer *recomputer = copier->context;
    if (value == recomputer->id)
        return base_of(recomputer->storage, SLOT_ID);
    copier->failed = can_change(recomputer->lowering, ir_at(copier->from, value));
    return 0;
}

struct tally {
    ir_value seen[MOST_TO_RECOMPUTE];
    uint32_t count;
};

static bool is_cheap(const struct ir_function *ir, ir_value value, struct tally *tally)
{
    const struct ir_instruction *instruction = ir_at(ir, value);
    for (uint32_t i = 0; i < tally->count; i++)
        if (tally->seen[i] == value)
            return true;
    if (instruction->rate == IR_INVARIANT)
        return true;
    if (tally->count == MOST_TO_RECOMPUTE)
        return false;
    tally->seen[tally->count++] = value;
    for (unsigned i = 0; i < ir_ops[instruction->op].operands; i++)
        if (!is_cheap(ir, instruction->operands[i], tally))
            return false;
    return true;
}

/* All the emitters must agree, since a particle does not know which it came from. */
static void find_recomputed_bases(const struct lowering *lowering, struct storage *storage)
{
    const struct layer *layer = lowering->layer;
    struct ir_function *formulas = storage->formulas;
    for (uint32_t b = 0; b < layer->births.count; b++) {
        const struct graph *birth = layer->births.items[b].graph;
        struct recomputer recomputer = {
            .lowering = lowering, .storage = storage, .id = birth->cells.items[SLOT_ID]};
        recomputer.copier = ir_copier(birth->ir, formulas, replace_in_birth, &recomputer);
        for (uint32_t i = 0; i < layer->scope->slots.count; i++) {
            struct slot_plan *plan = &storage->slots[i];
            if (i == SLOT_ID || plan->course == COURSE_FREE || (b && !plan->recomputed))
                continue;
            recomputer.copier.failed = false;
            const ir_value base = ir_copy_expression(&recomputer.copier, birth->cells.items[i]);
            const bool agrees =
                b ? base == plan->recomputed : base && is_cheap(formulas, base, &(struct tally){0});
            plan->recomputed = agrees ? base : 0;
        }
    }
}

/* ---- Columns ------------------------------------------------------------------------------- */

struct storage plan_storage(struct lowering *lowering)
{
    const uint32_t count = lowering->layer->scope->slots.count;
    struct storage storage = {.scope = lowering->layer->scope,
                              .formulas = ir_create(lowering->arena, ""),
                              .slots = NEW_ARRAY(lowering->arena, struct slot_plan, count)};
    for (uint32_t i = 0; i < count; i++)
        storage.slots[i].formula = base_of(&storage, i);
    find_courses(lowering, &storage);
    /* Particles that an older version gave birth to have birth values that this one cannot know. */
    if (!lowering->replaces)
        find_recomputed_bases(lowering, &storage);
    for (uint32_t i = 0; i < count; i++)
        storage.slots[i].column =
            ir_is_constant(storage.formulas, storage.slots[i].recomputed) ? ABSENT : i;
    return storage;
}

/* Adoption works a base out from the earlier slot's present value, which must then do for both. */
static bool can_adopt_as_one(const struct lowering *lowering, const struct storage *storage,
                             uint32_t earlier, uint32_t later)
{
    const struct slot_plan *a = &storage->slots[earlier];
    const struct slot_plan *b = &storage->slots[later];
    if (earlier == SLOT_LIFETIME && later == SLOT_EXPIRY)
        return true;
    return !lowering->replaces &&
           (a->course == COURSE_STEADY ||
            (a->course == COURSE_RAMP && a->rate == b->rate && a->late_rate == b->late_rate &&
             a->low == b->low && a->high == b->high));
}

static bool share_a_base(const struct lowering *lowering, const struct storage *storage,
                         uint32_t earlier, uint32_t later)
{
    const struct layer *layer = lowering->layer;
    if (storage->slots[earlier].course == COURSE_FREE ||
        storage->slots[later].course == COURSE_FREE || storage->slots[earlier].column == ABSENT ||
        (lowering->replaces && !can_adopt_as_one(lowering, storage, earlier, later)))
        return false;
    for (uint32_t i = 0; i < layer->births.count; i++)
        if (layer->births.items[i].graph->cells.items[earlier] !=
            layer->births.items[i].graph->cells.items[later])
            return false;
    return layer->births.count > 0;
}

void assign_columns(struct lowering *lowering, struct storage *storage,
                    const struct ir_function *trial_update)
{
    for (ir_value i = 1; i < trial_update->code.count; i++)
        if (ir_at(trial_update, i)->op == IR_LOAD)
            storage->slots[ir_at(trial_update, i)->immediate.bits].recomputed = 0;
    const uint32_t count = lowering->layer->scope->slots.count;
    for (uint32_t i = 0; i < count; i++)
        storage->slots[i].column = ABSENT;
    /* A base that could be recomputed still shares a column, if there is one for it anyway. */
    for (uint32_t i = 0; i < 2 * count; i++) {
        struct slot_plan *plan = &storage->slots[i % count];
        if ((plan->recomputed != 0) != (i >= count) ||
            ir_is_constant(storage->formulas, plan->recomputed))
            continue;
        for (uint32_t other = 0; other < count && !plan->is_alias; other++) {
            plan->is_alias = share_a_base(lowering, storage, other, i % count);
            plan->column = plan->is_alias ? storage->slots[other].column : ABSENT;
        }
        if (!plan->is_alias && !plan->recomputed)
            plan->column = storage->column_count++;
    }
}
