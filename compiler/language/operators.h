/* Arithmetic and comparisons, on scalars and vectors alike. */
#pragma once

#include "compiler/language/lowering.h"

/* Brings two numbers to one type, widening a scalar beside a vector. */
bool unify(struct lowering *lowering, struct value *a, struct value *b, const char *operation,
           struct location where);
struct value apply_unary(struct lowering *lowering, enum operator_kind op, struct value a,
                         struct location where);
struct value apply_binary(struct lowering *lowering, enum operator_kind op, struct value a,
                          struct value b, struct location where);
