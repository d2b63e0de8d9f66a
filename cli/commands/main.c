#include "cli/common/command.h"
#include "cli/common/output_file.h"
#include "cli/common/suggestion.h"
#include "cli/common/terminal.h"
#include "cli/common/usage.h"

#include <mote.h>

#include <signal.h>
#include <string.h>

const struct command *const commands[] = {
    &check_command,  &list_command,    &preview_command,
    &render_command, &compile_command, &dump_command,
    &bench_command,  &help_command,    NULL,
};

static enum exit_status refuse_command(const char *name)
{
    struct guess guess = {.wanted = name};
    if (name[0] == '-') {
        print_error("'%s' is not an option of mote itself; a command comes first", name);
        guess_offer(&guess, "--help");
        guess_offer(&guess, "--version");
        guess_print(&guess, "options");
        return EXIT_BAD_USAGE;
    }

    print_error("there is no command '%s'", name);
    for (size_t i = 0; commands[i]; i++)
        guess_offer(&guess, commands[i]->name);
    if (strstr(name, ".particle"))
        print_hint("to see it, run 'mote preview %s'", name);
    else
        guess_print(&guess, "commands");
    return EXIT_BAD_USAGE;
}

static enum exit_status dispatch(const char *name, const struct words *arguments)
{
    if (is_help_option(name)) {
        print_overview(stdout);
        return EXIT_DONE;
    }
    if (strcmp(name, "--version") == 0) {
        printf("mote %s\n", mote_version());
        return EXIT_DONE;
    }
    const struct command *command = command_find(name);
    return command ? command_run(command, arguments) : refuse_command(name);
}

int main(int argc, char **argv)
{
    /* So that a write fails and is reported, where it would have ended the program in silence. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);

    if (argc < 2) {
        print_overview(stderr);
        return EXIT_BAD_USAGE;
    }
    struct words arguments = {(const char **)argv + 2, (size_t)argc - 2};
    enum exit_status status = dispatch(argv[1], &arguments);
    if (status == EXIT_DONE && !flush_standard_output())
        return EXIT_BAD_INPUT;
    return (int)status;
}
