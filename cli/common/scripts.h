/* Opening a library, and finding a system in it. Every failure here has been reported. */
#pragma once

#include "cli/common/options.h"

#include <mote_compiler.h>

/* A row for a table of options. Its field is a struct words. */
#define SEARCH_PATH_OPTION(offset)          \
    {"--path", "DIR", &texts_value, offset, \
     .help = "also look in and below DIR for imports, materials and images"}

struct library_request {
    const struct words *search_paths;
    const char *cpu;
    bool watch;
    bool skip_cache;
    bool notes;
    bool gpu;
    bool *has_warned; /* if not null, open_library sets it when it prints a warning */
};

/* An empty library that decodes images and uses the user's cache, or null. */
mote_library *create_library(const struct library_request *request);

/* Loads each script or folder, and leaves the diagnostics to be taken. False after any error. */
bool load_scripts(mote_library *library, const struct words *paths);

/* create_library, load_scripts and print_diagnostics. Null after any error. */
mote_library *open_library(const struct library_request *request, const struct words *paths);

/* "error", "warning" or "note". */
const char *severity_name(mote_severity severity);

void print_diagnostic(const mote_diagnostic *diagnostic);

/* Prints the diagnostics not yet taken, and returns false if one was an error. */
bool print_diagnostics(mote_library *library);
/* The same, and sets *has_warned if one was a warning. It may be null. */
bool print_noting_warnings(mote_library *library, bool *has_warned);

/* True for MOTE_OK. Otherwise prints "cannot ACTION", and why. */
bool check_status(mote_status status, const char *action);

/* print_diagnostics and then, unless one was an error, check_status. */
bool report_outcome(mote_library *library, mote_status status, const char *action);

/* The name of the system that `wanted` means, valid until the next load or poll, or else null. A
 * null `wanted` means the only one. Where `child` is not null, `wanted` may be "Parent/child", and
 * *child is set to what follows the parent's name and the slash, or to null. */
const char *choose_system(const mote_library *library, const char *wanted, const char **child);

/* False if writing to `path` would destroy a file that the library has read. */
bool check_not_a_source(const mote_library *library, const char *path);
