/* The `play` statement. */
#pragma once

#include "compiler/particle/model.h"

/* Gives the site to record, and its values: see play_value. Null values after an error. */
const ir_value *lower_play(struct model *model, const struct statement *statement,
                           struct site_description *site);
