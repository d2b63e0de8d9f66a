/* Params and attributes. Each takes the type of its first value, unless it states one. */
#include "compiler/language/lowering.h"

#include "base/hash.h"
#include "base/number.h"

enum { MAX_STATE_SIZE = 1 << 22 };

uint32_t add_state(struct lowering *lowering, uint32_t size)
{
    const uint32_t address = lowering->state.count;
    for (uint32_t i = 0; i < size; i++)
        PUSH(lowering->arena, lowering->state, (scalar){0});
    return address;
}

struct variable *new_variable(struct lowering *lowering, mote_member_kind kind, const char *name,
                              enum type type)
{
    struct scope *scope = lowering->scope;
    struct variable *variable = NEW(lowering->arena, struct variable);
    const bool has_path = kind == MOTE_MEMBER_ATTRIBUTE || kind == MOTE_MEMBER_SYSTEM_ATTRIBUTE ||
                          kind == MOTE_MEMBER_CHILD;
    *variable = (struct variable){.name = name,
                                  .type = type,
                                  .scope = scope,
                                  .order = lowering->variables.count,
                                  .cell = ABSENT};
    variable->member =
        (mote_member){.name = arena_format(lowering->compilation->lasting, "%s%s",
                                           has_path ? scope->system->path : "", name),
                      .kind = kind,
                      .type = (mote_type)type,
                      .values = type_size(type)};
    if (lowering->variables.count == MAX_VARIABLES) {
        report_limit(lowering, scope->system->where,
                     "too many attributes, params and switches in all", MAX_VARIABLES,
                     "split it into several systems");
        lowering->has_given_up = true;
    }
    PUSH(lowering->arena, lowering->variables, variable);
    if (kind == MOTE_MEMBER_ATTRIBUTE)
        PUSH(lowering->arena, scope->attributes, variable);
    return variable;
}

struct variable *add_stored_variable(struct lowering *lowering, mote_member_kind kind,
                                     const char *name, enum type type)
{
    struct variable *variable = new_variable(lowering, kind, name, type);
    if (kind == MOTE_MEMBER_ATTRIBUTE) {
        variable->address = lowering->scope->slots.count;
        add_slots(lowering, name, type);
        return variable;
    }
    variable->address = add_state(lowering, type_size(type));
    if (kind != MOTE_MEMBER_PARAM) {
        variable->cell = lowering->state_cell_count;
        lowering->state_cell_count += type_size(type);
    }
    return variable;
}

/* ---- Params -------------------------------------------------------------------------------- */

struct variable *add_param(struct lowering *lowering, const char *name, struct value value)
{
    struct variable *param = add_stored_variable(lowering, MOTE_MEMBER_PARAM, name, value.type);
    for (uint32_t i = 0; i < type_size(value.type); i++)
        lowering->state.items[param->address + i] = ir_at(lowering->ir, value.parts[i])->immediate;
    return param;
}

bool read_range(struct lowering *lowering, const struct item *declaration, float *low, float *high)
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
    REPORT(lowering, words.count ? words.items[0].where : declaration->where, ERROR_MALFORMED,
           "'range' takes two numbers, the lower first");
    hint(lowering->diagnostics, "as in 'range 0 10'");
    return false;
}

static struct variable *add_list(struct lowering *lowering, const struct item *item)
{
    const expression_array *operands = &item->value->operands;
    if (operands->count != 2 || operands->items[0]->kind != EXPRESSION_NAME) {
        REPORT(lowering, item->value->where, ERROR_MALFORMED, "a list takes a type and a capacity");
        hint(lowering->diagnostics, "as in list(vec4, 32)");
        return add_param(lowering, item->name.text, no_value);
    }
    const enum type type = named_type(lowering, &operands->items[0]->name);
    const struct value size =
        convert(lowering, lower_alone(lowering, operands->items[1], (struct frame){0}), TYPE_INT,
                operands->items[1]->where);
    if (!type || !size.type)
        return add_param(lowering, item->name.text, no_value);
    const uint32_t capacity = ir_at(lowering->ir, size.parts[0])->immediate.bits;
    if (capacity - 1 >= MAX_LIST_CAPACITY || lowering->state.count > MAX_STATE_SIZE) {
        report_limit(lowering, operands->items[1]->where,
                     "a list needs room for at least one item, and not too many", MAX_LIST_CAPACITY,
                     "give the most items that the host will set, as in list(vec4, 32)");
        return add_param(lowering, item->name.text, no_value);
    }
    struct variable *list = new_variable(lowering, MOTE_MEMBER_PARAM, item->name.text, type);
    list->member.capacity = capacity;
    list->address = add_state(lowering, variable_size(&list->member));
    return list;
}

static struct variable *add_image_param(struct lowering *lowering, const char *name,
                                        uint32_t initial)
{
    struct variable *param = new_variable(lowering, MOTE_MEMBER_PARAM, name, TYPE_IMAGE);
    const struct sampled_image sampled = lowering->images.items[initial];
    param->address = add_state(lowering, variable_size(&param->member));
    param->image = add_sampled_image(lowering, (struct sampled_image){sampled.image, param});
    lowering->state.items[param->address].bits = sampled.image->width;
    lowering->state.items[param->address + 1].bits = sampled.image->height;
    return param;
}

static struct value as_declared(struct lowering *lowering, const struct item *item,
                                struct value value)
{
    if (item->type.text)
        return convert(lowering, value, named_type(lowering, &item->type), item->value->where);
    if (value.type && !type_size(value.type))
        return report_mismatch(lowering, item->value->where, "a number, a vector or a bool", value);
    return infer(lowering, value);
}

static struct variable *declare_param(struct lowering *lowering, const struct item *item)
{
    begin_graph(lowering, CONTEXT_CONSTANT, "");
    if (is_builtin_call(lowering, item->value, "list"))
        return add_list(lowering, item);
    struct value value = lower_alone(lowering, item->value, (struct frame){.is_in_system = true});
    if (value.type == TYPE_IMAGE)
        return add_image_param(lowering, item->name.text, value.image);
    value = as_declared(lowering, item, value);
    if (value.type && !is_constant_value(lowering, value)) {
        REPORT(lowering, item->value->where, ERROR_NOT_CONSTANT, "a param's default");
        hint(lowering->diagnostics,
             "use numbers and constants; a system attribute can be computed");
        value = no_value;
    }
    struct variable *param = add_param(lowering, item->name.text, value);
    param->member.has_range = read_range(lowering, item, &param->member.low, &param->member.high);
    if (item->words.count && (!word_is(&item->words.items[0], "range") || item->words.count > 3)) {
        REPORT(lowering, item->words.items[0].where, ERROR_MALFORMED,
               "only 'range LOW HIGH' may follow a param's default");
        hint(lowering->diagnostics, "as in 'param wind = 2 range 0 10'");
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

struct value initial_value(struct lowering *lowering, const struct variable *variable)
{
    const struct item *item = variable->item;
    lowering->visible_order = variable->order;
    const struct value value =
        lower_alone(lowering, item->value, frame_for(variable->scope, item, variable->part));
    lowering->visible_order = UINT32_MAX;
    return convert(lowering, value, variable->type, item->value->where);
}

static bool is_total(struct lowering *lowering, const struct item *item, enum reduction *reduction)
{
    static const char *const names[] = {"sum", "lowest", "highest"};
    for (*reduction = REDUCE_SUM; item->is_system && *reduction <= REDUCE_HIGHEST; ++*reduction)
        if (is_builtin_call(lowering, item->value, names[*reduction]))
            return true;
    return false;
}

struct value total_term(struct lowering *lowering, const struct item *item, const struct part *part)
{
    const expression_array *operands = &item->value->operands;
    if (operands->count != 1) {
        REPORT(lowering, item->value->where, ERROR_ARGUMENT_COUNT, item->value->name.text,
               "1 argument", operands->count);
        hint(lowering->diagnostics, "give what each particle adds, as in sum(speed)");
        return no_value;
    }
    /* It is the same code for newborns as for the rest, so it may use nothing that only one has. */
    const enum context context = lowering->graph->context;
    lowering->graph->context = CONTEXT_PASS;
    struct value term =
        lower_alone(lowering, operands->items[0], frame_for(lowering->scope, item, part));
    lowering->graph->context = context;
    if (term.type == TYPE_BOOL)
        term = scalar_value(TYPE_INT, to_stored(lowering->ir, TYPE_BOOL, term.parts[0]));
    term = as_declared(lowering, item, term);
    return term.type == TYPE_BOOL
               ? report_mismatch(lowering, item->value->where, "a number or a vector", term)
               : term;
}

static struct variable *declare_attribute(struct lowering *lowering, const struct item *item,
                                          const struct part *part)
{
    enum reduction reduction;
    const bool has_total = is_total(lowering, item, &reduction);
    begin_graph(lowering, item->is_system && !has_total ? CONTEXT_SYSTEM : CONTEXT_BIRTH, "");
    const struct value value =
        has_total ? total_term(lowering, item, part)
                  : as_declared(
                        lowering, item,
                        lower_alone(lowering, item->value, frame_for(lowering->scope, item, part)));
    const char *name =
        part ? arena_format(lowering->arena, "%s.%s", part->key, item->name.text) : item->name.text;
    struct variable *variable = add_stored_variable(
        lowering, item->is_system ? MOTE_MEMBER_SYSTEM_ATTRIBUTE : MOTE_MEMBER_ATTRIBUTE, name,
        value.type);
    variable->is_hidden = part != NULL;
    variable->is_total = has_total;
    variable->reduction = reduction;
    return variable;
}

/* A host sets all the params of one name together, whichever child declares them. */
static void check_namesakes(struct lowering *lowering, const struct variable *param)
{
    for (uint32_t i = 0; param->type && i < param->order; i++) {
        const struct variable *other = lowering->variables.items[i];
        if (other->member.kind != MOTE_MEMBER_PARAM || !other->type ||
            strcmp(other->name, param->name) != 0 ||
            (other->type == param->type && !other->member.capacity == !param->member.capacity))
            continue;
        report(lowering->diagnostics, param->item->name.where, ERROR_DECLARED_TWICE, param->name);
        hint(lowering->diagnostics,
             "params of one name are set together, so they need one type; the other is %s",
             type_phrase(other->member.capacity ? TYPE_LIST : other->type));
        return;
    }
}

void declare_item(struct lowering *lowering, const struct item *item, const struct part *part)
{
    struct table *names = part ? &state_of(lowering, part)->names : &lowering->scope->names;
    if (lowering->has_given_up)
        return;
    if (table_get(names, item->name.text)) {
        report_declared_twice(lowering->diagnostics, &item->name);
        return;
    }
    struct variable *variable = item->kind == ITEM_PARAM ? declare_param(lowering, item)
                                                         : declare_attribute(lowering, item, part);
    variable->item = item;
    variable->part = part;
    if (item->kind == ITEM_PARAM)
        check_namesakes(lowering, variable);
    table_put(lowering->arena, names, item->name.text, variable);
}

static bool is_ready(struct lowering *lowering, const struct item *total)
{
    struct diagnostics *diagnostics = lowering->diagnostics;
    struct diagnostics unheard = {.arena = lowering->arena};
    lowering->diagnostics = &unheard;
    begin_graph(lowering, CONTEXT_PASS, "");
    total_term(lowering, total, NULL);
    lowering->diagnostics = diagnostics;
    return !unheard.errors || lowering->has_given_up;
}

/* In file order, but that params come first, and that a total waits for the attributes it reads. */
void declare_own_items(struct lowering *lowering)
{
    const item_array *items = &lowering->scope->system->declarations;
    item_array waiting = {0};
    enum reduction reduction;
    for (uint32_t i = 0; i < items->count; i++)
        if (items->items[i]->kind == ITEM_PARAM)
            declare_item(lowering, items->items[i], NULL);
    for (uint32_t i = 0; i < items->count; i++) {
        const struct item *item = items->items[i];
        if (is_total(lowering, item, &reduction) && !is_ready(lowering, item))
            PUSH(lowering->arena, waiting, item);
        else if (item->kind == ITEM_ATTRIBUTE)
            declare_item(lowering, item, NULL);
    }
    for (uint32_t i = 0; i < waiting.count; i++)
        declare_item(lowering, waiting.items[i], NULL);
}
