/* Small mesh files of each format. All hold one triangle, which has these corners and uvs:
 *
 *     0 0 0 at 0 1,    2 0 0 at 1 1,    0 1 0 at 0 0
 */
#pragma once

#include "mote_assimp.h"
#include "tests/support/support.h"

struct mesh_bytes {
    const char *name;
    const void *bytes; /* until the test ends */
    size_t size;
};

extern const struct mesh_bytes triangle_obj, triangle_fbx, triangle_bin;

/* `nodes` is the inside of glTF's array of them, and the first is the root. `more` is further
 * attributes: WITH_NORMALS, WITH_SKIN or nothing. The glTF's buffer is "tri angle.bin". */
struct mesh_bytes triangle_gltf(const char *nodes, const char *more);
struct mesh_bytes triangle_glb(void);

#define ONE_NODE "{\"mesh\": 0}"
#define WITH_NORMALS ", \"NORMAL\": 1"
#define WITH_SKIN ", \"JOINTS_0\": 3, \"WEIGHTS_0\": 4"

void write_mesh_file(const char *folder, struct mesh_bytes file);

/* mote_assimp_decode_mesh, hidden from a leak checker: Assimp leaks after some errors. */
mote_decode_mesh decode_damaged_mesh;
