#include "compiler/particle/shader_names.h"

#include "compiler/ir/query.h"
#include "compiler/particle/graphs.h"

enum { IN_VERTEX = 1 << STAGE_VERTEX, IN_PIXEL = 1 << STAGE_PIXEL, IN_BOTH = IN_VERTEX | IN_PIXEL };

#define VARIABLE(spelling, of_type) {.name = (spelling), .type = (of_type), .origin = FROM_SHADER}

/* Each name has cells, which start as some components of a query's answer. */
static const struct shader_name {
    struct variable variable;
    enum query query;
    uint32_t first_component;
    unsigned readers, writers; /* stages */
} names[] = {
    {{.name = "pixel", .type = TYPE_VEC4, .origin = FROM_SHADER, .coercion = COERCE_COLOUR},
     QUERY_MATERIAL,
     0,
     IN_PIXEL,
     IN_PIXEL},
    {VARIABLE("uv", TYPE_VEC2), QUERY_UV, 0, IN_BOTH, IN_PIXEL},
    {VARIABLE("world_position", TYPE_VEC3), QUERY_WORLD_POSITION, 0, IN_BOTH, IN_VERTEX},
    {VARIABLE("normal", TYPE_VEC3), QUERY_NORMAL, 0, IN_BOTH, IN_BOTH},
    {VARIABLE("tangent", TYPE_VEC3), QUERY_TANGENT, 0, IN_PIXEL, 0},
    {VARIABLE("bitangent", TYPE_VEC3), QUERY_BITANGENT, 0, IN_PIXEL, 0},
    {VARIABLE("view", TYPE_VEC3), QUERY_VIEW, 0, IN_BOTH, 0},
    {VARIABLE("eye_distance", TYPE_FLOAT), QUERY_VIEW, 3, IN_BOTH, 0},
    {VARIABLE("scene_position", TYPE_VEC3), QUERY_SCENE, 0, IN_PIXEL, 0},
    {VARIABLE("scene_distance", TYPE_FLOAT), QUERY_SCENE, 3, IN_PIXEL, 0},
};

enum { CELLS_PER_NAME = 4 };

static const struct shader_name *entry_of(const struct variable *variable)
{
    return (const struct shader_name *)variable;
}

static uint32_t first_cell(const struct model *model, const struct variable *variable)
{
    return model->shading.first_cell + CELLS_PER_NAME * (uint32_t)(entry_of(variable) - names);
}

void admit_shader_names(struct model *model, unsigned stages)
{
    model->shading.stages = stages;
    model->shading.first_cell = model->code.cells.values.count;
    for (size_t i = 0; stages && i < COUNT_OF(names); i++) {
        ir_value answer[CELLS_PER_NAME];
        ir_query(model->code.ir, names[i].query, NULL, answer, CELLS_PER_NAME);
        for (uint32_t k = 0; k < CELLS_PER_NAME; k++)
            add_cell(&model->code, answer[(names[i].first_component + k) % CELLS_PER_NAME]);
    }
}

/* ---- Names --------------------------------------------------------------------------------- */

const struct variable *find_shader_name(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (strcmp(names[i].variable.name, name) == 0)
            return &names[i].variable;
    return NULL;
}

void suggest_shader_names(const struct model *model, struct suggestion *suggestion)
{
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (names[i].readers & model->shading.stages)
            suggestion_offer(suggestion, names[i].variable.name);
}

bool require_stage(struct model *model, struct location where, const char *what, unsigned stages)
{
    if (model->shading.stages & stages && model->code.context != &constant_context)
        return true;
    REPORT(&model->code, where, ERROR_OUT_OF_PLACE, arena_format(model->arena, "'%s'", what),
           model->code.context->place);
    hint(model->code.diagnostics, "only %s has it",
         stages == IN_BOTH ? "code in 'on pixel' or 'on vertex'" : "code in 'on pixel'");
    if (model->code.context == &birth_context && (!strcmp(what, "normal") || !strcmp(what, "uv")))
        hint(model->code.diagnostics, "at birth, only 'emitter Mesh' gives it");
    return false;
}

struct value shader_value(const struct model *model, const struct variable *variable)
{
    return read_cells(&model->code, variable->type, first_cell(model, variable));
}

struct value read_shader_name(struct model *model, const struct variable *variable,
                              const struct word *name)
{
    return require_stage(model, name->where, name->text, entry_of(variable)->readers)
               ? shader_value(model, variable)
               : no_value;
}

const char *objection_in_shader(const struct model *model, const struct variable *variable)
{
    const bool is_attribute = !variable->origin && variable->member.kind == MOTE_MEMBER_ATTRIBUTE;
    if (is_attribute && variable->address == SLOT_COLOUR && model->shading.stages == IN_PIXEL)
        return "the colour that is drawn is 'pixel'";
    if (is_attribute && variable->address == SLOT_POSITION && model->shading.stages == IN_VERTEX)
        return "a vertex is moved by 'world_position'";
    if (variable->origin != FROM_SHADER)
        return "drawing changes nothing: assign it in 'on update', or copy it with 'let'";
    if (entry_of(variable)->writers & model->shading.stages)
        return NULL;
    return entry_of(variable)->writers == IN_VERTEX ? "only 'on vertex' can move a surface"
                                                    : "it is read-only here; copy it with 'let'";
}

void write_shader_name(struct model *model, const struct variable *variable, struct value value)
{
    write_cells(&model->code, first_cell(model, variable), value);
}

/* ---- The prelude's functions --------------------------------------------------------------- */

static struct value ask(struct lowering *lowering, const struct call *call, enum query query,
                        enum type type)
{
    const struct item *function = lowering->frame->definition;
    const char *caller = function ? function->name.text : call->name->text;
    if (!require_stage(model_of(lowering), call->where, caller, IN_PIXEL))
        return no_value;
    struct value answer = {.type = type};
    ir_query(lowering->ir, query, call->arguments[0].parts, answer.parts, type_size(type));
    return answer;
}

static struct value lower_material_at(struct lowering *lowering, const struct call *call)
{
    return ask(lowering, call, QUERY_MATERIAL_AT, TYPE_VEC4);
}

static struct value lower_scene_colour(struct lowering *lowering, const struct call *call)
{
    return ask(lowering, call, QUERY_SCENE_COLOUR, TYPE_VEC3);
}

static struct value lower_lighting(struct lowering *lowering, const struct call *call)
{
    return ask(lowering, call, QUERY_LIGHTING, TYPE_VEC3);
}

static struct value lower_decode(struct lowering *lowering, const struct call *call)
{
    return ask(lowering, call, QUERY_DECODE, TYPE_VEC3);
}

static struct value lower_encode(struct lowering *lowering, const struct call *call)
{
    return ask(lowering, call, QUERY_ENCODE, TYPE_VEC3);
}

static const struct system *system_of(struct lowering *lowering)
{
    return model_of(lowering)->scope->system;
}

static struct value lower_blends_frames(struct lowering *lowering, const struct call *call)
{
    (void)call;
    return scalar_value(TYPE_BOOL, ir_bool(lowering->ir, blends_frames(system_of(lowering))));
}

static struct value lower_is_local(struct lowering *lowering, const struct call *call)
{
    (void)call;
    return scalar_value(TYPE_BOOL, ir_bool(lowering->ir, system_of(lowering)->is_local));
}

/* The grey with which a pixel leaves the picture as it was, if the blending ignores alpha; or -1.
 */
static struct value lower_neutral_grey(struct lowering *lowering, const struct call *call)
{
    (void)call;
    const mote_pass *pass = system_of(lowering)->material->passes[0];
    const mote_blend blend = pass->colour_blend;
    float grey = -1;
    if (blend.source != MOTE_FACTOR_SRC_ALPHA && blend.destination != MOTE_FACTOR_ZERO)
        grey = 0;
    if ((blend.source == MOTE_FACTOR_DEST_COLOUR && blend.destination == MOTE_FACTOR_ZERO) ||
        (blend.source == MOTE_FACTOR_ZERO && blend.destination == MOTE_FACTOR_SRC_COLOUR))
        grey = pass->fades_to_white ? -1 : 1;
    return scalar_value(TYPE_FLOAT, ir_float(lowering->ir, grey));
}

static struct value lower_ignore_depth(struct lowering *lowering, const struct call *call)
{
    (void)call;
    model_of(lowering)->layer->ignores_depth |= !ir_is_abandoned(lowering->ir);
    return (struct value){.type = TYPE_NOTHING};
}

const struct builtin_function *find_shader_function(const char *name)
{
    static const struct builtin_function functions[] = {
        {"_material_at", 1, 1, "vec3 uv_and_cells_on", lower_material_at},
        {"_scene_colour", 1, 1, "vec2 offset", lower_scene_colour},
        {"_lighting", 1, 1, "vec3 normal", lower_lighting},
        {"_decode", 1, 1, "vec3 colour", lower_decode},
        {"_encode", 1, 1, "vec3 light", lower_encode},
        {"_blends_frames", 0, 0, "", lower_blends_frames},
        {"_ignore_depth", 0, 0, "", lower_ignore_depth},
        {"_is_local", 0, 0, "", lower_is_local},
        {"_neutral_grey", 0, 0, "", lower_neutral_grey},
    };
    for (size_t i = 0; i < COUNT_OF(functions); i++)
        if (strcmp(functions[i].name, name) == 0)
            return &functions[i];
    return NULL;
}
