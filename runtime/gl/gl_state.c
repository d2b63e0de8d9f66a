#include "runtime/gl/gl_state.h"

static const struct {
    GLenum name;
    bool is_legacy; /* asking a core profile about it is an error */
} unwanted_capabilities[] = {
    {GL_STENCIL_TEST, false},        {GL_RASTERIZER_DISCARD, false},
    {GL_COLOR_LOGIC_OP, false},      {GL_PRIMITIVE_RESTART, false},
    {GL_POLYGON_SMOOTH, false},      {GL_DEPTH_CLAMP, false},
    {GL_SAMPLE_COVERAGE, false},     {GL_SAMPLE_MASK, false},
    {GL_SAMPLE_ALPHA_TO_ONE, false}, {GL_SAMPLE_ALPHA_TO_COVERAGE, false},
    {GL_CLIP_DISTANCE0, false},      {GL_CLIP_DISTANCE1, false},
    {GL_CLIP_DISTANCE2, false},      {GL_CLIP_DISTANCE3, false},
    {GL_CLIP_DISTANCE4, false},      {GL_CLIP_DISTANCE5, false},
    {GL_CLIP_DISTANCE6, false},      {GL_CLIP_DISTANCE7, false},
    {GL_ALPHA_TEST, true},           {GL_POLYGON_STIPPLE, true},
};

static const GLint blend_factors[] = {
    [MOTE_FACTOR_ZERO] = GL_ZERO,
    [MOTE_FACTOR_ONE] = GL_ONE,
    [MOTE_FACTOR_SRC_COLOUR] = GL_SRC_COLOR,
    [MOTE_FACTOR_ONE_MINUS_SRC_COLOUR] = GL_ONE_MINUS_SRC_COLOR,
    [MOTE_FACTOR_DEST_COLOUR] = GL_DST_COLOR,
    [MOTE_FACTOR_ONE_MINUS_DEST_COLOUR] = GL_ONE_MINUS_DST_COLOR,
    [MOTE_FACTOR_SRC_ALPHA] = GL_SRC_ALPHA,
    [MOTE_FACTOR_ONE_MINUS_SRC_ALPHA] = GL_ONE_MINUS_SRC_ALPHA,
    [MOTE_FACTOR_DEST_ALPHA] = GL_DST_ALPHA,
    [MOTE_FACTOR_ONE_MINUS_DEST_ALPHA] = GL_ONE_MINUS_DST_ALPHA,
};

static const GLint blend_equations[] = {
    [MOTE_BLEND_ADD] = GL_FUNC_ADD,
    [MOTE_BLEND_SUBTRACT] = GL_FUNC_SUBTRACT,
    [MOTE_BLEND_REVERSE_SUBTRACT] = GL_FUNC_REVERSE_SUBTRACT,
    [MOTE_BLEND_MIN] = GL_MIN,
    [MOTE_BLEND_MAX] = GL_MAX,
};

static const GLint depth_functions[] = {
    [MOTE_COMPARE_ALWAYS] = GL_ALWAYS,
    [MOTE_COMPARE_NEVER] = GL_NEVER,
    [MOTE_COMPARE_LESS] = GL_LESS,
    [MOTE_COMPARE_LESS_EQUAL] = GL_LEQUAL,
    [MOTE_COMPARE_EQUAL] = GL_EQUAL,
    [MOTE_COMPARE_NOT_EQUAL] = GL_NOTEQUAL,
    [MOTE_COMPARE_GREATER_EQUAL] = GL_GEQUAL,
    [MOTE_COMPARE_GREATER] = GL_GREATER,
};

static void set_capability(const struct gl_api *gl, GLenum name, bool is_on)
{
    (is_on ? gl->Enable : gl->Disable)(name);
}

static void set_colour_mask(const struct gl_api *gl, GLuint buffer, const GLboolean mask[4])
{
    gl->ColorMaski(buffer, mask[0], mask[1], mask[2], mask[3]);
}

static void write_blend(const struct gl_context *context, const struct gl_pass_state *state)
{
    const struct gl_api *gl = &context->gl;
    const GLint *factors = state->blend_factors, *equations = state->blend_equations;
    (state->blends ? gl->Enablei : gl->Disablei)(GL_BLEND, 0);
    if (context->BlendFuncSeparatei && context->BlendEquationSeparatei) {
        context->BlendFuncSeparatei(0, factors[0], factors[1], factors[2], factors[3]);
        context->BlendEquationSeparatei(0, equations[0], equations[1]);
    } else {
        gl->BlendFuncSeparate(factors[0], factors[1], factors[2], factors[3]);
        gl->BlendEquationSeparate(equations[0], equations[1]);
    }
}

static void write_pass_state(const struct gl_context *context, const struct gl_pass_state *state)
{
    const struct gl_api *gl = &context->gl;
    write_blend(context, state);
    set_colour_mask(gl, 0, state->colour_mask);
    set_capability(gl, GL_DEPTH_TEST, state->tests_depth);
    gl->DepthFunc(state->depth_function);
    gl->DepthMask(state->depth_mask != 0);
    set_capability(gl, GL_CULL_FACE, state->culls);
    gl->CullFace(state->cull_face);
    set_capability(gl, GL_POLYGON_OFFSET_FILL, state->offsets_depth);
    gl->PolygonOffset(state->offset_factor, state->offset_units);
}

static void read_pass_state(const struct gl_api *gl, struct gl_pass_state *state)
{
    state->blends = gl->IsEnabledi(GL_BLEND, 0);
    gl->GetIntegerv(GL_BLEND_SRC_RGB, &state->blend_factors[0]);
    gl->GetIntegerv(GL_BLEND_DST_RGB, &state->blend_factors[1]);
    gl->GetIntegerv(GL_BLEND_SRC_ALPHA, &state->blend_factors[2]);
    gl->GetIntegerv(GL_BLEND_DST_ALPHA, &state->blend_factors[3]);
    gl->GetIntegerv(GL_BLEND_EQUATION_RGB, &state->blend_equations[0]);
    gl->GetIntegerv(GL_BLEND_EQUATION_ALPHA, &state->blend_equations[1]);
    gl->GetBooleani_v(GL_COLOR_WRITEMASK, 0, state->colour_mask);
    state->tests_depth = gl->IsEnabled(GL_DEPTH_TEST);
    gl->GetIntegerv(GL_DEPTH_FUNC, &state->depth_function);
    gl->GetIntegerv(GL_DEPTH_WRITEMASK, &state->depth_mask);
    state->culls = gl->IsEnabled(GL_CULL_FACE);
    gl->GetIntegerv(GL_CULL_FACE_MODE, &state->cull_face);
    state->offsets_depth = gl->IsEnabled(GL_POLYGON_OFFSET_FILL);
    gl->GetFloatv(GL_POLYGON_OFFSET_FACTOR, &state->offset_factor);
    gl->GetFloatv(GL_POLYGON_OFFSET_UNITS, &state->offset_units);
}

/* The shaders have one output, and what a draw puts in any other colour buffer is undefined. */
static void mask_other_buffers(const struct gl_context *context, struct gl_host_state *host)
{
    const struct gl_api *gl = &context->gl;
    for (GLint i = 1; i < context->max_colour_buffers && i < MAX_COLOUR_BUFFERS; i++) {
        GLint attachment = GL_NONE;
        gl->GetIntegerv(GL_DRAW_BUFFER0 + i, &attachment);
        if (attachment == GL_NONE)
            continue;
        gl->GetBooleani_v(GL_COLOR_WRITEMASK, i, host->colour_masks[i]);
        set_colour_mask(gl, i, (GLboolean[4]){GL_FALSE});
        host->masked_buffers |= 1U << i;
    }
}

void gl_save_state(const struct gl_context *context, struct gl_host_state *host)
{
    const struct gl_api *gl = &context->gl;
    *host = (struct gl_host_state){0};
    read_pass_state(gl, &host->pass);
    mask_other_buffers(context, host);
    gl->GetIntegerv(GL_CURRENT_PROGRAM, &host->program);
    gl->GetIntegerv(GL_VERTEX_ARRAY_BINDING, &host->vertex_array);
    gl->GetIntegerv(GL_ARRAY_BUFFER_BINDING, &host->array_buffer);
    gl->GetIntegerv(GL_ACTIVE_TEXTURE, &host->active_texture);
    gl->GetIntegerv(GL_FRONT_FACE, &host->front_face);
    gl->GetIntegerv(GL_POLYGON_MODE, host->polygon_modes);
    gl->FrontFace(GL_CCW);
    gl->PolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    for (size_t i = 0; i < COUNT_OF(unwanted_capabilities); i++) {
        bool exists = context->is_compatibility_profile || !unwanted_capabilities[i].is_legacy;
        if (exists && gl->IsEnabled(unwanted_capabilities[i].name)) {
            gl->Disable(unwanted_capabilities[i].name);
            host->capabilities |= 1U << i;
        }
    }
}

void gl_activate_unit(const struct gl_api *gl, struct gl_host_state *host, uint32_t unit)
{
    gl->ActiveTexture(GL_TEXTURE0 + unit);
    if (unit < host->units_saved)
        return;
    gl->GetIntegerv(GL_TEXTURE_BINDING_2D, &host->textures[unit]);
    gl->GetIntegerv(GL_SAMPLER_BINDING, &host->samplers[unit]);
    host->units_saved = unit + 1;
}

void gl_restore_state(const struct gl_context *context, const struct gl_host_state *host)
{
    const struct gl_api *gl = &context->gl;
    write_pass_state(context, &host->pass);
    for (GLuint i = 1; i < MAX_COLOUR_BUFFERS; i++)
        if (host->masked_buffers >> i & 1)
            set_colour_mask(gl, i, host->colour_masks[i]);
    /* If the host deleted its program while using it, binding ours destroyed that program. */
    gl->UseProgram(gl->IsProgram(host->program) ? host->program : 0);
    gl->BindVertexArray(host->vertex_array);
    gl->BindBuffer(GL_ARRAY_BUFFER, host->array_buffer);
    for (uint32_t unit = 0; unit < host->units_saved; unit++) {
        gl->ActiveTexture(GL_TEXTURE0 + unit);
        gl->BindTexture(GL_TEXTURE_2D, host->textures[unit]);
        gl->BindSampler(unit, host->samplers[unit]);
    }
    gl->ActiveTexture(host->active_texture);
    gl->FrontFace(host->front_face);
    gl->PolygonMode(GL_FRONT_AND_BACK, host->polygon_modes[0]);
    if (context->is_compatibility_profile)
        gl->PolygonMode(GL_BACK, host->polygon_modes[1]);
    for (size_t i = 0; i < COUNT_OF(unwanted_capabilities); i++)
        if (host->capabilities >> i & 1)
            gl->Enable(unwanted_capabilities[i].name);
}

static bool replaces(const mote_blend *blend)
{
    return blend->source == MOTE_FACTOR_ONE && blend->destination == MOTE_FACTOR_ZERO &&
           blend->op == MOTE_BLEND_ADD;
}

void gl_set_pass_state(const struct gl_context *context, const struct draw_call *call,
                       bool premultiplied)
{
    static const mote_blend over = {MOTE_FACTOR_ONE, MOTE_FACTOR_ONE_MINUS_SRC_ALPHA,
                                    MOTE_BLEND_ADD};
    const mote_pass *pass = call->pass;
    const mote_blend *colour = premultiplied ? &over : &pass->colour_blend;
    const mote_blend *alpha = premultiplied ? &over : &pass->alpha_blend;
    const bool *mask = pass->colour_write;
    enum winding culled = culled_winding(call);
    const struct gl_pass_state state = {
        .blends = !replaces(colour) || !replaces(alpha),
        .blend_factors = {blend_factors[colour->source], blend_factors[colour->destination],
                          blend_factors[alpha->source], blend_factors[alpha->destination]},
        .blend_equations = {blend_equations[colour->op], blend_equations[alpha->op]},
        .colour_mask = {mask[0], mask[1], mask[2], mask[3]},
        .tests_depth = pass->depth_check,
        .depth_function = depth_functions[pass->depth_test],
        .depth_mask = pass->depth_write,
        .culls = culled != WINDING_NEITHER,
        .cull_face = culled == WINDING_CLOCKWISE ? GL_BACK : GL_FRONT,
        .offsets_depth = pass->depth_bias != 0 || pass->depth_slope_bias != 0,
        .offset_factor = -pass->depth_slope_bias,
        .offset_units = -pass->depth_bias,
    };
    write_pass_state(context, &state);
}
