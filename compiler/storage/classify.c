#include "compiler/storage/classify.h"

#include "compiler/ir/copy.h"
#include "compiler/ir/range.h"

#include <math.h>

enum { MOST_RAMP_TERMS = 8 };

struct storage_planner {
    const struct layer_code *code;
    struct storage *storage;
    struct ir_copier from_update;
    ir_value *stand_ins; /* for values of the update: the new age, and the ends of ramps */
};

bool can_change(const struct layer_code *code, const struct ir_instruction *instruction)
{
    const uint32_t index = instruction->immediate.bits;
    if (instruction->op == IR_FETCH)
        return index < TABLE_FIRST_IMAGE || index >= TABLE_FIRST_MESH ||
               code->replaceable_images >> (index - TABLE_FIRST_IMAGE) & 1;
    if (instruction->op == IR_STATE)
        return index != STATE_SEED_KEY;
    return ir_ops[instruction->op].class <= IR_VARYING_LEAF && instruction->op != IR_CONSTANT;
}

static bool only_update_writes(const struct layer_code *code, uint32_t slot)
{
    for (uint32_t i = 0; i < code->other_writers.count; i++)
        if (!leaves_alone(code->other_writers.items[i], slot))
            return false;
    return !code->slots[slot].is_writable;
}

static bool is_born_within(const struct layer_code *code, uint32_t slot, float low, float high)
{
    for (uint32_t i = 0; i < code->births.count; i++) {
        const struct graph *birth = code->births.items[i];
        if (!ir_is_within(birth->ir, birth->outputs[slot], low, high))
            return false;
    }
    return true;
}

static bool age_is_a_clock(const struct layer_code *code)
{
    return code->update->outputs[SLOT_AGE] == code->update->new_age &&
           only_update_writes(code, SLOT_AGE) && is_born_within(code, SLOT_AGE, 0, 0);
}

static ir_value replace_in_update(struct ir_copier *copier, ir_value value)
{
    struct storage_planner *planner = copier->context;
    const struct ir_instruction *instruction = ir_at(copier->from, value);
    if (planner->stand_ins[value])
        return planner->stand_ins[value];
    if (instruction->op == IR_ATTRIBUTE &&
        planner->storage->slots[instruction->immediate.bits].class == STORAGE_STEADY)
        return base_of(planner->storage, instruction->immediate.bits);
    copier->failed = can_change(planner->code, instruction);
    return 0;
}

static ir_value as_formula(struct storage_planner *planner, ir_value value)
{
    planner->from_update.failed = false;
    return ir_copy_expression(&planner->from_update, value);
}

/* The k of k * dt, or 0. */
static ir_value rate_of_term(struct storage_planner *planner, ir_value term)
{
    const struct graph *update = planner->code->update;
    const struct ir_instruction *product = ir_at(update->ir, term);
    struct ir_function *formulas = planner->storage->formulas;
    if (product->op == IR_CONSTANT && product->immediate.real == 0)
        return ir_float(formulas, 0);
    if (term == update->dt)
        return ir_float(formulas, 1);
    if (product->op == IR_NEGATE && product->operands[0] == update->dt)
        return ir_float(formulas, -1);
    for (unsigned i = 0; product->op == IR_MULTIPLY && i < 2; i++)
        if (product->operands[i] == update->dt)
            return as_formula(planner, product->operands[!i]);
    return 0;
}

/* The k of slot + k * dt, where several such terms may have been added; or 0. */
static ir_value rate_of_sum(struct storage_planner *planner, uint32_t slot, ir_value value)
{
    const struct ir_function *ir = planner->code->update->ir;
    struct ir_function *formulas = planner->storage->formulas;
    ir_value total = ir_float(formulas, 0);
    for (unsigned terms = 0; terms <= MOST_RAMP_TERMS; terms++) {
        const struct ir_instruction *sum = ir_at(ir, value);
        if (sum->op == IR_ATTRIBUTE && sum->immediate.bits == slot)
            return total;
        const ir_value rate = sum->op == IR_ADD || sum->op == IR_SUBTRACT
                                  ? rate_of_term(planner, sum->operands[1])
                                  : 0;
        if (!rate)
            return 0;
        total = ir_binary(formulas, sum->op, total, rate);
        value = sum->operands[0];
    }
    return 0;
}

/* The age at which `is_early` turns false for good, or 0 if that cannot be told. The test must have
 * the form `age < limit` or `rest < whole - age`. */
static ir_value age_of_change(struct storage_planner *planner, ir_value is_early)
{
    const struct graph *update = planner->code->update;
    const struct ir_instruction *test = ir_at(update->ir, is_early);
    if (test->op != IR_LESS && test->op != IR_LESS_EQUAL)
        return 0;
    if (test->operands[0] == update->new_age)
        return as_formula(planner, test->operands[1]);
    const struct ir_instruction *left = ir_at(update->ir, test->operands[1]);
    if (left->op != IR_SUBTRACT || left->operands[1] != update->new_age)
        return 0;
    const ir_value whole = as_formula(planner, left->operands[0]);
    const ir_value rest = as_formula(planner, test->operands[0]);
    return whole && rest ? ir_subtract(planner->storage->formulas, whole, rest) : 0;
}

/* Finds the rates of slot + (is_early ? j * dt : k * dt), and gives the rate change. */
static struct rate_change find_rate_change(struct storage_planner *planner, uint32_t slot,
                                           const struct ir_instruction *sum, struct slot_plan *plan)
{
    const struct ir_function *ir = planner->code->update->ir;
    const struct ir_instruction *start = ir_at(ir, sum->operands[0]);
    const struct ir_instruction *choice = ir_at(ir, sum->operands[1]);
    const ir_value shared = planner->storage->rate_change.is_early;
    /* A version that replaces another could not tell how long its particles had been early. */
    if (planner->code->replaces || sum->op != IR_ADD || start->op != IR_ATTRIBUTE ||
        start->immediate.bits != slot || choice->op != IR_SELECT ||
        (shared && choice->operands[0] != shared))
        return (struct rate_change){0};
    plan->rate = rate_of_term(planner, choice->operands[1]);
    plan->late_rate = rate_of_term(planner, choice->operands[2]);
    const ir_value age =
        plan->rate && plan->late_rate ? age_of_change(planner, choice->operands[0]) : 0;
    return (struct rate_change){age ? choice->operands[0] : 0, age};
}

/* Clamping after each step equals clamping once, if the value starts between the limits. */
static ir_value ramp_on(struct storage_planner *planner, const struct slot_plan *plan,
                        ir_value start, ir_value rate, ir_value seconds)
{
    struct ir_function *formulas = planner->storage->formulas;
    ir_value end = ir_add(formulas, start, ir_multiply(formulas, rate, seconds));
    /* A known rate can reach only one of the limits. After a reload, a base may start outside. */
    const float known = ir_is_constant(formulas, rate) && !planner->code->replaces
                            ? ir_at(formulas, rate)->immediate.real
                            : NAN;
    if (plan->low > -INFINITY && !(known >= 0))
        end = ir_max(formulas, end, ir_float(formulas, plan->low));
    if (plan->high < INFINITY && !(known <= 0))
        end = ir_min(formulas, end, ir_float(formulas, plan->high));
    return end;
}

static void try_ramp(struct storage_planner *planner, uint32_t slot)
{
    const struct graph *update = planner->code->update;
    struct slot_plan plan = {.class = STORAGE_RAMP, .low = -INFINITY, .high = INFINITY};
    const struct ir_instruction *step = ir_at(update->ir, update->outputs[slot]);
    for (; (step->op == IR_MIN || step->op == IR_MAX) &&
           ir_is_constant(update->ir, step->operands[1]);
         step = ir_at(update->ir, step->operands[0])) {
        const float limit = ir_at(update->ir, step->operands[1])->immediate.real;
        plan.low = step->op == IR_MAX ? fmaxf(plan.low, limit) : plan.low;
        plan.high = step->op == IR_MIN ? fminf(plan.high, limit) : plan.high;
    }
    const bool is_clamped = plan.low > -INFINITY || plan.high < INFINITY;
    if (step->type != IR_FLOAT ||
        (is_clamped && (planner->code->slots[slot].is_shifted ||
                        !is_born_within(planner->code, slot, plan.low, plan.high))))
        return;
    const ir_value age = base_of(planner->storage, SLOT_AGE);
    plan.rate = rate_of_sum(planner, slot, (ir_value)(step - update->ir->code.items));
    if (plan.rate) {
        plan.formula = ramp_on(planner, &plan, base_of(planner->storage, slot), plan.rate, age);
    } else {
        const struct rate_change change = find_rate_change(planner, slot, step, &plan);
        if (!change.is_early)
            return;
        planner->storage->rate_change = change;
        const ir_value early = base_of(planner->storage, SLOT_EARLY_AGE);
        const ir_value late = ir_subtract(planner->storage->formulas, age, early);
        const ir_value at_change =
            ramp_on(planner, &plan, base_of(planner->storage, slot), plan.rate, early);
        plan.formula = ramp_on(planner, &plan, at_change, plan.late_rate, late);
    }
    planner->storage->slots[slot] = plan;
}

static void try_derived(struct storage_planner *planner, uint32_t slot)
{
    struct ir_function *formulas = planner->storage->formulas;
    const ir_value later = as_formula(planner, planner->code->update->outputs[slot]);
    if (!later || planner->code->slots[slot].is_shifted)
        return;
    const ir_value has_stepped =
        ir_less(formulas, ir_float(formulas, 0), base_of(planner->storage, SLOT_AGE));
    planner->storage->slots[slot] = (struct slot_plan){
        .class = STORAGE_DERIVED,
        .formula = ir_select(formulas, has_stepped, later, base_of(planner->storage, slot))};
}

static void for_free_slots(struct storage_planner *planner,
                           void (*try_class)(struct storage_planner *, uint32_t))
{
    for (uint32_t i = 0; i < planner->code->slot_count; i++)
        if (i != SLOT_AGE && planner->storage->slots[i].class == STORAGE_FREE &&
            only_update_writes(planner->code, i))
            try_class(planner, i);
}

static void try_steady(struct storage_planner *planner, uint32_t slot)
{
    if (leaves_alone(planner->code->update, slot))
        planner->storage->slots[slot].class = STORAGE_STEADY;
}

void classify_slots(struct storage *storage)
{
    const struct graph *update = storage->code->update;
    struct arena *arena = storage->formulas->arena;
    struct storage_planner *planner = NEW(arena, struct storage_planner);
    *planner = (struct storage_planner){
        .code = storage->code,
        .storage = storage,
        .from_update = ir_copier(update->ir, storage->formulas, replace_in_update, planner),
        .stand_ins = NEW_ARRAY(arena, ir_value, update->ir->code.count)};
    for_free_slots(planner, try_steady);
    if (!age_is_a_clock(planner->code))
        return;
    for_free_slots(planner, try_ramp);
    planner->stand_ins[update->new_age] = base_of(planner->storage, SLOT_AGE);
    for (uint32_t i = 0; i < planner->code->slot_count; i++)
        if (planner->storage->slots[i].class == STORAGE_RAMP)
            planner->stand_ins[update->outputs[i]] = planner->storage->slots[i].formula;
    for_free_slots(planner, try_derived);
    if (planner->storage->rate_change.is_early)
        planner->storage->slots[SLOT_EARLY_AGE].class = STORAGE_FREE;
}
