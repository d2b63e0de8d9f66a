#include "compiler/particle/lower_system.h"

#include "compiler/backend/glsl/compute.h"
#include "compiler/image/finish_materials.h"
#include "compiler/language/calls.h"
#include "compiler/language/names.h"
#include "compiler/mesh/meshes.h"
#include "compiler/particle/birth.h"
#include "compiler/particle/declare.h"
#include "compiler/particle/describe.h"
#include "compiler/particle/graphs.h"
#include "compiler/particle/particle_environment.h"
#include "compiler/particle/playlist.h"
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

static void lower_code(struct model *model, struct description *description)
{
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
}

/* One system of a playlist, or the outermost. */
struct system_lowering {
    struct compilation *compilation;
    struct playlist *playlist;
    bool replaces;
    uint32_t depth; /* how many systems are waiting for it */
    struct model *model;
    struct description *description;
    uint32_t height;
};

struct system *check_with_assets(struct compilation *compilation, const struct item *definition)
{
    struct compilation checking = *compilation;
    checking.diagnostics = &(struct diagnostics){.arena = compilation->arena};
    struct system *system = check_system(&checking, definition);
    finish_materials(compilation, system, checking.diagnostics);
    return system && finish_meshes(compilation, system) ? system : NULL;
}

static bool lower_with_played(struct system_lowering *work, const struct system *system);

static bool lower_played(const struct system_lowering *owner, struct played_system *played)
{
    struct compilation *compilation = owner->compilation;
    if (owner->depth == MAX_PLAY_DEPTH) {
        report_past_limit(compilation->diagnostics, played->name.where,
                          "played systems are nested too deep", MAX_PLAY_DEPTH,
                          "make some of them children, and 'start' those");
        return false;
    }
    const size_t errors = compilation->diagnostics->errors;
    const struct system *system = check_with_assets(compilation, played->definition);
    struct system_lowering work = {compilation, owner->playlist, owner->replaces,
                                   .depth = owner->depth + 1};
    played->is_open = true;
    if (!system || !lower_with_played(&work, system))
        return false;
    played->is_open = false;
    played->description = work.description;
    played->variables = work.model->variables;
    played->height = work.height;
    return compilation->diagnostics->errors == errors;
}

static void attempt_lowering(struct system_lowering *work, const struct system *system)
{
    struct model *model = NEW(work->compilation->arena, struct model);
    *model = new_model(work->compilation, &particle_environment, system->where);
    if (work->model)
        model->earlier_errors = work->model->earlier_errors;
    work->model = model;
    work->description = NEW(work->compilation->lasting, struct description);
    const kernel_array earlier = work->playlist->kernels;
    for (uint32_t i = 0; i < earlier.count; i++)
        PUSH(model->arena, model->kernels, earlier.items[i]);
    model->playlist = work->playlist;
    model->replaces = work->replaces;
    declare_program(model, system);
    if (!model->code.has_given_up)
        lower_code(model, work->description);
}

/* Only lowering shows which systems are played. If it meets new ones, they are lowered, and it
 * starts again. To lower them on the spot would pile up the stack of each on its owner's. */
static bool lower_with_played(struct system_lowering *work, const struct system *system)
{
    struct playlist *playlist = work->playlist;
    for (;;) {
        attempt_lowering(work, system);
        const played_array awaited = playlist->awaited;
        playlist->awaited = (played_array){0};
        if (!awaited.count || work->model->code.has_given_up)
            break;
        for (uint32_t i = 0; i < awaited.count; i++)
            if (!awaited.items[i]->description && !lower_played(work, awaited.items[i]))
                return false;
    }
    if (has_failed(work->model))
        return false;
    describe_program(work->model, work->description);
    work->height = describe_copies(work->model, work->description);
    playlist->kernels = work->model->kernels;
    return !has_failed(work->model);
}

bool lower_system(struct compilation *compilation, const struct system *system, bool replaces,
                  struct lowered_system *lowered)
{
    struct playlist *playlist = NEW(compilation->arena, struct playlist);
    playlist->outermost = system->where;
    struct system_lowering work = {compilation, playlist, replaces, .depth = 0};
    if (!lower_with_played(&work, system))
        return false;
    const struct description **played =
        NEW_ARRAY(compilation->lasting, const struct description *, playlist->systems.count);
    for (uint32_t i = 0; i < playlist->systems.count; i++)
        played[i] = playlist->systems.items[i]->description;
    work.description->played = played;
    work.description->played_count = playlist->systems.count;
    if (compilation->is_for_gpu)
        work.description->compute =
            describe_compute(compilation->lasting, work.description, playlist->kernels.items,
                             playlist->kernels.count);
    *lowered = (struct lowered_system){work.description, playlist->kernels, work.model};
    return true;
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
