/* mote_assimp_decode_mesh by itself, with no file on the disk. */
#include "base/memory.h"
#include "mote_assimp.h"
#include "runtime/program/surface.h"
#include "tests/runtime/assimp/mesh_files.h"
#include "tests/support/random.h"

#include <stdio.h>
#include <stdlib.h>

enum { ROOM = 64 };

struct decoded {
    bool is_fine, hides_side_file;
    const char *reason;
    unsigned reads;
    size_t vertex_count, index_count;
    mote_mesh_vertex vertices[ROOM];
    uint32_t indices[ROOM];
};

static const uint8_t *read_side(void *context, const char *name, size_t *size)
{
    struct decoded *decoded = context;
    decoded->reads++;
    *size = triangle_bin.size;
    return !decoded->hides_side_file && !strcmp(name, triangle_bin.name) ? triangle_bin.bytes
                                                                         : NULL;
}

static bool reserve(void *context, size_t vertex_count, size_t index_count,
                    mote_mesh_vertex **vertices, uint32_t **indices)
{
    struct decoded *decoded = context;
    decoded->vertex_count = vertex_count;
    decoded->index_count = index_count;
    *vertices = decoded->vertices;
    *indices = decoded->indices;
    return vertex_count <= ROOM && index_count <= ROOM;
}

static void explain(void *context, const char *reason)
{
    ((struct decoded *)context)->reason = scratch_format("%s", reason);
}

static struct decoded decode_with(mote_decode_mesh *decoder, struct mesh_bytes file,
                                  bool hides_side_file)
{
    struct decoded decoded = {.hides_side_file = hides_side_file, .reason = ""};
    const mote_mesh_sink sink = {read_side, reserve, explain, &decoded};
    decoded.is_fine = decoder(file.name, file.bytes, file.size, &sink);
    return decoded;
}

static struct decoded decode(struct mesh_bytes file)
{
    const struct decoded decoded = decode_with(mote_assimp_decode_mesh, file, false);
    assert_string_equal(decoded.reason, "");
    assert_true(decoded.is_fine);
    return decoded;
}

static struct mesh_bytes text_file(const char *name, const char *text)
{
    return (struct mesh_bytes){name, text, strlen(text)};
}

static const char *refusal(struct mesh_bytes file)
{
    const struct decoded decoded = decode_with(decode_damaged_mesh, file, false);
    assert_false(decoded.is_fine);
    return decoded.reason;
}

static void assert_corner(const struct decoded *decoded, size_t corner, mote_mesh_vertex wanted)
{
    const mote_mesh_vertex *vertex = &decoded->vertices[decoded->indices[corner]];
    for (size_t k = 0; k < 3; k++) {
        assert_near(vertex->position[k], wanted.position[k], 1e-5);
        assert_near(vertex->normal[k], wanted.normal[k], 1e-3);
        assert_near(vertex->uv[k % 2], wanted.uv[k % 2], 1e-5);
    }
}

static void each_format_gives_the_same_triangle(void **state)
{
    (void)state;
    const struct mesh_bytes files[] = {
        triangle_obj,
        triangle_fbx,
        triangle_gltf(ONE_NODE, ""),
        triangle_glb(),
        text_file("marked.obj", "\357\273\277v 0 0 0\r\nv 2 0 0\r\nv 0 1 0\r\nvt 0 0\r\nvt 1 0\r\n"
                                "vt 0 1\r\nl 1 2\r\nf -3/1 -2/2 -1/3"),
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        const struct decoded decoded = decode(files[i]);
        assert_int_equal(decoded.index_count, 3);
        assert_corner(&decoded, 0, (mote_mesh_vertex){{0, 0, 0}, {0, 0, 1}, {0, 1}});
        assert_corner(&decoded, 1, (mote_mesh_vertex){{2, 0, 0}, {0, 0, 1}, {1, 1}});
        assert_corner(&decoded, 2, (mote_mesh_vertex){{0, 1, 0}, {0, 0, 1}, {0, 0}});
    }
}

static void nodes_are_transformed_and_joined_and_a_mirror_keeps_the_front(void **state)
{
    (void)state;
    const struct decoded decoded =
        decode(triangle_gltf("{\"translation\": [0, 0, 7], \"children\": [1, 2]},"
                             "{\"mesh\": 0, \"rotation\": [0, 0, 0.70710678, 0.70710678]},"
                             "{\"mesh\": 0, \"scale\": [-0.75, 1, 1]}",
                             WITH_NORMALS));
    assert_int_equal(decoded.index_count, 6);
    assert_corner(&decoded, 1, (mote_mesh_vertex){{0, 2, 7}, {0, 0.6F, 0.8F}, {1, 1}});
    assert_corner(&decoded, 5, (mote_mesh_vertex){{-1.5F, 0, 7}, {-0.707F, 0, 0.707F}, {1, 1}});
    assert_true(triangle_normal(decoded.vertices, &decoded.indices[3]).z > 0);
}

static void a_skin_is_placed_by_its_skeleton(void **state)
{
    (void)state;
    const struct decoded decoded =
        decode(triangle_gltf("{\"children\": [1, 2]},"
                             "{\"mesh\": 0, \"skin\": 0, \"scale\": [9, 9, 9]},"
                             "{\"name\": \"hip\", \"translation\": [1, 3, 0]}",
                             WITH_SKIN));
    assert_corner(&decoded, 1, (mote_mesh_vertex){{3, 0, 0}, {0, 0, 1}, {1, 1}});
}

static void a_concave_face_is_cut_into_triangles(void **state)
{
    (void)state;
    const struct decoded decoded =
        decode(text_file("a.obj", "v 0 0 0\nv 4 0 0\nv 4 4 0\nv 2 1 0\nv 0 4 0\nf 1 2 3 4 5\n"));
    assert_int_equal(decoded.index_count, 9);
    float area = 0;
    for (size_t i = 0; i < decoded.index_count; i += 3)
        area += fabsf(triangle_normal(decoded.vertices, &decoded.indices[i]).z) / 2;
    assert_near(area, 10, 1e-5);
}

static void an_obj_is_read_however_it_is_laid_out(void **state)
{
    (void)state;
    const struct decoded decoded = decode(text_file("a.obj", "# from C:\\\n"
                                                             "v .5 -.25 +1 # first\r\n"
                                                             "\tv 2 \\\r\n 0 1\n"
                                                             "v 0 1e0 1\rvt .25\n"
                                                             "  f 1/1 -2/1 3/-1 # last"));
    assert_int_equal(decoded.index_count, 3);
    assert_corner(&decoded, 0, (mote_mesh_vertex){{0.5F, -0.25F, 1}, {0, 0, 1}, {0.25F, 1}});
    assert_corner(&decoded, 1, (mote_mesh_vertex){{2, 0, 1}, {0, 0, 1}, {0.25F, 1}});
}

static void what_assimp_would_misread_is_refused(void **state)
{
    (void)state;
    static const char *const lines[][2] = {
        {"v 1 0", "line 5 has too few numbers"},
        {"v nan 0 0", "line 5 has something that is not a number"},
        {"f 1 2 0", "line 5 has a corner that names nothing"},
        {"f 1 2 -4", "line 5 has a corner that names nothing"},
        {"f 1/1 2/1 3/2", "line 5 names 'vt' number 2, of 1"}};
    for (size_t i = 0; i < sizeof lines / sizeof *lines; i++) {
        const char *text =
            scratch_format("v 0 0 0\nv 1 0 0\r\nv 0 1 0\nvt 0 0\n%s\nf 1 2 3\n", lines[i][0]);
        assert_contains(refusal(text_file("a.obj", text)), lines[i][1]);
    }
    assert_contains(refusal(triangle_gltf(ONE_NODE, ", \"NORMAL\": 3")), "quantised");
    /* Draco's extension has keys of the same names, which are no accessors. */
    assert_int_equal(
        decode(triangle_gltf("{\"mesh\": 0, \"extras\": {\"NORMAL\": 3}}", "")).index_count, 3);
}

/* The skinned triangle, with the first `old` replaced. */
static struct mesh_bytes edited_gltf(const char *old, const char *replacement)
{
    const char *text =
        triangle_gltf("{\"children\": [1, 2]}, {\"mesh\": 0, \"skin\": 0}, {}", WITH_SKIN).bytes;
    const char *place = strstr(text, old);
    assert_non_null(place);
    return text_file("a.gltf", scratch_format("%.*s%s%s", (int)(place - text), text, replacement,
                                              place + strlen(old)));
}

#define SPARSE(count, offset)                                                        \
    "\"sparse\": {\"count\": " #count ", \"indices\": {\"bufferView\": 0, "          \
    "\"byteOffset\": 96, \"componentType\": 5121}, \"values\": {\"bufferView\": 0, " \
    "\"byteOffset\": " #offset "}}, \"type\""

static void a_gltf_must_have_all_the_data_that_it_names(void **state)
{
    (void)state;
    static const char *const edits[][3] = {
        {"\"byteOffset\": 156", "\"byteOffset\": 157", "past the end"},
        {"\"count\": 1", "\"count\": 9223372036854775807", "past the end"},
        {"\"buffer\": 0", "\"buffer\": 0, \"byteStride\": 64", "past the end"},
        {"\"bufferView\": 0", "\"bufferView\": 1", "past the end"},
        {"\"type\"", SPARSE(1, 212), "past the end"},
        {"\"type\"", SPARSE(200, 0), "past the end"},
        {"3, \"type\": \"VEC4\"", "2, \"type\": \"VEC4\"", "differ in their counts"},
        {"\"attributes\"", "\"targets\": [{\"POSITION\": 5}], \"attributes\"", "differ in their"},
        {"\"joints\": [2]", "\"joints\": [2, 0]", "for all its joints"},
        {"\"attributes\"", "\"mode\": 5, \"lost\"", "too few vertices"},
        {"\"attributes\"", "\"mode\": 6, \"indices\": 5, \"attributes\"", "too few vertices"},
        {"\"attributes\"", "\"mode\": 3, \"lost\"", "too few vertices"},
        {"\"attributes\"", "\"mode\": 2, \"indices\": 3, \"lost\"", "a loop of lines"},
        {"MAT4", "VEC4", "for all its joints"},
        {"\"byteOffset\": 156", "\"byteOffset\": 157, \"byteOffset\": 156", "duplicate"}};
    for (size_t i = 0; i < COUNT_OF(edits); i++)
        assert_contains(refusal(edited_gltf(edits[i][0], edits[i][1])), edits[i][2]);
    assert_int_equal(decode(edited_gltf("\"type\"", SPARSE(1, 36))).index_count, 3);
}

static void side_files_come_only_from_the_sink(void **state)
{
    (void)state;
    write_mesh_file(".", triangle_bin);
    const struct decoded decoded =
        decode_with(decode_damaged_mesh, triangle_gltf(ONE_NODE, ""), true);
    assert_false(decoded.is_fine);
    assert_contains(decoded.reason, "'tri angle.bin', which is not beside it");
    assert_int_equal(decode(triangle_obj).reads, 0);
}

static void other_files_are_refused_with_a_reason(void **state)
{
    (void)state;
    static const char stl[] = "solid a\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\n"
                              "vertex 1 0 0\nvertex 0 1 0\nendloop\nendfacet\nendsolid a\n";
    assert_contains(refusal(text_file("a.stl", stl)), "only .gltf, .glb, .obj and .fbx");
    assert_contains(refusal(text_file("a.gltf", stl)), "not JSON");
    assert_contains(refusal(text_file("a.gltf", "{\n\"a\": 1,\n\"b\" 2}")), "(line 3: ");
    assert_contains(refusal(text_file("a.glb", stl)), "does not start as a GLB");
    assert_contains(refusal(text_file("a.fbx", stl)), "damaged");
    assert_contains(refusal(text_file("a.obj", "v 0 0 0\nv 1 0 0\nl 1 2\n")), "no triangles");
    assert_contains(refusal(text_file("a.obj", "")), "empty");
    assert_contains(refusal(text_file("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 4\n")), "damaged");
    assert_contains(refusal(text_file("a.gltf", "{\"asset\": {\"version\": \"3.0\"}}")),
                    "version 2");
    assert_contains(
        refusal(text_file("a.gltf",
                          "{\"asset\": {\"version\": \"1.0\"}, \"scene\": \"s\", "
                          "\"scenes\": {\"s\": {\"nodes\": [\"n\"]}}, \"nodes\": {\"n\": {}}}")),
        "version 2");
    assert_contains(refusal(text_file("a.gltf", "{\"skins\": [{\"name\": \"\\\"}\"}]}")),
                    "without inverse bind matrices");
    assert_contains(refusal((struct mesh_bytes){"a.obj", "v\0 \0", 4}), "not in UTF-8");
    assert_false(mote_assimp_decode_mesh("a.obj", triangle_obj.bytes, triangle_obj.size, NULL));
}

static const char *refusal_of_repeats(const char *name, const char *start, const char *piece,
                                      size_t count)
{
    char *text = malloc(strlen(start) + count * strlen(piece) + 1);
    char *end = stpcpy(text, start);
    for (size_t i = 0; i < count; i++)
        end = stpcpy(end, piece);
    const char *reason = refusal(text_file(name, text));
    free(text);
    return reason;
}

/* Each node has the next as its child. */
static struct mesh_bytes chain(unsigned length)
{
    char *nodes = malloc((size_t)32 * length + sizeof ONE_NODE), *end = nodes;
    for (unsigned i = 1; i <= length; i++)
        end += sprintf(end, "{\"children\": [%u]},", i);
    memcpy(end, ONE_NODE, sizeof ONE_NODE);
    const struct mesh_bytes file = triangle_gltf(nodes, "");
    free(nodes);
    return file;
}

static void nodes_must_form_a_tree_of_sensible_depth(void **state)
{
    (void)state;
    assert_int_equal(decode(chain(1000)).index_count, 3);
    assert_contains(refusal(chain(100000)), "more than 1024 deep");
    assert_contains(refusal(triangle_gltf("{\"children\": [1]}, {\"children\": [0]}", "")),
                    "in a circle");
    assert_contains(refusal(triangle_gltf("{\"children\": [1, 1]}," ONE_NODE, "")),
                    "a child twice");
    assert_contains(refusal(triangle_gltf("{\"children\": [99999999999]}", "")), "does not exist");
    assert_contains(refusal(triangle_gltf("{\"children\": [-1]}", "")), "does not exist");
    assert_int_equal(
        decode(triangle_gltf("{\"name\": \"children\", \"children\": [1]}," ONE_NODE, ""))
            .index_count,
        3);
}

/* The file, its list of nodes and the node are three levels. */
static struct mesh_bytes with_extensions_nested(unsigned depth)
{
    const char *value = "1";
    for (unsigned i = 3; i < depth; i++)
        value = scratch_format("{\"a\": %s}", value);
    return triangle_gltf(scratch_format("{\"mesh\": 0, \"extensions\": %s}", value), "");
}

static void too_much_is_refused(void **state)
{
    (void)state;
    const char *corners = "v 0 0 0\nv 1 0 0\nv 0 1 0\n";
    assert_contains(refusal_of_repeats("a.obj", corners, "f 1 2 3\n", MAX_MESH_TRIANGLES + 1),
                    "more triangles than the limit");
    assert_contains(refusal_of_repeats("a.obj", scratch_format("%sf", corners), " 1 2 3", 342),
                    "more corners than the limit");
    assert_contains(refusal_of_repeats("a.gltf", "{\"a\": ", "[", 2049), "maximum parsing depth");
    assert_int_equal(decode(with_extensions_nested(20)).index_count, 3);
    assert_contains(refusal(with_extensions_nested(21)), "nested more than 20 deep");
    assert_contains(refusal_of_repeats("a.fbx", "", "A: {\n", 300), "nested more than 256");
    assert_string_equal(refusal_of_repeats("a.obj", corners, "f 1 2 3\n", ROOM), "");
}

static void assert_sound_or_explained(struct mesh_bytes file)
{
    const struct decoded decoded = decode_with(decode_damaged_mesh, file, false);
    if (decoded.is_fine)
        assert_true(are_indices_within(decoded.indices, decoded.index_count, decoded.vertex_count));
    else
        assert_string_not_equal(decoded.reason, "");
}

static void damaged_files_are_survived(void **state)
{
    (void)state;
    enum { TRIES = 150 };
    const struct mesh_bytes files[] = {triangle_obj, triangle_fbx,
                                       triangle_gltf(ONE_NODE, WITH_NORMALS), triangle_glb()};
    uint64_t random = 0;
    for (const struct mesh_bytes *file = files; file < files + COUNT_OF(files); file++) {
        for (size_t i = 0; i < TRIES; i++) {
            const struct mesh_bytes cut = {file->name, file->bytes, (file->size - 4) * i / TRIES};
            assert_string_not_equal(refusal(cut), "");
            char changed[2048];
            memcpy(changed, file->bytes, file->size);
            changed[random_below(&random, file->size)] = "0123456789-,{}\n\377"[i % 16];
            assert_sound_or_explained((struct mesh_bytes){file->name, changed, file->size});
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(each_format_gives_the_same_triangle),
        SCRATCH_TEST(nodes_are_transformed_and_joined_and_a_mirror_keeps_the_front),
        SCRATCH_TEST(a_skin_is_placed_by_its_skeleton),
        SCRATCH_TEST(a_concave_face_is_cut_into_triangles),
        SCRATCH_TEST(an_obj_is_read_however_it_is_laid_out),
        SCRATCH_TEST(what_assimp_would_misread_is_refused),
        SCRATCH_TEST(a_gltf_must_have_all_the_data_that_it_names),
        SCRATCH_TEST(side_files_come_only_from_the_sink),
        SCRATCH_TEST(other_files_are_refused_with_a_reason),
        SCRATCH_TEST(nodes_must_form_a_tree_of_sensible_depth),
        SCRATCH_TEST(too_much_is_refused),
        SCRATCH_TEST(damaged_files_are_survived),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
