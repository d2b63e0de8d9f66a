/* Builds the tree of mesh_tables.h. Both the compiler and the runtime do, with the same bits. */
#pragma once

#include "base/square_root.h"
#include "mote.h"
#include "runtime/program/kernel.h"
#include "runtime/program/mesh_tables.h"

#include <string.h>

/* Below this depth nodes are halved by count, so that no layout makes a tree much deeper. */
enum { MAX_SPATIAL_DEPTH = 48 };

/* A triangle that waits for its leaf. These are sorted at the far end of the tree's own memory,
 * where the nodes reach none before it has been used. */
struct tree_item {
    scalar centre[3], first_index;
};

struct tree_builder {
    const mote_mesh *mesh;
    scalar *tree;
    uint32_t end;
};

/* The most scalars that a tree takes. Even an empty one has room for a leaf, as kernels read it. */
static inline uint32_t tree_capacity(uint32_t triangle_count)
{
    return TREE_ROOT + LEAF_SIZE + TREE_PADDING + triangle_count * (NODE_SIZE + LEAF_SIZE);
}

static inline const float *corner_of(const mote_mesh *mesh, uint32_t first_index, uint32_t corner)
{
    return mesh->vertices[mesh->indices[first_index + corner % 3]].position;
}

/* In doubles, so that even a sliver's frame is true to the last bit of a float. */
static inline double dot_doubles(const double a[3], const double b[3])
{
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

/* Fills all but NODE_NEXT. False if the triangle has no area. */
static inline bool fill_leaf(scalar *leaf, const mote_mesh *mesh, uint32_t first_index)
{
    double sides[3][3], squares[3], normal[3];
    uint32_t longest = 0;
    for (uint32_t i = 0; i < 3; i++) {
        const float *from = corner_of(mesh, first_index, i);
        const float *to = corner_of(mesh, first_index, i + 1);
        for (size_t k = 0; k < 3; k++) {
            sides[i][k] = (double)to[k] - from[k];
            if (i == 0 || from[k] < leaf[NODE_LOW + k].real)
                leaf[NODE_LOW + k].real = from[k];
            if (i == 0 || from[k] > leaf[NODE_HIGH + k].real)
                leaf[NODE_HIGH + k].real = from[k];
        }
        squares[i] = dot_doubles(sides[i], sides[i]);
        longest = squares[i] > squares[longest] ? i : longest;
    }
    const double *base = sides[longest], *back = sides[(longest + 2) % 3];
    for (size_t k = 0; k < 3; k++)
        normal[k] = back[(k + 1) % 3] * base[(k + 2) % 3] - back[(k + 2) % 3] * base[(k + 1) % 3];
    const double length = square_root(squares[longest]),
                 area = square_root(dot_doubles(normal, normal));
    /* Any thinner, and its normal would be noise. Its neighbours are thick enough to cover it. */
    if (area <= 0x1p-28 * squares[longest])
        return false;
    for (size_t k = 0; k < 3; k++) {
        leaf[LEAF_ORIGIN + k].real = corner_of(mesh, first_index, longest)[k];
        leaf[LEAF_NORMAL + k].real = (float)(normal[k] / area);
        leaf[LEAF_X_AXIS + k].real = (float)(base[k] / length);
    }
    leaf[LEAF_SHAPE].real = (float)(-dot_doubles(back, base) / length);
    leaf[LEAF_SHAPE + 1].real = (float)(area / length);
    leaf[LEAF_SHAPE + 2].real = (float)length;
    return true;
}

/* Puts first the items that are below the middle of their longest extent, and counts them. */
static inline uint32_t split_in_space(struct tree_item *items, uint32_t count)
{
    size_t axis = 0;
    float extent = 0, middle = -INFINITY;
    for (size_t k = 0; k < 3; k++) {
        float low = INFINITY, high = -INFINITY;
        for (uint32_t i = 0; i < count; i++) {
            low = items[i].centre[k].real < low ? items[i].centre[k].real : low;
            high = items[i].centre[k].real > high ? items[i].centre[k].real : high;
        }
        if (high - low > extent) {
            axis = k;
            extent = high - low;
            middle = (low + high) / 2;
        }
    }
    uint32_t below = 0;
    for (uint32_t i = 0; i < count; i++) {
        const struct tree_item item = items[i];
        if (item.centre[axis].real < middle) {
            items[i] = items[below];
            items[below++] = item;
        }
    }
    return below;
}

/* Gives where the subtree starts. Two leaves that are alike become one, so that a triangle costs
 * the same however often it is repeated. */
static inline scalar *add_subtree(struct tree_builder *builder, struct tree_item *items,
                                  uint32_t count, uint32_t depth)
{
    const uint32_t start = builder->end;
    scalar *node = &builder->tree[start];
    if (count == 1) {
        fill_leaf(node, builder->mesh, items->first_index.bits);
        node[NODE_NEXT].bits = builder->end += LEAF_SIZE;
        return node;
    }
    uint32_t below = depth < MAX_SPATIAL_DEPTH ? split_in_space(items, count) : 0;
    below = below ? below : count / 2;
    builder->end += NODE_SIZE;
    const scalar *left = add_subtree(builder, items, below, depth + 1);
    const scalar *right = add_subtree(builder, items + below, count - below, depth + 1);
    for (size_t k = 0; k < NODE_NEXT; k++)
        node[k] = (left[k].real < right[k].real) == (k < NODE_HIGH) ? left[k] : right[k];
    bool is_repeat = builder->end == start + NODE_SIZE + 2 * LEAF_SIZE;
    for (size_t k = NODE_SIZE; is_repeat && k < LEAF_SIZE; k++)
        is_repeat = left[k].real == right[k].real;
    if (is_repeat) {
        memcpy(&node[NODE_SIZE], &right[NODE_SIZE], (LEAF_SIZE - NODE_SIZE) * sizeof *node);
        builder->end = start + LEAF_SIZE;
    }
    node[NODE_NEXT].bits = builder->end;
    return node;
}

/* The mesh is valid, and `tree` has room for its tree_capacity. Gives the scalars that kernels may
 * read. */
static inline uint32_t build_tree(const mote_mesh *mesh, scalar *tree)
{
    struct tree_builder builder = {mesh, tree, TREE_ROOT};
    struct tree_item *items = (struct tree_item *)&tree[tree_capacity(mesh->index_count / 3)];
    uint32_t count = 0;
    for (uint32_t first = 0; first < mesh->index_count; first += 3) {
        if (!fill_leaf(&tree[TREE_ROOT], mesh, first))
            continue;
        count++;
        (--items)->first_index.bits = first;
        for (size_t k = 0; k < 3; k++)
            items->centre[k].real =
                (float)((double)corner_of(mesh, first, 0)[k] + corner_of(mesh, first, 1)[k] +
                        corner_of(mesh, first, 2)[k]);
    }
    memset(tree, 0, tree_capacity(0) * sizeof *tree);
    if (count)
        add_subtree(&builder, items, count, 0);
    tree[TREE_END].bits = builder.end;
    memset(&tree[builder.end], 0, TREE_PADDING * sizeof *tree);
    return count ? builder.end + TREE_PADDING : tree_capacity(0);
}
