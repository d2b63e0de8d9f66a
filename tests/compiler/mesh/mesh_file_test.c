/* Mesh files in a library: finding, checking, sharing and reloading them, and embedding them. */
#include "base/memory.h"
#include "mote_assimp.h"
#include "runtime/program/surface.h"
#include "tests/compiler/mesh/mesh_library.h"
#include "tests/runtime/assimp/mesh_files.h"
#include "tests/support/deadline.h"

#include <unistd.h>

static unsigned decodings;

static bool count_and_decode(const char *name, const uint8_t *bytes, size_t size,
                             const mote_mesh_sink *sink)
{
    decodings++;
    return mote_assimp_decode_mesh(name, bytes, size, sink);
}

static void start_with(mote_decode_mesh *decoder)
{
    decodings = 0;
    mesh_library_start((mote_library_desc){.cpu = "evaluator", .decode_mesh = decoder});
}

static void write_gltf(const char *folder, float width)
{
    float numbers[64];
    memcpy(numbers, triangle_bin.bytes, triangle_bin.size);
    numbers[3] = width;
    write_mesh_file(folder, (struct mesh_bytes){triangle_bin.name, numbers, triangle_bin.size});
    write_mesh_file(folder, triangle_gltf(ONE_NODE, ""));
}

/* ---- Finding ------------------------------------------------------------------------------- */

static void a_file_is_found_as_an_image_is_and_its_side_file_beside_it(void **state)
{
    (void)state;
    start_with(count_and_decode);
    write_gltf("assets/one", 3);
    write_gltf("assets/two", 4);
    write_mesh_file("assets/three", triangle_gltf(ONE_NODE, ""));
    mote_library_add_path(mesh_library(), "assets");
    assert_near(mesh_named("A.GLTF", "")->bounds.max[0], 3, 0);
    assert_near(mesh_named("two/a.gltf", "")->bounds.max[0], 4, 0);
    assert_contains(mesh_refusal("three/a.gltf", ""), "which is not beside it");
    assert_contains(mesh_refusal("b.gltf", ""), "test.particle:2:39: error: cannot find the mesh");
}

static bool read_archive(void *context, const char *path,
                         void (*receive)(void *sink, const uint8_t *bytes, size_t size), void *sink)
{
    const struct mesh_bytes *file = !strcmp(path, "models/a.gltf")          ? context
                                    : !strcmp(path, "models/tri angle.bin") ? &triangle_bin
                                                                            : NULL;
    if (file)
        receive(sink, file->bytes, file->size);
    return file != NULL;
}

static void a_hosts_archive_serves_side_files_too(void **state)
{
    (void)state;
    struct mesh_bytes gltf = triangle_gltf(ONE_NODE, "");
    mesh_library_start((mote_library_desc){.cpu = "evaluator",
                                           .files = {read_archive, &gltf},
                                           .decode_mesh = mote_assimp_decode_mesh});
    assert_near(mesh_named("models/a.gltf", "")->bounds.max[0], 2, 0);
}

static void a_file_is_decoded_once_until_it_or_its_side_file_changes(void **state)
{
    (void)state;
    start_with(count_and_decode);
    write_gltf(".", 3);
    const mote_mesh *first = mesh_named("a.gltf", "");
    const char *other = "particle_system Other {\nrenderer mesh\nmesh a.gltf\n}";
    assert_ptr_equal(mesh_named("a.gltf", other)->vertices, first->vertices);
    assert_non_null(mote_library_program(mesh_library(), "Other"));
    assert_int_equal(decodings, 1);
    write_gltf(".", 5);
    assert_near(mesh_named("a.gltf", other)->bounds.max[0], 5, 0);
    assert_int_equal(decodings, 2);
}

/* ---- Checking ------------------------------------------------------------------------------ */

/* A file here is one letter, which says what to get wrong. */
static bool decode_badly(const char *name, const uint8_t *bytes, size_t size,
                         const mote_mesh_sink *sink)
{
    (void)name;
    const int flaw = size ? bytes[0] : 0;
    mote_mesh_vertex *vertices;
    uint32_t *indices;
    for (int i = 0; flaw == 's' && i < 1025; i++)
        sink->read(sink->context, scratch_format("%d.bin", i), &size);
    if (flaw == 'r')
        return true;
    const size_t index_count = flaw == 'T' ? SIZE_MAX : flaw == '0' ? 0 : flaw == '4' ? 4 : 3;
    if (!sink->reserve(sink->context, flaw == 'V' ? MAX_MESH_VERTICES + 1 : 3, index_count,
                       &vertices, &indices))
        return false;
    vertices[1] = (mote_mesh_vertex){.position = {flaw == 'n' ? NAN : 1}, .normal = {0, 5, 0}};
    vertices[2] = (mote_mesh_vertex){.position = {0, 1}, .uv = {flaw == 'u' ? INFINITY : 0}};
    for (uint32_t i = 0; i < index_count; i++)
        indices[i] = i % 3 + (flaw == 'i');
    if (flaw == 'e')
        sink->explain(sink->context, "100% wrong");
    return flaw != 'e' && flaw != 'f';
}

static void whatever_a_decoder_gives_is_checked(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"0", "it has no triangles"},
        {"4", "not three for each triangle"},
        {"i", "names a vertex that it does not have"},
        {"n", "not finite"},
        {"u", "not finite"},
        {"T", "more triangles than the limit of 1048576"},
        {"V", "more vertices than the limit of 3145728"},
        {"s", "more files than the limit of 1024"},
        {"r", "it is damaged"},
        {"f", "it is damaged"},
        {"e", "cannot use the mesh 'a.own': 100% wrong"},
    };
    start_with(decode_badly);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        scratch_write("a.own", cases[i][0]);
        assert_contains(mesh_refusal("a.own", ""), cases[i][1]);
    }
    scratch_write("a.own", "good");
    const mote_mesh *mesh = mesh_named("a.own", "");
    assert_near(mesh->vertices[0].normal[2], 1, 0);
    assert_near(mesh->vertices[1].normal[1], 1, 0);
}

static bool decode_largest(const char *name, const uint8_t *bytes, size_t size,
                           const mote_mesh_sink *sink)
{
    (void)name;
    (void)bytes;
    (void)size;
    decodings++;
    mote_mesh_vertex *vertices;
    uint32_t *indices;
    return sink->reserve(sink->context, MAX_MESH_VERTICES, 3, &vertices, &indices);
}

static void a_systems_meshes_have_a_limit_together(void **state)
{
    (void)state;
    start_with(decode_largest);
    const char *script = "particle_system Many {\n";
    for (int i = 0; i < 5; i++) {
        scratch_write(scratch_format("%d.own", i), scratch_format("%d", i));
        script = scratch_format("%semitter Mesh { mesh %d.own }\n", script, i);
    }
    mesh_named("Cube", scratch_format("%s}", script));
    assert_null(mote_library_program(mesh_library(), "Many"));
    assert_contains(mesh_diagnostics(), "meshes together at least 288.1 MiB: the limit is 256 MiB");
    assert_int_equal(decodings, 3);
}

static void a_huge_file_is_not_read(void **state)
{
    (void)state;
    start_with(count_and_decode);
    write_gltf(".", 1);
    assert_int_equal(truncate(triangle_bin.name, (256 << 20) + 1), 0);
    assert_contains(mesh_refusal("a.gltf", ""), "over the limit of 256 MiB");
    assert_int_equal(truncate("a.gltf", (256 << 20) + 1), 0);
    assert_contains(mesh_refusal("a.gltf", ""), "larger than the limit of 256 MiB");
}

static void a_file_needs_a_decoder(void **state)
{
    (void)state;
    write_mesh_file(".", triangle_obj);
    assert_contains(mesh_refusal("a.obj", ""), "the library has no mesh decoder");
}

/* ---- Reloading ----------------------------------------------------------------------------- */

static float width_in(mote_effect *effect)
{
    assert_int_equal(mote_effect_step(effect, 0), MOTE_OK);
    return mote_effect_mesh(effect, "body")->bounds.max[0];
}

/* Polls until the effect's mesh has that width, with diagnostics that hold those words. */
static void await_reload(mote_effect *effect, float width, const char *words)
{
    for (const double deadline = deadline_from_now(); !deadline_has_passed(deadline);) {
        sleep_milliseconds(1);
        if (mote_library_poll(mesh_library()) && strstr(mesh_diagnostics(), words) &&
            width_in(effect) == width)
            return;
    }
    fail_msg("no reload gave a width of %g and '%s'", width, words);
}

static void the_last_good_mesh_stays_while_its_files_are_damaged(void **state)
{
    (void)state;
    write_gltf("models", 3);
    scratch_write("t.particle", "T { param body = mesh(\"models/a.gltf\") }");
    mote_library *library = mesh_library_start(
        (mote_library_desc){.watch = true, .cpu = "evaluator", .decode_mesh = decode_damaged_mesh});
    assert_int_equal(mote_library_load(library, "t.particle"), MOTE_OK);
    mote_effect *effect = mote_effect_create(mote_library_program(library, "T"), NULL);

    scratch_write("models/tri angle.bin", "cut");
    await_reload(effect, 3, "[damaged-mesh]");
    assert_int_equal(remove("models/tri angle.bin"), 0);
    await_reload(effect, 3, "not beside it");
    write_mesh_file("models", triangle_bin);
    await_reload(effect, 2, "");
    scratch_write("models/a.gltf", "{\"asset\": ");
    await_reload(effect, 2, "cut short");
    write_gltf("models", 6);
    await_reload(effect, 6, "");
    mote_effect_destroy(effect);
}

/* ---- Ahead of time ------------------------------------------------------------------------- */

static void an_object_embeds_each_mesh_once(void **state)
{
    (void)state;
    write_mesh_file(".", triangle_glb());
    scratch_write("fx.particle",
                  "particle_system A {\nrenderer mesh\nmesh Sphere\nparam body = mesh(\"a.glb\")\n"
                  "emitter Mesh {\nmesh body\nvelocity 0\nemission_rate 100\n}\n}\n"
                  "particle_system B {\nrenderer mesh\nmesh Sphere\nemitter Mesh { }\n}\n");
    scratch_write("host.c", "#include \"fx.h\"\n#include <stdio.h>\nint main(void) {\n"
                            "mote_program *program = mote_program_load(&fx_A, NULL);\n"
                            "mote_effect *effect = mote_effect_create(program, NULL);\n"
                            "mote_draw_list *list = mote_draw_list_create(NULL);\n"
                            "mote_camera camera = mote_camera_flat(-9, 9, -9, 9);\n"
                            "mote_effect_step(effect, 0.1F);\n"
                            "mote_draw_list_build(list, &effect, 1, &camera);\n"
                            "const mote_batch *batch = mote_draw_list_batch(list, 0);\n"
                            "const float *at = batch->instances[0].position;\n"
                            "printf(\"%s %u %g %d\", batch->mesh->name, batch->mesh->index_count,\n"
                            "    mote_effect_mesh(effect, \"body\")->vertices[1].position[0],\n"
                            "    at[0] > 0 && at[1] > 0 && at[0] / 2 + at[1] < 1);\n"
                            "mote_draw_list_destroy(list);\nmote_effect_destroy(effect);\n"
                            "mote_program_destroy(program);\n}\n");
    assert_exit(run_mote("compile fx.particle --cpu generic -o fx.o"), 0);
    const struct outcome outcome = run_shell(
        "rm a.glb && $MOTE_CC $MOTE_CFLAGS -I\"$MOTE_SOURCE/include\" -o host host.c fx.o "
        "\"$MOTE_BUILD/libmote.a\" -lm -pthread && ./host");
    assert_exit(outcome, 0);
    assert_string_equal(outcome.out, "Sphere 2880 2 1");

    size_t size;
    const char *object = scratch_read("fx.o", &size);
    const mote_mesh_vertex *some = &mesh_named("Sphere", "")->vertices[100];
    size_t copies = 0;
    for (size_t i = 0; i + sizeof *some <= size; i++)
        copies += memcmp(object + i, (const char *)some, sizeof *some) == 0;
    assert_int_equal(copies, 1);
}

static void the_program_explains_what_a_mesh_param_cannot_do(void **state)
{
    (void)state;
    scratch_write("t.particle", "T { param body = Cube }");
    assert_contains(run_mote("dump t.particle --time 0 --set body=1").err, "'body' is a mesh");
    assert_contains(run_mote("dump t.particle --time 0 --attributes body").err, "makes no column");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        MESH_TEST(a_file_is_found_as_an_image_is_and_its_side_file_beside_it),
        MESH_TEST(a_hosts_archive_serves_side_files_too),
        MESH_TEST(a_file_is_decoded_once_until_it_or_its_side_file_changes),
        MESH_TEST(whatever_a_decoder_gives_is_checked),
        MESH_TEST(a_systems_meshes_have_a_limit_together),
        MESH_TEST(a_huge_file_is_not_read),
        MESH_TEST(a_file_needs_a_decoder),
        MESH_TEST(the_last_good_mesh_stays_while_its_files_are_damaged),
        MESH_TEST(an_object_embeds_each_mesh_once),
        MESH_TEST(the_program_explains_what_a_mesh_param_cannot_do),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
