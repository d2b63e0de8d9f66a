/* Reads files from memory, the host or the disk, and remembers which. */
#pragma once

#include "base/table.h"
#include "compiler/workspace/disk.h"
#include "mote_compiler.h"

struct input_file {
    struct path path;
    uint64_t stamp;
    bool was_locked; /* by another program, which changes no stamp when it lets go */
};

struct file_reader {
    struct arena *arena;
    mote_files host;
    struct table texts;              /* from full paths to struct contents */
    ARRAY(struct input_file) inputs; /* all that it has tried to read */
    struct table input_paths;
    ARRAY(const char *) files_read;
    struct table sought; /* names of files that were looked for, in lower case */
};

struct contents read_input(struct file_reader *reader, struct path path, struct arena *arena,
                           size_t size_limit);
/* Whether text in memory, or the host, has the file. */
bool is_supplied(const struct file_reader *reader, const char *path);
void note_sought(struct file_reader *reader, const char *path);
bool was_sought(const struct file_reader *reader, const char *name);
const char *failure_text(int failure);
