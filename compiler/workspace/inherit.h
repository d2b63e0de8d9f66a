/* Follows an object's parents, and theirs. */
#pragma once

#include "compiler/workspace/node.h"

/* The object with its parents overlaid, at every depth. */
struct node *inherit(struct expansion *expansion, const struct item *object);
