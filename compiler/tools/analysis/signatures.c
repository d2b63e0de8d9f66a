#include "compiler/tools/analysis/signatures.h"

#include "compiler/language/calls.h"
#include "compiler/tools/analysis/forms.h"
#include "compiler/tools/analysis/probe.h"
#include "compiler/tools/analysis/symbol_help.h"
#include "compiler/workspace/comments.h"
#include "grammar/source.h"

/* The parameters are what the commas between the outermost brackets part. */
static struct call_signature split_form(struct arena *arena, const char *form)
{
    struct call_signature signature = {.label = form};
    uint32_t depth = 0, start = 0;
    for (uint32_t i = 0; form[i]; i++) {
        const bool ends_parameter = depth == 1 && (form[i] == ',' || form[i] == ')');
        if (ends_parameter && i > start)
            PUSH(arena, signature.parameters, (struct label_span){start, i});
        depth += (form[i] == '(') - (form[i] == ')' && depth > 0);
        if (depth == 1 && (form[i] == '(' || ends_parameter))
            start = i + 1 + (form[i + 1] == ' ');
    }
    return signature;
}

/* ---- The call at the cursor ---- */

/* A call of a function, or a statement that takes arguments. */
struct open_call {
    uint32_t offset;                   /* the cursor's */
    const struct word *name;           /* null if there is none */
    const struct statement *statement; /* null for a function */
    expression_array arguments;
};

static bool is_between(const struct word *name, uint32_t end, uint32_t offset)
{
    return name->text && offset > location_end(name->where) && offset < end;
}

static void keep_if_around(const struct tree_place *place, void *context)
{
    struct open_call *call = context;
    const struct expression *expression = place->expression;
    const struct statement *statement = place->statement;
    if (place->word)
        return;
    if (expression && expression->kind == EXPRESSION_CALL &&
        is_between(&expression->name, location_end(expression->where), call->offset))
        *call = (struct open_call){call->offset, &expression->name, NULL, expression->operands};
    if (expression || !statement ||
        (statement->kind != STATEMENT_SIGNAL && statement->kind != STATEMENT_PLAY))
        return;
    const expression_array arguments = statement->arguments;
    const uint32_t last =
        arguments.count ? location_end(arguments.items[arguments.count - 1]->where) : 0;
    const char *text = statement->where.source->text;
    if (last &&
        is_between(&statement->name, last + (uint32_t)strcspn(text + last, ")") + 1, call->offset))
        *call = (struct open_call){call->offset, &statement->name, statement, arguments};
}

static struct open_call call_around(const struct script *script, uint32_t offset)
{
    struct open_call call = {.offset = offset};
    walk_around(script, offset, keep_if_around, &call);
    return call;
}

static bool is_in_call(const struct script *script, const struct name_index *index, uint32_t offset)
{
    (void)index;
    return call_around(script, offset).name != NULL;
}

static uint32_t argument_at_cursor(const struct open_call *call)
{
    uint32_t index = 0;
    for (; index < call->arguments.count; index++) {
        const struct location where = call->arguments.items[index]->where;
        const uint32_t end = location_end(where);
        if (end >= call->offset || !memchr(where.source->text + end, ',', call->offset - end))
            break;
    }
    return index;
}

/* ---- What is called ---- */

struct signal_search {
    const char *name;
    const struct item *handler;
};

static void keep_if_handler(const struct tree_place *place, void *context)
{
    struct signal_search *search = context;
    const struct item *item = place->item;
    if (item->kind == ITEM_HANDLER && item->parameters.count && word_is(&item->name, search->name))
        search->handler = item;
}

static name_array forms_of_signal(struct arena *arena, const struct script *script,
                                  const struct open_call *call, const char **meaning)
{
    struct signal_search search = {.name = call->name->text};
    walk_around(script, call->offset, keep_if_handler, &search);
    if (!search.handler)
        walk_script(script, keep_if_handler, &search);
    name_array forms = {0};
    if (search.handler) {
        const char *form = signature_of(arena, search.name, search.handler);
        PUSH(arena, forms, form);
        *meaning = comment_on(arena, search.handler);
    }
    return forms;
}

/* Params are given by name, so this also finds which one the cursor is at. */
static name_array forms_of_system(struct arena *arena, struct workspace *workspace,
                                  const struct open_call *call, struct signature_help *help)
{
    const struct item *found =
        workspace_find_system(workspace, call->name, &(struct suggestion){.wanted = ""});
    const struct item *system =
        found ? workspace_expand(workspace, found, &(struct diagnostics){.arena = arena}) : NULL;
    name_array forms = {0};
    if (!system)
        return forms;
    const word_array given = call->statement->params;
    const char *current =
        help->active_parameter < given.count ? given.items[help->active_parameter].text : "";
    struct text text = {0};
    uint32_t count = 0;
    for (uint32_t i = 0; i < system->items.count; i++) {
        const struct item *param = system->items.items[i];
        if (param->kind != ITEM_PARAM)
            continue;
        if (word_is(&param->name, current))
            help->active_parameter = count;
        text_format(arena, &text, "%s%s = %s", count++ ? ", " : "", param->name.text,
                    param->value->where.offset > param->where.offset
                        ? excerpt_of_source(arena, param->value->where)
                        : "?");
    }
    const char *form = arena_format(arena, "%s(%s)", call->name->text, count ? text.bytes : "");
    PUSH(arena, forms, form);
    help->meaning = comment_on(arena, found);
    return forms;
}

static name_array forms_of_call(struct arena *arena, const struct analysis *analysis,
                                const struct open_call *call, struct signature_help *help)
{
    struct workspace *workspace = analysis->workspace;
    if (call->statement && call->statement->kind == STATEMENT_PLAY)
        return forms_of_system(arena, workspace, call, help);
    if (call->statement)
        return forms_of_signal(arena, analysis->roots.items[0], call, &help->meaning);
    const struct item *function = workspace_find(workspace, DEFINITION_FUNCTION, call->name);
    const struct symbol symbol = function
                                     ? declared_symbol(&function->name)
                                     : (struct symbol){SYMBOL_FUNCTION, .name = call->name->text};
    help->meaning = help_on_symbol(arena, workspace, symbol, &(struct tree_place){0}).meaning;
    return function_forms(arena, workspace, function, call->name->text);
}

/* The first form with as many parameters as are written, or else with more. */
static void choose_active(struct signature_help *help, uint32_t written)
{
    uint32_t fewest = UINT32_MAX;
    for (uint32_t i = 0; i < help->signatures.count; i++) {
        const uint32_t count = help->signatures.items[i].parameters.count;
        if (count >= written && count < fewest) {
            fewest = count;
            help->active_signature = i;
        }
    }
    const struct call_signature *active = &help->signatures.items[help->active_signature];
    if (strstr(active->label, "...") && help->active_parameter >= active->parameters.count)
        help->active_parameter = active->parameters.count - 1;
}

struct signature_help find_signatures(struct editor_project *project,
                                      const struct document *document, uint32_t offset)
{
    struct arena *arena = &project->scratch;
    const struct analysis *analysis = analyse_probe(project, document, offset, is_in_call, true);
    const struct open_call call =
        analysis ? call_around(analysis->roots.items[0], offset) : (struct open_call){0};
    struct signature_help help = {0};
    if (!call.name)
        return help;
    help.active_parameter = argument_at_cursor(&call);
    const name_array forms = forms_of_call(arena, analysis, &call, &help);
    for (uint32_t i = 0; i < forms.count; i++) {
        const struct call_signature signature = split_form(arena, forms.items[i]);
        PUSH(arena, help.signatures, signature);
    }
    if (forms.count)
        choose_active(&help, call.arguments.count);
    return help;
}
