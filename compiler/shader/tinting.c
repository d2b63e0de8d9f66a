#include "compiler/shader/tinting.h"

#include "compiler/ir/finish.h"
#include "compiler/ir/query.h"

enum { RED = 0, ALPHA = 3, CHANNELS = 4, ALL_CHANNELS = (1 << CHANNELS) - 1 };

/* How a value depends on the particle's colour. From MULTIPLE_OF_CHANNEL on, it is one channel
 * times something independent. */
enum { INDEPENDENT, TANGLED, WHOLE_COLOUR, MULTIPLE_OF_CHANNEL };
typedef uint8_t dependence;

static dependence of_product(dependence a, dependence b)
{
    return a == INDEPENDENT ? b : b == INDEPENDENT ? a : TANGLED;
}

/* ---- Materials ----------------------------------------------------------------------------- */

static dependence of_combine(const mote_combine *combine, dependence base, dependence current)
{
    const dependence sources[] = {[MOTE_SOURCE_CURRENT] = current,
                                  [MOTE_SOURCE_TEXTURE] = INDEPENDENT,
                                  [MOTE_SOURCE_BASE] = base,
                                  [MOTE_SOURCE_MANUAL] = INDEPENDENT};
    const dependence a = sources[combine->sources[0]], b = sources[combine->sources[1]];
    switch (combine->op) {
    case MOTE_COMBINE_SOURCE1:
        return a;
    case MOTE_COMBINE_SOURCE2:
        return b;
    case MOTE_COMBINE_MODULATE:
    case MOTE_COMBINE_MODULATE_X2:
    case MOTE_COMBINE_MODULATE_X4:
        return of_product(a, b);
    case MOTE_COMBINE_BLEND_TEXTURE_ALPHA:
    case MOTE_COMBINE_BLEND_MANUAL:
    case MOTE_COMBINE_ADD:
    case MOTE_COMBINE_SUBTRACT:
        return a == b ? a : TANGLED;
    default:
        return TANGLED;
    }
}

/* Whether some unit's colour depends on an alpha that the particle's own may be part of. */
static bool blends_by_alpha(const mote_pass *pass)
{
    for (uint32_t i = 0; i < pass->unit_count; i++)
        if (pass->units[i]->colour.op == MOTE_COMBINE_BLEND_BASE_ALPHA ||
            pass->units[i]->colour.op == MOTE_COMBINE_BLEND_CURRENT_ALPHA)
            return true;
    return false;
}

static bool follows_channel(const mote_pass *pass, uint32_t channel)
{
    if (pass->offset[channel] != 0 || (channel == RED && pass->flipbook == MOTE_FLIPBOOK_BY_RED) ||
        (channel == ALPHA && (pass->flipbook == MOTE_FLIPBOOK_BY_ALPHA || blends_by_alpha(pass))))
        return false;
    const dependence base = MULTIPLE_OF_CHANNEL + channel;
    dependence current = base;
    for (uint32_t i = 0; i < pass->unit_count; i++) {
        const mote_texture_unit *unit = pass->units[i];
        current = of_combine(channel == ALPHA ? &unit->alpha : &unit->colour, base, current);
    }
    return current == base;
}

/* ---- Pixel code ---------------------------------------------------------------------------- */

static bool is_zero(const struct ir_function *code, ir_value value)
{
    return ir_at(code, value)->op == IR_CONSTANT && ir_at(code, value)->immediate.bits == 0;
}

/* Of a sum of two values, or a choice between them. Zero is a multiple of anything. */
static dependence of_either(const struct ir_function *code, const dependence *known,
                            const ir_value pair[2])
{
    if (is_zero(code, pair[0]) || is_zero(code, pair[1]))
        return of_product(known[pair[0]], known[pair[1]]);
    return known[pair[0]] == known[pair[1]] ? known[pair[0]] : TANGLED;
}

static dependence of_instruction(const struct ir_function *code, const dependence *known,
                                 const struct ir_instruction *instruction)
{
    const ir_value *operands = instruction->operands;
    const uint32_t index = instruction->immediate.bits;
    const dependence a = known[operands[0]], b = known[operands[1]];
    if (a == INDEPENDENT && b == INDEPENDENT && known[operands[2]] == INDEPENDENT)
        return instruction->op == IR_QUERY &&
                       (index == QUERY_MATERIAL || index == QUERY_MATERIAL_AT)
                   ? WHOLE_COLOUR
                   : INDEPENDENT;
    switch (instruction->op) {
    case IR_UNPACK:
        return MULTIPLE_OF_CHANNEL + index;
    case IR_OUTPUT:
    case IR_NEGATE:
        return a;
    case IR_MULTIPLY:
        return of_product(a, b);
    case IR_DIVIDE:
        return b == INDEPENDENT ? a : TANGLED;
    case IR_ADD:
    case IR_SUBTRACT:
        return of_either(code, known, operands);
    case IR_SELECT:
    case IR_MERGE:
        return a == INDEPENDENT ? of_either(code, known, operands + 1) : TANGLED;
    default:
        return TANGLED;
    }
}

/* Whether each channel of the pixel is a multiple of the material's. */
static bool follows_material(const struct ir_function *code)
{
    dependence *known = NEW_ARRAY(code->arena, dependence, code->code.count);
    for (ir_value i = 1; i < code->code.count; i++) {
        const struct ir_instruction *instruction = ir_at(code, i);
        known[i] = of_instruction(code, known, instruction);
        if (known[i] == TANGLED || (instruction->op == IR_OUTPUT &&
                                    known[i] != MULTIPLE_OF_CHANNEL + instruction->immediate.bits))
            return false;
    }
    return true;
}

uint8_t channels_ignoring_colour(const mote_material *material,
                                 const struct ir_function *pixel_code)
{
    if (pixel_code && !follows_material(ir_finish(pixel_code)))
        return ALL_CHANNELS;
    uint8_t channels = 0;
    for (uint32_t i = 0; i < material->pass_count; i++)
        for (uint32_t channel = 0; channel < CHANNELS; channel++)
            channels |= !follows_channel(material->passes[i], channel) << channel;
    return channels;
}
