/* What a script offers its host by name: params, switches, signals and events. */
#include "runtime/effect/members.h"

#include "base/float_mode.h"
#include "runtime/effect/copies.h"
#include "runtime/simulation/host_meshes.h"
#include "runtime/simulation/messages.h"

const mote_member *mote_effect_member(const mote_effect *effect, size_t index)
{
    if (!effect)
        return NULL;
    const struct description *description = effect->simulation.description;
    if (index < description->member_count)
        return &description->variables[index].member;
    index -= description->member_count;
    return index < description->played_member_count ? &description->played_members[index] : NULL;
}

static bool answers_to(const struct variable_description *variable, const char *name)
{
    return strcmp(variable->member.name, name) == 0 ||
           (variable->member.kind == MOTE_MEMBER_SWITCH &&
            strcmp(variable->member.name + variable->short_name, name) == 0);
}

const struct variable_description *find_next(const mote_effect *effect, mote_member_kind kind,
                                             const char *name,
                                             const struct variable_description *previous)
{
    const struct description *description = effect->simulation.description;
    const struct variable_description *end = description->variables + description->named_count;
    for (const struct variable_description *variable = previous ? previous + 1
                                                                : description->variables;
         variable < end; variable++)
        if (variable->member.kind == kind && answers_to(variable, name))
            return variable;
    return NULL;
}

const mote_member *mote_effect_find(const mote_effect *effect, mote_member_kind kind,
                                    const char *name)
{
    const mote_member *member = NULL;
    for (size_t i = 0; name && (member = mote_effect_member(effect, i)); i++)
        if (member->kind == kind && strcmp(member->name, name) == 0)
            break;
    return member;
}

scalar from_host(mote_type type, float value)
{
    if (type == MOTE_TYPE_BOOL)
        return (scalar){.bits = value != 0};
    if (type == MOTE_TYPE_INT)
        return (scalar){.integer = (int32_t)fmax(INT32_MIN, fmin(value, INT32_MAX))};
    return (scalar){.real = value};
}

float to_host(mote_type type, scalar value)
{
    if (type == MOTE_TYPE_BOOL)
        return value.bits ? 1 : 0;
    return type == MOTE_TYPE_INT ? (float)value.integer : value.real;
}

/* ---- Params and switches ------------------------------------------------------------------- */

static bool fits(const mote_member *member, size_t count)
{
    if (!member->capacity)
        return count == member->values && member->type != MOTE_TYPE_IMAGE &&
               member->type != MOTE_TYPE_MESH;
    return count % member->values == 0 && count / member->values <= member->capacity;
}

mote_status mote_effect_set(mote_effect *effect, const char *param, const float *values,
                            size_t count)
{
    ENTER_FLOAT_MODE(mote_status, mote_effect_set(effect, param, values, count));
    if (!effect || !param || (count && !values))
        return MOTE_ERROR_ARGUMENT;
    mote_status status = MOTE_ERROR_NOT_FOUND;
    for (const struct variable_description *variable = NULL;
         (variable = find_next(effect, MOTE_MEMBER_PARAM, param, variable));) {
        const mote_member *member = &variable->member;
        if (!fits(member, count)) {
            status = status == MOTE_OK ? status : MOTE_ERROR_TYPE;
            continue;
        }
        if (!are_finite(values, count))
            return MOTE_ERROR_ARGUMENT;
        scalar *place = &effect->simulation.state[variable->address];
        if (member->capacity) {
            (place++)->bits = (uint32_t)(count / member->values);
            /* An index into an empty list reads the first item, which must then be zero. */
            memset(place, 0, member->values * sizeof *place);
        }
        for (size_t i = 0; i < count; i++)
            place[i] = from_host(member->type, values[i]);
        simulation_keep_value(&effect->simulation, variable,
                              (member->capacity > 0) + (count ? count : member->values));
        status = MOTE_OK;
    }
    return status;
}

/* Reserves for every param of that name first, so that a failure changes none of them. */
static bool make_room_for_image(mote_effect *effect, const char *param, size_t size)
{
    struct simulation *simulation = &effect->simulation;
    for (const struct variable_description *variable = NULL;
         (variable = find_next(effect, MOTE_MEMBER_PARAM, param, variable));) {
        struct buffer *image = &simulation->images[variable->image];
        if (!buffer_reserve(simulation->account, image, size))
            return false;
        if (simulation->is_set[variable - simulation->description->variables])
            simulation->tables[TABLE_FIRST_IMAGE + variable->image] = image->start;
    }
    return true;
}

mote_status mote_effect_set_image(mote_effect *effect, const char *param, const uint8_t *pixels,
                                  uint32_t width, uint32_t height)
{
    if (!effect || !param || !pixels || width - 1 >= MAX_IMAGE_SIDE || height - 1 >= MAX_IMAGE_SIDE)
        return MOTE_ERROR_ARGUMENT;
    const struct variable_description *variable = find_next(effect, MOTE_MEMBER_PARAM, param, NULL);
    if (!variable)
        return MOTE_ERROR_NOT_FOUND;
    if (variable->member.type != MOTE_TYPE_IMAGE)
        return MOTE_ERROR_TYPE;
    const bool has_room =
        make_room_for_image(effect, param, (size_t)width * height * sizeof(scalar));
    for (; has_room && variable; variable = find_next(effect, MOTE_MEMBER_PARAM, param, variable))
        simulation_keep_image(&effect->simulation, variable, pixels, width, height);
    atomic_store(&effect->account.was_refused, false);
    return has_room ? MOTE_OK : MOTE_ERROR_MEMORY;
}

const mote_mesh *mote_effect_mesh(const mote_effect *effect, const char *param)
{
    const struct variable_description *variable =
        effect && param ? find_next(effect, MOTE_MEMBER_PARAM, param, NULL) : NULL;
    return variable && variable->member.type == MOTE_TYPE_MESH
               ? &effect->simulation.description->surfaces[variable->image]->mesh
               : NULL;
}

/* The host's mesh, with the param's triangles if it has none. Those may be for other vertices, and
 * then the result has none either. */
static mote_mesh with_triangles(const mote_effect *effect,
                                const struct variable_description *variable, mote_mesh mesh)
{
    const mote_mesh current = current_mesh(&effect->simulation, variable);
    if (!mesh.indices && mesh.vertex_count == current.vertex_count) {
        mesh.indices = current.indices;
        mesh.index_count = current.index_count;
    }
    return mesh;
}

/* Checks and reserves for every param of that name, so that a failure changes none of them. */
static mote_status make_room_for_mesh(mote_effect *effect, const char *param, const mote_mesh *mesh)
{
    mote_status status = MOTE_ERROR_NOT_FOUND;
    for (const struct variable_description *variable = NULL;
         (variable = find_next(effect, MOTE_MEMBER_PARAM, param, variable));) {
        if (variable->member.type != MOTE_TYPE_MESH)
            return MOTE_ERROR_TYPE;
        const mote_mesh whole = with_triangles(effect, variable, *mesh);
        if (!whole.indices)
            return MOTE_ERROR_ARGUMENT;
        if (!reserve_host_mesh(&effect->simulation, variable, &whole))
            return MOTE_ERROR_MEMORY;
        status = MOTE_OK;
    }
    return status;
}

mote_status mote_effect_set_mesh(mote_effect *effect, const char *param, const mote_mesh *mesh)
{
    ENTER_FLOAT_MODE(mote_status, mote_effect_set_mesh(effect, param, mesh));
    if (!effect || !param || !mesh || !is_valid_mesh(mesh, true))
        return MOTE_ERROR_ARGUMENT;
    const mote_status status = make_room_for_mesh(effect, param, mesh);
    atomic_store(&effect->account.was_refused, false);
    for (const struct variable_description *variable = NULL;
         status == MOTE_OK && (variable = find_next(effect, MOTE_MEMBER_PARAM, param, variable));) {
        const mote_mesh whole = with_triangles(effect, variable, *mesh);
        keep_host_mesh(&effect->simulation, variable, &whole);
    }
    return status;
}

mote_status mote_effect_get(const mote_effect *effect, const char *name, float *values,
                            size_t count)
{
    ENTER_FLOAT_MODE(mote_status, mote_effect_get(effect, name, values, count));
    static const mote_member_kind kinds[] = {MOTE_MEMBER_PARAM, MOTE_MEMBER_SYSTEM_ATTRIBUTE,
                                             MOTE_MEMBER_SWITCH};
    if (!effect || !name || !values)
        return MOTE_ERROR_ARGUMENT;
    const struct variable_description *variable = NULL;
    for (size_t i = 0; i < COUNT_OF(kinds) && !variable; i++)
        variable = find_next(effect, kinds[i], name, NULL);
    if (!variable)
        return MOTE_ERROR_NOT_FOUND;
    if (variable->member.capacity || !fits(&variable->member, count))
        return MOTE_ERROR_TYPE;
    for (size_t i = 0; i < count; i++)
        values[i] = to_host(variable->member.type, effect->simulation.state[variable->address + i]);
    return MOTE_OK;
}

mote_status mote_effect_enable(mote_effect *effect, const char *name, bool enabled)
{
    if (!effect || !name)
        return MOTE_ERROR_ARGUMENT;
    mote_status status = MOTE_ERROR_NOT_FOUND;
    for (const struct variable_description *variable = NULL;
         (variable = find_next(effect, MOTE_MEMBER_SWITCH, name, variable));) {
        effect->simulation.state[variable->address].bits = enabled ? SWITCH_ON : SWITCH_OFF;
        simulation_keep_value(&effect->simulation, variable, 1);
        status = MOTE_OK;
    }
    return status;
}

/* ---- Messages ------------------------------------------------------------------------------ */

mote_status mote_effect_signal(mote_effect *effect, const char *name, const float *arguments,
                               size_t count)
{
    ENTER_FLOAT_MODE(mote_status, mote_effect_signal(effect, name, arguments, count));
    if (!effect || !name)
        return MOTE_ERROR_ARGUMENT;
    const struct variable_description *signal = find_next(effect, MOTE_MEMBER_SIGNAL, name, NULL);
    if (!signal)
        return MOTE_ERROR_NOT_FOUND;
    if (count != signal->member.values)
        return MOTE_ERROR_TYPE;
    if (!are_finite(arguments, count))
        return MOTE_ERROR_ARGUMENT;
    const bool is_sent = post_message(&effect->account, &effect->simulation.signals,
                                      signal->address, arguments, (uint32_t)count);
    atomic_store(&effect->account.was_refused, false);
    return is_sent ? MOTE_OK : MOTE_ERROR_MEMORY;
}

const mote_event *mote_effect_next_event(mote_effect *effect)
{
    const struct message *message =
        effect ? next_message(&effect->simulation.notifications, &effect->next_notification) : NULL;
    if (!message)
        return NULL;
    const struct site_description *site =
        notification_site(effect->simulation.description, message->subject);
    effect->event = (mote_event){site->name, message->arguments, message->count};
    return &effect->event;
}
