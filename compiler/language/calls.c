#include "compiler/language/calls.h"

#include "compiler/language/cells.h"
#include "compiler/language/conversions.h"
#include "compiler/language/curve.h"
#include "compiler/language/environment.h"
#include "compiler/language/expressions.h"
#include "compiler/language/statements.h"
#include "grammar/foreign_words.h"

static bool always_returns(const statement_array *block)
{
    for (uint32_t i = 0; i < block->count; i++) {
        const struct statement *statement = block->items[i];
        if (statement->kind == STATEMENT_RETURN ||
            (statement->kind == STATEMENT_IF && always_returns(&statement->body) &&
             always_returns(&statement->otherwise)))
            return true;
    }
    return false;
}

static struct value expand(struct lowering *lowering, const struct item *function,
                           const struct value *arguments)
{
    struct frame *caller = lowering->frame;
    const uint32_t cell_count = lowering->cells.values.count;
    struct frame frame = {.definition = function,
                          .called_at = lowering->user_site.offset,
                          .self = caller ? caller->self : NULL,
                          .site = caller ? next_site(lowering, caller) : 0,
                          .result = {.type = TYPE_NOTHING}};
    push_frame(lowering, &frame);
    frame.running_cell = add_cell(lowering, ir_bool(lowering->ir, true));
    frame.result_cell = lowering->cells.values.count;
    for (size_t i = 0; i < COUNT_OF(frame.result.parts); i++)
        add_cell(lowering, 0);
    for (uint32_t i = 0; i < function->parameters.count; i++)
        bind_local(lowering, &function->parameters.items[i].name, arguments[i], true);
    lower_block(lowering, &function->code);
    pop_frame(lowering);

    struct value result = {.type = frame.result.type};
    for (uint32_t i = 0; i < type_size(result.type); i++)
        result.parts[i] = get_cell(lowering, frame.result_cell + i);
    lowering->cells.values.count = cell_count;
    if (caller && frame.draws)
        count_draw(lowering, caller);
    if (!type_size(result.type) || always_returns(&function->code))
        return result;
    REPORT(lowering, function->name.where, ERROR_NO_RETURN, function->name.text);
    hint(lowering->diagnostics, "end it with a 'return'");
    return no_value;
}

/* `vec` takes a float or any vector, and gives TYPE_NOTHING here. */
static enum type parameter_type(struct lowering *lowering, const struct parameter *parameter)
{
    if (word_is(&parameter->type, "vec"))
        return TYPE_NOTHING;
    if (word_is(&parameter->type, "list"))
        return TYPE_LIST;
    if (word_is(&parameter->type, "mesh"))
        return TYPE_MESH;
    return word_is(&parameter->type, "image") ? TYPE_IMAGE : named_type(lowering, &parameter->type);
}

/* A function of floats applies to each component of vectors. Gives their size, or 0. */
static uint32_t size_to_map_over(const struct item *function, const struct call *call)
{
    uint32_t size = 0;
    for (uint32_t i = 0; i < call->count; i++) {
        if (!word_is(&function->parameters.items[i].type, "float"))
            return 0;
        if (!size && type_size(call->arguments[i].type) > 1)
            size = type_size(call->arguments[i].type);
    }
    return size;
}

static bool convert_arguments(struct lowering *lowering, const struct item *function,
                              const struct call *call, uint32_t mapped_size)
{
    bool is_fine = true;
    for (uint32_t i = 0; i < call->count; i++) {
        struct value *argument = &call->arguments[i];
        enum type type = parameter_type(lowering, &function->parameters.items[i]);
        if (type == TYPE_NOTHING)
            type = is_float_type(argument->type) ? argument->type : TYPE_FLOAT;
        if (mapped_size && type_size(argument->type) > 1)
            type = float_type(mapped_size);
        *argument = convert(lowering, *argument, type, argument_location(call, i));
        is_fine = is_fine && argument->type;
    }
    return is_fine;
}

static struct value map_over(struct lowering *lowering, const struct item *function,
                             const struct call *call, uint32_t size)
{
    struct value *components = NEW_ARRAY(lowering->arena, struct value, call->count);
    struct value result = {.type = float_type(size)};
    for (uint32_t k = 0; k < size; k++) {
        for (uint32_t i = 0; i < call->count; i++)
            components[i] = scalar_value(
                TYPE_FLOAT,
                call->arguments[i].parts[call->arguments[i].type == TYPE_FLOAT ? 0 : k]);
        const struct value part = expand(lowering, function, components);
        if (part.type != TYPE_FLOAT)
            return part.type
                       ? report_mismatch(lowering, call->where, "a float for each argument", result)
                       : no_value;
        result.parts[k] = part.parts[0];
    }
    return result;
}

bool check_argument_count(struct lowering *lowering, const struct call *call, uint32_t fewest,
                          uint32_t most)
{
    if (call->count >= fewest && call->count <= most)
        return true;
    const char *wanted =
        fewest == most ? arena_format(lowering->arena, "%u argument%s", most, most == 1 ? "" : "s")
                       : arena_format(lowering->arena, "%u to %u arguments", fewest, most);
    REPORT(lowering, call->where, ERROR_ARGUMENT_COUNT, call->name->text, wanted, call->count);
    return false;
}

const char *signature_of(struct arena *arena, const char *name,
                         const struct item *function_or_signal)
{
    const parameter_array *parameters = &function_or_signal->parameters;
    struct text text = {0};
    text_format(arena, &text, "%s(", name);
    for (uint32_t i = 0; i < parameters->count; i++)
        text_format(arena, &text, "%s%s %s", i ? ", " : "", parameters->items[i].type.text,
                    parameters->items[i].name.text);
    text_append(arena, &text, ")", 1);
    return text.bytes;
}

void hint_at_signature(struct lowering *lowering, const struct item *function_or_signal)
{
    hint(lowering->diagnostics, "it is %s",
         signature_of(lowering->arena, function_or_signal->name.text, function_or_signal));
}

static struct value call_function(struct lowering *lowering, const struct item *function,
                                  const struct call *call)
{
    if (!can_expand(lowering, function, call->name))
        return no_value;
    if (!check_argument_count(lowering, call, function->parameters.count,
                              function->parameters.count)) {
        hint_at_signature(lowering, function);
        return no_value;
    }
    const uint32_t size = size_to_map_over(function, call);
    if (!convert_arguments(lowering, function, call, size))
        return no_value;
    const struct location user_site = lowering->user_site;
    lowering->user_site = user_location(lowering, call->where);
    const struct value result = size ? map_over(lowering, function, call, size)
                                     : expand(lowering, function, call->arguments);
    lowering->user_site = user_site;
    return result;
}

struct value call_stock(struct lowering *lowering, const char *name, struct value *arguments,
                        uint32_t count)
{
    const struct item *function =
        workspace_find_stock(lowering->compilation->workspace, DEFINITION_FUNCTION, name);
    const struct call call = {.name = &function->name, .arguments = arguments, .count = count};
    return call_function(lowering, function, &call);
}

/* The prelude spells a second form of NAME, with N parameters, as _NAME_N. */
const struct item *find_other_form(struct workspace *workspace, struct arena *arena,
                                   const char *name, uint32_t count)
{
    return workspace_find_stock(workspace, DEFINITION_FUNCTION,
                                arena_format(arena, "_%s_%u", name, count));
}

static const struct item *find_function(struct lowering *lowering, const struct call *call)
{
    struct workspace *workspace = lowering->compilation->workspace;
    const struct item *function = workspace_find(workspace, DEFINITION_FUNCTION, call->name);
    if (!function || !function->where.source->is_prelude ||
        function->parameters.count == call->count)
        return function;
    const struct item *other =
        find_other_form(workspace, lowering->arena, call->name->text, call->count);
    return other ? other : function;
}

static const struct builtin_function *find_builtin(const struct lowering *lowering,
                                                   const struct word *name)
{
    if (name->text[0] == '_' && !name->where.source->is_prelude)
        return NULL;
    const struct builtin_function *builtin = find_builtin_function(name->text);
    if (builtin || name->text[0] != '_' || !lowering->environment->find_function)
        return builtin;
    return lowering->environment->find_function(name->text);
}

struct suggestion suggest_functions(const struct lowering *lowering, const struct word *name)
{
    struct suggestion suggestion = suggestion_for(name, SYMBOL_FUNCTION);
    workspace_suggest(lowering->compilation->workspace, DEFINITION_FUNCTION, name->where,
                      &suggestion);
    suggest_builtin_functions(&suggestion);
    suggestion_offer(&suggestion, "neighbours");
    return suggestion;
}

static struct value report_unknown_function(struct lowering *lowering, const struct word *name)
{
    if (name->where.source->is_prelude) {
        /* A stock function needs what only another environment has. */
        require_context(lowering, name->where, lowering->frame->definition->name.text, false);
    } else if (word_is(name, "sum") || word_is(name, "lowest") || word_is(name, "highest")) {
        REPORT(lowering, name->where, ERROR_OUT_OF_PLACE, "a total", "here");
        hint(lowering->diagnostics, "it stands alone in 'system attribute NAME = %s(...)'",
             name->text);
    } else if (word_is(name, "neighbours")) {
        REPORT(lowering, name->where, ERROR_OUT_OF_PLACE, "neighbours()", "here");
        hint(lowering->diagnostics, "write 'for other in neighbours(RADIUS) { ... }'");
    } else {
        const struct suggestion suggestion = suggest_functions(lowering, name);
        /* Some engines have a function where Mote has a name, as in GetDeltaTime(). */
        const unsigned getters = lowering->environment->foreign_names & FOREIGN_EFFECT_NAME;
        REPORT(lowering, name->where, ERROR_UNKNOWN_NAME, "function", name->text);
        if (!hint_replacement(lowering->diagnostics, &suggestion, FOREIGN_CALLED | getters))
            hint(lowering->diagnostics, "mote(5) lists the built-in functions");
    }
    return no_value;
}

bool is_builtin_call(struct lowering *lowering, const struct expression *expression,
                     const char *name)
{
    return expression->kind == EXPRESSION_CALL && word_is(&expression->name, name) &&
           !workspace_find(lowering->compilation->workspace, DEFINITION_FUNCTION,
                           &expression->name);
}

/* A call that is half written is refused before its arguments are seen, and one of them may be the
 * name that a listener wants offers for. */
static void seek_marker(struct lowering *lowering, const struct expression *call)
{
    const struct observer *observer = observer_of(call->where);
    for (uint32_t i = 0; observer && observer->marker && i < call->operands.count; i++) {
        if (call->operands.items[i]->kind == EXPRESSION_PAIR)
            seek_marker(lowering, call->operands.items[i]);
        else
            lower_expression(lowering, call->operands.items[i]);
    }
}

struct value lower_call(struct lowering *lowering, const struct expression *expression)
{
    if (is_builtin_call(lowering, expression, "curve")) {
        seek_marker(lowering, expression);
        return lower_curve(lowering, expression);
    }
    const struct word *name = &expression->name;
    const struct call call = {name, expression->where, expression->operands.items,
                              NEW_ARRAY(lowering->arena, struct value, expression->operands.count),
                              expression->operands.count};
    const struct item *function = find_function(lowering, &call);
    const struct builtin_function *builtin = function ? NULL : find_builtin(lowering, name);
    if (!function && !builtin) {
        seek_marker(lowering, expression);
        return report_unknown_function(lowering, name);
    }

    bool is_fine = true;
    for (uint32_t i = 0; i < call.count; i++) {
        call.arguments[i] = lower_expression(lowering, call.operands[i]);
        is_fine = is_fine && call.arguments[i].type;
    }
    if (!is_fine)
        return no_value;
    if (function)
        return call_function(lowering, function, &call);
    if (check_argument_count(lowering, &call, builtin->fewest, builtin->most))
        return builtin->lower(lowering, &call);
    hint(lowering->diagnostics, "it is %s(%s)", builtin->name, builtin->arguments);
    return no_value;
}

void check_function_alone(struct lowering *lowering, const struct item *function)
{
    struct value *arguments = NEW_ARRAY(lowering->arena, struct value, function->parameters.count);
    for (uint32_t i = 0; i < function->parameters.count; i++) {
        /* Where a type is open, an error value lets anything pass. */
        const enum type type = parameter_type(lowering, &function->parameters.items[i]);
        arguments[i] = type_size(type) ? zero_value(lowering->ir, type) : no_value;
    }
    expand(lowering, function, arguments);
}
