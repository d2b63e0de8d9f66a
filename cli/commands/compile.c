#include "base/os.h"
#include "base/path_name.h"
#include "cli/commands/commands.h"
#include "cli/common/heap.h"
#include "cli/common/output_file.h"
#include "cli/common/scripts.h"

#include <stdlib.h>
#include <string.h>

struct compile_settings {
    const char *output, *header, *depfile;
    const char *system, *cpu, *target;
    int format; /* a mote_format: --emit lists its choices in that order */
    bool strict, gpu;
    struct words exposed, search_paths;
};

static bool is_setting(const char *text)
{
    return strchr(text, '.') && !strchr(text, '=');
}

static const struct value_type setting_value = {
    VALUE_LIST, "OWNER.SETTING or SYSTEM/OWNER.SETTING, such as emitter0.emission_rate",
    .accepts = is_setting};

#define FIELD(name) offsetof(struct compile_settings, name)

static const struct command_option options[] = {
    {"--output", "OUT", &text_value, FIELD(output), .letter = 'o',
     .help = "the file to write; text goes to standard output without it, or with '-'"},
    {"--system", "NAME", &text_value, FIELD(system), .help = "compile only this system"},
    {"--expose", "SETTING", &setting_value, FIELD(exposed),
     .help = "make a setting such as jet.angle a param, in every system compiled; "
             "Fire/jet.angle does so in one"},
    {"--emit", "obj|header|ir|llvm|asm|glsl", &choice_value, FIELD(format), .default_value = "obj",
     .help = "an object file with its header, the header alone, or a stage to read"},
    {"--cpu", "NAME", &text_value, FIELD(cpu),
     .help = "compile for this CPU alone, by LLVM's name for it; otherwise the object runs on any "
             "CPU of the target, and picks its kernels when loaded"},
    {"--target", "TRIPLE", &text_value, FIELD(target),
     .help = "compile for another machine: x86_64-linux-gnu, aarch64-linux-gnu, "
             "x86_64-w64-windows-gnu, x86_64-pc-windows-msvc, x86_64-apple-macos, "
             "arm64-apple-macos or wasm32-unknown-emscripten"},
    {"--gpu", NULL, &flag_value, FIELD(gpu),
     .help = "put compute shaders in the object too, or in the GLSL, so that effects can run on "
             "the GPU"},
    {"--header", "FILE", &text_value, FIELD(header),
     .help = "write the object's header here, not beside it"},
    {"--depfile", "FILE", &text_value, FIELD(depfile),
     .help = "also write a rule for make that names the files read"},
    {"--strict", NULL, &flag_value, FIELD(strict),
     .help = "fail on warnings too, and write nothing"},
    SEARCH_PATH_OPTION(FIELD(search_paths)),
    {0},
};

enum artifact { ARTIFACT_CODE, ARTIFACT_HEADER, ARTIFACT_DEPFILE, ARTIFACT_COUNT };

struct compile_run {
    const struct compile_settings *settings;
    mote_library *library;
    bool has_warned;
    char *prefix;
    char *paths[ARTIFACT_COUNT]; /* null for what is not wanted */
    struct output_file outputs[ARTIFACT_COUNT];
};

static bool goes_to_a_file(const struct compile_settings *settings)
{
    return settings->output && strcmp(settings->output, "-") != 0;
}

static int length_without_extension(const char *path)
{
    const char *base = path_name(path);
    const char *dot = strrchr(base, '.');
    return (int)(dot && dot != base ? (size_t)(dot - path) : strlen(path));
}

static char *header_path(const struct compile_settings *settings)
{
    if (settings->header)
        return heap_format("%s", settings->header);
    const struct os_status status = os_file_status(settings->output);
    if (!status.failure && !status.is_regular)
        return NULL;
    return heap_format("%.*s.h", length_without_extension(settings->output), settings->output);
}

static bool plan_paths(struct compile_run *build, const char *script)
{
    const struct compile_settings *settings = build->settings;
    bool is_object = settings->format == MOTE_FORMAT_OBJECT;
    if (!goes_to_a_file(settings) && (is_object || settings->depfile))
        return print_error("%s needs a file to write: -o OUT",
                           is_object ? "compiling an object" : "--depfile");
    if (settings->header && !is_object)
        return print_error("--header goes only with --emit obj");

    /* "out/big-fire.o" gives "big-fire", of which the library makes an identifier. */
    const char *name = path_name(goes_to_a_file(settings) ? settings->output : script);
    build->prefix = heap_format("%.*s", length_without_extension(name), name);
    build->paths[ARTIFACT_CODE] = heap_format("%s", settings->output ? settings->output : "-");
    if (is_object)
        build->paths[ARTIFACT_HEADER] = header_path(settings);
    if (settings->depfile)
        build->paths[ARTIFACT_DEPFILE] = heap_format("%s", settings->depfile);

    for (int i = 0; i < ARTIFACT_COUNT; i++)
        for (int j = 0; build->paths[i] && j < i; j++)
            if (build->paths[j] && strcmp(build->paths[i], build->paths[j]) == 0)
                return print_error("two of the outputs would both be '%s'", build->paths[i]);
    return true;
}

/* For a path that the user did not name: fire.o may lie beside a hand-written fire.h. */
static bool check_header_is_generated(const char *path)
{
    char start[1024] = "";
    size_t length = 0;
    if (os_file_status(path).is_regular)
        os_read_file(path, (uint8_t *)start, sizeof start - 1, &length);
    if (length == 0 || strstr(start, "mote compile"))
        return true;
    print_error("the header would replace '%s', which mote did not write", path);
    print_hint("give the header another place with --header FILE");
    return false;
}

/* Checking finds more than compiling does: the mistakes in what no system uses, for one. */
static bool passes_strict_check(struct compile_run *build)
{
    const mote_status status = mote_library_check(build->library, build->settings->system);
    if (!print_noting_warnings(build->library, &build->has_warned) ||
        !check_status(status, "check the scripts"))
        return false;
    return !build->has_warned || print_error("--strict allows no warnings, so nothing was written");
}

static bool open_artifact(struct compile_run *build, enum artifact artifact)
{
    return check_not_a_source(build->library, build->paths[artifact]) &&
           output_file_open(&build->outputs[artifact], build->paths[artifact]);
}

static bool write_code(struct compile_run *build, enum artifact artifact, mote_format format)
{
    const struct compile_settings *settings = build->settings;
    mote_output_desc desc = {
        .format = format,
        .system = settings->system,
        .prefix = build->prefix,
        .target = settings->target,
        .cpu = settings->cpu,
        .gpu = settings->gpu,
    };
    mote_output code = {0};
    mote_status status = mote_library_output(build->library, &desc, &code);
    if (status != MOTE_OK)
        return report_outcome(build->library, status, "compile");
    if (!open_artifact(build, artifact))
        return false;
    fwrite(code.bytes, 1, code.size, build->outputs[artifact].file);
    return output_file_flush(&build->outputs[artifact]);
}

static bool write_for_make(FILE *file, const char *before, const char *path, const char *after)
{
    if (strpbrk(path, "\n\t;=\\"))
        return print_error("make has no way to spell '%s'", path);
    fputs(before, file);
    for (; *path; path++) {
        if (*path == '$')
            fputc('$', file);
        else if (strchr(" #:*?[", *path))
            fputc('\\', file);
        fputc(*path, file);
    }
    fputs(after, file);
    return true;
}

static bool write_depfile(struct compile_run *build)
{
    if (!open_artifact(build, ARTIFACT_DEPFILE))
        return false;
    FILE *file = build->outputs[ARTIFACT_DEPFILE].file;
    const char *header = build->paths[ARTIFACT_HEADER];
    if (!write_for_make(file, "", build->paths[ARTIFACT_CODE], header ? " " : ":") ||
        (header && !write_for_make(file, "", header, ":")))
        return false;

    const char *source = NULL;
    for (size_t i = 0; (source = mote_library_file(build->library, i)); i++)
        if (!write_for_make(file, " \\\n  ", source, ""))
            return false;
    fputc('\n', file);
    /* An empty rule for each source, so that make does not stop when one is deleted. */
    for (size_t i = 0; (source = mote_library_file(build->library, i)); i++)
        write_for_make(file, "\n", source, ":\n");
    return output_file_flush(&build->outputs[ARTIFACT_DEPFILE]);
}

/* Compute shaders need OpenGL 4.3, which neither WebGL nor macOS has. That is no fault of a script,
 * so --strict allows it. */
static void warn_of_unusable_shaders(const struct compile_settings *settings)
{
    const char *target = settings->target;
    if (!settings->gpu || !target || settings->format != MOTE_FORMAT_OBJECT)
        return;
    if (strstr(target, "wasm") || strstr(target, "macos") || strstr(target, "darwin")) {
        print_warning("'%s' has no OpenGL 4.3, so these effects will run on the CPU", target);
        print_hint("without --gpu the object is smaller");
    }
}

static bool has_something_to_compile(const struct compile_run *build)
{
    const char *wanted = build->settings->system;
    return (!wanted && mote_library_system(build->library, 0)) ||
           choose_system(build->library, wanted, NULL);
}

static bool expose_in(mote_library *library, const char *system, const char *setting)
{
    return report_outcome(library, mote_library_expose(library, system, setting),
                          "make that setting a param");
}

/* `text` is OWNER.SETTING, perhaps after a system's name and a slash. */
static bool expose(const struct compile_run *build, const char *text)
{
    const char *only = build->settings->system, *system, *setting = NULL;
    if (strchr(text, '/')) {
        if (!(system = choose_system(build->library, text, &setting)))
            return false;
        if (only && strcmp(only, system) != 0)
            return print_error("'%s' is a setting of '%s', but only '%s' is compiled", text, system,
                               only);
        return expose_in(build->library, system, setting ? setting : "");
    }
    if (only)
        return expose_in(build->library, only, text);
    for (size_t i = 0; (system = mote_library_system(build->library, i)); i++)
        if (!expose_in(build->library, system, text))
            return false;
    return true;
}

static bool expose_settings(const struct compile_run *build)
{
    const struct words *exposed = &build->settings->exposed;
    for (size_t i = 0; i < exposed->count; i++)
        if (!expose(build, exposed->items[i]))
            return false;
    return true;
}

/* Nothing is replaced until all is written, so an object and its header always agree. */
static bool write_artifacts(struct compile_run *build)
{
    const struct compile_settings *settings = build->settings;
    const char *header = build->paths[ARTIFACT_HEADER];
    bool is_written = has_something_to_compile(build) &&
                      (!settings->strict || passes_strict_check(build)) && expose_settings(build) &&
                      (!header || settings->header || check_header_is_generated(header)) &&
                      write_code(build, ARTIFACT_CODE, (mote_format)settings->format) &&
                      print_diagnostics(build->library) &&
                      (!header || write_code(build, ARTIFACT_HEADER, MOTE_FORMAT_HEADER)) &&
                      (!settings->depfile || write_depfile(build));
    for (int i = 0; is_written && i < ARTIFACT_COUNT; i++)
        is_written = !build->paths[i] || output_file_commit(&build->outputs[i]);
    return is_written;
}

static enum exit_status run(const struct words *scripts, const void *parsed)
{
    struct compile_run build = {.settings = parsed};
    enum exit_status status = EXIT_BAD_USAGE;
    if (plan_paths(&build, scripts->items[0])) {
        const struct library_request request = {.search_paths = &build.settings->search_paths,
                                                .has_warned = &build.has_warned};
        build.library = open_library(&request, scripts);
        status = build.library && write_artifacts(&build) ? EXIT_DONE : EXIT_BAD_INPUT;
    }
    if (status == EXIT_DONE)
        warn_of_unusable_shaders(build.settings);
    for (int i = 0; i < ARTIFACT_COUNT; i++) {
        output_file_abandon(&build.outputs[i]);
        free(build.paths[i]);
    }
    free(build.prefix);
    mote_library_destroy(build.library);
    return status;
}

const struct command compile_command = {
    .name = "compile",
    .operands = "FILE",
    .summary = "compile ahead of time, to an object file and its header",
    .description = "Compiles a script's systems for a program that links only libmote.\n"
                   "'-o fire.o' also writes fire.h, which calls a system Smoke fire_Smoke.",
    .groups = {{options, 0}},
    .settings_size = sizeof(struct compile_settings),
    .run = run,
};
