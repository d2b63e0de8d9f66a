/* Clocks and medians. Costs are nanoseconds for each particle and step. */
#pragma once

#include <stddef.h>
#include <time.h>

#define STEP_SECONDS (1.0F / 60)

_Noreturn void give_up(const char *what);
__attribute__((returns_nonnull)) void *allocate(size_t bytes); /* gives up if there is none */
double seconds_on(clockid_t clock);
double median(double *values, size_t count);

/* The median of several batches of calls. `step` gives the number of particles that it handled. */
double measure(size_t (*step)(void *subject), void *subject, unsigned steps, clockid_t clock);
