#include "compiler/advice/shape_advice.h"

#include "runtime/program/shape.h"

static bool is_read_of_parents(const struct model *model, const char *name)
{
    for (uint32_t i = 0; i < model->parent_attributes.count; i++)
        if (strcmp(model->parent_attributes.items[i].name, name) == 0)
            return true;
    return false;
}

static void note_unless_handed_on(const struct model *model, struct location where,
                                  const char *name, const char *remedy)
{
    if (!where.source || is_read_of_parents(model, name))
        return;
    report(model->code.diagnostics, where, NOTE_NOT_DRAWN, name);
    hint(model->code.diagnostics, "%s", remedy);
}

void advise_on_shape(const struct model *model, const struct scope *scope)
{
    const mote_shape shape = scope->system->billboard.shape;
    if (shape != MOTE_SHAPE_MESH)
        note_unless_handed_on(model, scope->observed.scaling, "scale",
                              "it is for 'renderer mesh'; other particles have a 'size'");
    if (!has_orientations(shape))
        note_unless_handed_on(model, scope->observed.turning, "orientation",
                              "write 'billboard_type free', or 'renderer mesh'");
}
