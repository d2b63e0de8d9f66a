/* Finds a camera for effects of any size, from glimpses of what they draw. */
#pragma once

#include "cli/render/orbit.h"

struct survey {
    struct sighting *sightings;
    size_t count, capacity;
};

/* Notes where the effects are now; `weight` is for how long that stands. A zeroed survey is empty.
 */
void survey_glimpse(struct survey *seen, mote_effect *const *effects, size_t count, float weight);

/* The closest view that holds all that was seen, but for a few strays. It meets a flat effect face
 * on, and others from a little above. */
struct orbit survey_frame(const struct survey *seen, float fov, float aspect);

void survey_free(struct survey *seen);
