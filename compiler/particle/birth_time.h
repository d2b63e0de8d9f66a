/* In an emitter's settings and type, `time` is the moment of the birth. */
#pragma once

#include "compiler/particle/model.h"

/* The step's end, less the BIRTH_LAG that the runtime gives. */
ir_value moment_of_birth(struct model *model);

enum time_use {
    TIME_UNUSED,
    TIME_USED,
    TIME_CORRECTED /* the script works the moment out by itself, as in `time - dt` */
};

/* What the code that has been lowered so far does with `model->time`. */
enum time_use use_of_time(const struct model *model);
