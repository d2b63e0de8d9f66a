/* Each of these decodes a mesh file of one format. */
#include "runtime/assimp/obj_text.h"
#include "runtime/program/surface.h"
#include "tests/fuzz/targets.h"
#include "tests/runtime/assimp/mesh_files.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_ITEMS = 1 << 16, MUTANTS = 20 };

struct decoding {
    mote_mesh_vertex *vertices;
    uint32_t *indices;
    size_t vertex_count, index_count;
    bool has_reason;
};

static const uint8_t *read_side_file(void *context, const char *name, size_t *size)
{
    (void)context;
    *size = triangle_bin.size;
    return strcmp(name, triangle_bin.name) == 0 ? triangle_bin.bytes : NULL;
}

static bool reserve(void *context, size_t vertex_count, size_t index_count,
                    mote_mesh_vertex **vertices, uint32_t **indices)
{
    struct decoding *decoding = context;
    if (vertex_count > MOST_ITEMS || index_count > MOST_ITEMS) {
        decoding->has_reason = true;
        return false;
    }
    *vertices = decoding->vertices = malloc(vertex_count * sizeof **vertices);
    *indices = decoding->indices = malloc(index_count * sizeof **indices);
    decoding->vertex_count = vertex_count;
    decoding->index_count = index_count;
    return true;
}

static void explain(void *context, const char *reason)
{
    ((struct decoding *)context)->has_reason = strlen(reason) > 0;
}

static struct verdict try_as(const char *name, const uint8_t *bytes, size_t size)
{
    struct decoding decoding = {0};
    const mote_mesh_sink sink = {read_side_file, reserve, explain, &decoding};
    struct verdict verdict = {decode_damaged_mesh(name, bytes, size, &sink), NULL};
    if (!verdict.is_accepted && !decoding.has_reason)
        verdict.fault = "a refusal came without a reason";
    else if (verdict.is_accepted &&
             !are_indices_within(decoding.indices, decoding.index_count, decoding.vertex_count))
        verdict.fault = "a triangle names a vertex that is not there";
    free(decoding.vertices);
    free(decoding.indices);
    return verdict;
}

#define MESH_FILE_TARGET(kind)                                          \
    static struct verdict try_##kind(const uint8_t *bytes, size_t size) \
    {                                                                   \
        return try_as("fuzz." #kind, bytes, size);                      \
    }                                                                   \
    const struct fuzz_target kind##_target = {#kind, try_##kind, list_##kind, MUTANTS}

/* ---- Samples ------------------------------------------------------------------------------- */

static void visit_file(sample_visitor *visit, struct mesh_bytes file)
{
    visit(file.bytes, file.size);
}

static void list_obj(sample_visitor *visit)
{
    static const char untidy[] = "o Quad\r\nv +.5 -.5 0 # a corner\r\nv 1e0 \\\n0 0\nv 1 1 0\n"
                                 "v 0 1 0 1 1 1\nvt .5\nvn 0 0 1\ng a b\ns 1\nl 1 2\np 1\n"
                                 "f 1//1 2//1 -2//-1 -1//1\n";
    visit_file(visit, triangle_obj);
    visit(untidy, strlen(untidy));
}

static void list_gltf(sample_visitor *visit)
{
    static const char skinned[] = "{\"children\": [1, 2], \"scale\": [-1, 1, 2]}, "
                                  "{\"mesh\": 0, \"skin\": 0}, {\"translation\": [0, 3, 0]}";
    static const char indexed[] =
        "{\"asset\":{\"version\":\"2.0\"},\"scene\":0,\"scenes\":[{\"nodes\":[0]}],"
        "\"nodes\":[{\"mesh\":0}],\"meshes\":[{\"primitives\":[{\"mode\":5,\"indices\":1,"
        "\"attributes\":{\"POSITION\":0,\"COLOR_0\":0},\"targets\":[{\"POSITION\":2}]}]}],"
        "\"buffers\":[{\"uri\":\"tri%20angle.bin\",\"byteLength\":220},"
        "{\"uri\":\"data:application/octet-stream;base64,AAEC\",\"byteLength\":3}],"
        "\"bufferViews\":[{\"buffer\":0,\"byteLength\":72,\"byteStride\":12},"
        "{\"buffer\":1,\"byteLength\":3}],"
        "\"accessors\":[{\"bufferView\":0,\"componentType\":5126,\"count\":3,\"type\":\"VEC3\"},"
        "{\"bufferView\":1,\"componentType\":5121,\"count\":3,\"type\":\"SCALAR\"},"
        "{\"componentType\":5126,\"count\":3,\"type\":\"VEC3\",\"sparse\":{\"count\":1,"
        "\"indices\":{\"bufferView\":1,\"componentType\":5121},\"values\":{\"bufferView\":0}}}]}";
    visit_file(visit, triangle_gltf(ONE_NODE, WITH_NORMALS));
    visit_file(visit, triangle_gltf(skinned, WITH_SKIN));
    visit(indexed, strlen(indexed));
}

static void list_glb(sample_visitor *visit)
{
    visit_file(visit, triangle_glb());
}

static void list_fbx(sample_visitor *visit)
{
    visit_file(visit, triangle_fbx);
}

MESH_FILE_TARGET(obj);
MESH_FILE_TARGET(gltf);
MESH_FILE_TARGET(glb);
MESH_FILE_TARGET(fbx);

/* ---- An OBJ file's text alone, which Assimp would make a hundred times slower ---------------- */

static struct verdict try_obj_text(const uint8_t *bytes, size_t size)
{
    if (size == 0 || memchr(bytes, 0, size))
        return (struct verdict){0};
    const struct obj_text text = tidy_obj(bytes, size);
    struct verdict verdict = {.is_accepted = !text.problem[0]};
    if (verdict.is_accepted && memchr(text.bytes, 0, text.size))
        verdict.fault = "a terminator was left in the text";
    free(text.bytes);
    return verdict;
}

const struct fuzz_target obj_text_target = {"obj_text", try_obj_text, list_obj, MUTANTS};
