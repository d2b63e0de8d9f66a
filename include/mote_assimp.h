/* libmote-assimp: reads mesh files with Assimp. It needs none of the other libraries. */
#ifndef MOTE_ASSIMP_H
#define MOTE_ASSIMP_H

#include "mote_compiler.h"

#ifdef __cplusplus
extern "C" {
#endif

/* For mote_library_desc.decode_mesh. Reads glTF 2, GLB, OBJ and FBX, as the name's extension says,
 * and opens no file itself. It applies the nodes' transforms and joins all parts into one mesh, in
 * the file's own units. A part without normals is faceted. It refuses over 2^20 triangles.
 *
 * Any thread may call it, but calls take turns. Assimp takes its memory from the C++ heap, and is
 * not proof against files that were made to harm it. */
MOTE_API bool mote_assimp_decode_mesh(const char *name, const uint8_t *bytes, size_t size,
                                      const mote_mesh_sink *sink);

#ifdef __cplusplus
}
#endif

#endif
