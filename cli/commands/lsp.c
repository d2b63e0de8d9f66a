#include "cli/commands/commands.h"
#include "cli/common/decoders.h"
#include "cli/common/scripts.h"
#include "cli/common/terminal.h"
#include "cli/lsp/server.h"

#include <errno.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

struct lsp_settings {
    bool stdio;
    struct words search_paths;
};

#define FIELD(name) offsetof(struct lsp_settings, name)

static const struct command_option options[] = {
    {"--stdio", NULL, &flag_value, FIELD(stdio), .help = "changes nothing; some editors pass it"},
    SEARCH_PATH_OPTION(FIELD(search_paths)),
    {0},
};

static bool has_input(int milliseconds)
{
    return poll(&(struct pollfd){STDIN_FILENO, .events = POLLIN}, 1, milliseconds) > 0;
}

/* Gives the phase in which the input ended, or the editor asked to exit. */
static enum server_phase serve(struct server *server)
{
    enum server_phase phase = SERVER_STARTING;
    char bytes[1 << 16];
    while (phase < SERVER_EXITED && !ferror(stdout)) {
        if (!has_input(0))
            server_settle(server);
        const ssize_t size = has_input(-1) ? read(STDIN_FILENO, bytes, sizeof bytes) : -1;
        if (size > 0)
            phase = server_receive(server, bytes, (size_t)size);
        else if (size == 0 || (errno != EINTR && errno != EAGAIN))
            break;
    }
    server_settle(server);
    return phase;
}

static enum exit_status run(const struct words *operands, const void *parsed)
{
    (void)operands;
    const struct lsp_settings *settings = parsed;
    struct server *server = server_create(
        &(struct server_desc){stdout, image_decoder(), mesh_decoder(), settings->search_paths.items,
                              settings->search_paths.count});
    if (!server) {
        print_error("out of memory");
        return EXIT_BAD_INPUT;
    }
    if (isatty(STDIN_FILENO))
        print_hint("this is for an editor to run; press Ctrl+D to end it");
    const enum server_phase phase = serve(server);
    server_destroy(server);
    return phase == SERVER_EXITED || phase == SERVER_SHUT_DOWN ? EXIT_DONE : EXIT_BAD_INPUT;
}

const struct command lsp_command = {
    .name = "lsp",
    .operands = "",
    .summary = "serve an editor, as a language server",
    .description =
        "Speaks the Language Server Protocol over standard input and output. An editor\n"
        "runs it for diagnostics, completion, hover, navigation, renaming and formatting.",
    .groups = {{options, 0}},
    .settings_size = sizeof(struct lsp_settings),
    .run = run,
};
