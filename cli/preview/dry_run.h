/* Running a scene ahead, unseen, to learn where its particles go and how long it lasts. */
#pragma once

#include "cli/common/scene.h"
#include "cli/render/camera_fit.h"

/* Takes up to that many steps, or fewer if they are slow. An effect that shows nothing is then sent
 * each of its signals, and runs as long again. True if it had particles and finished by itself. */
bool dry_run(struct scene *trial, uint64_t steps, struct camera_fit *fit);
