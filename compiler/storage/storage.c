#include "compiler/storage/storage.h"

#include "compiler/ir/copy.h"
#include "compiler/ir/finish.h"
#include "compiler/storage/classify.h"
#include "compiler/storage/drift.h"
#include "compiler/storage/kernels.h"
#include "runtime/program/description.h"

/* In instructions. Past this, recomputing a base to draw costs more than storing it. */
enum { MOST_TO_RECOMPUTE = 32 };

/* ---- Birth values that follow from the id -------------------------------------------------- */

struct recomputer {
    const struct storage *storage;
    ir_value id;
    struct ir_copier copier;
};

static ir_value replace_in_birth(struct ir_copier *copier, ir_value value)
{
    const struct recomputer *recomputer = copier->context;
    if (value == recomputer->id)
        return base_of(recomputer->storage, SLOT_ID);
    copier->failed = can_change(recomputer->storage->code, ir_at(copier->from, value));
    return 0;
}

struct visited {
    ir_value seen[MOST_TO_RECOMPUTE];
    uint32_t count;
};

static bool is_cheap(const struct ir_function *ir, ir_value value, struct visited *visited)
{
    const struct ir_instruction *instruction = ir_at(ir, value);
    for (uint32_t i = 0; i < visited->count; i++)
        if (visited->seen[i] == value)
            return true;
    if (instruction->rate == IR_INVARIANT)
        return true;
    if (visited->count == MOST_TO_RECOMPUTE)
        return false;
    visited->seen[visited->count++] = value;
    for (unsigned i = 0; i < ir_ops[instruction->op].operands; i++)
        if (!is_cheap(ir, instruction->operands[i], visited))
            return false;
    return true;
}

/* All the emitters must agree, since a particle does not know which it came from. */
static void find_recomputed_bases(struct storage *storage)
{
    const struct layer_code *code = storage->code;
    struct ir_function *formulas = storage->formulas;
    for (uint32_t b = 0; b < code->births.count; b++) {
        const struct graph *birth = code->births.items[b];
        struct recomputer recomputer = {.storage = storage, .id = birth->outputs[SLOT_ID]};
        recomputer.copier = ir_copier(birth->ir, formulas, replace_in_birth, &recomputer);
        for (uint32_t i = 0; i < code->slot_count; i++) {
            struct slot_plan *plan = &storage->slots[i];
            if (i == SLOT_ID || code->slots[i].is_shifted || plan->class == STORAGE_FREE ||
                (b && !plan->recomputed))
                continue;
            recomputer.copier.failed = false;
            const ir_value base = ir_copy_expression(&recomputer.copier, birth->outputs[i]);
            const bool agrees = b ? base == plan->recomputed
                                  : base && is_cheap(formulas, base, &(struct visited){0});
            plan->recomputed = agrees ? base : 0;
        }
    }
}

/* ---- Columns ------------------------------------------------------------------------------- */

/* Adoption works a shared base out from the earlier slot's present value, so the result must be
 * right for the later slot too. */
static bool can_adopt_as_one(const struct storage *storage, uint32_t earlier, uint32_t later)
{
    const struct slot_plan *a = &storage->slots[earlier];
    const struct slot_plan *b = &storage->slots[later];
    if (earlier == SLOT_LIFETIME && later == SLOT_EXPIRY)
        return true;
    return !storage->code->replaces &&
           (a->class == STORAGE_STEADY ||
            (a->class == STORAGE_RAMP && a->rate == b->rate && a->late_rate == b->late_rate &&
             a->low == b->low && a->high == b->high));
}

static bool share_a_base(const struct storage *storage, uint32_t earlier, uint32_t later)
{
    const struct layer_code *code = storage->code;
    if (code->slots[earlier].is_shifted || code->slots[later].is_shifted ||
        storage->slots[earlier].class == STORAGE_FREE ||
        storage->slots[later].class == STORAGE_FREE || storage->slots[earlier].column == ABSENT ||
        (storage->code->replaces && !can_adopt_as_one(storage, earlier, later)))
        return false;
    for (uint32_t i = 0; i < code->births.count; i++)
        if (code->births.items[i]->outputs[earlier] != code->births.items[i]->outputs[later])
            return false;
    return code->births.count > 0;
}

/* A base that the update would have to recompute at every step is stored instead. */
static void assign_columns(struct storage *storage, const struct ir_function *trial_update)
{
    for (ir_value i = 1; i < trial_update->code.count; i++)
        if (ir_at(trial_update, i)->op == IR_LOAD)
            storage->slots[ir_at(trial_update, i)->immediate.bits].recomputed = 0;
    const uint32_t count = storage->code->slot_count;
    for (uint32_t i = 0; i < count; i++)
        storage->slots[i].column = ABSENT;
    /* A base that could be recomputed still shares a column, if there is one for it anyway. */
    for (uint32_t i = 0; i < 2 * count; i++) {
        struct slot_plan *plan = &storage->slots[i % count];
        if ((plan->recomputed != 0) != (i >= count) ||
            ir_is_constant(storage->formulas, plan->recomputed))
            continue;
        for (uint32_t other = 0; other < count && !plan->is_alias; other++) {
            plan->is_alias = share_a_base(storage, other, i % count);
            plan->column = plan->is_alias ? storage->slots[other].column : ABSENT;
        }
        if (!plan->is_alias && !plan->recomputed)
            plan->column = storage->column_count++;
    }
}

struct storage plan_storage(struct arena *arena, const struct layer_code *code)
{
    struct storage storage = {.code = code,
                              .formulas = ir_create(arena, ""),
                              .slots = NEW_ARRAY(arena, struct slot_plan, code->slot_count),
                              .may_grow_old = may_grow_old(code)};
    for (uint32_t i = 0; i < code->slot_count; i++)
        storage.slots[i].formula = base_of(&storage, i);
    classify_slots(&storage);
    /* Particles that an older version gave birth to have birth values that this one cannot know. */
    if (!code->replaces)
        find_recomputed_bases(&storage);
    for (uint32_t i = 0; i < code->slot_count; i++)
        if (is_dormant(&code->slots[i]))
            storage.slots[i].recomputed =
                ir_constant(storage.formulas, code->slots[i].type, default_of_slot(i));
    /* With a column for each base that is not constant, a trial update shows which it reads. */
    for (uint32_t i = 0; i < code->slot_count; i++)
        storage.slots[i].column =
            ir_is_constant(storage.formulas, storage.slots[i].recomputed) ? ABSENT : i;
    assign_columns(&storage, ir_finish(kernel_of(&storage, code->update)));
    return storage;
}
