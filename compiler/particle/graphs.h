/* Starting and ending the code of one kernel. */
#pragma once

#include "compiler/particle/model.h"

/* A pass is any kernel over the live particles other than the update. */
extern const struct context system_context, birth_context, update_context, pass_context;

bool has_particle(const struct model *model);
/* Where an `emit` or a `play` with no `at` happens: at the particle, or else at the origin. */
struct value default_place(struct model *model);

struct ir_function *begin_graph(struct model *model, const struct context *context,
                                const char *name);
struct graph *end_graph(struct model *model);

void key_random_numbers(struct model *model, enum state_address key);
/* Takes 0 when no handler is being repeated. */
void set_firing(struct model *model, ir_value firing);
void move_particle(struct model *model, ir_value seconds);
