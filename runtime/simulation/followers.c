#include "runtime/simulation/followers.h"

#include "base/vec3.h"
#include "runtime/simulation/orders.h"

enum { MAX_DEATHS = 1 << 20 }; /* in one step */

/* A death is kept as its layer, and then the values that were recorded. */
enum { DEATH_LAYER, DEATH_VALUES };

static size_t death_size(const struct simulation *simulation)
{
    return DEATH_VALUES + SITE_PARENT + simulation->description->parent_size;
}

void note_death(struct simulation *simulation, const struct site_description *site,
                const scalar *values)
{
    const size_t size = death_size(simulation) * sizeof(scalar);
    scalar *death =
        simulation->runners.size || simulation->has_copies
            ? buffer_append(simulation->account, &simulation->deaths, size, size * MAX_DEATHS)
            : NULL;
    if (!death)
        return;
    death[DEATH_LAYER].bits = site->layer;
    memcpy(death + DEATH_VALUES, values, site->value_count * sizeof *values);
}

/* Gives the list's entry for the id, or null. */
static const scalar *find_id(const struct id_list *list, uint32_t id)
{
    if (!list->count)
        return NULL;
    /* Ids rise by at least 1, which bounds how far before the last entry this id can be. Most
     * deaths are among the old, so that bound is tried first. */
    const uint32_t last = list->ids[(list->count - 1) * list->stride].bits;
    uint32_t low = last - id < list->count ? list->count - 1 - (last - id) : 0;
    for (uint32_t high = list->count, middle = low; low < high; middle = low + (high - low) / 2) {
        const scalar *place = &list->ids[middle * list->stride];
        if (place->bits == id)
            return place;
        if (last - place->bits > last - id)
            low = middle + 1;
        else
            high = middle;
    }
    return NULL;
}

/* Layers are updated one after another, so the deaths of each lie together. */
static struct id_list deaths_in(const struct simulation *simulation, uint32_t layer)
{
    const scalar *deaths = simulation->deaths.start;
    struct id_list list = {.stride = death_size(simulation)};
    for (size_t i = 0; i < simulation->deaths.size / sizeof(scalar); i += list.stride)
        if (deaths[i + DEATH_LAYER].bits == layer && list.count++ == 0)
            list.ids = &deaths[i + DEATH_VALUES + SITE_SUBJECT];
    return list;
}

static struct vec3 parent_vector(const struct order *runner, enum parent_field field)
{
    const scalar *vector = &runner->parent[field];
    return (struct vec3){vector[0].real, vector[1].real, vector[2].real};
}

/* A script may tie a world-space leader to the origin. Only its new position shows that. */
static bool has_landed_at(const struct order *runner, const float landing[3], float dt)
{
    const struct vec3 start = vec3_add(parent_vector(runner, PARENT_POSITION),
                                       vec3_scale(parent_vector(runner, PARENT_VELOCITY), -dt));
    const struct vec3 if_jumped = vec3_subtract(start, vec3_at(landing));
    const struct vec3 if_stayed = vec3_subtract(start, vec3_at(runner->last_position));
    return vec3_dot(if_jumped, if_jumped) < vec3_dot(if_stayed, if_stayed);
}

/* After a teleport, a follower jumps if its leader has done so, in the follower's space. */
static void follow_jump(const struct simulation *simulation, struct order *runner)
{
    const struct description *description = simulation->description;
    const bool is_local = emits_locally(description, runner->emitter);
    const bool is_leader_local = description->layers[runner->leader_layer].is_local;
    struct pose after;
    memcpy(&after, &simulation->state[STATE_OLD_POSE], sizeof after);
    float landing[3];
    memcpy(landing, runner->last_position, sizeof landing);
    transform_point(&simulation->jumped_from, !is_local, landing);
    transform_point(&after, is_local, landing);
    if (is_local != is_leader_local ||
        (!is_local && has_landed_at(runner, landing, simulation->state[STATE_DT].real))) {
        memcpy(runner->last_position, landing, sizeof landing);
        runner->jumps = simulation->state[STATE_JUMPS].bits;
    }
}

/* Ogre's emitted emitters do not emit in the frame in which they die. */
static bool has_last_step(const struct simulation *simulation, const struct order *runner)
{
    return !simulation->description->emitters[runner->emitter].is_template ||
           simulation->state[STATE_DT].real > simulation->description->tick * (1 + 0x1p-10F);
}

struct leaders read_leaders(struct simulation *simulation, uint32_t layer)
{
    struct executor *executor = simulation->layers[layer].executor;
    const struct planes fields =
        buffer_planes(simulation->account, &simulation->scratch,
                      1 + simulation->description->parent_size, executor->count);
    const struct id_list living = {fields.start, 1, fields.start ? executor->count : 0};
    if (living.count)
        executor->ops->read(executor, executor->layer->lineage, 0, executor->count, fields);
    return (struct leaders){living, deaths_in(simulation, layer), fields.stride};
}

enum leader_fate locate_leader(const struct leaders *leaders, uint32_t id, float position[3],
                               float *lived)
{
    const scalar *leader = find_id(&leaders->living, id);
    const scalar *death = leader ? NULL : find_id(&leaders->dead, id);
    for (size_t i = 0; (leader || death) && i < 3; i++)
        position[i] = leader ? leader[(1 + PARENT_POSITION + i) * leaders->stride].real
                             : death[SITE_PARENT + PARENT_POSITION + i].real;
    *lived = death ? death[SITE_ELAPSED].real : INFINITY;
    return leader ? LEADER_ALIVE : death ? LEADER_DYING : LEADER_GONE;
}

static void follow_layer(struct simulation *simulation, uint32_t index)
{
    const struct leaders leaders = read_leaders(simulation, index);
    for (size_t i = order_count(simulation, &simulation->runners); i-- > 0;) {
        struct order *runner = order_at(simulation, &simulation->runners, i);
        if (runner->leader_layer != index)
            continue;
        const scalar *leader = find_id(&leaders.living, runner->leader_id);
        const scalar *death = leader ? NULL : find_id(&leaders.dead, runner->leader_id);
        if (leader) {
            set_parent(simulation, runner, index, leader + leaders.stride, leaders.stride);
        } else if (death && death[SITE_ELAPSED].real > runner->from &&
                   has_last_step(simulation, runner)) {
            set_parent(simulation, runner, index, death + SITE_PARENT, 1);
            runner->until = death[SITE_ELAPSED].real;
            runner->has_lost_leader = true;
        } else {
            runner->timer.phase = PHASE_SPENT;
        }
        if (runner->may_have_jumped)
            follow_jump(simulation, runner);
    }
}

void follow_leaders(struct simulation *simulation)
{
    for (uint32_t i = 0; i < simulation->description->layer_count; i++)
        if (simulation->description->layers[i].lineage != ABSENT)
            follow_layer(simulation, i);
    /* Played copies follow their leaders after the step. */
    if (!simulation->has_copies)
        simulation->deaths.size = 0;
}
