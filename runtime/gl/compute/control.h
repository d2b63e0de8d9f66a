/* What the device's C and its shaders share. But for its next two lines this file is also the start
 * of every shader, so it keeps to what C and GLSL have in common. A float is held as its bits, and
 * a 64-bit number as its low word and then its high. */
#pragma once

#include "runtime/program/kernel.h"

/* Slots in a tile, and invocations in a work group. */
#define TILE 256u
#define TILE_WORDS (TILE / 32u) /* of a tile's live bits */

/* What one pass of the sort takes. There are as many digits as lanes in a work group. */
#define DIGIT_BITS 8u

/* ---- Storage bindings. Those that share a number are never in one shader. ------------------- */

#define BIND_REPORT 0
#define BIND_LAYER 1
#define BIND_STATE 2
#define BIND_ASSETS 3
#define BIND_PAGE 4
#define BIND_LIVE 5
#define BIND_RANKS 6

#define BIND_TERMS 7
#define BIND_INSTANCES 7
#define BIND_SPARE 7
#define BIND_JOURNAL 8
#define BIND_HEADINGS 8
#define BIND_ENTRIES 9
#define BIND_OFFSETS 9
#define BIND_EXTRAS 9
#define BIND_FIELDS 10
#define BIND_PLAN 10
#define BIND_EVENTS 10
#define BIND_STRIP 10
#define BIND_ORDERS 11
#define BIND_CELLS 11
#define BIND_PLACES 11
#define BIND_GRANTS 12
#define BIND_NEIGHBOURS 12
#define BIND_STRANDS 12
#define BIND_SPELLS 13
#define BIND_SLOTS 13
#define BIND_ITEMS 13
#define BINDING_COUNT 14

/* ---- Buffers ------------------------------------------------------------------------------- */

/* What a step gathers for the CPU. It is followed by words for each layer's results, and by two for
 * each emitter's ordered births. All start from zero. */
struct step_report {
    uint32_t serial;
    /* The lengths of the orders and, in words, of the events. A pass that appends to them reads the
     * one that its `turn` names, and writes the other. */
    uint32_t order_ends[2], event_ends[2];
    uint32_t births, dropped;
    uint32_t was_cut_short; /* the driver ended some loop in a rehearsal */
};

struct layer_control {
    uint32_t count;
    uint32_t tail; /* no slot from this one on has been used since the last compaction */
    uint32_t emitted[2];
    uint32_t promised; /* the CPU's running bound on the births, as of the last plan */
    uint32_t crowded_steps;

    /* For indirect dispatches over a page: of the tiles in use, and of those to compact, if any. */
    uint32_t tile_groups[3], compaction_groups[3];
    uint32_t old_tail, survivors; /* of that compaction */

    /* How this step's births are shared out; see runtime/simulation/births.c. */
    uint32_t wanted[2], carried[2], room;
    uint32_t dropped[2]; /* the running sum of what was wanted, and had no room */

    uint32_t arguments[ARGUMENT_COUNT];    /* of the grid */
    uint32_t extremes[RESULT_FIXED_COUNT]; /* the results of a pass that changes no particle */

    /* These never change. */
    uint32_t quota, column_count, page_tiles;
    uint32_t results_at, result_count; /* among the report's words */
    uint32_t snapshot_size;
};

/* One emitter's births in a step: those of its own timer, or all that were ordered of it. The CPU
 * fills in the first five members, and the plan the rest. */
struct birth_batch {
    uint32_t is_ordered, tally_at;
    uint32_t wanted, first_spell, end_spell;
    uint32_t wanted_before[2]; /* by the layer's earlier batches */
    uint32_t first_slot, first_id, count;
    uint32_t groups[3];
};

/* The words of an order: see runtime/simulation/orders.h. */
#define ORDER_EMITTER 0u
#define ORDER_COUNT 1u
#define ORDER_JUMPS 2u
#define ORDER_FIRST_SPELL 3u
#define ORDER_END_SPELL 4u
#define ORDER_FROM 5u
#define ORDER_UNTIL 6u
#define ORDER_IS_SPREAD 7u
#define ORDER_LAST_POSITION 8u
#define ORDER_PARENT 11u

/* The words of a record in the journal. A place is a pair: orders, and words of events. */
#define NOTE_SITE 0u
#define NOTE_FIRST 1u      /* the particle's first record, which alone has the next two filled */
#define NOTE_TILE 2u       /* among those of the pass */
#define NOTE_TILE_PLACE 3u /* of the particle, within its tile */
#define NOTE_OWN_PLACE 5u  /* of the record, among the particle's */
#define NOTE_VALUES 7u

/* The words of a site's entry in the assets. Each of its targets is an emitter and a move. */
#define ROUTE_VALUE_COUNT 0u
#define ROUTE_IS_ORDER 1u /* or else its records are events, for the CPU */
#define ROUTE_IS_PLACED 2u
#define ROUTE_TARGET_COUNT 3u
#define ROUTE_TARGETS_AT 4u
#define ROUTE_SIZE 5u

#define MOVE_NONE 0u
#define MOVE_TO_WORLD 1u
#define MOVE_TO_LOCAL 2u

/* The words at the start of the assets. */
#define ASSETS_PARENT_SIZE 0u
#define ASSETS_AIM_FIELD 1u
#define ASSETS_ROUTES_AT 2u
#define ASSETS_STARTS 3u /* of each table, in the assets or the state */

/* What a dispatch is given. Each pass reads only a few of these, and none is an array. */
struct parameters {
    uint32_t zero;
    uint32_t page_tile;                 /* the first tile of the bound page */
    uint32_t first_tile;                /* of the work, where that is not the page's */
    uint32_t window_first, window_size; /* the part of a long array that is bound */
    uint32_t count;
    uint32_t x, y, z, w; /* a vector */

    uint32_t is_rehearsal, firing;
    uint32_t field_stride, particle_stride; /* of a kernel's inputs or outputs */
    uint32_t term_stride, term, result, block_size;
    uint32_t record_size, record_capacity, order_capacity, event_capacity, turn;

    uint32_t batch, batch_count, emitter;
    uint32_t capacity, may_compact, promised;

    uint32_t digit_shift;
    uint32_t is_shifted, shifted_starts, shifted_records;

    uint32_t is_measuring, has_places, has_headings;
    uint32_t is_scaled, is_mesh, corners, red, green, blue, alpha;
    uint32_t ribbon_uv, distance_column;
};
