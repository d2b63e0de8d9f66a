/* What is the same for all of a batch's quads, and for vectors of any width. */
#pragma once

#include "base/x86.h"
#include "runtime/draw/sheet.h"
#include "runtime/draw/viewpoint.h"

struct quad_plan {
    const mote_batch *batch;
    const mote_camera *camera; /* it looks along -Z */
    float viewport_height;
    struct viewpoint viewpoint;
    bool has_model; /* other than the identity */
    bool has_sheet; /* of more than one cell */
    bool shows_cells, is_off_centre;
    float columns, rows;
    float half_cell[2];       /* in u and v */
    float half_inner_cell[2]; /* of the part of a cell that a filter can keep within */
};

struct quad_plan plan_quads(const mote_batch *batch, const mote_camera *camera,
                            float viewport_height);

/* Both give the same bits, and return the number of quads. */
size_t write_quads_baseline(const struct quad_plan *plan, mote_vertex *vertices);

#ifdef CAN_COMPILE_AVX2
size_t write_quads_avx2(const struct quad_plan *plan, mote_vertex *vertices);
#endif
