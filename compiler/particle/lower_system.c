#include "compiler/particle/lower_system.h"

#include "compiler/language/calls.h"
#include "compiler/language/names.h"
#include "compiler/particle/birth.h"
#include "compiler/particle/declare.h"
#include "compiler/particle/describe.h"
#include "compiler/particle/graphs.h"
#include "compiler/particle/particle_environment.h"
#include "compiler/particle/shading.h"
#include "compiler/particle/system_kernels.h"
#include "compiler/particle/update.h"

/* An emitter's timed births are lowered even if it has none. That reports their errors, and shows
 * which emitters they order to emit. */
static void lower_births(struct model *model, bool ordered)
{
    const struct scope *scope = model->scope;
    struct layer_model *layer = model->layer;
    if (!ordered && !scope->emitter_count)
        lower_birth(model, NULL, false);
    for (uint32_t i = 0; i < scope->system->parts.count && !model->code.has_given_up; i++) {
        const struct part *part = scope->system->parts.items[i];
        const struct part_state *state = &scope->parts[i];
        if (state->emitter == ABSENT ||
            model->emitters.items[state->emitter].layer != layer->index ||
            (ordered && !state->is_ordered))
            continue;
        struct emitter_description *emitter = &model->emitters.items[state->emitter];
        const struct birth_graph birth = {lower_birth(model, part, ordered),
                                          ordered ? &emitter->spawn_ordered : &emitter->spawn};
        if (ordered || (scope->system->starts_by_itself && !part->is_template && !emitter->is_idle))
            PUSH(model->arena, layer->births, birth);
    }
}

static void lower_layers(struct model *model)
{
    for (uint32_t i = 0; i < model->layers.count && !model->code.has_given_up; i++) {
        struct layer_model *layer = model->layers.items[i];
        *layer = (struct layer_model){.scope = layer->scope,
                                      .carried = layer->carried,
                                      .index = i,
                                      .has_followers = layer->has_followers};
        enter_layer(model, layer);
        lower_births(model, false);
        lower_update(model);
        lower_picks(model);
        lower_shader_stages(model);
    }
    for (uint32_t i = 0; i < model->layers.count && !model->code.has_given_up; i++) {
        enter_layer(model, model->layers.items[i]);
        lower_births(model, true);
    }
}

bool lower_system(struct compilation *compilation, const struct system *system, bool replaces,
                  struct lowered_system *lowered)
{
    struct model *model = NEW(compilation->arena, struct model);
    *model = new_model(compilation, &particle_environment, system->where);
    struct description *description = NEW(compilation->lasting, struct description);
    model->replaces = replaces;
    declare_program(model, system);
    if (model->code.has_given_up)
        return false;
    description->initialise = lower_initialise_kernel(model);
    description->settings = lower_settings_kernel(model);
    lower_system_handlers(model);

    /* An `emit` must pass on every attribute that any newborn reads of its parent, and each death
     * must tell the particle's followers. If the first round finds either, a second is needed. */
    const uint32_t site_count = model->sites.count;
    const uint32_t parent_size = model->parent_size;
    lower_layers(model);
    if ((model->parent_size != parent_size || model->has_late_followers) && !has_failed(model)) {
        model->sites.count = site_count;
        model->code.work = 0;
        lower_layers(model);
    }
    if (has_failed(model))
        return false;
    describe_program(model, description);
    lowered->description = description;
    lowered->kernels = model->kernels;
    lowered->model = model;
    return !has_failed(model);
}

enum trial_place { TRY_IN_UPDATE, TRY_AT_BIRTH, TRY_IN_VERTEX, TRY_IN_PIXEL, TRIAL_PLACE_COUNT };

/* Gives what is wrong with the definition there. */
static struct diagnostics try_definition(struct compilation compilation, const struct system *empty,
                                         const struct item *definition, enum trial_place place)
{
    struct diagnostics found = {.arena = compilation.arena};
    compilation.diagnostics = &found;
    struct model *model = NEW(compilation.arena, struct model);
    *model = new_model(&compilation, &particle_environment, definition->where);
    struct frame frame = {0};
    declare_program(model, empty);
    model->code.user_site = definition->where;
    if (place == TRY_IN_UPDATE)
        begin_graph(model, &update_context, "");
    else if (place == TRY_AT_BIRTH)
        begin_graph(model, &birth_context, "");
    else
        begin_shader_graph(model, place == TRY_IN_PIXEL ? STAGE_PIXEL : STAGE_VERTEX);
    push_frame(&model->code, &frame);
    if (definition->kind == ITEM_FUNCTION)
        check_function_alone(&model->code, definition);
    else
        value_of_meaning(&model->code, (struct meaning){.definition = definition},
                         &definition->name);
    return found;
}

/* A function does not say which code it is for, so it is judged where it fits best. */
void lower_definition(struct compilation *compilation, const struct system *empty,
                      const struct item *definition)
{
    struct diagnostics fewest = try_definition(*compilation, empty, definition, TRY_IN_UPDATE);
    for (enum trial_place place = TRY_AT_BIRTH; place < TRIAL_PLACE_COUNT && fewest.errors;
         place++) {
        const struct diagnostics found = try_definition(*compilation, empty, definition, place);
        if (found.errors < fewest.errors)
            fewest = found;
    }
    for (uint32_t i = 0; i < fewest.list.count; i++)
        report_again(compilation->diagnostics, &fewest.list.items[i]);
}
