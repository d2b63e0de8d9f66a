#include "runtime/gl/gl_copy.h"

#include "runtime/gl/gl_texture.h"

/* ---- Formats --------------------------------------------------------------------------------- */

/* A blit needs like formats for depth, and for any buffer that is multisampled. */
struct buffer_format {
    struct texel_format texels; /* OpenGL ES takes no other channels or type, even with no texels */
    GLint bits[2];              /* of red and alpha, or of depth and stencil */
    bool is_float, is_srgb;
};

/* The last of each list serves for any other. */
static const struct buffer_format depth_formats[] = {
    {{GL_DEPTH_COMPONENT16, GL_DEPTH_COMPONENT, GL_UNSIGNED_SHORT}, {16, 0}, false, false},
    {{GL_DEPTH_COMPONENT24, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT}, {24, 0}, false, false},
    {{GL_DEPTH_COMPONENT32, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT}, {32, 0}, false, false},
    {{GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_FLOAT}, {32, 0}, true, false},
    {{GL_DEPTH32F_STENCIL8, GL_DEPTH_STENCIL, GL_FLOAT_32_UNSIGNED_INT_24_8_REV},
     {32, 8},
     true,
     false},
    {{GL_DEPTH24_STENCIL8, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8}, {24, 8}, false, false},
};

static const struct buffer_format colour_formats[] = {
    {{GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE}, {8, 8}, false, false},
    {{GL_RGB8, GL_RGB, GL_UNSIGNED_BYTE}, {8, 0}, false, false},
    {{GL_SRGB8_ALPHA8, GL_RGBA, GL_UNSIGNED_BYTE}, {8, 8}, false, true},
    {{GL_SRGB8, GL_RGB, GL_UNSIGNED_BYTE}, {8, 0}, false, true},
    {{GL_RGB10_A2, GL_RGBA, GL_UNSIGNED_INT_2_10_10_10_REV}, {10, 2}, false, false},
    {{GL_RGB10, GL_RGB, GL_UNSIGNED_SHORT}, {10, 0}, false, false},
    {{GL_RGBA16, GL_RGBA, GL_UNSIGNED_SHORT}, {16, 16}, false, false},
    {{GL_RGB16, GL_RGB, GL_UNSIGNED_SHORT}, {16, 0}, false, false},
    {{GL_RGB565, GL_RGB, GL_UNSIGNED_BYTE}, {5, 0}, false, false},
    {{GL_RGB5_A1, GL_RGBA, GL_UNSIGNED_BYTE}, {5, 1}, false, false},
    {{GL_RGBA4, GL_RGBA, GL_UNSIGNED_BYTE}, {4, 4}, false, false},
    {{GL_R11F_G11F_B10F, GL_RGB, GL_FLOAT}, {11, 0}, true, false},
    {{GL_RGBA32F, GL_RGBA, GL_FLOAT}, {32, 32}, true, false},
    {{GL_RGB32F, GL_RGB, GL_FLOAT}, {32, 0}, true, false},
    {{GL_RGB16F, GL_RGB, GL_FLOAT}, {16, 0}, true, false},
    {{GL_RGBA16F, GL_RGBA, GL_FLOAT}, {16, 16}, true, false},
};

static const struct buffer_format *known_format(struct buffer_format found,
                                                const struct buffer_format *known, size_t count)
{
    const struct buffer_format *last = known + count - 1;
    while (known < last && !(known->bits[0] == found.bits[0] && known->bits[1] == found.bits[1] &&
                             known->is_float == found.is_float && known->is_srgb == found.is_srgb))
        known++;
    return known;
}

static GLint ask_attachment(const struct gl_api *gl, GLenum attachment, GLenum what)
{
    GLint answer = 0;
    gl->GetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, attachment, what, &answer);
    return answer;
}

static bool is_attached(const struct gl_api *gl, GLenum attachment)
{
    return ask_attachment(gl, attachment, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) != GL_NONE;
}

/* One of the buffers that are drawn into. */
struct copy_source {
    enum host_buffer buffer;
    GLint framebuffer;
    GLenum attachment; /* GL_NONE if there is no such buffer */
};

/* On the desktop, some names of a window's draw buffer stand for several. */
static GLenum first_colour_buffer(const struct gl_context *context)
{
    GLint buffer = GL_NONE;
    context->gl.GetIntegerv(GL_DRAW_BUFFER0, &buffer);
    if (buffer == GL_BACK && gl_has(context, FEATURE_DESKTOP))
        return is_attached(&context->gl, GL_BACK_LEFT) ? GL_BACK_LEFT : GL_FRONT_LEFT;
    if (buffer == GL_FRONT || buffer == GL_LEFT || buffer == GL_FRONT_AND_BACK)
        return GL_FRONT_LEFT;
    return buffer == GL_RIGHT ? GL_FRONT_RIGHT : (GLenum)buffer;
}

static struct copy_source find_source(const struct gl_context *context, enum host_buffer buffer)
{
    struct copy_source source = {.buffer = buffer};
    context->gl.GetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &source.framebuffer);
    if (buffer == HOST_COLOUR)
        source.attachment = first_colour_buffer(context);
    else
        source.attachment = source.framebuffer ? GL_DEPTH_ATTACHMENT : GL_DEPTH;
    if (source.attachment != GL_NONE && !is_attached(&context->gl, source.attachment))
        source.attachment = GL_NONE;
    return source;
}

static bool is_srgb(const struct gl_api *gl, GLenum attachment)
{
    return ask_attachment(gl, attachment, GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING) == GL_SRGB;
}

static const struct buffer_format *depth_format(const struct gl_context *context, GLenum depth)
{
    const struct gl_api *gl = &context->gl;
    /* A browser packs a stencil buffer with a canvas's depth, even if it shows none. */
    if (depth == GL_DEPTH && gl_has(context, FEATURE_WEB))
        return &depth_formats[COUNT_OF(depth_formats) - 1];
    const GLenum stencil = depth == GL_DEPTH && is_attached(gl, GL_STENCIL) ? GL_STENCIL : depth;
    const struct buffer_format found = {
        .bits = {ask_attachment(gl, depth, GL_FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE),
                 ask_attachment(gl, stencil, GL_FRAMEBUFFER_ATTACHMENT_STENCIL_SIZE)},
        .is_float =
            ask_attachment(gl, depth, GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE) == GL_FLOAT};
    return found.bits[0] ? known_format(found, depth_formats, COUNT_OF(depth_formats)) : NULL;
}

static const struct buffer_format *colour_format(const struct gl_api *gl, GLenum attachment)
{
    const GLint type = ask_attachment(gl, attachment, GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE);
    if (type == GL_INT || type == GL_UNSIGNED_INT)
        return NULL;
    const struct buffer_format found = {
        .bits = {ask_attachment(gl, attachment, GL_FRAMEBUFFER_ATTACHMENT_RED_SIZE),
                 ask_attachment(gl, attachment, GL_FRAMEBUFFER_ATTACHMENT_ALPHA_SIZE)},
        .is_float = type == GL_FLOAT,
        .is_srgb = is_srgb(gl, attachment)};
    return known_format(found, colour_formats, COUNT_OF(colour_formats));
}

/* Null if there is nothing that can be copied. */
static const struct buffer_format *format_of(const struct gl_context *context,
                                             const struct copy_source *source)
{
    if (source->attachment == GL_NONE)
        return NULL;
    return source->buffer == HOST_DEPTH ? depth_format(context, source->attachment)
                                        : colour_format(&context->gl, source->attachment);
}

bool gl_has_depth_buffer(const struct gl_context *context)
{
    return find_source(context, HOST_DEPTH).attachment != GL_NONE;
}

bool gl_is_target_srgb(const struct gl_context *context)
{
    const struct copy_source source = find_source(context, HOST_COLOUR);
    return source.attachment != GL_NONE && is_srgb(&context->gl, source.attachment);
}

bool gl_is_attached(const struct gl_context *context, enum host_buffer buffer, GLuint texture)
{
    const struct gl_api *gl = &context->gl;
    const GLenum attachment = find_source(context, buffer).attachment;
    return attachment != GL_NONE &&
           ask_attachment(gl, attachment, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) == GL_TEXTURE &&
           (GLuint)ask_attachment(gl, attachment, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME) == texture;
}

/* ---- Copying --------------------------------------------------------------------------------- */

static GLenum attachment_for(struct texel_format format)
{
    if (format.channels == GL_DEPTH_STENCIL)
        return GL_DEPTH_STENCIL_ATTACHMENT;
    return format.channels == GL_DEPTH_COMPONENT ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0;
}

/* Binds the copy's framebuffer for drawing, and its texture, which reaches at least to `corner`. */
static void bind_copy(const struct gl_context *context, struct texel_format format,
                      const GLint corner[2], struct gl_copy *copy)
{
    const struct gl_api *gl = &context->gl;
    if (!copy->texture) {
        gl->GenTextures(1, &copy->texture);
        gl->GenFramebuffers(1, &copy->framebuffer);
    }
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, copy->framebuffer);
    gl->BindTexture(GL_TEXTURE_2D, copy->texture);
    if (copy->size[0] >= corner[0] && copy->size[1] >= corner[1])
        return;
    for (size_t i = 0; i < 2; i++)
        copy->size[i] = corner[i] > copy->size[i] ? corner[i] : copy->size[i];
    gl_upload(context, format, copy->size[0], copy->size[1], NULL);
    const GLenum attachment = attachment_for(format);
    gl->FramebufferTexture2D(GL_DRAW_FRAMEBUFFER, attachment, GL_TEXTURE_2D, copy->texture, 0);
    if (attachment != GL_COLOR_ATTACHMENT0)
        gl->DrawBuffers(1, &(GLenum){GL_NONE});
}

/* The box is the least and then the greatest x and y. */
static void blit(const struct gl_context *context, enum host_buffer buffer, const GLint box[4])
{
    const struct gl_api *gl = &context->gl;
    /* Pixel code may read from outside the scissor box. */
    const bool was_scissored = gl->IsEnabled(GL_SCISSOR_TEST);
    gl->Disable(GL_SCISSOR_TEST);
    if (gl_has(context, FEATURE_SRGB_CONTROL))
        gl->Disable(GL_FRAMEBUFFER_SRGB);
    gl->BlitFramebuffer(box[0], box[1], box[2], box[3], box[0], box[1], box[2], box[3],
                        buffer == HOST_COLOUR ? GL_COLOR_BUFFER_BIT : GL_DEPTH_BUFFER_BIT,
                        GL_NEAREST);
    if (was_scissored)
        gl->Enable(GL_SCISSOR_TEST);
}

static void copy_colour(const struct gl_context *context, const struct copy_source *source,
                        const GLint box[4])
{
    const struct gl_api *gl = &context->gl;
    GLint host_buffer = GL_NONE;
    gl->GetIntegerv(GL_READ_BUFFER, &host_buffer);
    gl->ReadBuffer(source->attachment);
    /* In ES, a blit from a multisampled window needs its very format, which no query tells. */
    if (source->attachment == GL_BACK)
        gl->CopyTexSubImage2D(GL_TEXTURE_2D, 0, box[0], box[1], box[0], box[1], box[2] - box[0],
                              box[3] - box[1]);
    else
        blit(context, HOST_COLOUR, box);
    gl->ReadBuffer(host_buffer);
}

/* Copies into the framebuffer and texture that bind_copy has bound. */
static void copy_box(const struct gl_context *context, const struct copy_source *source,
                     const GLint box[4])
{
    const struct gl_api *gl = &context->gl;
    GLint host_framebuffer = 0;
    gl->GetIntegerv(GL_READ_FRAMEBUFFER_BINDING, &host_framebuffer);
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, source->framebuffer);
    if (source->buffer == HOST_COLOUR)
        copy_colour(context, source, box);
    else
        blit(context, HOST_DEPTH, box);
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, host_framebuffer);
}

mote_status gl_copy_buffer(const struct gl_context *context, mote_renderer *renderer,
                           enum host_buffer buffer, const GLint viewport[4],
                           struct scene_texture *texture)
{
    GLint box[4];
    for (size_t i = 0; i < 2; i++) {
        const int64_t end = (int64_t)viewport[i] + viewport[2 + i];
        box[i] = viewport[i] > 0 ? viewport[i] : 0;
        box[2 + i] = end < context->max_texture_side ? (GLint)end : context->max_texture_side;
    }
    const struct copy_source source = find_source(context, buffer);
    const struct buffer_format *format = format_of(context, &source);
    *texture = (struct scene_texture){0};
    if (!format || box[2] <= box[0] || box[3] <= box[1])
        return MOTE_OK;
    struct resource *resource = renderer_resource(renderer, RESOURCE_COPY, format->texels.stored);
    if (!resource)
        return MOTE_ERROR_MEMORY;
    bind_copy(context, format->texels, &box[2], &resource->copy);
    copy_box(context, &source, box);
    context->gl.BindFramebuffer(GL_DRAW_FRAMEBUFFER, source.framebuffer);
    *texture = (struct scene_texture){resource->copy.texture, format->texels.stored};
    return MOTE_OK;
}
