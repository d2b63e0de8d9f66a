/* Turns the tree of a scene's nodes into one mesh. */
#pragma once

#include "mote_assimp.h"

#include <assimp/scene.h>

enum { MAX_NODE_DEPTH = 1024 };

extern const char too_many_triangles[], too_deeply_nested[];

/* Gives null, or else why the scene would take too long to triangulate or to flatten. */
const char *find_excess(const struct aiScene *scene);

/* Takes a validated, triangulated scene that has no excess. With `follows_skins`, a skinned part is
 * placed by its skeleton and not by its own node, as glTF has it. False if the sink refused. */
bool flatten_scene(const struct aiScene *scene, bool follows_skins, const mote_mesh_sink *sink);
