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

/* A large pass is always cut into blocks of this many particles, whose results are combined in
 * order, so the number of threads changes no bit. */
enum { BLOCK = 16384 };

/* A layer with a snapshot has one result beyond the script's: its searches that met the cap. */
enum { RESULT_CAPACITY = MAX_RESULTS + 1 };

/* Four million depths across the layer, so that a stray particle cannot make the rest tie. */
enum { DEPTH_BITS = 22, STRAND_BITS = 32 };

/* Past this, a pass's records are dropped, and counted. */
enum { MAX_JOURNAL_BYTES = 1 << 26 };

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

enum { RECORD_WORDS = sizeof(struct record) / sizeof(scalar) }; /* before the values */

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

/* Instances in a device's buffers. A large layer has several of these. */
struct device_batch {
    mote_batch_buffers buffers;
    uint32_t most; /* instances that they may hold */
    mote_run run;  /* for the draw list to fill */
    struct device_batch *next;
    void (*release)(struct device_batch *batch); /* only this one, and not the next */
};

/* How instances go from the script's space to the host's world. */
struct instance_conversion {
    bool is_scaled;
    float scale, offset[3];
    uint32_t tints[4]; /* in parts of UNIT_TINT */
};

enum { TINT_FRACTION_BITS = 16, UNIT_TINT = 1 << TINT_FRACTION_BITS };

/* Each kind of executor starts its own struct with this one. Only the executor writes to it. */
struct executor {
    const struct executor_ops *ops;
    const struct layer_description *layer;
    scalar *results;  /* the last step's bounds and totals: see enum kernel_result */
    uint64_t emitted; /* the next id, in the low 32 bits; the stillborn use up ids too */
    uint32_t count;
    /* On a device, all of the above are as it last reported them. This is the most particles that
     * can have been born since. */
    uint32_t unreported;
};

static inline void clear_results(scalar *results, const struct layer_description *layer)
{
    memcpy(results, layer->empty_bounds, sizeof layer->empty_bounds);
    for (uint32_t i = 0; i < layer->result_count; i++)
        results[RESULT_FIXED_COUNT + i] =
            reduction_identity(layer->results[i].reduction, layer->results[i].is_integer);
}

static inline uint32_t most_particles(const struct executor *executor)
{
    return executor->count + executor->unreported;
}

/* A step is begin_step, any picks and update for one layer after another, and then the births.
 * pick, update and spawn remove the particles that their kernel kills, and may give null if it made
 * no records. A device's executors have no reserve, spawn, adopt, reinstate or end, and must have
 * been told to keep_order before they are read, written or exposed: see device.h. */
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
    /* Removes that many of the youngest, and runs no handler. */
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
    /* Frees the particles' memory. After remove_all, the executor may be used again. */
    void (*end)(struct executor *executor);
};
