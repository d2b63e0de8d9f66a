#include "cli/preview/dry_run.h"

#include "cli/common/heap.h"

#include <time.h>

#define WORK_PER_DRY_RUN 0.5 /* seconds */

/* Samples often at first, so as not to miss a flash, and then ever more rarely. */
static void sample_steps(struct scene *trial, uint64_t steps, struct camera_fit *fit)
{
    /* CPU time, so that a busy machine fits the camera no worse. */
    const clock_t deadline = clock() + (clock_t)(WORK_PER_DRY_RUN * CLOCKS_PER_SEC);
    for (uint64_t last_sample = 0, i = 1; i <= steps && scene_step(trial); i++) {
        const bool is_late = clock() > deadline;
        if (i - last_sample > i / 8 || is_late) {
            camera_fit_sample(fit, trial->effects, trial->count, (float)(i - last_sample));
            last_sample = i;
        }
        if (is_late || scene_has_finished(trial))
            return;
    }
}

static void send_every_signal(mote_effect *effect)
{
    const mote_member *member = NULL;
    for (size_t i = 0; (member = mote_effect_member(effect, i)); i++) {
        float *zeros = heap_allocate(member->values, sizeof *zeros);
        if (member->kind == MOTE_MEMBER_SIGNAL)
            mote_effect_signal(effect, member->name, zeros, member->values);
        free(zeros);
    }
}

bool dry_run(struct scene *trial, uint64_t steps, struct camera_fit *fit)
{
    sample_steps(trial, steps, fit);
    if (fit->count > 0)
        return scene_has_finished(trial);
    send_every_signal(trial->effects[0]);
    sample_steps(trial, steps, fit);
    return false;
}
