#include "compiler/mesh/mesh_file.h"

#include "base/hash.h"
#include "compiler/workspace/file_kinds.h"
#include "compiler/workspace/loading.h"
#include "compiler/workspace/reader.h"

#include <errno.h>
#include <stdio.h>

enum { MAX_SIDE_FILES = 1024 };

#define RESAVE_HINT "mend that, or export it again as plain glTF, GLB, OBJ or FBX"
#define SIMPLIFY_HINT "export it with fewer triangles, and without its textures"

static const char too_large[] = "it is larger than the limit of 256 MiB";

/* The host's decoder calls back with this, so no arena may jump from there. */
struct mesh_decoding {
    struct compilation *compilation;
    const struct word *name;
    uint64_t key;      /* of the file, and of the side files so far */
    size_t bytes_read; /* likewise */
    struct table sides;
    struct text side_names; /* each with its terminator */
    const char *wanted_side;
    const struct file *found_side;
    struct stored_asset **place;
    bool is_excessive, is_out_of_memory;
    char reason[256];
};

/* ---- The sink ------------------------------------------------------------------------------ */

/* The first reason stands, since the decoder's own may only follow from it. */
static void explain(void *context, const char *reason)
{
    struct mesh_decoding *decoding = context;
    if (reason && !decoding->reason[0])
        (void)snprintf(decoding->reason, sizeof decoding->reason, "%s", reason);
}

static void refuse_excess(struct mesh_decoding *decoding, const char *reason)
{
    explain(decoding, reason);
    decoding->is_excessive = true;
}

/* Null if it is missing, or is past a limit. */
static const struct file *read_side_file(struct mesh_decoding *decoding, const char *side)
{
    struct compilation *compilation = decoding->compilation;
    struct file *file = (struct file *)table_get(&decoding->sides, side);
    if (!file && decoding->sides.count == MAX_SIDE_FILES)
        refuse_excess(decoding, "it names more files than the limit of 1024");
    if (decoding->is_excessive)
        return NULL;
    if (!file) {
        file = NEW(compilation->arena, struct file);
        workspace_read_beside(compilation->workspace, decoding->name, side, compilation->arena,
                              file);
        table_put(compilation->arena, &decoding->sides, arena_string(compilation->arena, side),
                  file);
        text_append(compilation->arena, &decoding->side_names, side, strlen(side) + 1);
        decoding->key = hash_bytes(decoding->key + !file->failure, file->bytes, file->size);
        decoding->bytes_read += file->size;
    }
    if (file->failure == EFBIG || decoding->bytes_read > MAX_FILE_BYTES)
        refuse_excess(decoding, "with the files that it names, it is over the limit of 256 MiB");
    return file->failure || decoding->is_excessive ? NULL : file;
}

static void read_wanted_side(void *context)
{
    struct mesh_decoding *decoding = context;
    decoding->found_side = read_side_file(decoding, decoding->wanted_side);
}

static const uint8_t *read_for_decoder(void *context, const char *name, size_t *size)
{
    struct mesh_decoding *decoding = context;
    decoding->wanted_side = name;
    decoding->found_side = NULL;
    if (name && !decoding->is_out_of_memory)
        decoding->is_out_of_memory =
            !arena_try(decoding->compilation->arena, read_wanted_side, decoding);
    if (size)
        *size = decoding->found_side ? decoding->found_side->size : 0;
    return decoding->found_side ? decoding->found_side->bytes : NULL;
}

static bool reserve(void *context, size_t vertex_count, size_t index_count,
                    mote_mesh_vertex **vertices, uint32_t **indices)
{
    struct mesh_decoding *decoding = context;
    stored_asset_release(*decoding->place); /* in case a decoder asks twice */
    *decoding->place = NULL;
    if (index_count / 3 > MAX_MESH_TRIANGLES)
        refuse_excess(decoding, "it has more triangles than the limit of 1048576");
    if (vertex_count > MAX_MESH_VERTICES)
        refuse_excess(decoding, "it has more vertices than the limit of 3145728");
    if (decoding->is_excessive)
        return false;
    *decoding->place = asset_store_add(decoding->compilation->assets->store,
                                       stored_mesh_size(vertex_count, index_count));
    if (!*decoding->place) {
        decoding->is_out_of_memory = true;
        return false;
    }
    struct stored_mesh *kept =
        begin_stored_mesh(*decoding->place, (uint32_t)vertex_count, (uint32_t)index_count);
    *vertices = kept->vertices;
    *indices = kept->indices;
    return true;
}

/* ---- Decoding ------------------------------------------------------------------------------ */

static void report_unusable(struct compilation *compilation, const struct word *name,
                            const char *reason, const char *advice)
{
    report(compilation->diagnostics, name->where, ERROR_MESH_DAMAGED, name->text, reason);
    hint(compilation->diagnostics, "%s", advice);
}

/* Null after an error. */
static const struct stored_asset *decode(struct mesh_decoding *decoding, const struct file *file)
{
    struct compilation *compilation = decoding->compilation;
    decoding->place = place_for_reference(compilation);
    const mote_mesh_sink sink = {read_for_decoder, reserve, explain, decoding};
    const bool is_decoded =
        compilation->assets->decode_mesh(file->path, file->bytes, file->size, &sink);
    if (decoding->is_out_of_memory)
        arena_fail(compilation->arena);
    const char *problem = decoding->reason[0]
                              ? decoding->reason
                              : "it is damaged, or of a kind that the decoder lacks";
    if (is_decoded && *decoding->place && !decoding->is_excessive)
        problem = finish_stored_mesh(*decoding->place, decoding->key);
    if (!problem)
        return *decoding->place;
    drop_last_reference(compilation);
    report_unusable(compilation, decoding->name, problem,
                    decoding->is_excessive ? SIMPLIFY_HINT : RESAVE_HINT);
    return NULL;
}

/* A mesh's key depends on its side files, which only a decoder can name. So their names are stored
 * too, under a key that depends on the mesh file alone. */
static const struct surface *find_or_decode(struct mesh_decoding *decoding, const struct file *file)
{
    struct compilation *compilation = decoding->compilation;
    const uint64_t names_key = hash_text(decoding->key, "side files");
    const struct stored_asset *names = find_stored(compilation, names_key);
    for (size_t at = 0; names && at < names->size;
         at += strlen((const char *)names->bytes + at) + 1)
        read_side_file(decoding, (const char *)names->bytes + at);
    const struct stored_asset *stored = find_stored(compilation, decoding->key);
    if (!stored && !(stored = decode(decoding, file)))
        return NULL;
    const struct surface *surface = use_stored_mesh(compilation, decoding->name, stored);
    if (!names && decoding->side_names.length > 0) {
        struct stored_asset *added = add_stored(compilation, decoding->side_names.length);
        memcpy(added->bytes, decoding->side_names.bytes, added->size);
        stored_asset_publish(added, names_key);
    }
    return surface;
}

static void report_missing(struct compilation *compilation, const struct word *name)
{
    struct diagnostics *diagnostics = compilation->diagnostics;
    struct suggestion suggestion = suggestion_for(name, SYMBOL_DECLARED);
    workspace_offer_files(compilation->workspace, name, is_mesh_file);
    workspace_suggest(compilation->workspace, DEFINITION_MESH, name->where, &suggestion);
    report(diagnostics, name->where, ERROR_MESH_MISSING, name->text);
    if (workspace_system_named(compilation->workspace,
                               arena_format(compilation->arena, "mesh %s", name->text)))
        hint(diagnostics,
             "the block of that name has no 'vertex = ...', so it is read as a system");
    else if (strstr(name->text, "../"))
        hint(diagnostics, "a name cannot leave a search path: add its folder with --path");
    else if (!hint_suggestion(diagnostics, &suggestion))
        hint(diagnostics, "%s",
             strchr(name->text, '.')
                 ? "put it beside the script, or add its folder with --path"
                 : "name a file with its extension, a mesh block, or one such as Sphere or Cube");
    workspace_hint_at_unread(compilation->workspace, name->where, false, diagnostics);
}

const struct surface *read_mesh_file(struct compilation *compilation, const struct word *name)
{
    struct file file;
    workspace_read(compilation->workspace, name, compilation->arena, &file);
    if (file.failure == ENOENT) {
        report_missing(compilation, name);
    } else if (file.failure == EFBIG) {
        report_unusable(compilation, name, too_large, SIMPLIFY_HINT);
    } else if (file.failure) {
        report_unusable(compilation, name, failure_text(file.failure), "make it a readable file");
    } else if (!compilation->assets->decode_mesh) {
        report_unusable(compilation, name, "the library has no mesh decoder",
                        "set decode_mesh in its mote_library_desc, or build Mote with Assimp");
    } else {
        /* The extension decides what a decoder makes of the bytes. */
        const char *extension = strrchr(path_name(file.path), '.');
        const uint64_t kind = hash_text(0, extension ? extension : ".");
        struct mesh_decoding decoding = {compilation, name, hash_bytes(kind, file.bytes, file.size),
                                         .bytes_read = file.size};
        return find_or_decode(&decoding, &file);
    }
    return NULL;
}
