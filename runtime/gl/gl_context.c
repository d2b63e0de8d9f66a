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
    GLint profile = 0;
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

bool gl_context_load(struct gl_context *context, const struct renderer_platform *platform)
{
    *context = (struct gl_context){.handle = platform->current_gl_context()};
    if (!context->handle) {
        platform->set_error("no OpenGL context is current");
        return false;
    }
    const char *missing = gl_api_load(&context->gl, platform->get_proc_address);
    if (missing) {
        platform->set_error("OpenGL 3.3 is needed, but there is no %s", missing);
        return false;
    }
    const struct gl_api *gl = &context->gl;
    const char *version = get_string(gl, GL_VERSION);
    if (version_number(version) < 33) {
        platform->set_error("OpenGL 3.3 is needed, but this is %s", version);
        return false;
    }
    /* A loader may give an address even for a function that the context lacks. */
    if (version_number(version) >= 40) {
        context->BlendFuncSeparatei =
            (PFNGLBLENDFUNCSEPARATEIPROC)platform->get_proc_address("glBlendFuncSeparatei");
        context->BlendEquationSeparatei =
            (PFNGLBLENDEQUATIONSEPARATEIPROC)platform->get_proc_address("glBlendEquationSeparatei");
    }
    context->is_compatibility_profile = has_legacy_state(gl);
    context->is_software = is_software_renderer(get_string(gl, GL_RENDERER));
    gl->GetIntegerv(GL_MAX_TEXTURE_SIZE, &context->max_texture_side);
    gl->GetIntegerv(GL_MAX_DRAW_BUFFERS, &context->max_colour_buffers);
    if (has_extension(gl, "GL_EXT_texture_filter_anisotropic"))
        gl->GetFloatv(GL_MAX_TEXTURE_MAX_ANISOTROPY_EXT, &context->max_anisotropy);
    return true;
}
