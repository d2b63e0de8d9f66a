#include "runtime/save/values.h"

#include "runtime/save/outline.h"
#include "runtime/save/queues.h"
#include "runtime/simulation/host_meshes.h"

static bool is_image_or_mesh(const mote_member *member)
{
    return member->type == MOTE_TYPE_IMAGE || member->type == MOTE_TYPE_MESH;
}

/* Kernels index a list by its length. */
static void check_length(struct archive *archive, const struct variable_description *variable,
                         const scalar *state)
{
    const uint32_t capacity = variable->member.capacity;
    expect(archive, !capacity || state[variable->address].bits <= capacity);
}

/* ---- Images and meshes --------------------------------------------------------------------- */

static void transfer_image(struct archive *archive, struct simulation *simulation,
                           const struct variable_description *variable)
{
    const scalar *sides = &simulation->baseline[variable->address];
    const uint32_t width = transfer_word(archive, sides[0].bits);
    const uint32_t height = transfer_word(archive, sides[1].bits);
    if (!expect(archive, width - 1 < MAX_IMAGE_SIDE && height - 1 < MAX_IMAGE_SIDE))
        return;
    const size_t count = (size_t)width * height;
    if (!is_reading(archive)) {
        transfer_words(archive, simulation->images[variable->image].start, count);
        return;
    }
    const uint8_t *pixels = archive->source + skip_bytes(archive, count * sizeof(scalar));
    if (is_sound(archive))
        expect_memory(archive, simulation_keep_image(simulation, variable, pixels, width, height));
}

/* A mesh is read into a block of its own, where it is aligned and can be checked. */
static void read_mesh(struct archive *archive, struct simulation *simulation,
                      const struct variable_description *variable, mote_mesh mesh)
{
    const mote_allocator *allocator = &simulation->account->allocator;
    const size_t size =
        mesh.vertex_count * sizeof *mesh.vertices + mesh.index_count * sizeof *mesh.indices;
    if (!expect_items(archive, size, 1))
        return;
    mote_mesh_vertex *vertices = memory_resize(allocator, NULL, size);
    expect_memory(archive, vertices);
    if (!vertices)
        return;
    transfer_bytes(archive, vertices, size);
    mesh.vertices = vertices;
    mesh.indices = (const uint32_t *)&vertices[mesh.vertex_count];
    if (expect(archive, is_valid_mesh(&mesh, true)) &&
        expect_memory(archive, reserve_host_mesh(simulation, variable, &mesh)))
        keep_host_mesh(simulation, variable, &mesh);
    memory_free(allocator, vertices);
}

static void transfer_mesh(struct archive *archive, struct simulation *simulation,
                          const struct variable_description *variable)
{
    _Static_assert(sizeof(mote_mesh_vertex) == 8 * sizeof(float), "the format has these floats");
    mote_mesh mesh = current_mesh(simulation, variable);
    mesh.vertex_count = transfer_word(archive, mesh.vertex_count);
    const uint32_t triangles = transfer_word(archive, mesh.index_count / 3);
    mesh.index_count = 3 * triangles;
    if (!is_reading(archive)) {
        transfer_bytes(archive, (void *)mesh.vertices, mesh.vertex_count * sizeof *mesh.vertices);
        transfer_words(archive, (void *)mesh.indices, mesh.index_count);
    } else if (expect(archive, mesh.vertex_count - 1 < MAX_MESH_VERTICES &&
                                   triangles - 1 < MAX_MESH_TRIANGLES)) {
        read_mesh(archive, simulation, variable, mesh);
    }
}

/* ---- Variables ----------------------------------------------------------------------------- */

static void transfer_value(struct archive *archive, struct simulation *simulation, uint32_t index)
{
    const struct variable_description *variable = &simulation->description->variables[index];
    const mote_member *member = &variable->member;
    if (member->kind == MOTE_MEMBER_SIGNAL) {
        transfer_signal(archive, simulation, variable);
        return;
    }
    transfer_flag(archive, &simulation->is_set[index]);
    if (!is_image_or_mesh(member)) {
        transfer_words(archive, &simulation->baseline[variable->address], variable_size(member));
        check_length(archive, variable, simulation->baseline);
        if (member->kind != MOTE_MEMBER_PARAM)
            transfer_words(archive, &simulation->state[variable->address], variable_size(member));
    } else if (simulation->is_set[index] && member->type == MOTE_TYPE_IMAGE) {
        transfer_image(archive, simulation, variable);
    } else if (simulation->is_set[index]) {
        transfer_mesh(archive, simulation, variable);
    }
}

void transfer_values(struct archive *archive, struct simulation *simulation)
{
    for (uint32_t i = 0; i < simulation->description->variable_count; i++)
        if (is_saved(&simulation->description->variables[i]))
            transfer_value(archive, simulation, i);
}

/* ---- The whole state ----------------------------------------------------------------------- */

/* Checks or resets each value by which kernels index a table. */
static void secure_state(struct archive *archive, struct simulation *simulation)
{
    for (uint32_t i = 0; i < simulation->description->variable_count; i++) {
        const struct variable_description *variable = &simulation->description->variables[i];
        if (!is_saved(variable))
            continue;
        scalar *value = &simulation->state[variable->address];
        check_length(archive, variable, simulation->state);
        for (size_t k = 0; simulation->has_past && k < COUNT_OF(simulation->past); k++)
            check_length(archive, variable, simulation->past[k]);
        if (is_image_or_mesh(&variable->member))
            memcpy(value, &simulation->baseline[variable->address],
                   variable_size(&variable->member) * sizeof *value);
        /* The next step then delivers signals, and so sets these fields before any is read. */
        if (variable->member.kind == MOTE_MEMBER_SIGNAL)
            simulation->had_signals |= value[SIGNAL_FIRST].bits || value[SIGNAL_COUNT].bits;
    }
}

void transfer_state(struct archive *archive, struct simulation *simulation)
{
    static const struct stored_member members[] = {STORED(struct simulation, travel, ANY_BITS),
                                                   STORED(struct simulation, ahead, FINITE_DOUBLE),
                                                   STORED(struct simulation, has_past, FLAG),
                                                   STORED(struct simulation, was_shifted, FLAG),
                                                   {0}};
    static const struct stored_member pace_members[] = {
        STORED(struct pace, changed_at, ANY_BITS), STORED(struct pace, speed, ANY_BITS), {0}};
    const struct description *description = simulation->description;
    transfer_members(archive, simulation, members);
    transfer_words(archive, simulation->state, description->state_size);
    if (!expect(archive, description->reads_past || !simulation->has_past))
        return;
    for (size_t i = 0; simulation->has_past && i < COUNT_OF(simulation->past); i++)
        transfer_words(archive, simulation->past[i], description->state_size);
    for (size_t i = 0; simulation->has_past && i < description->variable_count; i++)
        transfer_members(archive, &simulation->paces[i], pace_members);
    if (is_reading(archive))
        secure_state(archive, simulation);
}
