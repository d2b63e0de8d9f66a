#include "cli/preview/project.h"

#include "cli/common/array.h"
#include "cli/common/inputs.h"

static void free_problem(const struct problem *problem)
{
    free(problem->place);
    free(problem->message);
    free(problem->hint);
    free(problem->source);
    free(problem->caret);
}

static void free_problems(struct problems *problems)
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
        .place = diagnostic->line
                     ? heap_format("%s:%u:%u", file, diagnostic->line, diagnostic->column)
                     : heap_format("%s", file),
        .message = heap_format("%s", diagnostic->message),
        .hint = heap_format("%s", diagnostic->hint),
        .source = heap_format("%.*s", marked ? (int)strcspn(source, "\n") : 0, source),
        .caret = heap_format("%.*s", (int)marked, caret),
    };
}

/* A null `place` means anywhere. Gives the count if there is none. */
static size_t find_problem(const struct problems *problems, const char *message, const char *place)
{
    for (size_t i = 0; i < problems->count; i++)
        if (strcmp(problems->items[i].message, message) == 0 &&
            (!place || strcmp(problems->items[i].place, place) == 0))
            return i;
    return problems->count;
}

static void remove_problem(struct problems *problems, size_t place)
{
    problems->errors -= problems->items[place].is_error;
    free_problem(&problems->items[place]);
    memmove(problems->items + place, problems->items + place + 1,
            (--problems->count - place) * sizeof *problems->items);
}

static void insert_problem(struct problems *problems, size_t place, struct problem problem)
{
    ARRAY_RESERVE(problems->items, problems->capacity, problems->count + 1);
    memmove(problems->items + place + 1, problems->items + place,
            (problems->count++ - place) * sizeof problem);
    problems->items[place] = problem;
    problems->errors += problem.is_error;
}

/* The errors go before any taken earlier, as they concern what the user has just done. Warnings
 * that are not among `known` go before the other warnings; null means that all are old. */
static void take_problems(struct catalogue *catalogue, const struct problems *known)
{
    struct problems *problems = &catalogue->problems;
    size_t errors = 0;
    size_t warnings = 0;
    const mote_diagnostic *diagnostic = NULL;
    while ((diagnostic = mote_library_next_diagnostic(catalogue->library))) {
        const struct problem problem = describe(diagnostic);
        const size_t twin = find_problem(problems, problem.message, problem.place);
        if (twin == problems->count) {
            print_diagnostic(diagnostic);
        } else if (twin >= errors && twin < problems->errors) {
            remove_problem(problems, twin);
        } else {
            free_problem(&problem);
            continue;
        }
        size_t place = problems->count;
        if (problem.is_error)
            place = errors++;
        else if (known && find_problem(known, problem.message, NULL) == known->count)
            place = problems->errors + warnings++;
        insert_problem(problems, place, problem);
    }
    catalogue->has_news = catalogue->has_news || errors + warnings > 0;
}

size_t catalogue_count(const struct catalogue *catalogue)
{
    size_t count = 0;
    while (mote_library_system(catalogue->library, count))
        count++;
    return count;
}

static bool locate_system(struct catalogue *catalogue)
{
    const char *name = NULL;
    for (size_t i = 0; catalogue->system && (name = mote_library_system(catalogue->library, i));
         i++) {
        if (strcmp(name, catalogue->system) == 0) {
            catalogue->place = i;
            return true;
        }
    }
    return false;
}

static bool compile(struct catalogue *catalogue, const struct problems *known)
{
    bool is_fine = true;
    if (!catalogue->first_system) {
        catalogue->first_system = heap_format("%s", catalogue->system);
        const struct words *assignments = &catalogue->settings->assignments;
        for (size_t i = 0; i < assignments->count && is_fine; i++)
            is_fine = expose_assigned_setting(catalogue->library, catalogue->system,
                                              assignments->items[i]);
    }
    mote_program *program = mote_library_program(catalogue->library, catalogue->system);
    if (program)
        catalogue->program = program;
    take_problems(catalogue, known);
    return is_fine;
}

static void name_system(struct catalogue *catalogue, size_t place)
{
    free(catalogue->system);
    catalogue->system = heap_format("%s", mote_library_system(catalogue->library, place));
    catalogue->place = place;
    catalogue->program = NULL;
}

/* A system that is missing while there are errors is probably just broken, and is waited for.
 * Otherwise it was renamed or removed, and whatever now has its place is chosen. */
static bool settle(struct catalogue *catalogue, const struct problems *known)
{
    if (locate_system(catalogue))
        return compile(catalogue, known);
    if (catalogue->system && catalogue->problems.errors > 0)
        return true;
    const size_t count = catalogue_count(catalogue);
    catalogue->program = NULL;
    if (count == 0)
        return true;
    name_system(catalogue, catalogue->place < count ? catalogue->place : count - 1);
    return compile(catalogue, known);
}

bool catalogue_open(struct catalogue *catalogue, const struct simulation_settings *settings,
                    const char *path)
{
    catalogue->settings = settings;
    catalogue->library = create_library(
        &(struct library_request){&settings->search_paths, .cpu = settings->cpu, .watch = true});
    if (!catalogue->library)
        return false;
    const mote_status status = mote_library_load(catalogue->library, path);
    if (status != MOTE_OK && status != MOTE_ERROR_SCRIPT)
        return report_outcome(catalogue->library, status, "load the scripts");
    take_problems(catalogue, NULL);
    if (settings->system) {
        if (catalogue->problems.errors == 0 &&
            !choose_system(catalogue->library, settings->system, NULL))
            return false;
        catalogue->system = heap_format("%s", settings->system);
    }
    return settle(catalogue, NULL);
}

void catalogue_close(struct catalogue *catalogue)
{
    free_problems(&catalogue->problems);
    free(catalogue->system);
    free(catalogue->first_system);
    mote_library_destroy(catalogue->library);
}

bool catalogue_poll(struct catalogue *catalogue)
{
    if (!mote_library_poll(catalogue->library))
        return false;
    struct problems known = catalogue->problems;
    catalogue->problems = (struct problems){0};
    catalogue->has_news = false;
    take_problems(catalogue, &known);
    settle(catalogue, &known);
    free_problems(&known);
    return true;
}

void catalogue_choose(struct catalogue *catalogue, size_t place)
{
    name_system(catalogue, place);
    compile(catalogue, NULL);
    catalogue->has_news = !catalogue->program;
}

struct simulation_settings catalogue_settings(const struct catalogue *catalogue)
{
    struct simulation_settings settings = *catalogue->settings;
    if (strcmp(catalogue->system, catalogue->first_system) != 0)
        settings.assignments.count = settings.signals.count = 0;
    return settings;
}
