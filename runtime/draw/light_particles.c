#include "runtime/draw/light_particles.h"

#include "runtime/draw/viewpoint.h"

/* A light that is not finite would spoil every pixel that is lit, and is left out. */
bool add_lights(struct batch_writer *writer, const mote_batch *drawn, const struct draw_item *item)
{
    const struct host_settings *host = &item->root->host;
    const float scale = light_scale(item->executor->layer, &item->effect->pose) * host->scale;
    const struct vec3 tint = vec3_scale(vec3_at(host->tint), host->tint[3]);
    struct buffer *buffer = &writer->batches->lights;
    mote_light *lights = buffer_reserve(writer->target.account, buffer,
                                        buffer->size + (uint64_t)drawn->count * sizeof *lights);
    if (!lights)
        return false;
    for (size_t i = 0; i < drawn->count; i++) {
        const mote_instance *instance = &drawn->instances[i];
        const struct vec3 place = matrix_times_point(drawn->model, vec3_at(instance->position));
        const float *own = writer->target.headings[i].direction;
        const struct vec3 colour = {own[0] * tint.x, own[1] * tint.y, own[2] * tint.z};
        const float radius = fabsf(instance->size[0]) * scale;
        if (!isfinite(place.x + place.y + place.z + radius + colour.x + colour.y + colour.z))
            continue;
        lights[buffer->size / sizeof *lights] =
            (mote_light){{place.x, place.y, place.z}, radius, {colour.x, colour.y, colour.z}, 0};
        buffer->size += sizeof *lights;
    }
    return true;
}
