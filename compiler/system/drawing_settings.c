#include "compiler/system/drawing_settings.h"

#include "compiler/workspace/values.h"

static const float SHORTEST_TILE = 1e-6F, LONGEST_TILE = 1e30F;

void read_blend(struct diagnostics *diagnostics, struct system *system, const struct item *item)
{
    static const char *const names[] = {"add", "alpha", "premultiplied", "multiply", "opaque"};
    const int choice = read_choice(diagnostics, item, names, COUNT_OF(names));
    if (choice >= 0)
        system->blend = (enum blend_mode)(BLEND_ADD + choice);
}

void read_mesh_name(struct diagnostics *diagnostics, struct system *system, const struct item *item)
{
    system->mesh_name = read_name(diagnostics, item);
}

void read_ribbon_facing(struct diagnostics *diagnostics, struct system *system,
                        const struct item *item)
{
    static const char *const names[] = {"camera", "self"};
    const int choice = read_choice(diagnostics, item, names, COUNT_OF(names));
    if (choice >= 0)
        system->ribbon_faces_self = choice == 1;
}

/* The length that follows `tile`. */
static float read_tile(struct diagnostics *diagnostics, const struct item *item)
{
    struct item rest = *item;
    rest.name = item->words.items[0];
    rest.words = (word_array){.items = item->words.items + 1, .count = item->words.count - 1};
    if (!rest.words.count) {
        report(diagnostics, rest.name.where, WARNING_NO_VALUE, rest.name.text);
        hint(diagnostics, "give the length of one tile, as in 'ribbon_uv tile 2'; 1 is used");
        return 1;
    }
    const float length = read_real(diagnostics, &rest);
    if (length >= SHORTEST_TILE && length <= LONGEST_TILE)
        return length;
    report(diagnostics, where_values_are(&rest), WARNING_OUT_OF_RANGE, "a tile's length", "1e-6",
           "1e30");
    hint(diagnostics, "1 is used");
    return 1;
}

void read_ribbon_uv(struct diagnostics *diagnostics, struct system *system, const struct item *item)
{
    static const char *const names[] = {
        [RIBBON_UV_POINTS] = "points", [RIBBON_UV_LENGTH] = "length", [RIBBON_UV_TILE] = "tile"};
    if (word_is(&item->words.items[0], names[RIBBON_UV_TILE])) {
        system->ribbon_uv = RIBBON_UV_TILE;
        system->ribbon_tile = read_tile(diagnostics, item);
        return;
    }
    const int choice = read_choice(diagnostics, item, names, RIBBON_UV_TILE + 1);
    if (choice == RIBBON_UV_POINTS || choice == RIBBON_UV_LENGTH)
        system->ribbon_uv = (enum ribbon_uv)choice;
}

static const struct item *last_line(const struct item *object, const char *name)
{
    for (uint32_t i = object->items.count; i-- > 0;) {
        const struct item *item = object->items.items[i];
        if (item->kind == ITEM_PROPERTY && item->words.count && word_is(&item->name, name))
            return item;
    }
    return NULL;
}

static void report_if_written(struct diagnostics *diagnostics, const struct item *object,
                              const char *name, const char *renderer)
{
    const struct item *line = last_line(object, name);
    if (!line)
        return;
    report(diagnostics, line->name.where, WARNING_UNKNOWN_SETTING, "this renderer", name);
    hint(diagnostics, "the line is ignored without 'renderer %s'", renderer);
}

void reconcile_drawing_settings(struct diagnostics *diagnostics, struct system *system,
                                const struct item *object)
{
    mote_shape *shape = &system->billboard.shape;
    if (*shape == MOTE_SHAPE_MESH && !system->mesh_name.text) {
        report(diagnostics, where_values_are(last_line(object, "renderer")), WARNING_NO_MESH);
        hint(diagnostics, "billboards are drawn instead; add a line such as 'mesh Cube'");
        *shape = MOTE_SHAPE_FACING;
    }
    if (*shape != MOTE_SHAPE_MESH) {
        report_if_written(diagnostics, object, "mesh", "mesh");
        system->mesh_name = (struct word){0};
    }
    if (*shape == MOTE_SHAPE_MESH) {
        report_if_written(diagnostics, object, "particle_width", "billboard");
        report_if_written(diagnostics, object, "particle_height", "billboard");
    }
    if (*shape != MOTE_SHAPE_RIBBON) {
        report_if_written(diagnostics, object, "ribbon_facing", "ribbon");
        report_if_written(diagnostics, object, "ribbon_uv", "ribbon");
        system->ribbon_faces_self = false;
        system->ribbon_uv = RIBBON_UV_POINTS;
    }
    if (*shape == MOTE_SHAPE_LIGHT)
        system->is_sorted = false;
}
