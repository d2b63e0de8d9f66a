#include "compiler/workspace/search.h"

#include "base/characters.h"

/* The folders of an Ogre media tree, as they are usually spelt. */
static const char *const media_folders[] = {
    "materials", "Materials", "textures", "Textures", "programs",  "Programs",
    "images",    "Images",    "particle", "Particle", "particles", "Particles",
    "scripts",   "Scripts",   "material", "texture",
};

bool is_media_folder(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(media_folders); i++)
        if (equal_in_any_case(name, media_folders[i]))
            return true;
    return false;
}

static struct path path_above(struct arena *arena, struct path path)
{
    const char *name = path_name(path.shown);
    const bool is_named = *name && strcmp(name, path_name(path.full)) == 0;
    return (struct path){is_named ? path_folder(arena, path.shown)
                                  : path_join(arena, path.shown, ".."),
                         path_folder(arena, path.full)};
}

/* The base may be a vast folder, such as /tmp, so each name is tried and it is never listed. */
static void add_media_folders(struct folders *folders, struct path base, folder_array *found)
{
    struct arena *arena = folders->arena;
    for (size_t i = 0; i < COUNT_OF(media_folders); i++) {
        const char *full = path_join(arena, base.full, media_folders[i]);
        if (!os_link_status(full).is_folder) {
            table_put(arena, &folders->absent, full, full);
            continue;
        }
        const char *shown = path_join(arena, base.shown, media_folders[i]);
        PUSH(arena, *found, folder_at(folders, (struct path){shown, full}));
    }
}

/* The media folders in a folder and beside it; from media/particles/fire, those in media too. */
static folder_array media_near(struct folders *folders, struct folder *folder)
{
    if (folder->has_found_media || folders->are_virtual)
        return folder->media;
    folder_array media = {0};
    const struct path above = path_above(folders->arena, folder->path);
    add_media_folders(folders, folder->path, &media);
    add_media_folders(folders, above, &media);
    if (is_media_folder(path_name(above.full)))
        add_media_folders(folders, path_above(folders->arena, above), &media);
    folder->media = media;
    folder->has_found_media = true;
    return media;
}

struct folder_search {
    struct folders *folders;
    const struct folder *from;
    folder_visitor *visit;
    void *context;
};

static bool visit_once(const struct folder_search *search, struct folder *folder)
{
    if (folder->visit == search->folders->visit)
        return false;
    folder->visit = search->folders->visit;
    return search->visit(folder, search->context);
}

/* The branch that holds the script comes first, so that nearer files win. */
static bool visit_tree(const struct folder_search *search, struct folder *folder, unsigned depth)
{
    if (folder->tree_visit == search->folders->visit || depth > MAX_NESTING)
        return false;
    folder->tree_visit = search->folders->visit;
    folder->are_children_used = true;
    list_folder(search->folders, folder);
    const folder_array children = folder->children;
    for (uint32_t i = 0; search->from && i < children.count; i++)
        if (path_is_within(search->from->path.full, children.items[i]->path.full) &&
            visit_tree(search, children.items[i], depth + 1))
            return true;
    if (visit_once(search, folder))
        return true;
    for (uint32_t i = 0; i < children.count; i++)
        if (visit_tree(search, children.items[i], depth + 1))
            return true;
    return false;
}

static bool visit_trees(const struct folder_search *search, folder_array roots)
{
    for (uint32_t i = 0; i < roots.count; i++)
        if (visit_tree(search, roots.items[i], 0))
            return true;
    return false;
}

bool search_folders(struct folders *folders, struct folder *from, folder_visitor *visit,
                    void *context)
{
    const struct folder_search search = {folders, from, visit, context};
    const folder_array with_scripts = folders->with_scripts;
    folders->visit++;
    if (from && visit_once(&search, from))
        return true;
    if (visit_trees(&search, folders->roots))
        return true;
    if (from && visit_trees(&search, media_near(folders, from)))
        return true;
    /* A material that was found far away may name an image that is beside the script. */
    for (uint32_t i = 0; i < with_scripts.count; i++)
        if (visit_once(&search, with_scripts.items[i]) ||
            visit_trees(&search, media_near(folders, with_scripts.items[i])))
            return true;
    return false;
}

static bool is_within_any(const char *path, folder_array folders)
{
    for (uint32_t i = 0; i < folders.count; i++)
        if (path_is_within(path, folders.items[i]->path.full))
            return true;
    return false;
}

bool is_reachable(struct folders *folders, struct folder *from, const char *path,
                  struct arena *scratch)
{
    const char *real = follow_path(folders, path, scratch);
    if (is_within_any(real, folders->roots) || is_within_any(real, folders->with_scripts) ||
        (from && is_within_any(real, media_near(folders, from))))
        return true;
    for (uint32_t i = 0; i < folders->with_scripts.count; i++)
        if (is_within_any(real, media_near(folders, folders->with_scripts.items[i])))
            return true;
    return false;
}

struct file_search {
    struct folders *folders;
    const struct file_reader *reader;
    struct folder *from;
    const char *name;
    struct arena *scratch;
    struct found_file found;
};

/* One step along a path, in any letter case. */
static struct folder *step_into(struct folders *folders, struct folder *folder, const char *name,
                                struct arena *scratch)
{
    if (!*name || strcmp(name, ".") == 0)
        return folder;
    if (strcmp(name, "..") == 0)
        return folder_at(folders, path_above(scratch, folder->path));
    folder->are_children_used = true;
    const struct folder_entry *entry = entry_named(folders, folder, name);
    if (!entry || entry->kind == OS_FILE)
        return NULL;
    return folder_at(folders, path_in(scratch, folder, entry->name));
}

static bool look_on_disk(struct folders *folders, struct folder *folder, struct file_search *search)
{
    const char *name = search->name;
    for (const char *slash; (slash = strchr(name, '/')); name = slash + 1) {
        const char *step = arena_text(search->scratch, name, (size_t)(slash - name));
        if (!(folder = step_into(folders, folder, step, search->scratch)))
            return false;
    }
    const struct folder_entry *entry = entry_named(folders, folder, name);
    if (entry ? entry->kind == OS_FOLDER : !folder->listing.is_partial)
        return false;
    name = entry ? entry->name : name;
    const char *path = path_join(search->scratch, folder->path.full, name);
    const bool may_lead_away = !entry || entry->kind == OS_LINK || strchr(search->name, '/');
    if (may_lead_away && (!is_reachable(folders, search->from, path, search->scratch) ||
                          os_file_status(path).failure))
        return false;
    search->found = (struct found_file){folder, name};
    return true;
}

static bool leads_upwards(const char *name)
{
    return *name == '/' || strncmp(name, "../", 3) == 0 || strstr(name, "/../");
}

static bool look_in(struct folder *folder, void *context)
{
    struct file_search *search = context;
    struct folders *folders = search->folders;
    const bool may_be_supplied = folders->are_virtual || search->reader->texts.count > 0;
    if (may_be_supplied && !leads_upwards(search->name)) {
        const struct path path = path_in(search->scratch, folder, search->name);
        if (is_supplied(search->reader, path.full)) {
            search->found = (struct found_file){folder, search->name};
            return true;
        }
    }
    /* A name with ".." is tried only from the script's folder: from all, it would be slow. */
    if (folders->are_virtual || (leads_upwards(search->name) && folder != search->from))
        return false;
    return look_on_disk(folders, folder, search);
}

/* With forward slashes. Null if no file can have the name. */
static const char *path_to_seek(struct file_reader *reader, const char *name, struct arena *scratch)
{
    const size_t length = strnlen(name, MAX_NAME_BYTES);
    if (length == 0 || length == MAX_NAME_BYTES)
        return NULL;
    char *path = arena_text(scratch, name, length);
    for (char *backslash = path; (backslash = strchr(backslash, '\\'));)
        *backslash = '/';
    note_sought(reader, path);
    return path;
}

struct found_file find_file(struct folders *folders, struct file_reader *reader,
                            struct folder *from, const char *name, struct arena *scratch)
{
    const char *path = path_to_seek(reader, name, scratch);
    if (!path)
        return (struct found_file){0};
    struct file_search search = {folders, reader, from, path, scratch, {0}};
    if (search_folders(folders, from, look_in, &search) || path_name(path) == path)
        return search.found;
    /* Exporters write the folders of the artist's machine, so the bare name is tried too. */
    search.name = path_name(path);
    if (*search.name)
        search_folders(folders, from, look_in, &search);
    return search.found;
}

struct found_file find_file_beside(struct folders *folders, struct file_reader *reader,
                                   struct found_file other, const char *name, struct arena *scratch)
{
    const char *path = path_to_seek(reader, name, scratch);
    if (!path)
        return (struct found_file){0};
    /* The name of a file that the host supplied may still hold folders. */
    const int within = (int)(path_name(other.name) - other.name);
    path = arena_format(scratch, "%.*s%s", within, other.name, path);
    struct file_search search = {folders, reader, other.folder, path, scratch, {0}};
    look_in(other.folder, &search);
    return search.found;
}
