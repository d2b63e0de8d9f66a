/* The command line itself: parsing, help, suggestions and the manual. */
#include "mote_compiler.h"
#include "tests/support/support.h"

#include <string.h>

static const char *const command_names[] = {"check",   "format",  "lsp",    "list",
                                            "compile", "preview", "render", "dump",
                                            "bench",   "gpu",     "help",   NULL};

static void version_is_the_librarys(void **state)
{
    (void)state;
    struct outcome outcome = run_mote("--version");
    assert_exit(outcome, 0);
    assert_string_equal(outcome.out, mote_compiler_has_llvm() ? "mote " MOTE_VERSION "\n"
                                                              : "mote " MOTE_VERSION
                                                                " (without LLVM)\n");
}

static void every_command_has_help_that_fits_a_terminal(void **state)
{
    (void)state;
    const char *overview = run_mote("--help").out;
    for (const char *const *name = command_names; *name; name++) {
        assert_contains(overview, scratch_format("\n  %s ", *name));
        struct outcome help = run_mote("%s --help", *name);
        assert_exit(help, 0);
        assert_contains(help.out, scratch_format("Usage: mote %s ", *name));
        assert_string_equal(help.out, run_mote("help %s", *name).out);
        for (const char *line = help.out; *line; line += strcspn(line, "\n") + 1)
            assert_in_range(strcspn(line, "\n"), 0, 80);
    }
}

static void the_manual_has_every_option(void **state)
{
    (void)state;
    const char *manual = run_shell("tr -d '\\\\' <'%s'", project_path("man/mote.1")).out;
    for (const char *const *name = command_names; *name; name++) {
        assert_contains(manual, scratch_format(".SS mote %s\n", *name));
        for (const char *option = run_mote("%s --help", *name).out;
             (option = strstr(option, " --"));) {
            int length = (int)strspn(++option, "-abcdefghijklmnopqrstuvwxyz");
            assert_contains(manual, scratch_format("%.*s", length, option));
        }
    }
}

static void bad_usage_exits_with_2_and_says_why(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"", "Usage: mote COMMAND"},
        {"chekc", "did you mean 'check'?"},
        {"zzz", "the commands are: check, format, list"},
        {"--verison", "did you mean '--version'?"},
        {"a.particle", "mote preview a.particle"},
        {"check", "check needs a PATH"},
        {"check a --strcit", "did you mean '--strict'?"},
        {"check a --json=1", "--json needs no value"},
        {"check a -x", "check has no option '-x'"},
        {"dump a", "dump needs --time T"},
        {"dump a b --time 1", "'b' is one too many"},
        {"dump a --time", "--time needs a time"},
        {"dump a --time -1", "not '-1'"},
        {"dump a --time nan", "not 'nan'"},
        {"dump a --time 1s", "not '1s'"},
        {"dump a --time 1 --dt 0", "--dt needs a time above 0"},
        {"dump a --time 1 --dt 1/0", "--dt needs"},
        {"dump a --time 1 --dt 1/", "--dt needs"},
        {"dump a --time 1 --seed -1", "--seed needs"},
        {"dump a --time 1 --seed 18446744073709551616", "--seed needs"},
        {"dump a --time 1 --instances 0", "--instances needs"},
        {"dump a --time 1 --inst 2", "did you mean '--instances'?"},
        {"dump a --time 1 --threads 100000", "--threads needs"},
        {"dump a --time 1 --set wind", "--set needs NAME=VALUE"},
        {"dump a --time 1 --signal gust", "--signal needs T:NAME"},
        {"dump a --time 1 --signal 1:gust=x", "--signal needs T:NAME"},
        {"bench a --gpu --quads", "does not go with --gpu"},
        {"gpu a", "gpu takes only options"},
        {"compile a", "-o OUT"},
        {"compile a -o -", "-o OUT"},
        {"compile a -o a.h", "both be 'a.h'"},
        {"compile a --emit wasm", "obj|header|ir|llvm|asm"},
        {"compile a --emit ir --depfile a.d", "--depfile needs a file"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        struct outcome outcome = run_mote("%s", cases[i][0]);
        assert_exit(outcome, 2);
        assert_contains(outcome.err, cases[i][1]);
        assert_string_equal(outcome.out, "");
    }
}

static void two_dashes_end_the_options(void **state)
{
    (void)state;
    scratch_write("--help", "particle_system A {}\n");
    assert_string_equal(run_mote("list -- --help").out, "A\n");
}

static void words_from_the_command_line_are_echoed_as_plain_text(void **state)
{
    (void)state;
    assert_contains(run_mote("'caf\xc3\xa9\033[2J\xc2\x9b\xff'").err,
                    "'caf\xc3\xa9\\x1b[2J\\xc2\\x9b\\xff'");
}

static void help_lists_the_stock_types_and_explains_one(void **state)
{
    (void)state;
    struct outcome all = run_mote("help");
    assert_exit(all, 0);
    assert_contains(all.out, "\n  Ellipsoid ");
    assert_contains(strstr(all.out, "Affectors:"), "\n  ColourFader ");

    struct outcome one = run_mote("help ColourFader");
    assert_exit(one, 0);
    assert_contains(one.out, "affector ColourFader\n");
    assert_contains(one.out, "\n  alpha = 0");

    struct outcome mistyped = run_mote("help ColorFader");
    assert_exit(mistyped, 1);
    assert_contains(mistyped.err, "did you mean 'ColourFader'?");
}

static void help_explains_a_scripts_own_type(void **state)
{
    (void)state;
    scratch_write("a.particle", "// Slows particles down.\n"
                                "affector_type Syrup\n{\n"
                                "    // How thick it is.\n"
                                "    setting amount = 2\n}\n");
    assert_contains(run_mote("help Syrup --script a.particle").out,
                    "affector Syrup\n  Slows particles down.\n\n"
                    "Settings:\n  amount = 2                    How thick it is.\n\n"
                    "Settings from Affector:\n  name = \"\" ");
}

static void help_follows_a_type_to_the_stock_one_whose_name_it_takes(void **state)
{
    (void)state;
    scratch_write("a.particle", "affector_type Drag : Drag { setting extra = 1 }\n");
    const char *own = strstr(run_mote("help Drag --script a.particle").out, "\n  extra = 1\n");
    assert_non_null(own);
    assert_contains(own, "\n  amount = 1 ");
    assert_contains(own, "\n  enabled = true ");
}

static void help_on_image_covers_the_block_and_the_emitter(void **state)
{
    (void)state;
    struct outcome outcome = run_mote("help image");
    assert_exit(outcome, 0);
    assert_contains(outcome.out, "\n  pixel = EXPR ");
    assert_contains(outcome.out, "\nemitter Image\n");
    assert_lacks(run_mote("help Image").out, "pixel = EXPR");
}

static void help_lists_its_topics_and_explains_each(void **state)
{
    (void)state;
    static const char *const topics[][2] = {
        {"blend", "\n  premultiplied "},     {"light", "\n  size.x "},
        {"mesh", "\n  vertex = EXPR "},      {"pixel", "\n  scene_distance "},
        {"ribbon", "\n  ribbon_uv length "}, {"vertex", "bounds_margin"},
        {"preview", "preview { hdr true }"},
    };
    const char *all = run_mote("help").out;
    assert_contains(all, "\n  SoftEdges ");
    for (size_t i = 0; i < sizeof topics / sizeof *topics; i++) {
        assert_contains(all, scratch_format("\n  %s ", topics[i][0]));
        assert_contains(run_mote("help %s", topics[i][0]).out, topics[i][1]);
    }
    assert_contains(run_mote("help pixl").err, "did you mean 'pixel'?");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(version_is_the_librarys),
        SCRATCH_TEST(every_command_has_help_that_fits_a_terminal),
        SCRATCH_TEST(the_manual_has_every_option),
        SCRATCH_TEST(bad_usage_exits_with_2_and_says_why),
        SCRATCH_TEST(two_dashes_end_the_options),
        SCRATCH_TEST(words_from_the_command_line_are_echoed_as_plain_text),
        SCRATCH_TEST(help_lists_the_stock_types_and_explains_one),
        SCRATCH_TEST(help_explains_a_scripts_own_type),
        SCRATCH_TEST(help_follows_a_type_to_the_stock_one_whose_name_it_takes),
        SCRATCH_TEST(help_on_image_covers_the_block_and_the_emitter),
        SCRATCH_TEST(help_lists_its_topics_and_explains_each),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
