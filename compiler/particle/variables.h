/* Params and attributes. Each takes the type of its first value, unless it states one. */
#pragma once

#include "compiler/particle/model.h"

/* Declares the params and attributes that the current system states itself. */
void declare_own_items(struct model *model);
void declare_item(struct model *model, const struct item *item, const struct part *part);
struct variable *add_param(struct model *model, const char *name, struct value value);
bool read_range(struct model *model, const struct item *declaration, float *low, float *high);

struct value initial_value(struct model *model, const struct variable *variable);
/* What one particle gives to a sum(), lowest() or highest(). */
struct value total_term(struct model *model, const struct item *item, const struct part *part);

void report_long_message(struct model *model, struct location where);
