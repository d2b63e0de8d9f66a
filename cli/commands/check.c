#include "cli/commands/commands.h"
#include "cli/common/scripts.h"
#include "cli/common/terminal.h"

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

struct diagnostic_counts {
    size_t all, warnings, errors;
};

static void print_text_member(const char *key, const char *text)
{
    printf(", \"%s\": ", key);
    print_json_string(text);
}

static void print_as_json(const mote_diagnostic *diagnostic, bool is_first)
{
    printf("%s\n  {\"severity\": \"%s\"", is_first ? "" : ",", severity_name(diagnostic->severity));
    print_text_member("id", diagnostic->id);
    print_text_member("file", diagnostic->file);
    printf(", \"line\": %u, \"column\": %u, \"length\": %u", diagnostic->line, diagnostic->column,
           diagnostic->length);
    print_text_member("message", diagnostic->message);
    print_text_member("hint", diagnostic->hint);
    putchar('}');
}

static struct diagnostic_counts print_all(mote_library *library, bool as_json)
{
    struct diagnostic_counts counts = {0};
    if (as_json)
        putchar('[');
    for (const mote_diagnostic *next = NULL; (next = mote_library_next_diagnostic(library));) {
        if (as_json)
            print_as_json(next, counts.all == 0);
        else
            print_diagnostic(next);
        counts.all++;
        counts.errors += next->severity == MOTE_ERROR;
        counts.warnings += next->severity == MOTE_WARNING;
    }
    if (as_json)
        puts(counts.all > 0 ? "\n]" : "]");
    return counts;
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
    struct diagnostic_counts counts = print_all(library, settings->json);
    mote_library_destroy(library);

    if (!all_loaded || counts.errors > 0 || !check_status(status, "check the scripts"))
        return EXIT_BAD_INPUT;
    return settings->strict && counts.warnings > 0 ? EXIT_BAD_INPUT : EXIT_DONE;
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
