/* The order in which a system is lowered. */
#include "compiler/language/lowering.h"

struct lowering new_lowering(struct compilation *compilation, struct location where)
{
    return (struct lowering){.compilation = compilation,
                             .arena = compilation->arena,
                             .diagnostics = compilation->diagnostics,
                             .earlier_errors = compilation->diagnostics->errors,
                             .parent_size = PARENT_FIXED_SIZE,
                             .tick = 1.0F / 60,
                             .user_site = where,
                             .visible_order = UINT32_MAX};
}

static void enter_layer(struct lowering *lowering, struct layer *layer)
{
    lowering->layer = layer;
    lowering->scope = layer->scope;
}

/* Births on an emitter's own timers are lowered even if there are none, for what they report and
 * for whom they order to emit. */
static void lower_births(struct lowering *lowering, bool ordered)
{
    const struct scope *scope = lowering->scope;
    struct layer *layer = lowering->layer;
    if (!ordered && !scope->emitter_count)
        lower_birth(lowering, NULL, false);
    for (uint32_t i = 0; i < scope->system->parts.count && !lowering->has_given_up; i++) {
        const struct part *part = scope->system->parts.items[i];
        const struct part_state *state = &scope->parts[i];
        if (state->emitter == ABSENT ||
            lowering->emitters.items[state->emitter].layer != layer->index ||
            (ordered && !state->is_ordered))
            continue;
        struct emitter_description *emitter = &lowering->emitters.items[state->emitter];
        const struct birth birth = {lower_birth(lowering, part, ordered),
                                    ordered ? &emitter->spawn_ordered : &emitter->spawn};
        if (ordered || (scope->system->starts_by_itself && !part->is_template && !emitter->is_idle))
            PUSH(lowering->arena, layer->births, birth);
    }
}

static void lower_layers(struct lowering *lowering)
{
    for (uint32_t i = 0; i < lowering->layers.count && !lowering->has_given_up; i++) {
        struct layer *layer = lowering->layers.items[i];
        *layer = (struct layer){.scope = layer->scope, .carried = layer->carried, .index = i};
        enter_layer(lowering, layer);
        lower_births(lowering, false);
        lower_update(lowering);
        lower_picks(lowering);
    }
    for (uint32_t i = 0; i < lowering->layers.count && !lowering->has_given_up; i++) {
        enter_layer(lowering, lowering->layers.items[i]);
        lower_births(lowering, true);
    }
}

static bool has_failed(const struct lowering *lowering)
{
    return lowering->has_given_up || lowering->diagnostics->errors > lowering->earlier_errors;
}

bool lower_system(struct compilation *compilation, const struct system *system, bool replaces,
                  struct lowered_system *lowered)
{
    struct lowering lowering = new_lowering(compilation, system->where);
    struct description *description = NEW(compilation->lasting, struct description);
    lowering.replaces = replaces;
    declare_program(&lowering, system);
    if (lowering.has_given_up)
        return false;
    description->initialise = lower_initialise_kernel(&lowering);
    description->settings = lower_settings_kernel(&lowering);
    lower_system_handlers(&lowering);

    /* An `emit` passes on all that any newborn reads of its parent, which the first round finds
     * out. */
    const uint32_t site_count = lowering.sites.count;
    const uint32_t parent_size = lowering.parent_size;
    lower_layers(&lowering);
    if (lowering.parent_size != parent_size && !has_failed(&lowering)) {
        lowering.sites.count = site_count;
        lowering.work = 0;
        lower_layers(&lowering);
    }
    if (has_failed(&lowering))
        return false;
    describe_program(&lowering, description);
    lowered->description = description;
    lowered->kernels = lowering.kernels;
    return !has_failed(&lowering);
}

void lower_definition(struct compilation *compilation, const struct system *empty,
                      const struct item *definition)
{
    struct lowering lowering = new_lowering(compilation, definition->where);
    struct frame frame = {0};
    declare_program(&lowering, empty);
    lowering.user_site = definition->where;
    begin_graph(&lowering, CONTEXT_UPDATE, "");
    push_frame(&lowering, &frame);
    if (definition->kind == ITEM_FUNCTION)
        check_function_alone(&lowering, definition);
    else
        value_of_meaning(&lowering, (struct meaning){.definition = definition}, &definition->name);
}
