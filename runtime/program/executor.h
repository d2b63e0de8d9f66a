/* An executor stores one layer's particles, and runs the kernels that touch them.
 *
 * The simulation decides what runs and when, and knows a particle only by its index among the live
 * ones. An executor never calls back: what particles ask of the runtime is returned as records.
 */
#pragma once

#include "runtime/program/buffer.h"
#include "runtime/program/shape.h"
#include "runtime/program/version.h"

/* Inputs and outputs that need not exist all at once are made for this many particles at a time. */
enum { CHUNK = 256 };

/* What all of a simulation's kernels share. Its owner may change the state and the tables between
 * any two calls. */
struct kernel_context {
    struct version *version;
    kernel_function *const *kernels;       /* the version's, or its machine code */
    const struct description *description; /* the version's own, or that of a system it plays */
    scalar *state;
    const scalar **tables;
    const mote_jobs *jobs;
    struct account *account;
};

/* One statement such as `emit`, as run by one particle or by the system. */
struct record {
    uint32_t site, particle;
    scalar values[];
};

static inline size_t record_size(const struct description *description, uint32_t site)
{
    return sizeof(struct record) + description->sites[site].value_count * sizeof(scalar);
}

/* Valid until the simulation next runs a kernel. Groups of RECORD_SPAN particles come in order, as
 * do each particle's own records, but within a group those of different particles may be mixed. */
struct records {
    struct buffer packed;
    const struct records *next;
};

struct draw_target {
    mote_instance *instances; /* with room for MAX_LANES more than the layer's count */
    /* Likewise. Where the shape has orientations they are here instead, as are lights' colours. */
    mote_heading *headings;
    mote_strip_point *strip;
    float *extras;
    float view[4]; /* ARGUMENT_VIEW, in the layer's space */
    struct buffer *scratch;
    struct account *account; /* pays for the scratch buffer */
};

/* All that an executor holds of its particles, for a save. */
struct stored_particles {
    struct planes columns;
    uint64_t emitted;
    uint32_t count;
    uint32_t crowded_steps;
    bool is_shuffled; /* they need not be in birth order */
};

/* Each kind of executor starts its own struct with this one. Only the executor writes to it. */
struct executor {
    const struct executor_ops *ops;
    const struct layer_description *layer;
    scalar *results;  /* the last step's bounds and totals: see enum kernel_result */
    uint64_t emitted; /* the next id, in the low 32 bits; the stillborn use up ids too */
    uint32_t count;
};

/* A step is begin_step, any picks and update for one layer after another, and then the births.
 * pick, update and spawn remove the particles that their kernel kills, and may give null if it made
 * no records. */
struct executor_ops {
    /* Clears the results, and takes the snapshot that `neighbours` searches. */
    void (*begin_step)(struct executor *executor);
    /* Runs the handler on as many of its candidates as it asks for, chosen at random by `key`. */
    const struct records *(*pick)(struct executor *executor,
                                  const struct handler_description *handler, uint32_t firing,
                                  uint64_t key);
    const struct records *(*update)(struct executor *executor);

    /* Makes room for `count` births, and gives how many there is room for. */
    uint32_t (*reserve)(struct executor *executor, uint32_t count);
    const struct records *(*spawn)(struct executor *executor, uint32_t kernel, uint32_t count,
                                   struct planes inputs);

    /* After the births, for RIBBON_UV_TILE: has each particle note its u, so that the next oldest
     * keeps its own when the oldest dies. */
    void (*measure_strands)(struct executor *executor);

    /* Puts even an unordered layer in birth order, and keeps it so. False if memory ran out. */
    bool (*keep_order)(struct executor *executor);
    /* Runs the layer's read, lineage or uniforms kernel on `count` particles from `first`. */
    void (*read)(struct executor *executor, uint32_t kernel, uint32_t first, uint32_t count,
                 struct planes outputs);
    /* Overwrites a field that the host may write. */
    void (*write)(struct executor *executor, uint32_t field, uint32_t first, uint32_t count,
                  const scalar *values);
    /* Brings the bounds up to date after writes. */
    void (*take_bounds)(struct executor *executor);
    /* Adds the offset to the particles' positions and to the bounds. Not for a local layer. */
    void (*shift)(struct executor *executor, const float offset[3]);
    /* Removes that many of the youngest, or in an unordered layer of any, and runs no handler. */
    void (*remove_last)(struct executor *executor, uint32_t count);
    /* Writes the instances in the order in which to draw them. False if memory ran out. */
    bool (*draw)(struct executor *executor, const struct draw_target *target);

    /* Fills an empty executor from one that runs an older version. False if memory ran out. */
    bool (*adopt)(struct executor *executor, struct executor *old);
    /* The columns are valid until the executor is next used. */
    void (*expose)(struct executor *executor, struct stored_particles *stored);
    /* Takes all but the columns into an executor that has just begun, and sets those to room that
     * the caller must fill. False if memory ran out. */
    bool (*reinstate)(struct executor *executor, struct stored_particles *stored);
    /* Starts again with no particles and the first id, but keeps the memory. */
    void (*remove_all)(struct executor *executor);
    void (*end)(struct executor *executor);
};
