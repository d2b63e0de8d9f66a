#include "tests/support/gl_spy.h"

static struct gl_counts counts;

/* name, parameters, arguments, what a call adds */
#define SPIED(X)                                                                                  \
    X(DrawElements, (GLenum a, GLsizei b, GLenum c, const void *d), (a, b, c, d), counts.draws++) \
    X(DrawArraysInstanced, (GLenum a, GLint b, GLsizei c, GLsizei d), (a, b, c, d),               \
      counts.draws++)                                                                             \
    X(DrawElementsInstanced, (GLenum a, GLsizei b, GLenum c, const void *d, GLsizei e),           \
      (a, b, c, d, e), counts.draws++)                                                            \
    X(CompileShader, (GLuint a), (a), counts.compiles++)                                          \
    X(GetIntegerv, (GLenum a, GLint * b), (a, b), counts.queries++)                               \
    X(GetFloatv, (GLenum a, GLfloat * b), (a, b), counts.queries++)                               \
    X(CopyTexSubImage2D,                                                                          \
      (GLenum a, GLint b, GLint c, GLint d, GLint e, GLint f, GLsizei g, GLsizei h),              \
      (a, b, c, d, e, f, g, h), counts.colour_copies++)                                           \
    X(GenerateMipmap, (GLenum a), (a), counts.textures++)                                         \
    X(BufferData, (GLenum a, GLsizeiptr b, const void *c, GLenum usage), (a, b, c, usage),        \
      counts.meshes += usage == GL_STATIC_DRAW)                                                   \
    X(BlitFramebuffer,                                                                            \
      (GLint a, GLint b, GLint c, GLint d, GLint e, GLint f, GLint g, GLint h, GLbitfield mask,   \
       GLenum i),                                                                                 \
      (a, b, c, d, e, f, g, h, mask, i),                                                          \
      ++*(mask == GL_DEPTH_BUFFER_BIT ? &counts.depth_copies : &counts.colour_copies))

/* NOLINTBEGIN(bugprone-macro-parentheses): the lists bring their own. */
#define X(name, parameters, arguments, tally)  \
    static void APIENTRY spy_##name parameters \
    {                                          \
        tally;                                 \
        GL(name) arguments;                    \
    }
SPIED(X)
#undef X
/* NOLINTEND(bugprone-macro-parentheses) */

static void APIENTRY spy_draw_arrays_indirect(GLenum mode, const void *command)
{
    counts.draws++;
    GL(DrawArraysIndirect)(mode, command);
}

static void APIENTRY spy_draw_elements_indirect(GLenum mode, GLenum type, const void *command)
{
    counts.draws++;
    GL(DrawElementsIndirect)(mode, type, command);
}

static GLboolean APIENTRY spy_is_enabled(GLenum name)
{
    counts.queries++;
    return GL(IsEnabled)(name);
}

const struct gl_counts *spy_on(struct canvas *canvas)
{
    struct gl_context *context = &((struct gl_renderer *)canvas->renderer)->context;
    struct gl_api *gl = &context->gl;
#define X(name, parameters, arguments, tally) gl->name = spy_##name;
    SPIED(X)
#undef X
    gl->IsEnabled = spy_is_enabled;
    context->DrawArraysIndirect = spy_draw_arrays_indirect;
    context->DrawElementsIndirect = spy_draw_elements_indirect;
    counts = (struct gl_counts){0};
    return &counts;
}

size_t count_resources(const mote_renderer *renderer, enum resource_kind kind)
{
    size_t count = 0;
    for (size_t i = 0; i < renderer->resources.count; i++)
        count += renderer->resources.items[i].kind == kind;
    return count;
}
