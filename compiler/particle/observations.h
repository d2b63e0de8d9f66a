/* Fills a scope's `observed` as its code is lowered. */
#pragma once

#include "compiler/particle/model.h"

void observe_write(struct model *model, const struct variable *attribute, const struct word *name,
                   struct value value);
void observe_statement(struct model *model, const struct statement *statement);
