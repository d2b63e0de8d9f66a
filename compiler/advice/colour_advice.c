#include "compiler/advice/colour_advice.h"

#include "compiler/ir/arithmetic.h"
#include "compiler/particle/parent.h"
#include "compiler/particle/shading.h"

enum { ALPHA = 3, CHANNELS = 4 };

/* ---- What the material would do with a colour ---------------------------------------------- */

static bool is_lit_without_colour(const mote_pass *pass)
{
    for (size_t channel = 0; channel < CHANNELS; channel++)
        if (pass->tint[channel] != 0)
            return false;
    return pass->lit;
}

static bool combines_base(const mote_combine *combine, bool is_in_current)
{
    const bool is_used[] = {combine->op != MOTE_COMBINE_SOURCE2,
                            combine->op != MOTE_COMBINE_SOURCE1};
    for (size_t i = 0; i < COUNT_OF(is_used); i++)
        if (is_used[i] && (combine->sources[i] == MOTE_SOURCE_BASE ||
                           (combine->sources[i] == MOTE_SOURCE_CURRENT && is_in_current)))
            return true;
    return combine->op == MOTE_COMBINE_BLEND_BASE_COLOUR;
}

/* False if a texture unit replaces the base colour, or its alpha, whatever the lighting. */
static bool keeps_base(const mote_pass *pass, bool of_alpha)
{
    bool is_kept = true;
    for (uint32_t i = 0; i < pass->unit_count; i++)
        is_kept =
            combines_base(of_alpha ? &pass->units[i]->alpha : &pass->units[i]->colour, is_kept);
    return is_kept;
}

static bool is_source_alpha(mote_blend_factor factor)
{
    return factor == MOTE_FACTOR_SRC_ALPHA || factor == MOTE_FACTOR_ONE_MINUS_SRC_ALPHA;
}

/* What would show if the lighting were off. */
struct shown {
    bool colour, alpha;
    bool blends_by_alpha;
};

/* Empty if any pass takes the particle's colour already, since no advice is needed then. */
static struct shown shown_unlit(const mote_material *material)
{
    struct shown shown = {0};
    for (uint32_t i = 0; i < material->pass_count; i++) {
        const mote_pass *pass = material->passes[i];
        if (!is_lit_without_colour(pass))
            return (struct shown){0};
        shown.colour |= keeps_base(pass, false);
        shown.alpha |= keeps_base(pass, true);
        shown.blends_by_alpha |= is_source_alpha(pass->colour_blend.source) ||
                                 is_source_alpha(pass->colour_blend.destination) ||
                                 pass->alpha_test != MOTE_COMPARE_ALWAYS;
    }
    return shown;
}

/* ---- Which channels the code changes ------------------------------------------------------- */

struct constant {
    bool is_known;
    scalar value;
};

static struct constant common(struct constant a, struct constant b)
{
    return (struct constant){a.is_known && b.is_known && a.value.bits == b.value.bits, a.value};
}

static struct constant fold(const struct ir_function *ir, const struct ir_instruction *instruction,
                            const struct constant *values)
{
    const struct ir_op_info *info = &ir_ops[instruction->op];
    const ir_value *operands = instruction->operands;
    if (instruction->op == IR_CONSTANT)
        return (struct constant){true, instruction->immediate};
    if (instruction->op == IR_SELECT || instruction->op == IR_MERGE)
        return common(values[operands[1]], values[operands[2]]);
    bool is_known = info->class == IR_PURE && instruction->op != IR_FETCH;
    for (unsigned i = 0; i < info->operands; i++)
        is_known = is_known && values[operands[i]].is_known;
    if (!is_known)
        return (struct constant){0};
    return (struct constant){true, ir_compute(instruction->op, ir_at(ir, operands[0])->type,
                                              values[operands[0]].value, values[operands[1]].value,
                                              values[operands[2]].value)};
}

/* Gives each of the graph's values that is constant when the slots are as `slots` says. */
static const struct constant *propagate(const struct graph *graph, const struct constant *slots)
{
    const struct ir_function *ir = graph->ir;
    struct constant *values = NEW_ARRAY(ir->arena, struct constant, ir->code.count);
    for (ir_value i = 1; i < ir->code.count; i++) {
        const struct ir_instruction *instruction = ir_at(ir, i);
        values[i] = instruction->op == IR_ATTRIBUTE ? slots[instruction->immediate.bits]
                                                    : fold(ir, instruction, values);
    }
    return values;
}

static struct constant at_birth(const struct layer_model *layer, uint32_t slot)
{
    struct constant all = {0};
    for (uint32_t i = 0; i < layer->births.count; i++) {
        const struct graph *graph = layer->births.items[i].graph;
        const struct ir_instruction *value = ir_at(graph->ir, graph->outputs[slot]);
        const struct constant one = {value->op == IR_CONSTANT, value->immediate};
        all = i == 0 ? one : common(all, one);
    }
    return all;
}

static bool is_full(struct constant channel)
{
    return channel.is_known && channel.value.real == 1;
}

/* Marks the channels that are not sure to stay at 1. */
static void find_tinted(const struct model *model, const struct layer_model *layer,
                        bool is_tinted[CHANNELS])
{
    const uint32_t slot_count = layer->scope->slots.count;
    struct constant *slots = NEW_ARRAY(model->arena, struct constant, slot_count);
    for (uint32_t slot = 0; slot < slot_count; slot++)
        if ((slot >= SLOT_COLOUR && slot < SLOT_COLOUR + CHANNELS) ||
            leaves_alone(layer->update, slot))
            slots[slot] = at_birth(layer, slot);
    for (uint32_t i = 0; i <= layer->picks.count; i++) {
        const struct graph *graph = i == 0 ? layer->update : layer->picks.items[i - 1].handler;
        const struct constant *values = propagate(graph, slots);
        for (uint32_t slot = SLOT_COLOUR; slot < SLOT_COLOUR + CHANNELS; slot++)
            is_tinted[slot - SLOT_COLOUR] |=
                !is_full(slots[slot]) || !is_full(values[graph->outputs[slot]]);
    }
}

/* Particles whose children read `parent.colour` may have a colour only for that purpose. */
static bool hands_colour_on(const struct model *model, const struct scope *scope)
{
    const bool is_read = is_read_of_parents(model, "colour");
    for (uint32_t i = 0; is_read && i < model->sites.count; i++) {
        const struct site_description *site = &model->sites.items[i];
        if (site->has_parent && model->layers.items[site->layer]->scope == scope)
            return true;
    }
    return false;
}

/* ---- The note ------------------------------------------------------------------------------ */

static const char *remedy(const mote_material *material, bool needs_blending)
{
    if (strcmp(material->name, "BaseWhite") == 0)
        return needs_blending
                   ? "name an image as the material, or one with 'lighting off' and 'scene_blend "
                     "alpha_blend'"
                   : "write 'material BaseWhiteNoLighting', or name an image as the material";
    return needs_blending ? "add 'lighting off' to its pass, and a blend that uses alpha, such as "
                            "'scene_blend src_alpha one'"
                          : "add 'lighting off' to its pass";
}

void advise_on_colour(const struct model *model, const struct scope *scope)
{
    const mote_material *material = scope->system->material;
    const struct shown shown = shown_unlit(material);
    const bool has_material = scope->system->billboard.shape != MOTE_SHAPE_LIGHT;
    if (!has_material || !scope->observed.colouring.source || !(shown.colour || shown.alpha) ||
        hands_colour_on(model, scope))
        return;
    /* Pixel code can show the colour whatever the material does. */
    if (stage_reads(model->layers.items[scope->layer], STAGE_PIXEL, SLOT_COLOUR, CHANNELS))
        return;
    bool is_tinted[CHANNELS] = {0};
    for (uint32_t i = 0; i < model->layers.count; i++)
        if (model->layers.items[i]->scope == scope && model->layers.items[i]->births.count > 0)
            find_tinted(model, model->layers.items[i], is_tinted);
    const bool loses_colour = shown.colour && (is_tinted[0] || is_tinted[1] || is_tinted[2]);
    if (!loses_colour && !(shown.alpha && is_tinted[ALPHA]))
        return;
    report(model->code.diagnostics, scope->observed.colouring, NOTE_LIT_COLOUR, material->name,
           loses_colour ? "colour" : "alpha");
    hint(model->code.diagnostics, "%s", remedy(material, !loses_colour && !shown.blends_by_alpha));
}
