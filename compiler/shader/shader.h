/* Turns pixel and vertex code into a mote_shader, and into the work that the CPU does for it. */
#pragma once

#include "compiler/backend/glsl/glsl.h"
#include "compiler/language/types.h"

/* With more, a driver can take many seconds to compile a shader. */
enum { MAX_SHADER_INSTRUCTIONS = 20000 };

struct shader_source {
    /* Code that reads attributes, the state and queries. Null for a stage that has none. */
    const struct ir_function *stages[STAGE_COUNT];
    ARRAY(struct list) lists; /* all that are in the state */
    bool interpolates;        /* the particles are the points of ribbons */
    uint32_t most_images;
};

enum shader_excess { EXCESS_NONE, EXCESS_EXTRAS, EXCESS_UNIFORMS, EXCESS_IMAGES, EXCESS_CODE };

struct made_shader {
    enum shader_excess excess; /* the limit that was passed, in which case the rest is not set */
    const mote_shader *shader;
    const uint32_t *images;             /* for each sampler, an index among the sampled images */
    const struct ir_function *uniforms; /* outputs them; it is not finished */
};

/* Adds to `draw` the outputs that are the extras. The shader and its images are in `lasting`. */
struct made_shader make_shader(struct arena *lasting, const struct shader_source *source,
                               struct ir_function *draw);
