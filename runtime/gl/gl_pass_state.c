#include "runtime/gl/gl_pass_state.h"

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

/* For standard depth, and for reversed. A material's "less" always means "nearer". */
static const GLint depth_functions[][2] = {
    [MOTE_COMPARE_ALWAYS] = {GL_ALWAYS, GL_ALWAYS},
    [MOTE_COMPARE_NEVER] = {GL_NEVER, GL_NEVER},
    [MOTE_COMPARE_LESS] = {GL_LESS, GL_GREATER},
    [MOTE_COMPARE_LESS_EQUAL] = {GL_LEQUAL, GL_GEQUAL},
    [MOTE_COMPARE_EQUAL] = {GL_EQUAL, GL_EQUAL},
    [MOTE_COMPARE_NOT_EQUAL] = {GL_NOTEQUAL, GL_NOTEQUAL},
    [MOTE_COMPARE_GREATER_EQUAL] = {GL_GEQUAL, GL_LEQUAL},
    [MOTE_COMPARE_GREATER] = {GL_GREATER, GL_LESS},
};

static void set_capability(const struct gl_api *gl, GLenum name, bool is_on)
{
    (is_on ? gl->Enable : gl->Disable)(name);
}

void gl_set_colour_mask(const struct gl_context *context, GLuint buffer, const GLboolean mask[4])
{
    if (context->ColorMaski)
        context->ColorMaski(buffer, mask[0], mask[1], mask[2], mask[3]);
    else
        context->gl.ColorMask(mask[0], mask[1], mask[2], mask[3]);
}

static void write_blend(const struct gl_context *context, const struct gl_pass_state *state)
{
    const struct gl_api *gl = &context->gl;
    const GLint *factors = state->blend_factors, *equations = state->blend_equations;
    if (context->Enablei)
        (state->blends ? context->Enablei : context->Disablei)(GL_BLEND, 0);
    else
        set_capability(gl, GL_BLEND, state->blends);
    /* The calls that take two equations refuse the advanced ones, such as GL_MULTIPLY_KHR. */
    const bool has_one_equation = equations[0] == equations[1];
    if (context->BlendFuncSeparatei) {
        context->BlendFuncSeparatei(0, factors[0], factors[1], factors[2], factors[3]);
        if (has_one_equation)
            context->BlendEquationi(0, equations[0]);
        else
            context->BlendEquationSeparatei(0, equations[0], equations[1]);
    } else {
        gl->BlendFuncSeparate(factors[0], factors[1], factors[2], factors[3]);
        if (has_one_equation)
            gl->BlendEquation(equations[0]);
        else
            gl->BlendEquationSeparate(equations[0], equations[1]);
    }
}

void gl_write_pass_state(const struct gl_context *context, const struct gl_pass_state *state)
{
    const struct gl_api *gl = &context->gl;
    write_blend(context, state);
    gl_set_colour_mask(context, 0, state->colour_mask);
    set_capability(gl, GL_DEPTH_TEST, state->tests_depth);
    gl->DepthFunc(state->depth_function);
    gl->DepthMask(state->depth_mask != 0);
    set_capability(gl, GL_CULL_FACE, state->culls);
    gl->CullFace(state->cull_face);
    set_capability(gl, GL_POLYGON_OFFSET_FILL, state->offsets_depth);
    if (context->PolygonOffsetClamp)
        context->PolygonOffsetClamp(state->offset_factor, state->offset_units, state->offset_clamp);
    else
        gl->PolygonOffset(state->offset_factor, state->offset_units);
    if (gl_has(context, FEATURE_SRGB_CONTROL))
        set_capability(gl, GL_FRAMEBUFFER_SRGB, state->encodes_srgb);
}

void gl_read_pass_state(const struct gl_context *context, struct gl_pass_state *state)
{
    const struct gl_api *gl = &context->gl;
    state->blends =
        context->IsEnabledi ? context->IsEnabledi(GL_BLEND, 0) : gl->IsEnabled(GL_BLEND);
    gl->GetIntegerv(GL_BLEND_SRC_RGB, &state->blend_factors[0]);
    gl->GetIntegerv(GL_BLEND_DST_RGB, &state->blend_factors[1]);
    gl->GetIntegerv(GL_BLEND_SRC_ALPHA, &state->blend_factors[2]);
    gl->GetIntegerv(GL_BLEND_DST_ALPHA, &state->blend_factors[3]);
    gl->GetIntegerv(GL_BLEND_EQUATION_RGB, &state->blend_equations[0]);
    gl->GetIntegerv(GL_BLEND_EQUATION_ALPHA, &state->blend_equations[1]);
    if (context->GetBooleani_v)
        context->GetBooleani_v(GL_COLOR_WRITEMASK, 0, state->colour_mask);
    else
        gl->GetBooleanv(GL_COLOR_WRITEMASK, state->colour_mask);
    state->tests_depth = gl->IsEnabled(GL_DEPTH_TEST);
    gl->GetIntegerv(GL_DEPTH_FUNC, &state->depth_function);
    gl->GetIntegerv(GL_DEPTH_WRITEMASK, &state->depth_mask);
    state->culls = gl->IsEnabled(GL_CULL_FACE);
    gl->GetIntegerv(GL_CULL_FACE_MODE, &state->cull_face);
    state->offsets_depth = gl->IsEnabled(GL_POLYGON_OFFSET_FILL);
    gl->GetFloatv(GL_POLYGON_OFFSET_FACTOR, &state->offset_factor);
    gl->GetFloatv(GL_POLYGON_OFFSET_UNITS, &state->offset_units);
    if (context->PolygonOffsetClamp)
        gl->GetFloatv(GL_POLYGON_OFFSET_CLAMP, &state->offset_clamp);
    state->encodes_srgb =
        gl_has(context, FEATURE_SRGB_CONTROL) && gl->IsEnabled(GL_FRAMEBUFFER_SRGB);
}

static bool replaces(const mote_blend *blend)
{
    return blend->source == MOTE_FACTOR_ONE && blend->destination == MOTE_FACTOR_ZERO &&
           blend->op == MOTE_BLEND_ADD;
}

/* A pass with a `gamma` texture gives linear light, which a host that encodes sRGB expects. */
static bool has_gamma_texture(const mote_pass *pass)
{
    for (uint32_t i = 0; i < pass->unit_count; i++)
        if (pass->units[i]->srgb)
            return true;
    return false;
}

void gl_set_pass_state(const struct gl_context *context, const struct gl_pass_state *host,
                       const struct draw_call *call, bool premultiplied)
{
    static const mote_blend over = {MOTE_FACTOR_ONE, MOTE_FACTOR_ONE_MINUS_SRC_ALPHA,
                                    MOTE_BLEND_ADD};
    static const mote_blend unchanged = {MOTE_FACTOR_ZERO, MOTE_FACTOR_ONE, MOTE_BLEND_ADD};
    const mote_pass *pass = call->pass;
    /* A shader that draws the scene's colour again must not make its clear parts solid. */
    const bool shows_picture = call->batch->shader && call->batch->shader->reads_colour;
    const mote_blend *colour = premultiplied ? &over : &pass->colour_blend;
    const mote_blend *alpha = !premultiplied  ? &pass->alpha_blend
                              : shows_picture ? &unchanged
                                              : &over;
    const bool *mask = pass->colour_write;
    enum winding culled = culled_winding(call);
    const float nearer = call->is_depth_reversed ? 1 : -1;
    const struct gl_pass_state state = {
        .blends = !replaces(colour) || !replaces(alpha),
        .blend_factors = {blend_factors[colour->source], blend_factors[colour->destination],
                          blend_factors[alpha->source], blend_factors[alpha->destination]},
        .blend_equations = {blend_equations[colour->op], blend_equations[alpha->op]},
        .colour_mask = {mask[0], mask[1], mask[2], mask[3]},
        .tests_depth = pass->depth_check,
        .depth_function = depth_functions[pass->depth_test][call->is_depth_reversed],
        .depth_mask = pass->depth_write,
        .culls = culled != WINDING_NEITHER,
        .cull_face = culled == WINDING_CLOCKWISE ? GL_BACK : GL_FRONT,
        .offsets_depth = pass->depth_bias != 0 || pass->depth_slope_bias != 0,
        .offset_factor = nearer * pass->depth_slope_bias,
        .offset_units = nearer * pass->depth_bias,
        .encodes_srgb = call->is_linear || (host->encodes_srgb && has_gamma_texture(pass)),
    };
    gl_write_pass_state(context, &state);
}
