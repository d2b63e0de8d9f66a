#include "cli/commands/commands.h"
#include "cli/common/name_hint.h"
#include "cli/common/output_file.h"
#include "cli/common/terminal.h"

#include <mote_compiler.h>

#include <signal.h>
#include <string.h>

static enum exit_status refuse_command(const char *name)
{
    struct name_hint hint = {.wanted = name};
    if (name[0] == '-') {
        print_error("'%s' is not an option of mote itself; a command comes first", name);
        name_hint_offer(&hint, "--help");
        name_hint_offer(&hint, "--version");
        name_hint_print(&hint, "options");
        return EXIT_BAD_USAGE;
    }

    print_error("there is no command '%s'", name);
    name_hint_offer_commands(&hint);
    if (strstr(name, ".particle"))
        print_hint("to see it, run 'mote preview %s'", name);
    else
        name_hint_print(&hint, "commands");
    return EXIT_BAD_USAGE;
}

static enum exit_status dispatch(const char *name, const struct words *arguments)
{
    if (is_help_option(name)) {
        print_overview(stdout);
        return EXIT_DONE;
    }
    if (strcmp(name, "--version") == 0) {
        printf("mote %s%s\n", mote_version(), mote_compiler_has_llvm() ? "" : " (without LLVM)");
        return EXIT_DONE;
    }
    const struct command *command = command_find(name);
    return command ? command_run(command, arguments) : refuse_command(name);
}

int main(int argc, char **argv)
{
    /* A write that would raise these then fails with an error, which is reported. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);

    if (argc < 2) {
        print_overview(stderr);
        return EXIT_BAD_USAGE;
    }
    struct words arguments = {(const char **)argv + 2, .count = (size_t)argc - 2};
    enum exit_status status = dispatch(argv[1], &arguments);
    if (status == EXIT_DONE && !flush_standard_output())
        return EXIT_BAD_INPUT;
    return (int)status;
}
