#include "cli/preview/problems.h"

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
    const char *slash = strrchr(diagnostic->file, '/');
    const char *file = slash ? slash + 1 : diagnostic->file;
    const char *source = next_line(diagnostic->text);
    const char *caret = next_line(source);
    size_t marked = strspn(caret, " |");
    marked = caret[marked] == '^' ? marked + strspn(caret + marked, "^~") : 0;
    return (struct problem){
        .is_error = diagnostic->severity == MOTE_ERROR,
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
static size_t find_problem(const struct problems *problems, const char *message,
                           const char *location)
{
    for (size_t i = 0; i < problems->count; i++)
        if (strcmp(problems->items[i].message, message) == 0 &&
            (!location || strcmp(problems->items[i].location, location) == 0))
            return i;
    return problems->count;
}

static void remove_problem(struct problems *problems, size_t index)
{
    problems->errors -= problems->items[index].is_error;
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
    problems->errors += problem.is_error;
}

bool problems_take(struct problems *problems, mote_library *library, const struct problems *known)
{
    size_t errors = 0;
    size_t warnings = 0;
    const mote_diagnostic *diagnostic = NULL;
    while ((diagnostic = mote_library_next_diagnostic(library))) {
        const struct problem problem = describe(diagnostic);
        const size_t duplicate = find_problem(problems, problem.message, problem.location);
        if (duplicate == problems->count) {
            print_diagnostic(diagnostic);
        } else if (duplicate >= errors && duplicate < problems->errors) {
            remove_problem(problems, duplicate);
        } else {
            free_problem(&problem);
            continue;
        }
        size_t index = problems->count;
        if (problem.is_error)
            index = errors++;
        else if (known && find_problem(known, problem.message, NULL) == known->count)
            index = problems->errors + warnings++;
        insert_problem(problems, index, problem);
    }
    return errors + warnings > 0;
}
