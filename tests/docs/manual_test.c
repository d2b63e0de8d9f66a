/* Every example in the documents compiles without a diagnostic, and mote(5) leaves nothing out. */
#include "mote_compiler.h"
#include "tests/support/support.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>

static const char *manual(void)
{
    assert_non_null(getenv("MOTE_BUILD"));
    return scratch_read(scratch_format("%s/man/mote.5", getenv("MOTE_BUILD")), NULL);
}

static bool defines_something(const char *example)
{
    static const char *const starts[] = {"\nparticle_system ", "\nmaterial ", "\nimage ",
                                         "\nemitter_type ",    "\nfunction ", "\naffector_type "};
    for (size_t i = 0; i < sizeof starts / sizeof *starts; i++)
        if (strstr(example, starts[i]))
            return true;
    return false;
}

/* An example that defines nothing is the inside of a system. */
static void check_example(const char *path, const char *example)
{
    const char *script =
        defines_something(example)
            ? example
            : scratch_format(
                  "particle_system Example\n{\nquota 5000\nmaterial BaseWhiteNoLighting%s}\n",
                  example);
    mote_library *library = mote_library_create(&(mote_library_desc){.notes = true});
    mote_library_load_text(library, path, script, strlen(script));
    mote_library_check(library, NULL);
    const mote_diagnostic *diagnostic = mote_library_next_diagnostic(library);
    if (diagnostic)
        fail_msg("%s%s", script, diagnostic->text);
    for (size_t i = 0; mote_library_system(library, i); i++)
        assert_non_null(mote_library_program(library, mote_library_system(library, i)));
    mote_library_destroy(library);
}

static size_t check_examples(const char *path, const char *text, const char *opening,
                             const char *closing)
{
    size_t count = 0;
    for (; (text = strstr(text, opening)); count++) {
        text += strlen(opening) - 1;
        const char *end = strstr(text, closing);
        assert_non_null(end);
        check_example(path, scratch_format("%.*s\n", (int)(end - text), text));
    }
    return count;
}

static void the_manuals_examples_compile(void **state)
{
    (void)state;
    assert_true(check_examples("mote.5", manual(), "\n.EX\n", "\n.EE\n") > 0);
}

static void the_documents_examples_compile(void **state)
{
    (void)state;
    glob_t files;
    size_t count = 0;
    assert_int_equal(glob(project_path("docs/*.md"), 0, NULL, &files), 0);
    glob(project_path("*.md"), GLOB_APPEND, NULL, &files);
    for (size_t i = 0; i < files.gl_pathc; i++)
        count += check_examples(files.gl_pathv[i], scratch_read(files.gl_pathv[i], NULL),
                                "\n```mote\n", "\n```");
    globfree(&files);
    assert_true(count > 0);
}

static void the_manual_has_every_stock_type_and_setting(void **state)
{
    (void)state;
    const char *text = manual();
    mote_library *library = mote_library_create(NULL);
    assert_non_null(mote_library_type(library, 0));
    const mote_type_help *type;
    for (size_t i = 0; (type = mote_library_type(library, i)); i++) {
        assert_contains(
            text, scratch_format("%s %s", type->is_emitter ? "emitter" : "affector", type->name));
        for (size_t k = 0; k < type->setting_count; k++)
            assert_contains(text, scratch_format("\\fB%s\\fR", type->settings[k]->name));
    }
    mote_library_destroy(library);
}

static void the_manual_has_every_public_function(void **state)
{
    (void)state;
    static const char sign[] = "\nfunction ";
    const char *text = manual();
    size_t count = 0;
    glob_t files;
    assert_int_equal(glob(project_path("compiler/prelude/*.particle"), 0, NULL, &files), 0);
    for (size_t i = 0; i < files.gl_pathc; i++) {
        for (const char *name = scratch_read(files.gl_pathv[i], NULL); (name = strstr(name, sign));
             count++) {
            name += strlen(sign);
            if (*name != '_')
                assert_contains(text,
                                scratch_format("\\fB%.*s\\fR", (int)strcspn(name, "("), name));
        }
    }
    globfree(&files);
    assert_true(count > 0);
}

/* The script is `opening`, then many times `before`, a number and `after`, then `closing`. */
static const struct limit {
    const char *as_stated;
    unsigned most;
    const char *opening, *before, *after, *closing;
} limits[] = {
    {"256 emitters", 256, "particle_system T {\n", "group g", " { }\n", "}"},
    {"1,024 handlers", 1024, "particle_system T {\n", "system on time ", " { }\n", "}"},
    {"256 params", 256, "particle_system T {\n", "param p", " = 0\n", "}"},
    {"64 children", 64, "particle_system T {\n", "particle_system C", " { }\n", "}"},
    {"256 settings", 256 - 2, "affector_type A {\n", "setting s", " = 0\n", "}"}, /* 2 inherited */
    {"1,024 local names", 1024, "function f() {\n", "let v", " = 0\n", "}"},
    {"64 numbers", 64, "particle_system T { on update { notify n(", "", ",", ") } }"},
};

static bool is_past_limit(const struct limit *limit, unsigned count)
{
    const char *script = limit->opening;
    for (unsigned i = 0; i < count; i++)
        script = scratch_format("%s%s%u%s", script, limit->before, i, limit->after);
    script = scratch_format("%s%s", script, limit->closing);
    mote_library *library = mote_library_create(NULL);
    mote_library_load_text(library, "limit.particle", script, strlen(script));
    mote_library_check(library, NULL);
    const mote_diagnostic *diagnostic = mote_library_next_diagnostic(library);
    if (diagnostic)
        assert_contains(diagnostic->text, "[limit]");
    mote_library_destroy(library);
    return diagnostic != NULL;
}

static void the_manuals_limits_are_the_compilers(void **state)
{
    (void)state;
    for (size_t i = 0; i < sizeof limits / sizeof *limits; i++) {
        assert_contains(manual(), limits[i].as_stated);
        assert_false(is_past_limit(&limits[i], limits[i].most));
        assert_true(is_past_limit(&limits[i], limits[i].most + 1));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(the_manuals_examples_compile),
        SCRATCH_TEST(the_documents_examples_compile),
        SCRATCH_TEST(the_manual_has_every_stock_type_and_setting),
        SCRATCH_TEST(the_manual_has_every_public_function),
        SCRATCH_TEST(the_manuals_limits_are_the_compilers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
