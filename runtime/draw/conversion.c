#include "runtime/draw/conversion.h"

#include "base/hash.h"
#include "base/hints.h"

static const float identity[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};

void matrix_to_world(const struct draw_item *item, float matrix[16])
{
    const struct host_space *space = &item->root->host.space;
    if (item->executor->layer->is_local)
        pose_matrix(&item->effect->pose, matrix);
    else
        memcpy(matrix, identity, sizeof identity);
    if (!item->root->is_converted)
        return;
    for (float *column = matrix; column < matrix + 12; column += 4) {
        for (size_t i = 0; i < 3; i++)
            column[i] *= space->scale;
        swap_axes(space, false, column);
    }
    map_point(space, false, matrix + 12);
}

static bool tints_batch(const struct draw_item *item, size_t channel)
{
    return item->executor->layer->batch_tinted >> channel & 1;
}

void leave_to_instances(const struct draw_item *item, mote_batch *batch, float tint[4])
{
    const struct host_settings *host = &item->root->host;
    for (size_t i = 0; i < 4; i++) {
        tint[i] = tints_batch(item, i) ? host->tint[i] : 1;
        batch->tint = tint[i] != 1 ? tint : batch->tint;
    }
    if (item->executor->layer->is_local)
        return;
    memcpy(batch->model, identity, sizeof identity);
    for (size_t i = 0; i < 3; i++)
        memcpy(&batch->model[4 * i], host->space.axes[i], sizeof host->space.axes[i]);
}

struct instance_conversion conversion_of(const struct draw_item *item)
{
    const struct host_settings *host = &item->root->host;
    struct instance_conversion conversion = {.is_scaled = !item->executor->layer->is_local &&
                                                          !has_plain_size(&host->space),
                                             .scale = host->space.scale};
    memcpy(conversion.offset, host->space.offset, sizeof conversion.offset);
    for (size_t i = 0; i < 4; i++) {
        const float tint = tints_batch(item, i) ? 1 : host->tint[i];
        conversion.tints[i] = (uint32_t)((tint < UINT8_MAX ? tint : UINT8_MAX) * UNIT_TINT);
    }
    return conversion;
}

static void scale_instances(const struct instance_conversion *conversion, bool are_meshes,
                            mote_instance *instances, size_t count)
{
    const float scale = conversion->scale, third_size = are_meshes ? scale : 1;
    const float x = conversion->offset[0], y = conversion->offset[1], z = conversion->offset[2];
    for (mote_instance *one = instances; one < instances + count; one++) {
        one->position[0] = one->position[0] * scale + x;
        one->position[1] = one->position[1] * scale + y;
        one->position[2] = one->position[2] * scale + z;
        one->size[0] *= scale;
        one->size[1] *= scale;
        one->rotation *= third_size;
    }
}

static void tint_channel(size_t channel, uint32_t tint, mote_instance *instances, size_t count)
{
    for (mote_instance *one = instances; one < instances + count; one++) {
        const uint32_t value = (one->colour[channel] * tint + UNIT_TINT / 2) >> TINT_FRACTION_BITS;
        one->colour[channel] = value < UINT8_MAX ? (uint8_t)value : UINT8_MAX;
    }
}

void convert_instances(const struct draw_item *item, mote_instance *instances)
{
    const struct instance_conversion conversion = conversion_of(item);
    const size_t count = item->executor->count;
    if (conversion.is_scaled)
        scale_instances(&conversion, item->executor->layer->billboard.shape == MOTE_SHAPE_MESH,
                        instances, count);
    for (size_t i = 0; i < 4; i++)
        if (conversion.tints[i] != UNIT_TINT)
            tint_channel(i, conversion.tints[i], instances, count);
}

size_t size_of_scaled_material(const struct draw_item *item)
{
    const struct layer_description *layer = item->executor->layer;
    if (layer->billboard.shape != MOTE_SHAPE_POINT_SPRITE || item->root->host.scale == 1)
        return 0;
    const mote_material *material = layer->material;
    for (uint32_t i = 0; i < material->pass_count; i++)
        if (material->passes[i]->point.attenuated)
            return sizeof *material +
                   material->pass_count * (sizeof(mote_pass *) + sizeof(mote_pass));
    return 0;
}

/* A larger effect looks the same from that much further away. */
COLD const mote_material *scale_material(const struct draw_item *item, mote_material *copy)
{
    const mote_material *material = item->executor->layer->material;
    const scalar scale = {.real = item->root->host.scale};
    mote_pass *passes = (mote_pass *)(copy + 1);
    const mote_pass **pointers = (const mote_pass **)(passes + material->pass_count);
    *copy = *material;
    copy->key = hash_number(material->key, scale.bits);
    copy->passes = pointers;
    for (uint32_t i = 0; i < material->pass_count; i++) {
        passes[i] = *material->passes[i];
        passes[i].point.attenuation[1] /= scale.real;
        passes[i].point.attenuation[2] /= scale.real * scale.real;
        pointers[i] = &passes[i];
    }
    return copy;
}
