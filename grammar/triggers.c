#include "grammar/triggers.h"

#include "grammar/syntax_errors.h"

enum { MAX_TRIGGERS = 64 };

static const struct trigger_form {
    const char *name;
    enum trigger trigger;
    bool takes_value, takes_percent;
} trigger_forms[] = {
    {"spawn", TRIGGER_SPAWN, false, false},   {"update", TRIGGER_UPDATE, false, false},
    {"age", TRIGGER_AGE, true, true},         {"every", TRIGGER_EVERY, true, true},
    {"death", TRIGGER_DEATH, false, false},   {"start", TRIGGER_START, false, false},
    {"time", TRIGGER_TIME, true, false},      {"finish", TRIGGER_FINISH, false, false},
    {"vertex", TRIGGER_VERTEX, false, false}, {"pixel", TRIGGER_PIXEL, false, false},
};

static const struct trigger_form *find_trigger(struct parser *parser, const struct word *name)
{
    struct suggestion suggestion = suggestion_for(name, SYMBOL_TRIGGER);
    for (size_t i = 0; i < COUNT_OF(trigger_forms); i++) {
        if (word_is(name, trigger_forms[i].name))
            return &trigger_forms[i];
        suggestion_offer(&suggestion, trigger_forms[i].name);
    }
    if (word_is(name, "when")) {
        syntax_error(parser, name->where, "'when' begins a handler of its own",
                     "write: when CONDITION { }");
        return NULL;
    }
    suggestion_offer(&suggestion, "signal");
    syntax_error(parser, name->where,
                 arena_format(parser->arena, "there is no event '%.40s'", name->text),
                 "there are spawn, update, age, every, signal, death, vertex, pixel, start, time "
                 "and finish");
    hint_suggestion(&parser->tree.diagnostics, &suggestion);
    return NULL;
}

void set_trigger(struct parser *parser, struct item *handler)
{
    const struct word name = handler->name;
    const struct trigger_form *form = find_trigger(parser, &name);
    if (!form)
        return;
    handler->trigger = form->trigger;
    handler->name = (struct word){0};
    if (form->takes_value && !handler->value)
        syntax_error(parser, name.where, "this event needs a time",
                     arena_format(parser->arena, "as in: on %s 1.5", form->name));
    else if (!form->takes_value && handler->value)
        syntax_error(parser, handler->value->where, "this event takes no value",
                     handler->value->kind == EXPRESSION_NAME
                         ? "a list of events takes commas, as in: on spawn, update"
                         : arena_format(parser->arena, "write: on %s { }", form->name));
    else if (!form->takes_percent && handler->is_percent)
        syntax_error(parser, name.where, "this time must be in seconds",
                     "a percentage is a share of a particle's lifetime");
}

/* ---- Lists --------------------------------------------------------------------------------- */

static bool is_shader_stage(const struct item *handler)
{
    return handler->trigger == TRIGGER_VERTEX || handler->trigger == TRIGGER_PIXEL;
}

static bool have_same_parameters(const struct item *a, const struct item *b)
{
    for (uint32_t i = 0; a->parameters.count == b->parameters.count && i < a->parameters.count; i++)
        if (!word_is(&a->parameters.items[i].type, b->parameters.items[i].type.text) ||
            !word_is(&a->parameters.items[i].name, b->parameters.items[i].name.text))
            return false;
    return a->parameters.count == b->parameters.count;
}

static bool is_repeated(handler_array list, const struct item *handler)
{
    for (uint32_t i = 0; !handler->value && i < list.count; i++) {
        const struct item *other = list.items[i];
        if (other->trigger == handler->trigger && !other->value &&
            (!handler->name.text || word_is(&other->name, handler->name.text)))
            return true;
    }
    return false;
}

static void check_company(struct parser *parser, handler_array list, const struct item *handler)
{
    static const char apart[] = "put the code in a function, and call it from each handler";
    if (list.count == MAX_TRIGGERS)
        syntax_error(parser, handler->where, "this list has more than 64 events", apart);
    else if (is_repeated(list, handler))
        syntax_error(parser, handler->where, "this event is in the list already", "remove it");
    else if (is_shader_stage(handler) || is_shader_stage(list.items[0]))
        syntax_error(parser, handler->where,
                     "'vertex' and 'pixel' cannot share a handler with any other event", apart);
    else if (!have_same_parameters(list.items[0], handler))
        syntax_error(parser, handler->where,
                     "events that share a handler must have the same arguments", apart);
}

/* An event that is not known keeps its name, and has had its error. */
static bool is_unknown(const struct item *handler)
{
    return handler->trigger != TRIGGER_SIGNAL && handler->name.text;
}

void add_trigger(struct parser *parser, handler_array *list, struct item *handler,
                 struct location where)
{
    handler->where = where;
    if (is_unknown(handler) || list->count > MAX_TRIGGERS)
        return;
    if (list->count)
        check_company(parser, *list, handler);
    PUSH(parser->arena, *list, handler);
}

void begin_handler(handler_array list, struct location keyword)
{
    if (list.count)
        list.items[0]->where = location_span(keyword, list.items[0]->where);
}

void end_handler(handler_array list, statement_array code, struct location block, bool is_system)
{
    for (uint32_t i = 0; i < list.count; i++) {
        list.items[i]->code = code;
        list.items[i]->block_end = location_end(block);
        list.items[i]->is_system = is_system;
    }
}
