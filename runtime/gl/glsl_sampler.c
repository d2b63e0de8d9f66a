#include "runtime/gl/glsl_sampler.h"

#include <inttypes.h>
#include <math.h>

/* Drivers allow no greater bias, and no texture has more mipmaps. */
enum { MAX_MIP_BIAS = 16 };

static bool has_border(const mote_sampler *sampler, size_t axis)
{
    return sampler->address[axis] == MOTE_ADDRESS_BORDER;
}

bool is_emulated(const mote_sampler *emulated)
{
    return emulated->mip_bias != 0 || has_border(emulated, 0) || has_border(emulated, 1);
}

/* Writes the value's bits, since printf's digits follow the host's locale. */
static void write_constant(const char *name, float value, float least, float most,
                           struct glsl_text *text)
{
    const float clamped = fminf(fmaxf(value, least), most);
    uint32_t bits;
    memcpy(&bits, &clamped, sizeof bits);
    glsl_add(text, "    float %s = uintBitsToFloat(0x%08" PRIx32 "u);\n", name, bits);
}

/* Defines insideN: how much of a filter's weight falls on the image, at one whole mip level. */
static void write_inside(const mote_sampler *sampler, unsigned unit, struct glsl_text *text)
{
    glsl_add(text,
             "float inside%u(sampler2D image, vec2 uv, float level, bool is_smooth) {\n"
             "    vec2 size = max(floor(vec2(textureSize(image, 0)) / exp2(level)), 1.0);\n"
             "    vec2 depth = (0.5 - abs(uv - 0.5)) * size;\n"
             "    vec2 share = is_smooth ? clamp(depth + 0.5, 0.0, 1.0) : step(0.0, depth);\n"
             "    return %s * %s;\n"
             "}\n",
             unit, has_border(sampler, 0) ? "share.x" : "1.0",
             has_border(sampler, 1) ? "share.y" : "1.0");
}

/* Defines borderedN, which takes a texel that was clamped to the edge. */
static void write_bordered(const mote_sampler *sampler, unsigned unit, struct glsl_text *text)
{
    static const char *const levels[] = {[MOTE_FILTER_NONE] = "0.0",
                                         [MOTE_FILTER_POINT] = "ceil(level - 0.5)",
                                         [MOTE_FILTER_LINEAR] = "level"};
    static const char *const channels[] = {"r", "g", "b", "a"};
    write_inside(sampler, unit, text);
    glsl_add(text, "vec4 bordered%u(vec4 texel, sampler2D image, vec2 uv, float level) {\n", unit);
    for (size_t i = 0; i < COUNT_OF(channels); i++)
        write_constant(channels[i], sampler->border_colour[i], 0, 1, text);
    write_constant("coarsest", sampler->max_mip_level, 0, MAX_MIP_BIAS, text);
    glsl_add(
        text,
        "    level = clamp(level, 0.0, coarsest);\n"
        "    bool is_smooth = bool(level > 0.0 ? %d : %d);\n"
        "    level = %s;\n"
        "    float finer = inside%u(image, uv, floor(level), is_smooth);\n"
        "    float coarser = inside%u(image, uv, ceil(level), is_smooth);\n"
        "    vec4 border = vec4(r, g, b, a);\n"
        "    if (finer == coarser) return mix(border, texel, finer);\n"
        "    return mix(mix(border, textureLod(image, uv, floor(level)), finer),\n"
        "               mix(border, textureLod(image, uv, ceil(level)), coarser), fract(level));\n"
        "}\n",
        sampler->min_filter == MOTE_FILTER_LINEAR, sampler->mag_filter == MOTE_FILTER_LINEAR,
        levels[sampler->mip_filter], unit, unit);
}

void write_sampler(const mote_sampler *emulated, unsigned unit, struct glsl_text *text)
{
    if (has_border(emulated, 0) || has_border(emulated, 1))
        write_bordered(emulated, unit, text);
    else
        glsl_add(text, "#define bordered%u(texel, image, uv, level) texel\n", unit);

    glsl_add(text, "vec4 sample_level%u(sampler2D image, vec2 uv, float level) {\n", unit);
    write_constant("bias", emulated->mip_bias, -MAX_MIP_BIAS, MAX_MIP_BIAS, text);
    glsl_add(
        text,
        "    return bordered%u(textureLod(image, uv, level + bias), image, uv, level + bias);\n"
        "}\n",
        unit);

    glsl_add(text, "vec4 sample_slopes%u(sampler2D image, vec2 uv, vec2 dx, vec2 dy) {\n", unit);
    write_constant("bias", emulated->mip_bias, -MAX_MIP_BIAS, MAX_MIP_BIAS, text);
    glsl_add(text,
             "    dx *= exp2(bias), dy *= exp2(bias);\n"
             "    vec2 size = vec2(textureSize(image, 0));\n"
             "    float level = log2(max(max(length(dx * size), length(dy * size)), 1e-6));\n"
             "    return bordered%u(textureGrad(image, uv, dx, dy), image, uv, level);\n"
             "}\n"
             "vec4 sample%u(sampler2D image, vec2 uv) {\n"
             "    return sample_slopes%u(image, uv, dFdx(uv), dFdy(uv));\n"
             "}\n",
             unit, unit, unit);
}
