/* What --set and --signal feed to a scene. Every failure here has been reported. */
#pragma once

#include "cli/common/scene.h"

extern const struct value_type assignment_value, signal_value;

/* Makes a param of each setting that an assignment names as OWNER.SETTING. */
bool expose_assigned_settings(mote_library *library, const char *system,
                              const struct words *assignments);

bool apply_assignment(const struct scene *scene, const char *assignment);

/* False if the effect has no such signal. The caller frees its name and arguments in either case.
 */
bool read_signal(struct timed_signal *signal, const char *text, const mote_effect *effect);
