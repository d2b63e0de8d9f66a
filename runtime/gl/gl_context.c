#include "runtime/gl/gl_context.h"

#include "base/memory.h"

#include <SDL.h>

static const struct {
    const char *name;
    size_t offset;
} functions[] = {
#define X(name) {"gl" #name, offsetof(struct gl_api, name)},
    GL_FUNCTIONS(X)
#undef X
};

static bool find_function(const char *name, void *place)
{
    void *address = SDL_GL_GetProcAddress(name);
    if (!address)
        SDL_SetError("OpenGL 3.3 is needed, but there is no %s", name);
    memcpy(place, (const void *)&address, sizeof address);
    return address != NULL;
}

static bool find_functions(struct gl_api *gl)
{
    for (size_t i = 0; i < COUNT_OF(functions); i++)
        if (!find_function(functions[i].name, (char *)gl + functions[i].offset))
            return false;
    return true;
}

static const char *describe(const struct gl_api *gl, GLenum what)
{
    const char *text = (const char *)gl->GetString(what);
    return text ? text : "";
}

/* The version starts "major.minor", except in OpenGL ES. */
static bool is_new_enough(const char *version)
{
    char *rest;
    long major = SDL_strtol(version, &rest, 10);
    return major > 3 || (major == 3 && *rest == '.' && SDL_strtol(rest + 1, NULL, 10) >= 3);
}

/* Some drivers report no profile for a context that was made without asking for one. */
static bool has_legacy_state(const struct gl_api *gl)
{
    GLint profile = 0;
    gl->GetIntegerv(GL_CONTEXT_PROFILE_MASK, &profile);
    return profile ? profile & GL_CONTEXT_COMPATIBILITY_PROFILE_BIT
                   : SDL_GL_ExtensionSupported("GL_ARB_compatibility");
}

static bool names_software(const char *renderer)
{
    static const char *const names[] = {"llvmpipe", "softpipe", "SwiftShader"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (strstr(renderer, names[i]))
            return true;
    return false;
}

bool gl_api_load(struct gl_api *gl)
{
    *gl = (struct gl_api){0};
    if (!SDL_GL_GetCurrentContext()) {
        SDL_SetError("no OpenGL context is current");
        return false;
    }
    if (!find_functions(gl))
        return false;
    if (!is_new_enough(describe(gl, GL_VERSION))) {
        SDL_SetError("OpenGL 3.3 is needed, but this is %s", describe(gl, GL_VERSION));
        return false;
    }
    /* An address may be given even for a function that the context lacks. */
    if (SDL_atoi(describe(gl, GL_VERSION)) >= 4) {
        find_function("glBlendFuncSeparatei", (void *)&gl->BlendFuncSeparatei);
        find_function("glBlendEquationSeparatei", (void *)&gl->BlendEquationSeparatei);
    }
    gl->is_compatibility_profile = has_legacy_state(gl);
    gl->is_software = names_software(describe(gl, GL_RENDERER));
    gl->GetIntegerv(GL_MAX_TEXTURE_SIZE, &gl->max_texture_side);
    gl->GetIntegerv(GL_MAX_DRAW_BUFFERS, &gl->max_colour_buffers);
    if (SDL_GL_ExtensionSupported("GL_EXT_texture_filter_anisotropic"))
        gl->GetFloatv(GL_MAX_TEXTURE_MAX_ANISOTROPY_EXT, &gl->max_anisotropy);
    return true;
}
