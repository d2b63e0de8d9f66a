#include "cli/common/scripts.h"

#include "cli/common/decoders.h"
#include "cli/common/heap.h"
#include "cli/common/name_hint.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* Null for no cache. */
static char *find_cache_folder(void)
{
    const char *own = getenv("MOTE_CACHE");
    if (own)
        return *own ? heap_format("%s", own) : NULL;
    const char *caches = getenv("XDG_CACHE_HOME");
    if (caches && caches[0] == '/')
        return heap_format("%s/mote", caches);
    const char *home = getenv("HOME");
    return home && home[0] == '/' ? heap_format("%s/.cache/mote", home) : NULL;
}

static bool add_search_path(mote_library *library, const char *folder)
{
    struct stat about;
    bool exists = stat(folder, &about) == 0;
    if (exists && S_ISREG(about.st_mode))
        return print_error(
            "cannot search '%s': it is not a folder; if it is a zip archive, unpack it", folder);
    if (!exists || !S_ISDIR(about.st_mode))
        return print_error("cannot search '%s': %s", folder, strerror(exists ? ENOTDIR : errno));
    mote_status status = mote_library_add_path(library, folder);
    return status == MOTE_OK || report_outcome(library, status, "add a search path");
}

mote_library *create_library(const struct library_request *request)
{
    char *cache_folder = request->skip_cache ? NULL : find_cache_folder();
    mote_library *library = mote_library_create(&(mote_library_desc){
        .watch = request->watch,
        .decode_image = image_decoder(),
        .cache_folder = cache_folder,
        .cpu = request->cpu,
        .notes = request->notes,
        .gpu = request->gpu,
        .decode_mesh = mesh_decoder(),
    });
    free(cache_folder);
    if (!library) {
        print_error("out of memory");
        return NULL;
    }

    for (size_t i = 0; i < request->search_paths->count; i++) {
        if (!add_search_path(library, request->search_paths->items[i])) {
            mote_library_destroy(library);
            return NULL;
        }
    }
    return library;
}

bool load_scripts(mote_library *library, const struct words *paths)
{
    bool all_loaded = true;
    for (size_t i = 0; i < paths->count; i++) {
        mote_status status = mote_library_load(library, paths->items[i]);
        bool has_diagnostic = status == MOTE_ERROR_SCRIPT || status == MOTE_ERROR_FILE;
        if (status != MOTE_OK && !has_diagnostic)
            print_error("cannot load '%s': %s", paths->items[i], mote_status_text(status));
        all_loaded = all_loaded && status == MOTE_OK;
    }
    return all_loaded;
}

mote_library *open_library(const struct library_request *request, const struct words *paths)
{
    mote_library *library = create_library(request);
    if (!library)
        return NULL;
    bool all_loaded = load_scripts(library, paths);
    if (print_noting_warnings(library, request->has_warned) && all_loaded)
        return library;
    mote_library_destroy(library);
    return NULL;
}

static const char *print_up_to(const char *text, const char *end, enum style style)
{
    set_style(stderr, style);
    fwrite(text, 1, (size_t)(end - text), stderr);
    return end;
}

static const struct {
    const char *name, *label;
    enum style style;
} severities[] = {
    [MOTE_WARNING] = {"warning", "warning:", STYLE_WARNING},
    [MOTE_ERROR] = {"error", "error:", STYLE_ERROR},
    [MOTE_NOTE] = {"note", "note:", STYLE_NOTE},
};

const char *severity_name(mote_severity severity)
{
    return severities[severity].name;
}

void print_diagnostic(const mote_diagnostic *diagnostic)
{
    const char *label = severities[diagnostic->severity].label;
    const char *text = diagnostic->text;
    const char *end = text + strlen(text);
    while (end > text && end[-1] == '\n')
        end--;

    size_t file_length = strnlen(diagnostic->file, (size_t)(end - text));
    const char *found = strstr(text + file_length, label);
    if (found) {
        text = print_up_to(text, found, STYLE_BOLD);
        text = print_up_to(text, text + strlen(label), severities[diagnostic->severity].style);
        text = print_up_to(text, text + strcspn(text, "\n"), STYLE_BOLD);
    }
    const char *last_line = end;
    while (last_line > text && last_line[-1] != '\n')
        last_line--;
    const char *caret = last_line + strspn(last_line, " \t|");
    if (*caret == '^') {
        text = print_up_to(text, caret, STYLE_PLAIN);
        text = print_up_to(text, end, STYLE_HINT);
    }
    print_up_to(text, end, STYLE_PLAIN);
    fputc('\n', stderr);
}

bool print_noting_warnings(mote_library *library, bool *has_warned)
{
    bool is_free_of_errors = true;
    for (const mote_diagnostic *next = NULL; (next = mote_library_next_diagnostic(library));) {
        print_diagnostic(next);
        is_free_of_errors = is_free_of_errors && next->severity != MOTE_ERROR;
        if (has_warned && next->severity == MOTE_WARNING)
            *has_warned = true;
    }
    return is_free_of_errors;
}

bool print_diagnostics(mote_library *library)
{
    return print_noting_warnings(library, NULL);
}

bool check_status(mote_status status, const char *action)
{
    return status == MOTE_OK || print_error("cannot %s: %s", action, mote_status_text(status));
}

bool report_outcome(mote_library *library, mote_status status, const char *action)
{
    return print_diagnostics(library) && check_status(status, action);
}

static void refuse_system(const mote_library *library, const char *wanted)
{
    struct name_hint hint = {.wanted = wanted};
    const char *name = NULL;
    for (size_t i = 0; (name = mote_library_system(library, i)); i++)
        name_hint_offer(&hint, name);
    if (wanted)
        print_error("there is no system '%s'", wanted);
    else if (hint.offered > 0)
        print_error("there are %zu systems, so choose one with --system", hint.offered);
    else
        print_error("no particle_system is defined");
    if (wanted || hint.offered > 0)
        name_hint_print(&hint, "systems");
}

/* A system's own name may hold slashes, so the longest name that fits wins. */
static const char *find_system(const mote_library *library, const char *wanted, bool may_be_child)
{
    const char *best = NULL;
    const char *name = NULL;
    for (size_t i = 0; (name = mote_library_system(library, i)); i++) {
        size_t length = strlen(name);
        if (strncmp(name, wanted, length) != 0 || (best && length <= strlen(best)))
            continue;
        if (!wanted[length] || (may_be_child && wanted[length] == '/'))
            best = name;
    }
    return best;
}

/* Beside one ordinary system, those of a folder's .particle2 files do not count. */
static bool has_one_system(const mote_library *library)
{
    return !mote_library_system(library, 1) || (mote_library_system_is_optional(library, 1) &&
                                                !mote_library_system_is_optional(library, 0));
}

const char *choose_system(const mote_library *library, const char *wanted, const char **child)
{
    const char *name = NULL;
    if (wanted)
        name = find_system(library, wanted, child != NULL);
    else if (has_one_system(library))
        name = mote_library_system(library, 0);
    if (!name) {
        refuse_system(library, wanted);
        return NULL;
    }
    if (child)
        *child = wanted && wanted[strlen(name)] ? wanted + strlen(name) + 1 : NULL;
    return name;
}

bool check_not_a_source(const mote_library *library, const char *path)
{
    struct stat output;
    if (stat(path, &output) != 0)
        return true;
    const char *file = NULL;
    for (size_t i = 0; (file = mote_library_file(library, i)); i++) {
        struct stat source;
        if (stat(file, &source) == 0 && source.st_dev == output.st_dev &&
            source.st_ino == output.st_ino)
            return print_error("writing '%s' would destroy a file that the scripts use", path);
    }
    return true;
}
