#include "cli/commands/commands.h"

const struct command *const commands[] = {
    &check_command,  &format_command,  &list_command, &preview_command,
    &render_command, &compile_command, &dump_command, &bench_command,
    &gpu_command,    &lsp_command,     &help_command, NULL,
};
