/* Finds in a glTF's JSON what Assimp would misread, crash on, or use up memory for. */
#pragma once

#include "mote_assimp.h"

/* If something is wrong, tells the sink what and gives false. */
bool check_gltf_json(const uint8_t *bytes, size_t size, const mote_mesh_sink *sink);
