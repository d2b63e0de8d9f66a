/* Writes IR as GLSL statements. What shaders and kernels spell differently is left to a dialect. */
#pragma once

#include "compiler/ir/ir.h"

struct glsl_writer;

/* In a pattern, $a, $b and $c are the operands, and $i is the immediate. */
struct glsl_dialect {
    /* The pattern of a value's expression or of an effect's statement. Null gives the usual one, or
     * for an effect none. */
    const char *(*pattern_of)(struct glsl_writer *writer, ir_value value);
    /* Keeps the driver from rearranging arithmetic, and from seeing zeros and infinities, with
     * which it would take short cuts. */
    bool is_exact;
};

/* Each dialect starts its own struct with this one. */
struct glsl_writer {
    const struct glsl_dialect *dialect;
    const struct ir_function *function;
    struct arena *arena;
    struct text text;
    bool *escapes;   /* a value that is read after its region ends is declared at the top */
    bool *is_opened; /* an IF whose body runs whatever the condition; the dialect may set it */
    int depth;
};

#define WRITE(writer, ...) text_format((writer)->arena, &(writer)->text, __VA_ARGS__)

/* `function` is finished. */
struct glsl_writer glsl_writer(const struct ir_function *function,
                               const struct glsl_dialect *dialect);

/* One indented line, whose operands and immediate are the instruction's. */
void glsl_write_line(struct glsl_writer *writer, const char *pattern,
                     const struct ir_instruction *instruction);

void glsl_write_function(struct glsl_writer *writer, const char *heading);
