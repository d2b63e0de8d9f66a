/* Type checking: turning a value into the type that is wanted, or saying why not. */
#pragma once

#include "compiler/language/lowering.h"

struct value report_mismatch(struct lowering *lowering, struct location where, const char *expected,
                             struct value found);

/* One of the types that a variable can hold. */
enum type named_type(struct lowering *lowering, const struct word *name);

/* Makes only the conversions that lose nothing: int to float, and a whole literal to int. */
struct value convert(struct lowering *lowering, struct value value, enum type type,
                     struct location where);

/* What a variable that states no type holds: `id * 10` is a float, as its literal is. */
struct value infer(struct lowering *lowering, struct value value);

/* For counts and indices, which take any number. */
struct value convert_to_count(struct lowering *lowering, struct value value, struct location where);

/* Takes a vec4, or a vec3 as an opaque colour. */
struct value convert_to_colour(struct lowering *lowering, struct value value,
                               struct location where);
