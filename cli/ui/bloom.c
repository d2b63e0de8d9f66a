#include "cli/ui/bloom.h"

#include "base/memory.h"

#include <math.h>

/* Levels have fixed heights, which double from this one, so that the glow is the same share of a
 * picture of any size. */
enum { SMALLEST_HEIGHT = 4 };

/* A picture wider than this many heights gets the levels of a taller one. */
#define WIDEST_ASPECT 4.0F

/* How much of the light each level spreads. Any larger levels are only steps on the way down. */
static const float shares[] = {0.02F, 0.045F, 0.07F, 0.08F, 0.08F, 0.07F, 0.06F};

/* Five overlapping boxes in 13 taps, so that light which moves does not flicker. `settings.xy` is
 * the size of the pixel that is drawn. */
static const char shrink_shader[] = GL_PASS_HEADER
    "vec3 at(float x, float y) { return texture(source, uv + vec2(x, y) * settings.xy).rgb; }\n"
    "vec3 corners(float r) { return at(-r, -r) + at(r, -r) + at(-r, r) + at(r, r); }\n"
    "void main() {\n"
    "    vec3 sides = at(-1.0, 0.0) + at(1.0, 0.0) + at(0.0, -1.0) + at(0.0, 1.0);\n"
    "    pixel = vec4((at(0.0, 0.0) + corners(0.5)) / 8.0 + sides / 16.0 + corners(1.0) / 32.0, "
    "1);\n"
    "}\n";

/* A tent filter, whose radius is `settings.xy`. The alpha weighs what is there already. */
static const char grow_shader[] = GL_PASS_HEADER
    "vec3 at(float x, float y) { return texture(source, uv + vec2(x, y) * settings.xy).rgb; }\n"
    "vec3 row(float y) { return at(-1.0, y) + 2.0 * at(0.0, y) + at(1.0, y); }\n"
    "void main() {\n"
    "    pixel = vec4((row(-1.0) + 2.0 * row(0.0) + row(1.0)) / 16.0 * settings.z, settings.w);\n"
    "}\n";

bool bloom_prepare(const struct gl_api *gl, struct bloom *bloom, char log[SHADER_LOG_SIZE])
{
    bloom->shrink = gl_pass_create(gl, shrink_shader, log);
    bloom->grow = bloom->shrink ? gl_pass_create(gl, grow_shader, log) : 0;
    return bloom->grow != 0;
}

static void shrink(const struct gl_api *gl, struct bloom *bloom, const struct gl_surface *light)
{
    const float height = fmaxf((float)light->height, (float)light->width / WIDEST_ASPECT);
    size_t count = COUNT_OF(shares);
    while (count < MAX_BLOOM_LEVELS && (float)(SMALLEST_HEIGHT << count) < height)
        count++;
    GLuint source = light->texture;
    for (size_t i = count; i-- > 0;) {
        struct gl_surface *level = &bloom->levels[i];
        const float scale = (float)(SMALLEST_HEIGHT << i) / height;
        gl_surface_fit(gl, level, GL_RGBA16F, (int)fmaxf(roundf((float)light->width * scale), 1),
                       (int)fmaxf(roundf((float)light->height * scale), 1));
        gl_surface_draw_into(gl, level);
        gl_pass_run(gl, bloom->shrink, source,
                    (float[4]){1 / (float)level->width, 1 / (float)level->height});
        source = level->texture;
    }
}

GLuint bloom_spread(const struct gl_api *gl, struct bloom *bloom, const struct gl_surface *light)
{
    shrink(gl, bloom, light);
    gl->Enable(GL_BLEND);
    gl->BlendFunc(GL_ONE, GL_SRC_ALPHA);
    for (size_t i = 1; i < COUNT_OF(shares); i++) {
        const struct gl_surface *smaller = &bloom->levels[i - 1];
        gl_surface_draw_into(gl, &bloom->levels[i]);
        gl_pass_run(gl, bloom->grow, smaller->texture,
                    (float[]){1 / (float)smaller->width, 1 / (float)smaller->height,
                              i == 1 ? shares[0] : 1, shares[i]});
    }
    gl->Disable(GL_BLEND);
    return bloom->levels[COUNT_OF(shares) - 1].texture;
}
