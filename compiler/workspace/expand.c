/* workspace_expand: after inheritance, turns nodes back into items and replaces $variables. */
#include "compiler/workspace/imports.h"
#include "compiler/workspace/inherit.h"

/* The variables whose values are being read, innermost first. */
struct variable_chain {
    const struct item *set_line;
    const struct variable_chain *outer;
    unsigned depth;
};

static const void *variable_in(struct script *script, void *context)
{
    const struct word *name = context;
    return table_get(&script->variables, name->text);
}

static const struct item *find_variable(struct expansion *expansion,
                                        const struct object_scope *scope, struct word name)
{
    const struct item *set_line = variable_in_scope(scope, name.text);
    if (set_line)
        return set_line;
    return search_imports(expansion->workspace, script_of(expansion->root->where), NULL,
                          variable_in, &name);
}

static void offer_variables(struct workspace *workspace, const struct table *variables,
                            struct suggestion *suggestion)
{
    for (uint32_t i = 0; i < variables->capacity && may_suggest(workspace); i++)
        if (variables->entries[i].name)
            suggestion_offer(suggestion, variables->entries[i].name);
}

static void report_missing_variable(struct expansion *expansion, const struct object_scope *scope,
                                    const struct word *name)
{
    report(expansion->diagnostics, name->where, WARNING_MISSING_VARIABLE, name->text);
    if (!expansion->diagnostics->was_listed)
        return;
    struct suggestion suggestion = {.wanted = name->text};
    for (; scope; scope = scope->outer)
        offer_variables(expansion->workspace, &scope->object->variables, &suggestion);
    offer_variables(expansion->workspace, &script_of(name->where)->variables, &suggestion);
    if (!hint_suggestion(expansion->diagnostics, &suggestion))
        hint(expansion->diagnostics, "write: set %s VALUE", name->text);
}

static bool may_read(struct expansion *expansion, const struct variable_chain *chain,
                     const struct word *name)
{
    const struct variable_chain *link = chain->outer;
    while (link && link->set_line != chain->set_line)
        link = link->outer;
    if (link)
        report(expansion->diagnostics, name->where, ERROR_VARIABLE_CYCLE, name->text);
    else if (chain->depth > MAX_NESTING)
        report(expansion->diagnostics, name->where, ERROR_NESTING, "variables are nested",
               MAX_NESTING);
    else
        return true;
    expansion->has_failed = true;
    return false;
}

static void add_word(struct expansion *expansion, const struct object_scope *scope,
                     const struct variable_chain *outer, const struct word *word, word_array *words)
{
    if (!word->is_variable) {
        PUSH(expansion->arena, *words, *word);
        return;
    }
    const struct variable_chain chain = {find_variable(expansion, scope, *word), outer,
                                         outer ? outer->depth + 1 : 1};
    if (!chain.set_line) {
        report_missing_variable(expansion, scope, word);
        return;
    }
    if (!may_read(expansion, &chain, word))
        return;
    for (uint32_t i = 1; i < chain.set_line->words.count; i++) {
        const struct word *value = &chain.set_line->words.items[i];
        if (!spend_nodes(expansion, 1 + value->where.length / 16))
            return;
        const word_array parts = split_words(expansion->arena, value);
        for (uint32_t j = 0; j < parts.count && spend_nodes(expansion, j > 0); j++)
            add_word(expansion, scope, &chain, &parts.items[j], words);
    }
}

/* The first `kept` words stay as they are. */
static word_array replace_variables(struct expansion *expansion, const struct object_scope *scope,
                                    word_array words, uint32_t kept)
{
    word_array replaced = {0};
    for (uint32_t i = 0; i < words.count && spend_nodes(expansion, words.items[i].is_variable);
         i++) {
        if (i < kept)
            PUSH(expansion->arena, replaced, words.items[i]);
        else
            add_word(expansion, scope, NULL, &words.items[i], &replaced);
    }
    return replaced;
}

static bool has_variable(word_array words)
{
    for (uint32_t i = 0; i < words.count; i++)
        if (words.items[i].is_variable)
            return true;
    return false;
}

/* Null if the line has lost all its values. */
static const struct item *finish_line(struct expansion *expansion, const struct object_scope *scope,
                                      const struct item *line)
{
    if (line->kind != ITEM_PROPERTY || !has_variable(line->words) || word_is(&line->name, "set"))
        return line;
    struct item *copy = arena_copy(expansion->arena, line, 1, sizeof *line);
    copy->words = replace_variables(expansion, scope, line->words, 0);
    return copy->words.count > 0 ? copy : NULL;
}

static const struct item *finish_object(struct expansion *expansion,
                                        const struct object_scope *scope)
{
    const struct node *node = scope->object;
    struct item *object = arena_copy(expansion->arena, node->item, 1, sizeof *object);
    object->words = replace_variables(expansion, scope, object->words, node->name != NULL);
    object->items = (item_array){0};
    for (uint32_t i = 0; i < node->own.count && !expansion->has_failed; i++) {
        struct node *inner = node->own.items[i];
        const struct item *item = NULL;
        if (inner->item->kind != ITEM_OBJECT)
            item = finish_line(expansion, scope, inner->item);
        else if (!inner->item->is_abstract)
            item = finish_object(expansion, &(struct object_scope){inner, scope});
        if (item)
            PUSH(expansion->arena, object->items, item);
    }
    return object;
}

const struct item *workspace_expand(struct workspace *workspace, const struct item *object,
                                    struct diagnostics *diagnostics)
{
    struct expansion expansion = {workspace, diagnostics->arena, diagnostics, .root = object};
    struct node *node = inherit(&expansion, object);
    const struct item *expanded = finish_object(&expansion, &(struct object_scope){.object = node});
    return expansion.has_failed ? NULL : expanded;
}
