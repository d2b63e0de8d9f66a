/* The limits to aim for: fountain/100k written in AVX2 by hand, and a 16-bit radix sort. */
#pragma once

#include <stddef.h>

/* 0 where the CPU lacks AVX2. */
double measure_fountain_by_hand(unsigned warm_up, unsigned steps);

/* Sorting the instances by depth, and copying them out in that order. */
double measure_sort_by_hand(size_t count, unsigned steps);
