/* What --set and --signal feed to an effect. Every failure here has been reported. */
#pragma once

#include "cli/common/options.h"

#include <mote_compiler.h>

extern const struct value_type assignment_value; /* struct words, each NAME=VALUE */
extern const struct value_type signal_value;     /* struct words, each T:NAME[=ARGUMENTS] */

/* Makes a param of the setting, if the assignment's name is OWNER.SETTING. */
bool expose_assigned_setting(mote_library *library, const char *system, const char *assignment);

/* Sets a param or a switch of each effect. */
bool apply_assignment(const char *assignment, mote_effect *const *effects, size_t count);

struct timed_signal {
    double time;
    char *name;
    float *arguments;
    size_t count;
};

/* False if the effect has no such signal. Free it in either case. */
bool timed_signal_read(struct timed_signal *signal, const char *text, const mote_effect *effect);
void timed_signal_free(struct timed_signal *signal);
