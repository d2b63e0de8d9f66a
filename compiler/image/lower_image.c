#include "compiler/image/lower_image.h"

#include "base/hash.h"
#include "compiler/image/images.h"
#include "compiler/image/metering.h"
#include "compiler/ir/finish.h"
#include "compiler/language/conversions.h"
#include "compiler/language/expressions.h"
#include "compiler/language/names.h"
#include "compiler/language/random.h"
#include "compiler/language/sampling.h"
#include "compiler/language/statements.h"
#include "grammar/foreign_words.h"

static const struct context image_context = {
    .place = "in an image", .hint = "an image is made once, from 'uv' and 'frame'"};

static void report_unknown(struct lowering *lowering, const struct word *name)
{
    /* A running effect's names, the last two of which come by way of the prelude's to_world(). */
    static const char *const running[] = {
        "dt",    "time",  "count",     "emitted", "origin", "origin_velocity",
        "index", "batch", "_rotation", "_scale"};
    struct suggestion suggestion = suggest_local(lowering, name);
    for (size_t i = 0; i < COUNT_OF(running); i++) {
        if (!require_context(lowering, name->where, name->text, !word_is(name, running[i])))
            return;
        if (running[i][0] != '_')
            suggestion_offer(&suggestion, running[i]);
    }
    REPORT(lowering, name->where, ERROR_UNKNOWN_NAME, "name", name->text);
    if (lowering->diagnostics->was_listed)
        hint_at_name(lowering, name, suggestion,
                     "an image is made once, so it sees only 'let's and 'const's");
}

/* An image has no variables: `uv` and `frame` are locals. */
static const struct environment image_environment = {.report_unknown = report_unknown,
                                                     .foreign_names = FOREIGN_IN_IMAGES,
                                                     .read_qualified = refuse_qualified,
                                                     .perform = refuse_statement,
                                                     .find_image = find_image};

static ir_value share_of_side(struct ir_function *ir, ir_value place, uint32_t side)
{
    const ir_value centre = ir_add(ir, ir_to_float(ir, place), ir_float(ir, 0.5F));
    return ir_divide(ir, centre, ir_float(ir, (float)side));
}

static void bind_pixel_place(struct lowering *lowering, const mote_image *sheet)
{
    struct ir_function *ir = lowering->ir;
    const uint32_t width = sheet->width / sheet->frames;
    const ir_value across = ir_add(ir, ir_leaf(ir, IR_LANE, IR_INT, 0),
                                   ir_leaf(ir, IR_ARGUMENT, IR_INT, ARGUMENT_COLUMN));
    const ir_value row = ir_leaf(ir, IR_ARGUMENT, IR_INT, ARGUMENT_ROW);
    const ir_value column = ir_binary(ir, IR_REMAINDER, across, ir_int(ir, width));
    const struct value uv = {
        .type = TYPE_VEC2,
        .parts = {share_of_side(ir, column, width), share_of_side(ir, row, sheet->height)}};
    const ir_value frame = ir_floor(ir, share_of_side(ir, across, width));
    bind_local(lowering, &(struct word){.text = "uv"}, uv, false);
    bind_local(lowering, &(struct word){.text = "frame"}, scalar_value(TYPE_FLOAT, frame), false);
    lowering->draws.key =
        scramble(ir, ir_add(ir, across, ir_multiply(ir, row, ir_int(ir, sheet->width))));
}

static void lower_pixel(struct lowering *lowering, const struct expression *expression)
{
    struct value pixel = lower_expression(lowering, expression);
    pixel = convert_to_colour(lowering, pixel, expression->where);
    if (pixel.type)
        ir_effect(lowering->ir, IR_OUTPUT, PIXEL_COLOUR, pack_colour(lowering->ir, pixel.parts), 0);
}

bool lower_image(struct compilation *compilation, const struct item *block, const mote_image *sheet,
                 struct lowered_image *lowered)
{
    struct lowering lowering = new_lowering(compilation, &image_environment, block->where);
    const size_t errors = compilation->diagnostics->errors;
    struct frame frame = {.site = hash_text(0, sheet->name)};
    const struct expression *pixel = NULL;
    begin_function(&lowering, "image", &image_context, 0);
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
    *lowered = (struct lowered_image){add_meter(ir_finish(lowering.ir), PIXEL_OPERATIONS),
                                      sampled_images(&lowering), lowering.images.count};
    return true;
}
