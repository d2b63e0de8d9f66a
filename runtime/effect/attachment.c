#include "runtime/effect/attachment.h"

#include "base/square_root.h"
#include "base/vec3.h"
#include "runtime/effect/pacing.h"
#include "runtime/simulation/followers.h"

/* The shortest turn from +Y to a unit vector. Straight down, it is half a turn about X. */
static void turn_up_towards(float rotation[4], struct vec3 direction)
{
    const double x = direction.z, z = -direction.x, y = direction.y;
    /* This is 1 + y, without the loss of digits near straight down. */
    const double w = y > 0 ? 1 + y : (x * x + z * z) / (1 - y);
    const double length = square_root(x * x + z * z + w * w);
    rotation[0] = length > 0 ? (float)(x / length) : 1;
    rotation[1] = 0;
    rotation[2] = length > 0 ? (float)(z / length) : 0;
    rotation[3] = length > 0 ? (float)(w / length) : 0;
}

static bool is_in_local_layer(const mote_effect *copy)
{
    return copy->owner->simulation.description->layers[copy->attachment.layer].is_local;
}

/* For a place in the space of the copy's layer. One that is not finite stands for the origin. */
static struct pose pose_at(const mote_effect *copy, struct vec3 place)
{
    const struct pose owners = pose_in(copy->owner->simulation.state);
    struct pose pose = owners;
    float position[3], direction[3];
    vec3_store(position, place);
    memcpy(direction, copy->attachment.direction, sizeof direction);
    if (is_in_local_layer(copy)) {
        transform_point(&owners, false, position);
        transform_direction(&owners, false, direction);
    }
    if (are_finite(position, 3))
        memcpy(&pose.fields[POSE_POSITION], position, sizeof position);
    if (are_finite(direction, 3) && !vec3_is_zero(vec3_at(direction)))
        turn_up_towards(&pose.fields[POSE_ROTATION], vec3_direction(vec3_at(direction)));
    return pose;
}

struct pose attach(mote_effect *copy, const struct site_description *site, const float *values)
{
    struct attachment *attachment = &copy->attachment;
    const struct vec3 place = vec3_at(&values[PLAY_PLACE]);
    attachment->tie = !site->is_attached ? TIE_NONE : site->has_parent ? TIE_PARTICLE : TIE_ORIGIN;
    attachment->layer = site->layer;
    attachment->jumps = copy->owner->simulation.state[STATE_JUMPS].bits;
    memcpy(&attachment->id, &values[SITE_SUBJECT], sizeof attachment->id);
    memcpy(attachment->direction, &values[PLAY_DIRECTION], sizeof attachment->direction);
    vec3_store(attachment->offset, vec3_subtract(place, vec3_at(&values[PLAY_SOURCE])));
    return pose_at(copy, place);
}

/* A teleport of the owner takes along its origin and its local particles, but no others. */
static void follow(mote_effect *copy, struct vec3 source)
{
    struct attachment *attachment = &copy->attachment;
    const uint32_t jumps = copy->owner->simulation.state[STATE_JUMPS].bits;
    const struct pose pose = pose_at(copy, vec3_add(source, vec3_at(attachment->offset)));
    move_origin(copy, &pose);
    if (jumps != attachment->jumps && (attachment->tie == TIE_ORIGIN || is_in_local_layer(copy)))
        jump_to_pose(copy);
    attachment->jumps = jumps;
}

static void follow_particles(mote_effect *owner, uint32_t layer)
{
    struct leaders leaders;
    bool has_read = false;
    for (mote_effect *copy = owner->first_copy; copy; copy = copy->next_copy) {
        struct attachment *attachment = &copy->attachment;
        if (attachment->tie != TIE_PARTICLE || attachment->layer != layer)
            continue;
        if (!has_read)
            leaders = read_leaders(&owner->simulation, layer);
        has_read = true;
        float position[3];
        const enum leader_fate fate =
            locate_leader(&leaders, attachment->id, position, &attachment->lived);
        if (fate != LEADER_ALIVE)
            attachment->tie = TIE_DYING;
        if (fate == LEADER_GONE)
            copy->simulation.is_stopped = true;
        else
            follow(copy, vec3_at(position));
    }
}

void follow_attachments(mote_effect *owner)
{
    const struct description *description = owner->simulation.description;
    const struct pose pose = pose_in(owner->simulation.state);
    for (uint32_t i = 0; i < description->layer_count; i++)
        if (description->layers[i].lineage != ABSENT)
            follow_particles(owner, i);
    owner->simulation.deaths.size = 0;
    for (mote_effect *copy = owner->first_copy; copy; copy = copy->next_copy)
        if (copy->attachment.tie == TIE_ORIGIN)
            follow(copy, is_in_local_layer(copy) ? (struct vec3){0, 0, 0}
                                                 : vec3_at(&pose.fields[POSE_POSITION]));
}
