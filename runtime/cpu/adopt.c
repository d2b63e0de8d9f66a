/* Moving live particles to kernels that store them differently. Fields are matched up by name. */
#include "runtime/cpu/pass.h"

/* Lays out the adopt kernel's inputs: each of our fields, then whether the old version had it. */
static void match_fields(const struct layer_description *layer, const struct layer_description *old,
                         struct planes read, struct planes inputs)
{
    for (size_t i = 0; i < layer->field_count; i++) {
        size_t source =
            i < old->field_count && strcmp(old->fields[i].name, layer->fields[i].name) == 0 ? i : 0;
        while (source < old->field_count &&
               strcmp(old->fields[source].name, layer->fields[i].name) != 0)
            source++;
        const bool is_known = source < old->field_count;
        scalar *values = inputs.start + 2 * i * inputs.stride;
        if (is_known)
            memcpy(values, read.start + source * read.stride, CHUNK * sizeof(scalar));
        else
            memset(values, 0, CHUNK * sizeof(scalar));
        scalar *flags = values + inputs.stride;
        for (size_t k = 0; k < CHUNK; k++)
            flags[k].bits = is_known;
    }
}

bool carry_particles(struct simulation *to, uint32_t index, struct simulation *from,
                     uint32_t old_index)
{
    const struct layer_description *description = &to->description->layers[index];
    const struct layer_description *old = &from->description->layers[old_index];
    struct layer *layer = &to->layers[index];
    const uint32_t old_count = from->layers[old_index].pool.count;
    const uint32_t count = old_count < description->quota ? old_count : description->quota;
    if (!count)
        return true;
    if (!simulation_keep_order(from, old_index))
        return false;
    const struct planes read =
        scratch_planes(to, old->field_count + 2 * (size_t)description->field_count, CHUNK);
    if (!read.start || pool_make_room(&layer->pool, count, to->account, to->jobs) < count)
        return false;
    const struct planes inputs = {read.start + old->field_count * read.stride, read.stride};
    /* If the quota has shrunk, the youngest stay. */
    while (layer->pool.count < count) {
        struct kernel_call call;
        prepare_call(&call, to, layer, description->adopt);
        call.count = read_chunk(from, old_index, old_count - count + layer->pool.count, read);
        call.columns.start += layer->pool.count;
        call.inputs = inputs;
        match_fields(description, old, read, inputs);
        run_pass(to, description, &call);
        layer->pool.count += call.count;
    }
    /* It is many times the size of a small effect. */
    buffer_free(to->account, &to->scratch);
    return true;
}
