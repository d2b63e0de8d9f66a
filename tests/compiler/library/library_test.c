/* mote_compiler.h, as a host uses it. */
#define _GNU_SOURCE /* for MAP_ANONYMOUS */

#include "tests/support/outline.h"

#include <sys/mman.h>
#include <unistd.h>

static const char fire[] =
    "particle_system Fire\n{\n    quota 7\n    emitter Point { angle 2.5 }\n}\n";

static mote_status load_text(mote_library *library, const char *name, const char *text)
{
    return mote_library_load_text(library, name, text, strlen(text));
}

static const char *take_diagnostics(mote_library *library)
{
    struct text text = {0};
    for (const mote_diagnostic *next; (next = mote_library_next_diagnostic(library));)
        text_format(outline_arena(), &text, "%s", next->text);
    return text.bytes ? text.bytes : "";
}

static int quota_of(mote_library *library, const char *system)
{
    mote_effect *effect = mote_effect_create(mote_library_program(library, system), NULL);
    assert_non_null(effect);
    const double quota = mote_effect_statistic(effect, MOTE_STATISTIC_QUOTA);
    mote_effect_destroy(effect);
    return (int)quota;
}

static void bad_arguments_are_refused(void **state)
{
    (void)state;
    mote_library *library = mote_library_create(NULL);
    mote_output output;
    assert_int_equal(mote_library_load(NULL, "a"), MOTE_ERROR_ARGUMENT);
    assert_int_equal(mote_library_load(library, NULL), MOTE_ERROR_ARGUMENT);
    assert_int_equal(mote_library_load_text(library, "a", NULL, 1), MOTE_ERROR_ARGUMENT);
    assert_int_equal(mote_library_add_path(library, NULL), MOTE_ERROR_ARGUMENT);
    assert_int_equal(mote_library_expose(library, "a", NULL), MOTE_ERROR_ARGUMENT);
    assert_int_equal(mote_library_check(NULL, NULL), MOTE_ERROR_ARGUMENT);
    assert_int_equal(mote_library_output(library, &(mote_output_desc){.format = 99}, &output),
                     MOTE_ERROR_ARGUMENT);
    assert_null(mote_library_program(library, NULL));
    assert_null(mote_library_system(NULL, 0));
    assert_null(mote_library_type(NULL, 0));
    assert_false(mote_library_poll(NULL) || mote_library_poll(library));
    mote_library_destroy(library);
    mote_library_destroy(NULL);
}

static void notes_reach_only_a_host_that_asks(void **state)
{
    (void)state;
    static const char noted[] =
        "void fade() { }\nparticle_system Lit { emitter Point { colour 1 0 0 } }\n";
    const mote_library_desc desc = {.cpu = "evaluator", .notes = true};
    /* A host that was built before the member existed passes a shorter struct. */
    const size_t sizes[] = {offsetof(mote_library_desc, notes), sizeof desc};
    for (size_t asks = 0; asks < COUNT_OF(sizes); asks++) {
        mote_library *library = mote_library_create_sized(&desc, sizes[asks]);
        assert_int_equal(load_text(library, "a", noted), MOTE_OK);
        assert_non_null(mote_library_program(library, "Lit"));
        const char *first = take_diagnostics(library);
        assert_int_equal(count_lines(first), 6 * asks);
        assert_int_equal(load_text(library, "a", noted), MOTE_OK);
        assert_string_equal(take_diagnostics(library), first);
        mote_library_destroy(library);
    }
}

static void every_refusal_comes_with_a_diagnostic(void **state)
{
    (void)state;
    mote_library *library = mote_library_create(NULL);
    assert_int_equal(mote_library_load(library, "none.particle"), MOTE_ERROR_FILE);
    assert_contains(take_diagnostics(library), "none.particle: error: cannot be read");
    assert_int_equal(mote_library_load(library, ""), MOTE_ERROR_FILE);
    assert_contains(take_diagnostics(library), "cannot be read");
    mote_output output;
    assert_int_equal(mote_library_output(library, NULL, &output), MOTE_ERROR_NOT_FOUND);
    assert_contains(take_diagnostics(library), "no particle_system");

    assert_int_equal(load_text(library, "a", scratch_format("%sBad { a = * }", fire)),
                     MOTE_ERROR_SCRIPT);
    assert_null(mote_library_program(library, "Bad"));
    assert_int_equal(count_lines(take_diagnostics(library)), 3);
    assert_null(mote_library_program(library, "Bad"));
    assert_contains(take_diagnostics(library), "a:6:11: error");
    assert_null(mote_library_program(library, "Frie"));
    assert_contains(take_diagnostics(library), "did you mean 'Fire'?");
    assert_int_equal(quota_of(library, "Fire"), 7);
    mote_library_destroy(library);
}

static void loading_again_replaces_a_program_unless_that_fails(void **state)
{
    (void)state;
    mote_library *library = mote_library_create(NULL);
    assert_int_equal(load_text(library, "a", fire), MOTE_OK);
    const mote_program *program = mote_library_program(library, "Fire");
    assert_int_equal(load_text(library, "a", "Fire { quota 8 }\nSmoke {}"), MOTE_OK);
    assert_int_equal(quota_of(library, "Fire"), 8);
    assert_string_equal(mote_library_system(library, 1), "Smoke");

    assert_int_equal(load_text(library, "a", "Fire { quota 9\n on update { size = nothing } }"),
                     MOTE_ERROR_SCRIPT);
    assert_contains(take_diagnostics(library), "nothing");
    assert_int_equal(load_text(library, "a", ""), MOTE_OK);
    assert_contains(take_diagnostics(library), "[not-reloaded]");
    assert_int_equal(quota_of(library, "Fire"), 8);
    assert_ptr_equal(mote_library_program(library, "Fire"), program);
    mote_library_destroy(library);
}

static void texts_import_each_other_in_any_order(void **state)
{
    (void)state;
    mote_library *library = mote_library_create(NULL);
    assert_int_equal(load_text(library, "fx/a", "import * from base\nA : Base {}"), MOTE_OK);
    assert_contains(take_diagnostics(library), "[missing-import]");
    assert_int_equal(quota_of(library, "A"), 10);
    take_diagnostics(library);
    assert_int_equal(load_text(library, "fx/base", "Base { quota 3 }"), MOTE_OK);
    assert_int_equal(quota_of(library, "A"), 3);
    assert_lacks(take_diagnostics(library), "missing");
    mote_library_destroy(library);
}

static void paths_outlast_a_change_of_the_current_folder(void **state)
{
    (void)state;
    scratch_write("fx/a.particle", "A { quota 3 }");
    mote_library *library = mote_library_create(NULL);
    assert_int_equal(mote_library_load(library, "fx"), MOTE_OK);
    assert_string_equal(mote_library_file(library, 0), "fx/a.particle");
    assert_int_equal(chdir("fx"), 0);
    assert_int_equal(load_text(library, "b", "B {}"), MOTE_OK);
    assert_int_equal(load_text(library, "b", "B { quota 4 }"), MOTE_OK);
    assert_int_equal(chdir(".."), 0);
    assert_int_equal(quota_of(library, "A"), 3);
    mote_library_destroy(library);
}

static bool read_archive(void *context, const char *path,
                         void (*receive)(void *sink, const uint8_t *bytes, size_t size), void *sink)
{
    assert_lacks(path, "..");
    for (const char *const *entry = context; *entry; entry += 2)
        if (strcmp(entry[0], path) == 0) {
            receive(sink, (const uint8_t *)entry[1], strlen(entry[1]));
            return true;
        }
    return false;
}

static void a_host_may_supply_the_files(void **state)
{
    (void)state;
    const char *archive[] = {
        "fx/a.particle",
        "import * from base.particle\nimport * from ../disk.particle\nA : Base { material M }",
        "shared/base.particle",
        "abstract particle_system Base { quota 3 }",
        "looks/m.material",
        "material M { technique { pass { } } }",
        NULL};
    scratch_write("fx/disk.particle", "Disk {}");
    mote_library *library =
        mote_library_create(&(mote_library_desc){.files = {read_archive, archive}});
    assert_int_equal(mote_library_add_path(library, "shared"), MOTE_OK);
    assert_int_equal(mote_library_load(library, "fx/a.particle"), MOTE_OK);
    assert_int_equal(mote_library_load(library, "looks/m.material"), MOTE_OK);
    assert_contains(take_diagnostics(library), "cannot import from '../disk.particle'");
    assert_int_equal(quota_of(library, "A"), 3);
    assert_lacks(take_diagnostics(library), "material");
    assert_null(mote_library_system(library, 1));
    assert_int_equal(mote_library_load(library, "fx/disk.particle"), MOTE_ERROR_FILE);
    mote_library_destroy(library);
}

static void a_setting_is_exposed_before_compiling_or_not_at_all(void **state)
{
    (void)state;
    mote_library *library = mote_library_create(NULL);
    load_text(library, "a", fire);
    assert_int_equal(mote_library_expose(library, "Frie", "Point.angle"), MOTE_ERROR_NOT_FOUND);
    assert_int_equal(mote_library_expose(library, "Fire", "Point.angle"), MOTE_OK);
    mote_effect *effect = mote_effect_create(mote_library_program(library, "Fire"), NULL);
    assert_int_equal(mote_library_expose(library, "Fire", "Point.angle"), MOTE_OK);
    assert_int_equal(mote_library_expose(library, "Fire", "Point.emission_rate"),
                     MOTE_ERROR_ARGUMENT);
    assert_contains(take_diagnostics(library), "[late-exposure]");

    assert_int_equal(load_text(library, "a", "Fire { emitter Point { angle 4 } }"), MOTE_OK);
    mote_library_destroy(library);
    float angle;
    assert_int_equal(mote_effect_step(effect, 0), MOTE_OK);
    assert_int_equal(mote_effect_get(effect, "Point.angle", &angle, 1), MOTE_OK);
    assert_true(angle == 4);
    mote_effect_destroy(effect);
}

static void checking_all_reaches_definitions_that_no_system_uses(void **state)
{
    (void)state;
    mote_library *library = mote_library_create(NULL);
    load_text(library, "a", "const unused = nothing\nA { emitter Point { velocty 1 } }\nB : A {}");
    assert_int_equal(mote_library_check(library, "A"), MOTE_OK);
    assert_int_equal(mote_library_check(library, NULL), MOTE_ERROR_SCRIPT);
    const char *diagnostics = take_diagnostics(library);
    assert_contains(diagnostics, "a:1:16: error");
    assert_contains(diagnostics, "did you mean 'velocity'?");
    assert_int_equal(count_lines(diagnostics), 2 * 3);
    mote_library_destroy(library);
}

static const mote_type_help *type_named(mote_library *library, const char *name)
{
    const mote_type_help *type;
    for (size_t i = 0; (type = mote_library_type(library, i)); i++)
        if (strcmp(type->name, name) == 0)
            return type;
    fail_msg("there is no type %s", name);
    return NULL;
}

static const char *describe(const mote_type_help *type, const char *name)
{
    for (size_t i = 0; i < type->setting_count; i++) {
        const mote_setting_help *setting = type->settings[i];
        if (strcmp(setting->name, name) == 0)
            return scratch_format("%s|%s|%s", setting->declaration, setting->meaning,
                                  setting->declared_by);
    }
    return "nothing";
}

static void types_are_described_by_their_comments(void **state)
{
    (void)state;
    mote_library *library = mote_library_create(NULL);
    assert_true(type_named(library, "Box")->is_emitter);
    load_text(library, "a",
              "// Not this.\r\n\r\n// Slows\r\n// things.\r\nabstract affector_type Slow\r\n{\r\n"
              "    // How much.\r\n    setting amount = 1   range 0 2\r\n"
              "    setting vec3 axis = vec3(1) // Which way.\r\n    setting bare = 0\r\n}\r\n"
              "affector_type Slower : Slow { setting amount = 2 }\r\nemitter_type Jet { }");
    const mote_type_help *type = type_named(library, "Slow");
    assert_true(type->is_abstract && !type->is_emitter);
    assert_string_equal(type->meaning, "Slows things.");
    assert_string_equal(type->base, "Affector");
    assert_string_equal(describe(type, "amount"), "= 1 range 0 2|How much.|Slow");
    assert_string_equal(describe(type, "bare"), "= 0||Slow");
    type = type_named(library, "Slower");
    assert_string_equal(describe(type, "amount"), "= 2|How much.|Slower");
    assert_string_equal(describe(type, "axis"), "= vec3(1)|Which way.|Slow");
    type = type_named(library, "Jet");
    assert_string_equal(type->base, "Point");
    assert_string_not_equal(describe(type, "emission_rate"), "nothing");
    mote_library_destroy(library);
}

static void a_german_locale_changes_no_number_in_a_script(void **state)
{
    (void)state;
    if (!enter_german_locale())
        skip();
    mote_library *library = mote_library_create(NULL);
    load_text(
        library, "a",
        "A { emitter Point {\n emission_rate 1\n duration -1\n position 1.5 0 0\n velocity 0 }\n"
        " on spawn { position.y = 0.25 } }");
    mote_effect *effect = mote_effect_create(mote_library_program(library, "A"), NULL);
    assert_int_equal(mote_effect_step(effect, 0.1F), MOTE_OK);
    float position[3];
    size_t count;
    assert_int_equal(mote_effect_read(effect, "position", position, 3, &count), MOTE_OK);
    assert_true(count == 1 && position[0] == 1.5F && position[1] == 0.25F);
    mote_effect_destroy(effect);
    mote_library_destroy(library);
}

struct heap {
    long blocks, until_failure;
};

static void *failing_reallocate(void *context, void *block, size_t size)
{
    struct heap *heap = context;
    if (size == 0) {
        heap->blocks--;
        free(block);
        return NULL;
    }
    if (heap->until_failure-- == 0)
        return NULL;
    heap->blocks += !block;
    return realloc(block, size);
}

static void a_load_that_runs_out_of_memory_changes_nothing(void **state)
{
    (void)state;
    /* Each file needs blocks of its own, so that a load can fail between any two. */
    for (int i = 0; i < 4; i++)
        scratch_write(
            scratch_format("fx/%d.particle", i),
            scratch_format("import * from base\nS%d : Base {}\nstray\n//%0600000d", i, 0));
    scratch_write("fx/base", "Base { quota 3 }");
    long failure = 0;
    for (bool has_failed = true; has_failed; failure++) {
        struct heap heap = {0, -1};
        mote_library *library =
            mote_library_create(&(mote_library_desc){.allocator = {failing_reallocate, &heap}});
        heap.until_failure = failure;
        for (int round = 0; round < 2; round++) {
            const mote_status status = mote_library_load(library, "fx");
            assert_int_equal(mote_library_system(library, 0) != NULL,
                             status == MOTE_OK || round > 0);
            if (status != MOTE_OK)
                assert_true(status == MOTE_ERROR_MEMORY &&
                            mote_library_load(library, "fx") == MOTE_OK);
            assert_string_equal(mote_library_system(library, 4), "Base");
            assert_null(mote_library_system(library, 5));
            assert_int_equal(count_lines(take_diagnostics(library)), 4 * 3);
        }
        has_failed = heap.until_failure < 0;
        mote_library_destroy(library);
        assert_int_equal(heap.blocks, 0);
    }
    assert_true(failure > 10);
}

static char *reserve_addresses(size_t size)
{
    char *start = mmap(NULL, size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    assert_ptr_not_equal(start, MAP_FAILED);
    return start;
}

/* Leaves one free page 4 GB from the next, so that a JIT which maps code and constants separately
 * puts them out of each other's reach. */
static void code_runs_however_far_it_is_from_its_constants(void **state)
{
    (void)state;
    static char *plugs[1 << 16];
    const size_t page = (size_t)sysconf(_SC_PAGESIZE), gulf_size = (size_t)4 << 30;
    mote_library *library = mote_library_create(NULL);
    assert_int_equal(load_text(library, "fire.particle", fire), MOTE_OK);
    assert_int_equal(load_text(library, "far.particle", "Far { emitter Box { angle 30 } }"),
                     MOTE_OK);
    assert_int_equal(quota_of(library, "Fire"), 7);
    char *gulf = reserve_addresses(gulf_size);
    size_t count = 0;
    do
        plugs[count++] = reserve_addresses(page);
    while ((uintptr_t)plugs[count - 1] > (uintptr_t)gulf && count < COUNT_OF(plugs));
    munmap(gulf + gulf_size - page, page);

    mote_effect *effect = mote_effect_create(mote_library_program(library, "Far"), NULL);
    assert_int_equal(mote_effect_prewarm(effect, 0.55F), MOTE_OK);
    assert_int_equal(mote_effect_count(effect), 5);
    mote_effect_destroy(effect);
    mote_library_destroy(library);
    munmap(gulf, gulf_size - page);
    while (count)
        munmap(plugs[--count], page);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(code_runs_however_far_it_is_from_its_constants),
        OUTLINE_TEST(bad_arguments_are_refused),
        OUTLINE_TEST(notes_reach_only_a_host_that_asks),
        OUTLINE_TEST(every_refusal_comes_with_a_diagnostic),
        OUTLINE_TEST(loading_again_replaces_a_program_unless_that_fails),
        OUTLINE_TEST(texts_import_each_other_in_any_order),
        OUTLINE_TEST(paths_outlast_a_change_of_the_current_folder),
        OUTLINE_TEST(a_host_may_supply_the_files),
        OUTLINE_TEST(a_setting_is_exposed_before_compiling_or_not_at_all),
        OUTLINE_TEST(checking_all_reaches_definitions_that_no_system_uses),
        OUTLINE_TEST(types_are_described_by_their_comments),
        OUTLINE_TEST(a_german_locale_changes_no_number_in_a_script),
        OUTLINE_TEST(a_load_that_runs_out_of_memory_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
