/* A particle's attributes, as it and its neighbours see them. */
#pragma once

#include "compiler/particle/model.h"

void declare_builtin_attributes(struct model *model);
const struct variable *find_attribute(const struct scope *scope, const char *name);
struct value report_unknown_attribute(struct model *model, const struct scope *scope,
                                      const struct word *name);

/* What the name means in code, unless it is declared there. Null if the script has a use of its own
 * for `orientation` or `scale`, even one that is out of sight. */
const struct variable *find_builtin_attribute(const struct model *model, const struct word *name);

/* What `parent.NAME` means where the parent is of that scope. If any system has its own
 * `orientation` or `scale`, it means that one, and the others have none. */
const struct variable *find_attribute_of_parent(const struct model *model,
                                                const struct scope *scope, const char *name);

static inline bool is_attribute(const struct variable *variable)
{
    return !variable->origin && variable->member.kind == MOTE_MEMBER_ATTRIBUTE;
}

/* `orientation` or `scale`. */
static inline bool is_optional_attribute(const struct variable *variable)
{
    return variable->is_builtin &&
           (variable->address == SLOT_ORIENTATION || variable->address == SLOT_SCALE);
}

static inline bool is_read_only(const struct variable *variable)
{
    return variable->is_builtin && (variable->address == ABSENT || variable->address == SLOT_ID);
}

/* Whether a particle at rest has the `facing` that it last moved with, and not zero. */
static inline bool keeps_heading(const struct scope *scope)
{
    return scope->system->billboard.shape == MOTE_SHAPE_ORIENTED_SELF ||
           scope->system->billboard.shape == MOTE_SHAPE_PERPENDICULAR_SELF;
}

/* `neighbour` is the start of a neighbour's record, or 0 for the particle itself. */
struct value read_attribute(struct model *model, const struct variable *attribute,
                            ir_value neighbour);
struct value read_neighbour(struct model *model, ir_value record, const struct word *name);
void write_attribute(struct model *model, const struct variable *attribute, struct value value);

/* The last age at which the particle is alive. */
ir_value current_expiry(const struct model *model);

/* The size or scale that the bounds allow for. */
ir_value current_extent(const struct model *model);

/* Dormant slots have no field, so this holds only once all the code is lowered. */
uint32_t field_of_slot(const struct scope *scope, uint32_t slot);
