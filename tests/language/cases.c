#include "tests/language/cases.h"

#include "tests/language/scenario.h"
#include "tests/support/support.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_CASES = 1024, MAX_COMMANDS = 256, MAX_MARKS = 64 };

static const char case_sign[] = "\n// case: ";

/* A case's script is the top of its file, then the case's lines, which keep their numbers. */
struct test_case {
    const char *path;
    const char *file_text, *start, *end;
    mote_device *device;
};

/* A diagnostic that a row of carets asks for. */
struct mark {
    unsigned line, column, length;
    const char *id, *words;
    bool is_seen;
};

struct expectations {
    struct command commands[MAX_COMMANDS];
    struct mark marks[MAX_MARKS];
    size_t command_count, mark_count;
    const char *steps;
};

static const char *script_of(const struct test_case *test)
{
    const char *top_end = strstr(test->file_text, case_sign);
    char *script = strndup(test->file_text, (size_t)(test->end - test->file_text));
    assert_non_null(script);
    for (const char *place = top_end; place < test->start; place++)
        script[place - test->file_text] = *place == '\n' ? '\n' : ' ';
    const char *kept = scratch_format("%s\n", script);
    free(script);
    return kept;
}

/* ---- The notation -------------------------------------------------------------------------- */

static void add_commands(struct expectations *expected, struct command line)
{
    for (const char *rest = line.text; *(rest += strspn(rest, "; "));) {
        const size_t length = strcspn(rest, ";");
        line.text = scratch_format("%.*s", (int)length, rest);
        rest += length;
        assert_true(expected->command_count < MAX_COMMANDS);
        if (strncmp(line.text, "dt ", strlen("dt ")) == 0)
            expected->steps = line.text + strlen("dt ");
        else
            expected->commands[expected->command_count++] = line;
    }
}

/* `attribute NAME = ... //= VALUES` is short for `at 1/60; each NAME = VALUES`. */
static const char *expand_value(const char *line, const char *values)
{
    const char *end = strstr(line, " = ");
    const char *name = end;
    assert_non_null(end);
    while (name > line && name[-1] != ' ')
        name--;
    return scratch_format("at 1/60; each %.*s =%s", (int)(end - name), name, values);
}

static struct mark read_mark(const char *line, unsigned marked_line)
{
    const char *caret = strchr(line, '^');
    const size_t length = strspn(caret, "^~");
    const char *id = caret + length + 1;
    const char *words = id + strcspn(id, ":");
    return (struct mark){.line = marked_line,
                         .column = (unsigned)(caret - line) + 1,
                         .length = (unsigned)length,
                         .id = scratch_format("%.*s", (int)(words - id), id),
                         .words = words + strspn(words, ": ")};
}

static void read_expectations(struct expectations *expected, const char *path, const char *script)
{
    unsigned marked_line = 0;
    for (unsigned number = 1; *script; number++) {
        const char *line = scratch_format("%.*s", (int)strcspn(script, "\n"), script);
        const char *comment = strstr(line, "//") ? strstr(line, "//") + 2 : "";
        script += strlen(line) + 1;
        if (comment[strspn(comment, " ")] == '^') {
            assert_true(expected->mark_count < MAX_MARKS);
            expected->marks[expected->mark_count++] = read_mark(line, marked_line);
            continue;
        }
        marked_line = number;
        if (*comment == '>')
            add_commands(expected, (struct command){path, number, comment + 1});
        else if (*comment == '=')
            add_commands(expected, (struct command){path, number, expand_value(line, comment + 1)});
    }
}

/* ---- Diagnostics --------------------------------------------------------------------------- */

static bool is_marked(struct expectations *expected, const mote_diagnostic *found)
{
    for (size_t i = 0; i < expected->mark_count; i++) {
        struct mark *mark = &expected->marks[i];
        if (mark->line == found->line && mark->column == found->column &&
            (mark->length == 1 || mark->length == found->length) &&
            strcmp(mark->id, found->id) == 0 && *found->hint &&
            (strstr(found->message, mark->words) || strstr(found->hint, mark->words))) {
            mark->is_seen = true;
            return true;
        }
    }
    return false;
}

static unsigned compare_diagnostics(struct expectations *expected, mote_library *library,
                                    const char *path)
{
    unsigned failures = 0;
    for (const mote_diagnostic *found; (found = mote_library_next_diagnostic(library));) {
        if (is_marked(expected, found))
            continue;
        fprintf(stderr, "not expected, or without a hint: %s", found->text);
        failures++;
    }
    for (size_t i = 0; i < expected->mark_count; i++) {
        const struct mark *mark = &expected->marks[i];
        if (!mark->is_seen)
            fprintf(stderr, "%s:%u:%u: missing: %s\n", path, mark->line, mark->column, mark->id);
        failures += !mark->is_seen;
    }
    return failures;
}

/* ---- Running ------------------------------------------------------------------------------- */

static unsigned play_at_each_step_length(mote_library *const libraries[ENGINE_COUNT],
                                         const struct expectations *expected, mote_device *device)
{
    unsigned failures;
    const char *rest = expected->steps;
    do {
        double dt = 0;
        if (!scenario_read_number(&rest, &dt))
            fail_msg("'dt %s' is not a list of numbers", expected->steps);
        failures =
            scenario_play(libraries, device, expected->commands, expected->command_count, dt);
    } while (!failures && rest[strspn(rest, " ")]);
    return failures;
}

static void run_case(void **state)
{
    const struct test_case *test = *state;
    const char *script = script_of(test);
    struct expectations expected = {.steps = "1/60"};
    read_expectations(&expected, test->path, script);
    assert_true(expected.command_count + expected.mark_count > 0);

    mote_library *libraries[ENGINE_COUNT];
    for (size_t i = 0; i < ENGINE_COUNT; i++) {
        const char *cpu = i == ENGINE_EVALUATOR ? "evaluator:baseline" : NULL;
        libraries[i] = mote_library_create(&(mote_library_desc){
            .cpu = test->device ? "evaluator" : cpu, .gpu = test->device && i == ENGINE_TESTED});
        mote_library_load_text(libraries[i], test->path, script, strlen(script));
    }
    mote_library_check(libraries[ENGINE_EVALUATOR], NULL);
    unsigned failures = compare_diagnostics(&expected, libraries[ENGINE_EVALUATOR], test->path);
    if (!failures && expected.command_count)
        failures = play_at_each_step_length(libraries, &expected, test->device);
    for (size_t i = 0; i < ENGINE_COUNT; i++)
        mote_library_destroy(libraries[i]);
    assert_int_equal(failures, 0);
}

int run_language_cases(const char *pattern, mote_device *device)
{
    static struct test_case cases[MAX_CASES];
    static struct CMUnitTest tests[MAX_CASES];
    size_t count = 0;
    glob_t files;
    if (glob(project_path("tests/language/*.particle"), 0, NULL, &files) != 0)
        return EXIT_FAILURE;
    for (size_t i = 0; i < files.gl_pathc; i++) {
        const char *path = files.gl_pathv[i];
        const char *topic = strrchr(path, '/') + 1;
        const char *text = scratch_read(path, NULL);
        if (!strstr(text, case_sign)) {
            fprintf(stderr, "%s has no case\n", path);
            abort();
        }
        for (const char *start = text; (start = strstr(start + 1, case_sign)); count++) {
            if (count == MAX_CASES)
                abort();
            const char *title = start + strlen(case_sign);
            const char *next = strstr(title, case_sign);
            cases[count] =
                (struct test_case){path, text, start, next ? next : strchr(title, 0), device};
            tests[count] =
                (struct CMUnitTest){.name = scratch_format("%.*s: %.*s", (int)strcspn(topic, "."),
                                                           topic, (int)strcspn(title, "\n"), title),
                                    .test_func = run_case,
                                    .initial_state = &cases[count]};
        }
    }
    if (pattern)
        cmocka_set_test_filter(pattern);
    const int failures = _cmocka_run_group_tests("language", tests, count, NULL, NULL);
    globfree(&files);
    return failures != 0;
}
