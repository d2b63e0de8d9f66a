#include "compiler/particle/shading.h"

#include "base/hash.h"
#include "compiler/ir/finish.h"
#include "compiler/language/calls.h"
#include "compiler/particle/graphs.h"
#include "compiler/particle/handlers.h"
#include "compiler/particle/shader_names.h"
#include "compiler/shader/space.h"
#include "compiler/shader/tinting.h"

static const char pure_hint[] =
    "drawing has no random numbers or actions: do that in another handler, or when declaring an "
    "attribute, and read the attribute here";

static const struct stage_kind {
    enum trigger trigger;
    const char *name;
    const char *outputs[2];
    struct context context;
} stage_kinds[] = {
    [STAGE_VERTEX] = {TRIGGER_VERTEX,
                      "vertex",
                      {"world_position", "normal"},
                      {"in vertex code", pure_hint, .is_shader = true}},
    [STAGE_PIXEL] = {TRIGGER_PIXEL,
                     "pixel",
                     {"pixel"},
                     {"in pixel code", pure_hint, .is_shader = true}},
};

enum { MOST_OUTPUTS = 6 };

void begin_shader_graph(struct model *model, enum shader_stage stage)
{
    struct ir_function *ir =
        begin_graph(model, &stage_kinds[stage].context, stage_kinds[stage].name);
    admit_shader_names(model, 1U << stage);
    model->shading.discard_cell = add_cell(&model->code, ir_bool(ir, false));
}

unsigned stages_of_part(const struct model *model, const struct part *part)
{
    const struct system *system = model->scope->system;
    unsigned stages = 0;
    for (uint32_t i = 0; i < system->handlers.count; i++)
        for (unsigned stage = 0; stage < STAGE_COUNT; stage++)
            if (system->handlers.items[i].part == part &&
                system->handlers.items[i].item->trigger == stage_kinds[stage].trigger)
                stages |= 1U << stage;
    return stages;
}

void lower_discard(struct model *model, const struct statement *statement)
{
    if (model->code.context == &stage_kinds[STAGE_PIXEL].context) {
        set_cell(&model->code, model->shading.discard_cell, ir_bool(model->code.ir, true));
        return;
    }
    REPORT(&model->code, statement->where, ERROR_OUT_OF_PLACE, "'discard'", "outside pixel code");
    hint(model->code.diagnostics, "it drops a pixel, in 'on pixel'; 'kill' removes a particle");
}

/* ---- Lowering ------------------------------------------------------------------------------ */

static uint32_t read_outputs(const struct model *model, const struct stage_kind *kind,
                             ir_value outputs[MOST_OUTPUTS])
{
    uint32_t count = 0;
    for (size_t i = 0; i < COUNT_OF(kind->outputs) && kind->outputs[i]; i++) {
        const struct value value = shader_value(model, find_shader_name(kind->outputs[i]));
        for (uint32_t k = 0; k < type_size(value.type); k++)
            outputs[count++] = value.parts[k];
    }
    return count;
}

static const struct handler *first_handler(const struct system *system, enum trigger trigger)
{
    for (uint32_t i = 0; i < system->handlers.count; i++)
        if (system->handlers.items[i].item->trigger == trigger)
            return &system->handlers.items[i];
    return NULL;
}

struct location place_of_shader(const struct system *system)
{
    const struct handler *handler = first_handler(system, TRIGGER_PIXEL);
    if (!handler)
        handler = first_handler(system, TRIGGER_VERTEX);
    if (!handler)
        return system->where;
    return handler->is_from_type ? handler->part->where : handler->item->where;
}

bool stage_reads(const struct layer_model *layer, enum shader_stage stage, uint32_t first_slot,
                 uint32_t count)
{
    if (!layer->shader_stages[stage])
        return false;
    const struct ir_function *code = ir_finish(layer->shader_stages[stage]);
    for (ir_value i = 1; i < code->code.count; i++)
        if (ir_at(code, i)->op == IR_ATTRIBUTE &&
            ir_at(code, i)->immediate.bits - first_slot < count)
            return true;
    return false;
}

/* Null if the stage would change nothing. */
static const struct ir_function *lower_stage(struct model *model, enum shader_stage stage)
{
    const struct stage_kind *kind = &stage_kinds[stage];
    const struct system *system = model->scope->system;
    const bool starts_blended = stage == STAGE_PIXEL && blends_frames(system);
    if (!starts_blended && !first_handler(system, kind->trigger))
        return NULL;
    begin_shader_graph(model, stage);
    struct ir_function *ir = model->code.ir;
    ir_value before[MOST_OUTPUTS] = {0}, after[MOST_OUTPUTS] = {0};
    read_outputs(model, kind, before);
    if (starts_blended)
        call_stock(&model->code, "_blend_frames", NULL, 0);
    for (uint32_t i = 0; i < system->handlers.count; i++)
        if (system->handlers.items[i].item->trigger == kind->trigger)
            run_handler(model, &system->handlers.items[i], ir_bool(ir, true));

    const uint32_t count = read_outputs(model, kind, after);
    const ir_value is_discarded = get_cell(&model->code, model->shading.discard_cell);
    const bool is_idle =
        memcmp(before, after, sizeof before) == 0 && ir_is_bool(ir, is_discarded, false);
    if (stage == STAGE_VERTEX) {
        take_to_world(ir, QUERY_WORLD_POSITION, after);
        take_to_world(ir, QUERY_NORMAL, after + 3);
    }
    for (uint32_t i = 0; i < count; i++)
        ir_effect(ir, IR_OUTPUT, i, after[i], 0);
    if (stage == STAGE_PIXEL)
        ir_effect(ir, IR_REMOVE, 0, is_discarded, 0);
    return is_idle ? NULL : ir;
}

void lower_shader_stages(struct model *model)
{
    for (enum shader_stage stage = 0; stage < STAGE_COUNT; stage++)
        model->layer->shader_stages[stage] = lower_stage(model, stage);
}

/* ---- Making the shader --------------------------------------------------------------------- */

/* A pass's texture units and the shader's images share the samplers that every driver has. */
static uint32_t most_images(const mote_material *material)
{
    uint32_t most = MOTE_MAX_SHADER_IMAGES;
    for (uint32_t i = 0; i < material->pass_count; i++)
        if (most > MOTE_MAX_TEXTURES - material->passes[i]->unit_count)
            most = MOTE_MAX_TEXTURES - material->passes[i]->unit_count;
    return most;
}

static struct shader_source source_of(const struct model *model)
{
    const struct system *system = model->scope->system;
    struct shader_source source = {.interpolates = system->billboard.shape == MOTE_SHAPE_RIBBON,
                                   .most_images = most_images(system->material)};
    memcpy((void *)source.stages, (const void *)model->layer->shader_stages, sizeof source.stages);
    for (uint32_t i = 0; i < model->variables.count; i++) {
        const struct variable *variable = model->variables.items[i];
        if (variable->member.capacity)
            PUSH(model->arena, source.lists,
                 (struct list){variable->type, variable->address, variable->member.capacity});
    }
    return source;
}

static void report_excess(struct model *model, const struct shader_source *source,
                          enum shader_excess excess)
{
    const struct {
        const char *complaint;
        uint32_t limit;
        const char *advice;
    } limits[] = {
        [EXCESS_EXTRAS] = {"pixel and vertex code read too many floats of each particle",
                           MOTE_MAX_EXTRAS,
                           "combine attributes in 'on update', and read fewer; an int takes two"},
        [EXCESS_UNIFORMS] = {"pixel and vertex code read too many floats of the system",
                             MOTE_MAX_UNIFORMS,
                             "a list counts at its full capacity, so shorten it or use an image"},
        [EXCESS_IMAGES] = {"pixel and vertex code sample too many images", source->most_images,
                           "pack several into the channels of one; an image that is sampled both "
                           "tiled and not counts twice"},
        [EXCESS_CODE] = {"this system's shader has too many instructions", MAX_SHADER_INSTRUCTIONS,
                         "each call is expanded in place: use a 'for' loop, or an image block"},
    };
    report_limit(&model->code, place_of_shader(model->scope->system), limits[excess].complaint,
                 limits[excess].limit, limits[excess].advice);
}

static const mote_material *without_depth_or_culling(struct arena *lasting,
                                                     const mote_material *material)
{
    const mote_pass **passes = NEW_ARRAY(lasting, const mote_pass *, material->pass_count);
    for (uint32_t i = 0; i < material->pass_count; i++) {
        mote_pass *pass = arena_copy(lasting, material->passes[i], 1, sizeof *pass);
        pass->depth_check = pass->depth_write = false;
        pass->cull = MOTE_CULL_NONE;
        passes[i] = pass;
    }
    mote_material *copy = arena_copy(lasting, material, 1, sizeof *copy);
    copy->passes = passes;
    copy->key = hash_text(material->key, "no depth");
    return copy;
}

void describe_shading(struct model *model, struct graph *draw,
                      struct layer_description *description)
{
    const struct shader_source source = source_of(model);
    description->batch_tinted =
        channels_ignoring_colour(model->scope->system->material, source.stages[STAGE_PIXEL]);
    if ((!source.stages[STAGE_VERTEX] && !source.stages[STAGE_PIXEL]) ||
        description->billboard.shape == MOTE_SHAPE_LIGHT)
        return;
    const struct made_shader made = make_shader(model->lasting, &source, draw->ir);
    if (made.excess) {
        report_excess(model, &source, made.excess);
        return;
    }
    if (model->layer->ignores_depth)
        description->material = without_depth_or_culling(model->lasting, description->material);
    description->shader = made.shader;
    description->shader_images = made.images;
    description->shader_image_count = made.shader->image_count;
    description->uniforms = add_kernel(model, made.uniforms);
}
