#include "runtime/gl/gl_context.h"

static const char *get_string(const struct gl_api *gl, GLenum what)
{
    const char *text = (const char *)gl->GetString(what);
    return text ? text : "";
}

/* As 10 * major + minor. 0 for OpenGL ES, whose version does not start with a number. */
static long version_number(const char *version)
{
    char *rest;
    const long major = strtol(version, &rest, 10);
    return 10 * major + (*rest == '.' ? strtol(rest + 1, NULL, 10) : 0);
}

static bool has_extension(const struct gl_api *gl, const char *name)
{
    GLint count = 0;
    gl->GetIntegerv(GL_NUM_EXTENSIONS, &count);
    for (GLint i = 0; i < count; i++) {
        const char *extension = (const char *)gl->GetStringi(GL_EXTENSIONS, i);
        if (extension && strcmp(extension, name) == 0)
            return true;
    }
    return false;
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

static unsigned find_features(const struct gl_api *gl, long version)
{
    return (has_legacy_state(gl) ? FEATURE_LEGACY : 0) |
           (version >= 45 || has_extension(gl, "GL_ARB_clip_control") ? FEATURE_CLIP_CONTROL : 0) |
           (has_extension(gl, "GL_EXT_depth_bounds_test") ? FEATURE_DEPTH_BOUNDS : 0) |
           (has_extension(gl, "GL_NV_conservative_raster") ? FEATURE_CONSERVATIVE_NV : 0) |
           (has_extension(gl, "GL_INTEL_conservative_rasterization") ? FEATURE_CONSERVATIVE_INTEL
                                                                     : 0) |
           (has_extension(gl, "GL_AMD_depth_clamp_separate") ? FEATURE_SEPARATE_CLAMP : 0);
}

#define LOAD(name, suffix) \
    (context->name = (__typeof__(context->name))desc->get_proc_address("gl" #name suffix))

/* A loader may give an address even for a function that the context lacks. */
static void load_optional_functions(struct gl_context *context, const mote_renderer_desc *desc,
                                    long version)
{
    const struct gl_api *gl = &context->gl;
    if (version >= 40) {
        LOAD(BlendFuncSeparatei, "");
        LOAD(BlendEquationi, "");
        LOAD(BlendEquationSeparatei, "");
    } else if (has_extension(gl, "GL_ARB_draw_buffers_blend")) {
        LOAD(BlendFuncSeparatei, "ARB");
        LOAD(BlendEquationi, "ARB");
        LOAD(BlendEquationSeparatei, "ARB");
    }
    if (version >= 46 || has_extension(gl, "GL_ARB_polygon_offset_clamp"))
        LOAD(PolygonOffsetClamp, "");
    else if (has_extension(gl, "GL_EXT_polygon_offset_clamp"))
        LOAD(PolygonOffsetClamp, "EXT");
    if (version >= 40 || has_extension(gl, "GL_ARB_transform_feedback2")) {
        LOAD(PauseTransformFeedback, "");
        LOAD(ResumeTransformFeedback, "");
    }
    if (context->features & FEATURE_LEGACY) {
        LOAD(PixelTransferf, "");
        LOAD(GetTexEnvfv, "");
        LOAD(TexEnvf, "");
    }
}

mote_status gl_context_load(struct gl_context *context, const mote_renderer_desc *desc)
{
    if (!desc->get_proc_address)
        return report_error(desc, "the mote_renderer_desc has no get_proc_address");
    *context = (struct gl_context){.handle = desc->get_current_context ? desc->get_current_context()
                                                                       : NULL};
    if (desc->get_current_context && !context->handle)
        return report_error(desc, "no OpenGL context is current");
    const char *missing = gl_api_load(&context->gl, desc->get_proc_address);
    if (missing)
        return report_error(desc, "OpenGL 3.3 is needed, but there is no %s", missing);
    const struct gl_api *gl = &context->gl;
    const char *version = get_string(gl, GL_VERSION);
    if (version_number(version) < 33)
        return report_error(desc, "OpenGL 3.3 is needed, but this is %s", version);
    context->features = find_features(gl, version_number(version));
    load_optional_functions(context, desc, version_number(version));
    context->is_software = is_software_renderer(get_string(gl, GL_RENDERER));
    gl->GetIntegerv(GL_MAX_TEXTURE_SIZE, &context->max_texture_side);
    gl->GetIntegerv(GL_MAX_DRAW_BUFFERS, &context->max_colour_buffers);
    if (version_number(version) >= 46 || has_extension(gl, "GL_ARB_texture_filter_anisotropic") ||
        has_extension(gl, "GL_EXT_texture_filter_anisotropic"))
        gl->GetFloatv(GL_MAX_TEXTURE_MAX_ANISOTROPY_EXT, &context->max_anisotropy);
    return MOTE_OK;
}
