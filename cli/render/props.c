#include "cli/render/props.h"

#include "base/os.h"
#include "base/path_name.h"
#include "cli/common/decoders.h"
#include "cli/common/heap.h"
#include "cli/common/scripts.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MAX_FILE_SIZE = 256 << 20 };

static const char script[] = {
#include "cli/render/scenery.inc"
};

/* What the library's one mesh file really is. */
struct mesh_source {
    const char *alias; /* its name in the script */
    const char *path;
    const mote_mesh *mesh; /* if there is no path */
};

typedef void receive_bytes(void *sink, const uint8_t *bytes, size_t size);

static bool read_file(void *context, const char *path, receive_bytes *receive, void *sink)
{
    const struct mesh_source *source = context;
    if (strcmp(path_name(path), source->alias) == 0)
        path = source->path;
    const struct os_status status = os_file_status(path);
    if (!status.is_regular || status.size > MAX_FILE_SIZE)
        return false;
    uint8_t *bytes = heap_allocate(status.size, 1);
    size_t size = 0;
    const bool is_read = os_read_file(path, bytes, status.size, &size) == 0;
    if (is_read)
        receive(sink, bytes, size);
    free(bytes);
    return is_read;
}

/* A mesh that is in memory already passes for a file, whose bytes are its mote_mesh. */
static bool read_mesh(void *context, const char *path, receive_bytes *receive, void *sink)
{
    const struct mesh_source *source = context;
    if (strcmp(path_name(path), source->alias) != 0)
        return false;
    receive(sink, (const uint8_t *)source->mesh, sizeof *source->mesh);
    return true;
}

static bool copy_mesh(const char *name, const uint8_t *bytes, size_t size,
                      const mote_mesh_sink *sink)
{
    (void)name;
    (void)size;
    mote_mesh mesh;
    memcpy(&mesh, bytes, sizeof mesh);
    mote_mesh_vertex *vertices = NULL;
    uint32_t *indices = NULL;
    if (!sink->reserve(sink->context, mesh.vertex_count, mesh.index_count, &vertices, &indices))
        return false;
    memcpy(vertices, mesh.vertices, mesh.vertex_count * sizeof *vertices);
    memcpy(indices, mesh.indices, mesh.index_count * sizeof *indices);
    return true;
}

/* The places in the diagnostics would mean nothing to the user. */
static void report_failure(mote_library *library, const char *system)
{
    const mote_diagnostic *problem = mote_library_next_diagnostic(library);
    print_error("cannot draw the %s: %s", system, problem ? problem->message : "out of memory");
    if (problem && *problem->hint)
        print_hint("%s", problem->hint);
}

/* For one particle, making machine code would take longer than it saves. */
static mote_effect *create_prop(mote_library_desc desc, const char *path, const char *text,
                                const char *system)
{
    desc.cpu = "evaluator";
    mote_library *library = mote_library_create(&desc);
    mote_library_load_text(library, path, text, strlen(text));
    mote_program *program = mote_library_program(library, system);
    mote_effect *effect = program ? mote_effect_create(program, &(mote_effect_desc){0}) : NULL;
    if (!effect)
        report_failure(library, system);
    mote_library_destroy(library);
    return effect;
}

mote_effect *create_floor(void)
{
    return create_prop((mote_library_desc){0}, "<scenery>", script, "floor");
}

/* The script is said to lie beside the file, so that the files which that names are found. */
static mote_effect *create_scene(struct mesh_source *source)
{
    const char *file = source->path ? source->path : "";
    char *path = heap_format("%.*s<scenery>", (int)(path_name(file) - file), file);
    char *text =
        heap_format("%s\nparticle_system scene : Solid { mesh \"%s\" }\n", script, source->alias);
    const mote_library_desc desc = {.files = {source->path ? read_file : read_mesh, source},
                                    .decode_mesh = source->path ? mesh_decoder() : copy_mesh};
    mote_effect *effect = create_prop(desc, path, text, "scene");
    free(text);
    free(path);
    return effect;
}

mote_effect *create_scene_from_mesh(const mote_mesh *mesh)
{
    return create_scene(&(struct mesh_source){.alias = "scene.mesh", .mesh = mesh});
}

static bool check_file(const char *path)
{
    const struct os_status status = os_file_status(path);
    const int failure = status.failure ? status.failure : access(path, R_OK) == 0 ? 0 : errno;
    if (failure)
        return print_error("cannot read the scene '%s': %s", path, strerror(failure));
    if (status.is_regular && status.size <= MAX_FILE_SIZE && strchr(path_name(path), '.'))
        return true;
    print_error("the scene '%s' is not a mesh file of at most 256 MiB", path);
    return print_hint("give a .gltf, .glb, .obj or .fbx file");
}

mote_effect *create_scene_from_file(const char *path)
{
    if (!check_file(path))
        return NULL;
    /* Only characters that mean nothing to the language go into the script. */
    char *alias = heap_format("%s", path_name(path));
    for (char *at = alias; *at; at++)
        *at = isalnum((unsigned char)*at) || strchr(".- ", *at) ? *at : '_';
    mote_effect *effect = create_scene(&(struct mesh_source){alias, .path = path});
    free(alias);
    return effect;
}
