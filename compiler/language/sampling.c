/* Reading images from code, and computing them with it. */
#include "compiler/image/images.h"
#include "compiler/image/lower_image.h"
#include "compiler/language/lowering.h"

#include "base/hash.h"

uint32_t add_sampled_image(struct lowering *lowering, struct sampled_image image)
{
    if (lowering->images.count == MAX_SAMPLED_IMAGES) {
        report_limit(lowering, lowering->user_site, "too many images are sampled",
                     MAX_SAMPLED_IMAGES, "pack them into one sheet, with frames");
        lowering->has_given_up = true;
        return 0;
    }
    PUSH(lowering->arena, lowering->images, image);
    return lowering->images.count - 1;
}

uint32_t add_image(struct lowering *lowering, const struct word *name)
{
    /* A missing image has no size, and reads as white. */
    static const mote_image missing = {.name = "", .frames = 1};
    struct compilation *compilation = lowering->compilation;
    const mote_image *found = name->text[0] ? find_image(compilation, name) : NULL;
    const mote_image *image = found ? found : &missing;
    /* Not by name, which can mean another image in another file. */
    for (uint32_t i = 0; i < lowering->images.count; i++)
        if (!lowering->images.items[i].param && lowering->images.items[i].image == image)
            return i;
    if (found && !found->pixels) {
        REPORT(lowering, name->where, WARNING_IMAGE_DAMAGED, name->text,
               "the library has no image decoder");
        hint(lowering->diagnostics, "set decode_image in its mote_library_desc");
    }
    return add_sampled_image(lowering, (struct sampled_image){image, NULL});
}

static ir_value image_side(struct lowering *lowering, uint32_t index, uint32_t axis)
{
    const struct sampled_image *sampled = &lowering->images.items[index];
    if (sampled->param)
        return ir_leaf(lowering->ir, IR_STATE, IR_INT, sampled->param->address + axis);
    return ir_int(lowering->ir, axis ? sampled->image->height : sampled->image->width);
}

struct value lower_image_size(struct lowering *lowering, const struct call *call)
{
    const struct value image =
        convert(lowering, call->arguments[0], TYPE_IMAGE, argument_location(call, 0));
    struct value size = {.type = image.type ? TYPE_VEC2 : TYPE_ERROR};
    for (uint32_t axis = 0; axis < type_size(size.type); axis++)
        size.parts[axis] =
            ir_unary(lowering->ir, IR_TO_FLOAT, image_side(lowering, image.image, axis));
    return size;
}

/* Clamped to the image, NaN included. */
static ir_value coordinate(struct ir_function *ir, ir_value place, ir_value side)
{
    const ir_value last =
        ir_binary(ir, IR_MAX, ir_binary(ir, IR_SUBTRACT, side, ir_int(ir, 1)), ir_int(ir, 0));
    const ir_value above = ir_binary(ir, IR_MAX, place, ir_float(ir, 0));
    return ir_unary(ir, IR_TRUNCATE, ir_binary(ir, IR_MIN, above, ir_unary(ir, IR_TO_FLOAT, last)));
}

struct value lower_texel(struct lowering *lowering, const struct call *call)
{
    struct ir_function *ir = lowering->ir;
    const struct value image =
        convert(lowering, call->arguments[0], TYPE_IMAGE, argument_location(call, 0));
    const struct value place =
        convert(lowering, call->arguments[1], TYPE_VEC2, argument_location(call, 1));
    if (!image.type || !place.type)
        return no_value;
    const ir_value width = image_side(lowering, image.image, 0);
    const ir_value row = coordinate(ir, place.parts[1], image_side(lowering, image.image, 1));
    const ir_value index = ir_binary(ir, IR_ADD, ir_binary(ir, IR_MULTIPLY, row, width),
                                     coordinate(ir, place.parts[0], width));
    const ir_value pixel = ir_fetch(ir, IR_INT, TABLE_FIRST_IMAGE + image.image, index);
    struct value colour = {.type = TYPE_VEC4};
    for (uint32_t i = 0; i < 4; i++) {
        const ir_value byte =
            ir_binary(ir, IR_AND, ir_binary(ir, IR_SHIFT_RIGHT, pixel, ir_int(ir, 8 * i)),
                      ir_int(ir, UINT8_MAX));
        colour.parts[i] = ir_binary(ir, IR_MULTIPLY, ir_unary(ir, IR_TO_FLOAT, byte),
                                    ir_float(ir, 1.0F / UINT8_MAX));
    }
    return colour;
}

ir_value pack_colour(struct ir_function *ir, const ir_value colour[4])
{
    ir_value pixel = ir_int(ir, 0);
    for (uint32_t i = 0; i < 4; i++) {
        const ir_value clamped = ir_binary(
            ir, IR_MIN, ir_binary(ir, IR_MAX, colour[i], ir_float(ir, 0)), ir_float(ir, 1));
        const ir_value level =
            ir_binary(ir, IR_ADD, ir_binary(ir, IR_MULTIPLY, clamped, ir_float(ir, UINT8_MAX)),
                      ir_float(ir, 0.5F));
        pixel = ir_binary(
            ir, IR_OR, pixel,
            ir_binary(ir, IR_SHIFT_LEFT, ir_unary(ir, IR_TRUNCATE, level), ir_int(ir, 8 * i)));
    }
    return pixel;
}

/* ---- Image blocks -------------------------------------------------------------------------- */

static ir_value share_of_side(struct ir_function *ir, ir_value place, uint32_t side)
{
    const ir_value centre =
        ir_binary(ir, IR_ADD, ir_unary(ir, IR_TO_FLOAT, place), ir_float(ir, 0.5F));
    return ir_binary(ir, IR_DIVIDE, centre, ir_float(ir, (float)side));
}

/* The kernel is called once for each row of the sheet. */
static void bind_pixel_place(struct lowering *lowering, const mote_image *sheet)
{
    struct ir_function *ir = lowering->ir;
    const uint32_t width = sheet->width / sheet->frames;
    const ir_value lane = ir_leaf(ir, IR_LANE, IR_INT, 0);
    const ir_value row = ir_leaf(ir, IR_ARGUMENT, IR_INT, ARGUMENT_START);
    const ir_value column = ir_binary(ir, IR_REMAINDER, lane, ir_int(ir, width));
    const struct value uv = {
        .type = TYPE_VEC2,
        .parts = {share_of_side(ir, column, width), share_of_side(ir, row, sheet->height)}};
    const ir_value frame = ir_unary(ir, IR_FLOOR, share_of_side(ir, lane, width));
    bind_local(lowering, &(struct word){.text = "uv"}, uv, false);
    bind_local(lowering, &(struct word){.text = "frame"}, scalar_value(TYPE_FLOAT, frame), false);
    lowering->graph->random_key = scramble(
        ir, ir_binary(ir, IR_ADD, lane, ir_binary(ir, IR_MULTIPLY, row, ir_int(ir, sheet->width))));
}

static void lower_pixel(struct lowering *lowering, const struct expression *expression)
{
    struct value pixel = lower_expression(lowering, expression);
    pixel = convert_to_colour(lowering, pixel, expression->where);
    if (pixel.type)
        ir_effect(lowering->ir, IR_OUTPUT, 0, pack_colour(lowering->ir, pixel.parts), 0);
}

bool lower_image(struct compilation *compilation, const struct item *block, const mote_image *sheet,
                 struct lowered_image *lowered)
{
    struct lowering lowering = new_lowering(compilation, block->where);
    const size_t errors = compilation->diagnostics->errors;
    struct frame frame = {.site = hash_text(0, sheet->name)};
    const struct expression *pixel = NULL;
    begin_graph(&lowering, CONTEXT_IMAGE, "image");
    push_frame(&lowering, &frame);
    bind_pixel_place(&lowering, sheet);
    for (uint32_t i = 0; i < block->items.count; i++) {
        const struct item *item = block->items.items[i];
        if (item->kind == ITEM_LET) {
            lower_let(&lowering, &item->type, &item->name, item->value);
        } else if (item->kind == ITEM_BINDING && word_is(&item->name, "pixel")) {
            pixel = item->value;
        } else if (item->kind != ITEM_PROPERTY) {
            report(compilation->diagnostics, item->where, ERROR_OUT_OF_PLACE, "this",
                   "in an image");
            hint(compilation->diagnostics,
                 "an image holds 'size W H', 'frames N', 'let's and 'pixel = ...'");
        }
    }
    if (pixel)
        lower_pixel(&lowering, pixel);
    else {
        report(compilation->diagnostics, block->where, ERROR_MALFORMED,
               "this image has no 'pixel = ...'");
        hint(compilation->diagnostics, "add one, as in 'pixel = vec4(uv, 0, 1)'");
    }
    if (compilation->diagnostics->errors != errors)
        return false;
    *lowered = (struct lowered_image){ir_finish(lowering.ir), sampled_images(&lowering),
                                      lowering.images.count, lowering.cost};
    return true;
}

const mote_image *const *sampled_images(const struct lowering *lowering)
{
    const mote_image **images =
        NEW_ARRAY(lowering->compilation->lasting, const mote_image *, lowering->images.count);
    for (uint32_t i = 0; i < lowering->images.count; i++)
        images[i] = lowering->images.items[i].image;
    return images;
}
