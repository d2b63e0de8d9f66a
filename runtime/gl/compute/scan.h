/* Prefix sums and sorting, of arrays whose lengths only the GPU knows. */
#pragma once

#include "runtime/gl/compute/gpu.h"

/* Words for an array of at most that many items, with its length and its total. */
static inline uint64_t scanned_words(uint64_t most)
{
    return most + 2;
}

/* The same for items of two words, which the entries of a sort are too. */
static inline uint64_t paired_words(uint64_t most)
{
    return 2 * scanned_words(most);
}

void gpu_scan(struct gpu_device *device, struct gpu_view items, uint64_t most);
void gpu_scan_pairs(struct gpu_device *device, struct gpu_view items, uint64_t most);

bool gpu_reserve_sort(struct gpu_device *device, uint32_t most);
/* A stable sort of SCRATCH_ENTRIES, which is then another buffer. Keys have up to `bits` bits. */
void gpu_sort(struct gpu_device *device, uint32_t most, uint32_t bits);
