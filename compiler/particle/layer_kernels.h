/* Decides the current layer's storage, and makes its graphs into kernels. */
#pragma once

#include "compiler/particle/model.h"
#include "compiler/storage/storage.h"

/* Gives the plan of each slot. */
const struct slot_plan *make_layer_kernels(struct model *model,
                                           struct layer_description *description);
