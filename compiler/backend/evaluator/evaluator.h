/* Runs kernels a particle at a time: the reference for what every other back end must give. */
#pragma once

#include "compiler/backend/backend.h"

extern const struct backend evaluator_backend;
