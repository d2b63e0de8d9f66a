/* An object on its way through inheritance (inherit.c, overlay.c) and variables (expand.c). */
#pragma once

#include "compiler/workspace/workspace_state.h"

struct expansion {
    struct workspace *workspace;
    struct arena *arena;
    struct diagnostics *diagnostics;
    const struct item *root;
    size_t nodes;
    bool has_failed;
};

typedef ARRAY(struct node *) node_array;

/* An item that may still be changed. Only an object's has more than `item`. */
struct node {
    const struct item *item;
    const char *name;       /* what it pairs by; null if it pairs by place */
    word_array parents;     /* those not yet overlaid */
    node_array inherited;   /* attributes, until they are put before its own */
    node_array own;         /* its attributes, and all its objects and handlers */
    struct table variables; /* to `set` lines */
    bool is_inherited;
};

/* The objects around an item, innermost first. */
struct scope {
    struct node *object;
    const struct scope *outer;
};

/* The `set` line of the nearest of them that has one, or null. */
static inline const struct item *variable_in_scope(const struct scope *scope, const char *name)
{
    const struct item *setting = NULL;
    for (; scope && !setting; scope = scope->outer)
        setting = table_get(&scope->object->variables, name);
    return setting;
}

/* Counts towards the limit. False once the expansion has failed, for any reason. */
bool spend_nodes(struct expansion *expansion, size_t count);

/* The object with its parents overlaid, at every depth. */
struct node *inherit(struct expansion *expansion, const struct item *object);

/* The child is the scope's innermost object. Uses up the parent. */
void overlay(struct expansion *expansion, const struct node *parent, const struct scope *child);
