#include "compiler/language/environment.h"

struct value refuse_qualified(struct lowering *lowering, const struct word *qualifier,
                              const struct word *name)
{
    if (word_is(qualifier, "self")) {
        REPORT(lowering, name->where, ERROR_OUT_OF_PLACE, "'self'",
               "outside an emitter or affector");
        hint(lowering->diagnostics, "only an emitter's or affector's code has settings to read");
    } else {
        require_context(lowering, name->where, qualifier->text, false);
    }
    return no_value;
}

void refuse_statement(struct lowering *lowering, const struct statement *statement)
{
    if (statement->kind == STATEMENT_KILL) {
        require_context(lowering, statement->where, "kill", false);
        if (lowering->context->is_shader)
            hint(lowering->diagnostics,
                 "'discard' drops a pixel; a particle is killed in 'on update'");
    } else if (statement->kind == STATEMENT_DISCARD) {
        require_context(lowering, statement->where, "discard", false);
    } else if (statement->kind == STATEMENT_FOR_EACH) {
        require_context(lowering, statement->value->where, statement->value->name.text, false);
    } else if (lowering->context->is_shader) {
        REPORT(lowering, statement->where, ERROR_OUT_OF_PLACE, "an action",
               lowering->context->place);
        hint(lowering->diagnostics, "%s", lowering->context->hint);
    } else {
        REPORT(lowering, statement->where, ERROR_OUT_OF_PLACE, "this statement",
               "outside a handler");
        hint(lowering->diagnostics,
             "call this function from a handler, not from a setting or an initialiser");
    }
}
