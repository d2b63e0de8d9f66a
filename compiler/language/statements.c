/* Statements, other than loops and those that reach beyond the particle. */
#include "compiler/language/lowering.h"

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

/* ---- Assignment ---------------------------------------------------------------------------- */

/* Some components of a local or a variable. */
struct target {
    const struct word *name;
    struct meaning meaning;
    enum type whole_type, type;
    uint32_t picks[4];
};

static bool is_accumulated(const struct lowering *lowering, const struct variable *variable)
{
    return variable && variable->member.kind == MOTE_MEMBER_SYSTEM_ATTRIBUTE &&
           has_particle(lowering);
}

/* Why it cannot be assigned, or null if it can. */
static const char *objection_to(const struct lowering *lowering, struct meaning meaning,
                                enum operator_kind op)
{
    const struct variable *variable = meaning.variable;
    if (meaning.local)
        return meaning.local->cell == ABSENT && meaning.local->value.type
                   ? "copy it with 'let' first"
                   : NULL;
    if (!variable)
        return meaning.builtin ? "it is read-only" : "it is a constant";
    if (variable->member.kind == MOTE_MEMBER_PARAM)
        return "only the host sets a param; a 'system attribute' can be changed by the script";
    if (variable->is_total)
        return "it is taken anew from the particles after each step";
    if (is_accumulated(lowering, variable) && op != OPERATOR_ADD && op != OPERATOR_SUBTRACT)
        return "particles may only add to a system attribute, with += or -=";
    return is_read_only(variable) ? "it is read-only" : NULL;
}

static bool narrow_target(struct lowering *lowering, struct target *target,
                          const struct word *swizzle)
{
    uint32_t picks[4];
    uint32_t used = 0;
    const uint32_t count = read_swizzle(lowering, swizzle, target->type, picks);
    for (uint32_t i = 0; i < count; i++) {
        if (used & 1U << picks[i]) {
            REPORT(lowering, swizzle->where, ERROR_READ_ONLY, "one component twice");
            hint(lowering->diagnostics, "name each component once");
            return false;
        }
        used |= 1U << picks[i];
        picks[i] = target->picks[picks[i]];
    }
    memcpy(target->picks, picks, count * sizeof *picks);
    target->type = count ? float_type(count) : TYPE_ERROR;
    return count > 0;
}

static bool find_target(struct lowering *lowering, const struct expression *expression,
                        enum operator_kind op, struct target *target)
{
    if (expression->kind == EXPRESSION_MEMBER && !is_others_member(lowering, expression))
        return find_target(lowering, expression->operands.items[0], op, target) &&
               narrow_target(lowering, target, &expression->name);
    if (expression->kind != EXPRESSION_NAME) {
        REPORT(lowering, expression->where, ERROR_READ_ONLY, "this");
        hint(lowering->diagnostics, "settings, lists, parents and neighbours can only be read");
        return false;
    }
    const struct meaning meaning = require_meaning(lowering, &expression->name);
    const enum type type = value_of_meaning(lowering, meaning, &expression->name).type;
    if (!type)
        return false;
    const char *objection = objection_to(lowering, meaning, op);
    if (objection) {
        REPORT(lowering, expression->where, ERROR_READ_ONLY,
               arena_format(lowering->arena, "'%s'", expression->name.text));
        hint(lowering->diagnostics, "%s", objection);
        return false;
    }
    *target = (struct target){&expression->name, meaning, type, type, {0, 1, 2, 3}};
    return true;
}

static struct value read_whole(struct lowering *lowering, const struct target *target)
{
    const struct variable *variable = target->meaning.variable;
    if (is_accumulated(lowering, variable))
        return read_cells(lowering, variable->type,
                          lowering->graph->first_state_cell + variable->cell);
    return value_of_meaning(lowering, target->meaning, target->name);
}

static void write_whole(struct lowering *lowering, const struct target *target, struct value value)
{
    const struct variable *variable = target->meaning.variable;
    if (!variable) {
        for (uint32_t i = 0; i < type_size(value.type); i++)
            set_cell(lowering, target->meaning.local->cell + i, value.parts[i]);
    } else if (variable->member.kind == MOTE_MEMBER_ATTRIBUTE) {
        write_attribute(lowering, variable, value);
    } else {
        write_cells(lowering, lowering->graph->first_state_cell + variable->cell, value);
    }
}

static uint32_t whole_builtin_slot(const struct target *target)
{
    const struct variable *variable = target->meaning.variable;
    return variable && variable->is_builtin && target->type == target->whole_type
               ? variable->address
               : ABSENT;
}

/* Three built-in attributes take more than their own type. */
static struct value fit_to_target(struct lowering *lowering, const struct target *target,
                                  struct value value, struct location where)
{
    const uint32_t slot = whole_builtin_slot(target);
    if (slot == SLOT_COLOUR)
        return convert_to_colour(lowering, value, where);
    if (slot == SLOT_STRAND)
        return convert_to_count(lowering, value, where);
    struct value square = zero_value(lowering, TYPE_VEC2);
    if (slot == SLOT_SIZE && (value.type == TYPE_INT || value.type == TYPE_FLOAT))
        unify(lowering, &value, &square, "=", where);
    return convert(lowering, value, target->type, where);
}

static void lower_assignment(struct lowering *lowering, const struct statement *statement)
{
    struct target target;
    const bool has_target = find_target(lowering, statement->target, statement->op, &target);
    struct value value = lower_expression(lowering, statement->value);
    if (!has_target)
        return;
    /* `colour *= vec3(...)` leaves the alpha alone. */
    if (statement->op != OPERATOR_NONE && value.type == TYPE_VEC3 &&
        whole_builtin_slot(&target) == SLOT_COLOUR)
        target.type = TYPE_VEC3;
    struct value whole = read_whole(lowering, &target);
    if (statement->op != OPERATOR_NONE) {
        struct value old = {.type = target.type};
        for (uint32_t i = 0; i < type_size(target.type); i++)
            old.parts[i] = whole.parts[target.picks[i]];
        value = apply_binary(lowering, statement->op, old, value, statement->where);
    }
    value = fit_to_target(lowering, &target, value, statement->value->where);
    if (!value.type)
        return;
    for (uint32_t i = 0; i < type_size(target.type); i++)
        whole.parts[target.picks[i]] = value.parts[i];
    if (!is_accumulated(lowering, target.meaning.variable)) {
        write_whole(lowering, &target, whole);
        return;
    }
    struct branch alive = begin_branch(lowering, get_cell(lowering, lowering->graph->alive_cell));
    write_whole(lowering, &target, whole);
    end_branch(lowering, &alive);
}

/* ---- Control ------------------------------------------------------------------------------- */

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
    if (frame->result_cell == ABSENT) {
        if (value.type && value.type != TYPE_NOTHING) {
            report_mismatch(lowering, where, "nothing", value);
            hint(lowering->diagnostics, "a handler has no result: write 'return' alone");
        }
        return;
    }
    if (frame->has_returned) {
        value = convert(lowering, value, frame->result.type, where);
    } else {
        if (value.type != TYPE_NOTHING && !type_size(value.type))
            value = report_mismatch(lowering, where, "a number, a vector or a bool", value);
        /* Not through set_cell: this is what the result has held all along. */
        frame->result = zero_value(lowering, value.type);
        memcpy(&lowering->graph->cells.items[frame->result_cell], frame->result.parts,
               sizeof frame->result.parts);
        frame->has_returned = true;
    }
    for (uint32_t i = 0; i < type_size(value.type); i++)
        set_cell(lowering, frame->result_cell + i, value.parts[i]);
}

static void lower_break(struct lowering *lowering, const struct statement *statement)
{
    if (lowering->frame->looping_cell == ABSENT) {
        REPORT(lowering, statement->where, ERROR_OUT_OF_PLACE, "'break'", "outside a loop");
        hint(lowering->diagnostics, "'return' leaves a handler or a function");
    } else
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
    case STATEMENT_KILL:
        if (require_context(lowering, statement->where, "kill", has_particle(lowering)))
            set_cell(lowering, lowering->graph->killed_cell, ir_bool(lowering->ir, true));
        break;
    default:
        lower_action(lowering, statement);
    }
}

ir_value is_still_running(struct lowering *lowering)
{
    const struct frame *frame = lowering->frame;
    const ir_value running = get_cell(lowering, frame->running_cell);
    if (frame->looping_cell == ABSENT)
        return running;
    return ir_binary(lowering->ir, IR_AND, running, get_cell(lowering, frame->looping_cell));
}

/* What follows a statement that may `return` or `break` runs only where it did not. */
void lower_block(struct lowering *lowering, const statement_array *block)
{
    const struct local *locals = lowering->frame->locals;
    const uint32_t cell_count = lowering->graph->cells.count;
    const uint32_t running_cell = lowering->frame->running_cell;
    const uint32_t looping_cell =
        lowering->frame->looping_cell == ABSENT ? running_cell : lowering->frame->looping_cell;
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
    lowering->graph->cells.count = cell_count;
}
