/* A system's settings for drawing that Ogre does not have. A `renderer` line resets none. */
#pragma once

#include "compiler/system/system.h"

void read_blend(struct diagnostics *diagnostics, struct system *system, const struct item *item);
void read_mesh_name(struct diagnostics *diagnostics, struct system *system,
                    const struct item *item);
void read_ribbon_facing(struct diagnostics *diagnostics, struct system *system,
                        const struct item *item);
void read_ribbon_uv(struct diagnostics *diagnostics, struct system *system,
                    const struct item *item);

/* Once the shape is known: warns of the settings that it cannot use, and drops them. */
void reconcile_drawing_settings(struct diagnostics *diagnostics, struct system *system,
                                const struct item *object);
