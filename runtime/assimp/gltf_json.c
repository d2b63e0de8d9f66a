#include "runtime/assimp/gltf_json.h"

#include "base/characters.h"
#include "base/memory.h"
#include "runtime/assimp/flatten.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_ITEMS = 1 << 20 }; /* of nodes, and of accessors */

/* How many brackets enclose a key of the file, and one of an item in the file's arrays. */
enum { IN_FILE = 1, IN_ITEM = 3 };

enum { FLOAT_COMPONENTS = 5126 };
enum accessor_mark { HOLDS_INTEGERS = 1, IS_READ_AS_FLOATS = 2 };

const char cut_short[] = "it is cut short, or its brackets do not match";
const char too_deep[] = "its brackets are nested more than 256 deep";

struct json_scan {
    const uint8_t *next, *end;
    ptrdiff_t depth, unbound_skins;
    bool is_in_skins, is_in_nodes, is_in_accessors;
    uint32_t node_count, accessor_count;
    uint8_t *accessor_marks;
    uint32_t *parents; /* for each node, one more than its parent's index; or 0 */
};

static bool is_at(const struct json_scan *scan, const char *text)
{
    return (size_t)(scan->end - scan->next) >= strlen(text) &&
           memcmp(scan->next, text, strlen(text)) == 0;
}

static void skip_string(struct json_scan *scan)
{
    while (scan->end - scan->next > 1 && *++scan->next != '"')
        scan->next += *scan->next == '\\' && scan->end - scan->next > 1;
}

/* Stops at MAX_ITEMS or a little above. */
static uint32_t read_index(const uint8_t **at, const uint8_t *end)
{
    uint32_t index = 0;
    for (; *at < end && is_digit((char)**at) && index < MAX_ITEMS; ++*at)
        index = 10 * index + (uint32_t)(**at - '0');
    return index;
}

/* The whole number that follows the key, or MAX_ITEMS or more if none does. */
static uint32_t value_of(const struct json_scan *scan, const char *key)
{
    if (!is_at(scan, key))
        return MAX_ITEMS;
    const uint8_t *at = scan->next + strlen(key);
    while (at < scan->end && (*at == ':' || *at <= ' '))
        at++;
    return at < scan->end && is_digit((char)*at) ? read_index(&at, scan->end) : MAX_ITEMS;
}

/* Assimp 5.2 takes the bytes of any position, normal or uv for floats. */
static const char *mark_accessor(struct json_scan *scan)
{
    static const char *const attributes[] = {"\"POSITION\"", "\"NORMAL\"", "\"TEXCOORD_0\""};
    const uint32_t components = value_of(scan, "\"componentType\"");
    const bool holds_integers = scan->is_in_accessors && scan->depth == IN_ITEM &&
                                components < MAX_ITEMS && components != FLOAT_COMPONENTS;
    uint32_t accessor = holds_integers ? scan->accessor_count - 1 : MAX_ITEMS;
    for (size_t i = 0; i < COUNT_OF(attributes) && accessor >= MAX_ITEMS; i++)
        accessor = value_of(scan, attributes[i]);
    if (accessor >= MAX_ITEMS)
        return NULL;
    scan->accessor_marks[accessor] |= holds_integers ? HOLDS_INTEGERS : IS_READ_AS_FLOATS;
    return scan->accessor_marks[accessor] == (HOLDS_INTEGERS | IS_READ_AS_FLOATS)
               ? "its positions, normals or uvs are quantised, and only floats can be read"
               : NULL;
}

/* Assimp copies a node for each of its parents, so shared nodes multiply at each level. */
static const char *adopt_children(struct json_scan *scan)
{
    const uint8_t *at = scan->next + strlen("\"children\"");
    while (at < scan->end && !strchr("]}\"", *at)) {
        const uint8_t *start = at;
        const uint32_t child = read_index(&at, scan->end);
        if (at == start)
            at++;
        else if (child >= MAX_ITEMS)
            return "it names a node past the limit of 1048576";
        else if (scan->parents[child])
            return "one of its nodes is listed as a child twice";
        else
            scan->parents[child] = scan->node_count;
    }
    return NULL;
}

static const char *read_string(struct json_scan *scan)
{
    if (scan->depth == IN_FILE) {
        scan->is_in_skins = is_at(scan, "\"skins\"");
        scan->is_in_nodes = is_at(scan, "\"nodes\"");
        scan->is_in_accessors = is_at(scan, "\"accessors\"");
    }
    const bool is_in_item = scan->depth == IN_ITEM;
    scan->unbound_skins -=
        is_in_item && scan->is_in_skins && is_at(scan, "\"inverseBindMatrices\"");
    const char *problem = is_in_item && scan->is_in_nodes && is_at(scan, "\"children\"")
                              ? adopt_children(scan)
                              : mark_accessor(scan);
    skip_string(scan);
    return problem;
}

/* A circle of nodes has no end, and so is too deep as well. */
static const char *check_nesting(const struct json_scan *scan)
{
    for (uint32_t node = 0; node < scan->node_count && node < MAX_ITEMS; node++) {
        unsigned depth = 0;
        for (uint32_t above = scan->parents[node]; above && above <= MAX_ITEMS;
             above = scan->parents[above - 1])
            if (++depth > MAX_NODE_DEPTH)
                return too_deeply_nested;
    }
    return NULL;
}

static const char *find_problem(struct json_scan *scan)
{
    for (; scan->next < scan->end && scan->depth <= MAX_BRACKET_DEPTH; scan->next++) {
        const uint8_t byte = *scan->next;
        scan->depth += (byte == '{' || byte == '[') - (byte == '}' || byte == ']');
        if (byte == '{' && scan->depth == IN_ITEM) {
            scan->unbound_skins += scan->is_in_skins;
            scan->node_count += scan->is_in_nodes;
            scan->accessor_count += scan->is_in_accessors;
        }
        const char *problem = byte == '"' ? read_string(scan) : NULL;
        if (problem)
            return problem;
    }
    if (scan->depth != 0)
        return scan->depth > MAX_BRACKET_DEPTH ? too_deep : cut_short;
    /* Assimp 5.2 crashes on such a skin, though glTF allows one. */
    return scan->unbound_skins > 0 ? "it has a skin without inverse bind matrices"
                                   : check_nesting(scan);
}

const char *check_gltf_json(const uint8_t *bytes, size_t size)
{
    struct json_scan scan = {bytes, bytes + size, .accessor_marks = calloc(MAX_ITEMS, 1),
                             .parents = calloc(MAX_ITEMS, sizeof(uint32_t))};
    const char *problem =
        scan.accessor_marks && scan.parents ? find_problem(&scan) : "there is not enough memory";
    free(scan.accessor_marks);
    free(scan.parents);
    return problem;
}
