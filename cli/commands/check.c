#include "cli/commands/commands.h"
#include "cli/common/json_diagnostics.h"
#include "cli/common/scripts.h"

#include <stdio.h>

struct check_settings {
    bool strict, json, notes, no_notes;
    struct words search_paths;
};

#define FIELD(name) offsetof(struct check_settings, name)

static const struct command_option options[] = {
    {"--strict", NULL, &flag_value, FIELD(strict), .help = "fail on warnings too"},
    {"--json", NULL, &flag_value, FIELD(json),
     .help = "print the diagnostics to standard output, as a JSON array"},
    {"--notes", NULL, &flag_value, FIELD(notes), .help = "put notes in the JSON array too"},
    {"--no-notes", NULL, &flag_value, FIELD(no_notes), .help = "leave out notes"},
    SEARCH_PATH_OPTION(FIELD(search_paths)),
    {0},
};

/* As print_noting_warnings, but as one array on standard output. */
static bool print_json_array(mote_library *library, bool *has_warned)
{
    bool is_first = true, has_error = false;
    putchar('[');
    for (const mote_diagnostic *next; (next = mote_library_next_diagnostic(library));
         is_first = false) {
        fputs(is_first ? "\n  " : ",\n  ", stdout);
        print_json_diagnostic(next);
        has_error |= next->severity == MOTE_ERROR;
        *has_warned |= next->severity == MOTE_WARNING;
    }
    puts(is_first ? "]" : "\n]");
    return !has_error;
}

static enum exit_status run(const struct words *paths, const void *parsed)
{
    const struct check_settings *settings = parsed;
    const bool shows_notes = !settings->no_notes && (settings->notes || !settings->json);
    mote_library *library =
        create_library(&(struct library_request){&settings->search_paths, .notes = shows_notes});
    if (!library)
        return EXIT_BAD_INPUT;
    bool all_loaded = load_scripts(library, paths);
    mote_status status = mote_library_check(library, NULL);
    bool has_warned = false;
    const bool is_free_of_errors = settings->json ? print_json_array(library, &has_warned)
                                                  : print_noting_warnings(library, &has_warned);
    mote_library_destroy(library);

    if (!all_loaded || !is_free_of_errors || !check_status(status, "check the scripts"))
        return EXIT_BAD_INPUT;
    return settings->strict && has_warned ? EXIT_BAD_INPUT : EXIT_DONE;
}

const struct command check_command = {
    .name = "check",
    .operands = "PATH...",
    .summary = "report mistakes in scripts",
    .description = "Checks scripts, or all those in and below a folder, with the materials and\n"
                   "images that they use. Prints nothing if all is well. Notes are advice, and\n"
                   "never fail the check.",
    .groups = {{options, 0}},
    .settings_size = sizeof(struct check_settings),
    .run = run,
};
