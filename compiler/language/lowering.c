#include "compiler/language/lowering.h"

#include "compiler/language/environment.h"

/* The same code may be lowered into many functions, and a loop more than once, so the total work
 * has a limit of its own. The depth is that of the C stack, across inlined calls. */
enum { MAX_WORK = 10 * MAX_SYSTEM_NODES, MAX_DEPTH = 2 * MAX_TREE_DEPTH };

const struct context constant_context = {
    .place = "in a constant", .hint = "a constant holds only numbers, other constants and maths"};

struct lowering new_lowering(struct compilation *compilation, const struct environment *environment,
                             struct location where)
{
    return (struct lowering){.compilation = compilation,
                             .arena = compilation->arena,
                             .diagnostics = compilation->diagnostics,
                             .environment = environment,
                             .user_site = where};
}

void begin_function(struct lowering *lowering, const char *name, const struct context *context,
                    uint32_t reserved_cells)
{
    lowering->ir = ir_create(lowering->arena, name);
    lowering->context = context;
    lowering->cells = (struct cells){0};
    lowering->draws = (struct draws){0};
    lowering->loops = (struct enclosing_loops){.turns = 1, .fuel_cell = reserved_cells};
    lowering->nodes = 0;
    for (uint32_t i = 0; i < reserved_cells; i++)
        PUSH(lowering->arena, lowering->cells.values, 0);
    PUSH(lowering->arena, lowering->cells.values, ir_int(lowering->ir, MAX_LOOP_TURNS));
}

struct location user_location(const struct lowering *lowering, struct location where)
{
    return where.source && !where.source->is_prelude ? where : lowering->user_site;
}

void report_limit(struct lowering *lowering, struct location where, const char *complaint,
                  uint32_t limit, const char *advice)
{
    report_past_limit(lowering->diagnostics, user_location(lowering, where), complaint, limit,
                      advice);
}

bool require_context(struct lowering *lowering, struct location where, const char *what,
                     bool is_allowed)
{
    if (is_allowed)
        return true;
    REPORT(lowering, where, ERROR_OUT_OF_PLACE, arena_format(lowering->arena, "'%s'", what),
           lowering->context->place);
    hint(lowering->diagnostics, "%s", lowering->context->hint);
    return false;
}

bool enter_node(struct lowering *lowering, struct location where)
{
    if (lowering->has_given_up)
        return false;
    if (++lowering->nodes > MAX_SYSTEM_NODES || ++lowering->work > MAX_WORK) {
        report_limit(lowering, where, "with its functions expanded, this system has too many nodes",
                     MAX_SYSTEM_NODES,
                     "each call is expanded in place: call less often, or use a 'for' loop");
        lowering->has_given_up = true;
    } else if (lowering->depth == MAX_DEPTH) {
        report_limit(lowering, where, "with its functions expanded, this code is too deep",
                     MAX_DEPTH, "keep partial results with 'let'");
        lowering->has_given_up = true;
    } else {
        lowering->depth++;
    }
    return !lowering->has_given_up;
}

void leave_node(struct lowering *lowering)
{
    lowering->depth--;
}
