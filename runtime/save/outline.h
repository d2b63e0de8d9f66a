/* An outline is the part of a description by which a reload matches things up. A save holds an
 * outline, which stands in for the saved version when a restore carries the effect over. */
#pragma once

#include "runtime/program/buffer.h"
#include "runtime/program/version.h"
#include "runtime/save/archive.h"

/* Attributes are kept as their layer's fields, and a child has no value. */
static inline bool is_saved(const struct variable_description *variable)
{
    return variable->member.kind != MOTE_MEMBER_ATTRIBUTE &&
           variable->member.kind != MOTE_MEMBER_CHILD;
}

/* Fields without a name are formulas, or belong to dormant slots. */
static inline bool is_named(const struct field_description *field)
{
    return field->name[0] != '\0';
}

COLD void write_outline(struct archive *archive, const struct description *description);

/* Gives a version whose layers have a column for each field, and whose one kernel reads them. It
 * uses the archive's bytes and the allocator until it is released. Null if the archive fails. */
COLD struct version *read_outline(struct archive *archive, const mote_allocator *allocator);
