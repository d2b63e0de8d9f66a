/* Completion in bash, highlighting in Vim, and the language server in Neovim. */
#include "tests/support/support.h"

/* The last of the words is the one being completed. */
static const char *complete(const char *words)
{
    scratch_write("complete.sh", ". \"$1\"; shift\n"
                                 "COMP_WORDS=(\"$@\") COMP_CWORD=$(($# - 1))\n"
                                 "_mote \"$1\" \"${@: -1}\" \"${@: -2:1}\"\n"
                                 "echo \"${COMPREPLY[*]}\"\n");
    return run_shell("bash complete.sh '%s' \"$MOTE\" %s", project_path("editors/bash/mote"), words)
        .out;
}

static void bash_completes_each_kind_of_word(void **state)
{
    (void)state;
    scratch_write("fire.particle",
                  "particle_system Fx/Fire {}\nparticle_system \"Fx/$(a) b\" {}\n");
    scratch_write("fire.txt", "");
    assert_string_equal(complete("c"), "check compile\n");
    assert_string_equal(complete("dump --se"), "--seed --set\n");
    assert_string_equal(complete("check --strict fi"), "fire.particle\n");
    assert_string_equal(complete("compile -o fire.t"), "fire.txt\n");
    assert_string_equal(complete("compile --emit l"), "llvm\n");
    assert_string_equal(complete("compile --emit = l"), "llvm\n");
    assert_string_equal(complete("compile --target a"), "aarch64-linux-gnu arm64-apple-macos\n");
    assert_string_equal(complete("dump --time ''"), "\n");
    assert_string_equal(complete("dump fire.particle --system F"), "Fx/Fire Fx/\\$\\(a\\)\\ b\n");
    assert_string_equal(complete("compile fire.particle --expose Fx/F"), "Fx/Fire/\n");
    assert_string_equal(complete("help LinearF"), "LinearForce\n");
}

/* The highlighting at some places of a.particle, each of which is [line, column]. */
static const char *vim_groups(const char *places)
{
    skip_without("vim");
    if (run_shell("vim --version | grep -q +syntax").status != 0) {
        print_message("this vim has no syntax highlighting\n");
        skip();
    }
    scratch_write(
        "show.vim",
        scratch_format("let places = [%s]\n"
                       "call map(places, {_, p -> synIDattr(synID(p[0], p[1], 1), 'name')})\n"
                       "call writefile([join(places)], 'groups')\nqall!\n",
                       places));
    assert_exit(run_shell("vim -Nes -u NONE -i NONE -n --cmd \"let &rtp .= ',%s'\" "
                          "--cmd 'filetype plugin on | syntax on' a.particle -S show.vim",
                          project_path("editors/vim")),
                0);
    return scratch_read("groups", NULL);
}

static void vim_tells_code_from_ogres_words(void **state)
{
    (void)state;
    scratch_write("a.particle", "particle_system A\n"
                                "{\n"
                                "  name kill\n"
                                "  on age 1 { kill }\n"
                                "  range = sin(time) // when\n"
                                "}\n");
    assert_string_equal(
        vim_groups("[1, 1], [3, 3], [3, 8], [4, 3], [4, 14], [5, 3], [5, 11], [5, 15], [5, 24]"),
        "moteStructure moteSetting moteItem moteHandler moteStatement moteItem "
        "moteCall moteBuiltIn moteComment\n");
}

static void vim_knows_pixel_code_and_meshes(void **state)
{
    (void)state;
    scratch_write("a.particle", "mesh Tile { vertex = normal }\n"
                                "  mesh Tile\n"
                                "  preview { hdr true }\n"
                                "  on pixel { if scene_distance { discard } }\n");
    assert_string_equal(vim_groups("[1, 1], [1, 13], [2, 3], [3, 3], [4, 6], [4, 17], [4, 34]"),
                        "moteStructure moteBuiltIn moteSetting moteStructure moteHandler "
                        "moteBuiltIn moteStatement\n");
}

static void vim_knows_play_and_lists_of_triggers(void **state)
{
    (void)state;
    scratch_write("a.particle", "on spawn, update, death { play A at viewer towards v }\n");
    assert_string_equal(vim_groups("[1, 19], [1, 27], [1, 34], [1, 37], [1, 44]"),
                        "moteHandler moteStatement moteClause moteBuiltIn moteClause\n");
}

static void neovim_works_with_the_lines_that_the_docs_give(void **state)
{
    (void)state;
    const char *lines = project_path("editors/neovim/mote.lua");
    assert_contains(scratch_read(project_path("docs/editors.md"), NULL), scratch_read(lines, NULL));

    skip_without("nvim");
    scratch_write("winds.particle", "// Shared.\nconst wind = vec3(1, 0, 0)\n");
    scratch_write("a.particle", "import * from \"winds.particle\"\n"
                                "particle_system A\n"
                                "{\n"
                                "    affector LinearForce { force_vector = wind }\n"
                                "}\n");
    const struct outcome outcome =
        run_shell("HOME=$PWD XDG_CACHE_HOME=$PWD XDG_STATE_HOME=$PWD PATH=${MOTE%%/*}:$PATH "
                  "nvim --headless --clean -n -u '%s' a.particle -S '%s'",
                  lines, project_path("tests/editors/neovim_session.lua"));
    assert_exit(outcome, 0);
    assert_string_equal(scratch_read("seen", NULL),
                        "diagnostic: 4:5\n"
                        "completion: v:lua.vim.lsp.omnifunc LinearForce\n"
                        "format:     qouta 5\n"
                        "hover: Pushes all particles\n"
                        "definition: winds.particle:2\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(bash_completes_each_kind_of_word),
        SCRATCH_TEST(vim_tells_code_from_ogres_words),
        SCRATCH_TEST(vim_knows_pixel_code_and_meshes),
        SCRATCH_TEST(vim_knows_play_and_lists_of_triggers),
        SCRATCH_TEST(neovim_works_with_the_lines_that_the_docs_give),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
