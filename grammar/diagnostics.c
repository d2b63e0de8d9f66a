#include "grammar/diagnostics.h"

#include "base/characters.h"
#include "base/spelling.h"

#include <stdio.h>

enum { MAX_MESSAGE_BYTES = 400, MAX_SUGGESTED_LENGTH = 64 };

const struct diagnostic_kind diagnostic_kinds[] = {
#define X(name, severity, id, format) [name] = {severity, id, format},
    DIAGNOSTICS(X)
#undef X
};

/* Each severity has its own bound, so that a flood of warnings hides no error. */
static const struct {
    uint32_t count;
    enum diagnostic_id notice;
} bounds[] = {[MOTE_WARNING] = {500, WARNING_TOO_MANY},
              [MOTE_ERROR] = {50, ERROR_TOO_MANY},
              [MOTE_NOTE] = {500, NOTE_TOO_MANY}};

/* A name from a script can be megabytes long. */
PRINTF_LIKE(2, 0)
static void format_briefly(char message[MAX_MESSAGE_BYTES], const char *format, va_list arguments)
{
    const int length = vsnprintf(message, MAX_MESSAGE_BYTES, format, arguments);
    if (length < 0 || length >= MAX_MESSAGE_BYTES)
        memcpy(length < 0 ? message : message + MAX_MESSAGE_BYTES - sizeof "...", "...",
               sizeof "...");
}

static bool is_listed(const struct diagnostics *diagnostics, const struct diagnostic *added)
{
    for (uint32_t i = 0; i < diagnostics->list.count; i++) {
        const struct diagnostic *old = &diagnostics->list.items[i];
        if (old->where.offset == added->where.offset && old->where.source == added->where.source &&
            old->id == added->id && old->is_demoted == added->is_demoted &&
            strcmp(old->message, added->message) == 0)
            return true;
    }
    return false;
}

/* Counts a report, and says whether the list has room for it. */
static bool count_report(struct diagnostics *diagnostics, const struct diagnostic *diagnostic)
{
    const mote_severity severity = severity_of(diagnostic);
    const bool is_error = diagnostic_kinds[diagnostic->id].severity == MOTE_ERROR;
    diagnostics->errors += is_error;
    diagnostics->demoted_errors += is_error && diagnostic->is_demoted;
    diagnostics->was_listed = false;
    return diagnostics->listed[severity] <= bounds[severity].count;
}

static void list(struct diagnostics *diagnostics, struct diagnostic diagnostic)
{
    if (is_listed(diagnostics, &diagnostic))
        return;
    const mote_severity severity = severity_of(&diagnostic);
    const bool is_full = diagnostics->listed[severity] == bounds[severity].count;
    if (is_full) {
        diagnostic.id = bounds[severity].notice;
        diagnostic.message = diagnostic_kinds[diagnostic.id].format;
    }
    diagnostic.message = arena_string(diagnostics->arena, diagnostic.message);
    PUSH(diagnostics->arena, diagnostics->list, diagnostic);
    diagnostics->listed[severity]++;
    diagnostics->was_listed = !is_full;
}

void report(struct diagnostics *diagnostics, struct location where, enum diagnostic_id id, ...)
{
    char message[MAX_MESSAGE_BYTES];
    const struct diagnostic diagnostic = {id, where, message, .is_demoted = diagnostics->demotes};
    if (!count_report(diagnostics, &diagnostic))
        return;
    va_list arguments;
    va_start(arguments, id);
    format_briefly(message, diagnostic_kinds[id].format, arguments);
    va_end(arguments);
    list(diagnostics, diagnostic);
}

void hint(struct diagnostics *diagnostics, const char *format, ...)
{
    if (!diagnostics->was_listed)
        return;
    char text[MAX_MESSAGE_BYTES];
    va_list arguments;
    va_start(arguments, format);
    format_briefly(text, format, arguments);
    va_end(arguments);
    struct diagnostic *last = &diagnostics->list.items[diagnostics->list.count - 1];
    last->hint = arena_string(diagnostics->arena, text);
    last->fix = (struct fix){0};
}

void add_fix(struct diagnostics *diagnostics, struct location where, const char *text)
{
    if (diagnostics->was_listed && observer_of(where))
        diagnostics->list.items[diagnostics->list.count - 1].fix =
            (struct fix){where, arena_string(diagnostics->arena, text)};
}

void fix_word(struct diagnostics *diagnostics, const struct word *word, const char *text)
{
    if (!observer_of(word->where))
        return;
    const struct location bare = {word->where.source, word->where.offset + word->is_quoted,
                                  (uint32_t)strlen(word->text)};
    if (word->where.length == bare.length + 2U * word->is_quoted &&
        strncmp(bare.source->text + bare.offset, word->text, bare.length) == 0)
        add_fix(diagnostics, bare, text);
}

void fix_with_first_line(struct diagnostics *diagnostics, struct location heading, const char *line)
{
    if (!observer_of(heading))
        return;
    const char *text = heading.source->text, *brace = text + heading.offset + heading.length;
    brace += strspn(brace, " \t\r\n");
    if (*brace != '{')
        return;
    const char *first = brace + 1 + strspn(brace + 1, " \t\r\n"), *indent = first;
    while (is_blank(indent[-1]))
        indent--;
    add_fix(diagnostics, (struct location){heading.source, (uint32_t)(first - text), 0},
            arena_format(diagnostics->arena, "%s\n%.*s", line, (int)(first - indent), indent));
}

void hint_spelling(struct diagnostics *diagnostics, const struct word *word, const char *spelling)
{
    hint(diagnostics, "write '%s'", spelling);
    fix_word(diagnostics, word, spelling);
}

void report_again(struct diagnostics *diagnostics, const struct diagnostic *diagnostic)
{
    const struct diagnostic again = {diagnostic->id, diagnostic->where, diagnostic->message,
                                     .is_demoted = diagnostic->is_demoted || diagnostics->demotes};
    if (!count_report(diagnostics, &again))
        return;
    list(diagnostics, again);
    if (diagnostic->hint)
        hint(diagnostics, "%s", diagnostic->hint);
    if (diagnostic->fix.text)
        add_fix(diagnostics, diagnostic->fix.where, diagnostic->fix.text);
}

struct suggestion suggestion_for(const struct word *name, enum symbol_kind kind)
{
    return (struct suggestion){
        .wanted = name->text, .word = *name, .listener = listener_for(name), .kind = kind};
}

void suggestion_offer(struct suggestion *suggestion, const char *name)
{
    suggestion_offer_symbol(suggestion, (struct symbol){suggestion->kind, .name = name});
}

void suggestion_offer_symbol(struct suggestion *suggestion, struct symbol symbol)
{
    if (suggestion->listener)
        suggestion->listener->offer(suggestion->listener, symbol);
    const char *name = symbol.name;
    const size_t wanted_length = strnlen(suggestion->wanted, MAX_SUGGESTED_LENGTH + 1);
    const size_t length = strnlen(name, MAX_SUGGESTED_LENGTH + 1);
    const size_t allowed = smaller(wanted_length / 3, 4);
    if (wanted_length > MAX_SUGGESTED_LENGTH || length > MAX_SUGGESTED_LENGTH ||
        length > wanted_length + allowed || wanted_length > length + allowed ||
        strcmp(name, suggestion->wanted) == 0)
        return;
    const size_t distance = edit_distance(suggestion->wanted, wanted_length, name, length);
    /* Of two that are as near, the shorter is more often meant, as 'sin' rather than 'sinh'. */
    const bool is_better = !suggestion->best || distance < suggestion->distance ||
                           (distance == suggestion->distance && length < strlen(suggestion->best));
    if (distance > allowed || !is_better)
        return;
    suggestion->best = name;
    suggestion->distance = distance;
}

bool hint_suggestion(struct diagnostics *diagnostics, const struct suggestion *suggestion)
{
    const char *best = suggestion->best;
    if (!best)
        return false;
    hint(diagnostics, "did you mean '%s'?", best);
    const bool needs_quotes = !suggestion->word.is_quoted && strpbrk(best, " \t:");
    fix_word(diagnostics, &suggestion->word,
             needs_quotes ? arena_format(diagnostics->arena, "\"%s\"", best) : best);
    return true;
}

void report_declared_twice(struct diagnostics *diagnostics, const struct word *name)
{
    report(diagnostics, name->where, ERROR_DECLARED_TWICE, name->text);
    hint(diagnostics, "rename one of the two, or remove this line");
}

void report_past_limit(struct diagnostics *diagnostics, struct location where, const char *message,
                       uint32_t limit, const char *advice)
{
    report(diagnostics, where, ERROR_PAST_LIMIT, message, limit);
    hint(diagnostics, "%s", advice);
}
