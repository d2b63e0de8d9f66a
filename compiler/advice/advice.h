/* Notes on a system that is valid, and surely not what was meant. */
#pragma once

#include "compiler/particle/lower_system.h"

void give_advice(const struct lowered_system *lowered);
