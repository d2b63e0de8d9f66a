/* The one file of `make amalgamation`, against the library. */
#include "tests/support/support.h"

#define MOTE_C "\"$MOTE_BUILD/amalgamation/mote.c\""
#define HOST                                                              \
    "-std=c11 -I\"$MOTE_SOURCE\" -I\"$MOTE_BUILD/amalgamation\" -o host " \
    "\"$MOTE_SOURCE/tests/runtime/portability/host.c\" "                  \
    "\"$MOTE_SOURCE/tests/compiler/backend/replay.c\" "                   \
    "\"$MOTE_SOURCE/tests/runtime/quads/awkward_batches.c\" fx.o "

/* With these flags GCC would fuse multiplications and additions, on any CPU that can. */
static int compile_the_file(void **state)
{
    scratch_enter(state);
    assert_exit(run_shell("gcc -std=c11 -Wall -Wextra -pedantic -Werror -O1 "
                          "-fexpensive-optimizations -ffp-contract=fast -march=native -c " MOTE_C),
                0);
    return 0;
}

static const char *globals_of(const char *file)
{
    const struct outcome outcome =
        run_shell("nm -g --defined-only %s | awk 'NF == 3 { print $3 }' | sort", file);
    assert_exit(outcome, 0);
    return outcome.out;
}

static void only_the_api_is_visible(void **state)
{
    (void)state;
    const char *names = globals_of("mote.o");
    assert_contains(names, "mote_effect_step\n");
    const struct outcome api =
        run_shell("awk '$1 == \"libmote\" { print $2 }' "
                  "\"$MOTE_SOURCE/tests/compatibility/exported_symbols.txt\" | sort");
    assert_string_equal(names, api.out);
}

static void a_compiled_effect_gives_the_librarys_bits(void **state)
{
    (void)state;
    assert_exit(run_mote("compile \"$MOTE_SOURCE/tests/compiler/backend/replay.particle\" -o fx.o"),
                0);
    const struct outcome library =
        run_shell("$MOTE_CC $MOTE_CFLAGS " HOST "\"$MOTE_BUILD/libmote.a\" -lm -pthread && ./host");
    assert_exit(library, 0);
    assert_contains(library.out, "0 failures, 32 pixels,");
    const struct outcome file = run_shell("gcc " HOST "mote.o -lm -pthread && ./host");
    assert_exit(file, 0);
    assert_string_equal(file.out, library.out);
}

static void the_other_libraries_link_against_it(void **state)
{
    (void)state;
    const struct outcome wanted =
        run_shell("ld -r -o all.o mote.o --whole-archive \"$MOTE_BUILD/libmote-compiler.a\" "
                  "\"$MOTE_BUILD/libmote-gl.a\" && nm -u all.o");
    assert_exit(wanted, 0);
    assert_contains(wanted.out, " malloc\n");
    assert_lacks(wanted.out, " mote_");
}

static void inexact_arithmetic_is_refused(void **state)
{
    (void)state;
    static const char *const flags[] = {"-ffast-math", "-Ofast", "-ffinite-math-only",
                                        "-funsafe-math-optimizations"};
    for (size_t i = 0; i < sizeof flags / sizeof *flags; i++) {
        const struct outcome outcome =
            run_shell("gcc -Wfatal-errors -c %s -o bad.o " MOTE_C, flags[i]);
        assert_exit(outcome, 1);
        assert_contains(outcome.err, "compile it with -fno-fast-math");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_the_api_is_visible),
        cmocka_unit_test(a_compiled_effect_gives_the_librarys_bits),
        cmocka_unit_test(the_other_libraries_link_against_it),
        cmocka_unit_test(inexact_arithmetic_is_refused),
    };
    return cmocka_run_group_tests(tests, compile_the_file, scratch_leave);
}
