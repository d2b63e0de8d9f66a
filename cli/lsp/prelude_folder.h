/* The prelude is inside the program, and an editor can show only files. So those that are asked for
 * are written, read-only, to a temporary folder. */
#pragma once

#include "base/os.h"
#include "grammar/syntax.h"

struct prelude_folder {
    char path[OS_MAX_PATH]; /* empty until it is needed */
};

/* Null if the file cannot be written. */
const char *prelude_file_path(struct prelude_folder *folder, struct arena *arena,
                              const struct source *stock);
void remove_prelude_folder(const struct prelude_folder *folder);
