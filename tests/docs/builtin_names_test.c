/* The lists of built-in names that the highlighters keep are those of the compiler. */
#include "compiler/library/library.h"
#include "compiler/workspace/loading.h"
#include "grammar/observer.h"
#include "tests/support/support.h"

#include <string.h>

/* HERE stands in each kind of code that has names of its own. */
static const char script[] = "image Picture { colour = HERE }\n"
                             "mesh Shape { vertex = vec3(0)\n normal = HERE }\n"
                             "particle_system Effect {\n"
                             "    emitter Point { }\n"
                             "    on spawn { size = HERE }\n"
                             "    on pixel { pixel = HERE }\n"
                             "}\n";

/* A set of names is written " one two ". */
static bool has_name(const char *names, const char *name)
{
    return strstr(names, scratch_format(" %s ", name)) != NULL;
}

static const char *next_name(const char **names)
{
    *names += strspn(*names, " ");
    const int length = (int)strcspn(*names, " ");
    *names += length;
    return length ? scratch_format("%.*s", length, *names - length) : NULL;
}

struct collector {
    struct observer observer;
    const char *names;
};

static void collect(struct observer *observer, struct symbol symbol)
{
    struct collector *collector = (struct collector *)observer;
    if (symbol.kind == SYMBOL_VARIABLE && !has_name(collector->names, symbol.name))
        collector->names = scratch_format("%s%s ", collector->names, symbol.name);
}

static void ignore_use(struct observer *observer, const struct word *name, struct symbol symbol)
{
    (void)observer, (void)name, (void)symbol;
}

static void ignore_colour(struct observer *observer, const struct expression *code)
{
    (void)observer, (void)code;
}

static const char *compilers_names(void)
{
    struct collector collector = {
        {ignore_use, collect, .colour_code = ignore_colour, .marker = "HERE"}, " self parent "};
    mote_library *library = mote_library_create(NULL);
    workspace_observe(library->current->workspace, &collector.observer);
    mote_library_load_text(library, "a.particle", script, strlen(script));
    mote_library_check(library, NULL);
    mote_library_destroy(library);
    return collector.names;
}

static void assert_includes(const char *names, const char *wanted, const char *owner)
{
    for (const char *name; (name = next_name(&wanted));)
        if (!has_name(names, name))
            fail_msg("%s has no name '%s'", owner, name);
}

/* `filter` is a script for sed, which prints the file's names. */
static void assert_lists_all(const char *file, const char *filter)
{
    const char *names = compilers_names();
    const char *listed = scratch_format(
        " %s", run_shell("sed -En '%s' '%s' | tr '|\\n' '  '", filter, project_path(file)).out);
    /* Constants have a colour of their own. */
    assert_includes(scratch_format(" true false infinity%s", listed), names, file);
    assert_includes(names, listed, "the compiler");
}

static void the_grammar_of_vs_code_and_the_playground_has_them(void **state)
{
    (void)state;
    assert_lists_all("editors/vscode/mote.tmLanguage.json",
                     "/variable.language.mote/{n; s/.*[(](.*)[)].*/\\1/p;}");
}

static void vims_syntax_has_them(void **state)
{
    (void)state;
    assert_lists_all("editors/vim/syntax/mote.vim", "s/^syntax keyword moteBuiltIn contained//p");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(the_grammar_of_vs_code_and_the_playground_has_them),
        SCRATCH_TEST(vims_syntax_has_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
