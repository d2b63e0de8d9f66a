/* Kernels that run once for the system, not for each particle. */
#pragma once

#include "compiler/particle/model.h"

uint32_t lower_initialise_kernel(struct model *model);
uint32_t lower_settings_kernel(struct model *model);
void lower_system_handlers(struct model *model);
