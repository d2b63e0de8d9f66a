#include "runtime/gl/gl_depth.h"

struct gl_depth gl_read_depth(const struct gl_context *context)
{
    const struct gl_api *gl = &context->gl;
    GLint mode = GL_NEGATIVE_ONE_TO_ONE, function = GL_LESS;
    GLfloat range[2] = {0, 1}, cleared_to = 1;
    if (gl_has(context, FEATURE_CLIP_CONTROL))
        gl->GetIntegerv(GL_CLIP_DEPTH_MODE, &mode);
    gl->GetIntegerv(GL_DEPTH_FUNC, &function);
    gl->GetFloatv(GL_DEPTH_RANGE, range);
    gl->GetFloatv(GL_DEPTH_CLEAR_VALUE, &cleared_to);

    struct gl_depth depth = {
        .implied.depth_range = mode == GL_ZERO_TO_ONE ? MOTE_DEPTH_RANGE_ZERO_TO_ONE
                                                      : MOTE_DEPTH_RANGE_MINUS_ONE_TO_ONE,
        .range = {range[0], range[1]},
        .function = function,
        .is_inverted = range[0] > range[1],
        .looks_standard = cleared_to == 1 && (function == GL_LESS || function == GL_LEQUAL),
    };
    /* The function alone shows nothing, as the host's last pass may have set any. Nor does a clear
     * value of 1, which glClearBuffer leaves alone. */
    if (cleared_to == 0)
        depth.implied.depth_order =
            depth.is_inverted ? MOTE_DEPTH_ORDER_STANDARD : MOTE_DEPTH_ORDER_REVERSED;
    else if (depth.looks_standard && depth.is_inverted)
        depth.implied.depth_order = MOTE_DEPTH_ORDER_REVERSED;
    return depth;
}
