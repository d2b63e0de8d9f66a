/* Rewrites an OBJ file in the plain form that Assimp reads rightly. It skips a vertex that it
 * cannot read, such as `v .5 0 0`, and all later faces then join the wrong ones. */
#pragma once

#include <stddef.h>
#include <stdint.h>

struct obj_text {
    uint8_t *bytes; /* free them, even after a problem */
    size_t size;
    char problem[96]; /* empty if there is none */
};

struct obj_text tidy_obj(const uint8_t *bytes, size_t size);
