/* A folder, files and strings that last until the test ends. The strings must not be freed. */
#pragma once

#include "tests/support/assertions.h"

#include <limits.h>
#include <stdio.h>

/* Runs a test in a new, empty current folder, which is removed afterwards. */
#define SCRATCH_TEST(test) cmocka_unit_test_setup_teardown(test, scratch_enter, scratch_leave)
int scratch_enter(void **state);
int scratch_leave(void **state);

/* These go where TMPDIR says, which tmpfile does not. The caller removes the folder. */
bool make_temporary_folder(char path[static PATH_MAX], const char *name);
FILE *open_temporary_file(void);

__attribute__((format(printf, 1, 2))) const char *scratch_format(const char *format, ...);
__attribute__((format(printf, 1, 0))) const char *scratch_format_list(const char *format,
                                                                      va_list arguments);

/* These make the folders on the way. */
void scratch_write(const char *path, const char *text);
void scratch_write_bytes(const char *path, const void *bytes, size_t size);

/* The bytes are terminated. `size` may be null. */
const char *scratch_read(const char *path, size_t *size);

/* The same for an open file, which is then closed. */
const char *scratch_read_stream(FILE *file, size_t *size);

bool scratch_exists(const char *path);

/* The absolute path of a file of the project, such as "examples/campfire.particle". */
const char *project_path(const char *path);
