/* workspace_expand: overlays an object's parents, then turns its nodes back into items and replaces
 * their $variables. */
#include "compiler/workspace/imports.h"
#include "compiler/workspace/overlay.h"

/* The parents that are being resolved, or the `set` lines that are being read, innermost first. */
struct chain {
    const struct item *item;
    const struct chain *outer;
    int depth;
};

static const struct chain_limit {
    enum diagnostic_id cycle;
    const char *too_deep;
    int depth;
} parent_limit = {ERROR_PARENT_CYCLE, "parents are chained", 256},
  variable_limit = {ERROR_VARIABLE_CYCLE, "variables are nested", MAX_NESTING};

/* Fails the expansion if the newest link, which `name` leads to, closes a cycle or is too deep. */
static bool may_follow(struct expansion *expansion, const struct chain *chain,
                       const struct word *name, const struct chain_limit *limit)
{
    const struct chain *link = chain->outer;
    while (link && link->item != chain->item)
        link = link->outer;
    if (link)
        report(expansion->diagnostics, name->where, limit->cycle, name->text);
    else if (chain->depth > limit->depth)
        report(expansion->diagnostics, name->where, ERROR_NESTING, limit->too_deep, limit->depth);
    else
        return true;
    expansion->has_failed = true;
    return false;
}

/* ---- Parents ---- */

/* A file of materials is read quietly, so a material's diagnostics are reported when it is used. */
static void report_syntax(struct expansion *expansion, const struct item *object)
{
    const struct script *script = script_of(object->where);
    if (script->reported == LOAD_REQUIRED && !object->is_broken)
        return;
    const size_t errors = expansion->diagnostics->errors;
    for (uint32_t i = 0; i < script->tree.diagnostics.list.count; i++) {
        const struct diagnostic *diagnostic = &script->tree.diagnostics.list.items[i];
        if (diagnostic->where.offset >= object->where.offset &&
            diagnostic->where.offset < object->end)
            report_again(expansion->diagnostics, diagnostic);
    }
    if (object->is_broken && expansion->diagnostics->errors == errors)
        report(expansion->diagnostics, object->where, ERROR_SYNTAX,
               "there is a syntax error in this block");
    expansion->has_failed |= object->is_broken;
}

static void report_missing_parent(struct expansion *expansion, const struct word *name)
{
    struct diagnostics *diagnostics = expansion->diagnostics;
    struct script *script = script_of(name->where);
    for (uint32_t i = 0; script->loaded != LOAD_REQUIRED && i < script->imports.count; i++)
        if (!script->imports.items[i].script)
            report_missing_import(expansion->workspace, &script->imports.items[i], diagnostics);

    report(diagnostics, name->where, WARNING_MISSING_PARENT, name->text);
    if (!hint_parent_name(expansion->workspace, name, diagnostics))
        hint(diagnostics,
             "a parent stands at the top level of a file; if that is another file, write: "
             "import * from FILE");
}

static void compare_with_ogre(struct expansion *expansion, const struct word *name,
                              const struct item *parent)
{
    struct diagnostics *diagnostics = expansion->diagnostics;
    if (name->is_quoted) {
        report(diagnostics, name->where, WARNING_OGRE_MISREADS, "a parent's name in quotes");
        hint(diagnostics, "give the parent a name that needs none");
    } else if (parent->parents.count > 0 && parent->where.source == name->where.source &&
               parent->where.offset > name->where.offset) {
        report(diagnostics, name->where, WARNING_OGRE_MISREADS,
               "a parent that is defined further down, and has parents of its own");
        hint(diagnostics, "move the parent above this block");
    }
}

static struct node *resolve(struct expansion *expansion, const struct chain *lineage,
                            unsigned nesting);

static void take_from_parent(struct expansion *expansion, const struct chain *lineage,
                             const struct word *name, const struct object_scope *child,
                             unsigned nesting)
{
    const struct item *parent =
        find_parent(expansion->workspace, child->object->item, name, expansion->arena);
    if (!parent) {
        report_missing_parent(expansion, name);
        return;
    }
    const struct chain longer = {parent, lineage, lineage->depth + 1};
    if (!may_follow(expansion, &longer, name, &parent_limit))
        return;
    const struct node *resolved = resolve(expansion, &longer, nesting);
    if (expansion->has_failed)
        return;
    compare_with_ogre(expansion, name, parent);
    overlay(expansion, resolved, child);
}

static void put_inherited_first(struct arena *arena, struct node *node)
{
    if (node->inherited.count == 0)
        return;
    for (uint32_t i = 0; i < node->own.count; i++)
        PUSH(arena, node->inherited, node->own.items[i]);
    node->own = node->inherited;
    node->inherited = (node_array){0};
}

/* From the outside in, so that a block's own parents beat what its system's parents gave it. */
static void take_from_parents(struct expansion *expansion, const struct chain *lineage,
                              const struct object_scope *scope, unsigned nesting)
{
    struct node *node = scope->object;
    if (nesting > MAX_NESTING) {
        report(expansion->diagnostics, node->item->where, ERROR_NESTING,
               "with their parents, blocks are nested", MAX_NESTING);
        expansion->has_failed = true;
    }
    for (uint32_t i = 0; i < node->parents.count && spend_nodes(expansion, node_cost(node->item));
         i++)
        take_from_parent(expansion, lineage, &node->parents.items[i], scope, nesting);
    node->parents = (word_array){0};
    for (uint32_t i = 0; i < node->own.count && !expansion->has_failed; i++)
        if (node->own.items[i]->item->kind == ITEM_OBJECT)
            take_from_parents(expansion, lineage, &(struct object_scope){node->own.items[i], scope},
                              nesting + 1);
    put_inherited_first(expansion->arena, node);
}

static struct node *resolve(struct expansion *expansion, const struct chain *lineage,
                            unsigned nesting)
{
    report_syntax(expansion, lineage->item);
    struct node *node = node_create(expansion, lineage->item);
    take_from_parents(expansion, lineage, &(struct object_scope){.object = node}, nesting);
    return node;
}

/* ---- Variables ---- */

static const void *variable_in(struct script *script, void *name)
{
    return table_get(&script->variables, name);
}

static const struct item *find_variable(struct expansion *expansion,
                                        const struct object_scope *scope, const char *name)
{
    const struct item *set_line = variable_in_scope(scope, name);
    if (set_line)
        return set_line;
    return search_imports(expansion->workspace, script_of(expansion->root->where), NULL,
                          variable_in, (void *)name);
}

static struct symbol variable_symbol(const struct item *set_line)
{
    return declared_symbol(&set_line->words.items[0]);
}

static void offer_variables(struct workspace *workspace, const struct table *variables,
                            struct suggestion *suggestion)
{
    for (uint32_t i = 0; i < variables->capacity && may_suggest(workspace); i++)
        if (variables->entries[i].name)
            suggestion_offer_symbol(suggestion, variable_symbol(variables->entries[i].value));
}

static void report_missing_variable(struct expansion *expansion, const struct object_scope *scope,
                                    const struct word *name)
{
    report(expansion->diagnostics, name->where, WARNING_MISSING_VARIABLE, name->text);
    if (!expansion->diagnostics->was_listed)
        return;
    struct suggestion suggestion = suggestion_for(name, SYMBOL_DECLARED);
    for (; scope; scope = scope->outer)
        offer_variables(expansion->workspace, &scope->object->variables, &suggestion);
    offer_variables(expansion->workspace, &script_of(name->where)->variables, &suggestion);
    if (!hint_suggestion(expansion->diagnostics, &suggestion))
        hint(expansion->diagnostics, "write: set %s VALUE", name->text);
}

static void add_word(struct expansion *expansion, const struct object_scope *scope,
                     const struct chain *outer, const struct word *word, word_array *words)
{
    if (!word->is_variable) {
        PUSH(expansion->arena, *words, *word);
        return;
    }
    const struct chain chain = {find_variable(expansion, scope, word->text), outer,
                                outer ? outer->depth + 1 : 1};
    if (!chain.item) {
        report_missing_variable(expansion, scope, word);
        return;
    }
    observe_use(word, variable_symbol(chain.item));
    if (!may_follow(expansion, &chain, word, &variable_limit))
        return;
    for (uint32_t i = 1; i < chain.item->words.count; i++) {
        const struct word *value = &chain.item->words.items[i];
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
    struct node *node = resolve(&expansion, &(struct chain){.item = object}, 1);
    const struct item *expanded = finish_object(&expansion, &(struct object_scope){.object = node});
    return expansion.has_failed ? NULL : expanded;
}
