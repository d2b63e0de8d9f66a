/* Running one handler: when it applies, what it sees, and what follows a `kill`. */
#pragma once

#include "compiler/particle/model.h"

/* Whether the handler's part is enabled or, for an emitter, whether the particle came from it. */
ir_value handler_applies(struct model *model, const struct handler *handler);

/* Runs the handler where it applies and `condition` holds. True if that may lead to births. */
bool run_handler(struct model *model, const struct handler *handler, ir_value condition);
bool run_when_handler(struct model *model, const struct handler *handler);
void run_signal_handler(struct model *model, const struct handler *handler);
void run_death_handlers(struct model *model, ir_value is_dying, bool has_expired);

/* An expression in the handler's head. */
struct value lower_trigger(struct model *model, const struct handler *handler,
                           const struct expression *expression);
ir_value lower_moment(struct model *model, const struct handler *handler);
const struct variable *signal_of(const struct model *model, const struct handler *handler);
