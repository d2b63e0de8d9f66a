/* An object on its way through inheritance (inherit.c, overlay.c) and variables (expand.c). */
#ifndef MOTE_EXPANSION_H
#define MOTE_EXPANSION_H

#include "compiler/front/catalogue.h"

struct expansion {
    struct workspace *workspace;
    struct arena *arena;
    struct diagnostics *diagnostics;
    const struct item *root;
    const struct node *heir; /* the object that is being laid over its parents */
    size_t nodes;
    bool has_failed;
};

typedef ARRAY(struct node *) node_array;

/* An item that may still be changed. Only an object's has more than `item`. */
struct node {
    const struct item *item;
    const char *name;     /* what it pairs by; null if it pairs by place */
    node_array inherited; /* attributes, which come before its own */
    node_array own;       /* its attributes, and all its objects and handlers */
    struct table variables, inherited_variables; /* to `set` lines */
    const struct node *heir; /* the object whose parents `inherited` came from */
    bool is_inherited;
};

/* Counts towards the limit. False once the expansion has failed, for any reason. */
bool spend_nodes(struct expansion *expansion, size_t count);

/* The object with its parents overlaid, at every depth. */
struct node *inherit(struct expansion *expansion, const struct item *object);

/* Uses up the parent. */
void overlay(struct expansion *expansion, struct node *parent, struct node *child);

#endif
