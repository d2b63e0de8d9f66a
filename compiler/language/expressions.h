/* Expressions, other than names and calls. */
#pragma once

#include "compiler/language/frames.h"

struct value lower_expression(struct lowering *lowering, const struct expression *expression);
struct value lower_as(struct lowering *lowering, const struct expression *expression,
                      enum type type);

/* Lowers an expression in a frame of its own, where it sees no locals. */
struct value lower_alone(struct lowering *lowering, const struct expression *expression,
                         struct frame frame);

/* Whether a member picks components, and is not something that the environment reads. */
bool is_swizzle(struct lowering *lowering, const struct expression *member);

/* Lists the components that a swizzle picks, and gives how many; 0 after an error. */
uint32_t read_swizzle(struct lowering *lowering, const struct word *swizzle, enum type type,
                      uint32_t picks[4]);
