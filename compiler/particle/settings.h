/* The value of an emitter's or affector's setting: plain words, an expression, or its default. */
#pragma once

#include "compiler/particle/model.h"

/* `self.name`, in a frame that has a `self`. */
struct value read_self(struct model *model, const struct word *name);
struct value setting_as(struct model *model, const struct part *part, const char *name,
                        enum type type);

/* Reads each setting once, to report its mistakes and to make the params that are exposed. */
void declare_settings(struct model *model, const struct part *part);

/* Evaluates, as the handler begins, the settings that its body will use. */
void evaluate_settings(struct model *model, const struct handler *handler,
                       void (*lower_body)(struct model *, const struct handler *));
