#include "compiler/language/sampling.h"

#include "compiler/ir/query.h"
#include "compiler/language/environment.h"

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
    const mote_image *found =
        name->text[0] ? lowering->environment->find_image(lowering->compilation, name) : NULL;
    const mote_image *image = found ? found : &missing;
    /* Compared by address, since one name can mean another image in another file. */
    for (uint32_t i = 0; i < lowering->images.count; i++)
        if (!lowering->images.items[i].size_address && lowering->images.items[i].image == image)
            return i;
    if (found && !found->pixels) {
        REPORT(lowering, name->where, WARNING_IMAGE_DAMAGED, name->text,
               "the library has no image decoder");
        hint(lowering->diagnostics, "set decode_image in its mote_library_desc");
    }
    return add_sampled_image(lowering, (struct sampled_image){.image = image});
}

ir_value image_side(struct lowering *lowering, uint32_t index, uint32_t axis)
{
    const struct sampled_image *sampled = &lowering->images.items[index];
    if (sampled->size_address)
        return ir_leaf(lowering->ir, IR_STATE, IR_INT, sampled->size_address + axis);
    return ir_int(lowering->ir, axis ? sampled->image->height : sampled->image->width);
}

/* Clamped to the image, NaN included. */
static ir_value coordinate(struct ir_function *ir, ir_value place, ir_value side)
{
    const ir_value last = ir_max(ir, ir_subtract(ir, side, ir_int(ir, 1)), ir_int(ir, 0));
    const ir_value above = ir_max(ir, place, ir_float(ir, 0));
    return ir_truncate(ir, ir_min(ir, above, ir_to_float(ir, last)));
}

struct value fetch_texel(struct lowering *lowering, uint32_t image, struct value place)
{
    struct ir_function *ir = lowering->ir;
    const ir_value width = image_side(lowering, image, 0);
    const ir_value row = coordinate(ir, place.parts[1], image_side(lowering, image, 1));
    const ir_value index =
        ir_add(ir, ir_multiply(ir, row, width), coordinate(ir, place.parts[0], width));
    const ir_value pixel = ir_fetch(ir, IR_INT, TABLE_FIRST_IMAGE + image, index);
    struct value colour = {.type = TYPE_VEC4};
    for (uint32_t i = 0; i < 4; i++) {
        const ir_value byte = ir_and(ir, ir_binary(ir, IR_SHIFT_RIGHT, pixel, ir_int(ir, 8 * i)),
                                     ir_int(ir, UINT8_MAX));
        colour.parts[i] = ir_multiply(ir, ir_to_float(ir, byte), ir_float(ir, 1.0F / UINT8_MAX));
    }
    return colour;
}

struct value sample_on_gpu(struct lowering *lowering, uint32_t image, struct value uv,
                           bool is_tiled)
{
    struct value colour = zero_value(lowering->ir, TYPE_VEC4);
    if (lowering->context->is_shader)
        ir_query(lowering->ir, QUERY_FIRST_SAMPLE + 2 * image + is_tiled,
                 (ir_value[3]){uv.parts[0], uv.parts[1]}, NULL, colour.parts,
                 type_size(colour.type));
    return colour;
}

ir_value pack_colour(struct ir_function *ir, const ir_value colour[4])
{
    ir_value pixel = ir_int(ir, 0);
    for (uint32_t i = 0; i < 4; i++) {
        const ir_value clamped =
            ir_min(ir, ir_max(ir, colour[i], ir_float(ir, 0)), ir_float(ir, 1));
        const ir_value level =
            ir_add(ir, ir_multiply(ir, clamped, ir_float(ir, UINT8_MAX)), ir_float(ir, 0.5F));
        pixel = ir_or(ir, pixel,
                      ir_binary(ir, IR_SHIFT_LEFT, ir_truncate(ir, level), ir_int(ir, 8 * i)));
    }
    return pixel;
}

const mote_image *const *sampled_images(const struct lowering *lowering)
{
    const mote_image **images =
        NEW_ARRAY(lowering->compilation->lasting, const mote_image *, lowering->images.count);
    for (uint32_t i = 0; i < lowering->images.count; i++)
        images[i] = lowering->images.items[i].image;
    return images;
}
