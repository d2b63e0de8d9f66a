/* Ogre-next's files, Particle Universe's, and archives, as a host that asks for notes meets them.
 */
#include "base/memory.h"
#include "mote_compiler.h"
#include "runtime/program/version.h"
#include "tests/support/deadline.h"
#include "tests/support/support.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define ZIP "PK\3\4\n\0\0\0\0\0fire.particle"
#define UNIVERSE "system Puff\n{\ntechnique\n{\nemitter Point { emission_rate 50 }\n}\n}\n"
#define ADDED(name) "material " name " { technique { pass { scene_blend add } } }\n"

static mote_library *library;

static int leave(void **state)
{
    mote_library_destroy(library);
    library = NULL;
    return scratch_leave(state);
}

static void start(bool watch)
{
    mote_library_destroy(library);
    library = mote_library_create(
        &(mote_library_desc){.cpu = "evaluator", .notes = true, .watch = watch});
}

static const char *messages(void)
{
    const char *all = "";
    for (const mote_diagnostic *next; (next = mote_library_next_diagnostic(library));)
        all = scratch_format("%s%s", all, next->text);
    return all;
}

struct verdict {
    const char *messages;
    bool has_failed;
};

/* As `mote check` does. The second path may be null. */
static struct verdict check(const char *path, const char *second)
{
    start(false);
    bool has_failed = mote_library_load(library, path) != MOTE_OK;
    has_failed |= second && mote_library_load(library, second) != MOTE_OK;
    has_failed |= mote_library_check(library, NULL) != MOTE_OK;
    return (struct verdict){messages(), has_failed};
}

/* Returns the notes. */
static const char *check_strictly(const char *path, const char *second)
{
    const struct verdict verdict = check(path, second);
    assert_lacks(verdict.messages, "warning:");
    assert_lacks(verdict.messages, "error:");
    assert_false(verdict.has_failed);
    return verdict.messages;
}

static const char *systems(void)
{
    const char *all = "", *name;
    for (size_t i = 0; (name = mote_library_system(library, i)); i++)
        all = scratch_format("%s%s%s", all, i ? ", " : "", name);
    return all;
}

static const struct layer_description *layer_of(const char *system)
{
    mote_program *program = mote_library_program(library, system);
    assert_non_null(program);
    return &atomic_load(&program->newest)->description->layers[0];
}

static const mote_pass *pass_of(const char *system)
{
    return layer_of(system)->material->passes[0];
}

static bool is_additive(const char *system)
{
    return pass_of(system)->colour_blend.destination == MOTE_FACTOR_ONE;
}

static void write_zip(const char *path)
{
    scratch_write_bytes(path, ZIP, sizeof ZIP);
}

/* ---- .particle2 ---- */

static void a_folder_lists_particle2_systems_last(void **state)
{
    (void)state;
    scratch_write("fx/a.particle2", "particle_system A { }");
    scratch_write("fx/deep/b.PARTICLE2", "particle_system B { }");
    scratch_write("fx/.hidden.particle2", "particle_system Hidden { }");
    assert_string_equal(check_strictly("fx", NULL), "");
    scratch_write("fx/z.particle", "particle_system Z { }");
    assert_string_equal(check_strictly("fx", NULL), "");
    assert_string_equal(systems(), "Z, A, B");
}

static void a_particle_file_wins_wherever_and_whenever_it_is_loaded(void **state)
{
    (void)state;
    scratch_write("all/new/a.particle2", "particle_system T { quota 2 }");
    scratch_write("all/old/z.particle", "particle_system T { quota 1 }");
    static const char *const orders[][2] = {{"all", NULL},
                                            {"all/new", "all/old"},
                                            {"all/old", "all/new"},
                                            {"all/new", "all/old/z.particle"}};
    for (size_t i = 0; i < COUNT_OF(orders); i++) {
        assert_contains(check_strictly(orders[i][0], orders[i][1]),
                        "a.particle2:1:17: note: 'T' is left out");
        assert_string_equal(systems(), "T");
        assert_int_equal(layer_of("T")->quota, 1);
    }
    check_strictly("all/new", NULL);
    assert_int_equal(layer_of("T")->quota, 2);
    assert_int_equal(mote_library_load(library, "all/old"), MOTE_OK);
    assert_int_equal(layer_of("T")->quota, 1);
}

static void problems_are_notes_in_a_folder_and_real_in_a_named_file(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"particle_system B { quotta 1 }", "[unknown-setting]"},
        {"particle_system B { on update { size = ( } }", "[syntax]"},
        {"particle_system B { on update { size = nothing } }", "[unknown-name]"},
        {"particle_system B { material Bad }", "bad.material:1:"},
        {"particle_system B { }\nparticle_system B { }", "[duplicate]"},
        {"function unused() { return nothing }", "[unknown-name]"},
        {"import * from lost.particle", "[missing-import]"},
        {"import * from b.particle2", "[import-cycle]"},
        {"import * from more.inc", "more.inc:1:"},
        {UNIVERSE, "Particle Universe"},
    };
    scratch_write("fx/a.particle", "particle_system A { }");
    scratch_write("fx/bad.material", "material Bad { technique { pass { lighting = } } }");
    scratch_write("fx/more.inc", "particle_system More { quotta 1 }");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        scratch_write("fx/b.particle2", cases[i][0]);
        assert_contains(check_strictly("fx", NULL), cases[i][1]);
        const char *const folders[] = {NULL, "fx"};
        for (size_t k = 0; k < COUNT_OF(folders); k++) {
            const char *said = folders[k] ? check(folders[k], "fx/b.particle2").messages
                                          : check("fx/b.particle2", NULL).messages;
            assert_true(strstr(said, "warning:") || strstr(said, "error:"));
        }
    }
}

static void an_unreadable_particle2_file_is_a_note(void **state)
{
    (void)state;
    write_zip("fx/packed.particle2");
    assert_int_equal(symlink("nowhere", "fx/dangling.particle2"), 0);
    const char *notes = check_strictly("fx", NULL);
    assert_contains(notes, "dangling.particle2: note: cannot be read");
    assert_contains(notes, "packed.particle2: note: this is a zip archive");
}

static void a_system_that_is_asked_for_has_real_errors(void **state)
{
    (void)state;
    scratch_write("fx/a.particle", "particle_system A { }");
    scratch_write("fx/b.particle2", "particle_system B { on update { size = nothing } }\n"
                                    "particle_system C { on update { size = ( } }\n"
                                    "particle_system D { }");
    check_strictly("fx", NULL);
    assert_null(mote_library_program(library, "B"));
    assert_contains(messages(), "error: there is no name 'nothing'");
    assert_int_equal(mote_library_check(library, "C"), MOTE_ERROR_SCRIPT);
    assert_contains(messages(), "error:");

    mote_output header;
    assert_int_equal(
        mote_library_output(library, &(mote_output_desc){.format = MOTE_FORMAT_HEADER}, &header),
        MOTE_OK);
    assert_contains(header.bytes, "mote_A;");
    assert_lacks(header.bytes, "mote_B;");
    assert_contains(header.bytes, "mote_D;");
    assert_contains(messages(), "warning: 'B' has errors, and is left out");
}

static void an_import_makes_only_what_it_names_required(void **state)
{
    (void)state;
    scratch_write("fx/a.particle", "import Good from b.particle2\nparticle_system A : Good { }");
    scratch_write("fx/b.particle2",
                  "particle_system Good { quota 7 }\nparticle_system Bad { quotta 1 }");
    assert_contains(check_strictly("fx", NULL), "quotta");
    assert_int_equal(layer_of("A")->quota, 7);
    scratch_write("fx/a.particle", "import * from b.particle2");
    assert_contains(check("fx", NULL).messages, "warning: a system has no setting 'quotta'");
}

static void a_particle2_file_hides_no_fault_of_a_particle_file(void **state)
{
    (void)state;
    scratch_write("fx/a.particle", "function wrong() { return nothing }");
    scratch_write(
        "fx/b.particle2",
        "import * from a.particle\nparticle_system B { on update { rotation = wrong() } }");
    assert_true(check("fx", NULL).has_failed);
}

static void a_particle2_file_displaces_no_material_or_image(void **state)
{
    (void)state;
    scratch_write("fx/a.particle", "Far { material M }\nWhite { material BaseWhite }\n"
                                   "File { material p.png }\nShared { material Only }");
    scratch_write("fx/p.png", "");
    scratch_write("fx/far/m.material", "material M { technique { pass { } } }");
    scratch_write("fx/b.particle2", ADDED("M") ADDED("BaseWhite") ADDED("p.png")
                                        ADDED("Only") "image p.png { pixel = vec4(1) }\nimage M { "
                                                      "pixel = vec4(1) }\nOwn { material M }");
    check_strictly("fx", NULL);
    assert_false(is_additive("Far") || is_additive("White") || is_additive("File"));
    assert_null(pass_of("File")->units[0]->images[0]->pixels);
    assert_true(is_additive("Shared") && is_additive("Own"));
}

static void poll_until(const char *system, uint32_t quota)
{
    const double deadline = deadline_from_now();
    while (!strstr(systems(), system) || layer_of(system)->quota != quota) {
        assert_false(deadline_has_passed(deadline));
        sleep_milliseconds(10);
        mote_library_poll(library);
    }
}

static void particle2_files_are_watched(void **state)
{
    (void)state;
    scratch_write("fx/a.particle2", "particle_system A { quota 1 }");
    start(true);
    assert_int_equal(mote_library_load(library, "fx"), MOTE_OK);
    assert_int_equal(layer_of("A")->quota, 1);
    scratch_write("fx/a.particle2", "particle_system A { quota 22 }");
    poll_until("A", 22);
    scratch_write("fx/b.particle2", "particle_system B { quota 3 }");
    poll_until("B", 3);
}

static void *fail_nth(void *context, void *block, size_t size)
{
    size_t *until_failure = context;
    if (size == 0) {
        free(block);
        return NULL;
    }
    const bool fails = *until_failure == 1;
    *until_failure -= *until_failure > 0;
    return fails ? NULL : realloc(block, size);
}

static void a_load_that_runs_out_of_memory_hides_nothing(void **state)
{
    (void)state;
    const char *many = "";
    for (int i = 0; i < 300; i++)
        many = scratch_format("%sS%d { }\n", many, i);
    scratch_write("new/a.particle2", "T { quota 2 }");
    scratch_write("old/a.particle", scratch_format("T { quota 1 }\n%s", many));
    scratch_write("old/b.particle2", many);
    mote_status status = MOTE_ERROR_MEMORY;
    for (size_t nth = 1; status == MOTE_ERROR_MEMORY; nth++) {
        size_t until_failure = 0;
        mote_library_desc desc = {.cpu = "evaluator", .notes = true};
        desc.allocator = (mote_allocator){fail_nth, &until_failure};
        library = mote_library_create(&desc);
        assert_int_equal(mote_library_load(library, "new"), MOTE_OK);
        until_failure = nth;
        status = mote_library_load(library, "old");
        until_failure = 0;
        assert_int_equal(layer_of("T")->quota, status == MOTE_OK ? 1 : 2);
        if (status != MOTE_OK)
            assert_string_equal(systems(), "T");
        mote_library_destroy(library);
        library = NULL;
    }
}

/* ---- Datablocks and other settings ---- */

static void datablocks_are_found_as_materials_are(void **state)
{
    (void)state;
    scratch_write("fx/a.particle", "A { material Next }\nB { material Both }");
    scratch_write("fx/next.material", "hlms Next unlit { scene_blend add\nshininess 1 }\n"
                                      "hlms Next unlit { }\nhlms Both unlit { scene_blend add }\n"
                                      "hlms Unused pbs : Lost { nonsense }");
    scratch_write("materials/old.material", "material Both { technique { pass { } } }");
    assert_contains(check_strictly("fx/a.particle", NULL),
                    "note: a datablock has no attribute 'shininess'");
    assert_true(is_additive("A"));
    assert_false(is_additive("B"));
    check_strictly("fx/next.material", NULL);
}

static void an_edited_datablock_is_reloaded(void **state)
{
    (void)state;
    scratch_write("a.particle", "A { material M }");
    scratch_write("m.material", "hlms M unlit { }");
    check_strictly("a.particle", NULL);
    assert_false(is_additive("A"));
    scratch_write("m.material", "hlms M unlit { scene_blend add }");
    assert_int_equal(mote_library_load(library, "a.particle"), MOTE_OK);
    assert_true(is_additive("A"));
}

static void systems_with_no_keyword_keep_their_names(void **state)
{
    (void)state;
    scratch_write("a.particle",
                  "hlms smoke test { emitter Point { } }\nHLMS b c { }\nhlms M unlit { }\n"
                  "system Fire { param technique = 1\nemitter Point { } }");
    assert_lacks(check_strictly("a.particle", NULL), "Particle Universe");
    assert_string_equal(systems(), "hlms smoke test, HLMS b c, system Fire");
}

static void approximations_are_noted(void **state)
{
    (void)state;
    scratch_write("p.png", "");
    scratch_write("a.particle",
                  "material M { technique { pass { alpha_to_coverage on } } }\n"
                  "hlms N unlit { diffuse_map1 p.png Overlay\ndiffuse_map2 p.png Add }\n"
                  "A { material M }\nB { material N }");
    const char *notes = check_strictly("a.particle", NULL);
    assert_contains(notes, "1:33: note: 'alpha_to_coverage' is approximated by alpha blending");
    assert_contains(notes, "'Overlay' is approximated by Multiply2x");
    assert_contains(notes, "'Add' is approximated by taking this map to be opaque");
}

static void stacks_are_rows_and_take_no_affectors_place(void **state)
{
    (void)state;
    scratch_write("a.particle", "A { stacks 2\nslices 3\naffector Scaler { } }");
    check_strictly("a.particle", NULL);
    assert_int_equal(mote_library_expose(library, "A", "affector0.rate"), MOTE_OK);
    assert_int_equal(layer_of("A")->billboard.sheet_rows, 2);
    assert_int_equal(layer_of("A")->billboard.sheet_columns, 3);
}

/* ---- What is not read ---- */

static void particle_universe_is_named_whatever_comes_first(void **state)
{
    (void)state;
    static const char *const starts[] = {"", "// Puffs.\n/* system */\n", "\xef\xbb\xbf",
                                         "alias emitter $jet { angle 3 }\n",
                                         "system First { keep_local true }\n"};
    static const char *const paths[] = {"a.pu", "a.particle"};
    for (size_t i = 0; i < COUNT_OF(starts) * COUNT_OF(paths); i++) {
        const char *path = paths[i % COUNT_OF(paths)];
        scratch_write(path, scratch_format("%s" UNIVERSE "particle_system T { }",
                                           starts[i / COUNT_OF(paths)]));
        const struct verdict verdict = check(path, NULL);
        assert_contains(verdict.messages, "warning: this is a Particle Universe script");
        assert_lacks(verdict.messages, "[misplaced-block]");
        assert_false(verdict.has_failed);
        assert_string_equal(systems(), "T");
    }
}

static void particle_universe_is_a_note_where_all_is_valid(void **state)
{
    (void)state;
    scratch_write("empty.pu", "system Empty { }");
    scratch_write("aliases.particle", "alias technique Plain { material BaseWhite }");
    scratch_write("mixed.inc", "const N = 1\n" UNIVERSE);
    scratch_write("importer.particle", "import N from mixed.inc");
    static const char *const paths[] = {"empty.pu", "aliases.particle", "importer.particle", "."};
    for (size_t i = 0; i < COUNT_OF(paths); i++)
        assert_contains(check_strictly(paths[i], NULL), "Particle Universe");
}

static void an_archive_is_named_under_any_name_and_at_any_size(void **state)
{
    (void)state;
    write_zip("fx.zip");
    write_zip("fx.particle");
    scratch_write_bytes("empty", (char[22]){"PK\5\6"}, 22);
    write_zip("large.pak");
    assert_int_equal(truncate("large.pak", 17 << 20), 0);
    static const char *const paths[] = {"fx.zip", "fx.particle", "empty", "large.pak",
                                        "fx.zip/fire.particle"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        const struct verdict verdict = check(paths[i], NULL);
        assert_contains(verdict.messages, "zip archive");
        assert_contains(verdict.messages, "unpack it");
        assert_int_equal(count_lines(verdict.messages), 2);
        assert_true(verdict.has_failed);
    }
}

static void a_folder_says_what_it_holds_that_is_not_read(void **state)
{
    (void)state;
    write_zip("fx/packs/Media.ZIP");
    scratch_write("fx/puff.pu", UNIVERSE);
    const char *said = check("fx", NULL).messages;
    assert_contains(said, "fx/packs/Media.ZIP: warning: this is a zip archive");
    assert_contains(said, "fx/puff.pu: warning: this is a Particle Universe script");
    scratch_write("fx/a.particle", "A { }");
    said = check_strictly("fx", NULL);
    assert_contains(said, "Media.ZIP: note:");
    assert_contains(said, "puff.pu: note:");
}

static void what_is_missing_points_to_an_archive_within_reach(void **state)
{
    (void)state;
    static const char *const scripts[] = {"A { material M }", "A { material lost.png }",
                                          "import * from lost.particle"};
    for (size_t i = 0; i < COUNT_OF(scripts); i++) {
        const char *path = scratch_format("%zu/fx/a.particle", i);
        scratch_write(path, scripts[i]);
        assert_lacks(check(path, NULL).messages, "zip");
        write_zip(scratch_format("%zu/textures/all.zip", i));
        assert_contains(check(path, NULL).messages, "textures/all.zip', unpack that; or else put");
    }
    scratch_write("next/a.particle", scripts[0]);
    scratch_write("next/all.material.json", "{}");
    assert_contains(check("next", NULL).messages, "JSON such as 'next/all.material.json'");

    write_zip("pack.zip");
    start(false);
    mote_library_add_path(library, "pack.zip");
    mote_library_load(library, "next/a.particle");
    mote_library_check(library, NULL);
    assert_contains(messages(), "zip archive such as 'pack.zip'");
}

#define TEST(test) cmocka_unit_test_setup_teardown(test, scratch_enter, leave)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_folder_lists_particle2_systems_last),
        TEST(a_particle_file_wins_wherever_and_whenever_it_is_loaded),
        TEST(problems_are_notes_in_a_folder_and_real_in_a_named_file),
        TEST(an_unreadable_particle2_file_is_a_note),
        TEST(a_system_that_is_asked_for_has_real_errors),
        TEST(an_import_makes_only_what_it_names_required),
        TEST(a_particle2_file_hides_no_fault_of_a_particle_file),
        TEST(a_particle2_file_displaces_no_material_or_image),
        TEST(particle2_files_are_watched),
        TEST(a_load_that_runs_out_of_memory_hides_nothing),
        TEST(datablocks_are_found_as_materials_are),
        TEST(an_edited_datablock_is_reloaded),
        TEST(systems_with_no_keyword_keep_their_names),
        TEST(approximations_are_noted),
        TEST(stacks_are_rows_and_take_no_affectors_place),
        TEST(particle_universe_is_named_whatever_comes_first),
        TEST(particle_universe_is_a_note_where_all_is_valid),
        TEST(an_archive_is_named_under_any_name_and_at_any_size),
        TEST(a_folder_says_what_it_holds_that_is_not_read),
        TEST(what_is_missing_points_to_an_archive_within_reach),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
