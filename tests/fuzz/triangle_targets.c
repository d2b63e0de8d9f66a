/* Triangles as a host gives them: from its decoder to the compiler, and to a running effect. An
 * input is a byte that counts the vertices, those vertices, and then a byte for each index. */
#include "tests/fuzz/script_targets.h"

#include <stdlib.h>
#include <string.h>

enum { STEPS = 3, MUTANTS = 30 };

static size_t count_vertices(const uint8_t *bytes, size_t size)
{
    return size > 0 && bytes[0] * sizeof(mote_mesh_vertex) < size ? bytes[0] : 0;
}

static bool decode(const char *name, const uint8_t *bytes, size_t size, const mote_mesh_sink *sink)
{
    (void)name;
    const size_t count = count_vertices(bytes, size), end = 1 + count * sizeof(mote_mesh_vertex);
    mote_mesh_vertex *vertices;
    uint32_t *indices;
    if (count == 0 || !sink->reserve(sink->context, count, size - end, &vertices, &indices))
        return false;
    memcpy(vertices, bytes + 1, end - 1);
    for (size_t i = end; i < size; i++)
        indices[i - end] = bytes[i];
    return true;
}

/* A pyramid with a repeated face and one that has no area. */
static void list_pyramid(sample_visitor *visit)
{
    static const mote_mesh_vertex vertices[] = {{{0, 1, 0}, {0, 1, 0}, {0, 0}},
                                                {{-1, 0, 1}, {0, 0, 1}, {0, 1}},
                                                {{1, 0, 1}, {1, 0, 0}, {1, 1}},
                                                {{0, 0, -1}, {0, 0, -1}, {1, 0}}};
    static const uint8_t indices[] = {0, 1, 2, 0, 2, 3, 0, 3, 1, 1, 3, 2, 1, 3, 2, 0, 0, 1};
    uint8_t bytes[1 + sizeof vertices + sizeof indices] = {sizeof vertices / sizeof *vertices};
    memcpy(bytes + 1, vertices, sizeof vertices);
    memcpy(bytes + 1 + sizeof vertices, indices, sizeof indices);
    visit(bytes, sizeof bytes);
}

/* ---- To the compiler ----------------------------------------------------------------------- */

struct input {
    const uint8_t *bytes;
    size_t size;
};

static bool read_input(void *context, const char *path,
                       void (*receive)(void *sink, const uint8_t *bytes, size_t size), void *sink)
{
    const struct input *input = context;
    if (!strstr(path, "fuzz.mesh"))
        return false;
    receive(sink, input->bytes, input->size);
    return true;
}

static struct verdict try_mesh(const uint8_t *bytes, size_t size)
{
    static const char script[] = "particle_system Dust { emitter Mesh { mesh fuzz.mesh } }";
    mote_library *library = mote_library_create(
        &(mote_library_desc){.cpu = "evaluator",
                             .files = {read_input, &(struct input){bytes, size}},
                             .decode_mesh = decode});
    mote_library_load_text(library, "fuzz.particle", script, strlen(script));
    mote_effect *effect = mote_effect_create(mote_library_program(library, "Dust"), NULL);
    mote_effect_step(effect, 1);
    const struct verdict verdict = judge_diagnostics(library, effect ? MOTE_OK : MOTE_ERROR_SCRIPT);
    mote_effect_destroy(effect);
    mote_library_destroy(library);
    return verdict;
}

const struct fuzz_target mesh_target = {"mesh", try_mesh, list_pyramid, MUTANTS};

/* ---- To an effect -------------------------------------------------------------------------- */

/* Compiled once, for the evaluator, whose accesses the sanitizers see. */
static mote_program *hail(void)
{
    static const char script[] = "particle_system Hail {\n quota 8\n param mesh body = Cube\n"
                                 "emitter Mesh { mesh = body\n burst 8\n angle 180\n velocity 9 }\n"
                                 "affector MeshCollider { mesh = body }\n"
                                 "affector MeshCollider { } }";
    static mote_library *library;
    if (!library) {
        library = mote_library_create(&(mote_library_desc){.cpu = "evaluator"});
        mote_library_load_text(library, "hail.particle", script, strlen(script));
    }
    return mote_library_program(library, "Hail");
}

static bool reserve(void *context, size_t vertex_count, size_t index_count,
                    mote_mesh_vertex **vertices, uint32_t **indices)
{
    *vertices = malloc(vertex_count * sizeof **vertices);
    *indices = malloc(index_count * sizeof **indices);
    *(mote_mesh *)context = (mote_mesh){.vertices = *vertices,
                                        .indices = *indices,
                                        .vertex_count = (uint32_t)vertex_count,
                                        .index_count = (uint32_t)index_count};
    return true;
}

static struct verdict try_level(const uint8_t *bytes, size_t size)
{
    mote_mesh mesh = {0};
    decode("", bytes, size, &(mote_mesh_sink){.reserve = reserve, .context = &mesh});
    mote_level *level = mote_level_create(&mesh, NULL);
    mote_effect *effect = mote_effect_create(hail(), NULL);
    mote_effect_set_level(effect, level);
    struct verdict verdict = {mote_effect_set_mesh(effect, "body", &mesh) == MOTE_OK, NULL};
    free((void *)mesh.vertices);
    free((void *)mesh.indices);
    if (verdict.is_accepted && !level)
        verdict.fault = "a mesh that suits a param did not make a level";
    for (unsigned i = 0; level && i < STEPS; i++)
        if (mote_effect_step(effect, 0.1F) != MOTE_OK)
            verdict.fault = "a step failed";
    mote_level_destroy(level);
    mote_effect_destroy(effect);
    return verdict;
}

const struct fuzz_target level_target = {"level", try_level, list_pyramid, MUTANTS};
