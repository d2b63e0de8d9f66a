#include "compiler/particle/variables.h"

#include "base/hash.h"
#include "base/number.h"
#include "compiler/language/calls.h"
#include "compiler/language/conversions.h"
#include "compiler/language/expressions.h"
#include "compiler/language/sampling.h"
#include "compiler/language/surfaces.h"
#include "compiler/particle/graphs.h"
#include "runtime/program/surface.h"

enum { MAX_STATE_SIZE = 1 << 22, MAX_LIST_CAPACITY = 65536 };

/* ---- Params -------------------------------------------------------------------------------- */

struct variable *add_param(struct model *model, const char *name, struct value value)
{
    struct variable *param = add_stored_variable(model, MOTE_MEMBER_PARAM, name, value.type);
    for (uint32_t i = 0; i < type_size(value.type); i++)
        model->state.items[param->address + i] = ir_at(model->code.ir, value.parts[i])->immediate;
    return param;
}

bool read_range(struct model *model, const struct item *declaration, float *low, float *high)
{
    word_array words;
    if (!find_modifier(declaration, "range", &words))
        return false;
    double ends[2] = {0};
    bool is_fine = words.count == 2;
    for (uint32_t i = 0; is_fine && i < 2; i++)
        is_fine = number_read(words.items[i].text, &ends[i]) > 0;
    *low = (float)ends[0];
    *high = (float)ends[1];
    if (is_fine && *low <= *high)
        return true;
    REPORT(&model->code, words.count ? words.items[0].where : declaration->where, ERROR_MALFORMED,
           "'range' takes two numbers, the lower first");
    hint(model->code.diagnostics, "as in 'range 0 10'");
    return false;
}

static struct variable *add_list(struct model *model, const struct item *item)
{
    const expression_array *operands = &item->value->operands;
    if (operands->count != 2 || operands->items[0]->kind != EXPRESSION_NAME) {
        REPORT(&model->code, item->value->where, ERROR_MALFORMED,
               "a list takes a type and a capacity");
        hint(model->code.diagnostics, "as in list(vec4, 32)");
        return add_param(model, item->name.text, no_value);
    }
    const enum type type = named_type(&model->code, &operands->items[0]->name);
    const struct value size =
        convert(&model->code, lower_alone(&model->code, operands->items[1], (struct frame){0}),
                TYPE_INT, operands->items[1]->where);
    if (!type || !size.type)
        return add_param(model, item->name.text, no_value);
    const uint32_t capacity = ir_at(model->code.ir, size.parts[0])->immediate.bits;
    if (capacity - 1 >= MAX_LIST_CAPACITY || model->state.count > MAX_STATE_SIZE) {
        report_limit(&model->code, operands->items[1]->where,
                     "a list needs room for at least one item, and not too many", MAX_LIST_CAPACITY,
                     "give the most items that the host will set, as in list(vec4, 32)");
        return add_param(model, item->name.text, no_value);
    }
    struct variable *list = new_variable(model, MOTE_MEMBER_PARAM, item->name.text, type);
    list->member.capacity = capacity;
    list->address = add_state(model, variable_size(&list->member));
    return list;
}

static struct variable *add_image_param(struct model *model, const char *name, uint32_t initial)
{
    struct variable *param = new_variable(model, MOTE_MEMBER_PARAM, name, TYPE_IMAGE);
    const struct sampled_image sampled = model->code.images.items[initial];
    param->address = add_state(model, variable_size(&param->member));
    param->image =
        add_sampled_image(&model->code, (struct sampled_image){sampled.image, param->address});
    model->state.items[param->address].bits = sampled.image->width;
    model->state.items[param->address + 1].bits = sampled.image->height;
    return param;
}

static struct variable *add_mesh_param(struct model *model, const char *name, uint32_t initial)
{
    struct variable *param = new_variable(model, MOTE_MEMBER_PARAM, name, TYPE_MESH);
    const struct surface *surface = model->code.surfaces.items[initial].surface;
    param->address = add_state(model, MESH_SIZE);
    param->image =
        add_surface(&model->code, (struct used_surface){surface, .address = param->address}).image;
    model->state.items[param->address + MESH_VERTEX_COUNT].bits = surface->mesh.vertex_count;
    model->state.items[param->address + MESH_TRIANGLE_COUNT].bits = surface->triangle_count;
    return param;
}

static struct value as_declared(struct model *model, const struct item *item, struct value value)
{
    if (item->type.text)
        return convert(&model->code, value, named_type(&model->code, &item->type),
                       item->value->where);
    if (value.type && !type_size(value.type))
        return report_mismatch(&model->code, item->value->where, "a number, a vector or a bool",
                               value);
    return infer(&model->code, value);
}

static struct variable *declare_param(struct model *model, const struct item *item)
{
    begin_graph(model, &constant_context, "");
    if (is_builtin_call(&model->code, item->value, "list"))
        return add_list(model, item);
    struct value value =
        lower_alone(&model->code, item->value, (struct frame){.is_in_system = true});
    if (word_is(&item->type, "mesh"))
        value = convert(&model->code, value, TYPE_MESH, item->value->where);
    if (value.type == TYPE_MESH)
        return add_mesh_param(model, item->name.text, value.image);
    if (value.type == TYPE_IMAGE)
        return add_image_param(model, item->name.text, value.image);
    if (!word_is(&item->type, "mesh"))
        value = as_declared(model, item, value);
    if (value.type && !is_constant_value(model->code.ir, value)) {
        REPORT(&model->code, item->value->where, ERROR_NOT_CONSTANT, "a param's default");
        hint(model->code.diagnostics,
             "use numbers and constants; a system attribute can be computed");
        value = no_value;
    }
    struct variable *param = add_param(model, item->name.text, value);
    param->member.has_range = read_range(model, item, &param->member.low, &param->member.high);
    if (item->words.count && (!word_is(&item->words.items[0], "range") || item->words.count > 3)) {
        REPORT(&model->code, item->words.items[0].where, ERROR_MALFORMED,
               "only 'range LOW HIGH' may follow a param's default");
        hint(model->code.diagnostics, "as in 'param wind = 2 range 0 10'");
    }
    return param;
}

/* ---- Attributes ---------------------------------------------------------------------------- */

static struct frame frame_for(const struct scope *scope, const struct item *item,
                              const struct part *part)
{
    const uint64_t owner = hash_text(hash_text(0, scope->system->path), part ? part->key : "");
    return (struct frame){
        .self = part, .is_in_system = !part, .site = hash_text(owner, item->name.text)};
}

struct value initial_value(struct model *model, const struct variable *variable)
{
    const struct item *item = variable->item;
    model->visible_order = variable->order;
    const struct value value =
        lower_alone(&model->code, item->value, frame_for(variable->scope, item, variable->part));
    model->visible_order = UINT32_MAX;
    return convert(&model->code, value, variable->type, item->value->where);
}

static bool is_total(struct model *model, const struct item *item, enum reduction *reduction)
{
    static const char *const names[] = {"sum", "lowest", "highest"};
    for (*reduction = REDUCE_SUM; item->is_system && *reduction <= REDUCE_HIGHEST; ++*reduction)
        if (is_builtin_call(&model->code, item->value, names[*reduction]))
            return true;
    return false;
}

struct value total_term(struct model *model, const struct item *item, const struct part *part)
{
    const expression_array *operands = &item->value->operands;
    if (operands->count != 1) {
        REPORT(&model->code, item->value->where, ERROR_ARGUMENT_COUNT, item->value->name.text,
               "1 argument", operands->count);
        hint(model->code.diagnostics, "give what each particle adds, as in sum(speed)");
        return no_value;
    }
    /* The term runs both at birth and in the update, so it may use nothing that only one has. */
    const struct context *context = model->code.context;
    model->code.context = &pass_context;
    struct value term =
        lower_alone(&model->code, operands->items[0], frame_for(model->scope, item, part));
    model->code.context = context;
    if (term.type == TYPE_BOOL)
        term = scalar_value(TYPE_INT, to_stored(model->code.ir, TYPE_BOOL, term.parts[0]));
    term = as_declared(model, item, term);
    return term.type == TYPE_BOOL
               ? report_mismatch(&model->code, item->value->where, "a number or a vector", term)
               : term;
}

static struct variable *declare_attribute(struct model *model, const struct item *item,
                                          const struct part *part)
{
    enum reduction reduction;
    const bool has_total = is_total(model, item, &reduction);
    begin_graph(model, item->is_system && !has_total ? &system_context : &birth_context, "");
    const struct value value = has_total
                                   ? total_term(model, item, part)
                                   : as_declared(model, item,
                                                 lower_alone(&model->code, item->value,
                                                             frame_for(model->scope, item, part)));
    const char *name =
        part ? arena_format(model->arena, "%s.%s", part->key, item->name.text) : item->name.text;
    struct variable *variable = add_stored_variable(
        model, item->is_system ? MOTE_MEMBER_SYSTEM_ATTRIBUTE : MOTE_MEMBER_ATTRIBUTE, name,
        value.type);
    variable->is_hidden = part != NULL;
    variable->is_total = has_total;
    variable->reduction = reduction;
    return variable;
}

/* A host sets all the params of one name together, whichever child declares them. */
static void check_namesakes(struct model *model, const struct variable *param)
{
    for (uint32_t i = 0; param->type && i < param->order; i++) {
        const struct variable *other = model->variables.items[i];
        if (other->member.kind != MOTE_MEMBER_PARAM || !other->type ||
            strcmp(other->name, param->name) != 0)
            continue;
        observe_variable(&param->item->name, other);
        if (other->type == param->type && !other->member.capacity == !param->member.capacity)
            continue;
        report(model->code.diagnostics, param->item->name.where, ERROR_DECLARED_TWICE, param->name);
        hint(model->code.diagnostics,
             "params of one name are set together, so they need one type; the other is %s",
             type_phrase(other->member.capacity ? TYPE_LIST : other->type));
        return;
    }
}

void declare_item(struct model *model, const struct item *item, const struct part *part)
{
    struct table *names = part ? &state_of(model, part)->names : &model->scope->names;
    if (model->code.has_given_up)
        return;
    if (table_get(names, item->name.text)) {
        report_declared_twice(model->code.diagnostics, &item->name);
        return;
    }
    struct variable *variable = item->kind == ITEM_PARAM ? declare_param(model, item)
                                                         : declare_attribute(model, item, part);
    variable->item = item;
    variable->declared_at = item->name.where;
    variable->part = part;
    observe_variable(&item->name, variable);
    if (item->kind == ITEM_PARAM)
        check_namesakes(model, variable);
    table_put(model->arena, names, item->name.text, variable);
}

static bool is_ready(struct model *model, const struct item *total)
{
    struct diagnostics *diagnostics = model->code.diagnostics;
    struct diagnostics discarded = {.arena = model->arena};
    model->code.diagnostics = &discarded;
    begin_graph(model, &pass_context, "");
    total_term(model, total, NULL);
    model->code.diagnostics = diagnostics;
    return !discarded.errors || model->code.has_given_up;
}

/* In file order, except that params come first, and a total waits for the attributes it reads. */
void declare_own_items(struct model *model)
{
    const item_array *items = &model->scope->system->declarations;
    item_array waiting = {0};
    enum reduction reduction;
    for (uint32_t i = 0; i < items->count; i++)
        if (items->items[i]->kind == ITEM_PARAM)
            declare_item(model, items->items[i], NULL);
    for (uint32_t i = 0; i < items->count; i++) {
        const struct item *item = items->items[i];
        if (is_total(model, item, &reduction) && !is_ready(model, item))
            PUSH(model->arena, waiting, item);
        else if (item->kind == ITEM_ATTRIBUTE)
            declare_item(model, item, NULL);
    }
    for (uint32_t i = 0; i < waiting.count; i++)
        declare_item(model, waiting.items[i], NULL);
}

void report_long_message(struct model *model, struct location where)
{
    report_limit(&model->code, where, "too many numbers in one message", MAX_ARGUMENTS,
                 "send a few numbers that the rest can be worked out from");
}
