#include "compiler/particle/describe.h"

#include "base/hash.h"
#include "compiler/language/sampling.h"
#include "compiler/language/surfaces.h"
#include "compiler/particle/attributes.h"
#include "compiler/particle/layer_kernels.h"
#include "compiler/particle/neighbours.h"
#include "compiler/particle/passes.h"
#include "runtime/program/shape.h"

#include <math.h>

#define KEEP(model, array) \
    arena_copy((model)->lasting, (array).items, (array).count, sizeof *(array).items)

static float length_of(const float vector[3])
{
    return sqrtf(vector[0] * vector[0] + vector[1] * vector[1] + vector[2] * vector[2]);
}

static bool shows_cells(const struct system *system)
{
    for (uint32_t i = 0; i < system->material->pass_count; i++)
        if (system->material->passes[i]->flipbook != MOTE_FLIPBOOK_NONE)
            return true;
    return system->billboard.sheet_rows * system->billboard.sheet_columns > 1;
}

static float radius_of(const mote_mesh *mesh)
{
    float radius = 0;
    for (uint32_t i = 0; mesh && i < mesh->vertex_count; i++)
        radius = fmaxf(radius, length_of(mesh->vertices[i].position));
    return radius;
}

/* The common vectors are not normalised, so they stretch the quad. */
static float reach_of_quad(const struct system *system)
{
    const mote_billboard *billboard = &system->billboard;
    const float across = fabsf(billboard->centre[0]) + 0.5F;
    const float along = fabsf(billboard->centre[1]) + 0.5F;
    const float direction = fmaxf(1, length_of(billboard->common_direction));
    float stretch = 1;
    if (billboard->shape == MOTE_SHAPE_ORIENTED_COMMON)
        stretch = direction;
    if (billboard->shape == MOTE_SHAPE_PERPENDICULAR_COMMON)
        stretch = direction * direction * fmaxf(1, length_of(billboard->common_up));
    /* A cell of a sheet takes its quad along as it turns about its middle. */
    if (!billboard->rotate_vertices && shows_cells(system)) {
        const float centre[] = {billboard->centre[0], billboard->centre[1], 0};
        return stretch * (length_of(centre) + sqrtf(0.5F));
    }
    return stretch * sqrtf(across * across + along * along);
}

static float reach_of(const struct system *system)
{
    if (system->billboard.shape == MOTE_SHAPE_MESH)
        return radius_of(system->mesh);
    return system->billboard.shape == MOTE_SHAPE_LIGHT ? 1 : reach_of_quad(system);
}

/* A ribbon with the default settings keeps the shape that every host knows. */
static mote_billboard billboard_of(const struct system *system)
{
    mote_billboard billboard = system->billboard;
    if (system->ribbon_faces_self || system->ribbon_uv != RIBBON_UV_POINTS)
        billboard.shape = MOTE_SHAPE_STRIP;
    return billboard;
}

/* The emitters that a system emits share its emit_emitter_quota evenly. */
static uint32_t quota_of(const struct model *model, const struct layer_model *layer)
{
    uint32_t kinds = 0;
    for (uint32_t i = 0; i < model->layers.count; i++)
        kinds += model->layers.items[i]->scope == layer->scope && model->layers.items[i]->carried;
    return layer->carried && kinds ? layer->scope->system->emitter_quota / kinds
                                   : layer->scope->system->quota;
}

static void describe_fields(struct model *model, struct layer_description *description,
                            const struct slot_plan *plans)
{
    const struct scope *scope = model->scope;
    description->field_count = field_of_slot(scope, scope->slots.count) + FORMULA_FIELDS;
    struct field_description *fields =
        NEW_ARRAY(model->lasting, struct field_description, description->field_count);
    for (uint32_t i = 0; i < description->field_count; i++)
        fields[i] = (struct field_description){.name = "", .column = ABSENT};
    for (uint32_t i = 0; i < scope->slots.count; i++) {
        const struct slot *slot = &scope->slots.items[i];
        if (!is_dormant(slot))
            fields[field_of_slot(scope, i)] =
                (struct field_description){.name = arena_string(model->lasting, slot->name),
                                           .column = slot->is_writable ? plans[i].column : ABSENT};
    }
    const uint32_t facing = field_of(scope, table_get(&scope->builtins, "facing"));
    for (uint32_t i = 0; i < 3; i++)
        fields[facing + i].column = fields[SLOT_FACING + i].column;
    description->fields = fields;
    for (uint32_t i = 0; i < 3; i++)
        description->position_columns[i] = plans[SLOT_POSITION + i].column;
    description->id_column = plans[SLOT_ID].column;
    description->distance_column = plans[SLOT_DISTANCE].column;
}

/* Which liberties the runtime may take with the order of the particles. */
static void describe_order(const struct model *model, struct layer_description *description)
{
    const struct layer_model *layer = model->layer;
    if (description->update == ABSENT || layer->picks.count ||
        ir_immediate_bound(model->kernels.items[description->update], IR_RECORD, IR_RECORD))
        return;
    const bool shows_in_picture = !description->material->commutative || description->is_sorted ||
                                  is_ribbon(description->billboard.shape);
    description->updates_by_cell = layer->radii.count > 0;
    description->is_unordered =
        !shows_in_picture && !layer->results.count && !layer->radii.count && !layer->has_followers;
}

static void describe_layer(struct model *model, struct layer_description *description)
{
    const struct layer_model *layer = model->layer;
    const struct system *system = layer->scope->system;
    const struct scope *outer =
        layer->carried || !layer->scope->parent ? layer->scope : layer->scope->parent;
    const struct child_switch *child = &layer->scope->child_switch;
    if (layer->radii.count)
        total_crowded_searches(model);
    *description = (struct layer_description){
        .name = arena_format(model->lasting, "%s%s", system->path,
                             layer->carried ? layer->carried->key : ""),
        .material = system->material,
        .mesh = system->mesh,
        .uniforms = ABSENT,
        .results = KEEP(model, layer->results),
        .result_count = layer->results.count,
        .quota = quota_of(model, layer),
        .address = layer->carried ? ABSENT : layer->scope->address,
        .outer = outer->layer,
        .switch_address = child->variable && !layer->carried ? child->variable->address : ABSENT,
        .may_open_later = child->may_open_later,
        .may_come_near = child->may_come_near,
        .snapshot_size = NEIGHBOUR_FIXED_SIZE + layer->neighbour_slots.count,
        .billboard = billboard_of(system),
        .empty_bounds = {INFINITY, INFINITY, INFINITY, INFINITY, -INFINITY, -INFINITY, -INFINITY,
                         0},
        .reach = reach_of(system),
        .bounds_margin = system->bounds_margin,
        .ribbon_uv = system->ribbon_uv,
        .ribbon_tile = system->ribbon_tile,
        .delay = layer->scope->delay,
        .is_local = system->is_local,
        .is_sorted = system->is_sorted,
        .sorts_by_distance = sorts_by_distance(&system->billboard)};
    describe_fields(model, description, make_layer_kernels(model, description));
    describe_order(model, description);
}

static enum quantity quantity_of(const struct variable *variable)
{
    if (!variable->is_builtin)
        return QUANTITY_PLAIN;
    if (variable->address == SLOT_POSITION)
        return QUANTITY_PLACE;
    if (variable->address == SLOT_VELOCITY || variable->address == SLOT_FACING)
        return QUANTITY_VELOCITY;
    return variable->address == SLOT_SIZE || variable->address == SLOT_SCALE ||
                   variable->formula == FORMULA_SPEED
               ? QUANTITY_SIZE
               : QUANTITY_PLAIN;
}

enum visibility { LISTED, UNLISTED, HIDDEN };

static enum visibility visibility_of(const struct variable *variable)
{
    return variable->is_hidden ? HIDDEN : variable->is_unlisted ? UNLISTED : LISTED;
}

/* Adds the variables of that visibility to the `count` in the list, and gives the new count. */
static uint32_t describe_variables(const struct model *model, struct variable_description *list,
                                   uint32_t count, enum visibility visibility)
{
    for (uint32_t i = 0; i < model->variables.count; i++) {
        const struct variable *variable = model->variables.items[i];
        const struct scope *scope = variable->scope;
        const bool is_attribute = variable->member.kind == MOTE_MEMBER_ATTRIBUTE;
        const bool is_shadowed =
            variable->is_builtin && find_attribute(scope, variable->name) != variable;
        const bool is_unused =
            is_optional_attribute(variable) && is_dormant(&scope->slots.items[variable->address]);
        if (visibility_of(variable) != visibility || is_shadowed || is_unused ||
            (is_attribute && visibility == HIDDEN))
            continue;
        list[count++] = (struct variable_description){
            .member = variable->member,
            .address = is_attribute ? field_of(scope, variable) : variable->address,
            .layer = scope->layer,
            .image = variable->member.kind == MOTE_MEMBER_SWITCH ? variable->short_name
                                                                 : variable->image,
            .reaches_particles = variable->reaches_particles,
            .quantity = quantity_of(variable)};
    }
    return count;
}

static uint64_t parent_key(const struct model *model)
{
    uint64_t key = model->jumps_field;
    for (uint32_t i = 0; i < model->parent_attributes.count; i++)
        key = hash_number(hash_text(key, model->parent_attributes.items[i].name),
                          model->parent_attributes.items[i].type);
    return key;
}

void describe_program(struct model *model, struct description *description)
{
    const struct system *root = model->scopes.items[0]->system;
    struct layer_description *layers =
        NEW_ARRAY(model->lasting, struct layer_description, model->layers.count);
    for (uint32_t i = 0; i < model->layers.count && !model->code.has_given_up; i++) {
        enter_layer(model, model->layers.items[i]);
        describe_layer(model, &layers[i]);
    }
    struct variable_description *variables =
        NEW_ARRAY(model->lasting, struct variable_description, model->variables.count);
    description->member_count = describe_variables(model, variables, 0, LISTED);
    description->named_count =
        describe_variables(model, variables, description->member_count, UNLISTED);
    description->variable_count =
        describe_variables(model, variables, description->named_count, HIDDEN);
    description->name = arena_string(model->lasting, root->name);
    description->variables = variables;
    description->layers = layers;
    description->layer_count = model->layers.count;
    description->initial_state = KEEP(model, model->state);
    description->state_size = model->state.count;
    description->emitters = KEEP(model, model->emitters);
    description->emitter_count = model->emitters.count;
    description->handlers = KEEP(model, model->handlers);
    description->handler_count = model->handlers.count;
    description->sites = KEEP(model, model->sites);
    description->site_count = model->sites.count;
    description->images = sampled_images(&model->code);
    description->image_count = model->code.images.count;
    description->surfaces = used_surfaces(&model->code);
    description->surface_count = model->code.surfaces.count;
    description->parent_key = parent_key(model);
    description->parent_size = model->parent_size;
    description->aim_field = model->aim_field;
    description->prewarm = root->prewarm;
    description->reads_past = model->reads_past;
    description->tick = model->tick;
    description->interval = root->interval;
    description->unseen_timeout = root->unseen_timeout;
}
