#include "compiler/workspace/node.h"

const struct item *variable_in_scope(const struct object_scope *scope, const char *name)
{
    const struct item *set_line = NULL;
    for (; scope && !set_line; scope = scope->outer)
        set_line = table_get(&scope->object->variables, name);
    return set_line;
}

void inherit_variables(struct arena *arena, const struct table *variables,
                       const struct object_scope *child)
{
    for (uint32_t i = 0; i < variables->capacity; i++) {
        const struct table_entry entry = variables->entries[i];
        if (entry.name && !variable_in_scope(child, entry.name))
            table_put(arena, &child->object->variables, entry.name, entry.value);
    }
}

bool spend_nodes(struct expansion *expansion, size_t count)
{
    expansion->nodes += count;
    if (expansion->nodes > MAX_SYSTEM_NODES && !expansion->has_failed) {
        const struct word *name = &expansion->root->words.items[0];
        report(expansion->diagnostics, name->where, ERROR_EXPANSION_SIZE, name->text,
               MAX_SYSTEM_NODES);
        expansion->has_failed = true;
    }
    return !expansion->has_failed;
}

/* A long line costs as much as several nodes, since its words are hashed or copied at each use. */
size_t node_cost(const struct item *item)
{
    return 1 + item->where.length / 256;
}

struct node *node_create(struct expansion *expansion, const struct item *item)
{
    struct node *node = NEW(expansion->arena, struct node);
    node->item = item;
    node->parents = item->parents;
    /* An emitter's or an affector's first word is its type. */
    if (item->kind == ITEM_OBJECT && item->words.count > 0 && !word_is(&item->name, "emitter") &&
        !word_is(&item->name, "affector"))
        node->name = item->words.items[0].text;

    for (uint32_t i = 0; i < item->items.count; i++) {
        const struct item *inner = item->items.items[i];
        if (!spend_nodes(expansion, node_cost(inner)))
            break;
        if (is_set_line(inner))
            table_put(expansion->arena, &node->variables, inner->words.items[0].text, inner);
        else
            PUSH(expansion->arena, node->own, node_create(expansion, inner));
    }
    return node;
}

static node_array copy_nodes(struct expansion *expansion, node_array nodes)
{
    node_array copies = {0};
    for (uint32_t i = 0; i < nodes.count && spend_nodes(expansion, 1); i++) {
        struct node *copy = node_copy(expansion, nodes.items[i]);
        PUSH(expansion->arena, copies, copy);
    }
    return copies;
}

struct node *node_copy(struct expansion *expansion, const struct node *node)
{
    struct node *copy = arena_copy(expansion->arena, node, 1, sizeof *node);
    copy->inherited = copy_nodes(expansion, node->inherited);
    copy->own = copy_nodes(expansion, node->own);
    copy->variables = (struct table){0};
    if (spend_nodes(expansion, node->variables.count))
        inherit_variables(expansion->arena, &node->variables,
                          &(struct object_scope){.object = copy});
    return copy;
}
