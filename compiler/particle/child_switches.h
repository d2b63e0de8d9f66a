/* The switch of a child, which stops the births of all the emitters within it. */
#pragma once

#include "compiler/particle/model.h"

/* For every child. All parts must be declared first, since their names come before a child's. */
void declare_child_switches(struct model *model);

/* The present scope's `enabled`, as a bool. It has no type after an error. */
struct value lower_child_condition(struct model *model);

/* Whether `scope` is `outer`, or a child of it at any depth. */
bool is_within(const struct scope *scope, const struct scope *outer);
