#include "compiler/shader/shader.h"

#include "base/hash.h"
#include "compiler/backend/description_links.h"
#include "compiler/ir/copy.h"
#include "compiler/ir/finish.h"
#include "compiler/ir/query.h"
#include "compiler/shader/hoist.h"
#include "compiler/shader/transfer.h"

struct stage_plan {
    const struct ir_function *function; /* finished */
    const enum frequency *frequencies;
    const ir_value *copies[PER_PIXEL]; /* in the system's kernel and in the particle's */
    bool *is_received;                 /* it is hoisted, and what stays in the shader reads it */
};

struct shader_plan {
    const struct shader_source *source;
    struct arena *arena;
    struct hoisting_rules rules;
    struct stage_plan stages[STAGE_COUNT];
    struct transfer transfers[PER_PIXEL]; /* the uniforms and the extras */
    uint32_t smooth_count;
    uint32_t *list_ends;      /* among the uniforms, for each list that is indexed there; or 0 */
    ARRAY(uint32_t) samplers; /* twice an image's index, plus 1 if it is tiled */
};

static const uint32_t most_floats[PER_PIXEL] = {
    [PER_SYSTEM] = MOTE_MAX_UNIFORMS, [PER_PARTICLE] = MOTE_MAX_EXTRAS};

static bool overflows(const struct shader_plan *plan, enum frequency frequency)
{
    return plan->transfers[frequency].floats.count > most_floats[frequency];
}

/* ---- Lists --------------------------------------------------------------------------------- */

static bool fetches_from_list(const struct ir_instruction *instruction)
{
    return instruction->op == IR_FETCH && instruction->immediate.bits == TABLE_STATE;
}

static uint32_t end_of_list(struct list list)
{
    return list.address + 1 + list.capacity * type_size(list.type);
}

/* list_item() fetches from an offset plus a constant address, which tells the list. */
static uint32_t list_of_fetch(const struct shader_plan *plan, const struct ir_function *function,
                              const struct ir_instruction *fetch)
{
    const struct ir_instruction *sum = ir_at(function, fetch->operands[0]);
    const uint32_t address = ir_at(function, sum->operands[1])->immediate.bits;
    uint32_t index = 0;
    while (address >= end_of_list(plan->source->lists.items[index]))
        index++;
    return index;
}

static void add_list(struct shader_plan *plan, uint32_t index)
{
    const struct list list = plan->source->lists.items[index];
    struct transfer *uniforms = &plan->transfers[PER_SYSTEM];
    if (plan->list_ends[index])
        return;
    /* A list's ints came from a host's floats, so one float holds each. */
    for (uint32_t address = list.address + 1; address < end_of_list(list); address++) {
        ir_value item = ir_leaf(uniforms->kernel, IR_STATE, stored_type(list.type), address);
        if (stored_type(list.type) == IR_INT)
            item = ir_to_float(uniforms->kernel, item);
        PUSH(plan->arena, uniforms->floats, item);
    }
    plan->list_ends[index] = uniforms->floats.count;
}

/* ---- What travels -------------------------------------------------------------------------- */

static bool is_hoisted(enum frequency frequency)
{
    return frequency == PER_SYSTEM || frequency == PER_PARTICLE;
}

/* A branch stays if anything in it does, or if any of its merges does, which has its condition. */
static void find_received(struct stage_plan *stage)
{
    const struct ir_function *function = stage->function;
    bool *stays = NEW_ARRAY(function->arena, bool, function->code.count);
    stage->is_received = NEW_ARRAY(function->arena, bool, function->code.count);
    for (ir_value i = function->code.count - 1; i > 0; i--) {
        const struct ir_instruction *instruction = ir_at(function, i);
        if (stage->frequencies[i] != PER_PIXEL && !stays[i])
            continue;
        stays[instruction->region] = true;
        for (unsigned k = 0; k < ir_ops[instruction->op].operands; k++)
            stage->is_received[instruction->operands[k]] |=
                is_hoisted(stage->frequencies[instruction->operands[k]]);
    }
}

static void add_transfers(struct shader_plan *plan, const struct stage_plan *stage, bool smooth)
{
    for (ir_value i = 1; stage->function && i < stage->function->code.count; i++) {
        const struct ir_instruction *instruction = ir_at(stage->function, i);
        const enum frequency frequency = stage->frequencies[i];
        const bool is_smooth = plan->rules.interpolates && instruction->op == IR_ATTRIBUTE &&
                               instruction->type == IR_FLOAT;
        if (is_smooth != smooth)
            continue;
        if (stage->is_received[i] && !overflows(plan, frequency))
            transfer_add(&plan->transfers[frequency], stage->copies[frequency][i]);
        else if (frequency == PER_PIXEL && fetches_from_list(instruction))
            add_list(plan, list_of_fetch(plan, stage->function, instruction));
    }
}

/* What an earlier try left in the draw kernel is never output, and so is dropped. */
static void plan_transfers(struct shader_plan *plan, struct ir_function *draw)
{
    const char *name = arena_format(plan->arena, "%s uniforms", draw->name);
    plan->transfers[PER_SYSTEM] = (struct transfer){.kernel = ir_create(plan->arena, name)};
    plan->transfers[PER_PARTICLE] = (struct transfer){.kernel = draw};
    plan->list_ends = NEW_ARRAY(plan->arena, uint32_t, plan->source->lists.count);
    for (struct stage_plan *stage = plan->stages; stage < plan->stages + STAGE_COUNT; stage++) {
        if (!stage->function)
            continue;
        stage->frequencies = find_frequencies(stage->function, plan->rules);
        find_received(stage);
        for (enum frequency most = PER_SYSTEM; most <= PER_PARTICLE; most++)
            stage->copies[most] =
                hoist(stage->function, stage->frequencies, most, plan->transfers[most].kernel);
    }
    for (size_t i = 0; i < STAGE_COUNT; i++)
        add_transfers(plan, &plan->stages[i], true);
    plan->smooth_count = plan->transfers[PER_PARTICLE].floats.count;
    for (size_t i = 0; i < STAGE_COUNT; i++)
        add_transfers(plan, &plan->stages[i], false);
}

/* Hoists as much as fits. Gives the limit that is passed even so. */
static enum shader_excess fit_transfers(struct shader_plan *plan, struct ir_function *draw)
{
    for (;;) {
        plan_transfers(plan, draw);
        const enum frequency full = overflows(plan, PER_PARTICLE) ? PER_PARTICLE : PER_SYSTEM;
        if (!overflows(plan, full))
            return EXCESS_NONE;
        if (!plan->rules.leaves_only[full])
            plan->rules.leaves_only[full] = true;
        else if (full == PER_SYSTEM && !plan->rules.space_in_extras)
            plan->rules.space_in_extras = true;
        else
            return plan->rules.space_in_extras ? EXCESS_UNIFORMS : EXCESS_EXTRAS;
    }
}

/* ---- What stays in the shader -------------------------------------------------------------- */

struct residue {
    struct shader_plan *plan;
    const struct stage_plan *stage;
};

static uint32_t sampler_for(struct shader_plan *plan, uint32_t wanted)
{
    uint32_t index = 0;
    while (index < plan->samplers.count && plan->samplers.items[index] != wanted)
        index++;
    if (index == plan->samplers.count)
        PUSH(plan->arena, plan->samplers, wanted);
    return index;
}

static ir_value fetch_uniform(const struct shader_plan *plan, const struct ir_copier *copier,
                              const struct ir_instruction *fetch)
{
    struct ir_function *ir = copier->to;
    const uint32_t list = list_of_fetch(plan, copier->from, fetch);
    const uint32_t shift = plan->list_ends[list] - end_of_list(plan->source->lists.items[list]);
    const ir_value place = ir_add(ir, copier->copies[fetch->operands[0]], ir_int(ir, shift));
    const ir_value item = ir_fetch(ir, IR_FLOAT, TABLE_STATE, place);
    return fetch->type == IR_INT ? saturate_to_int(ir, item) : item;
}

/* Points what stays at the shader's own uniforms and samplers. */
static ir_value redirect(struct ir_copier *copier, ir_value value)
{
    const struct residue *residue = copier->context;
    struct ir_instruction model = *ir_at(copier->from, value);
    uint32_t *index = &model.immediate.bits;
    if (residue->stage->frequencies[value] != PER_PIXEL)
        return 0;
    if (fetches_from_list(&model))
        return fetch_uniform(residue->plan, copier, &model);
    if (model.op == IR_FETCH)
        *index = TABLE_FIRST_IMAGE + sampler_for(residue->plan, 2 * (*index - TABLE_FIRST_IMAGE));
    else if (model.op == IR_QUERY && *index >= QUERY_FIRST_SAMPLE)
        *index = QUERY_FIRST_SAMPLE + sampler_for(residue->plan, *index - QUERY_FIRST_SAMPLE);
    else
        return 0;
    return ir_repeat(copier->to, &model, (ir_value[3]){copier->copies[model.operands[0]]});
}

static const struct ir_function *residue_of(struct shader_plan *plan,
                                            const struct stage_plan *stage)
{
    struct residue residue = {plan, stage};
    struct ir_function *ir = ir_create(plan->arena, stage->function->name);
    struct ir_copier copier = ir_copier(stage->function, ir, redirect, &residue);
    for (ir_value i = 1; i < stage->function->code.count; i++) {
        const enum frequency frequency = stage->frequencies[i];
        if (stage->is_received[i])
            copier.copies[i] =
                transfer_receive(&plan->transfers[frequency], stage->copies[frequency][i], ir,
                                 frequency == PER_SYSTEM ? IR_ARGUMENT : IR_INPUT);
    }
    ir_copy_function(&copier);
    return ir_finish(ir);
}

/* ---- The shader ---------------------------------------------------------------------------- */

static const char *write_stage(struct arena *lasting, const struct ir_function *residue,
                               enum shader_stage stage, mote_shader *shader)
{
    if (!residue)
        return NULL;
    const struct text text = glsl_write(residue, stage, shader);
    shader->key = hash_bytes(shader->key, text.bytes, text.length);
    shader->reads_depth |= glsl_asks(residue, QUERY_SCENE);
    shader->reads_colour |= glsl_asks(residue, QUERY_SCENE_COLOUR);
    shader->reads_lights |= glsl_asks(residue, QUERY_LIGHTING);
    shader->reads_material |= glsl_asks(residue, QUERY_MATERIAL_AT);
    return arena_text(lasting, text.bytes, text.length);
}

static struct made_shader describe_shader(struct arena *lasting, const struct shader_plan *plan,
                                          const struct ir_function *const residues[STAGE_COUNT])
{
    mote_shader *shader = NEW(lasting, mote_shader);
    uint32_t *images = NEW_ARRAY(lasting, uint32_t, plan->samplers.count);
    shader->extra_count = transfer_send(&plan->transfers[PER_PARTICLE], FIRST_EXTRA_OUTPUT);
    shader->smooth_extra_count = plan->smooth_count;
    shader->uniform_count = transfer_send(&plan->transfers[PER_SYSTEM], 0);
    shader->image_count = plan->samplers.count;
    for (uint32_t i = 0; i < plan->samplers.count; i++) {
        images[i] = plan->samplers.items[i] / 2;
        shader->tiled_images |= plan->samplers.items[i] % 2 << i;
    }
    shader->key = hash_plain_tail(0, shader, &shader_layout);
    shader->vertex_code = write_stage(lasting, residues[STAGE_VERTEX], STAGE_VERTEX, shader);
    shader->pixel_code = write_stage(lasting, residues[STAGE_PIXEL], STAGE_PIXEL, shader);
    return (struct made_shader){EXCESS_NONE, shader, images, plan->transfers[PER_SYSTEM].kernel};
}

struct made_shader make_shader(struct arena *lasting, const struct shader_source *source,
                               struct ir_function *draw)
{
    struct shader_plan plan = {
        .source = source, .arena = draw->arena, .rules.interpolates = source->interpolates};
    for (size_t i = 0; i < STAGE_COUNT; i++)
        plan.stages[i].function = source->stages[i] ? ir_finish(source->stages[i]) : NULL;
    const enum shader_excess excess = fit_transfers(&plan, draw);
    if (excess)
        return (struct made_shader){.excess = excess};

    const struct ir_function *residues[STAGE_COUNT] = {0};
    for (size_t i = 0; i < STAGE_COUNT; i++) {
        residues[i] = source->stages[i] ? residue_of(&plan, &plan.stages[i]) : NULL;
        if (residues[i] && residues[i]->code.count > MAX_SHADER_INSTRUCTIONS)
            return (struct made_shader){.excess = EXCESS_CODE};
    }
    if (plan.samplers.count > source->most_images)
        return (struct made_shader){.excess = EXCESS_IMAGES};
    return describe_shader(lasting, &plan, residues);
}
