/* One version of a program, running. An effect swaps it for another when the script is reloaded. */
#pragma once

#include "runtime/cpu/pool.h"
#include "runtime/program/version.h"
#include "runtime/program/random.h"
#include "runtime/simulation/timer.h"

/* For each step; the rest are dropped, and counted. */
enum {
    MAX_SIGNALS = 1 << 16,
    MAX_NOTIFICATIONS = 1 << 16,
    MAX_ORDERS = 1 << 20,
    MAX_RUNNERS = 1 << 18
};

/* Kernels that need inputs or outputs for a few particles at a time take this many. */
enum { CHUNK = 256 };

struct pose {
    float fields[POSE_SIZE];
};

/* Births that `emit` asked for. With a timer it is a runner: a copy of an emitter, made by `start`,
 * which places such an order at each step. */
struct order {
    struct timer timer;
    uint32_t emitter;
    uint32_t count;
    uint32_t leader_layer, leader_id; /* the particle that a runner is attached to, if any */
    float last_position[3];
    bool has_parent;
    bool is_spread; /* over the step, and so along the way from `last_position` */
    scalar parent[];
};

/* Signals and notifications are a head like this, followed by floats. */
struct message {
    uint32_t subject; /* a signal's address, or a notification's site */
    uint32_t count;
    float arguments[];
};

/* What kernels record. */
struct journal {
    struct buffer entries;
    struct simulation *simulation;
    uint32_t first; /* the particle at which the running call starts */
};

struct layer {
    struct pool pool;
    uint64_t emitted;
    uint64_t wanted; /* births in this step, by all its emitters */
    scalar *results;
    bool has_started;
};

struct emitter {
    struct timer timer;
    uint32_t wanted; /* births in this step */
};

struct simulation {
    struct version *version;
    const struct description *description;
    scalar *state;
    struct layer *layers;
    struct emitter *emitters;
    const scalar **tables;
    struct account *account;
    const mote_jobs *jobs;
    double time;
    uint64_t steps;
    uint64_t seed;
    float travel; /* of the origin, in this step */
    bool is_stopped, is_spawning, has_finished, had_signals;

    struct journal journal;
    struct buffer orders, late_orders, runners;
    struct buffer signals; /* for the next step */
    struct buffer notifications;

    struct buffer signal_arguments, scratch, grid, blocks;
    scalar *baseline;      /* the state to restart with: the script's, but for what the host set */
    bool *is_set;          /* by the host, for each variable */
    struct buffer *images; /* for each that the host set */
    size_t size;           /* of the block that `layers` starts */
};

static inline struct pool empty_pool(const struct layer_description *layer)
{
    return (struct pool){.column_count = layer->column_count, .fills_holes = layer->is_unordered};
}

static inline size_t order_size(const struct description *description)
{
    return (sizeof(struct order) + description->parent_size * sizeof(scalar) + 7) / 8 * 8;
}

static inline size_t order_count(const struct simulation *simulation, const struct buffer *orders)
{
    return orders->size ? orders->size / order_size(simulation->description) : 0;
}

static inline struct order *order_at(const struct simulation *simulation,
                                     const struct buffer *orders, size_t index)
{
    return (struct order *)((char *)orders->start + index * order_size(simulation->description));
}

/* Gives the message at *offset, and moves past it; or gives null at the end. */
static inline const struct message *next_message(const struct buffer *messages, size_t *offset)
{
    if (*offset >= messages->size)
        return NULL;
    const struct message *message =
        (const struct message *)((const char *)messages->start + *offset);
    *offset += sizeof *message + message->count * sizeof(float);
    return message;
}

/* ---- simulation.c -------------------------------------------------------------------------- */

/* Takes over the reference to the version, if it succeeds. Call simulation_restart next. */
bool simulation_begin(struct simulation *simulation, struct version *version,
                      struct account *account, const mote_jobs *jobs, uint64_t seed);
void simulation_end(struct simulation *simulation);
void simulation_restart(struct simulation *simulation, const struct pose *pose);

/* For whoever is about to read a layer, oldest first. False if memory ran out. */
bool simulation_keep_order(struct simulation *simulation, uint32_t layer);
size_t simulation_count(const struct simulation *simulation);
bool simulation_is_finished(const struct simulation *simulation);

/* ---- step.c, handlers.c, births.c, runners.c, grid.c, reload.c ----------------------------- */

void simulation_step(struct simulation *simulation, float dt);
void set_clocks(struct simulation *simulation);
void publish_counts(struct simulation *simulation, uint32_t index);

/* Sorts the signals that were sent into the table where kernels find them. */
void deliver_signals(struct simulation *simulation);
void run_system_handlers(struct simulation *simulation, double start_time);
void run_finish_handlers(struct simulation *simulation);
void run_picks(struct simulation *simulation, uint32_t layer);
bool may_handlers_emit(const struct simulation *simulation);

void emit_particles(struct simulation *simulation, float dt);
void advance_runners(struct simulation *simulation, float dt);

/* Sets an order's parent from a particle of `source`, or with null `fields` from the system. */
void set_parent(const struct simulation *simulation, struct order *order, uint32_t source,
                const scalar *fields, size_t stride);

/* Sets the tables, and the arguments of the update that will search them. Gives each particle's
 * place in the order of the cells, or null if memory ran out. */
const uint32_t *build_grid(struct simulation *simulation, uint32_t layer,
                           struct kernel_call *update);

/* Makes the call on a copy of the particles in that order, so that those of one vector search the
 * same records. False, having done nothing, if memory ran out. */
bool run_by_cell(struct simulation *simulation, const struct layer_description *layer,
                 struct kernel_call *call, const uint32_t *places);

/* Carries all that it can over to a new simulation. False if memory ran out. */
bool carry_over(struct simulation *to, struct simulation *from);

/* adopt.c. Fills an empty layer from another simulation's. False if memory ran out. */
bool carry_particles(struct simulation *to, uint32_t index, struct simulation *from,
                     uint32_t old_index);

/* members.c. Copies the host's pixels into an image param. */
bool keep_image(struct simulation *simulation, const struct variable_description *variable,
                const uint8_t *pixels, uint32_t width, uint32_t height);

/* ---- journal.c ----------------------------------------------------------------------------- */

void record_occurrence(struct kernel_call *call, const struct occurrence *occurrence);

/* Does what was recorded, in the order of the particles, and empties the journal. */
void perform_journal(struct journal *journal);
bool send_signal(struct simulation *simulation, uint32_t address, const void *arguments,
                 uint32_t count);

/* ---- pose.c -------------------------------------------------------------------------------- */

/* False if a number is not finite. */
bool pose_from_transform(const mote_transform *transform, struct pose *pose);
struct pose pose_in(const scalar *state);

/* Makes the state's pose the old one, and goes `share` of the way from there to `target`. */
void move_towards(struct simulation *simulation, const struct pose *target, float share, float dt);
void place_at(struct simulation *simulation, const struct pose *pose);

/* Into world space, or with `inverse` out of it. */
void transform_point(const struct pose *pose, bool inverse, float point[3]);
void transform_direction(const struct pose *pose, bool inverse, float direction[3]);
void pose_matrix(const struct pose *pose, float matrix[16]);
