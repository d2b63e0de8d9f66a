/* What --set, --change, --move and --signal feed to a scene. Each function reports its failure. */
#pragma once

#include "cli/common/scene.h"

extern const struct value_type assignment_value, change_value, move_value, signal_value;

/* Makes a param of each setting that --set or --change names as OWNER.SETTING. */
bool expose_assigned_settings(mote_library *library, const char *system,
                              const struct scene_settings *settings);

bool apply_assignment(const struct scene *scene, const char *assignment);

/* These add to the scene's schedule. */
bool schedule_change(struct scene *scene, const char *change);
void schedule_move(struct scene *scene, const char *move);

/* False if the effect has no such signal. The caller frees its name and arguments in either case.
 */
bool read_signal(struct timed_signal *signal, const char *text, const mote_effect *effect);
