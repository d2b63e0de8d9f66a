/* A rate that the default quota starves. */
#pragma once

#include "compiler/particle/model.h"

/* For each of the model's layers. It lowers settings again, so the program must be finished. */
void advise_on_quotas(struct model *model, const struct description *description);
