#include "tests/support/strict_es.h"

#include "base/memory.h"
#include "tests/support/assertions.h"

#include <GLES3/gl3.h>
#include <stdlib.h>

static gl_loader *real_loader;

#define REAL(name) ((__typeof__(gl##name) *)real_loader("gl" #name))

/* This file has only ES 3.0's header, so nothing else can be added. */
/* clang-format off */
static const GLenum known_names[] = {
    GL_ACTIVE_TEXTURE, GL_ARRAY_BUFFER_BINDING, GL_BLEND, GL_BLEND_DST_ALPHA, GL_BLEND_DST_RGB,
    GL_BLEND_EQUATION_ALPHA, GL_BLEND_EQUATION_RGB, GL_BLEND_SRC_ALPHA, GL_BLEND_SRC_RGB,
    GL_CLAMP_TO_EDGE, GL_CULL_FACE, GL_CULL_FACE_MODE, GL_CURRENT_PROGRAM, GL_DEPTH_CLEAR_VALUE,
    GL_DEPTH_FUNC, GL_DEPTH_RANGE, GL_DEPTH_TEST, GL_DEPTH_WRITEMASK, GL_DRAW_BUFFER0,
    GL_DRAW_BUFFER1, GL_DRAW_BUFFER2, GL_DRAW_BUFFER3, GL_DRAW_BUFFER4, GL_DRAW_BUFFER5,
    GL_DRAW_BUFFER6, GL_DRAW_BUFFER7, GL_DRAW_FRAMEBUFFER_BINDING, GL_FRONT_FACE, GL_LINEAR,
    GL_LINEAR_MIPMAP_LINEAR, GL_LINEAR_MIPMAP_NEAREST, GL_MAX_DRAW_BUFFERS, GL_MAX_TEXTURE_SIZE,
    GL_MIRRORED_REPEAT, GL_NEAREST, GL_NEAREST_MIPMAP_LINEAR, GL_NEAREST_MIPMAP_NEAREST,
    GL_PIXEL_UNPACK_BUFFER_BINDING, GL_POLYGON_OFFSET_FACTOR, GL_POLYGON_OFFSET_FILL,
    GL_POLYGON_OFFSET_UNITS, GL_RASTERIZER_DISCARD, GL_READ_BUFFER, GL_READ_FRAMEBUFFER_BINDING,
    GL_REPEAT, GL_SAMPLER_BINDING, GL_SAMPLE_ALPHA_TO_COVERAGE, GL_SAMPLE_COVERAGE, GL_SCISSOR_TEST,
    GL_STENCIL_TEST, GL_TEXTURE_BINDING_2D, GL_TEXTURE_MAG_FILTER, GL_TEXTURE_MAX_LOD,
    GL_TEXTURE_MIN_FILTER, GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T, GL_TRANSFORM_FEEDBACK_ACTIVE,
    GL_TRANSFORM_FEEDBACK_PAUSED, GL_UNPACK_ALIGNMENT, GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_PIXELS,
    GL_UNPACK_SKIP_ROWS, GL_VERTEX_ARRAY_BINDING, GL_VIEWPORT,
};
/* clang-format on */

static void check(GLenum name)
{
    for (size_t i = 0; i < COUNT_OF(known_names); i++)
        if (known_names[i] == name)
            return;
    fail_msg("0x%04x is not known to be in OpenGL ES 3.0", name);
}

/* name, parameters, arguments, what is checked */
#define CHECKED(X)                                                                       \
    X(Enable, (GLenum a), (a), check(a))                                                 \
    X(Disable, (GLenum a), (a), check(a))                                                \
    X(GetFloatv, (GLenum a, GLfloat * b), (a, b), check(a))                              \
    X(PixelStorei, (GLenum a, GLint b), (a, b), check(a))                                \
    X(SamplerParameteri, (GLuint a, GLenum b, GLint c), (a, b, c), (check(b), check(c))) \
    X(SamplerParameterf, (GLuint a, GLenum b, GLfloat c), (a, b, c), check(b))           \
    X(SamplerParameterfv, (GLuint a, GLenum b, const GLfloat *c), (a, b, c), check(b))

/* NOLINTBEGIN(bugprone-macro-parentheses): the lists bring their own. */
#define X(name, parameters, arguments, checks)       \
    static void GL_APIENTRY strict_##name parameters \
    {                                                \
        checks;                                      \
        REAL(name) arguments;                        \
    }
CHECKED(X)
#undef X
/* NOLINTEND(bugprone-macro-parentheses) */

static GLboolean GL_APIENTRY strict_is_enabled(GLenum name)
{
    check(name);
    return REAL(IsEnabled)(name);
}

static void GL_APIENTRY strict_get_integers(GLenum name, GLint *values)
{
    if (name == GL_NUM_EXTENSIONS) {
        *values = 0;
        return;
    }
    check(name);
    REAL(GetIntegerv)(name, values);
}

static void *strict_loader(const char *name)
{
    static const struct {
        const char *name;
        void *function;
    } replacements[] = {{"glIsEnabled", strict_is_enabled},
                        {"glGetIntegerv", strict_get_integers},
#define X(name, parameters, arguments, checks) {"gl" #name, strict_##name},
                        CHECKED(X)
#undef X
    };
    for (size_t i = 0; i < COUNT_OF(replacements); i++)
        if (strcmp(name, replacements[i].name) == 0)
            return replacements[i].function;
    return real_loader(name);
}

void limit_mesa_to_es_3_0(void)
{
    assert_int_equal(setenv("MESA_GLES_VERSION_OVERRIDE", "3.0", true), 0);
}

gl_loader *strict_es_over(gl_loader *loader)
{
    real_loader = loader;
    assert_contains((const char *)REAL(GetString)(GL_VERSION), "OpenGL ES 3.0 ");
    return strict_loader;
}
