/* Lays a child over its parent, by Ogre's rules.
 *
 * The parent's attributes go first. Blocks pair by name, or else by place, and each pair is
 * overlaid in turn. A parent's block that has no partner follows the partner of the one before it.
 * Handlers are placed in the same way, which keeps their order among the affectors. */
#pragma once

#include "compiler/workspace/node.h"

/* The child is the scope's innermost object. The parent's nodes are moved, not copied. */
void overlay(struct expansion *expansion, const struct node *parent,
             const struct object_scope *child);
