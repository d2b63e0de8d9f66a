#include "runtime/gl/gl_texture.h"

#include "base/hash.h"
#include "runtime/program/description.h"

#include <math.h>

enum { UNPACK_FLIP_Y_WEBGL = 0x9240, UNPACK_PREMULTIPLY_ALPHA_WEBGL = 0x9241 };

static const struct {
    GLenum name;
    GLint plain;
    enum gl_feature needs;
} unpack_settings[] = {
    {GL_UNPACK_ALIGNMENT, 4, 0},
    {GL_UNPACK_ROW_LENGTH, 0, 0},
    {GL_UNPACK_SKIP_ROWS, 0, 0},
    {GL_UNPACK_SKIP_PIXELS, 0, 0},
    {GL_UNPACK_SWAP_BYTES, 0, FEATURE_DESKTOP},
    {UNPACK_FLIP_Y_WEBGL, 0, FEATURE_WEB},
    {UNPACK_PREMULTIPLY_ALPHA_WEBGL, 0, FEATURE_WEB},
};

/* The compatibility profile passes each texel that is uploaded through these. */
static const struct {
    GLenum name;
    GLfloat plain;
} transfer_settings[] = {
    {GL_RED_SCALE, 1},   {GL_GREEN_SCALE, 1}, {GL_BLUE_SCALE, 1},
    {GL_ALPHA_SCALE, 1}, {GL_RED_BIAS, 0},    {GL_GREEN_BIAS, 0},
    {GL_BLUE_BIAS, 0},   {GL_ALPHA_BIAS, 0},  {GL_MAP_COLOR, 0},
};

static const GLint address_modes[] = {
    [MOTE_ADDRESS_WRAP] = GL_REPEAT,
    [MOTE_ADDRESS_CLAMP] = GL_CLAMP_TO_EDGE,
    [MOTE_ADDRESS_MIRROR] = GL_MIRRORED_REPEAT,
    [MOTE_ADDRESS_BORDER] = GL_CLAMP_TO_BORDER,
};

/* Indexed by the mip filter, then by whether the filter within a level is linear. */
static const GLint filters[][2] = {
    [MOTE_FILTER_NONE] = {GL_NEAREST, GL_LINEAR},
    [MOTE_FILTER_POINT] = {GL_NEAREST_MIPMAP_NEAREST, GL_LINEAR_MIPMAP_NEAREST},
    [MOTE_FILTER_LINEAR] = {GL_NEAREST_MIPMAP_LINEAR, GL_LINEAR_MIPMAP_LINEAR},
};

/* Most lists upload nothing, so the unpack state is saved here and not for every list. */
void gl_upload(const struct gl_context *context, struct texel_format format, GLsizei width,
               GLsizei height, const void *texels)
{
    const struct gl_api *gl = &context->gl;
    const size_t transfer_count = context->PixelTransferf ? COUNT_OF(transfer_settings) : 0;
    GLfloat host_transfer[COUNT_OF(transfer_settings)];
    GLint host_buffer, host_settings[COUNT_OF(unpack_settings)] = {0};
    gl->GetIntegerv(GL_PIXEL_UNPACK_BUFFER_BINDING, &host_buffer);
    gl->BindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    for (size_t i = 0; i < COUNT_OF(unpack_settings); i++) {
        if (!gl_has(context, unpack_settings[i].needs))
            continue;
        gl->GetIntegerv(unpack_settings[i].name, &host_settings[i]);
        gl->PixelStorei(unpack_settings[i].name, unpack_settings[i].plain);
    }
    for (size_t i = 0; i < transfer_count; i++) {
        gl->GetFloatv(transfer_settings[i].name, &host_transfer[i]);
        context->PixelTransferf(transfer_settings[i].name, transfer_settings[i].plain);
    }

    gl->TexImage2D(GL_TEXTURE_2D, 0, (GLint)format.stored, width, height, 0, format.channels,
                   format.type, texels);

    for (size_t i = 0; i < COUNT_OF(unpack_settings); i++)
        if (gl_has(context, unpack_settings[i].needs))
            gl->PixelStorei(unpack_settings[i].name, host_settings[i]);
    for (size_t i = 0; i < transfer_count; i++)
        context->PixelTransferf(transfer_settings[i].name, host_transfer[i]);
    gl->BindBuffer(GL_PIXEL_UNPACK_BUFFER, host_buffer);
}

static GLint address_mode(const struct gl_context *context, mote_address address)
{
    const bool is_emulated = address == MOTE_ADDRESS_BORDER && !gl_has(context, FEATURE_BORDER);
    return address_modes[is_emulated ? MOTE_ADDRESS_CLAMP : address];
}

mote_sampler gl_emulated_part(const struct gl_context *context, const mote_sampler *state)
{
    const bool has_border =
        state->address[0] == MOTE_ADDRESS_BORDER || state->address[1] == MOTE_ADDRESS_BORDER;
    if (has_border && !gl_has(context, FEATURE_BORDER))
        return *state;
    return (mote_sampler){.mip_bias = gl_has(context, FEATURE_DESKTOP) ? 0 : state->mip_bias};
}

static GLuint make_sampler(const struct gl_context *context, const mote_sampler *state)
{
    const struct gl_api *gl = &context->gl;
    GLuint name;
    gl->GenSamplers(1, &name);
    gl->SamplerParameteri(name, GL_TEXTURE_WRAP_S, address_mode(context, state->address[0]));
    gl->SamplerParameteri(name, GL_TEXTURE_WRAP_T, address_mode(context, state->address[1]));
    if (gl_has(context, FEATURE_BORDER))
        gl->SamplerParameterfv(name, GL_TEXTURE_BORDER_COLOR, state->border_colour);
    gl->SamplerParameteri(name, GL_TEXTURE_MIN_FILTER,
                          filters[state->mip_filter][state->min_filter == MOTE_FILTER_LINEAR]);
    gl->SamplerParameteri(name, GL_TEXTURE_MAG_FILTER,
                          filters[MOTE_FILTER_NONE][state->mag_filter == MOTE_FILTER_LINEAR]);
    gl->SamplerParameterf(name, GL_TEXTURE_MAX_LOD, state->max_mip_level);
    if (gl_has(context, FEATURE_DESKTOP))
        gl->SamplerParameterf(name, GL_TEXTURE_LOD_BIAS, state->mip_bias);
    float anisotropy = fminf(state->anisotropy, context->max_anisotropy);
    if (anisotropy > 1)
        gl->SamplerParameterf(name, GL_TEXTURE_MAX_ANISOTROPY_EXT, anisotropy);
    return name;
}

mote_status gl_bind_sampler(const struct gl_context *context, mote_renderer *renderer,
                            uint32_t index, const mote_sampler *state)
{
    struct resource *sampler =
        renderer_resource(renderer, RESOURCE_SAMPLER, hash_bytes(0, state, sizeof *state));
    if (!sampler)
        return MOTE_ERROR_MEMORY;
    if (!sampler->name)
        sampler->name = make_sampler(context, state);
    context->gl.BindSampler(index, sampler->name);
    return MOTE_OK;
}

mote_status gl_bind_texture(const struct gl_context *context, mote_renderer *renderer,
                            uint32_t index, const mote_texture_unit *unit, const mote_image *image)
{
    const struct gl_api *gl = &context->gl;
    const uint32_t max_side = (uint32_t)context->max_texture_side;
    if (image->width > max_side || image->height > max_side)
        return report_error(&renderer->desc,
                            "%s is larger than the %u pixels that this OpenGL allows", image->name,
                            max_side);
    uint64_t key = hash_bytes(image->key, &unit->srgb, sizeof unit->srgb);
    struct resource *texture = renderer_resource(renderer, RESOURCE_TEXTURE, key);
    if (!texture)
        return MOTE_ERROR_MEMORY;
    bool is_new = !texture->name;
    if (is_new)
        gl->GenTextures(1, &texture->name);
    gl->BindTexture(GL_TEXTURE_2D, texture->name);
    if (is_new) {
        const GLenum stored = unit->srgb ? GL_SRGB8_ALPHA8 : GL_RGBA8;
        gl_upload(context, (struct texel_format){stored, GL_RGBA, GL_UNSIGNED_BYTE},
                  (GLsizei)image->width, (GLsizei)image->height, image->pixels);
        gl->GenerateMipmap(GL_TEXTURE_2D);
        texture->is_transient = image->name && strcmp(image->name, HOST_IMAGE_NAME) == 0;
        texture->bytes = (size_t)image->width * image->height * 4;
    }
    return gl_bind_sampler(context, renderer, index, &unit->sampler);
}
