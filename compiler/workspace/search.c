/* The order in which folders are searched, and finding a file in them. */
#include "base/characters.h"
#include "compiler/workspace/workspace_state.h"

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

/* The folder may be a vast one, such as /tmp, so it is asked for each name and never listed. */
static void add_media_folders(struct workspace *workspace, struct path base, folder_array *found)
{
    struct arena *arena = workspace->arena;
    for (size_t i = 0; i < COUNT_OF(media_folders); i++) {
        const char *full = path_join(arena, base.full, media_folders[i]);
        if (!os_link_status(full).is_folder)
            continue;
        struct folder *folder = folder_at(
            workspace, (struct path){path_join(arena, base.shown, media_folders[i]), full});
        PUSH(arena, *found, folder);
    }
}

/* Those inside a folder and beside it; from media/particles/fire, those in media too. */
static folder_array siblings_of(struct workspace *workspace, struct folder *folder)
{
    if (folder->has_sought_siblings || workspace->files.read)
        return folder->siblings;
    folder_array siblings = {0};
    const struct path above = path_above(workspace->arena, folder->path);
    add_media_folders(workspace, folder->path, &siblings);
    add_media_folders(workspace, above, &siblings);
    if (is_media_folder(path_name(above.full)))
        add_media_folders(workspace, path_above(workspace->arena, above), &siblings);
    folder->siblings = siblings;
    folder->has_sought_siblings = true;
    return siblings;
}

struct search {
    struct workspace *workspace;
    const struct folder *from;
    folder_visitor *visit;
    void *context;
};

static bool visit_once(const struct search *search, struct folder *folder)
{
    if (folder->visit == search->workspace->folder_visit)
        return false;
    folder->visit = search->workspace->folder_visit;
    return search->visit(search->workspace, folder, search->context);
}

/* The branch that holds the script comes first, so that nearer files win. */
static bool visit_tree(const struct search *search, struct folder *folder, unsigned depth)
{
    if (folder->tree_visit == search->workspace->folder_visit || depth > MAX_NESTING)
        return false;
    folder->tree_visit = search->workspace->folder_visit;
    folder->children_matter = true;
    list_folder(search->workspace, folder);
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

static bool visit_trees(const struct search *search, folder_array roots)
{
    for (uint32_t i = 0; i < roots.count; i++)
        if (visit_tree(search, roots.items[i], 0))
            return true;
    return false;
}

bool search_folders(struct workspace *workspace, struct folder *from, folder_visitor *visit,
                    void *context)
{
    const struct search search = {workspace, from, visit, context};
    const folder_array homes = workspace->homes;
    workspace->folder_visit++;
    if (from && visit_once(&search, from))
        return true;
    if (visit_trees(&search, workspace->roots))
        return true;
    if (from && visit_trees(&search, siblings_of(workspace, from)))
        return true;
    /* A material that was found far away may name an image that is beside the script. */
    for (uint32_t i = 0; i < homes.count; i++)
        if (visit_once(&search, homes.items[i]) ||
            visit_trees(&search, siblings_of(workspace, homes.items[i])))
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

bool is_reachable(struct workspace *workspace, struct folder *from, const char *path,
                  struct arena *scratch)
{
    const char *real = path_resolved(scratch, path);
    if (is_within_any(real, workspace->roots) || is_within_any(real, workspace->homes) ||
        (from && is_within_any(real, siblings_of(workspace, from))))
        return true;
    for (uint32_t i = 0; i < workspace->homes.count; i++)
        if (is_within_any(real, siblings_of(workspace, workspace->homes.items[i])))
            return true;
    return false;
}

struct file_search {
    struct folder *from;
    const char *name;
    struct arena *scratch;
    struct found_file found;
};

/* One step along a path, in any letter case. */
static struct folder *step_into(struct workspace *workspace, struct folder *folder,
                                const char *name, struct arena *scratch)
{
    if (!*name || strcmp(name, ".") == 0)
        return folder;
    if (strcmp(name, "..") == 0)
        return folder_at(workspace, path_above(scratch, folder->path));
    folder->children_matter = true;
    const struct folder_entry *entry = entry_named(workspace, folder, name);
    if (!entry || entry->kind == OS_FILE)
        return NULL;
    return folder_at(workspace, path_in(scratch, folder, entry->name));
}

static bool look_on_disk(struct workspace *workspace, struct folder *folder,
                         struct file_search *search)
{
    const char *name = search->name;
    for (const char *slash; (slash = strchr(name, '/')); name = slash + 1) {
        const char *step = arena_text(search->scratch, name, (size_t)(slash - name));
        if (!(folder = step_into(workspace, folder, step, search->scratch)))
            return false;
    }
    const struct folder_entry *entry = entry_named(workspace, folder, name);
    if (entry ? entry->kind == OS_FOLDER : !folder->listing.is_partial)
        return false;
    name = entry ? entry->name : name;
    const char *path = path_join(search->scratch, folder->path.full, name);
    const bool may_lead_away = !entry || entry->kind == OS_LINK || strchr(search->name, '/');
    if (may_lead_away && (os_file_status(path).failure ||
                          !is_reachable(workspace, search->from, path, search->scratch)))
        return false;
    search->found = (struct found_file){folder, name};
    return true;
}

static bool leads_upwards(const char *name)
{
    return *name == '/' || strncmp(name, "../", 3) == 0 || strstr(name, "/../");
}

static bool look_in(struct workspace *workspace, struct folder *folder, void *context)
{
    struct file_search *search = context;
    const bool may_be_supplied = workspace->files.read || workspace->texts.count > 0;
    if (may_be_supplied && !leads_upwards(search->name)) {
        const struct path path = path_in(search->scratch, folder, search->name);
        if (is_supplied(workspace, path.full)) {
            search->found = (struct found_file){folder, search->name};
            return true;
        }
    }
    /* Where ".." leads from every folder is of no interest, and would be slow to learn. */
    if (workspace->files.read || (leads_upwards(search->name) && folder != search->from))
        return false;
    return look_on_disk(workspace, folder, search);
}

struct found_file find_file(struct workspace *workspace, struct folder *from, const char *name,
                            struct arena *scratch)
{
    const size_t length = strnlen(name, MAX_NAME_BYTES);
    if (length == 0 || length == MAX_NAME_BYTES)
        return (struct found_file){0};
    char *path = arena_text(scratch, name, length);
    for (char *backslash = path; (backslash = strchr(backslash, '\\'));)
        *backslash = '/';
    note_sought(workspace, path);

    struct file_search search = {from, path, scratch, {0}};
    if (search_folders(workspace, from, look_in, &search) || path_name(path) == path)
        return search.found;
    /* Exporters write the folders of the artist's machine, which Ogre's users learn to ignore. */
    search.name = path_name(path);
    if (*search.name)
        search_folders(workspace, from, look_in, &search);
    return search.found;
}
