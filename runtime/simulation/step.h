/* Starting a simulation, stepping it, and telling when it is over. */
#pragma once

#include "runtime/simulation/pose.h"
#include "runtime/simulation/simulation.h"

void simulation_restart(struct simulation *simulation, const struct pose *pose);
void simulation_step(struct simulation *simulation, float dt);
bool simulation_is_finished(const struct simulation *simulation);

/* Whether an emitter or a timer will go on giving births until it is stopped. */
bool simulation_is_endless(const struct simulation *simulation);

/* Each step ends by calling this. Call it again if the last played copy has finished since. */
void run_finish_handlers(struct simulation *simulation);

/* These copy the time, and a layer's counts, into the state for scripts to read. */
void publish_clocks(struct simulation *simulation);
void publish_counts(struct simulation *simulation, uint32_t index);

/* Waits for the device, if there is one, until at most `most_left` steps are late. */
void take_reports(struct simulation *simulation, uint32_t most_left);
