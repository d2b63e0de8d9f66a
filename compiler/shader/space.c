#include "compiler/shader/space.h"

#include <string.h>

static ir_value field(struct ir_function *function, uint32_t index)
{
    return ir_leaf(function, IR_STATE, IR_FLOAT, STATE_SPACE + index);
}

/* X is the same in every host's axes. */
static void swap_axes(struct ir_function *function, bool inverse, ir_value vector[3])
{
    const ir_value given[] = {vector[0], vector[1], vector[2]};
    for (uint32_t i = 1; i < 3; i++) {
        ir_value terms[3];
        for (uint32_t k = 1; k < 3; k++)
            terms[k] = ir_multiply(function, given[k],
                                   field(function, SPACE_AXES + (inverse ? 3 * i + k : 3 * k + i)));
        vector[i] = ir_add(function, terms[1], terms[2]);
    }
}

static ir_value length_in_script(struct ir_function *function, ir_value length)
{
    const ir_value scale = field(function, SPACE_SCALE);
    return ir_multiply(function, length, ir_divide(function, ir_float(function, 1), scale));
}

void ask_in_script_space(struct ir_function *function, enum query query, ir_value answer[4])
{
    ir_query(function, query, NULL, NULL, answer, 4);
    if (query == QUERY_MATERIAL || query == QUERY_UV)
        return;
    swap_axes(function, true, answer);
    for (uint32_t i = 0; i < 3 && (query == QUERY_WORLD_POSITION || query == QUERY_SCENE); i++)
        answer[i] = length_in_script(
            function, ir_subtract(function, answer[i], field(function, SPACE_OFFSET + i)));
    if (query == QUERY_VIEW || query == QUERY_SCENE)
        answer[3] = length_in_script(function, answer[3]);
}

void take_to_world(struct ir_function *function, enum query query, ir_value vector[3])
{
    /* What the script has left alone need not go there and back. */
    ir_value untouched[4];
    ask_in_script_space(function, query, untouched);
    if (memcmp(vector, untouched, sizeof(ir_value[3])) == 0) {
        ir_query(function, query, NULL, NULL, vector, 3);
        return;
    }
    for (uint32_t i = 0; i < 3 && query == QUERY_WORLD_POSITION; i++) {
        const ir_value scaled = ir_multiply(function, vector[i], field(function, SPACE_SCALE));
        vector[i] = ir_add(function, scaled, field(function, SPACE_OFFSET + i));
    }
    swap_axes(function, false, vector);
}
