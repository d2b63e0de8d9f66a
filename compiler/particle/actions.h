/* Statements that reach beyond the particle. Kernels record them, and the runtime acts on them. */
#pragma once

#include "compiler/particle/model.h"

/* emit, start, play, signal, notify, enable and disable. */
void lower_action(struct model *model, const struct statement *statement);
void start_carried_emitter(struct model *model, const struct part *emitter);

/* Records where and when the particle dies, if anything may be attached to it. */
void tell_followers_of_death(struct model *model);
