#include "cli/preview/problems.h"

#include "base/path_name.h"
#include "cli/common/heap.h"
#include "cli/common/scripts.h"

static void free_problem(const struct problem *problem)
{
    free(problem->location);
    free(problem->message);
    free(problem->hint);
    free(problem->source);
    free(problem->caret);
}

void problems_free(struct problems *problems)
{
    for (size_t i = 0; i < problems->count; i++)
        free_problem(&problems->items[i]);
    free(problems->items);
    *problems = (struct problems){0};
}

static const char *next_line(const char *text)
{
    text += strcspn(text, "\n");
    return text + (*text == '\n');
}

static struct problem describe(const mote_diagnostic *diagnostic)
{
    const char *file = path_name(diagnostic->file);
    const char *source = next_line(diagnostic->text);
    const char *caret = next_line(source);
    size_t marked = strspn(caret, " |");
    marked = caret[marked] == '^' ? marked + strspn(caret + marked, "^~") : 0;
    return (struct problem){
        .severity = diagnostic->severity,
        .location = diagnostic->line
                        ? heap_format("%s:%u:%u", file, diagnostic->line, diagnostic->column)
                        : heap_format("%s", file),
        .message = heap_format("%s", diagnostic->message),
        .hint = heap_format("%s", diagnostic->hint),
        .source = heap_format("%.*s", marked ? (int)strcspn(source, "\n") : 0, source),
        .caret = heap_format("%.*s", (int)marked, caret),
    };
}

/* Returns its index, or the count if there is none. A null `location` matches any. */
static size_t find_problem(const struct problems *problems, const struct problem *sought,
                           const char *location)
{
    for (size_t i = 0; i < problems->count; i++)
        if (problems->items[i].severity == sought->severity &&
            strcmp(problems->items[i].message, sought->message) == 0 &&
            (!location || strcmp(problems->items[i].location, location) == 0))
            return i;
    return problems->count;
}

static void remove_error(struct problems *problems, size_t index)
{
    problems->errors--;
    free_problem(&problems->items[index]);
    memmove(problems->items + index, problems->items + index + 1,
            (--problems->count - index) * sizeof *problems->items);
}

static void insert_problem(struct problems *problems, size_t index, struct problem problem)
{
    HEAP_RESERVE(problems->items, problems->capacity, problems->count + 1);
    memmove(problems->items + index + 1, problems->items + index,
            (problems->count++ - index) * sizeof problem);
    problems->items[index] = problem;
    problems->errors += problem.severity == MOTE_ERROR;
    problems->notes += problem.severity == MOTE_NOTE;
}

struct index_range {
    size_t start, end;
};

static struct index_range span_of(const struct problems *problems, mote_severity severity)
{
    const size_t first_note = problems->count - problems->notes;
    if (severity == MOTE_ERROR)
        return (struct index_range){0, problems->errors};
    return severity == MOTE_WARNING ? (struct index_range){problems->errors, first_note}
                                    : (struct index_range){first_note, problems->count};
}

bool problems_take(struct problems *problems, mote_library *library, const struct problems *known)
{
    size_t fresh[MOTE_NOTE + 1] = {0}; /* of each severity */
    const mote_diagnostic *diagnostic = NULL;
    while ((diagnostic = mote_library_next_diagnostic(library))) {
        const struct problem problem = describe(diagnostic);
        const size_t duplicate = find_problem(problems, &problem, problem.location);
        if (duplicate == problems->count) {
            print_diagnostic(diagnostic);
        } else if (duplicate >= fresh[MOTE_ERROR] && duplicate < problems->errors) {
            remove_error(problems, duplicate);
        } else {
            free_problem(&problem);
            continue;
        }
        const bool is_fresh = problem.severity == MOTE_ERROR ||
                              (known && find_problem(known, &problem, NULL) == known->count);
        const struct index_range span = span_of(problems, problem.severity);
        insert_problem(problems, is_fresh ? span.start + fresh[problem.severity]++ : span.end,
                       problem);
    }
    return fresh[MOTE_ERROR] + fresh[MOTE_WARNING] + fresh[MOTE_NOTE] > 0;
}
