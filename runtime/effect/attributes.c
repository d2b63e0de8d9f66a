/* The host's reading and writing of particles' attributes. */
#include "base/float_mode.h"
#include "runtime/effect/members.h"

/* The host's own effect keeps its local layers in their own space, as the host knows its transform.
 */
static bool needs_converting(const mote_effect *member, const struct variable_description *variable)
{
    if (variable->quantity == QUANTITY_PLAIN)
        return false;
    if (member->simulation.description->layers[variable->layer].is_local)
        return member->owner != NULL;
    const struct host_space space = simulation_space(&member->simulation);
    return !has_plain_size(&space) || !has_plain_axes(&space);
}

/* Takes one particle's value into the host's world, or with `inverse` out of it. */
static void convert(const mote_effect *member, const struct variable_description *variable,
                    bool inverse, float *value)
{
    const bool is_local = member->simulation.description->layers[variable->layer].is_local;
    const bool is_place = variable->quantity == QUANTITY_PLACE;
    const struct host_space space = simulation_space(&member->simulation);
    if (is_local && is_place)
        transform_point(&member->pose, false, value);
    else if (is_local && variable->quantity == QUANTITY_VELOCITY)
        transform_direction(&member->pose, false, value);
    if (is_place)
        map_point(&space, inverse, value);
    else if (variable->quantity == QUANTITY_VELOCITY)
        swap_axes(&space, inverse, value);
    for (size_t k = 0; !is_place && k < variable->member.values; k++)
        value[k] = inverse ? value[k] / space.scale : value[k] * space.scale;
}

/* ---- Reading ------------------------------------------------------------------------------- */

struct attribute_reader {
    float *values;
    size_t capacity; /* floats for which there is still room */
    size_t particles;
    bool has_failed;
};

static void read_layer(mote_effect *member, const struct variable_description *variable,
                       struct attribute_reader *reader)
{
    struct simulation *simulation = &member->simulation;
    struct executor *executor = simulation->layers[variable->layer].executor;
    const size_t width = variable->member.values, room = reader->capacity / width;
    const uint32_t count = room < executor->count ? (uint32_t)room : executor->count;
    reader->particles += executor->count;
    if (!count)
        return;
    const struct planes fields = buffer_planes(simulation->account, &simulation->scratch,
                                               executor->layer->field_count, CHUNK);
    reader->has_failed |= !fields.start || !executor->ops->keep_order(executor);
    reader->capacity -= count * width;
    const bool converts = needs_converting(member, variable);
    for (uint32_t first = 0; !reader->has_failed && first < count; first += CHUNK) {
        const uint32_t chunk = count - first < CHUNK ? count - first : CHUNK;
        executor->ops->read(executor, executor->layer->read, first, chunk, fields);
        for (size_t i = 0; i < chunk; i++, reader->values += width) {
            for (size_t k = 0; k < width; k++)
                reader->values[k] =
                    to_host(variable->member.type,
                            fields.start[(variable->address + k) * fields.stride + i]);
            if (converts)
                convert(member, variable, false, reader->values);
        }
    }
}

/* A path that is none of the member's own starts with the name of a system that it plays. */
static void read_path(mote_effect *member, const char *path, struct attribute_reader *reader)
{
    const struct variable_description *variable =
        find_next(member, MOTE_MEMBER_ATTRIBUTE, path, NULL);
    if (variable) {
        read_layer(member, variable, reader);
        return;
    }
    for (mote_effect *copy = member->first_copy; copy; copy = copy->next_copy) {
        const char *name = copy->simulation.description->name;
        const size_t length = strlen(name);
        if (strncmp(path, name, length) == 0 && path[length] == '/')
            read_path(copy, path + length + 1, reader);
    }
}

mote_status mote_effect_read(mote_effect *effect, const char *attribute, float *values,
                             size_t capacity, size_t *particles)
{
    ENTER_FLOAT_MODE(mote_status, mote_effect_read(effect, attribute, values, capacity, particles));
    if (!effect || !attribute || (capacity && !values))
        return MOTE_ERROR_ARGUMENT;
    if (!mote_effect_find(effect, MOTE_MEMBER_ATTRIBUTE, attribute))
        return MOTE_ERROR_NOT_FOUND;
    const mote_status waited = mote_effect_wait(effect);
    if (waited != MOTE_OK)
        return waited;
    struct attribute_reader reader = {.values = values, .capacity = capacity};
    /* An effect that has used up its budget can still be read. */
    const size_t budget = account_lift_budget(&effect->account);
    read_path(effect, attribute, &reader);
    effect->account.budget = budget;
    atomic_store(&effect->account.was_refused, false);
    if (reader.has_failed)
        return MOTE_ERROR_MEMORY;
    if (particles)
        *particles = reader.particles;
    return MOTE_OK;
}

/* ---- Writing ------------------------------------------------------------------------------- */

static void write_layer(mote_effect *effect, const struct variable_description *variable,
                        const float *values)
{
    enum { WIDEST = 4 };
    struct executor *executor = effect->simulation.layers[variable->layer].executor;
    const uint32_t width = variable->member.values;
    const bool converts = needs_converting(effect, variable);
    for (uint32_t first = 0; first < executor->count; first += CHUNK) {
        const uint32_t chunk = executor->count - first < CHUNK ? executor->count - first : CHUNK;
        scalar fields[WIDEST][CHUNK];
        for (size_t i = 0; i < chunk; i++, values += width) {
            float value[WIDEST] = {0};
            memcpy(value, values, width * sizeof *value);
            if (converts)
                convert(effect, variable, true, value);
            for (size_t k = 0; k < width; k++)
                fields[k][i] = from_host(variable->member.type, value[k]);
        }
        for (uint32_t k = 0; k < width; k++)
            executor->ops->write(executor, variable->address + k, first, chunk, fields[k]);
    }
    executor->ops->take_bounds(executor);
}

mote_status mote_effect_write(mote_effect *effect, const char *attribute, const float *values,
                              size_t count)
{
    ENTER_FLOAT_MODE(mote_status, mote_effect_write(effect, attribute, values, count));
    if (!effect || !attribute)
        return MOTE_ERROR_ARGUMENT;
    const struct variable_description *variable =
        find_next(effect, MOTE_MEMBER_ATTRIBUTE, attribute, NULL);
    if (!variable)
        return mote_effect_find(effect, MOTE_MEMBER_ATTRIBUTE, attribute) ? MOTE_ERROR_TYPE
                                                                          : MOTE_ERROR_NOT_FOUND;
    const mote_status waited = mote_effect_wait(effect);
    if (waited != MOTE_OK)
        return waited;
    struct executor *executor = effect->simulation.layers[variable->layer].executor;
    if (!variable->member.writable || count != (size_t)executor->count * variable->member.values)
        return MOTE_ERROR_TYPE;
    if (!are_finite(values, count))
        return MOTE_ERROR_ARGUMENT;
    if (!executor->ops->keep_order(executor))
        return MOTE_ERROR_MEMORY;
    write_layer(effect, variable, values);
    /* Without memory for its jobs a pass runs in series, which is no failure. */
    atomic_store(&effect->account.was_refused, false);
    return MOTE_OK;
}
