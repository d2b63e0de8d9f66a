#include "runtime/assimp/gltf_json.h"

#include "base/memory.h"
#include "runtime/assimp/flatten.h"
#include "runtime/assimp/refusal.h"

#include <jansson.h>
#include <stdio.h>

enum { FLOAT_COMPONENTS = 5126, MAX_JSON_DEPTH = 20 };

static bool is_within_depth(json_t *value, unsigned depth)
{
    if (depth == 0)
        return !json_is_array(value) && !json_is_object(value);
    for (size_t i = 0; i < json_array_size(value); i++)
        if (!is_within_depth(json_array_get(value, i), depth - 1))
            return false;
    for (void *member = json_object_iter(value); member;
         member = json_object_iter_next(value, member))
        if (!is_within_depth(json_object_iter_value(member), depth - 1))
            return false;
    return true;
}

/* Each level of brackets in a node's extensions doubles the time that Assimp 5.2 takes. */
static bool check_depth(json_t *file, const mote_mesh_sink *sink)
{
    return is_within_depth(file, MAX_JSON_DEPTH) ||
           refuse(sink, "its brackets are nested more than 20 deep");
}

/* Null unless `index` is that of one of the items. */
static const json_t *item_at(const json_t *items, const json_t *index)
{
    return json_is_integer(index) ? json_array_get(items, (size_t)json_integer_value(index)) : NULL;
}

static bool is_quantised(const json_t *primitive, const json_t *accessors)
{
    static const char *const names[] = {"POSITION", "NORMAL", "TEXCOORD_0"};
    const json_t *attributes = json_object_get(primitive, "attributes");
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const json_t *accessor = item_at(accessors, json_object_get(attributes, names[i]));
        const json_t *components = json_object_get(accessor, "componentType");
        if (components && json_integer_value(components) != FLOAT_COMPONENTS)
            return true;
    }
    return false;
}

/* Assimp 5.2 takes the bytes of any position, normal or uv for floats. */
static bool check_meshes(const json_t *file, const mote_mesh_sink *sink)
{
    const json_t *meshes = json_object_get(file, "meshes");
    for (size_t mesh = 0; mesh < json_array_size(meshes); mesh++) {
        const json_t *primitives = json_object_get(json_array_get(meshes, mesh), "primitives");
        for (size_t i = 0; i < json_array_size(primitives); i++)
            if (is_quantised(json_array_get(primitives, i), json_object_get(file, "accessors")))
                return refuse(sink, "its positions, normals or uvs are quantised, and only floats "
                                    "can be read");
    }
    return true;
}

/* Assimp 5.2 crashes on a skin without these matrices, though glTF allows one. */
static bool check_skins(const json_t *skins, const mote_mesh_sink *sink)
{
    for (size_t i = 0; i < json_array_size(skins); i++)
        if (!json_object_get(json_array_get(skins, i), "inverseBindMatrices"))
            return refuse(sink, "it has a skin without inverse bind matrices");
    return true;
}

/* Gives each child one more than its parent's index. Assimp copies a node for each of its parents,
 * so shared nodes would multiply at each level. */
static bool find_parents(const json_t *nodes, size_t *parents, const mote_mesh_sink *sink)
{
    for (size_t node = 0; node < json_array_size(nodes); node++) {
        const json_t *children = json_object_get(json_array_get(nodes, node), "children");
        for (size_t i = 0; i < json_array_size(children); i++) {
            const json_t *child = json_array_get(children, i);
            if (!item_at(nodes, child))
                return refuse(sink, "one of its nodes has a child that does not exist");
            if (parents[json_integer_value(child)])
                return refuse(sink, "one of its nodes is listed as a child twice");
            parents[json_integer_value(child)] = node + 1;
        }
    }
    return true;
}

/* A circle of nodes has no end, and so is too deep as well. */
static bool check_nesting(const size_t *parents, size_t count, const mote_mesh_sink *sink)
{
    for (size_t node = 0; node < count; node++) {
        unsigned depth = 0;
        for (size_t above = parents[node]; above; above = parents[above - 1])
            if (++depth > MAX_NODE_DEPTH)
                return refuse(sink, too_deeply_nested);
    }
    return true;
}

static bool check_nodes(const json_t *nodes, const mote_mesh_sink *sink)
{
    const size_t count = json_array_size(nodes);
    size_t *parents = calloc(count + 1, sizeof *parents);
    if (!parents)
        return refuse(sink, "there is not enough memory");
    const bool is_tree = find_parents(nodes, parents, sink) && check_nesting(parents, count, sink);
    free(parents);
    return is_tree;
}

bool check_gltf_json(const uint8_t *bytes, size_t size, const mote_mesh_sink *sink)
{
    /* Some GLB files pad their JSON with zero bytes. */
    json_error_t error;
    json_t *file =
        json_loadb((const char *)bytes, size, JSON_DISABLE_EOF_CHECK | JSON_ALLOW_NUL, &error);
    if (!file) {
        char reason[JSON_ERROR_TEXT_LENGTH + 96];
        (void)snprintf(reason, sizeof reason,
                       "it is cut short or damaged, or is not JSON in UTF-8 (line %d: %s)",
                       error.line, error.text);
        return refuse(sink, reason);
    }
    const bool is_sound = check_depth(file, sink) && check_meshes(file, sink) &&
                          check_skins(json_object_get(file, "skins"), sink) &&
                          check_nodes(json_object_get(file, "nodes"), sink);
    json_decref(file);
    return is_sound;
}
