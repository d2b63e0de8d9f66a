#include "runtime/gl/gl_state.h"

static const struct {
    GLenum name;
    enum gl_feature needs;
} unwanted_capabilities[] = {
    {GL_STENCIL_TEST, 0},
    {GL_RASTERIZER_DISCARD, 0},
    {GL_COLOR_LOGIC_OP, FEATURE_DESKTOP},
    {GL_PRIMITIVE_RESTART, FEATURE_DESKTOP},
    {GL_POLYGON_SMOOTH, FEATURE_DESKTOP},
    /* These come first, as asking about the whole clamp tells only whether either half is on. */
    {GL_DEPTH_CLAMP_NEAR_AMD, FEATURE_SEPARATE_CLAMP},
    {GL_DEPTH_CLAMP_FAR_AMD, FEATURE_SEPARATE_CLAMP},
    {GL_DEPTH_CLAMP, FEATURE_DEPTH_CLAMP},
    {GL_SAMPLE_COVERAGE, 0},
    {GL_SAMPLE_MASK, FEATURE_SAMPLE_MASK},
    {GL_SAMPLE_ALPHA_TO_ONE, FEATURE_DESKTOP},
    {GL_SAMPLE_ALPHA_TO_COVERAGE, 0},
    {GL_CLIP_DISTANCE0, FEATURE_CLIP_DISTANCES},
    {GL_CLIP_DISTANCE1, FEATURE_CLIP_DISTANCES},
    {GL_CLIP_DISTANCE2, FEATURE_CLIP_DISTANCES},
    {GL_CLIP_DISTANCE3, FEATURE_CLIP_DISTANCES},
    {GL_CLIP_DISTANCE4, FEATURE_CLIP_DISTANCES},
    {GL_CLIP_DISTANCE5, FEATURE_CLIP_DISTANCES},
    {GL_CLIP_DISTANCE6, FEATURE_CLIP_DISTANCES},
    {GL_CLIP_DISTANCE7, FEATURE_CLIP_DISTANCES},
    {GL_ALPHA_TEST, FEATURE_LEGACY},
    {GL_POLYGON_STIPPLE, FEATURE_LEGACY},
    {GL_DEPTH_BOUNDS_TEST_EXT, FEATURE_DEPTH_BOUNDS},
    {GL_CONSERVATIVE_RASTERIZATION_NV, FEATURE_CONSERVATIVE_NV},
    {GL_CONSERVATIVE_RASTERIZATION_INTEL, FEATURE_CONSERVATIVE_INTEL},
};

/* While transform feedback captures, OpenGL refuses to change the program. */
static bool pause_transform_feedback(const struct gl_context *context)
{
    GLint is_active = GL_FALSE, is_paused = GL_FALSE;
    if (context->PauseTransformFeedback)
        context->gl.GetIntegerv(GL_TRANSFORM_FEEDBACK_ACTIVE, &is_active);
    if (is_active)
        context->gl.GetIntegerv(GL_TRANSFORM_FEEDBACK_PAUSED, &is_paused);
    if (!is_active || is_paused)
        return false;
    context->PauseTransformFeedback();
    return true;
}

/* Dual-source blending or an advanced equation makes a draw fail, even on a masked buffer. */
static void save_other_blends(const struct gl_context *context, struct gl_host_state *host)
{
    static const GLenum names[] = {GL_BLEND_SRC_RGB,      GL_BLEND_DST_RGB,
                                   GL_BLEND_SRC_ALPHA,    GL_BLEND_DST_ALPHA,
                                   GL_BLEND_EQUATION_RGB, GL_BLEND_EQUATION_ALPHA};
    if (!host->masked_buffers || !context->BlendFuncSeparatei)
        return;
    for (GLint i = 1; i < context->max_colour_buffers && i < MAX_COLOUR_BUFFERS; i++) {
        GLint *blend = host->other_blends[host->other_blend_count++];
        for (size_t k = 0; k < COUNT_OF(names); k++)
            context->gl.GetIntegeri_v(names[k], i, &blend[k]);
        context->BlendFuncSeparatei(i, GL_ONE, GL_ZERO, GL_ONE, GL_ZERO);
        /* An advanced equation is always that of both colour and alpha. */
        if (blend[4] == blend[5])
            context->BlendEquationi(i, GL_FUNC_ADD);
    }
}

static void restore_other_blends(const struct gl_context *context, const struct gl_host_state *host)
{
    for (GLuint i = 0; i < host->other_blend_count; i++) {
        const GLint *blend = host->other_blends[i];
        context->BlendFuncSeparatei(i + 1, blend[0], blend[1], blend[2], blend[3]);
        if (blend[4] == blend[5])
            context->BlendEquationi(i + 1, blend[4]);
    }
}

/* The shaders have one output, and what a draw puts in any other colour buffer is undefined. */
static void mask_buffer(const struct gl_context *context, struct gl_host_state *host, GLuint buffer)
{
    gl_set_colour_mask(context, buffer, (GLboolean[4]){GL_FALSE});
    host->masked_buffers |= 1U << buffer;
}

static void mask_other_buffers(const struct gl_context *context, struct gl_host_state *host)
{
    const struct gl_api *gl = &context->gl;
    for (GLint i = 1; i < context->max_colour_buffers && i < MAX_COLOUR_BUFFERS; i++) {
        GLint attachment = GL_NONE;
        gl->GetIntegerv(GL_DRAW_BUFFER0 + i, &attachment);
        if (attachment == GL_NONE)
            continue;
        context->GetBooleani_v(GL_COLOR_WRITEMASK, i, host->colour_masks[i]);
        mask_buffer(context, host, i);
    }
}

static void mask_all_other_buffers(const struct gl_context *context, struct gl_host_state *host)
{
    for (GLint i = 1; i < context->max_colour_buffers && i < MAX_COLOUR_BUFFERS; i++) {
        memset(host->colour_masks[i], GL_TRUE, sizeof host->colour_masks[i]);
        mask_buffer(context, host, i);
    }
}

/* Without a mask for each buffer, the framebuffer itself must leave the others out. */
static void leave_out_other_buffers(const struct gl_context *context, struct gl_host_state *host)
{
    const struct gl_api *gl = &context->gl;
    GLint framebuffer = 0;
    gl->GetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &framebuffer);
    if (!framebuffer)
        return;
    for (GLint i = 0; i < context->max_colour_buffers && i < MAX_COLOUR_BUFFERS; i++) {
        GLint attachment = GL_NONE;
        gl->GetIntegerv(GL_DRAW_BUFFER0 + i, &attachment);
        host->draw_buffers[i] = attachment;
        if (i > 0 && attachment != GL_NONE)
            host->draw_buffer_count = i + 1;
    }
    if (host->draw_buffer_count)
        gl->DrawBuffers(1, host->draw_buffers);
}

static void disable_unwanted(const struct gl_context *context, struct gl_host_state *host)
{
    const struct gl_api *gl = &context->gl;
    gl->FrontFace(GL_CCW);
    if (context->PolygonMode)
        context->PolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    for (size_t i = 0; i < COUNT_OF(unwanted_capabilities); i++) {
        if (!gl_has(context, unwanted_capabilities[i].needs))
            continue;
        const bool was_on = !host->is_assumed && gl->IsEnabled(unwanted_capabilities[i].name);
        if (was_on || host->is_assumed)
            gl->Disable(unwanted_capabilities[i].name);
        host->capabilities |= (uint32_t)was_on << i;
    }
}

void gl_save_state(const struct gl_context *context, struct gl_host_state *host)
{
    const struct gl_api *gl = &context->gl;
    *host = (struct gl_host_state){.was_capturing = pause_transform_feedback(context)};
    gl_read_pass_state(context, &host->pass);
    if (context->ColorMaski)
        mask_other_buffers(context, host);
    else
        leave_out_other_buffers(context, host);
    save_other_blends(context, host);
    gl->GetIntegerv(GL_CURRENT_PROGRAM, &host->program);
    gl->GetIntegerv(GL_VERTEX_ARRAY_BINDING, &host->vertex_array);
    gl->GetIntegerv(GL_ARRAY_BUFFER_BINDING, &host->array_buffer);
    gl->GetIntegerv(GL_ACTIVE_TEXTURE, &host->active_texture);
    gl->GetIntegerv(GL_FRONT_FACE, &host->front_face);
    if (context->PolygonMode)
        gl->GetIntegerv(GL_POLYGON_MODE, host->polygon_modes);
    disable_unwanted(context, host);
}

void gl_assume_state(const struct gl_context *context, struct gl_host_state *host,
                     GLint depth_function)
{
    const struct gl_api *gl = &context->gl;
    *host = (struct gl_host_state){
        .pass = {.blend_factors = {GL_ONE, GL_ZERO, GL_ONE, GL_ZERO},
                 .blend_equations = {GL_FUNC_ADD, GL_FUNC_ADD},
                 .depth_function = depth_function,
                 .depth_mask = GL_TRUE,
                 .cull_face = GL_BACK,
                 .colour_mask = {GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE},
                 .encodes_srgb = !gl_has(context, FEATURE_DESKTOP)},
        .active_texture = GL_TEXTURE0,
        .front_face = GL_CCW,
        .polygon_modes = {GL_FILL, GL_FILL},
        .is_assumed = true,
    };
    /* These three are for the colour buffers after the first. */
    gl->Disable(GL_BLEND);
    gl->BlendFunc(GL_ONE, GL_ZERO);
    gl->BlendEquation(GL_FUNC_ADD);
    if (context->ColorMaski)
        mask_all_other_buffers(context, host);
    else
        leave_out_other_buffers(context, host);
    disable_unwanted(context, host);
}

static void set_mip_bias(const struct gl_context *context, GLfloat bias)
{
    context->TexEnvf(GL_TEXTURE_FILTER_CONTROL, GL_TEXTURE_LOD_BIAS, bias);
}

void gl_activate_unit(const struct gl_context *context, struct gl_host_state *host, uint32_t unit)
{
    const struct gl_api *gl = &context->gl;
    gl->ActiveTexture(GL_TEXTURE0 + unit);
    if (host->saved_units >> unit & 1)
        return;
    host->saved_units |= 1U << unit;
    if (host->is_assumed) {
        if (context->TexEnvf)
            set_mip_bias(context, 0);
        return;
    }
    gl->GetIntegerv(GL_TEXTURE_BINDING_2D, &host->textures[unit]);
    gl->GetIntegerv(GL_SAMPLER_BINDING, &host->samplers[unit]);
    if (context->GetTexEnvfv)
        context->GetTexEnvfv(GL_TEXTURE_FILTER_CONTROL, GL_TEXTURE_LOD_BIAS,
                             &host->mip_biases[unit]);
    if (host->mip_biases[unit] != 0)
        set_mip_bias(context, 0);
}

void gl_bind_command(const struct gl_context *context, struct gl_host_state *host, GLuint buffer)
{
    if (!host->saved_indirect_buffer && !host->is_assumed)
        context->gl.GetIntegerv(GL_DRAW_INDIRECT_BUFFER_BINDING, &host->indirect_buffer);
    host->saved_indirect_buffer = true;
    context->gl.BindBuffer(GL_DRAW_INDIRECT_BUFFER, buffer);
}

void gl_restore_state(const struct gl_context *context, const struct gl_host_state *host)
{
    const struct gl_api *gl = &context->gl;
    restore_other_blends(context, host);
    gl_write_pass_state(context, &host->pass);
    for (GLuint i = 1; i < MAX_COLOUR_BUFFERS; i++)
        if (host->masked_buffers >> i & 1)
            gl_set_colour_mask(context, i, host->colour_masks[i]);
    if (host->draw_buffer_count)
        gl->DrawBuffers(host->draw_buffer_count, host->draw_buffers);
    /* If the host deleted its program while using it, binding ours destroyed that program. */
    gl->UseProgram(host->program && gl->IsProgram(host->program) ? host->program : 0);
    gl->BindVertexArray(host->vertex_array);
    gl->BindBuffer(GL_ARRAY_BUFFER, host->array_buffer);
    if (host->saved_indirect_buffer)
        gl->BindBuffer(GL_DRAW_INDIRECT_BUFFER, host->indirect_buffer);
    for (uint32_t unit = 0; unit < UNIT_COUNT; unit++) {
        if (!(host->saved_units >> unit & 1))
            continue;
        gl->ActiveTexture(GL_TEXTURE0 + unit);
        gl->BindTexture(GL_TEXTURE_2D, host->textures[unit]);
        gl->BindSampler(unit, host->samplers[unit]);
        if (host->mip_biases[unit] != 0)
            set_mip_bias(context, host->mip_biases[unit]);
    }
    gl->ActiveTexture(host->active_texture);
    gl->FrontFace(host->front_face);
    if (context->PolygonMode)
        context->PolygonMode(GL_FRONT_AND_BACK, host->polygon_modes[0]);
    if (context->PolygonMode && gl_has(context, FEATURE_LEGACY))
        context->PolygonMode(GL_BACK, host->polygon_modes[1]);
    for (size_t i = 0; i < COUNT_OF(unwanted_capabilities); i++)
        if (host->capabilities >> i & 1)
            gl->Enable(unwanted_capabilities[i].name);
    if (host->was_capturing)
        context->ResumeTransformFeedback();
}
