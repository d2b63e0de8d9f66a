#include "compiler/system/billboard_settings.h"

#include "compiler/workspace/values.h"

#include <math.h>

enum { MAX_SHEET_SIDE = 255 };

void reset_renderer(struct billboard_reader *reader)
{
    reader->system->billboard = (mote_billboard){
        .common_direction = {0, 0, 1}, .common_up = {0, 1, 0}, .sheet_rows = 1, .sheet_columns = 1};
    reader->is_point_rendering = reader->system->has_sheet = reader->system->plays_sheet = false;
}

static mote_shape shape_of_renderer(struct diagnostics *diagnostics, struct word name)
{
    static const struct {
        const char *name;
        mote_shape shape;
    } renderers[] = {{"billboard", MOTE_SHAPE_FACING},
                     {"ribbon", MOTE_SHAPE_RIBBON},
                     {"mesh", MOTE_SHAPE_MESH},
                     {"light", MOTE_SHAPE_LIGHT}};
    for (size_t i = 0; i < COUNT_OF(renderers); i++) {
        if (word_is(&name, renderers[i].name))
            return renderers[i].shape;
        observe_offer(&name, SYMBOL_CHOICE, renderers[i].name);
    }
    report(diagnostics, name.where, WARNING_UNKNOWN_RENDERER, name.text);
    hint(diagnostics,
         "billboards are drawn instead; write 'billboard', 'ribbon', 'mesh' or 'light'");
    return MOTE_SHAPE_FACING;
}

void read_renderer(struct billboard_reader *reader, const struct item *item)
{
    reader->renderer_shape =
        shape_of_renderer(reader->diagnostics, read_name(reader->diagnostics, item));
    const mote_billboard before = reader->system->billboard;
    const bool was_point_rendering = reader->is_point_rendering;
    reset_renderer(reader);
    const mote_billboard *after = &reader->system->billboard;
    if (was_point_rendering || before.shape != after->shape || before.centre[0] != 0 ||
        before.centre[1] != 0 || before.sheet_rows * before.sheet_columns != 1 ||
        before.rotate_vertices || before.accurate_facing) {
        report(reader->diagnostics, item->name.where, WARNING_SETTING_RESET, "renderer",
               reader->renderer_setting->name.text);
        hint(reader->diagnostics, "move 'renderer' above the billboard settings");
    }
}

void read_billboard_type(struct billboard_reader *reader, const struct item *item)
{
    static const char *const names[] = {
        "point", "oriented_common", "oriented_self", "perpendicular_common", "perpendicular_self",
        "free"};
    const int choice = read_choice(reader->diagnostics, item, names, COUNT_OF(names));
    if (choice < 0)
        return;
    /* This one is not Ogre's, and is kept where a `renderer` line does not reset it. */
    reader->is_free = choice > MOTE_SHAPE_PERPENDICULAR_SELF;
    reader->system->billboard.shape = reader->is_free ? MOTE_SHAPE_FACING : (mote_shape)choice;
}

void read_billboard_origin(struct billboard_reader *reader, const struct item *item)
{
    static const char *const names[] = {"top_left",    "top_center",    "top_right",
                                        "center_left", "center",        "center_right",
                                        "bottom_left", "bottom_center", "bottom_right"};
    const int choice = read_choice(reader->diagnostics, item, names, COUNT_OF(names));
    if (choice < 0)
        return;
    const div_t place = div(choice, 3);
    reader->system->billboard.centre[0] = (float)(1 - place.rem) / 2;
    reader->system->billboard.centre[1] = (float)(place.quot - 1) / 2;
}

void read_rotation_type(struct billboard_reader *reader, const struct item *item)
{
    static const char *const names[] = {"texcoord", "vertex", "none"};
    const int choice = read_choice(reader->diagnostics, item, names, COUNT_OF(names));
    /* In ogre-next, `none` becomes `texcoord` if anything turns the particles. */
    if (choice >= 0)
        reader->system->billboard.rotate_vertices = choice == 1;
}

void read_point_rendering(struct billboard_reader *reader, const struct item *item)
{
    reader->is_point_rendering = read_bool(reader->diagnostics, item);
}

void read_sheet(struct billboard_reader *reader, const struct item *item)
{
    float sides[2];
    read_vector(reader->diagnostics, item, sides, 2);
    if (fmaxf(sides[0], sides[1]) > MAX_SHEET_SIDE || fminf(sides[0], sides[1]) < 0) {
        report(reader->diagnostics, where_values_are(item), WARNING_OUT_OF_RANGE, item->name.text,
               "1", "255");
        hint(reader->diagnostics, "give rows and columns, not pixels");
    }
    reader->system->billboard.sheet_rows = (uint32_t)fmaxf(1, fminf(sides[0], MAX_SHEET_SIDE));
    reader->system->billboard.sheet_columns = (uint32_t)fmaxf(1, fminf(sides[1], MAX_SHEET_SIDE));
    reader->system->has_sheet = true;
    reader->system->plays_sheet = false;
}

void read_sheet_side(struct billboard_reader *reader, const struct item *item)
{
    mote_billboard *billboard = &reader->system->billboard;
    uint32_t *side =
        word_is(&item->name, "stacks") ? &billboard->sheet_rows : &billboard->sheet_columns;
    const uint32_t cells = read_count(reader->diagnostics, item);
    *side = cells < 1 ? 1 : cells > MAX_SHEET_SIDE ? MAX_SHEET_SIDE : cells;
    if (*side != cells) {
        report(reader->diagnostics, where_values_are(item), WARNING_OUT_OF_RANGE, item->name.text,
               "1", "255");
        hint(reader->diagnostics, "give a number of cells, not of pixels");
    }
    reader->system->has_sheet = reader->system->plays_sheet = true;
}

void settle_shape(const struct billboard_reader *reader)
{
    if (reader->is_free)
        reader->system->billboard.shape = MOTE_SHAPE_FREE;
    if (reader->is_point_rendering)
        reader->system->billboard.shape = MOTE_SHAPE_POINT_SPRITE;
    if (reader->renderer_shape != MOTE_SHAPE_FACING)
        reader->system->billboard.shape = reader->renderer_shape;
}
