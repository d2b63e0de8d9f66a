#include "runtime/save/simulations.h"

#include "runtime/save/particles.h"
#include "runtime/save/queues.h"
#include "runtime/save/values.h"
#include "runtime/simulation/reload.h"

static void transfer_emitters(struct archive *archive, struct simulation *simulation)
{
    /* The durations and the delay, by which a reload tells that a timer was edited. */
    enum { TIMINGS = 5 };
    _Static_assert(TIMING_DURATION_MIN + TIMINGS == TIMING_DELAY + 1, "the format has these");
    for (uint32_t i = 0; i < simulation->description->emitter_count; i++) {
        scalar *timing = &simulation->baseline[simulation->description->emitters[i].timing];
        transfer_words(archive, &timing[TIMING_DURATION_MIN], TIMINGS);
        transfer_timer(archive, &simulation->emitters[i].timer);
    }
}

void transfer_simulation(struct archive *archive, struct simulation *simulation, bool is_exact)
{
    static const struct stored_member members[] = {STORED(struct simulation, seed, ANY_BITS),
                                                   STORED(struct simulation, steps, ANY_BITS),
                                                   STORED(struct simulation, time, ANY_BITS),
                                                   STORED(struct simulation, jumped_from, ANY_BITS),
                                                   STORED(struct simulation, is_stopped, FLAG),
                                                   STORED(struct simulation, has_finished, FLAG),
                                                   {0}};
    transfer_members(archive, simulation, members);
    expect(archive, simulation->time >= 0);
    transfer_words(archive, &simulation->state[STATE_POSE], POSE_SIZE);
    transfer_words(archive, &simulation->state[STATE_JUMPS], 1);
    transfer_values(archive, simulation);
    transfer_emitters(archive, simulation);
    transfer_orders(archive, simulation, &simulation->late_orders);
    transfer_orders(archive, simulation, &simulation->runners);
    for (uint32_t i = 0; i < simulation->description->layer_count; i++) {
        transfer_flag(archive, &simulation->layers[i].has_started);
        transfer_particles(archive, simulation->layers[i].executor, is_exact,
                           &simulation->account->allocator);
    }
    const struct section section = open_section(archive);
    if (is_exact)
        transfer_state(archive, simulation);
    close_section(archive, section);
}

void adopt_simulation(struct archive *archive, struct simulation *simulation,
                      struct version *outline)
{
    static const mote_jobs no_jobs = {0};
    /* This simulation is soon gone, and the save's size bounds its memory, so the budget need not
     * cover it. */
    struct account account = {.allocator = simulation->account->allocator, .budget = SIZE_MAX};
    struct simulation saved;
    if (!expect_memory(archive, simulation_begin(&saved, outline, outline->description, &account,
                                                 &no_jobs, 0)))
        return;
    version_retain(outline);
    simulation_inherit(&saved, simulation);
    transfer_simulation(archive, &saved, false);
    simulation->seed = saved.seed;
    if (is_sound(archive))
        expect_memory(archive, carry_over(simulation, &saved));
    simulation_end(&saved);
}
