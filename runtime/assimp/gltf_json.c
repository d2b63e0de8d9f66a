#include "runtime/assimp/gltf_json.h"

#include "base/characters.h"
#include "runtime/assimp/flatten.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_NODES = 1 << 20 };

/* How many brackets enclose a key of the file, and one of an item in the file's arrays. */
enum { IN_FILE = 1, IN_ITEM = 3 };

const char cut_short[] = "it is cut short, or its brackets do not match";
const char too_deep[] = "its brackets are nested more than 256 deep";

struct json_scan {
    const uint8_t *next, *end;
    ptrdiff_t depth, unbound_skins;
    bool is_in_skins, is_in_nodes;
    uint32_t node_count;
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

/* Assimp copies a node for each of its parents, so shared nodes multiply at each level. */
static const char *adopt_children(struct json_scan *scan)
{
    const uint8_t *at = scan->next + strlen("\"children\"");
    while (at < scan->end && !strchr("]}\"", *at)) {
        const uint8_t *start = at;
        uint32_t child = 0;
        for (; at < scan->end && is_digit((char)*at) && child < MAX_NODES; at++)
            child = 10 * child + (uint32_t)(*at - '0');
        if (at == start)
            at++;
        else if (child >= MAX_NODES)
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
    }
    const bool is_in_item = scan->depth == IN_ITEM;
    scan->unbound_skins -=
        is_in_item && scan->is_in_skins && is_at(scan, "\"inverseBindMatrices\"");
    const char *problem = is_in_item && scan->is_in_nodes && is_at(scan, "\"children\"")
                              ? adopt_children(scan)
                              : NULL;
    skip_string(scan);
    return problem;
}

/* A circle of nodes has no end, and so is too deep as well. */
static const char *check_nesting(const struct json_scan *scan)
{
    for (uint32_t node = 0; node < scan->node_count && node < MAX_NODES; node++) {
        unsigned depth = 0;
        for (uint32_t above = scan->parents[node]; above && above <= MAX_NODES;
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
    struct json_scan scan = {bytes, bytes + size, .parents = calloc(MAX_NODES, sizeof(uint32_t))};
    const char *problem = scan.parents ? find_problem(&scan) : "there is not enough memory";
    free(scan.parents);
    return problem;
}
