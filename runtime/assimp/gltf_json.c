#include "runtime/assimp/gltf_json.h"

#include "runtime/assimp/flatten.h"
#include "runtime/assimp/gltf_accessors.h"
#include "runtime/assimp/refusal.h"

#include <stdio.h>
#include <stdlib.h>

enum { MAX_JSON_DEPTH = 20 };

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
    /* Some GLB files pad their JSON with zero bytes. Of two members with one name, Jansson would
     * keep the last and Assimp the first. */
    const size_t flags = JSON_DISABLE_EOF_CHECK | JSON_ALLOW_NUL | JSON_REJECT_DUPLICATES;
    json_error_t error;
    json_t *file = json_loadb((const char *)bytes, size, flags, &error);
    if (!file) {
        char reason[JSON_ERROR_TEXT_LENGTH + 96];
        (void)snprintf(reason, sizeof reason,
                       "it is cut short or damaged, or is not JSON in UTF-8 (line %d: %s)",
                       error.line, error.text);
        return refuse(sink, reason);
    }
    const bool is_sound = check_depth(file, sink) && check_accessors(file, sink) &&
                          check_nodes(json_object_get(file, "nodes"), sink);
    json_decref(file);
    return is_sound;
}
