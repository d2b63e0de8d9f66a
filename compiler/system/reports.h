/* Errors that several stages report, each with its hint. */
#pragma once

#include "grammar/diagnostics.h"

static inline void report_declared_twice(struct diagnostics *diagnostics, const struct word *name)
{
    report(diagnostics, name->where, ERROR_DECLARED_TWICE, name->text);
    hint(diagnostics, "rename one of the two, or remove this line");
}

static inline void report_past_limit(struct diagnostics *diagnostics, struct location where,
                                     const char *message, uint32_t limit, const char *advice)
{
    report(diagnostics, where, ERROR_PAST_LIMIT, message, limit);
    hint(diagnostics, "%s", advice);
}
