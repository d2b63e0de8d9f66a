#include "compiler/image/lower_image.h"

#include "compiler/language/conversions.h"
#include "compiler/language/expressions.h"
#include "compiler/language/sampling.h"
#include "grammar/foreign_words.h"

const struct block_kind image_blocks = {
    .name = "image",
    .context = {.place = "in an image", .hint = "an image is made once, from 'uv' and 'frame'"},
    .bindings = (const char *const[]){"pixel", NULL},
    .contents_hint = "an image holds 'size W H', 'frames N', 'let's and 'pixel = ...'",
    .unknown_name_hint = "an image is made once, so it sees only 'let's and 'const's",
    .size_problem = "a side needs at least one pixel, and not too many",
    .size_hint = "as in 'size 64 64'",
    .foreign_names = FOREIGN_IN_IMAGES,
};

static ir_value share_of_side(struct ir_function *ir, ir_value place, uint32_t side)
{
    const ir_value centre = ir_add(ir, ir_to_float(ir, place), ir_float(ir, 0.5F));
    return ir_divide(ir, centre, ir_float(ir, (float)side));
}

static void bind_pixel_place(struct block_code *code, const mote_image *sheet)
{
    struct lowering *lowering = &code->lowering;
    struct ir_function *ir = lowering->ir;
    const uint32_t width = sheet->width / sheet->frames;
    const ir_value column = ir_binary(ir, IR_REMAINDER, code->column, ir_int(ir, width));
    const struct value uv = {
        .type = TYPE_VEC2,
        .parts = {share_of_side(ir, column, width), share_of_side(ir, code->row, sheet->height)}};
    const ir_value frame = ir_floor(ir, share_of_side(ir, code->column, width));
    bind_local(lowering, &(struct word){.text = "uv"}, uv, false);
    bind_local(lowering, &(struct word){.text = "frame"}, scalar_value(TYPE_FLOAT, frame), false);
}

static void lower_pixel(struct block_code *code, const struct expression *expression)
{
    struct value pixel = lower_expression(&code->lowering, expression);
    observe_colour_code(expression);
    pixel = convert_to_colour(&code->lowering, pixel, expression->where);
    if (pixel.type)
        add_block_value(code, pack_colour(code->lowering.ir, pixel.parts));
}

bool lower_image(struct compilation *compilation, const struct item *block, const mote_image *sheet,
                 struct lowered_block *lowered)
{
    struct block_code *code =
        begin_block_code(compilation, &image_blocks, block, sheet->name, sheet->width);
    bind_pixel_place(code, sheet);
    lower_block_lets(code);
    const struct expression *pixel = find_binding(block, "pixel");
    if (pixel) {
        lower_pixel(code, pixel);
    } else {
        report(compilation->diagnostics, block->where, ERROR_MALFORMED,
               "this image has no 'pixel = ...'");
        hint(compilation->diagnostics, "add one, as in 'pixel = vec4(uv, 0, 1)'");
    }
    return end_block_code(code, lowered);
}
