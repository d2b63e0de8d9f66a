#include "base/square_root.h"
#include "base/vec3.h"

#include <math.h>
#include <stddef.h>
#include <stdint.h>

/* Padding would put stray bytes into keys and object files, and could hide a member that is not
 * listed below. Only 32-bit machines may have some. A pragma overrides -Werror. */
#pragma GCC diagnostic push
#if UINTPTR_MAX > UINT32_MAX && defined(WARNINGS_ARE_ERRORS)
#pragma GCC diagnostic error "-Wpadded"
#elif UINTPTR_MAX > UINT32_MAX
#pragma GCC diagnostic warning "-Wpadded"
#endif
#include "runtime/program/embedded.h"
#include "runtime/program/surface.h"
#pragma GCC diagnostic pop

#include "compiler/backend/description_links.h"

#include "base/hash.h"
#include "base/memory.h"

/* Each list is of the members of OWNER. layout_test fails if one leaves a member out, and a member
 * that is listed as PLAIN does not compile if it holds a pointer or a 64-bit number. */
#define AT(member) offsetof(OWNER, member)
#define VALUE_OF(member) (((OWNER *)NULL)->member)
#define NARROW_SIZE(value) sizeof(char[__alignof__(value) <= 4 ? (int)sizeof(value) : -1])
#define QUOTED(words) #words

#define MEMBER(kind, member, ...) {#member, kind, AT(member), __VA_ARGS__}
#define PLAIN(member) MEMBER(MEMBER_PLAIN, member, .size = NARROW_SIZE(VALUE_OF(member)))
#define WIDE(member) \
    MEMBER(MEMBER_WIDE, member, .size = _Generic(VALUE_OF(member), uint64_t: 8, double: 8))
#define INNER(member, layout) \
    MEMBER(MEMBER_STRUCT, member, sizeof VALUE_OF(member), .type = &(layout))
#define WORD(member) MEMBER(MEMBER_WORD, member, .size = sizeof(void *))
#define LINK(kind, member, layout, count, key) \
    MEMBER(kind, member, sizeof(void *), &(layout), count, key)
#define TEXT(member) LINK(LINK_TEXT, member, byte, 0, 0)
#define ONE(member, layout) LINK(LINK_ONE, member, layout, 0, 0)
#define MANY(member, count, layout) LINK(LINK_ARRAY, member, layout, AT(count), 0)
#define KEYED(member, count, layout, key) LINK(LINK_ARRAY, member, layout, AT(count), AT(key))

#define LAYOUT(linkage, name, type, ...)                                                 \
    static const struct struct_member name##_members[] = {__VA_ARGS__};                  \
    linkage const struct type_layout name = {QUOTED(type), sizeof(type), name##_members, \
                                             COUNT_OF(name##_members)}
#define STRUCT(name, ...) LAYOUT(static, name, OWNER, __VA_ARGS__)
#define SHARED_STRUCT(name, ...) LAYOUT(, name, OWNER, __VA_ARGS__)
#define POINTER(name, layout) \
    LAYOUT(static, name, void *, {NULL, LINK_ONE, 0, sizeof(void *), .type = &(layout)})
#define BYTES(name, type) static const struct type_layout name = {#type, .size = sizeof(type)}

BYTES(byte, char);
BYTES(number, scalar);
BYTES(index_number, uint32_t);
BYTES(share, float);
BYTES(mesh_vertex, mote_mesh_vertex);
BYTES(result, struct result_description);
BYTES(emitter, struct emitter_description);
BYTES(handler, struct handler_description);

#define OWNER mote_image
STRUCT(image, TEXT(name), WIDE(key), PLAIN(width), PLAIN(height), PLAIN(frames), PLAIN(spare),
       LINK(LINK_PIXELS, pixels, byte, 0, AT(key)));
#undef OWNER
POINTER(image_pointer, image);

#define OWNER mote_texture_unit
SHARED_STRUCT(unit_layout, MANY(images, image_count, image_pointer), PLAIN(image_count),
              PLAIN(duration), PLAIN(scroll), PLAIN(scale), PLAIN(turns), PLAIN(sampler),
              PLAIN(colour), PLAIN(alpha), PLAIN(srgb), PLAIN(red_is_alpha), PLAIN(spare));
#undef OWNER
POINTER(unit_pointer, unit_layout);

#define OWNER mote_pass
SHARED_STRUCT(pass_layout, MANY(units, unit_count, unit_pointer), PLAIN(unit_count), PLAIN(tint),
              PLAIN(offset), PLAIN(colour_blend), PLAIN(alpha_blend), PLAIN(alpha_test),
              PLAIN(alpha_reference), PLAIN(depth_test), PLAIN(depth_bias), PLAIN(depth_slope_bias),
              PLAIN(cull), PLAIN(point), PLAIN(flipbook), PLAIN(flipbook_columns),
              PLAIN(flipbook_rows), PLAIN(depth_check), PLAIN(depth_write), PLAIN(colour_write),
              PLAIN(lit), PLAIN(fades_to_white), PLAIN(spare));
#undef OWNER
POINTER(pass_pointer, pass_layout);

#define OWNER mote_material
SHARED_STRUCT(material_layout, TEXT(name), WIDE(key), MANY(passes, pass_count, pass_pointer),
              PLAIN(pass_count), PLAIN(commutative), PLAIN(transparent), PLAIN(animated),
              PLAIN(ignores_sheet));
#undef OWNER

#define OWNER mote_mesh
STRUCT(mesh, TEXT(name), WIDE(key), KEYED(vertices, vertex_count, mesh_vertex, key),
       KEYED(indices, index_count, index_number, key), PLAIN(vertex_count), PLAIN(index_count),
       PLAIN(bounds));
#undef OWNER

#define OWNER struct surface
STRUCT(surface, INNER(mesh, mesh), KEYED(shares, triangle_count, share, mesh.key),
       KEYED(tree, tree_size, number, mesh.key), TEXT(level_name), PLAIN(triangle_count),
       PLAIN(tree_size));
#undef OWNER
POINTER(surface_pointer, surface);

#define OWNER mote_shader
SHARED_STRUCT(shader_layout, WIDE(key), TEXT(vertex_code), TEXT(pixel_code), PLAIN(extra_count),
              PLAIN(smooth_extra_count), PLAIN(uniform_count), PLAIN(image_count),
              PLAIN(tiled_images), PLAIN(reads_depth), PLAIN(reads_colour), PLAIN(reads_lights),
              PLAIN(reads_material));
#undef OWNER

#define OWNER mote_member
STRUCT(host_member, TEXT(name), PLAIN(kind), PLAIN(type), PLAIN(values), PLAIN(capacity),
       PLAIN(low), PLAIN(high), PLAIN(has_range), PLAIN(writable), PLAIN(played), PLAIN(spare));
#undef OWNER

#define OWNER struct variable_description
STRUCT(variable, INNER(member, host_member), PLAIN(address), PLAIN(layer), PLAIN(image),
       PLAIN(reaches_particles), PLAIN(quantity), PLAIN(spare));
#undef OWNER

#define OWNER struct field_description
STRUCT(field, TEXT(name), PLAIN(column), PLAIN(spare));
#undef OWNER

#define OWNER struct play_description
STRUCT(play, MANY(params, param_count, index_number), PLAIN(param_count), PLAIN(system),
       PLAIN(quota), PLAIN(spare));
#undef OWNER

#define OWNER struct site_description
STRUCT(site, TEXT(name), ONE(play, play), PLAIN(kind), PLAIN(value_count), PLAIN(layer),
       PLAIN(first_emitter), PLAIN(emitter_count), PLAIN(address), PLAIN(has_parent),
       PLAIN(is_attached), PLAIN(is_placed), PLAIN(spare));
#undef OWNER

#define OWNER struct layer_description
STRUCT(layer, TEXT(name), ONE(material, material_layout), ONE(mesh, mesh),
       ONE(shader, shader_layout), MANY(shader_images, shader_image_count, index_number),
       MANY(fields, field_count, field), MANY(results, result_count, result),
       PLAIN(shader_image_count), PLAIN(field_count), PLAIN(result_count), PLAIN(column_count),
       PLAIN(id_column), PLAIN(position_columns), PLAIN(quota), PLAIN(address), PLAIN(outer),
       PLAIN(switch_address), PLAIN(update), PLAIN(draw), PLAIN(read), PLAIN(snapshot),
       PLAIN(lineage), PLAIN(adopt), PLAIN(bounds), PLAIN(uniforms), PLAIN(snapshot_size),
       PLAIN(billboard), PLAIN(empty_bounds), PLAIN(reach), PLAIN(bounds_margin), PLAIN(ribbon_uv),
       PLAIN(ribbon_tile), PLAIN(distance_column), PLAIN(delay), PLAIN(is_local), PLAIN(is_sorted),
       PLAIN(sorts_by_distance), PLAIN(is_unordered), PLAIN(updates_by_cell), PLAIN(may_grow_old),
       PLAIN(may_open_later), PLAIN(may_come_near), PLAIN(batch_tinted), PLAIN(spare));
#undef OWNER

#define OWNER struct compute_kernel
STRUCT(compute_kernel, TEXT(code), WIDE(key), MANY(sites, site_count, index_number),
       MANY(sums, sum_count, index_number), PLAIN(site_count), PLAIN(sum_count), PLAIN(most_turns),
       PLAIN(most_records));
#undef OWNER

#define OWNER struct compute_description
STRUCT(compute, MANY(kernels, kernel_count, compute_kernel), PLAIN(kernel_count),
       PLAIN(reads_counts), PLAIN(draws_results), PLAIN(births_switch_births),
       PLAIN(system_notifies));
#undef OWNER

POINTER(description_pointer, description_layout);
#define OWNER struct description
SHARED_STRUCT(description_layout, TEXT(name), MANY(initial_state, state_size, number),
              MANY(variables, variable_count, variable), MANY(layers, layer_count, layer),
              MANY(emitters, emitter_count, emitter), MANY(handlers, handler_count, handler),
              MANY(sites, site_count, site), MANY(images, image_count, image_pointer),
              MANY(surfaces, surface_count, surface_pointer),
              MANY(played, played_count, description_pointer),
              MANY(played_members, played_member_count, host_member), ONE(compute, compute),
              WIDE(played_quota), PLAIN(played_count), PLAIN(played_member_count),
              PLAIN(state_size), PLAIN(variable_count), PLAIN(member_count), PLAIN(named_count),
              PLAIN(layer_count), PLAIN(emitter_count), PLAIN(handler_count), PLAIN(site_count),
              PLAIN(image_count), PLAIN(surface_count), PLAIN(initialise), PLAIN(settings),
              PLAIN(parent_size), PLAIN(aim_field), WIDE(parent_key), PLAIN(tick), PLAIN(interval),
              PLAIN(unseen_timeout), PLAIN(prewarm), PLAIN(reads_past), PLAIN(spare));
#undef OWNER

#define OWNER struct planes
STRUCT(planes, WORD(start), WORD(stride));
#undef OWNER

#define OWNER struct kernel_call
SHARED_STRUCT(kernel_call_layout, PLAIN(count), PLAIN(dead_end), PLAIN(arguments), PLAIN(kernel),
              INNER(columns, planes), INNER(inputs, planes), INNER(outputs, planes),
              WORD(instances), WORD(headings), WORD(dead), WORD(state), WORD(tables), WORD(results),
              WORD(record), WORD(journal), WORD(version));
#undef OWNER

struct span follow_member(const char *item, const struct struct_member *member)
{
    struct span span = {item + member->offset, 1, member->type};
    if (member->kind == MEMBER_STRUCT)
        return span;
    memcpy((void *)&span.start, item + member->offset, sizeof span.start);
    if (!span.start)
        span.count = 0;
    else if (member->kind == LINK_ARRAY)
        span.count = *(const uint32_t *)(item + member->count_offset);
    else if (member->kind == LINK_TEXT)
        span.count = strlen(span.start) + 1;
    else if (member->kind == LINK_PIXELS)
        span.count =
            (size_t)4 * ((const mote_image *)item)->width * ((const mote_image *)item)->height;
    return span;
}

static uint64_t hash_span(uint64_t hash, struct span span)
{
    const struct type_layout *layout = span.layout;
    if (!layout->members)
        return hash_bytes(hash, span.start, span.count * layout->size);
    hash = hash_number(hash, span.count);
    for (size_t i = 0; i < span.count; i++) {
        const char *item = span.start + i * layout->size;
        for (size_t k = 0; k < layout->member_count; k++) {
            const struct struct_member *member = &layout->members[k];
            if (!member->type)
                hash = hash_bytes(hash, item + member->offset, member->size);
            else if (!member->key_offset)
                hash = hash_span(hash, follow_member(item, member));
        }
    }
    return hash;
}

uint64_t hash_description(const struct description *description)
{
    /* So that a save is exact whether or not its reader was compiled for the GPU. */
    struct description own = *description;
    own.compute = NULL;
    return hash_span(0, (struct span){(const char *)&own, 1, &description_layout});
}

uint64_t hash_plain_tail(uint64_t hash, const void *item, const struct type_layout *layout)
{
    const struct struct_member *last = &layout->members[layout->member_count - 1], *first = last;
    while (first > layout->members && first[-1].kind == MEMBER_PLAIN)
        first--;
    return hash_bytes(hash, (const char *)item + first->offset,
                      last->offset + last->size - first->offset);
}
