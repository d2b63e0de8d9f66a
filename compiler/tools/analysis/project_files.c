#include "compiler/tools/analysis/project_files.h"

#include "base/characters.h"
#include "grammar/source.h"

struct mention_search {
    struct editor_project *project;
    const char *text;
    struct table seen;
    name_array paths;
};

static bool has_word(const char *text, const char *word)
{
    const size_t length = strlen(word);
    for (const char *found = text; length && (found = strstr(found, word)); found++)
        if (!(found > text && is_name_character(found[-1]) && is_name_character(*word)) &&
            !is_name_character(found[length]))
            return true;
    return length == 0;
}

static bool file_mentions(struct editor_project *project, const char *path, const char *text)
{
    const struct document *document = document_at(project, path);
    if (document)
        return has_word(document->script.text, text);
    struct arena arena = {.escape = &project->scratch};
    const struct contents contents = disk_read(&arena, path, MAX_SCRIPT_BYTES);
    const bool mentions =
        !contents.failure &&
        has_word(source_create(&arena, path, contents.bytes, contents.size)->text, text);
    arena_free(&arena);
    return mentions;
}

static void consider(struct mention_search *search, const char *path)
{
    struct arena *arena = &search->project->scratch;
    const char *full = full_script_path(arena, path);
    if (table_get(&search->seen, full))
        return;
    table_put(arena, &search->seen, full, full);
    if (file_mentions(search->project, path, search->text))
        PUSH(arena, search->paths, path);
}

/* Links to folders are followed, as the scripts there may import the project's. */
static void consider_folder(struct mention_search *search, const char *folder,
                            unsigned levels_below)
{
    struct arena *arena = &search->project->scratch;
    const char *key = arena_format(arena, "%s/%d", path_resolved(arena, folder), levels_below > 0);
    if (table_get(&search->seen, key))
        return;
    table_put(arena, &search->seen, key, key);
    const struct listing listing = disk_list(arena, folder, SIZE_MAX);
    for (uint32_t i = 0; i < listing.entries.count; i++) {
        const struct folder_entry *entry = &listing.entries.items[i];
        if (entry->name[0] == '.')
            continue;
        if (entry->kind != OS_FOLDER && is_script_file(entry->name))
            consider(search, path_join(arena, folder, entry->name));
        else if (entry->kind != OS_FILE && levels_below > 0)
            consider_folder(search, path_join(arena, folder, entry->name), levels_below - 1);
    }
}

static void consider_trees(struct mention_search *search, name_array folders)
{
    for (uint32_t i = 0; i < folders.count; i++)
        consider_folder(search, folders.items[i], MAX_NESTING);
}

name_array scripts_mentioning(struct editor_project *project, const struct document *document,
                              const char *text)
{
    struct mention_search search = {project, .text = text};
    if (document) {
        const char *full = full_script_path(&project->scratch, document->script.path);
        table_put(&project->scratch, &search.seen, full, full);
        PUSH(&project->scratch, search.paths, document->script.path);
        /* Its folder may be outside the project, and be the user's home. */
        consider_folder(&search, path_folder(&project->scratch, document->script.path), 0);
    }
    for (const struct document *other = project->documents; other; other = other->next)
        consider(&search, other->script.path);
    consider_trees(&search, project->folders);
    consider_trees(&search, project->search_paths);
    return search.paths;
}
