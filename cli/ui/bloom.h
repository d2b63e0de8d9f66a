/* Spreads light into a glow, by shrinking it through a chain of ever smaller textures and adding
 * them up on the way back (Jimenez, "Next Generation Post Processing in Call of Duty", 2014). */
#pragma once

#include "cli/ui/gl_pass.h"

enum { MAX_BLOOM_LEVELS = 12 };

/* Empty when zeroed. */
struct bloom {
    GLuint shrink, grow;
    struct gl_surface levels[MAX_BLOOM_LEVELS]; /* the smallest first */
};

/* After a false, `log` says why. */
bool bloom_prepare(const struct gl_api *gl, struct bloom *bloom, char log[SHADER_LOG_SIZE]);

/* Returns a texture of the glow. Blending must be off, and is left so. */
GLuint bloom_spread(const struct gl_api *gl, struct bloom *bloom, const struct gl_surface *light);
