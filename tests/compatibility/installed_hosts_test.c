/* Hosts that are built against an installed copy of Mote, as a user's would be. */
#include "tests/compatibility/installed.h"
#include "tests/compatibility/installed_cmake.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* ---- The examples -------------------------------------------------------------------------- */

static void build_and_start(const char *name)
{
    assert_exit(run_shell(INSTALLED "cp \"$EXAMPLES\"/hosts/%s/* . && "
                                    "make CC=\"$MOTE_CC\" CFLAGS=\"" FLAGS "\"",
                          name),
                0);
    await(find_colour(screen(), BLACK).area == SCREEN_WIDTH * SCREEN_HEIGHT);
    /* The graphics drivers leak. */
    start_program(
        scratch_format(INSTALLED "ASAN_OPTIONS=$ASAN_OPTIONS:detect_leaks=0 exec ./%s", name));
}

static bool shows(int colour)
{
    return find_colour(screen(), colour).area > 20;
}

static bool has_said(const char *file, const char *words)
{
    return strstr(scratch_read(file, NULL), words) != NULL;
}

static void give_the_torch(const char *colour)
{
    assert_exit(run_shell("sed -i 's/colour = .*/colour = %s/' torch.particle", colour), 0);
}

static void the_minimal_host_follows_saves(void **state)
{
    (void)state;
    build_and_start("minimal");
    await(shows(WHITE));
    assert_false(shows(GREEN) || has_said("err", "torch.particle"));
    give_the_torch("vec3(0, 1, 0)");
    await(shows(GREEN));
    give_the_torch("mauve");
    await(has_said("err", "mauve") && shows(GREEN));
    give_the_torch("vec3(0, 0, 1)");
    await(shows(BLUE) && !shows(GREEN));
    terminate_program();
}

static void the_hose_puts_out_a_fire(void **state)
{
    (void)state;
    enum { FIRE_X = 477, FIRE_Y = 322, COLD_GLASS = 0x41597c };
    static const struct region window = {FIRE_X - 20, FIRE_Y - 25, 40, 50};
    build_and_start("hose");
    await(has_said("out", "Round 1.") && shows(COLD_GLASS));
    assert_int_equal(find_colour_in(screen(), window, COLD_GLASS).area, 0);
    act("mousemove %d %d mousedown 1", FIRE_X, FIRE_Y);
    await(has_said("out", "A fire is out.") &&
          find_colour_in(screen(), window, COLD_GLASS).area > 20);
    act("mouseup 1");
    terminate_program();
    assert_lacks(scratch_read("err", NULL), "hose.particle");
}

static void the_fireworks_need_no_llvm(void **state)
{
    (void)state;
    /* Higher than the rockets that go up by themselves. */
    static const struct region corner = {0, 0, 40, 40};
    enum { NIGHT = 0x040612 };
    build_and_start("fireworks");
    await(shows(NIGHT));
    await((act("mousemove 20 20 click 1"), find_colour_in(screen(), corner, WHITE).area > 0));
    terminate_program();
    const char *libraries = run_shell(INSTALLED "ldd fireworks").out;
    assert_contains(libraries, getenv("MOTE_ROOT"));
    assert_lacks(libraries, "LLVM");
    assert_lacks(libraries, "mote-compiler");
}

/* The edit makes the mist green just where it is near rock that the fire has lit. */
static void the_cave_lets_its_particles_see_its_rock(void **state)
{
    (void)state;
    build_and_start("cave");
    await(find_colour(screen(), BLACK).area < SCREEN_WIDTH * SCREEN_HEIGHT / 10);
    assert_false(shows(GREEN));
    assert_exit(
        run_shell("sed -i 's/affector SoftEdges { distance 1.2 }/on pixel { pixel = vec4(0, "
                  "99, 0, scene_distance < 1 and scene_colour(vec2(0)).r > 0.2 ? 1 : 0) }/' "
                  "cave.particle"),
        0);
    await(shows(GREEN));
    terminate_program();
    assert_lacks(scratch_read("err", NULL), "cave");
}

/* Empty until it has a window. It changes after the picture has. */
static const char *arena_title(void)
{
    return run_shell("xdotool search --name '^Arena' getwindowname").out;
}

static long number_after(const char *text, const char *words)
{
    assert_contains(text, words);
    return strtol(strstr(text, words) + strlen(words), NULL, 10);
}

static bool screen_is(struct bitmap picture)
{
    return bitmaps_match(screen(), picture, (struct region){0, 0, SCREEN_WIDTH, SCREEN_HEIGHT});
}

/* The keys are pressed while it compiles, so that it draws few frames. */
static void the_arena_plays_a_saved_moment_again(void **state)
{
    (void)state;
    enum { BUDGET = 4000 };
    build_and_start("arena");
    await(*arena_title());
    act("mousemove 20 20 key p s");
    await(bitmap_colour(screen(), 400, 300) != BLACK && strstr(arena_title(), "paused"));
    const char *title = arena_title();
    assert_in_range(number_after(title, ": "), 200, 500);
    assert_in_range(number_after(title, "effects, "), BUDGET / 2, BUDGET);
    assert_in_range(number_after(title, "particles, "), 1, 70);

    const struct bitmap saved = keep_screen();
    act("key --delay 0 n");
    await(!screen_is(saved) && strcmp(arena_title(), title) != 0);
    const struct bitmap later = keep_screen();
    /* A rocket that was fired since the save must be forgotten. */
    act("key --delay 0 space n r");
    await(screen_is(saved));
    act("key --delay 0 n");
    await(screen_is(later));
    terminate_program();
    assert_lacks(scratch_read("err", NULL), "arena");
}

static void the_mesh_decoder_links_as_its_package_says(void **state)
{
    (void)state;
    scratch_write("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    scratch_write("a.particle", "T { emitter Mesh { mesh a.obj } }");
    scratch_write("host.c", "#include <mote_assimp.h>\nint main(void) {\n"
                            "mote_library_desc desc = {.decode_mesh = mote_assimp_decode_mesh};\n"
                            "mote_library *library = mote_library_create(&desc);\n"
                            "mote_library_load(library, \"a.particle\");\n"
                            "mote_status status = mote_library_check(library, \"T\");\n"
                            "mote_library_destroy(library);\nreturn (int)status;\n}\n");
    assert_exit(run_shell(INSTALLED "with_packages 'mote-compiler mote-assimp' $MOTE_CC " FLAGS
                                    " -o host host.c && ./host"),
                0);
}

static void the_examples_are_installed_whole(void **state)
{
    (void)state;
    /* Where the examples were built in place, they have more files. */
    const struct outcome difference = run_shell(
        INSTALLED
        "cd \"$MOTE_SOURCE/examples\" && find . -type f | "
        "grep -E '(Makefile|\\.(txt|particle|material|png|c|cpp))$' | "
        "while read -r file; do cmp \"$file\" \"$EXAMPLES/$file\" && echo same; done | sort -u");
    assert_string_equal(difference.err, "");
    assert_string_equal(difference.out, "same\n");
    assert_exit(run_shell(INSTALLED "\"$BIN/mote\" check --strict \"$EXAMPLES/mud.particle\""), 0);
}

static void temporary_folders_go_where_tmpdir_says(void **state)
{
    (void)state;
    const char *chosen = getenv("TMPDIR");
    const char *before = scratch_format("%s", chosen ? chosen : "");
    char here[PATH_MAX], folder[PATH_MAX];
    assert_non_null(getcwd(here, sizeof here));
    setenv("TMPDIR", here, 1);
    const bool is_made = make_temporary_folder(folder, "made");
    setenv("TMPDIR", before, 1);
    assert_true(is_made);
    assert_contains(run_shell("ls").out, "made-");
    assert_string_equal(run_shell("cd \"$MOTE_SOURCE\" && grep -rlE --include='*.c' "
                                  "'\"/tm[p]' tests")
                            .out,
                        "tests/support/scratch.c\n");
}

/* ---- What was promised --------------------------------------------------------------------- */

#define WITH_PACKAGES INSTALLED "with_packages 'mote-compiler mote-sdl' "
#define FROZEN " \"$MOTE_SOURCE/tests/compatibility\""

static void types_and_values_are_as_released(void **state)
{
    (void)state;
    assert_exit(run_shell(INSTALLED
                          "eval \"set -- $(pkg-config --cflags mote-compiler mote-sdl)\" && "
                          "$MOTE_CC -std=c11 " FLAGS " -fsyntax-only" FROZEN
                          "/0.2/promises.c \"$@\""),
                0);
}

static void a_host_of_the_first_release_works_as_c_and_as_cxx(void **state)
{
    (void)state;
    static const char *const compilers[] = {"$MOTE_CC -std=c99", "$MOTE_CC -x c++ -std=c++11"};
    assert_exit(run_shell(INSTALLED "\"$BIN/mote\" compile" FROZEN "/frozen.particle -o frozen.o"),
                0);
    for (size_t i = 0; i < 2; i++)
        assert_exit(run_shell(WITH_PACKAGES "%s " FLAGS " -include frozen.h -o host" FROZEN
                                            "/host.c"
                                            " -x none frozen.o && ./host" FROZEN "/frozen.particle",
                              compilers[i]),
                    0);
}

/* The graphics drivers leak. */
static void a_host_of_the_second_release_works_and_the_two_use_each_symbol(void **state)
{
    (void)state;
    assert_exit(run_shell(INSTALLED "\"$BIN/mote\" compile" FROZEN
                                    "/frozen.particle -o frozen.o && "
                                    "cp" FROZEN "/0.2/*.[ch] . && rm promises.c && "
                                    "cp" FROZEN "/host.c first_host.c"),
                0);
    assert_exit(run_shell(INSTALLED "eval \"set -- $(pkg-config --cflags mote-sdl)\" && "
                                    "$MOTE_CC -std=c99 " FLAGS " -include frozen.h -c *.c \"$@\""),
                0);
    assert_exit(run_shell("nm -u *.o | awk '{ print $2 }' | sort -u >used && "
                          "awk '/^libmote/ { print $2 }'" FROZEN "/exported_symbols.txt | "
                          "sort -u | comm -23 - used | { ! grep .; }"),
                0);
    assert_exit(run_shell(INSTALLED "rm first_host.o && "
                                    "with_packages 'mote-compiler mote-sdl mote-assimp' "
                                    "$MOTE_CC " FLAGS " -o host *.o -lm && "
                                    "ASAN_OPTIONS=$ASAN_OPTIONS:detect_leaks=0 ./host" FROZEN
                                    "/0.2"),
                0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        DESKTOP_TEST(the_minimal_host_follows_saves),
        DESKTOP_TEST(the_hose_puts_out_a_fire),
        DESKTOP_TEST(the_fireworks_need_no_llvm),
        DESKTOP_TEST(the_cave_lets_its_particles_see_its_rock),
        DESKTOP_TEST(the_arena_plays_a_saved_moment_again),
        SCRATCH_TEST(the_mesh_decoder_links_as_its_package_says),
        SCRATCH_TEST(the_examples_are_installed_whole),
        SCRATCH_TEST(temporary_folders_go_where_tmpdir_says),
        SCRATCH_TEST(types_and_values_are_as_released),
        SCRATCH_TEST(a_host_of_the_first_release_works_as_c_and_as_cxx),
        DESKTOP_TEST(a_host_of_the_second_release_works_and_the_two_use_each_symbol),
        CMAKE_TESTS,
    };
    return cmocka_run_group_tests(tests, install, uninstall);
}
