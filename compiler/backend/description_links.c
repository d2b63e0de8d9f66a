#include "base/vec3.h"
#include "runtime/program/kernel.h"

/* Padding would put stray bytes into keys and object files. A pragma overrides -Werror. */
#pragma GCC diagnostic push
#ifdef WARNINGS_ARE_ERRORS
#pragma GCC diagnostic error "-Wpadded"
#else
#pragma GCC diagnostic warning "-Wpadded"
#endif
#include "runtime/program/description.h"
#include "runtime/program/surface.h"
#pragma GCC diagnostic pop

#include "compiler/backend/description_links.h"

#include "base/hash.h"
#include "base/memory.h"

#define PLAIN(name, type) static const struct type_layout name = {sizeof(type), NULL, 0}
#define LAYOUT(name, type, ...)                              \
    static const struct link name##_links[] = {__VA_ARGS__}; \
    static const struct type_layout name = {sizeof(type), name##_links, COUNT_OF(name##_links)}
#define POINTER(name, target) LAYOUT(name, void *, {LINK_ONE, 0, 0, &(target), 0})

#define TEXT(type, member) {LINK_TEXT, offsetof(type, member), 0, &byte, 0}
#define ONE(type, member, target) {LINK_ONE, offsetof(type, member), 0, &(target), 0}
#define MANY(type, member, count, target) \
    {LINK_ARRAY, offsetof(type, member), offsetof(type, count), &(target), 0}
#define KEYED(type, member, count, target, key) \
    {LINK_ARRAY, offsetof(type, member), offsetof(type, count), &(target), offsetof(type, key)}

PLAIN(byte, char);
PLAIN(state, scalar);
PLAIN(result, struct result_description);
PLAIN(emitter, struct emitter_description);
PLAIN(handler, struct handler_description);

LAYOUT(image, mote_image, TEXT(mote_image, name),
       {LINK_PIXELS, offsetof(mote_image, pixels), 0, &byte, offsetof(mote_image, key)});
POINTER(image_pointer, image);
LAYOUT(unit, mote_texture_unit, MANY(mote_texture_unit, images, image_count, image_pointer));
POINTER(unit_pointer, unit);
LAYOUT(pass, mote_pass, MANY(mote_pass, units, unit_count, unit_pointer));
POINTER(pass_pointer, pass);
LAYOUT(material, mote_material, TEXT(mote_material, name),
       MANY(mote_material, passes, pass_count, pass_pointer));

PLAIN(mesh_vertex, mote_mesh_vertex);
PLAIN(whole_number, uint32_t);
LAYOUT(mesh, mote_mesh, TEXT(mote_mesh, name),
       KEYED(mote_mesh, vertices, vertex_count, mesh_vertex, key),
       KEYED(mote_mesh, indices, index_count, whole_number, key));
PLAIN(share, float);
PLAIN(tree_scalar, scalar);
LAYOUT(surface, struct surface, TEXT(struct surface, mesh.name),
       KEYED(struct surface, mesh.vertices, mesh.vertex_count, mesh_vertex, mesh.key),
       KEYED(struct surface, mesh.indices, mesh.index_count, whole_number, mesh.key),
       KEYED(struct surface, shares, triangle_count, share, mesh.key),
       KEYED(struct surface, tree, tree_size, tree_scalar, mesh.key),
       TEXT(struct surface, level_name));
POINTER(surface_pointer, surface);
LAYOUT(shader, mote_shader, TEXT(mote_shader, vertex_code), TEXT(mote_shader, pixel_code));

LAYOUT(variable, struct variable_description, TEXT(struct variable_description, member.name));
LAYOUT(field, struct field_description, TEXT(struct field_description, name));
LAYOUT(host_member, mote_member, TEXT(mote_member, name));
LAYOUT(play, struct play_description,
       MANY(struct play_description, params, param_count, whole_number));
LAYOUT(site, struct site_description, TEXT(struct site_description, name),
       ONE(struct site_description, play, play));
LAYOUT(layer, struct layer_description, TEXT(struct layer_description, name),
       ONE(struct layer_description, material, material), ONE(struct layer_description, mesh, mesh),
       ONE(struct layer_description, shader, shader),
       MANY(struct layer_description, shader_images, shader_image_count, whole_number),
       MANY(struct layer_description, fields, field_count, field),
       MANY(struct layer_description, results, result_count, result));
static const struct type_layout whole;
POINTER(description_pointer, whole);
LAYOUT(whole, struct description, TEXT(struct description, name),
       MANY(struct description, initial_state, state_size, state),
       MANY(struct description, variables, variable_count, variable),
       MANY(struct description, layers, layer_count, layer),
       MANY(struct description, emitters, emitter_count, emitter),
       MANY(struct description, handlers, handler_count, handler),
       MANY(struct description, sites, site_count, site),
       MANY(struct description, images, image_count, image_pointer),
       MANY(struct description, surfaces, surface_count, surface_pointer),
       MANY(struct description, played, played_count, description_pointer),
       MANY(struct description, played_members, played_member_count, host_member));

struct span description_span(const struct description *description)
{
    return (struct span){(const char *)description, 1, &whole};
}

struct span follow_link(const char *item, const struct link *link)
{
    struct span span = {.count = 1, .layout = link->target};
    memcpy((void *)&span.start, item + link->offset, sizeof span.start);
    if (!span.start)
        span.count = 0;
    else if (link->kind == LINK_ARRAY)
        span.count = *(const uint32_t *)(item + link->count_offset);
    else if (link->kind == LINK_TEXT)
        span.count = strlen(span.start) + 1;
    else if (link->kind == LINK_PIXELS)
        span.count =
            (size_t)4 * ((const mote_image *)item)->width * ((const mote_image *)item)->height;
    return span;
}

static uint64_t hash_span(uint64_t hash, struct span span)
{
    if (!span.count)
        return hash_number(hash, 0);
    const struct type_layout *layout = span.layout;
    const char *plain = span.start;
    for (size_t i = 0; layout->link_count && i < span.count; i++) {
        const char *item = span.start + i * layout->size;
        for (const struct link *link = layout->links; link < layout->links + layout->link_count;
             link++) {
            hash = hash_bytes(hash, plain, (size_t)(item + link->offset - plain));
            if (!link->key_offset)
                hash = hash_span(hash, follow_link(item, link));
            plain = item + link->offset + sizeof(void *);
        }
    }
    return hash_bytes(hash, plain, (size_t)(span.start + span.count * layout->size - plain));
}

uint64_t hash_description(const struct description *description)
{
    return hash_span(0, description_span(description));
}
