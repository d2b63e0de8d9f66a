#include "compiler/workspace/inherit.h"

#include "compiler/workspace/imports.h"
#include "compiler/workspace/overlay.h"

enum { MAX_ANCESTORS = 256 };

/* The top-level objects that are being resolved, innermost first. */
struct lineage {
    const struct item *object;
    const struct lineage *outer;
    unsigned ancestors;
};

/* A file of materials is read quietly, so a material's diagnostics are reported when it is used. */
static void report_syntax(struct expansion *expansion, const struct item *object)
{
    const struct script *script = script_of(object->where);
    if (script->has_reported_diagnostics && !object->is_broken)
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
    for (uint32_t i = 0; !script->is_loaded && i < script->imports.count; i++)
        if (!script->imports.items[i].script)
            report_missing_import(&script->imports.items[i], diagnostics);

    struct suggestion suggestion = {.wanted = name->text};
    report(diagnostics, name->where, WARNING_MISSING_PARENT, name->text);
    if (diagnostics->was_listed)
        suggest_objects(expansion->workspace, script, &suggestion);
    if (!hint_suggestion(diagnostics, &suggestion))
        hint(diagnostics, "if it is in another file, write: import * from FILE");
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

static bool may_inherit(struct expansion *expansion, const struct lineage *lineage,
                        const struct word *name, const struct item *parent)
{
    const struct lineage *link = lineage;
    while (link && link->object != parent)
        link = link->outer;
    if (link)
        report(expansion->diagnostics, name->where, ERROR_PARENT_CYCLE, name->text);
    else if (lineage->ancestors >= MAX_ANCESTORS)
        report(expansion->diagnostics, name->where, ERROR_NESTING, "parents are chained",
               MAX_ANCESTORS);
    else
        return true;
    expansion->has_failed = true;
    return false;
}

static struct node *resolve(struct expansion *expansion, const struct lineage *lineage,
                            unsigned nesting);

static void take_from_parent(struct expansion *expansion, const struct lineage *lineage,
                             const struct word *name, const struct object_scope *child,
                             unsigned nesting)
{
    const struct item *parent =
        find_parent(expansion->workspace, child->object->item, name, expansion->arena);
    if (!parent) {
        report_missing_parent(expansion, name);
        return;
    }
    if (!may_inherit(expansion, lineage, name, parent))
        return;
    const struct node *resolved =
        resolve(expansion, &(struct lineage){parent, lineage, lineage->ancestors + 1}, nesting);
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
static void take_from_parents(struct expansion *expansion, const struct lineage *lineage,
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

static struct node *resolve(struct expansion *expansion, const struct lineage *lineage,
                            unsigned nesting)
{
    report_syntax(expansion, lineage->object);
    struct node *node = node_create(expansion, lineage->object);
    take_from_parents(expansion, lineage, &(struct object_scope){.object = node}, nesting);
    return node;
}

struct node *inherit(struct expansion *expansion, const struct item *object)
{
    return resolve(expansion, &(struct lineage){.object = object}, 1);
}
