#include "compiler/workspace/node.h"

const struct item *variable_in_scope(const struct object_scope *scope, const char *name)
{
    const struct item *set_line = NULL;
    for (; scope && !set_line; scope = scope->outer)
        set_line = table_get(&scope->object->variables, name);
    return set_line;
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
