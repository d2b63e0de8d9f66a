/* Objects as changeable trees, on their way through inheritance and $variables. */
#pragma once

#include "compiler/workspace/script.h"

/* The work on one top-level object. */
struct expansion {
    struct workspace *workspace;
    struct arena *arena;
    struct diagnostics *diagnostics;
    const struct item *root;
    size_t nodes;
    bool has_failed;
};

typedef ARRAY(struct node *) node_array;

/* An item that may still be changed. Only an object's node has more than `item`. */
struct node {
    const struct item *item;
    const char *name;       /* pairs it with a parent's block; if null, its position does */
    word_array parents;     /* those not yet overlaid */
    node_array inherited;   /* the parents' attributes, until they are put before `own` */
    node_array own;         /* its attributes, and all its objects and handlers */
    struct table variables; /* to `set` lines */
    bool is_inherited;
};

/* The objects around an item, innermost first. */
struct object_scope {
    struct node *object;
    const struct object_scope *outer;
};

/* The variable's `set` line in the innermost object that has one, or null. */
const struct item *variable_in_scope(const struct object_scope *scope, const char *name);

/* Counts towards the limit. False once the expansion has failed, for any reason. */
bool spend_nodes(struct expansion *expansion, size_t count);
size_t node_cost(const struct item *item);
struct node *node_create(struct expansion *expansion, const struct item *item);
