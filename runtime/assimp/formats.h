/* The formats that are read, and what can be told of a file before Assimp sees it. */
#pragma once

#include "mote_assimp.h"

struct mesh_format {
    const char *extension;
    bool is_gltf; /* it may have side files, and its triangles already share vertices */
    /* If something is wrong with the file, tells the sink what and gives false. */
    bool (*check)(const uint8_t *bytes, size_t size, const mote_mesh_sink *sink);
};

/* Null if the name has no known extension. */
const struct mesh_format *find_mesh_format(const char *name);
