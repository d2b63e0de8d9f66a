#include "compiler/backend/glsl/writer.h"

#include "base/number.h"

#include <math.h>

static const char *const type_names[] = {
    [IR_BOOL] = "bool", [IR_INT] = "int", [IR_FLOAT] = "float", [IR_VECTOR] = "vec4"};

/* GLSL's own min, max and % differ from the IR's for NaNs and negative numbers. */
static const struct {
    const char *usual, *of_bools;
} patterns[] = {
    [IR_ADD] = {"$a + $b", NULL},
    [IR_SUBTRACT] = {"$a - $b", NULL},
    [IR_MULTIPLY] = {"$a * $b", NULL},
    [IR_DIVIDE] = {"$a / $b", NULL},
    [IR_REMAINDER] = {"int(uint(abs($a)) % uint(abs($b))) * sign($a)", NULL},
    [IR_MIN] = {"$a < $b ? $a : $b", NULL},
    [IR_MAX] = {"$a > $b ? $a : $b", NULL},
    [IR_NEGATE] = {"-$a", NULL},
    [IR_ABS] = {"abs($a)", NULL},
    [IR_SQRT] = {"sqrt($a)", NULL},
    [IR_FLOOR] = {"floor($a)", NULL},
    [IR_AND] = {"$a & $b", "$a && $b"},
    [IR_OR] = {"$a | $b", "$a || $b"},
    [IR_XOR] = {"$a ^ $b", "$a != $b"},
    [IR_NOT] = {"!$a", NULL},
    [IR_SHIFT_LEFT] = {"$a << $b", NULL},
    [IR_SHIFT_RIGHT] = {"int(uint($a) >> $b)", NULL},
    [IR_LESS] = {"$a < $b", NULL},
    [IR_LESS_EQUAL] = {"$a <= $b", NULL},
    [IR_EQUAL] = {"$a == $b", NULL},
    [IR_SELECT] = {"$a ? $b : $c", NULL},
    [IR_TO_FLOAT] = {"float($a)", NULL},
    [IR_TRUNCATE] = {"int($a)", NULL},
    [IR_TO_BITS] = {"floatBitsToInt($a)", NULL},
    [IR_FROM_BITS] = {"intBitsToFloat($a)", NULL},
    [IR_PACK] = {"vec4($a, $b, $c, 0.0)", NULL},
    [IR_UNPACK] = {"$a[$i]", NULL},
    [IR_MERGE] = {"$a ? $b : $c", NULL},
    [IR_CARRY] = {"$a", NULL},
    [IR_NEXT] = {"$b", NULL},
    [IR_RESULT] = {"$a", NULL},
};

/* ---- Expressions --------------------------------------------------------------------------- */

static void write_float(struct glsl_writer *writer, scalar value)
{
    const bool is_exact = writer->dialect->is_exact;
    /* A driver may read digits as a double, and so round them twice. */
    if (is_exact || (!isnormal(value.real) && value.real != 0)) {
        WRITE(writer, "%s(0x%08xu)",
              is_exact && !isnormal(value.real) ? "mote_hidden" : "uintBitsToFloat", value.bits);
        return;
    }
    const char *digits = number_spell(writer->arena, value.real);
    WRITE(writer, "%s%s", digits, strpbrk(digits, ".e") ? "" : ".0");
}

static void write_operand(struct glsl_writer *writer, ir_value value)
{
    const struct ir_instruction *operand = ir_at(writer->function, value);
    if (operand->op != IR_CONSTANT)
        WRITE(writer, "v%u", value);
    else if (operand->type == IR_FLOAT)
        write_float(writer, operand->immediate);
    else if (operand->type == IR_BOOL)
        WRITE(writer, "%s", operand->immediate.bits ? "true" : "false");
    else if (operand->immediate.integer == INT32_MIN)
        WRITE(writer, "int(0x80000000u)");
    else
        WRITE(writer, "%d", operand->immediate.integer);
}

static void write_pattern(struct glsl_writer *writer, const char *pattern,
                          const struct ir_instruction *instruction)
{
    for (; *pattern; pattern++) {
        if (*pattern != '$')
            text_append(writer->arena, &writer->text, pattern, 1);
        else if (*++pattern == 'i')
            WRITE(writer, "%u", instruction->immediate.bits);
        else
            write_operand(writer, instruction->operands[*pattern - 'a']);
    }
}

static const char *expression_of(struct glsl_writer *writer, ir_value value)
{
    const struct ir_instruction *instruction = ir_at(writer->function, value);
    const char *own = writer->dialect->pattern_of(writer, value);
    if (own)
        return own;
    return instruction->type == IR_BOOL && patterns[instruction->op].of_bools
               ? patterns[instruction->op].of_bools
               : patterns[instruction->op].usual;
}

/* ---- Statements ---------------------------------------------------------------------------- */

void glsl_write_line(struct glsl_writer *writer, const char *pattern,
                     const struct ir_instruction *instruction)
{
    WRITE(writer, "%*s", 4 * writer->depth, "");
    write_pattern(writer, pattern, instruction);
    WRITE(writer, "\n");
}

/* What goes before the name of a new variable. */
static const char *declaration_of(const struct glsl_writer *writer, enum ir_type type)
{
    return arena_format(writer->arena, "%s%s ",
                        writer->dialect->is_exact && type != IR_INT ? "precise " : "",
                        type_names[type]);
}

static void write_value(struct glsl_writer *writer, ir_value value)
{
    const struct ir_instruction *instruction = ir_at(writer->function, value);
    const struct ir_instruction *typed = instruction->op == IR_NEXT
                                             ? ir_at(writer->function, instruction->operands[0])
                                             : instruction;
    glsl_write_line(writer,
                    arena_format(writer->arena, "%sv%u = %s;",
                                 writer->escapes[value] ? "" : declaration_of(writer, typed->type),
                                 value, expression_of(writer, value)),
                    instruction);
}

static void write_effect(struct glsl_writer *writer, ir_value value)
{
    const char *pattern = writer->dialect->pattern_of(writer, value);
    if (pattern)
        glsl_write_line(writer, pattern, ir_at(writer->function, value));
}

static void open_block(struct glsl_writer *writer, const char *pattern, ir_value value)
{
    glsl_write_line(writer, pattern, ir_at(writer->function, value));
    writer->depth++;
}

static void close_block(struct glsl_writer *writer)
{
    writer->depth--;
    glsl_write_line(writer, "}", NULL);
}

/* A NEXT may read another carried value, so all are computed before any is assigned. */
static void write_end_of_loop(struct glsl_writer *writer, ir_value end)
{
    for (ir_value i = end - 1; ir_at(writer->function, i)->op == IR_NEXT; i--)
        glsl_write_line(writer, arena_format(writer->arena, "$a = v%u;", i),
                        ir_at(writer->function, i));
    close_block(writer);
}

static void write_instruction(struct glsl_writer *writer, ir_value value)
{
    const struct ir_instruction *instruction = ir_at(writer->function, value);
    const enum ir_op op = instruction->op;
    if (op == IR_IF && !writer->is_opened[value])
        open_block(writer, "if ($a) {", value);
    else if (op == IR_END_IF && !writer->is_opened[instruction->region])
        close_block(writer);
    else if (op == IR_WHILE)
        glsl_write_line(writer, "if (!$a) break;", instruction);
    else if (op == IR_END_LOOP)
        write_end_of_loop(writer, value);
    else if (ir_ops[op].class == IR_EFFECT)
        write_effect(writer, value);
    else if (op != IR_CONSTANT && (instruction->type != IR_VOID || op == IR_NEXT))
        write_value(writer, value);
    /* The carried values get their first values before the loop. */
    if ((op == IR_LOOP || op == IR_CARRY) && ir_at(writer->function, value + 1)->op != IR_CARRY)
        open_block(writer, "for (;;) {", value);
}

/* ---- The whole function -------------------------------------------------------------------- */

static bool *find_escapes(const struct ir_function *function)
{
    bool *escapes = NEW_ARRAY(function->arena, bool, function->code.count);
    for (ir_value i = 1; i < function->code.count; i++) {
        const struct ir_instruction *instruction = ir_at(function, i);
        for (unsigned k = 0; k < ir_ops[instruction->op].operands; k++) {
            const struct ir_instruction *operand = ir_at(function, instruction->operands[k]);
            escapes[instruction->operands[k]] |= operand->op != IR_CARRY && operand->region &&
                                                 ir_at(function, operand->region)->end < i;
        }
    }
    return escapes;
}

struct glsl_writer glsl_writer(const struct ir_function *function,
                               const struct glsl_dialect *dialect)
{
    return (struct glsl_writer){.dialect = dialect,
                                .function = function,
                                .arena = function->arena,
                                .escapes = find_escapes(function),
                                .is_opened = NEW_ARRAY(function->arena, bool, function->code.count),
                                .depth = 1};
}

void glsl_write_function(struct glsl_writer *writer, const char *heading)
{
    const struct ir_function *function = writer->function;
    WRITE(writer, "\n%s\n{\n", heading);
    for (ir_value i = 1; i < function->code.count; i++) {
        const enum ir_type type = ir_at(function, i)->type;
        if (writer->escapes[i])
            WRITE(writer, "    %sv%u = %s(0);\n", declaration_of(writer, type), i,
                  type_names[type]);
    }
    for (ir_value i = 1; i < function->code.count; i++)
        write_instruction(writer, i);
    WRITE(writer, "}\n");
}
