#include "compiler/ir/print.h"

#include "base/number.h"

static void print_operand(const struct ir_function *kernel, ir_value value, struct arena *arena,
                          struct text *text)
{
    const struct ir_instruction *instruction = ir_at(kernel, value);
    if (instruction->op != IR_CONSTANT)
        text_format(arena, text, " %%%u", value);
    else if (instruction->type == IR_FLOAT)
        text_format(arena, text, " %s", number_spell(arena, instruction->immediate.real));
    else if (instruction->type == IR_INT)
        text_format(arena, text, " %d", instruction->immediate.integer);
    else
        text_format(arena, text, " %s", instruction->immediate.bits ? "true" : "false");
}

static void print_instruction(const struct ir_function *kernel, ir_value value, struct arena *arena,
                              struct text *text)
{
    static const char *const types[] = {"", "bool", "int", "float", "vector"};
    const struct ir_instruction *instruction = ir_at(kernel, value);
    const struct ir_op_info *info = &ir_ops[instruction->op];
    if (instruction->type != IR_VOID)
        text_format(arena, text, "%s%s %%%u = ", instruction->rate == IR_UNIFORM ? "uniform " : "",
                    types[instruction->type], value);
    for (const char *letter = info->name; *letter; letter++)
        text_format(arena, text, "%c", *letter == '_' ? '_' : *letter - 'A' + 'a');
    if (info->immediate)
        text_format(arena, text, " %s[%u]", info->immediate, instruction->immediate.bits);
    for (unsigned i = 0; i < info->operands; i++)
        print_operand(kernel, instruction->operands[i], arena, text);
    text_append(arena, text, "\n", 1);
}

void ir_print(const struct ir_function *kernel, struct arena *arena, struct text *text)
{
    enum { DEEPEST_INDENT = 16 };
    int depth = 1;
    text_format(arena, text, "kernel %s\n", kernel->name);
    for (ir_value i = 1; i < kernel->code.count; i++) {
        const enum ir_op op = ir_at(kernel, i)->op;
        if (i == kernel->body && kernel->extent != IR_NONE)
            text_format(arena, text, "  for each particle\n");
        if (op == IR_CONSTANT)
            continue;
        depth -= op == IR_END_IF || op == IR_END_LOOP;
        text_format(arena, text, "%*s", 4 * (depth < DEEPEST_INDENT ? depth : DEEPEST_INDENT), "");
        print_instruction(kernel, i, arena, text);
        depth += op == IR_IF || op == IR_LOOP;
    }
}
