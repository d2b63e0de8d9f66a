#include "runtime/gl/gl_context.h"

/* Each is 10 * major + minor, and the one that the context is not is 0. */
struct gl_version {
    long desktop, es;
};

static const char *get_string(const struct gl_api *gl, GLenum what)
{
    const char *text = (const char *)gl->GetString(what);
    return text ? text : "";
}

static long version_number(const char *text)
{
    char *rest;
    const long major = strtol(text, &rest, 10);
    return 10 * major + (*rest == '.' ? strtol(rest + 1, NULL, 10) : 0);
}

static struct gl_version version_of(const char *text)
{
    static const char es[] = "OpenGL ES ";
    if (strncmp(text, es, strlen(es)) == 0)
        return (struct gl_version){.es = version_number(text + strlen(es))};
    return (struct gl_version){.desktop = version_number(text)};
}

static bool has_extension(const struct gl_api *gl, const char *name)
{
    return gl_has_extension(gl->GetIntegerv, gl->GetStringi, name);
}

/* Some drivers report no profile for a context that was made without asking for one. */
static bool has_legacy_state(const struct gl_api *gl)
{
    GLint flags = 0, profile = 0;
    gl->GetIntegerv(GL_CONTEXT_FLAGS, &flags);
    if (flags & GL_CONTEXT_FLAG_FORWARD_COMPATIBLE_BIT)
        return false;
    gl->GetIntegerv(GL_CONTEXT_PROFILE_MASK, &profile);
    return profile ? profile & GL_CONTEXT_COMPATIBILITY_PROFILE_BIT
                   : has_extension(gl, "GL_ARB_compatibility");
}

static bool is_software_renderer(const char *renderer)
{
    static const char *const names[] = {"llvmpipe", "softpipe", "SwiftShader"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (strstr(renderer, names[i]))
            return true;
    return false;
}

/* The first versions that have a feature, with 0 for none, and an extension that gives it too. */
static const struct feature_source {
    enum gl_feature feature;
    struct gl_version since;
    const char *extension;
} feature_sources[] = {
    {FEATURE_DESKTOP, {33, 0}, NULL},
    {FEATURE_BORDER, {33, 32}, "GL_OES_texture_border_clamp"},
    {FEATURE_CLIP_CONTROL, {45, 0}, "GL_ARB_clip_control"},
    {FEATURE_CLIP_CONTROL, {0, 0}, "GL_EXT_clip_control"},
    {FEATURE_CLIP_DISTANCES, {33, 0}, "GL_EXT_clip_cull_distance"},
    {FEATURE_CONSERVATIVE_INTEL, {0, 0}, "GL_INTEL_conservative_rasterization"},
    {FEATURE_CONSERVATIVE_NV, {0, 0}, "GL_NV_conservative_raster"},
    {FEATURE_DEPTH_BOUNDS, {0, 0}, "GL_EXT_depth_bounds_test"},
    {FEATURE_DEPTH_CLAMP, {33, 0}, "GL_EXT_depth_clamp"},
    {FEATURE_FLOAT_FILTER, {33, 0}, "GL_OES_texture_float_linear"},
    {FEATURE_SAMPLE_MASK, {33, 31}, NULL},
    {FEATURE_SEPARATE_CLAMP, {0, 0}, "GL_AMD_depth_clamp_separate"},
    {FEATURE_SRGB_CONTROL, {33, 0}, "GL_EXT_sRGB_write_control"},
};

static unsigned find_features(const struct gl_api *gl, struct gl_version version)
{
    unsigned features = 0;
    for (size_t i = 0; i < COUNT_OF(feature_sources); i++) {
        const struct feature_source *source = &feature_sources[i];
        if ((source->since.desktop && version.desktop >= source->since.desktop) ||
            (source->since.es && version.es >= source->since.es) ||
            (source->extension && has_extension(gl, source->extension)))
            features |= source->feature;
    }
    if (version.desktop && has_legacy_state(gl))
        features |= FEATURE_LEGACY;
    if (strstr(get_string(gl, GL_VERSION), "WebGL"))
        features |= FEATURE_WEB;
    return features;
}

#define LOAD(name, suffix) \
    (context->name = (__typeof__(context->name))desc->get_proc_address("gl" #name suffix))
#define LOAD_MASKS(suffix)                                                    \
    (LOAD(ColorMaski, suffix), LOAD(Enablei, suffix), LOAD(Disablei, suffix), \
     LOAD(IsEnabledi, suffix), LOAD(GetBooleani_v, ""))
#define LOAD_BLENDS(suffix)                                          \
    (LOAD(BlendFuncSeparatei, suffix), LOAD(BlendEquationi, suffix), \
     LOAD(BlendEquationSeparatei, suffix))

static void load_indexed_functions(struct gl_context *context, const mote_renderer_desc *desc,
                                   struct gl_version version)
{
    if (version.desktop || version.es >= 32)
        LOAD_MASKS("");
    if (version.desktop >= 40 || version.es >= 32) {
        LOAD_BLENDS("");
    } else if (has_extension(&context->gl, "GL_ARB_draw_buffers_blend")) {
        LOAD_BLENDS("ARB");
    } else if (version.es >= 31 && has_extension(&context->gl, "GL_OES_draw_buffers_indexed")) {
        LOAD_MASKS("OES");
        LOAD_BLENDS("OES");
    }
}

/* A loader may give an address even for a function that the context lacks. */
static void load_optional_functions(struct gl_context *context, const mote_renderer_desc *desc,
                                    struct gl_version version)
{
    const struct gl_api *gl = &context->gl;
    load_indexed_functions(context, desc, version);
    if (version.desktop >= 46 || has_extension(gl, "GL_ARB_polygon_offset_clamp"))
        LOAD(PolygonOffsetClamp, "");
    else if (has_extension(gl, "GL_EXT_polygon_offset_clamp"))
        LOAD(PolygonOffsetClamp, "EXT");
    if (version.desktop)
        LOAD(PolygonMode, "");
    if (version.desktop || version.es >= 31)
        LOAD(GetTexLevelParameteriv, "");
    if (version.desktop >= 40 || version.es || has_extension(gl, "GL_ARB_transform_feedback2")) {
        LOAD(PauseTransformFeedback, "");
        LOAD(ResumeTransformFeedback, "");
    }
    if (gl_has(context, FEATURE_LEGACY)) {
        LOAD(PixelTransferf, "");
        LOAD(GetTexEnvfv, "");
        LOAD(TexEnvf, "");
    }
    if (version.desktop >= 43 && LOAD(BindVertexBuffer, "") && LOAD(CopyBufferSubData, "") &&
        LOAD(DrawArraysIndirect, "") && LOAD(DrawElementsIndirect, "") && LOAD(MemoryBarrier, ""))
        context->features |= FEATURE_GPU_BATCHES;
}

static void find_limits(struct gl_context *context, struct gl_version version)
{
    const struct gl_api *gl = &context->gl;
    gl->GetIntegerv(GL_MAX_TEXTURE_SIZE, &context->max_texture_side);
    gl->GetIntegerv(GL_MAX_DRAW_BUFFERS, &context->max_colour_buffers);
    if (version.desktop >= 46 || has_extension(gl, "GL_ARB_texture_filter_anisotropic") ||
        has_extension(gl, "GL_EXT_texture_filter_anisotropic"))
        gl->GetFloatv(GL_MAX_TEXTURE_MAX_ANISOTROPY_EXT, &context->max_anisotropy);
}

mote_status gl_context_load(struct gl_context *context, const mote_renderer_desc *desc)
{
    static const char needs[] = "OpenGL 3.3, OpenGL ES 3.0 or WebGL 2 is needed";
    if (!desc->get_proc_address)
        return report_error(desc, "the mote_renderer_desc has no get_proc_address");
    *context = (struct gl_context){.handle = desc->get_current_context ? desc->get_current_context()
                                                                       : NULL};
    if (desc->get_current_context && !context->handle)
        return report_error(desc, "no OpenGL context is current");
    const struct gl_api *gl = &context->gl;
    const char *missing = gl_api_load(&context->gl, desc->get_proc_address);
    if (missing)
        return report_error(desc, "%s, but there is no %s", needs, missing);
    const char *text = get_string(gl, GL_VERSION);
    if (!*text)
        return report_error(desc, "no OpenGL context is current");
    const struct gl_version version = version_of(text);
    if (version.desktop < 33 && version.es < 30)
        return report_error(desc, "%s, but this is %s", needs, text);
    context->features = find_features(gl, version);
    load_optional_functions(context, desc, version);
    context->is_software = is_software_renderer(get_string(gl, GL_RENDERER));
    find_limits(context, version);
    return MOTE_OK;
}
