#include "runtime/gl/gl_copy.h"

#include "runtime/gl/gl_texture.h"

/* ---- Formats --------------------------------------------------------------------------------- */

/* A blit needs like formats for depth, and for any buffer that is multisampled. */
struct buffer_format {
    GLenum name;
    GLint bits[2]; /* of red and alpha, or of depth and stencil */
    bool is_float, is_srgb;
};

/* The last of each list serves for any other. */
static const struct buffer_format depth_formats[] = {
    {GL_DEPTH_COMPONENT16, {16, 0}, false, false}, {GL_DEPTH_COMPONENT24, {24, 0}, false, false},
    {GL_DEPTH_COMPONENT32, {32, 0}, false, false}, {GL_DEPTH_COMPONENT32F, {32, 0}, true, false},
    {GL_DEPTH32F_STENCIL8, {32, 8}, true, false},  {GL_DEPTH24_STENCIL8, {24, 8}, false, false},
};

static const struct buffer_format colour_formats[] = {
    {GL_RGBA8, {8, 8}, false, false},       {GL_RGB8, {8, 0}, false, false},
    {GL_SRGB8_ALPHA8, {8, 8}, false, true}, {GL_SRGB8, {8, 0}, false, true},
    {GL_RGB10_A2, {10, 2}, false, false},   {GL_RGB10, {10, 0}, false, false},
    {GL_RGBA16, {16, 16}, false, false},    {GL_RGB16, {16, 0}, false, false},
    {GL_RGB565, {5, 0}, false, false},      {GL_RGB5_A1, {5, 1}, false, false},
    {GL_RGBA4, {4, 4}, false, false},       {GL_R11F_G11F_B10F, {11, 0}, true, false},
    {GL_RGBA32F, {32, 32}, true, false},    {GL_RGB32F, {32, 0}, true, false},
    {GL_RGB16F, {16, 0}, true, false},      {GL_RGBA16F, {16, 16}, true, false},
};

static GLenum name_of(struct buffer_format found, const struct buffer_format *known, size_t count)
{
    const struct buffer_format *last = known + count - 1;
    while (known < last && !(known->bits[0] == found.bits[0] && known->bits[1] == found.bits[1] &&
                             known->is_float == found.is_float && known->is_srgb == found.is_srgb))
        known++;
    return known->name;
}

static GLint ask(const struct gl_api *gl, GLenum attachment, GLenum what)
{
    GLint answer = 0;
    gl->GetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, attachment, what, &answer);
    return answer;
}

static bool is_attached(const struct gl_api *gl, GLenum attachment)
{
    return ask(gl, attachment, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) != GL_NONE;
}

/* What is to be copied. The format is GL_NONE if there is nothing. */
struct copy_source {
    GLint framebuffer;
    GLenum colour_buffer; /* GL_NONE for depth */
    GLenum format;
};

static GLenum depth_format(const struct gl_api *gl, bool is_default)
{
    const GLenum depth = is_default ? GL_DEPTH : GL_DEPTH_ATTACHMENT;
    if (!is_attached(gl, depth))
        return GL_NONE;
    const GLenum stencil = is_default && is_attached(gl, GL_STENCIL) ? GL_STENCIL : depth;
    const struct buffer_format found = {
        .bits = {ask(gl, depth, GL_FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE),
                 ask(gl, stencil, GL_FRAMEBUFFER_ATTACHMENT_STENCIL_SIZE)},
        .is_float = ask(gl, depth, GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE) == GL_FLOAT};
    return found.bits[0] ? name_of(found, depth_formats, COUNT_OF(depth_formats)) : GL_NONE;
}

static GLenum colour_format(const struct gl_api *gl, GLenum attachment)
{
    if (attachment == GL_NONE || !is_attached(gl, attachment))
        return GL_NONE;
    const GLint type = ask(gl, attachment, GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE);
    if (type == GL_INT || type == GL_UNSIGNED_INT)
        return GL_NONE;
    const struct buffer_format found = {
        .bits = {ask(gl, attachment, GL_FRAMEBUFFER_ATTACHMENT_RED_SIZE),
                 ask(gl, attachment, GL_FRAMEBUFFER_ATTACHMENT_ALPHA_SIZE)},
        .is_float = type == GL_FLOAT,
        .is_srgb = ask(gl, attachment, GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING) == GL_SRGB};
    return name_of(found, colour_formats, COUNT_OF(colour_formats));
}

/* Some names of a window's draw buffer stand for several. */
static GLenum first_colour_buffer(const struct gl_api *gl)
{
    GLint buffer = GL_NONE;
    gl->GetIntegerv(GL_DRAW_BUFFER0, &buffer);
    if (buffer == GL_BACK)
        return is_attached(gl, GL_BACK_LEFT) ? GL_BACK_LEFT : GL_FRONT_LEFT;
    if (buffer == GL_FRONT || buffer == GL_LEFT || buffer == GL_FRONT_AND_BACK)
        return GL_FRONT_LEFT;
    return buffer == GL_RIGHT ? GL_FRONT_RIGHT : (GLenum)buffer;
}

static struct copy_source find_source(const struct gl_api *gl, enum host_buffer buffer)
{
    struct copy_source source = {0};
    gl->GetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &source.framebuffer);
    if (buffer == HOST_DEPTH) {
        source.format = depth_format(gl, source.framebuffer == 0);
    } else {
        source.colour_buffer = first_colour_buffer(gl);
        source.format = colour_format(gl, source.colour_buffer);
    }
    return source;
}

/* ---- Copying --------------------------------------------------------------------------------- */

static struct texel_format texel_format_of(const struct copy_source *source)
{
    if (source->format == GL_DEPTH24_STENCIL8)
        return (struct texel_format){source->format, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8};
    if (source->format == GL_DEPTH32F_STENCIL8)
        return (struct texel_format){source->format, GL_DEPTH_STENCIL,
                                     GL_FLOAT_32_UNSIGNED_INT_24_8_REV};
    return (struct texel_format){source->format,
                                 source->colour_buffer ? GL_RGBA : GL_DEPTH_COMPONENT, GL_FLOAT};
}

/* Binds the copy's framebuffer for drawing, with a texture that reaches at least to `corner`. */
static void bind_copy(const struct gl_context *context, const struct copy_source *source,
                      const GLint corner[2], struct gl_copy *copy)
{
    const struct gl_api *gl = &context->gl;
    if (!copy->texture) {
        gl->GenTextures(1, &copy->texture);
        gl->GenFramebuffers(1, &copy->framebuffer);
    }
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, copy->framebuffer);
    if (copy->size[0] >= corner[0] && copy->size[1] >= corner[1])
        return;
    for (size_t i = 0; i < 2; i++)
        copy->size[i] = corner[i] > copy->size[i] ? corner[i] : copy->size[i];
    const struct texel_format format = texel_format_of(source);
    gl->BindTexture(GL_TEXTURE_2D, copy->texture);
    gl_upload(context, format, copy->size[0], copy->size[1], NULL);
    const GLenum depth =
        format.channels == GL_DEPTH_STENCIL ? GL_DEPTH_STENCIL_ATTACHMENT : GL_DEPTH_ATTACHMENT;
    gl->FramebufferTexture2D(GL_DRAW_FRAMEBUFFER,
                             source->colour_buffer ? GL_COLOR_ATTACHMENT0 : depth, GL_TEXTURE_2D,
                             copy->texture, 0);
    if (!source->colour_buffer)
        gl->DrawBuffers(1, &(GLenum){GL_NONE});
}

/* The box is the least and then the greatest x and y. */
static void blit(const struct gl_api *gl, const struct copy_source *source, const GLint box[4])
{
    GLint host_framebuffer = 0, host_buffer = GL_NONE;
    gl->GetIntegerv(GL_READ_FRAMEBUFFER_BINDING, &host_framebuffer);
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, source->framebuffer);
    if (source->colour_buffer) {
        gl->GetIntegerv(GL_READ_BUFFER, &host_buffer);
        gl->ReadBuffer(source->colour_buffer);
    }
    /* Pixel code may read from outside the scissor box. */
    const bool was_scissored = gl->IsEnabled(GL_SCISSOR_TEST);
    gl->Disable(GL_SCISSOR_TEST);
    gl->Disable(GL_FRAMEBUFFER_SRGB);
    gl->BlitFramebuffer(box[0], box[1], box[2], box[3], box[0], box[1], box[2], box[3],
                        source->colour_buffer ? GL_COLOR_BUFFER_BIT : GL_DEPTH_BUFFER_BIT,
                        GL_NEAREST);
    if (was_scissored)
        gl->Enable(GL_SCISSOR_TEST);
    if (source->colour_buffer)
        gl->ReadBuffer(host_buffer);
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, host_framebuffer);
}

mote_status gl_copy_buffer(const struct gl_context *context, mote_renderer *renderer,
                           enum host_buffer buffer, const GLint viewport[4], GLuint *texture)
{
    const struct gl_api *gl = &context->gl;
    GLint box[4];
    for (size_t i = 0; i < 2; i++) {
        const int64_t end = (int64_t)viewport[i] + viewport[2 + i];
        box[i] = viewport[i] > 0 ? viewport[i] : 0;
        box[2 + i] = end < context->max_texture_side ? (GLint)end : context->max_texture_side;
    }
    const struct copy_source source = find_source(gl, buffer);
    *texture = 0;
    if (source.format == GL_NONE || box[2] <= box[0] || box[3] <= box[1])
        return MOTE_OK;
    struct resource *resource = renderer_resource(renderer, RESOURCE_COPY, source.format);
    if (!resource)
        return MOTE_ERROR_MEMORY;
    bind_copy(context, &source, &box[2], &resource->copy);
    blit(gl, &source, box);
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, source.framebuffer);
    *texture = resource->copy.texture;
    return MOTE_OK;
}
