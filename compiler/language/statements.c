#include "compiler/language/statements.h"

#include "compiler/language/assignment.h"
#include "compiler/language/cells.h"
#include "compiler/language/conversions.h"
#include "compiler/language/environment.h"
#include "compiler/language/expressions.h"
#include "compiler/language/loops.h"

void lower_let(struct lowering *lowering, const struct word *type, const struct word *name,
               const struct expression *initialiser)
{
    struct value value = lower_expression(lowering, initialiser);
    value = type->text ? convert(lowering, value, named_type(lowering, type), initialiser->where)
                       : infer(lowering, value);
    if (value.type == TYPE_NOTHING)
        value = report_mismatch(lowering, initialiser->where, "a value", value);
    bind_local(lowering, name, value, true);
}

static void lower_if(struct lowering *lowering, const struct statement *statement)
{
    const struct value test = lower_as(lowering, statement->value, TYPE_BOOL);
    struct branch branch =
        begin_branch(lowering, test.type ? test.parts[0] : ir_bool(lowering->ir, false));
    lower_block(lowering, &statement->body);
    if (statement->otherwise.count) {
        begin_else(lowering, &branch);
        lower_block(lowering, &statement->otherwise);
    }
    end_branch(lowering, &branch);
}

static void set_result(struct lowering *lowering, const struct statement *statement)
{
    struct frame *frame = lowering->frame;
    struct value value = statement->value ? lower_expression(lowering, statement->value)
                                          : (struct value){.type = TYPE_NOTHING};
    const struct location where = statement->value ? statement->value->where : statement->where;
    if (frame->result_cell == NO_CELL) {
        if (value.type && value.type != TYPE_NOTHING) {
            report_mismatch(lowering, where, "nothing", value);
            hint(lowering->diagnostics, "%s",
                 lowering->context->is_shader
                     ? "a handler has no result: assign 'pixel', or in 'on vertex' 'world_position'"
                     : "a handler has no result: write 'return' alone");
        }
        return;
    }
    if (frame->has_returned) {
        value = convert(lowering, value, frame->result.type, where);
    } else {
        if (value.type != TYPE_NOTHING && !type_size(value.type))
            value = report_mismatch(lowering, where, "a number, a vector or a bool", value);
        /* Not through set_cell, so that the result is zero outside this branch too. */
        frame->result = zero_value(lowering->ir, value.type);
        memcpy(&lowering->cells.values.items[frame->result_cell], frame->result.parts,
               sizeof frame->result.parts);
        frame->has_returned = true;
    }
    for (uint32_t i = 0; i < type_size(value.type); i++)
        set_cell(lowering, frame->result_cell + i, value.parts[i]);
}

static void lower_break(struct lowering *lowering, const struct statement *statement)
{
    if (lowering->frame->looping_cell == NO_CELL) {
        REPORT(lowering, statement->where, ERROR_OUT_OF_PLACE, "'break'", "outside a loop");
        hint(lowering->diagnostics, "'return' leaves a handler or a function");
        return;
    }
    set_cell(lowering, lowering->frame->looping_cell, ir_bool(lowering->ir, false));
}

static const char *label_of(const struct statement *statement)
{
    const struct expression *named =
        statement->kind == STATEMENT_CALL ? statement->value : statement->target;
    while (named && named->kind == EXPRESSION_MEMBER)
        named = named->operands.items[0];
    const char *name = named ? named->name.text : statement->name.text;
    return name ? name : "";
}

static void lower_statement(struct lowering *lowering, const struct statement *statement)
{
    if (lowering->frame->label)
        lowering->frame->label = label_of(statement);
    switch (statement->kind) {
    case STATEMENT_LET:
        lower_let(lowering, &statement->type, &statement->name, statement->value);
        break;
    case STATEMENT_ASSIGN:
        lower_assignment(lowering, statement);
        break;
    case STATEMENT_IF:
        lower_if(lowering, statement);
        break;
    case STATEMENT_FOR_RANGE:
    case STATEMENT_FOR_EACH:
        lower_for(lowering, statement);
        break;
    case STATEMENT_BREAK:
        lower_break(lowering, statement);
        break;
    case STATEMENT_CALL:
        lower_expression(lowering, statement->value);
        break;
    case STATEMENT_RETURN:
        set_result(lowering, statement);
        set_cell(lowering, lowering->frame->running_cell, ir_bool(lowering->ir, false));
        break;
    default:
        lowering->environment->perform(lowering, statement);
    }
}

/* What follows a statement that may `return` or `break` runs only where it did not. */
void lower_block(struct lowering *lowering, const statement_array *block)
{
    const struct local *locals = lowering->frame->locals;
    const uint32_t cell_count = lowering->cells.values.count;
    const uint32_t running_cell = lowering->frame->running_cell;
    const uint32_t looping_cell =
        lowering->frame->looping_cell == NO_CELL ? running_cell : lowering->frame->looping_cell;
    ARRAY(struct branch) guards = {0};
    for (uint32_t i = 0; i < block->count && enter_node(lowering, block->items[i]->where); i++) {
        const ir_value was_running = get_cell(lowering, running_cell);
        const ir_value was_looping = get_cell(lowering, looping_cell);
        lower_statement(lowering, block->items[i]);
        leave_node(lowering);
        const bool may_have_left = get_cell(lowering, running_cell) != was_running ||
                                   get_cell(lowering, looping_cell) != was_looping;
        if (may_have_left && i + 1 < block->count) {
            const struct branch guard = begin_branch(lowering, is_still_running(lowering));
            PUSH(lowering->arena, guards, guard);
        }
    }
    while (guards.count)
        end_branch(lowering, &guards.items[--guards.count]);
    lowering->frame->locals = locals;
    lowering->cells.values.count = cell_count;
}
