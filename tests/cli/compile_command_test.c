/* mote compile: which files it writes, and what it leaves alone. */
#include "tests/support/support.h"

#include <elf.h>
#include <string.h>

static void write_script(void)
{
    scratch_write("a.particle", "particle_system Fx/Fire\n{\n    emitter Point {}\n}\n"
                                "particle_system Smoke\n{\n    emitter Box {}\n}\n");
}

static const char *files(void)
{
    return run_shell("LC_ALL=C ls -A | xargs").out;
}

static void an_object_comes_with_a_header_named_after_it(void **state)
{
    (void)state;
    write_script();
    scratch_write("out.d/keep", "");
    assert_exit(run_mote("compile a.particle -o out.d/big-fx.o"), 0);
    const char *symbols = run_shell("nm --defined-only --extern-only -j out.d/big-fx.o").out;
    assert_string_equal(symbols, "big_fx_Fx_Fire\nbig_fx_Smoke\n");
    assert_contains(scratch_read("out.d/big-fx.h", NULL), " big_fx_Fx_Fire;");

    assert_exit(run_mote("compile a.particle -o 2d.o --system Smoke --header other.h"), 0);
    assert_string_equal(run_shell("nm --defined-only --extern-only -j 2d.o").out,
                        "mote_2d_Smoke\n");
    assert_string_equal(files(), "2d.o a.particle other.h out.d\n");
}

static const char *declarations(const char *names)
{
    assert_exit(run_shell("set -f; for name in %s; do "
                          "printf 'particle_system \"%%s\" { }\\n' $name; done >a.particle",
                          names),
                0);
    assert_exit(run_mote("compile a.particle --emit header -o a.h"), 0);
    return run_shell("sed -n 's/^extern const mote_embedded //p' a.h | LC_ALL=C sort").out;
}

static void names_that_differ_in_punctuation_get_symbols_whatever_their_order(void **state)
{
    (void)state;
    const char *expected = "a_Fire_A; /* \"Fire_A\" */\n"
                           "a_Fire_A_2; /* \"Fire_A_2\" */\n"
                           "a_Fire_A_2e; /* \"Fire.A\" */\n"
                           "a_Fire_A_2f; /* \"Fire/A/2f\" */\n"
                           "a_Fire_A_2fx; /* \"Fire/A\" */\n";
    assert_string_equal(declarations("Fire/A Fire_A Fire.A Fire_A_2 Fire/A/2f"), expected);
    assert_string_equal(declarations("Fire/A/2f Fire_A_2 Fire.A Fire_A Fire/A"), expected);
    assert_contains(run_mote("compile a.particle --system Fire/A --emit header").out, " a_Fire_A;");

    expected = "a_____e6b0b4; /* \"水\" */\na_____e781ab; /* \"火\" */\n";
    assert_string_equal(declarations("火 水"), expected);
    assert_string_equal(declarations("水 火"), expected);
}

static void a_particle2_file_changes_nothing_for_the_other_scripts_of_its_folder(void **state)
{
    (void)state;
    scratch_write("fx/old.particle", "particle_system Fire/A { emitter Point { } }");
    scratch_write("fx/new.particle2", "particle_system Fire_A { }");
    const char *header = run_mote("compile fx --emit header").out;
    assert_contains(header, "_Fire_A; /* \"Fire/A\" */");
    assert_contains(header, "_Fire_A_5f; /* \"Fire_A\" */");
    assert_string_equal(run_mote("dump fx --time 1").out,
                        run_mote("dump fx/old.particle --time 1").out);
    assert_true(count_lines(run_mote("dump fx --time 1").out) > 1);
}

static void any_names_give_a_header_that_agrees_with_its_object(void **state)
{
    (void)state;
    assert_contains(declarations("A A_DECLARED B*/C B/*C"), "a_B__C_2a2f; /* \"B\\052/C\" */");
    assert_exit(run_mote("compile a.particle -o a.o"), 0);
    scratch_write("host.c", "#include \"a.h\"\nconst mote_embedded *all[] = "
                            "{&a_A, &a_A_DECLARED, &a_B__C_2a2f, &a_B__C_2f2a};\n");
    assert_exit(run_shell("$MOTE_CC -Wall -Werror -I\"$MOTE_SOURCE/include\" -c host.c"), 0);
    assert_string_equal(run_shell("nm --defined-only --extern-only -j a.o").out,
                        run_shell("nm --undefined-only -j host.o").out);
}

static void one_prefix_twice_spoils_only_the_list(void **state)
{
    (void)state;
    scratch_write("a.particle", "particle_system systems { }\nparticle_system SYSTEMS_OF_MOTE { }");
    scratch_write("b/a.particle", "particle_system SYSTEMS { }");
    assert_exit(run_mote("compile a.particle --emit header -o MOTE.h"), 0);
    assert_exit(run_mote("compile b/a.particle --emit header -o b/MOTE.h"), 0);
    scratch_write("host.c", "#include \"MOTE.h\"\n#include \"b/MOTE.h\"\n#include \"MOTE.h\"\n"
                            "const mote_embedded *all[] = {ITEMS};\n");
    static const char *const compilers[] = {"$MOTE_CC -std=c99", "g++ -x c++"};
    for (size_t i = 0; i < sizeof compilers / sizeof *compilers; i++) {
        const char *command = scratch_format(
            "%s -Wall -Wextra -Wpedantic -Werror -I\"$MOTE_SOURCE/include\" -c host.c",
            compilers[i]);
        assert_exit(run_shell("%s '-DITEMS=&MOTE_SYSTEMS, &MOTE_SYSTEMS_OF_MOTE'", command), 0);
        assert_string_equal(run_shell("nm --undefined-only -j host.o").out,
                            "MOTE_SYSTEMS\nMOTE_SYSTEMS_OF_MOTE\n");
        assert_contains(run_shell("%s '-DITEMS=MOTE_SYSTEMS(MOTE)'", command).err,
                        "two_headers_have_the_prefix_MOTE");
    }
}

static void a_host_lists_systems_finds_them_and_sees_what_was_exposed(void **state)
{
    (void)state;
    write_script();
    assert_exit(run_mote("compile a.particle -o 2-d.o --expose emitter0.emission_rate "
                         "--expose Fx/Fire/Point.angle"),
                0);
    assert_exit(run_mote("compile a.particle -o b.o --system Smoke --expose Box.width"), 0);
    scratch_write(
        "host.c",
        "#include \"2-d.h\"\n#include \"b.h\"\n#include <stdio.h>\n"
        "static const mote_embedded *const all[] = {MOTE_SYSTEMS(mote_2_d), MOTE_SYSTEMS(b), 0};\n"
        "int main(void) {\n"
        "    for (int i = 0; all[i]; i++) {\n"
        "        mote_program *program = mote_program_load(all[i], NULL);\n"
        "        mote_effect *effect = mote_effect_create(program, NULL);\n"
        "        const char *name = mote_embedded_name(all[i]);\n"
        "        printf(\"%s %d\", name, mote_embedded_find(all, name) == all[i]);\n"
        "        const mote_member *member;\n"
        "        for (int k = 0; (member = mote_effect_member(effect, k)); k++)\n"
        "            if (member->kind == MOTE_MEMBER_PARAM) printf(\" %s\", member->name);\n"
        "        puts(\"\");\n"
        "        mote_effect_destroy(effect);\n"
        "        mote_program_destroy(program);\n"
        "    }\n"
        "    return mote_embedded_find(all, \"Fire\") != NULL;\n"
        "}\n");
    const struct outcome outcome =
        run_shell("$MOTE_CC $MOTE_CFLAGS -Wall -Wextra -Werror -I\"$MOTE_SOURCE/include\" host.c "
                  "2-d.o b.o \"$MOTE_BUILD/libmote.a\" -lm -pthread && ./a.out");
    assert_exit(outcome, 0);
    assert_string_equal(outcome.out, "Fx/Fire 1 emitter0.emission_rate Point.angle\n"
                                     "Smoke 1 emitter0.emission_rate\n"
                                     "Smoke 0 Box.width\n");
}

static void a_setting_that_cannot_be_exposed_is_explained(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"Box.width", "a.particle:1:"},
        {"Smoke/Box.widht", "a.particle:5:"},
        {"Smok/Box.width", "the systems are: Fx/Fire, Smoke"},
        {"Smoke/Box.width --system Fx/Fire", "only 'Fx/Fire' is compiled"},
    };
    write_script();
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const struct outcome outcome =
            run_mote("compile a.particle -o a.o --expose %s", cases[i][0]);
        assert_exit(outcome, 1);
        assert_contains(outcome.err, cases[i][1]);
    }
    assert_exit(run_mote("compile a.particle -o a.o --expose Box.width=2"), 2);
    assert_string_equal(files(), "a.particle\n");
}

static void text_goes_to_standard_output_or_to_a_file(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"header", "a_Smoke"}, {"ir", "update"}, {"llvm", "define "}, {"asm", ".text"}};
    write_script();
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const char *command = "compile a.particle --system Smoke --emit";
        struct outcome outcome = run_mote("%s %s", command, cases[i][0]);
        assert_exit(outcome, 0);
        assert_contains(outcome.out, cases[i][1]);
        assert_exit(run_mote("%s %s -oa.txt", command, cases[i][0]), 0);
        assert_string_equal(scratch_read("a.txt", NULL), outcome.out);
    }
    assert_contains(run_mote("compile a.particle --emit header -o -").out, "a_Smoke");
    assert_string_equal(files(), "a.particle a.txt\n");
}

static void target_and_cpu_reach_the_compiler(void **state)
{
    (void)state;
    write_script();
    assert_exit(run_mote("compile a.particle -o a.o --system Smoke --target aarch64-linux-gnu"), 0);
    Elf64_Ehdr header;
    memcpy(&header, scratch_read("a.o", NULL), sizeof header);
    assert_int_equal(header.e_machine, EM_AARCH64);

    const char *command = "compile a.particle --system Smoke --emit asm --target x86_64-linux-gnu";
    assert_contains(run_mote("%s --cpu haswell", command).out, "ymm");
    const char *baseline = run_mote("%s --cpu x86-64", command).out;
    assert_contains(baseline, "xmm");
    assert_lacks(baseline, "ymm");
}

static void make_rebuilds_when_a_material_changes_or_goes(void **state)
{
    (void)state;
    scratch_write("my $fx #1/a.particle", "particle_system A\n{\n    material M\n}\n");
    scratch_write("my $fx #1/m.material", "material M { technique { pass {} } }\n");
    scratch_write("Makefile", "a.o:\n\t@echo stale\ninclude a.d\n");
    assert_exit(run_mote("compile my*/a.particle -o a.o --depfile a.d"), 0);
    const char *make = "MAKEFLAGS= make -s --no-print-directory a.o";
    struct outcome fresh =
        run_shell("touch -d 2001-01-01 my*/*; touch -d 2002-01-01 a.o; %s", make);
    assert_exit(fresh, 0);
    assert_string_equal(fresh.out, "");
    assert_string_equal(run_shell("touch -d 2003-01-01 my*/m.material; %s", make).out, "stale\n");
    assert_string_equal(run_shell("rm my*/m.material; %s", make).out, "stale\n");
}

static void a_failure_leaves_the_old_files_and_no_others(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"\"$MOTE\" compile a.particle -o a.o --system Smok", "did you mean 'Smoke'?"},
        {"\"$MOTE\" compile a.particle -o a.o --cpu pentium9000", "pentium9000"},
        {"\"$MOTE\" compile a.particle -o a.o --target vax-dec-vms", "vax-dec-vms"},
        {"\"$MOTE\" compile a.particle -o a.o --depfile none/a.d", "'none/a.d': No such file"},
        {"\"$MOTE\" compile a.particle -o a.o --header /dev/full", "No space left"},
        {"ulimit -f 1; \"$MOTE\" compile a.particle -o a.o", "'a.o': File too large"},
        {"\"$MOTE\" compile a.particle -o ./a.particle", "would destroy"},
    };
    write_script();
    scratch_write("a.o", "old");
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        struct outcome outcome = run_shell("%s", cases[i][0]);
        assert_exit(outcome, 1);
        assert_contains(outcome.err, cases[i][1]);
        assert_string_equal(scratch_read("a.o", NULL), "old");
        assert_string_equal(files(), "a.o a.particle\n");
    }
}

static void a_warning_fails_only_when_strict(void **state)
{
    (void)state;
    static const char *const flawed[] = {
        "particle_system A { emitter Point { angel 5 } }",
        "particle_system A { material M }\n"
        "material M { technique { pass { texture_unit { texture lost.png } } } }",
        "particle_system A { }\naffector_type Unused { odd 3 }",
    };
    for (size_t i = 0; i < sizeof flawed / sizeof *flawed; i++) {
        scratch_write("a.particle", flawed[i]);
        const struct outcome check = run_mote("check --no-notes a.particle");
        assert_contains(check.err, "warning: ");
        const struct outcome strict = run_mote("compile a.particle --strict -o a.o --depfile a.d");
        assert_exit(strict, 1);
        assert_contains(strict.err, check.err);
        assert_int_equal(count_lines(strict.err), count_lines(check.err) + 1);
        assert_string_equal(files(), "a.particle\n");
        assert_string_equal(run_mote("compile a.particle --strict --emit ir").out, "");
        assert_exit(run_mote("compile a.particle --emit ir"), 0);
    }
}

static void strict_allows_notes_and_other_systems_warnings(void **state)
{
    (void)state;
    scratch_write("a.particle", "particle_system A { emitter Point { colour 1 0 0 } }");
    assert_contains(run_mote("check a.particle").err, "note: ");
    assert_exit(run_mote("compile a.particle --strict -o a.o --expose emitter0.angle"), 0);
    assert_string_equal(files(), "a.h a.o a.particle\n");

    scratch_write("a.particle", "particle_system A { }\nparticle_system B { material lost.png }");
    assert_exit(run_mote("compile a.particle --strict --emit header --system A"), 0);
    assert_exit(run_mote("compile a.particle --strict --emit header --system B"), 1);
}

static void only_a_generated_header_is_replaced(void **state)
{
    (void)state;
    write_script();
    assert_exit(run_mote("compile a.particle -o a.o --system Fx/Fire"), 0);
    assert_exit(run_mote("compile a.particle -o a.o --system Smoke"), 0);
    assert_contains(scratch_read("a.h", NULL), "a_Smoke");

    scratch_write("b.h", "void burn(void);\n");
    struct outcome outcome = run_mote("compile a.particle -o b.o");
    assert_exit(outcome, 1);
    assert_contains(outcome.err, "--header");
    assert_string_equal(scratch_read("b.h", NULL), "void burn(void);\n");
}

static void links_permissions_and_devices_are_respected(void **state)
{
    (void)state;
    write_script();
    const char *command = "\"$MOTE\" compile a.particle --emit header -o";
    assert_string_equal(run_shell("umask 027; %s new.h; stat -c %%a new.h", command).out, "640\n");
    assert_string_equal(
        run_shell("chmod 604 new.h; ln -s new.h link.h; %s link.h; stat -c %%A link.h new.h",
                  command)
            .out,
        "lrwxrwxrwx\n-rw----r--\n");
    assert_contains(scratch_read("new.h", NULL), "link_Smoke");

    assert_exit(run_shell("ln -s /dev/null sink; \"$MOTE\" compile a.particle -o sink"), 0);
    assert_string_equal(files(), "a.particle link.h new.h sink\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(an_object_comes_with_a_header_named_after_it),
        SCRATCH_TEST(names_that_differ_in_punctuation_get_symbols_whatever_their_order),
        SCRATCH_TEST(a_particle2_file_changes_nothing_for_the_other_scripts_of_its_folder),
        SCRATCH_TEST(any_names_give_a_header_that_agrees_with_its_object),
        SCRATCH_TEST(one_prefix_twice_spoils_only_the_list),
        SCRATCH_TEST(a_host_lists_systems_finds_them_and_sees_what_was_exposed),
        SCRATCH_TEST(a_setting_that_cannot_be_exposed_is_explained),
        SCRATCH_TEST(text_goes_to_standard_output_or_to_a_file),
        SCRATCH_TEST(target_and_cpu_reach_the_compiler),
        SCRATCH_TEST(make_rebuilds_when_a_material_changes_or_goes),
        SCRATCH_TEST(a_failure_leaves_the_old_files_and_no_others),
        SCRATCH_TEST(a_warning_fails_only_when_strict),
        SCRATCH_TEST(strict_allows_notes_and_other_systems_warnings),
        SCRATCH_TEST(only_a_generated_header_is_replaced),
        SCRATCH_TEST(links_permissions_and_devices_are_respected),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
