#include "compiler/workspace/overlay.h"

enum { MAX_PATTERN_BYTES = 256, NONE = -1 };

/* A parent's variable is only a default: it is not taken if the child sees one in any object. */
static void inherit_variables(struct arena *arena, const struct table *variables,
                              const struct object_scope *child)
{
    for (uint32_t i = 0; i < variables->capacity; i++) {
        const struct table_entry entry = variables->entries[i];
        if (entry.name && !variable_in_scope(child, entry.name))
            table_put(arena, &child->object->variables, entry.name, entry.value);
    }
}

static struct node *node_copy(struct expansion *expansion, const struct node *node);

static node_array copy_nodes(struct expansion *expansion, node_array nodes)
{
    node_array copies = {0};
    for (uint32_t i = 0; i < nodes.count && spend_nodes(expansion, 1); i++)
        PUSH(expansion->arena, copies, node_copy(expansion, nodes.items[i]));
    return copies;
}

static struct node *node_copy(struct expansion *expansion, const struct node *node)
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

/* One of the parent's blocks or handlers. */
struct parent_part {
    struct node *node;
    struct parent_part *next_alike; /* the next with the same class and name */
    int index, partner;             /* its partner's index among the child's nodes */
};

struct pairing {
    struct expansion *expansion;
    const struct object_scope *scope; /* the child's */
    ARRAY(struct parent_part) parts;
    struct table first_alike; /* from a class and a name to the first that may be unpaired */
    int furthest_named;
    node_array children;
};

static bool is_object(const struct node *node)
{
    return node->item->kind == ITEM_OBJECT;
}

static const char *key_of(struct arena *arena, const struct node *node)
{
    const char *class = node->item->name.text;
    return node->name ? arena_format(arena, "%s\n%s", class, node->name) : class;
}

/* Hands the parent's attributes to the child, and leaves the rest to be paired. */
static void divide_parent(struct pairing *pairing, const struct node *parent, struct node *child)
{
    struct arena *arena = pairing->expansion->arena;
    for (uint32_t i = 0; i < parent->own.count; i++) {
        struct node *node = parent->own.items[i];
        const struct parent_part part = {node, NULL, (int)pairing->parts.count, NONE};
        if (is_object(node) || node->item->kind == ITEM_HANDLER)
            PUSH(arena, pairing->parts, part);
        else
            PUSH(arena, child->inherited, node);
    }
    for (uint32_t i = pairing->parts.count; i-- > 0;) {
        struct parent_part *part = &pairing->parts.items[i];
        if (!is_object(part->node))
            continue;
        const char *key = key_of(arena, part->node);
        part->next_alike = (struct parent_part *)table_get(&pairing->first_alike, key);
        table_put(arena, &pairing->first_alike, key, part);
    }
}

static void warn_of_other_type(struct diagnostics *diagnostics, const struct node *parent,
                               const struct node *child)
{
    const word_array old = parent->item->words, new = child->item->words;
    if (child->name || old.count == 0 || new.count == 0 || word_is(new.items, old.items[0].text))
        return;
    report(diagnostics, new.items[0].where, WARNING_PAIRED_BY_PLACE, new.items[0].text,
           child->item->name.text, old.items[0].text);
    hint(diagnostics, "to add one, first repeat the parent's, as in: %s %s { }",
         child->item->name.text, old.items[0].text);
}

static void pair(struct pairing *pairing, struct parent_part *part, struct node *child)
{
    part->partner = (int)pairing->children.count;
    if (child->name && part->index > pairing->furthest_named)
        pairing->furthest_named = part->index;
    /* Blocks that pair by name must keep one name. */
    if (child->name && child->item->words.count && part->node->item->words.count)
        observe_use(name_of(child->item), declared_symbol(name_of(part->node->item)));
    warn_of_other_type(pairing->expansion->diagnostics, part->node, child);
    overlay(pairing->expansion, part->node, &(struct object_scope){child, pairing->scope});
}

static void find_partner(struct pairing *pairing, struct node *child)
{
    struct arena *arena = pairing->expansion->arena;
    const char *key = key_of(arena, child);
    struct parent_part *part = (struct parent_part *)table_get(&pairing->first_alike, key);
    if (!part)
        return;
    while (part &&
           (part->partner != NONE || (!child->name && part->index < pairing->furthest_named)))
        part = part->next_alike;
    table_put(arena, &pairing->first_alike, key, part);
    if (part)
        pair(pairing, part, child);
}

/* '*' stands for any run of characters. */
static bool matches(const char *pattern, const char *name)
{
    const char *star = NULL, *retry = NULL;
    while (*name) {
        if (*pattern == '*') {
            star = ++pattern;
            retry = name;
        } else if (*pattern == *name) {
            pattern++;
            name++;
        } else if (star) {
            pattern = star;
            name = ++retry;
        } else {
            return false;
        }
    }
    return pattern[strspn(pattern, "*")] == '\0';
}

static bool is_pattern(const struct node *node)
{
    return node->name && strchr(node->name, '*') && strlen(node->name) < MAX_PATTERN_BYTES;
}

/* The block is copied once for each match, under the match's name. */
static void spread_pattern(struct pairing *pairing, const struct node *child)
{
    struct expansion *expansion = pairing->expansion;
    for (uint32_t i = 0; i < pairing->parts.count && spend_nodes(expansion, 1); i++) {
        struct parent_part *part = &pairing->parts.items[i];
        const char *name = part->node->name ? part->node->name : "";
        if (!is_object(part->node) || !word_is(&part->node->item->name, child->item->name.text) ||
            strnlen(name, MAX_PATTERN_BYTES) == MAX_PATTERN_BYTES || !matches(child->name, name) ||
            part->partner != NONE)
            continue;
        struct node *copy = node_copy(expansion, child);
        copy->item = part->node->item;
        copy->name = part->node->name;
        pair(pairing, part, copy);
        PUSH(expansion->arena, pairing->children, copy);
    }
}

static void pair_children(struct pairing *pairing, node_array children)
{
    for (uint32_t i = 0; i < children.count; i++) {
        struct node *child = children.items[i];
        if (is_pattern(child)) {
            spread_pattern(pairing, child);
            continue;
        }
        if (is_object(child))
            find_partner(pairing, child);
        PUSH(pairing->expansion->arena, pairing->children, child);
    }
}

/* The index of the child's node after which the parent's first nodes go, or NONE for the front. A
 * parent that has only handlers goes after what earlier parents gave, so its handlers run later. */
static int first_anchor(const struct pairing *pairing)
{
    for (uint32_t i = 0; i < pairing->parts.count; i++)
        if (is_object(pairing->parts.items[i].node))
            return NONE;
    int anchor = NONE;
    for (uint32_t i = 0; i < pairing->children.count; i++)
        if (pairing->children.items[i]->is_inherited)
            anchor = (int)i;
    return anchor;
}

static node_array merge(const struct pairing *pairing)
{
    struct arena *arena = pairing->expansion->arena;
    /* The parent's unpaired nodes: those for the front, then those after each child node. */
    node_array *followers = NEW_ARRAY(arena, node_array, pairing->children.count + 1);
    int anchor = first_anchor(pairing);
    for (uint32_t i = 0; i < pairing->parts.count; i++) {
        const struct parent_part *part = &pairing->parts.items[i];
        part->node->is_inherited = true;
        if (part->partner != NONE)
            anchor = part->partner;
        else
            PUSH(arena, followers[anchor + 1], part->node);
    }

    node_array merged = {0};
    for (uint32_t i = 0; i <= pairing->children.count; i++) {
        if (i > 0)
            PUSH(arena, merged, pairing->children.items[i - 1]);
        for (uint32_t j = 0; j < followers[i].count; j++)
            PUSH(arena, merged, followers[i].items[j]);
    }
    return merged;
}

void overlay(struct expansion *expansion, const struct node *parent,
             const struct object_scope *child)
{
    /* Nodes were counted when they were made, but a long chain moves them many times. */
    const size_t moved = parent->own.count + parent->variables.count + child->object->own.count;
    if (!spend_nodes(expansion, moved / 16))
        return;
    inherit_variables(expansion->arena, &parent->variables, child);

    struct pairing pairing = {.expansion = expansion, .scope = child};
    divide_parent(&pairing, parent, child->object);
    pair_children(&pairing, child->object->own);
    child->object->own = merge(&pairing);
}
