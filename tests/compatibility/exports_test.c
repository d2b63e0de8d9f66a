/* What the libraries export is a promise, so changing it takes an edit to exported_symbols.txt. */
#include "tests/support/support.h"

static void assert_exports_are_listed(const char *library)
{
    const char *listed = run_shell("sed -n 's/^%s //p' '%s' | sort >listed; cat listed", library,
                                   project_path("tests/compatibility/exported_symbols.txt"))
                             .out;
    assert_contains(listed, "mote_");
    const char *const forms[] = {
        scratch_format("--dynamic \"$MOTE_BUILD\"/.libs/%s.so", library),
        scratch_format("\"$MOTE_BUILD\"/%s.a", library),
    };
    for (size_t i = 0; i < 2; i++) {
        /* Names that begin with two underscores are the compiler's own. */
        assert_exit(run_shell("nm --defined-only --extern-only %s | "
                              "awk 'NF == 3 && $3 !~ /^__/ { print $3 }' | sort | diff listed -",
                              forms[i]),
                    0);
    }
}

static void each_library_exports_only_its_api(void **state)
{
    (void)state;
    assert_exports_are_listed("libmote");
    assert_exports_are_listed("libmote-compiler");
    assert_exports_are_listed("libmote-gl");
    assert_exports_are_listed("libmote-sdl");
    assert_exports_are_listed("libmote-assimp");
}

static const char *needs_of(const char *library)
{
    const char *needs =
        run_shell("objdump -p \"$MOTE_BUILD\"/.libs/%s.so | grep NEEDED", library).out;
    assert_contains(needs, "libc.so");
    return needs;
}

static void a_host_can_leave_out_llvm_sdl_and_assimp(void **state)
{
    (void)state;
    assert_lacks(needs_of("libmote"), "LLVM");
    assert_lacks(needs_of("libmote"), "SDL");
    assert_lacks(needs_of("libmote-gl"), "SDL");
    assert_lacks(needs_of("libmote-gl"), "libGL");
    assert_lacks(needs_of("libmote-sdl"), "LLVM");
    assert_lacks(needs_of("libmote-compiler"), "SDL");
    assert_lacks(needs_of("libmote"), "assimp");
    assert_lacks(needs_of("libmote-sdl"), "assimp");
    assert_lacks(needs_of("libmote-compiler"), "assimp");
    assert_lacks(needs_of("libmote-assimp"), "mote");
}

static const char host_of_both[] =
    "#include <mote_gl.h>\n"
    "#include <mote_sdl.h>\n"
    "#include <stdio.h>\n"
    "const char *SDL_GetError(void);\n"
    "static void say(void *context, const char *message) { (void)context, puts(message); }\n"
    "int main(void) {\n"
    "    mote_renderer_destroy(mote_gl_create_renderer(&(mote_renderer_desc){.report_error = "
    "say}));\n"
    "    mote_renderer_destroy(mote_renderer_create_gl(NULL));\n"
    "    return puts(SDL_GetError()) < 0;\n"
    "}\n";

static void the_renderers_libraries_link_alone_or_together_in_any_order(void **state)
{
    (void)state;
    static const char *const lines[] = {"-lmote-sdl", "-lmote-gl -lmote-sdl",
                                        "-lmote-sdl -lmote-gl"};
    scratch_write("host.c", host_of_both);
    assert_exit(run_shell("$MOTE_CC $MOTE_CFLAGS -I\"$MOTE_SOURCE/include\" -c host.c"), 0);
    for (size_t i = 0; i < 2 * (sizeof lines / sizeof *lines); i++) {
        /* The static libraries are in the build folder, and the shared ones below it. */
        const struct outcome outcome =
            run_shell("export LD_LIBRARY_PATH=\"$MOTE_BUILD%s\"; $MOTE_CC $MOTE_CFLAGS host.o "
                      "-L\"$LD_LIBRARY_PATH\" %s -lmote "
                      "$(pkg-config --libs SDL2_image libpng libjpeg) -lm -pthread && ./a.out",
                      i % 2 ? "/.libs" : "", lines[i / 2]);
        assert_exit(outcome, 0);
        assert_string_equal(
            outcome.out,
            "the mote_renderer_desc has no get_proc_address\nno OpenGL context is current\n");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(each_library_exports_only_its_api),
        SCRATCH_TEST(a_host_can_leave_out_llvm_sdl_and_assimp),
        SCRATCH_TEST(the_renderers_libraries_link_alone_or_together_in_any_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
