/* Kernels that only look at the particles: for drawing, for the host, and for each other. */
#pragma once

#include "compiler/particle/model.h"

struct graph *lower_draw(struct model *model);
struct graph *lower_read(struct model *model);
struct graph *lower_bounds(struct model *model);
struct graph *lower_snapshot(struct model *model);
struct graph *lower_lineage(struct model *model);

bool sorts_by_distance(const mote_billboard *billboard);

/* The first of the read kernel's fields for an attribute. The slots come first, then formulas. */
uint32_t field_of(const struct scope *scope, const struct variable *attribute);
enum { FORMULA_FIELDS = 5 };
