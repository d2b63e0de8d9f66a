/* Errors, warnings and notes, gathered as values. */
#pragma once

#include "grammar/diagnostic_table.h"
#include "grammar/observer.h"
#include "mote_compiler.h"

enum diagnostic_id {
#define X(name, severity, id, format) name,
    DIAGNOSTICS(X)
#undef X
};

extern const struct diagnostic_kind {
    mote_severity severity;
    const char *name, *format;
} diagnostic_kinds[];

/* An edit that does what a hint says. */
struct fix {
    struct location where;
    const char *text; /* to put there; null if there is no fix */
};

struct diagnostic {
    enum diagnostic_id id;
    struct location where;
    const char *message, *hint;
    bool is_demoted; /* it is a note, whatever its kind */
    struct fix fix;
};

static inline mote_severity severity_of(const struct diagnostic *diagnostic)
{
    return diagnostic->is_demoted ? MOTE_NOTE : diagnostic_kinds[diagnostic->id].severity;
}

/* Start one as {.arena = ...}. While `demotes` is set, all that is reported becomes a note. A
 * demoted error still counts in `errors`, since the stage that met it cannot go on. */
struct diagnostics {
    struct arena *arena;
    ARRAY(struct diagnostic) list;
    size_t errors; /* counts even those that the list left out */
    size_t demoted_errors;
    bool demotes;
    bool was_listed;                /* whether the last report is in the list */
    uint32_t listed[MOTE_NOTE + 1]; /* of each severity */
};

/* Whether there is an error that the host will see as one. */
static inline bool has_failing_error(const struct diagnostics *diagnostics)
{
    return diagnostics->errors > diagnostics->demoted_errors;
}

/* The arguments fill the format in the table. A repeat of a listed diagnostic, or one past the
 * limit on their number, is counted but not listed. */
void report(struct diagnostics *diagnostics, struct location where, enum diagnostic_id id, ...);

/* Says what to do about the last report. */
PRINTF_LIKE(2, 3) void hint(struct diagnostics *diagnostics, const char *format, ...);

/* Follows a hint that can be carried out by replacing some text. A later hint drops the fix. */
void add_fix(struct diagnostics *diagnostics, struct location where, const char *text);
/* The same for a word, inside any quotes. A word that came out of a $variable gets no fix. */
void fix_word(struct diagnostics *diagnostics, const struct word *word, const char *text);
/* The same for a line to be put at the start of the block that follows a heading. */
void fix_with_first_line(struct diagnostics *diagnostics, struct location heading,
                         const char *line);
/* Hints "write '...'", with that fix. */
void hint_spelling(struct diagnostics *diagnostics, const struct word *word, const char *spelling);

/* Reports, with its hint, what was first reported elsewhere. */
void report_again(struct diagnostics *diagnostics, const struct diagnostic *diagnostic);

/* Errors that several stages report, each with its hint. */
void report_declared_twice(struct diagnostics *diagnostics, const struct word *name);
void report_past_limit(struct diagnostics *diagnostics, struct location where, const char *message,
                       uint32_t limit, const char *advice);

/* Finds the known name that is closest to a misspelt one. For a name that is in no script,
 * start it as {.wanted = ...}. */
struct suggestion {
    const char *wanted;
    const char *best; /* null while nothing is close */
    size_t distance;
    struct word word;          /* the wanted one, if a script has it */
    struct observer *listener; /* hears every offer; may be null */
    enum symbol_kind kind;     /* of the names that are offered without a declaration */
};

struct suggestion suggestion_for(const struct word *name, enum symbol_kind kind);
void suggestion_offer(struct suggestion *suggestion, const char *name);
void suggestion_offer_symbol(struct suggestion *suggestion, struct symbol symbol);

/* Hints "did you mean ...?", and returns true, if anything was close. */
bool hint_suggestion(struct diagnostics *diagnostics, const struct suggestion *suggestion);
