/* One program, running on the CPU and on a device side by side. */
#pragma once

#include "tests/support/gpu.h"
#include "tests/support/host.h"

#include <string.h>

/* Particles fly apart, and die at different ages. */
#define SPRAY(rate)                                                                      \
    "emitter Point { name spray\n emission_rate " #rate "\n angle 70\n velocity_min 1\n" \
    "velocity_max 9\n time_to_live_min 0.05\n time_to_live_max 0.3 }\n"

static const float FRAME = 1.0F / 60;

struct pair {
    mote_effect *cpu, *gpu;
};

static inline struct pair start_pair(mote_device *device, const char *body)
{
    mote_program *program = host_program(body);
    return (struct pair){host_effect(program, NULL),
                         host_effect(program, &(mote_effect_desc){.device = device})};
}

static inline void step_pair(struct pair pair, unsigned steps)
{
    host_step(pair.cpu, steps, FRAME);
    host_step(pair.gpu, steps, FRAME);
}

#define assert_on_gpu(effect)                                                    \
    do {                                                                         \
        if (mote_effect_cpu_reason(effect))                                      \
            fail_msg("it is on the CPU, as %s", mote_effect_cpu_reason(effect)); \
    } while (0)

#define assert_on_cpu(effect, words)                                    \
    do {                                                                \
        assert_non_null(mote_effect_cpu_reason(effect));                \
        assert_non_null(strstr(mote_effect_cpu_reason(effect), words)); \
    } while (0)

#define assert_alike(pair) assert_true(host_are_twins((pair).cpu, (pair).gpu))
