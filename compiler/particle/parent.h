/* What a newborn knows of the particle that emitted it. */
#pragma once

#include "compiler/particle/model.h"

struct value read_parent(struct model *model, const struct word *name);
ir_value parent_field(struct model *model, enum ir_type type, uint32_t field);

/* Makes room among a parent's fields for the direction of an `emit ... towards`. */
void add_aim_field(struct model *model);

/* The particle as its offspring will see it: parent_size values. */
ir_value *describe_as_parent(struct model *model);

/* Whether any code has read `parent.NAME`. */
bool is_read_of_parents(const struct model *model, const char *name);
