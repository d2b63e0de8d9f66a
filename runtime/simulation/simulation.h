/* One version of a program, running. An effect swaps it for another when the script is reloaded. */
#pragma once

#include "runtime/program/executor.h"
#include "runtime/simulation/host_space.h"
#include "runtime/simulation/timer.h"

struct layer_state {
    struct executor *executor;
    uint64_t wanted; /* births in this step, by all its emitters and orders */
    bool has_started;
    bool is_on; /* is_layer_on, as noted for a device's births */
};

struct emitter_state {
    struct emitter_timer timer;
    uint32_t wanted; /* births in this step */
    struct schedule schedule;
};

/* How the host moves a param. */
struct pace {
    double changed_at; /* the end of the last frame in which the param changed */
    double speed;
};

struct simulation {
    struct version *version;
    const struct description *description;
    scalar *state;
    struct layer_state *layers;
    struct emitter_state *emitters;
    struct cpu_device *cpu;
    struct device_system *on_device; /* null while it runs on the CPU */
    struct account *account;
    double time;
    uint64_t steps;
    uint64_t seed;
    float travel;  /* of the origin, in this step */
    float density; /* multiplies rates and bursts */
    bool is_stopped, is_spawning, has_finished, had_signals, has_past;
    bool was_shifted; /* since the past was last kept */
    bool has_copies;  /* whether the effect holds copies of played systems */
    bool is_interpreted;

    struct buffer orders, runners, spells;
    struct buffer late_orders, signals; /* for the next step */
    struct buffer notifications;
    struct buffer plays; /* messages, which the effect takes at the end of the step */

    struct buffer deaths;    /* of leaders, in this step */
    struct pose jumped_from; /* the origin before the teleports that runners have yet to see */
    float elapsed; /* seconds into the step while a timed handler runs; otherwise infinity */

    struct buffer signal_arguments, scratch;
    struct buffer held_signals; /* during a prewarm */
    const scalar **tables;
    scalar *past[2];       /* the state in the last step, and in the one before */
    scalar *paced;         /* see TABLE_PACED_STATE */
    struct pace *paces;    /* for each variable, if the past is kept */
    double ahead;          /* seconds from this step's end to that of the host's frame */
    scalar *baseline;      /* the state to restart with: the script's, but for what the host set */
    bool *is_set;          /* for each variable, whether the host set it */
    struct buffer *images; /* for each image, the pixels that the host set */
    uint64_t *image_keys;  /* of those pixels; 0 until a draw list has needed one */
    struct buffer *meshes; /* for each surface, the one that the host set */
    mote_level *level;     /* a reference, or null; see level.h */
    /* For a device to tell what to upload. The first rises with each image or mesh that the host
     * sets, and the second with each level. */
    uint32_t asset_revision, level_revision;
    const char *cpu_reason; /* why a device refused the simulation, or gave it back */
    /* Bytes at the end of `notifications` that came after the last step, and outlast the next. */
    size_t late_notifications;
    size_t size; /* of the block that holds these arrays, `layers` first */
};

static inline uint32_t table_count_of(const struct description *description)
{
    return description->surface_count ? TABLE_FIRST_MESH + MESH_TABLES * description->surface_count
                                      : TABLE_FIRST_IMAGE + description->image_count;
}

static inline const scalar **mesh_tables(const struct simulation *simulation, uint32_t index)
{
    return &simulation->tables[TABLE_FIRST_MESH + MESH_TABLES * index];
}

/* Takes over the reference to the version, if it succeeds. Call simulation_restart next. */
bool simulation_begin(struct simulation *simulation, struct version *version,
                      const struct description *description, struct account *account,
                      const mote_jobs *jobs, uint64_t seed);
void simulation_end(struct simulation *simulation);

/* Leaves the interpreter if the version's machine code has come. Call it between steps. */
void simulation_change_tier(struct simulation *simulation);

/* Forgets all that the host set. Call simulation_restart next. */
void simulation_reset(struct simulation *simulation);

/* The live particles; on a device, as last reported. */
size_t simulation_count(const struct simulation *simulation);

/* Puts the space where kernels read it, so that it outlasts restarts. */
void simulation_set_space(struct simulation *simulation, const struct host_space *space);

static inline struct host_space simulation_space(const struct simulation *simulation)
{
    struct host_space space;
    memcpy(&space, &simulation->state[STATE_SPACE], sizeof space);
    return space;
}

/* Passes what the host has said of its world on to a played copy, or to a newer version. */
void simulation_inherit(struct simulation *simulation, const struct simulation *owner);

/* Makes the first `size` scalars of the variable's value outlast restarts and reloads. */
void simulation_keep_value(struct simulation *simulation,
                           const struct variable_description *variable, size_t size);

/* Copies the host's pixels into an image param. False if memory ran out. */
bool simulation_keep_image(struct simulation *simulation,
                           const struct variable_description *variable, const uint8_t *pixels,
                           uint32_t width, uint32_t height);
