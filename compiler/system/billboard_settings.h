/* Ogre's `renderer` line, and the settings of billboards, which that line resets. */
#pragma once

#include "compiler/system/system.h"

struct billboard_reader {
    struct diagnostics *diagnostics;
    struct system *system;
    const struct item *renderer_setting; /* the last that was written */
    mote_shape renderer_shape;           /* MOTE_SHAPE_FACING stands for any billboard */
    bool is_point_rendering, is_free;
};

void reset_renderer(struct billboard_reader *reader);

void read_renderer(struct billboard_reader *reader, const struct item *item);
void read_billboard_type(struct billboard_reader *reader, const struct item *item);
void read_billboard_origin(struct billboard_reader *reader, const struct item *item);
void read_rotation_type(struct billboard_reader *reader, const struct item *item);
void read_point_rendering(struct billboard_reader *reader, const struct item *item);
void read_sheet(struct billboard_reader *reader, const struct item *item);
void read_sheet_side(struct billboard_reader *reader, const struct item *item);

/* Gives the system the shape that all these lines come to. */
void settle_shape(const struct billboard_reader *reader);
