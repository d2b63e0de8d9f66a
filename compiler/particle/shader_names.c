#include "compiler/particle/shader_names.h"

#include "compiler/particle/attributes.h"
#include "compiler/particle/graphs.h"
#include "compiler/shader/space.h"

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
        ask_in_script_space(model->code.ir, names[i].query, answer);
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
        if (names[i].readers & model->shading.stages && model->code.context != &constant_context)
            suggestion_offer_symbol(suggestion,
                                    variable_symbol(&names[i].variable, names[i].variable.name));
}

bool hint_at_pixel(const struct model *model, const struct word *name)
{
    static const char *const habits[][2] = {
        {"alpha", "pixel.a"}, {"opacity", "pixel.a"}, {"color", "pixel"}, {"fade", "fade(SHARE)"}};
    for (size_t i = 0; i < COUNT_OF(habits) && model->shading.stages & IN_PIXEL; i++) {
        if (word_is(name, habits[i][0])) {
            hint(model->code.diagnostics, "write '%s'", habits[i][1]);
            if (!strchr(habits[i][1], '('))
                fix_word(model->code.diagnostics, name, habits[i][1]);
            return true;
        }
    }
    return false;
}

/* False, after an error, unless the code is in one of those stages. */
static bool require_stage(struct model *model, struct location where, const char *what,
                          unsigned stages)
{
    if (model->shading.stages & stages && model->code.context != &constant_context)
        return true;
    /* "After birth" would suggest that the name can be used at birth. */
    const struct context *context = model->code.context;
    REPORT(&model->code, where, ERROR_OUT_OF_PLACE, arena_format(model->arena, "'%s'", what),
           context == &update_context ? "here" : context->place);
    hint(model->code.diagnostics, "only %s has it",
         stages == IN_BOTH ? "code in 'on pixel' or 'on vertex'" : "code in 'on pixel'");
    if (context == &birth_context && (!strcmp(what, "normal") || !strcmp(what, "uv")))
        hint(model->code.diagnostics, "at birth, only 'emitter Mesh' gives it");
    return false;
}

struct value shader_value(const struct model *model, const struct variable *variable)
{
    return read_cells(&model->code, variable->type, first_cell(model, variable));
}

/* Inside a function of the prelude, the script's author has written only that function's name. */
static const char *as_the_user_wrote(const struct lowering *lowering, const struct word *name)
{
    const struct item *function = lowering->frame->definition;
    return function && name->where.source->is_prelude ? function->name.text : name->text;
}

struct value read_shader_name(struct model *model, const struct variable *variable,
                              const struct word *name)
{
    return require_stage(model, name->where, as_the_user_wrote(&model->code, name),
                         entry_of(variable)->readers)
               ? shader_value(model, variable)
               : no_value;
}

const char *objection_in_shader(const struct model *model, const struct variable *variable)
{
    if (is_attribute(variable) && variable->address == SLOT_COLOUR &&
        model->shading.stages == IN_PIXEL)
        return "the colour that is drawn is 'pixel'";
    if (is_attribute(variable) && variable->address == SLOT_POSITION &&
        model->shading.stages == IN_VERTEX)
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
    struct model *model = model_of(lowering);
    if (!require_stage(model, call->where, as_the_user_wrote(lowering, call->name), IN_PIXEL))
        return no_value;
    struct value argument = call->arguments[0], answer = {.type = type};
    struct value place = shader_value(model, find_shader_name("world_position"));
    const bool is_in_world = query == QUERY_LIGHTING;
    if (is_in_world) {
        take_to_world(lowering->ir, QUERY_NORMAL, argument.parts);
        take_to_world(lowering->ir, QUERY_WORLD_POSITION, place.parts);
    }
    ir_query(lowering->ir, query, argument.parts, is_in_world ? place.parts : NULL, answer.parts,
             type_size(type));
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

/* The grey that leaves the picture as it was, if the blending ignores alpha; or else -1. */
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

/* The pixel stands for a point of the scene from here on, so the depth test must not hide it. */
static struct value lower_project_onto(struct lowering *lowering, const struct call *call)
{
    struct model *model = model_of(lowering);
    if (!require_stage(model, call->where, call->name->text, IN_PIXEL))
        return no_value;
    model->layer->ignores_depth |= !ir_is_abandoned(lowering->ir);
    write_shader_name(model, find_shader_name("world_position"), call->arguments[0]);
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
        {"_project_onto", 1, 1, "vec3 place", lower_project_onto},
        {"_is_local", 0, 0, "", lower_is_local},
        {"_neutral_grey", 0, 0, "", lower_neutral_grey},
    };
    return find_function_among(functions, COUNT_OF(functions), name);
}
