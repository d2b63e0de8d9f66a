/* How kernels find a mesh. */
#pragma once

/* Each mesh that kernels use has these tables, from TABLE_FIRST_MESH on. */
enum mesh_table { MESH_VERTICES, MESH_INDICES, MESH_SHARES, MESH_TREE, MESH_TABLES };

/* What the state holds of a mesh param. */
enum mesh_field { MESH_VERTEX_COUNT, MESH_TRIANGLE_COUNT, MESH_SIZE };

/* A tree of boxes, for colliders. The nodes follow in depth-first order, so that a walk needs no
 * stack. A tree holds its own size, so kernels index it by nothing in the state. */
enum tree_field {
    TREE_END,
    TREE_IS_HOSTS, /* 1 for a mote_level, which is in the host's axes */
    TREE_ROOT
};

/* A node is followed by its two children or, if it is a leaf, by a triangle in a frame of its own.
 * There the longest side runs from (0, 0) to (base, 0), and the apex has a positive y. */
enum node_field {
    NODE_LOW = 0,
    NODE_HIGH = 3,
    NODE_NEXT = 6, /* where the node ends, with all that is under it */
    NODE_SIZE,
    LEAF_ORIGIN = NODE_SIZE,
    LEAF_NORMAL = LEAF_ORIGIN + 3,
    LEAF_X_AXIS = LEAF_NORMAL + 3,
    LEAF_SHAPE = LEAF_X_AXIS + 3, /* the apex's x and y, and the base */
    LEAF_SIZE = LEAF_SHAPE + 3
};

/* Kernels may read fields four at a time, so this many scalars follow a tree's end. */
enum { TREE_PADDING = 1 };
