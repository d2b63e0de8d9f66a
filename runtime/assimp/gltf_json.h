/* Finds in a glTF's JSON what Assimp would misread, crash on, or use up memory for. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* Assimp's parsers recurse, with no limit. */
enum { MAX_BRACKET_DEPTH = 256 };

extern const char cut_short[], too_deep[];

/* Gives null, or else what is wrong. */
const char *check_gltf_json(const uint8_t *bytes, size_t size);
