#include "compiler/advice/shape_advice.h"

#include "compiler/particle/parent.h"
#include "compiler/particle/shader_names.h"
#include "compiler/particle/shading.h"
#include "runtime/program/shape.h"

static void note_unless_handed_on(const struct model *model, struct location where,
                                  const char *name, const char *remedy)
{
    if (!where.source || is_read_of_parents(model, name))
        return;
    report(model->code.diagnostics, where, NOTE_NOT_DRAWN, name);
    hint(model->code.diagnostics, "%s", remedy);
}

static bool uses_alpha(const mote_material *material)
{
    for (uint32_t i = 0; i < material->pass_count; i++) {
        const mote_pass *pass = material->passes[i];
        if (pass->colour_blend.source != MOTE_FACTOR_ONE ||
            pass->colour_blend.destination != MOTE_FACTOR_ZERO ||
            pass->alpha_test != MOTE_COMPARE_ALWAYS)
            return true;
    }
    return false;
}

/* Code that also discards, as `Erode` does, or that scales the colour with the alpha, as
 * `pixel *= 2` does, still shows. The last five instructions of pixel code are always the outputs
 * of red, green, blue and alpha, and the discard. */
static bool only_fades(const struct ir_function *code)
{
    const uint32_t end = code->code.count;
    const struct ir_instruction *red = ir_at(code, ir_at(code, end - 5)->operands[0]);
    const struct ir_instruction *alpha = ir_at(code, ir_at(code, end - 2)->operands[0]);
    const bool scales_colour = red->op == IR_MULTIPLY && red->operands[1] == alpha->operands[1];
    return alpha->op == IR_MULTIPLY && ir_at(code, alpha->operands[0])->op == IR_UNPACK &&
           !scales_colour && ir_is_bool(code, ir_at(code, end - 1)->operands[0], false);
}

static void advise_on_pixel_code(const struct model *model, const struct scope *scope)
{
    const struct system *system = scope->system;
    const struct layer_model *layer = model->layers.items[scope->layer];
    const struct ir_function *code = layer->shader_stages[STAGE_PIXEL];
    if (system->blends_frames && !blends_frames(system))
        note_unless_handed_on(
            model, system->where, "frame_blend",
            "it needs a sheet: give 'texture_sheet_size', or an image with frames");
    if (code && system->billboard.shape == MOTE_SHAPE_LIGHT)
        note_unless_handed_on(model, place_of_shader(system), "pixel code",
                              "a light has no pixels; its 'colour' may exceed 1");
    else if (layer->ignores_depth && system->billboard.shape != MOTE_SHAPE_MESH)
        note_unless_handed_on(model, place_of_shader(system), "decal",
                              "it needs a box: write 'renderer mesh' and 'mesh Cube'");
    else if (code && only_fades(code) && !uses_alpha(system->material))
        note_unless_handed_on(model, place_of_shader(system), "fading",
                              "they are opaque: write 'blend alpha' or 'blend add'");
}

/* Where the script first writes the attribute; or nowhere, if pixel or vertex code shows it. */
static struct location unless_shaded(const struct layer_model *layer, struct location written,
                                     uint32_t slot, enum type type)
{
    for (enum shader_stage stage = 0; written.source && stage < STAGE_COUNT; stage++)
        if (stage_reads(layer, stage, slot, type_size(type)))
            return (struct location){0};
    return written;
}

void advise_on_shape(const struct model *model, const struct scope *scope)
{
    const mote_shape shape = scope->system->billboard.shape;
    const struct layer_model *layer = model->layers.items[scope->layer];
    const struct observations *seen = &scope->observed;
    if (shape != MOTE_SHAPE_MESH)
        note_unless_handed_on(model, unless_shaded(layer, seen->scaling, SLOT_SCALE, TYPE_VEC3),
                              "scale", "it is for 'renderer mesh'; other particles have a 'size'");
    if (!has_orientations(shape))
        note_unless_handed_on(model,
                              unless_shaded(layer, seen->turning, SLOT_ORIENTATION, TYPE_VEC4),
                              "orientation", "write 'billboard_type free', or 'renderer mesh'");
    /* A script that sets a mesh's own attribute may use the billboard's for something else. */
    if (shape == MOTE_SHAPE_MESH && !seen->scaling.source)
        note_unless_handed_on(model, unless_shaded(layer, seen->sizing, SLOT_SIZE, TYPE_VEC2),
                              "size", "a mesh has a 'scale'");
    if (shape == MOTE_SHAPE_MESH && !seen->turning.source)
        note_unless_handed_on(
            model, unless_shaded(layer, seen->rotating, SLOT_ROTATION, TYPE_FLOAT), "rotation",
            "a mesh has an 'orientation', which 'affector Tumble' spins");
    advise_on_pixel_code(model, scope);
}
