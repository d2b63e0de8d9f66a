/* What the prelude's flight.particle needs of the compiler: its variables, and its loop. */
#pragma once

#include "compiler/particle/model.h"

/* Null if the flight has no such variable. Only the prelude may use them. */
const struct variable *find_flight_variable(const struct word *name);
struct value read_flight_variable(const struct model *model, const struct variable *variable);
void write_flight_variable(struct model *model, const struct variable *variable,
                           struct value value);

/* Gives a new graph the variables' cells, and no flight. */
void reset_flight(struct model *model);
/* Puts the flight back as it is in a copy of the cells. */
void restore_flight(struct model *model, const ir_value *cells);
bool is_flight_cell(const struct model *model, uint32_t cell);

/* Calls a probe, or another function of the flight. The limits on a script's size charge little for
 * it, so that how many colliders fit does not depend on how the prelude is written. */
struct value call_flight(struct model *model, const char *name, struct value *arguments,
                         uint32_t count);

/* Likewise for a probe with loops of unknown length. Their turns are the flight's `_fuel`, so they
 * take none from the script's loops. */
void call_search(struct model *model, const char *name, struct value *arguments, uint32_t count);

/* Lowers the probes of all the colliders, for one leg. */
struct prober {
    void (*probe)(struct model *model, const struct prober *prober);
};

/* Call it before each probe. `site` tells the collider from the others. */
void begin_probe(struct model *model, ir_value site);

/* Follows the flight from its departure to the step's end, without moving the particle. */
void fly(struct model *model, const struct prober *prober, bool may_hit_again);
/* Hands the particle what came of the flight, and gives whether that was still to do. */
ir_value land(struct model *model);
ir_value was_hit(struct model *model, ir_value site);
/* Whether it was hit before a timed handler turned the particle. */
ir_value was_hit_earlier(struct model *model, ir_value site);
ir_value has_met_zone(const struct model *model);
/* The seconds into the step at which the flight met a kill zone, if it did. */
ir_value end_of_flight(struct model *model, ir_value otherwise);

/* Follows the flight until `elapsed` seconds into the step, or to a kill zone, and gives the time
 * reached. Moving the particle for that time then takes it to the right place. */
ir_value fly_part(struct model *model, const struct prober *prober, ir_value elapsed);
/* Makes the next flight begin `elapsed` seconds into the step. */
void note_flown(struct model *model, ir_value elapsed);
