#include "compiler/tools/format/format.h"
#include "cli/commands/commands.h"
#include "cli/common/output_file.h"
#include "cli/common/scripts.h"
#include "cli/common/terminal.h"
#include "compiler/tools/format/script_files.h"

struct format_settings {
    bool check;
};

static const struct command_option options[] = {
    {"--check", NULL, &flag_value, offsetof(struct format_settings, check),
     .help = "change nothing; list the files that would change, and fail if there are any"},
    {0},
};

/* The work on one operand or one file, which has an arena to itself. */
struct formatting {
    struct arena arena;
    const char *path;
    bool only_checks;
    bool is_done;
};

static bool run_with_arena(void (*work)(void *formatting), const char *path, bool only_checks)
{
    struct formatting formatting = {.path = path, .only_checks = only_checks};
    if (!arena_try(&formatting.arena, work, &formatting))
        print_error("cannot format '%s': out of memory", path);
    arena_free(&formatting.arena);
    return formatting.is_done;
}

static bool is_standard_input(const char *path)
{
    return strcmp(path, "-") == 0;
}

static bool write_script(const char *path, const struct formatted *result)
{
    struct output_file output;
    if (!output_file_open(&output, path))
        return false;
    fwrite(result->bytes, 1, result->size, output.file);
    return output_file_commit(&output);
}

static void format_file(void *context)
{
    struct formatting *formatting = context;
    struct arena *arena = &formatting->arena;
    const bool is_piped = is_standard_input(formatting->path);
    const char *name = is_piped ? "<stdin>" : formatting->path;
    const struct script_file file =
        is_piped ? read_script_stream(arena, stdin) : read_script_file(arena, name);
    if (file.failure) {
        print_error("cannot format '%s': %s", name, file.failure);
        return;
    }

    const struct formatted result = format_script(arena, name, file.bytes, file.size);
    for (uint32_t i = 0; i < result.errors.count; i++)
        print_diagnostic(&result.errors.items[i]);
    if (!result.bytes)
        return;

    const bool is_same = result.size == file.size && !memcmp(result.bytes, file.bytes, file.size);
    if (!formatting->only_checks) {
        formatting->is_done = (is_same && !is_piped) || write_script(formatting->path, &result);
    } else if (is_same) {
        formatting->is_done = true;
    } else {
        print_escaped(stdout, name);
        putchar('\n');
    }
}

static void format_operand(void *context)
{
    struct formatting *operand = context;
    const path_array files = find_script_files(&operand->arena, operand->path);
    operand->is_done = files.count > 0 || print_error("'%s' holds no script", operand->path);
    for (uint32_t i = 0; i < files.count; i++)
        operand->is_done &= run_with_arena(format_file, files.items[i], operand->only_checks);
}

static enum exit_status run(const struct words *paths, const void *parsed)
{
    const struct format_settings *settings = parsed;
    bool is_done = true;
    for (size_t i = 0; i < paths->count; i++) {
        const char *path = paths->items[i];
        is_done &= run_with_arena(is_standard_input(path) ? format_file : format_operand, path,
                                  settings->check);
    }
    return is_done ? EXIT_DONE : EXIT_BAD_INPUT;
}

const struct command format_command = {
    .name = "format",
    .operands = "PATH...",
    .summary = "lay scripts out in the standard style",
    .description = "Rewrites scripts, or all those in and below a folder, in the one style. Only\n"
                   "white space changes. A script that does not parse is left alone. With - as\n"
                   "the path, it reads standard input and writes standard output.",
    .groups = {{options, 0}},
    .settings_size = sizeof(struct format_settings),
    .run = run,
};
