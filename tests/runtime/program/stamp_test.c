/* The stamp that tells an object file's release, and the rule that derives it. */
#include "tests/support/support.h"

#include "runtime/program/description.h"

#include <stdlib.h>
#include <string.h>

#define CHECKSUM_HEADER "runtime/program/contract_checksum.h"

/* Runs the build's own rule on the copy of the sources, and gives the header that it leaves. */
static const char *make_header(void)
{
    assert_exit(run_shell("MAKEFLAGS= make -f runtime/program/stamp.am srcdir=. "
                          "MKDIR_P='mkdir -p' " CHECKSUM_HEADER),
                0);
    return scratch_read(CHECKSUM_HEADER, NULL);
}

static void copy_sources(void)
{
    assert_exit(
        run_shell(
            "cp -R \"$MOTE_SOURCE/base\" \"$MOTE_SOURCE/include\" \"$MOTE_SOURCE/runtime\" . && "
            "chmod -R u+w . && rm -f " CHECKSUM_HEADER " && touch Makefile"),
        0);
}

/* All other files are dated back, so that only a dependency on this one can remake the header. */
static bool edit_changes_stamp(const char *path)
{
    const char *before = make_header();
    assert_exit(run_shell("find . -exec touch -t 200001010000 {} + && echo >>'%s'", path), 0);
    return strcmp(make_header(), before) != 0;
}

static void the_stamp_is_that_of_the_sources_wherever_they_are(void **state)
{
    (void)state;
    copy_sources();
    assert_contains(make_header(), "\"" CONTRACT_CHECKSUM "\"");
    assert_contains(DESCRIPTION_STAMP, CONTRACT_CHECKSUM);
}

static void an_edit_to_the_contract_changes_the_stamp(void **state)
{
    (void)state;
    copy_sources();
    make_header();
    /* The compiler lists the headers, so that one which joins the contract cannot be forgotten. */
    const struct outcome headers =
        run_shell("$MOTE_CC -MM -I. -Iinclude runtime/program/cpu_level.h");
    assert_exit(headers, 0);
    assert_contains(headers.out, "description.h");
    assert_contains(headers.out, "kernel.h");
    assert_contains(headers.out, "mote.h");
    char *list = strdup(strchr(headers.out, ':') + 1);
    for (const char *path = strtok(list, " \\\n"); path; path = strtok(NULL, " \\\n"))
        if (!strstr(path, CHECKSUM_HEADER) && !edit_changes_stamp(path))
            fail_msg("the stamp does not follow %s", path);
    free(list);
    assert_true(edit_changes_stamp("runtime/cpu/grid.c"));
    assert_false(edit_changes_stamp("runtime/draw/camera.c"));
}

static void an_object_with_another_stamp_is_refused(void **state)
{
    (void)state;
    static const mote_embedded others[] = {{.stamp = "mote 0.1.0/3"},
                                           {.stamp = DESCRIPTION_STAMP "0"}};
    mote_status status;
    for (size_t i = 0; i < sizeof others / sizeof *others; i++) {
        assert_null(mote_program_load(&others[i], &status));
        assert_int_equal(status, MOTE_ERROR_VERSION);
    }
    /* With our stamp it gets as far as having no kernels. */
    assert_null(mote_program_load(&(mote_embedded){.stamp = DESCRIPTION_STAMP}, &status));
    assert_int_equal(status, MOTE_ERROR_CPU);
}

static void a_search_by_name_passes_on_a_stale_object_for_loading_to_refuse(void **state)
{
    (void)state;
    static const struct description fire = {.name = "Fire"};
    static const mote_embedded fresh = {DESCRIPTION_STAMP, .description = &fire},
                               stale = {"mote 0.1.0/3", .description = &fire};
    const mote_embedded *const both[] = {&stale, &fresh, NULL};
    assert_string_equal(mote_embedded_name(&fresh), "Fire");
    assert_null(mote_embedded_name(&stale));
    assert_null(mote_embedded_name(NULL));
    assert_ptr_equal(mote_embedded_find(both, "Fire"), &fresh);
    assert_ptr_equal(mote_embedded_find(both, "Smoke"), &stale);
    assert_null(mote_embedded_find(both + 1, "Smoke"));
    assert_null(mote_embedded_find(both, NULL));
    assert_null(mote_embedded_find(NULL, "Fire"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(the_stamp_is_that_of_the_sources_wherever_they_are),
        SCRATCH_TEST(an_edit_to_the_contract_changes_the_stamp),
        cmocka_unit_test(an_object_with_another_stamp_is_refused),
        cmocka_unit_test(a_search_by_name_passes_on_a_stale_object_for_loading_to_refuse),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
