/* Top-level items, imports, parents and $variables. */
#include "tests/support/outline.h"

static const char *expansion_of(struct loaded loaded, const char *name)
{
    const struct item *system = workspace_system_named(loaded.workspace, name);
    assert_non_null(system);
    const struct item *expanded = workspace_expand(loaded.workspace, system, loaded.diagnostics);
    return expanded ? outline_items(expanded->items) : "failed";
}

/* Of the system T. */
static void expect(const char *script, const char *outline, const char *diagnostics)
{
    const struct loaded loaded = load_script(script);
    assert_string_equal(expansion_of(loaded, "T"), outline);
    assert_string_equal(outline_diagnostics(loaded.diagnostics), diagnostics);
}

static void expect_failure(const char *script, const char *message)
{
    const struct loaded loaded = load_script(script);
    assert_string_equal(expansion_of(loaded, "T"), "failed");
    assert_int_equal(loaded.diagnostics->errors, 1);
    assert_contains(full_diagnostics(loaded.diagnostics), message);
}

/* Each of `count` lines is the format filled with its number, and twice with the one before. */
static const char *ladder(const char *format, int count)
{
    struct text text = {0};
    for (int i = 1; i <= count; i++)
        text_format(outline_arena(), &text, format, i, i - 1, i - 1);
    return text.bytes;
}

/* ---- Top-level items ---- */

static void a_headerless_system_is_named_by_its_whole_line(void **state)
{
    (void)state;
    const struct loaded loaded =
        load_script("Fx/Fire // hot\n{\n quota 5\n}\nMagic  Arrow\n{\n}\nA:B\n{\n}\n\"C d\" : "
                    "Fx/Fire {}\nmaterial M {}");
    assert_string_equal(outline_systems(loaded), "Fx/Fire, Magic  Arrow, A:B, C d");
    assert_string_equal(workspace_system(loaded.workspace, 1)->name.text, "particle_system");
    assert_string_equal(expansion_of(loaded, "C d"), "quota 5");
    assert_string_equal(outline_diagnostics(loaded.diagnostics), "");
}

static void what_is_skipped_at_the_top_level_gets_a_warning(void **state)
{
    (void)state;
    const struct loaded loaded = load_script("particle_system My Fire { quota 1 }\n"
                                             "particle_system My { quota 2 }\n"
                                             "particle_system {}\n"
                                             "emitter Point {}\n"
                                             "# a comment\n"
                                             "import x\n"
                                             "particle_sytem B {}\n"
                                             "abstract particle_system C {}\n");
    assert_string_equal(outline_systems(loaded), "My, particle_sytem B");
    assert_string_equal(expansion_of(loaded, "My"), "quota 1");
    assert_string_equal(outline_diagnostics(loaded.diagnostics),
                        "1:20 extra-words; 3:1 missing-name; 4:1 stray-line; 5:1 stray-line; "
                        "6:1 stray-line; 7:1 odd-heading; 2:17 duplicate");
    assert_int_equal(loaded.diagnostics->errors, 0);
}

static void code_outside_a_system_is_an_error(void **state)
{
    (void)state;
    const struct loaded loaded = load_script("particle_system T { }\non update { }\nparam a = 1");
    assert_string_equal(outline_systems(loaded), "T");
    assert_string_equal(outline_diagnostics(loaded.diagnostics), "2:1 stray-code; 3:1 stray-code");
}

static void a_broken_system_is_not_listed_and_breaks_its_heirs(void **state)
{
    (void)state;
    const struct loaded loaded =
        load_script("particle_system A { a = * }\nparticle_system B : A {}\nparticle_system C {}");
    assert_string_equal(outline_systems(loaded), "B, C");
    assert_string_equal(expansion_of(loaded, "B"), "failed");
    assert_string_equal(outline_diagnostics(loaded.diagnostics), "1:25 syntax");
}

/* ---- Parents ---- */

static void attributes_come_parent_by_parent_and_then_the_childs(void **state)
{
    (void)state;
    expect("G { a 0 }\nP : G { a 1 }\nQ { a 2\n param b = 1 }\nT : P Q { a 3 }",
           "a 0; a 1; a 2; PARAM b = 1; a 3", "");
}

static void emitters_and_affectors_pair_by_place(void **state)
{
    (void)state;
    expect("P { emitter Point { a 1 } emitter Box { a 2 } affector Scaler { a 3 } }\n"
           "T : P {\nemitter Ring { b 1 } affector Rotator { } affector Scaler { } }",
           "emitter Ring {a 1; b 1}; emitter Box {a 2}; affector Rotator {a 3}; affector Scaler {}",
           "3:9 paired-by-place; 3:31 paired-by-place");
}

static void the_first_parent_wins_in_blocks_that_the_child_lacks(void **state)
{
    (void)state;
    static const char parents[] = "P { emitter Box { a 1 } }\nQ { emitter Box { a 2 } }\n";
    expect(scratch_format("%sT : P Q { }", parents), "emitter Box {a 2; a 1}", "");
    expect(scratch_format("%sT : P Q { emitter Box { a 3 } }", parents),
           "emitter Box {a 1; a 2; a 3}", "");
}

static void named_blocks_pair_by_class_and_name_and_never_with_unnamed(void **state)
{
    (void)state;
    expect("P { pass { a 1 } pass x { a 2 } pass { a 3 } group x { a 4 } }\n"
           "T : P { pass 0 { } pass x { b 1 } pass { b 2 } }",
           "pass {a 1}; pass 0 {}; pass x {a 2; b 1}; pass {a 3; b 2}; group x {a 4}", "");
}

static void a_pattern_is_copied_for_each_match(void **state)
{
    (void)state;
    static const char parent[] = "P { pass ab { a 1 } pass b { a 2 } pass { a 3 } }\n";
    expect(scratch_format("%sT : P { pass *b { b 1 } pass z* { c 1 } }", parent),
           "pass ab {a 1; b 1}; pass b {a 2; b 1}; pass {a 3}", "");
    expect(scratch_format("%sT : P { pass * { b 1 } }", parent),
           "pass ab {a 1; b 1}; pass b {a 2; b 1}; pass {a 3; b 1}", "");
}

static void an_inner_block_may_have_parents_too(void **state)
{
    (void)state;
    expect("abstract emitter E { a 1 }\nP { emitter Box { a 0 } }\nK { quota 2 }\n"
           "T : P { emitter Box : E { a 2 } particle_system Kid : K { } }",
           "emitter Box : E {a 0; a 1; a 2}; particle_system Kid : K {quota 2}", "");
}

static void handlers_keep_their_order_among_affectors(void **state)
{
    (void)state;
    expect("P { on spawn {} affector A {} on update {} affector B {} }\nT : P { on death {} }",
           "ON SPAWN {}; affector A {}; ON UPDATE {}; affector B {}; ON DEATH {}", "");
    expect("P { on spawn {} }\nQ { on update {} }\nT : P Q { on death {} }",
           "ON SPAWN {}; ON UPDATE {}; ON DEATH {}", "");
}

static void a_parent_is_the_last_of_its_name_and_of_the_same_class_if_possible(void **state)
{
    (void)state;
    expect("abstract particle_system P { a 1 }\nabstract particle_system P { a 2 }\nmaterial P { a "
           "3 }\nT : P {}",
           "a 2", "");
    expect("abstract pass P { a 1 }\nT : P {}", "a 1", "");
}

static void parents_that_ogre_would_lose_work_with_a_warning(void **state)
{
    (void)state;
    expect("T : P {}\nP : G { a 1 }\nG { a 0 }", "a 0; a 1", "1:5 ogre-misreads");
    expect("P { a 1 }\nT : \"P\" {}", "a 1", "2:5 ogre-misreads");
}

static void a_missing_parent_warns_and_suggests(void **state)
{
    (void)state;
    const struct loaded loaded = load_script("Smoke { a 1 }\nT : Smoek { b 1 }");
    assert_string_equal(expansion_of(loaded, "T"), "b 1");
    assert_string_equal(outline_diagnostics(loaded.diagnostics), "2:5 missing-parent");
    assert_contains(full_diagnostics(loaded.diagnostics), "did you mean 'Smoke'?");
}

static void cycles_and_explosions_of_parents_are_errors(void **state)
{
    (void)state;
    expect_failure("T : T {}", "[parent-cycle]");
    expect_failure("A : T {}\nT : A {}", "[parent-cycle]");
    expect_failure("T { particle_system Kid : T {} }", "[parent-cycle]");
    expect_failure(scratch_format("p0 { a 1 }\n%sT : p40 {}", ladder("p%d : p%d p%d {}\n", 40)),
                   "more than 100000 parts");
    expect_failure(scratch_format("p0 {}\n%sT : p300 {}", ladder("p%d : p%d { a %d }\n", 300)),
                   "[nesting-limit]");
    expect_failure(
        scratch_format("p0 {}\n%sT : p70 {}", ladder("p%d { group g : p%d { a %d } }\n", 70)),
        "[nesting-limit]");
}

/* ---- Variables ---- */

static void a_variable_is_split_into_words_wherever_it_is_set(void **state)
{
    (void)state;
    expect("T { a $p 4\n emitter $type { b $q }\n set $p \"1 $q 3\" }\nset $q 2\nset $type Box",
           "a 1 2 3 4; emitter Box {b 2}", "");
    expect("set $a 1\nT { group $a { b \"$a\" } }", "group $a {b \"$a\"}", "");
}

static void the_nearest_setting_wins(void **state)
{
    (void)state;
    expect(
        "set $a 1\nset $a 2\nT { x $a $b\n set $b 3\n set $b 4\n emitter E { set $b 5\n y $b } }",
        "x 1 4; emitter E {y 5}", "");
}

static void a_parents_variable_is_a_default(void **state)
{
    (void)state;
    static const char parent[] =
        "set $a 0\nabstract emitter E { set $a 1\n x $a }\nP { set $a 2\n y $a }\n";
    expect(scratch_format("%sT : P { }", parent), "y 2", "");
    expect(scratch_format("%sT : P { set $a 3 }", parent), "y 3", "");
    expect(scratch_format("%sT { emitter B : E { } }", parent), "emitter B : E {x 1}", "");
    expect(scratch_format("%sT { emitter B : E { }\n set $a 3 }", parent), "emitter B : E {x 3}",
           "");
    /* Once taken, it is the block's own. */
    expect(scratch_format("%sQ { emitter B : E { } }\nT : Q { set $a 3 }", parent),
           "emitter B : E {x 1}", "");
}

static void a_missing_variable_loses_only_its_line(void **state)
{
    (void)state;
    expect("T { quota $many\n a 1 }", "a 1", "1:11 missing-variable");
}

static void cycles_and_explosions_of_variables_are_errors(void **state)
{
    (void)state;
    expect_failure("set $a $b\nset $b \"1 $a\"\nT { x $a }", "[variable-cycle]");
    expect_failure(
        scratch_format("set $v0 1\n%sT { x $v40 }", ladder("set $v%d \"$v%d $v%d\"\n", 40)),
        "more than 100000 parts");
}

/* ---- Imports ---- */

static bool finds(struct loaded loaded, enum definition_kind kind, const char *name)
{
    const struct word word = name_in(loaded, "T", name);
    return workspace_find(loaded.workspace, kind, &word) != NULL;
}

static void an_import_brings_objects_variables_and_definitions(void **state)
{
    (void)state;
    scratch_write("deep.particle", "set $a 7\nabstract particle_system G { x $a }\nconst deep = 1");
    scratch_write(
        "my base.particle",
        "import * from deep.particle\nP : G { y 1 }\nfunction f() {}\nabstract affector_type A {}");
    const struct loaded loaded = load_script("import * from \"my base.particle\"\nT : P {}");
    assert_string_equal(outline_systems(loaded), "T, P");
    assert_string_equal(expansion_of(loaded, "T"), "x 7; y 1");
    assert_true(finds(loaded, DEFINITION_CONST, "deep") && finds(loaded, DEFINITION_FUNCTION, "f"));
    assert_true(finds(loaded, DEFINITION_AFFECTOR_TYPE, "A") &&
                finds(loaded, DEFINITION_CONST, "pi"));
    assert_false(finds(loaded, DEFINITION_EMITTER_TYPE, "A"));
    assert_string_equal(outline_diagnostics(loaded.diagnostics), "");
}

static void a_named_import_brings_only_that_name(void **state)
{
    (void)state;
    scratch_write("base.particle", "P { a 1 }\nQ { a 2 }\nconst c = 1");
    const struct loaded loaded =
        load_script("import P from base.particle\nimport R from base.particle\nT : P Q {}");
    assert_string_equal(outline_systems(loaded), "T, P");
    assert_string_equal(expansion_of(loaded, "T"), "a 1");
    assert_false(finds(loaded, DEFINITION_CONST, "c"));
    assert_string_equal(outline_diagnostics(loaded.diagnostics),
                        "2:8 missing-import; 3:7 missing-parent");
}

static void an_import_may_list_names(void **state)
{
    (void)state;
    scratch_write("base.particle", "P { a 1 }\nQ { b 2 }\nR { c 3 }");
    expect("import P, Q from base.particle\nT : P Q R {}", "a 1; b 2", "2:9 missing-parent");
    expect("import P, S from base.particle\nT : P {}", "a 1", "1:11 missing-import");
    expect("import P Q from base.particle\nT { a 1 }", "a 1", "1:1 stray-line");
}

static void a_scripts_own_names_hide_others(void **state)
{
    (void)state;
    scratch_write("base.particle", "T { a 1 }");
    const struct loaded loaded =
        load_script("import * from base.particle\nT : T { a 2 }\nconst pi = 3");
    assert_string_equal(expansion_of(loaded, "T"), "a 1; a 2");
    const struct word pi = name_in(loaded, "T", "pi");
    assert_true(workspace_find(loaded.workspace, DEFINITION_CONST, &pi)->value->number == 3);
    assert_true(workspace_find_stock(loaded.workspace, DEFINITION_CONST, "pi")->value->number > 3);
    assert_string_equal(outline_diagnostics(loaded.diagnostics), "");
}

static void a_missing_import_warns_and_a_cycle_is_an_error(void **state)
{
    (void)state;
    expect("import * from none.particle\nT { a 1 }", "a 1", "1:15 missing-import");
    scratch_write("b.particle", "\nimport * from main.particle");
    expect("import * from b.particle\nT : None { a 1 }", "a 1",
           "2:15 import-cycle; 2:5 missing-parent");
}

static void two_paths_to_one_import_are_no_cycle(void **state)
{
    (void)state;
    scratch_write("a.particle", "import * from c.particle");
    scratch_write("b.particle", "import * from ./C.PARTICLE");
    scratch_write("c.particle", "P { a 1 }");
    expect("import * from a.particle\nimport * from b.particle\nT : P {}", "a 1", "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        OUTLINE_TEST(a_headerless_system_is_named_by_its_whole_line),
        OUTLINE_TEST(what_is_skipped_at_the_top_level_gets_a_warning),
        OUTLINE_TEST(code_outside_a_system_is_an_error),
        OUTLINE_TEST(a_broken_system_is_not_listed_and_breaks_its_heirs),
        OUTLINE_TEST(attributes_come_parent_by_parent_and_then_the_childs),
        OUTLINE_TEST(emitters_and_affectors_pair_by_place),
        OUTLINE_TEST(the_first_parent_wins_in_blocks_that_the_child_lacks),
        OUTLINE_TEST(named_blocks_pair_by_class_and_name_and_never_with_unnamed),
        OUTLINE_TEST(a_pattern_is_copied_for_each_match),
        OUTLINE_TEST(an_inner_block_may_have_parents_too),
        OUTLINE_TEST(handlers_keep_their_order_among_affectors),
        OUTLINE_TEST(a_parent_is_the_last_of_its_name_and_of_the_same_class_if_possible),
        OUTLINE_TEST(parents_that_ogre_would_lose_work_with_a_warning),
        OUTLINE_TEST(a_missing_parent_warns_and_suggests),
        OUTLINE_TEST(cycles_and_explosions_of_parents_are_errors),
        OUTLINE_TEST(a_variable_is_split_into_words_wherever_it_is_set),
        OUTLINE_TEST(the_nearest_setting_wins),
        OUTLINE_TEST(a_parents_variable_is_a_default),
        OUTLINE_TEST(a_missing_variable_loses_only_its_line),
        OUTLINE_TEST(cycles_and_explosions_of_variables_are_errors),
        OUTLINE_TEST(an_import_brings_objects_variables_and_definitions),
        OUTLINE_TEST(a_named_import_brings_only_that_name),
        OUTLINE_TEST(an_import_may_list_names),
        OUTLINE_TEST(a_scripts_own_names_hide_others),
        OUTLINE_TEST(a_missing_import_warns_and_a_cycle_is_an_error),
        OUTLINE_TEST(two_paths_to_one_import_are_no_cycle),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
