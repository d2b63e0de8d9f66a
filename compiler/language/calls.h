/* Calls. A function is expanded where it is called, so it sees the same environment. */
#pragma once

#include "compiler/language/builtins.h"

struct value lower_call(struct lowering *lowering, const struct expression *expression);

/* Calls a function of the prelude. */
struct value call_stock(struct lowering *lowering, const char *name, struct value *arguments,
                        uint32_t count);

/* Whether the expression calls that name, and the user has not given the name a meaning. */
bool is_builtin_call(struct lowering *lowering, const struct expression *expression,
                     const char *name);

/* Reports the mistakes of a function that nothing calls. */
void check_function_alone(struct lowering *lowering, const struct item *function);

bool check_argument_count(struct lowering *lowering, const struct call *call, uint32_t fewest,
                          uint32_t most);
void hint_at_signature(struct lowering *lowering, const struct item *function_or_signal);

/* Has been offered every function that could be called in place of the name. */
struct suggestion suggest_functions(const struct lowering *lowering, const struct word *name);

/* The form of a stock function that takes `count` arguments, if that is not its first; or null. */
const struct item *find_other_form(struct workspace *workspace, struct arena *arena,
                                   const char *name, uint32_t count);

/* As "mix(float a, float b, float t)". */
const char *signature_of(struct arena *arena, const char *name,
                         const struct item *function_or_signal);
