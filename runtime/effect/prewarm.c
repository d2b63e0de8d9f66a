#include "runtime/effect/prewarm.h"

#include "base/hints.h"
#include "runtime/effect/pacing.h"
#include "runtime/simulation/messages.h"
#include "runtime/simulation/shift.h"

enum { PREWARM_RATE = 60 }; /* steps a second */

COLD void run_unseen(mote_effect *effect, float seconds, void (*advance)(mote_effect *, float dt))
{
    struct simulation *simulation = &effect->simulation;
    const size_t earlier_events = simulation->notifications.size;
    for (long steps = lroundf(seconds * PREWARM_RATE); steps > 0; steps--) {
        advance(effect, 1.0F / PREWARM_RATE);
        if (steps == 1)
            take_reports(simulation, 0);
        simulation->notifications.size = earlier_events;
    }
}

COLD void prewarm_as_scripted(mote_effect *effect)
{
    struct simulation *simulation = &effect->simulation;
    /* A prewarm shorter than a fixed step takes no step, and must not be added again. */
    if (effect->leftover != 0)
        return;
    /* What the host has signalled belongs to the first step itself, and so has to wait. But a shift
     * cannot, or the script would prewarm with its places left behind. */
    struct buffer *waiting = &simulation->held_signals;
    if (simulation->signals.size && !sum_waiting_shifts(simulation, (float[3]){0})) {
        const struct buffer empty = *waiting;
        *waiting = simulation->signals;
        simulation->signals = empty;
    }
    jump_to_pose(effect);
    run_unseen(effect, simulation->description->prewarm, advance_in_substeps);
    size_t offset = 0;
    for (const struct message *signal; (signal = next_message(waiting, &offset));)
        post_message(simulation->account, &simulation->signals, signal->subject, signal->arguments,
                     signal->count);
    waiting->size = 0;
}
