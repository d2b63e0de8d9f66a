/* What the CPU learns of the GPU's work: late, from a copy that each step leaves, or at once. */
#pragma once

#include "runtime/gl/compute/gpu.h"

/* Lays the control buffer out, and makes it. False on failure. */
bool gpu_begin_reports(struct gpu_system *system);
void gpu_free_reports(struct gpu_system *system);

/* At the start of a step, and at its end. */
void gpu_open_report(struct gpu_system *system);
void gpu_close_report(struct gpu_system *system);

/* Waits for the oldest late report, brings the executors up to it, and gives its messages. */
const struct buffer *gpu_take_report(struct gpu_system *system);

/* Waits for all that has been dispatched, and gives the step's report so far, which is followed by
 * its words. It lasts until the next of these calls. */
const struct step_report *gpu_peek_at_report(struct gpu_system *system);

/* In lockstep: waits, makes the counts exact, and takes the events so far. */
const struct records *gpu_catch_up(struct gpu_system *system);

static inline const uint32_t *words_of(const struct step_report *report)
{
    return (const uint32_t *)(report + 1);
}

static inline uint64_t wide_number(const uint32_t words[2])
{
    return (uint64_t)words[1] << 32 | words[0];
}

/* As value_of_key in shaders/common.glsl. */
static inline scalar value_of_key(uint32_t key)
{
    const uint32_t sign = 1U << 31;
    return (scalar){key & sign ? key ^ sign : ~key};
}
