/* The device's compute programs: its own passes, and kernels in the frames for their roles. */
#pragma once

#include "base/hints.h"
#include "runtime/gl/compute/driver.h"
#include "runtime/program/description.h"

/* What a system must have for a pass to be linked for it. */
enum pass_need {
    NEEDED_ALWAYS = 1 << 0,
    NEEDED_FOR_RECORDS = 1 << 1,
    NEEDED_FOR_ORDERS = 1 << 2,
    NEEDED_FOR_SUMS = 1 << 3,
    NEEDED_FOR_GRIDS = 1 << 4,
    NEEDED_FOR_DEPTHS = 1 << 5,
    NEEDED_FOR_RIBBONS = 1 << 6,
    NEEDED_FOR_TESTS = 1 << 7,
    NEEDED_TO_DRAW_SORTED = NEEDED_FOR_DEPTHS | NEEDED_FOR_RIBBONS,
    NEEDED_TO_SORT = NEEDED_TO_DRAW_SORTED | NEEDED_FOR_GRIDS,
    NEEDED_FOR_PAIRS = NEEDED_FOR_RECORDS | NEEDED_FOR_ORDERS
};

/* name, its function, its file in shaders/, need */
#define GPU_PASSES(X)                                                      \
    X(COUNT_TILES, count_tiles, pool, NEEDED_ALWAYS)                       \
    X(GATHER_SURVIVORS, gather_survivors, pool, NEEDED_ALWAYS)             \
    X(RETURN_SURVIVORS, return_survivors, pool, NEEDED_ALWAYS)             \
    X(MARK_SURVIVORS, mark_survivors, pool, NEEDED_ALWAYS)                 \
    X(SHIFT_COLUMN, shift_column, pool, NEEDED_ALWAYS)                     \
    X(KEEP_OLDEST, keep_oldest, pool, NEEDED_ALWAYS)                       \
    X(TOTAL_SPANS, total_spans, scan, NEEDED_ALWAYS)                       \
    X(SCAN_SPANS, scan_spans, scan, NEEDED_ALWAYS)                         \
    X(TOTAL_WIDE_SPANS, total_spans, scan, NEEDED_FOR_PAIRS)               \
    X(SCAN_WIDE_SPANS, scan_spans, scan, NEEDED_FOR_PAIRS)                 \
    X(COUNT_DIGITS, count_digits, sort, NEEDED_TO_SORT)                    \
    X(MOVE_BY_DIGIT, move_by_digit, sort, NEEDED_TO_SORT)                  \
    X(SUM_BLOCKS, sum_blocks, sums, NEEDED_FOR_SUMS)                       \
    X(ADD_BLOCKS, add_blocks, sums, NEEDED_FOR_SUMS)                       \
    X(ROUTE_RECORDS, route_records, records, NEEDED_FOR_RECORDS)           \
    X(APPEND_ORDERS, append_orders, records, NEEDED_FOR_ORDERS)            \
    X(TALLY_ORDERS, tally_orders, plan, NEEDED_FOR_ORDERS)                 \
    X(PLAN_BIRTHS, plan_births, plan, NEEDED_ALWAYS)                       \
    X(WEIGH_ORDERS, weigh_orders, plan, NEEDED_FOR_ORDERS)                 \
    X(GRANT_ORDERS, grant_orders, plan, NEEDED_FOR_ORDERS)                 \
    X(SHAPE_GRID, shape_grid, grid, NEEDED_FOR_GRIDS)                      \
    X(CLEAR_CELLS, clear_cells, grid, NEEDED_FOR_GRIDS)                    \
    X(COUNT_INTO_CELLS, count_into_cells, grid, NEEDED_FOR_GRIDS)          \
    X(WRITE_NEIGHBOURS, write_neighbours, grid, NEEDED_FOR_GRIDS)          \
    X(NOTE_CROWD, note_crowd, grid, NEEDED_FOR_GRIDS)                      \
    X(KEY_BY_DEPTH, key_by_depth, instances, NEEDED_FOR_DEPTHS)            \
    X(KEY_BY_STRAND, key_by_strand, instances, NEEDED_FOR_RIBBONS)         \
    X(FIND_PLACES, find_places, instances, NEEDED_TO_DRAW_SORTED)          \
    X(FINISH_INSTANCES, finish_instances, instances, NEEDED_ALWAYS)        \
    X(MARK_STRANDS, mark_strands, ribbons, NEEDED_FOR_RIBBONS)             \
    X(LIST_STRANDS, list_strands, ribbons, NEEDED_FOR_RIBBONS)             \
    X(WALK_STRANDS, walk_strands, ribbons, NEEDED_FOR_RIBBONS)             \
    X(FINISH_POINTS, finish_points, ribbons, NEEDED_FOR_RIBBONS)           \
    X(FINISH_LAST_POINTS, finish_last_points, ribbons, NEEDED_FOR_RIBBONS) \
    X(NOTE_DISTANCES, note_distances, ribbons, NEEDED_FOR_RIBBONS)         \
    X(TRY_OPERATIONS, try_operations, self_test, NEEDED_FOR_TESTS)         \
    X(TRY_LIMITS, try_limits, self_test, NEEDED_FOR_TESTS)

enum gpu_pass {
#define X(name, function, file, need) PASS_##name,
    GPU_PASSES(X)
#undef X
        PASS_COUNT
};

enum kernel_role {
    ROLE_UPDATE,
    ROLE_PICK,
    ROLE_OUTPUTS,
    ROLE_DRAW,
    ROLE_SPAWN,
    ROLE_SPAWN_ORDERED
};

/* All that a kernel's program is made of. */
struct kernel_use {
    const struct compute_kernel *kernel;
    const struct layer_description *layer;
    enum kernel_role role;
    bool reads_time;   /* of a spawn */
    bool may_rehearse; /* of an update */
};

static inline bool runs_by_cell(const struct kernel_use *use)
{
    return use->role == ROLE_UPDATE && use->layer->updates_by_cell;
}

static inline bool is_spawn(const struct kernel_use *use)
{
    return use->role >= ROLE_SPAWN;
}

/* Whether the frame has to find each particle's index among the live ones. */
static inline bool needs_ranks(const struct kernel_use *use)
{
    return !is_spawn(use) && !runs_by_cell(use) &&
           (use->role != ROLE_UPDATE || use->kernel->sum_count);
}

enum link_state { LINK_NOT_BEGUN, LINK_BEGUN, LINK_DONE, LINK_FAILED };

struct gpu_program {
    GLuint name, shader;
    GLint parameters;
    enum link_state state;
    /* The rest is for a kernel's program. Unused ones are kept for a while, newest request first.
     */
    uint64_t key;
    uint32_t users;
    struct gpu_program *next;
};

struct gpu_programs {
    struct gpu_program passes[PASS_COUNT];
    struct gpu_program *kernels;
};

/* Each of these two starts to link what is new, and gives false or null if memory ran out. */
bool gpu_begin_passes(struct gpu_driver *driver, struct gpu_programs *programs, unsigned needs);
struct gpu_program *gpu_find_program(struct gpu_driver *driver, struct gpu_programs *programs,
                                     const struct kernel_use *use);

/* Whether gpu_finish_program would return at once. */
bool gpu_is_program_ready(const struct gpu_driver *driver, const struct gpu_program *program);
/* Waits for the link. False if it failed, which is reported the first time. */
bool gpu_finish_program(struct gpu_driver *driver, struct gpu_program *program);
bool gpu_finish_passes(struct gpu_driver *driver, struct gpu_programs *programs, unsigned needs);

/* Deletes the kernels' programs that are unused and were wanted longest ago. */
void gpu_trim_programs(struct gpu_driver *driver, struct gpu_programs *programs);
void gpu_free_programs(struct gpu_driver *driver, struct gpu_programs *programs);

PRINTF_LIKE(2, 3) mote_status gpu_report(const struct gpu_driver *driver, const char *format, ...);
