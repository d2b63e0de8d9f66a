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

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(each_library_exports_only_its_api),
        SCRATCH_TEST(a_host_can_leave_out_llvm_sdl_and_assimp),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
