/* What a file holds, as far as its name tells. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

bool is_material_file(const char *path);
bool is_script_file(const char *path); /* of systems or of materials */
bool is_image_file(const char *path);
bool is_mesh_file(const char *path);

/* Each extension of those kinds, with its dot; null past the last. */
const char *known_extension(size_t index);
