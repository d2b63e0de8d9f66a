/* Makes the effects of scenery.particle. Each gives null after a failure, which it reports. */
#pragma once

#include <mote.h>

mote_effect *create_floor(void);
mote_effect *create_scene_from_mesh(const mote_mesh *mesh);
mote_effect *create_scene_from_file(const char *path);
