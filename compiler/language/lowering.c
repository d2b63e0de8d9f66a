/* Errors that many parts of the lowering report, and the limits on its work. */
#include "compiler/language/lowering.h"

/* Code is lowered again for each emitter, and loops more than once, so all the work has a limit of
 * its own. The depth is that of the C stack, across inlined calls. */
enum { MAX_WORK = 10 * MAX_SYSTEM_NODES, MAX_DEPTH = 2 * MAX_TREE_DEPTH };

struct location user_location(const struct lowering *lowering, struct location where)
{
    return where.source && !where.source->is_prelude ? where : lowering->user_site;
}

struct value report_mismatch(struct lowering *lowering, struct location where, const char *expected,
                             struct value found)
{
    static const char *const hints[TYPE_NOTHING + 1] = {
        [TYPE_BOOL] = "float(x) turns a bool into 0 or 1",
        [TYPE_IMAGE] = "read it with sample(image, uv)",
        [TYPE_WORD] = "quotes are for images, as in image(\"a.png\"), and for a setting's choices",
        [TYPE_LIST] = "take one item, as in 'list[0]', or loop over it with 'for'",
        [TYPE_NEIGHBOUR] = "read one of its attributes, as in 'other.position'",
        [TYPE_NOTHING] = "a function gives a value only with 'return'",
    };
    if (found.type == TYPE_ERROR)
        return no_value;
    REPORT(lowering, where, ERROR_TYPE_MISMATCH, expected, type_phrase(found.type));
    hint(lowering->diagnostics, "%s",
         hints[found.type] ? hints[found.type] : "mote(5) says what each function takes");
    return no_value;
}

void report_limit(struct lowering *lowering, struct location where, const char *complaint,
                  uint32_t limit, const char *advice)
{
    report_past_limit(lowering->diagnostics, user_location(lowering, where), complaint, limit,
                      advice);
}

void report_long_message(struct lowering *lowering, struct location where)
{
    report_limit(lowering, where, "too many numbers in one message", MAX_ARGUMENTS,
                 "send a few numbers that the rest can be worked out from");
}

bool require_context(struct lowering *lowering, struct location where, const char *what,
                     bool is_allowed)
{
    static const struct {
        const char *place, *hint;
    } contexts[] = {
        [CONTEXT_CONSTANT] = {"in a constant",
                              "a constant holds only numbers, other constants and maths"},
        [CONTEXT_IMAGE] = {"in an image", "an image is made once, from 'uv' and 'frame'"},
        [CONTEXT_SYSTEM] =
            {"for the system",
             "there is no particle here; a system attribute can hold a sum() over them"},
        [CONTEXT_BIRTH] = {"at birth", "use it in 'on update'"},
        [CONTEXT_UPDATE] = {"after birth", "copy it to an attribute at birth"},
        [CONTEXT_PASS] = {"here", "copy what you need to an attribute, at birth or in 'on update'"},
    };
    if (is_allowed)
        return true;
    const enum context context = lowering->graph->context;
    REPORT(lowering, where, ERROR_OUT_OF_PLACE, arena_format(lowering->arena, "'%s'", what),
           contexts[context].place);
    hint(lowering->diagnostics, "%s", contexts[context].hint);
    return false;
}

bool enter_node(struct lowering *lowering, struct location where)
{
    if (lowering->has_given_up)
        return false;
    if (++lowering->graph->nodes > MAX_SYSTEM_NODES || ++lowering->work > MAX_WORK) {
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
        lowering->cost += lowering->open_ended_loops ? MAX_LOOP_TURNS : lowering->loop_turns;
    }
    return !lowering->has_given_up;
}

void leave_node(struct lowering *lowering)
{
    lowering->depth--;
}
