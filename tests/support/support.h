/* What the tests share: a scratch folder, files, and running programs.
 *
 * Everything here fails the test where it cannot do as asked. The strings that it returns last
 * until the test ends, and must not be freed. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

/* Runs a test in a new, empty current folder, which is removed afterwards. */
#define SCRATCH_TEST(test) cmocka_unit_test_setup_teardown(test, scratch_enter, scratch_leave)
int scratch_enter(void **state);
int scratch_leave(void **state);

__attribute__((format(printf, 1, 2))) const char *scratch_format(const char *format, ...);

/* These make the folders on the way. */
void scratch_write(const char *path, const char *text);
void scratch_write_bytes(const char *path, const void *bytes, size_t size);

/* The bytes are terminated. `size` may be null. */
const char *scratch_read(const char *path, size_t *size);
bool scratch_exists(const char *path);

/* The absolute path of a file of the project, such as "examples/campfire.particle". */
const char *project_path(const char *path);

struct outcome {
    int status; /* 128 + N after signal N */
    const char *out, *err;
};

/* Runs a command line with sh, in which "$MOTE" is the program. Its input is empty. */
__attribute__((format(printf, 1, 2))) struct outcome run_shell(const char *format, ...);

/* run_mote("check %s --strict", path) */
#define run_mote(...) run_shell("\"$MOTE\" " __VA_ARGS__)

size_t count_lines(const char *text);

/* On failure these show the whole text. */
#define assert_exit(outcome, status) check_exit(outcome, status, __FILE__, __LINE__)
#define assert_contains(text, part) check_contains(text, part, true, __FILE__, __LINE__)
#define assert_lacks(text, part) check_contains(text, part, false, __FILE__, __LINE__)
void check_exit(struct outcome outcome, int status, const char *file, int line);
void check_contains(const char *text, const char *part, bool expected, const char *file, int line);
