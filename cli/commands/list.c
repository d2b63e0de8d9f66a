#include "cli/commands/commands.h"
#include "cli/common/scripts.h"
#include "cli/common/terminal.h"

#include <unistd.h>

struct list_settings {
    struct words search_paths;
};

static const struct command_option options[] = {
    SEARCH_PATH_OPTION(offsetof(struct list_settings, search_paths)),
    {0},
};

static bool has_control_character(const char *name)
{
    for (struct character next; *name; name += next.size) {
        next = character_at(name);
        if (!is_printable(next) && !is_stray_byte(next))
            return true;
    }
    return false;
}

static void print_name(const char *name)
{
    /* Into a pipe, a name that is not UTF-8 goes unchanged, so that --system accepts it back. */
    if (isatty(STDOUT_FILENO) || has_control_character(name))
        print_escaped(stdout, name);
    else
        fputs(name, stdout);
    putchar('\n');
}

static enum exit_status run(const struct words *paths, const void *parsed)
{
    const struct list_settings *settings = parsed;
    mote_library *library =
        create_library(&(struct library_request){&settings->search_paths, .notes = true});
    if (!library)
        return EXIT_BAD_INPUT;
    bool all_loaded = load_scripts(library, paths);
    print_diagnostics(library);

    const char *name = NULL;
    for (size_t i = 0; (name = mote_library_system(library, i)); i++)
        print_name(name);
    mote_library_destroy(library);
    return all_loaded ? EXIT_DONE : EXIT_BAD_INPUT;
}

const struct command list_command = {
    .name = "list",
    .operands = "PATH...",
    .summary = "name the systems in scripts",
    .description = "Prints the names of the usable systems in scripts or folders, one to a line.",
    .groups = {{options, 0}},
    .settings_size = sizeof(struct list_settings),
    .run = run,
};
