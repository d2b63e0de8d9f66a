#include "compiler/language/frames.h"

#include "compiler/language/cells.h"

enum { MAX_LOCALS = 1024 };

struct symbol local_symbol(const struct local *local)
{
    return (struct symbol){local->declared_at.source ? SYMBOL_DECLARED : SYMBOL_VARIABLE,
                           local->name, local->declared_at, type_spelling(local->value.type)};
}

void push_frame(struct lowering *lowering, struct frame *frame)
{
    frame->caller = lowering->frame;
    frame->running_cell = frame->looping_cell = frame->result_cell = NO_CELL;
    lowering->frame = frame;
}

void pop_frame(struct lowering *lowering)
{
    lowering->frame = lowering->frame->caller;
}

void bind_local(struct lowering *lowering, const struct word *name, struct value value,
                bool is_mutable)
{
    const struct local *outer = lowering->frame->locals;
    if (outer && outer->count == MAX_LOCALS) {
        report_limit(lowering, name->where, "too many local names", MAX_LOCALS,
                     "move some of the code into functions");
        lowering->has_given_up = true;
        return;
    }
    struct local *local = NEW(lowering->arena, struct local);
    value.is_literal = value.is_whole = false;
    *local = (struct local){name->text, name->where, value, NO_CELL, outer ? outer->count + 1 : 1,
                            outer};
    if (is_mutable && type_size(value.type))
        local->cell = lowering->cells.values.count;
    for (uint32_t i = 0; is_mutable && i < type_size(value.type); i++)
        add_cell(lowering, value.parts[i]);
    lowering->frame->locals = local;
    if (observer_of(name->where))
        observe_use(name, local_symbol(local));
}

bool can_expand(struct lowering *lowering, const struct item *definition, const struct word *name)
{
    for (const struct frame *frame = lowering->frame; frame; frame = frame->caller) {
        if (frame->definition == definition) {
            REPORT(lowering, name->where, ERROR_RECURSION, name->text);
            hint(lowering->diagnostics,
                 "functions and constants are expanded in place; use a 'for' loop to repeat");
            return false;
        }
    }
    if (definition->is_broken) {
        REPORT(lowering, name->where, ERROR_MALFORMED, "its definition has a syntax error");
        hint(lowering->diagnostics, "correct that error first");
    }
    return !definition->is_broken;
}

ir_value is_still_running(struct lowering *lowering)
{
    const struct frame *frame = lowering->frame;
    const ir_value running = get_cell(lowering, frame->running_cell);
    if (frame->looping_cell == NO_CELL)
        return running;
    return ir_and(lowering->ir, running, get_cell(lowering, frame->looping_cell));
}
