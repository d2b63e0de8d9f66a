/* Two ways to close the gaps that the dead leave. Each gives how many particles were marked. */
#pragma once

#include "runtime/program/kernel.h"

/* Keeps the order: survivors among the first `mark_count` move towards the end. */
uint32_t compact(struct planes columns, uint32_t column_count, const uint8_t *marks,
                 uint32_t mark_count);

/* Moves the last of the `count` particles into the gaps. Reads the marks eight bytes at a time. */
uint32_t fill_holes(struct planes columns, uint32_t column_count, const uint8_t *marks,
                    uint32_t mark_count, uint32_t count);
