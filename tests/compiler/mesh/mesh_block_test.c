/* Mesh blocks: their triangles and normals, their names, and their limits. */
#include "base/memory.h"
#include "runtime/program/surface.h"
#include "tests/compiler/mesh/mesh_library.h"

#define TILE "vertex = vec3(uv.x - 0.5, 0.5 - uv.y, 0)\n"
#define ROUND "let round = vec3(sin(2 * pi * uv.x), 0, cos(2 * pi * uv.x))\n"
#define BALL ROUND "let ball = round * sin(pi * uv.y) + vec3(0, cos(pi * uv.y), 0)\n"

static const mote_mesh *block(const char *body)
{
    return mesh_named("M", scratch_format("mesh M {\n%s\n}", body));
}

static void assert_along(const float *normal, struct vec3 wanted, double slack)
{
    const struct vec3 miss = vec3_subtract(vec3_at(normal), vec3_direction(wanted));
    assert_near(sqrtf(vec3_dot(miss, miss)), 0, slack);
}

static void assert_normals_follow_faces(const mote_mesh *mesh, double slack)
{
    for (uint32_t i = 0; i < mesh->index_count; i++)
        assert_along(mesh->vertices[mesh->indices[i]].normal,
                     triangle_normal(mesh->vertices, &mesh->indices[i - i % 3]), slack);
}

/* ---- Geometry ------------------------------------------------------------------------------ */

static void the_front_is_where_u_runs_right_and_v_down(void **state)
{
    (void)state;
    const mote_mesh *mesh = block("size 3 2\n" TILE);
    assert_int_equal(mesh->vertex_count, 12);
    assert_int_equal(mesh->index_count, 36);
    assert_string_equal(mesh->name, "M");
    assert_normals_follow_faces(mesh, 1e-6);
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        const mote_mesh_vertex *vertex = &mesh->vertices[i];
        assert_along(vertex->normal, (struct vec3){0, 0, 1}, 1e-6);
        assert_near(vertex->uv[0], vertex->position[0] + 0.5, 1e-6);
        assert_near(vertex->uv[1], 0.5 - vertex->position[1], 1e-6);
    }
}

static void stock_meshes_fill_the_unit_cube_and_face_outwards(void **state)
{
    (void)state;
    static const struct {
        const char *name;
        double height, volume;
    } shapes[] = {{"Sphere", 1, M_PI / 6},   {"Cube", 1, 1}, {"Cone", 1, M_PI / 12},
                  {"Cylinder", 1, M_PI / 4}, {"Disc", 0, 0}, {"Torus", 0.25, 0.1157}};
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        const mote_mesh *mesh = mesh_named(shapes[i].name, "");
        assert_near(mesh_volume(mesh), shapes[i].volume, 0.04 * shapes[i].volume);
        assert_normals_follow_faces(mesh, 0.25);
        for (size_t k = 0; k < 3; k++) {
            assert_near(mesh->bounds.max[k], k == 1 ? shapes[i].height / 2 : 0.5, 1e-5);
            assert_near(mesh->bounds.min[k], -mesh->bounds.max[k], 1e-5);
        }
    }
    assert_along(mesh_named("Disc", "")->vertices[0].normal, (struct vec3){0, 1, 0}, 1e-6);
}

static void each_face_of_the_cube_is_flat_and_shows_a_whole_image(void **state)
{
    (void)state;
    const mote_mesh *cube = mesh_named("Cube", "");
    assert_int_equal(cube->vertex_count, 24);
    assert_normals_follow_faces(cube, 1e-6);
    for (uint32_t i = 0; i < cube->vertex_count; i++) {
        const mote_mesh_vertex *vertex = &cube->vertices[i];
        assert_near(fabsf(vertex->uv[0] - 0.5F), 0.5, 0);
        if (vertex->normal[1] == 0)
            assert_near(vertex->uv[1], 0.5 - vertex->position[1], 0);
    }
}

static void seams_and_poles_are_smooth(void **state)
{
    (void)state;
    const mote_mesh *ball = block("size 12 8\n" BALL "vertex = ball");
    assert_int_equal(ball->index_count, 3 * 12 * 14);
    for (uint32_t i = 0; i < ball->vertex_count; i++) {
        const mote_mesh_vertex *vertex = &ball->vertices[i];
        assert_along(vertex->normal, vec3_at(vertex->position), 0.03);
        for (uint32_t k = 0; k < i; k++) {
            const struct vec3 gap =
                vec3_subtract(vec3_at(vertex->position), vec3_at(ball->vertices[k].position));
            if (vec3_dot(gap, gap) < 1e-6)
                assert_memory_equal(vertex, &ball->vertices[k], offsetof(mote_mesh_vertex, uv));
        }
    }
}

static void creases_and_tips_are_sharp(void **state)
{
    (void)state;
    const char *roof = "size 4 2\nvertex = vec3(uv.x, -uv.y, -abs(uv.x - 0.5))\n";
    assert_normals_follow_faces(block(roof), 1e-6);
    assert_int_equal(block(roof)->vertex_count, 18);
    assert_int_equal(block(scratch_format("%screase 90", roof))->vertex_count, 15);
    assert_normals_follow_faces(
        block("size 32 2\n" ROUND "vertex = (round - vec3(0, 1, 0)) * uv.y"), 0.1);
}

static void a_crease_of_0_gives_facets(void **state)
{
    (void)state;
    const char *rock = "size 12 8\n" BALL "vertex = ball * (1 + 0.1 * noise(ball * 2))\n";
    const mote_mesh *faceted = block(scratch_format("%screase 0", rock));
    assert_normals_follow_faces(faceted, 0.005);
    assert_true(faceted->vertex_count > 3 * block(rock)->vertex_count);
}

static void a_block_may_assign_its_normal_and_uv(void **state)
{
    (void)state;
    const mote_mesh *mesh = block("size 1 1\npatches 2\nvertex = vec3(uv.x, -uv.y, patch)\n"
                                  "normal = vertex + 3\nuv = vec2(patch, uv.x * 4)");
    assert_int_equal(mesh->vertex_count, 8);
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        const mote_mesh_vertex *vertex = &mesh->vertices[i];
        assert_along(vertex->normal, vec3_add(vec3_at(vertex->position), (struct vec3){3, 3, 3}),
                     1e-6);
        assert_near(vertex->uv[0], i < 4 ? 0 : 1, 0);
        assert_near(vertex->uv[1], 4 * vertex->position[0], 0);
    }
}

static void tiny_and_vast_meshes_get_their_normals(void **state)
{
    (void)state;
    assert_normals_follow_faces(block("size 24 12\n" BALL "vertex = ball * 1e-12"), 0.25);
    assert_normals_follow_faces(block("size 24 12\n" BALL "vertex = ball * 1e15"), 0.25);
}

static void every_back_end_makes_the_same_mesh(void **state)
{
    (void)state;
    const char *script = "image Height { pixel = vec4(uv.y) }\nmesh M {\nsize 21 5\npatches 2\n"
                         "vertex = vec3(uv, sample(Height, uv).r + random() * patch)\n}";
    const mote_mesh *evaluated = mesh_named("M", script);
    mesh_library_start((mote_library_desc){0});
    const mote_mesh *compiled = mesh_named("M", script);
    assert_int_equal(compiled->key, evaluated->key);
    assert_int_equal(compiled->vertex_count, evaluated->vertex_count);
    assert_memory_equal(compiled->vertices, evaluated->vertices,
                        compiled->vertex_count * sizeof *compiled->vertices);
}

/* ---- Names --------------------------------------------------------------------------------- */

static void a_block_without_a_vertex_is_an_old_system(void **state)
{
    (void)state;
    const char *script = "mesh Old { quota 5 }\nmesh Heir : T { }\nmesh { }\nMesh Other { }";
    assert_contains(mesh_refusal("Old", script),
                    "has no 'vertex = ...', so it is read as a system");
    static const char *const systems[] = {"mesh Old", "mesh Heir", "mesh", "Mesh Other", "T"};
    for (size_t i = 0; i < COUNT_OF(systems); i++)
        assert_string_equal(mote_library_system(mesh_library(), i), systems[i]);
    mesh_named("Cube", script);
}

static void a_users_mesh_hides_a_stock_one(void **state)
{
    (void)state;
    assert_int_equal(mesh_named("Cube", "mesh Cube {\nsize 1 1\n" TILE "}")->index_count, 6);
    scratch_write("other.particle", "mesh Torus {\nsize 2 1\n" TILE "}");
    assert_int_equal(mote_library_load(mesh_library(), "other.particle"), MOTE_OK);
    assert_int_equal(mesh_named("Torus", "")->index_count, 12);
}

static void meshes_are_imported_and_inherited_with_their_variables(void **state)
{
    (void)state;
    scratch_write("base.particle", "mesh Base {\nset $quads 2\nsize $quads 1\n" TILE "}");
    const char *script = "import Base from base.particle\nmesh Fine : Base { set $quads 5 }\n"
                         "mesh Tall : Base { size 1 3 }\nmesh Same : Tall { }\n"
                         "mesh Wide : Base { vertex = vec3(uv * 7, 0) }";
    assert_int_equal(mesh_named("Base", script)->index_count, 12);
    assert_int_equal(mesh_named("Fine", script)->index_count, 30);
    assert_int_equal(mesh_named("Same", script)->index_count, 18);
    assert_near(mesh_named("Wide", script)->bounds.max[0], 7, 0);
}

static void a_reload_shares_a_mesh_that_it_does_not_change(void **state)
{
    (void)state;
    const mote_mesh *first = block(TILE);
    const mote_mesh *renamed = mesh_named("N", "mesh N {\n" TILE "}");
    assert_ptr_equal(renamed->vertices, first->vertices);
    assert_string_equal(renamed->name, "N");
    assert_int_not_equal(block(TILE "crease 0")->key, first->key);
}

/* ---- Mistakes ------------------------------------------------------------------------------ */

static void a_bad_block_is_refused_with_its_reason(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"size 0 4\n" TILE, "a side needs at least one quad"},
        {"size 4097 1\n" TILE, "the limit is 4096"},
        {"size 513 512\n" TILE, "too many quads: the limit is 262144"},
        {"size 64 64\npatches 65\n" TILE, "too many quads"},
        {"patches 0\n" TILE, "at least one patch"},
        {"quota 5\n" TILE, "this cannot be used in a mesh"},
        {"colour = vec4(1)\n" TILE, "a mesh holds 'size U V'"},
        {"vertex = uv", "expected a vec3, but this is a vec2"},
        {"vertex = vec3(uv, time)", "'time' cannot be used in a mesh"},
        {"vertex = random_point(Cube)", "'mesh' cannot be used in a mesh"},
        {"vertex = vec3(uv.x)", "it has no area"},
        {"size 4 4\nvertex = vec3(uv, 1 / (uv.y - 0.25))", "at uv 0 0.25 it gives a number"},
        {"vertex = vec3(uv, 0) +* 2", "[syntax]"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_contains(mesh_refusal("M", scratch_format("mesh M {\n%s\n}", cases[i][0])),
                        cases[i][1]);
    assert_contains(mesh_refusal("Sphear", ""), "did you mean 'Sphere'?");
}

static void a_costly_block_is_refused_from_a_sample(void **state)
{
    (void)state;
    mesh_library_start((mote_library_desc){0});
    assert_contains(
        mesh_refusal("M",
                     "function slow(float x) {\nfor i in 0..60000 { x = sin(x) }\nreturn x\n}\n"
                     "mesh M {\nsize 512 512\nvertex = vec3(uv, slow(uv.x))\n}"),
        "the limit is 16 billion operations");
}

static void a_mesh_that_nothing_uses_is_checked(void **state)
{
    (void)state;
    mesh_named("Cube", "mesh Unused { vertex = vec3(0) }");
    assert_int_equal(mote_library_check(mesh_library(), NULL), MOTE_ERROR_SCRIPT);
    assert_contains(mesh_diagnostics(), "test.particle:1:1: error: cannot use the mesh 'Unused'");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        MESH_TEST(the_front_is_where_u_runs_right_and_v_down),
        MESH_TEST(stock_meshes_fill_the_unit_cube_and_face_outwards),
        MESH_TEST(each_face_of_the_cube_is_flat_and_shows_a_whole_image),
        MESH_TEST(seams_and_poles_are_smooth),
        MESH_TEST(creases_and_tips_are_sharp),
        MESH_TEST(a_crease_of_0_gives_facets),
        MESH_TEST(a_block_may_assign_its_normal_and_uv),
        MESH_TEST(tiny_and_vast_meshes_get_their_normals),
        MESH_TEST(every_back_end_makes_the_same_mesh),
        MESH_TEST(a_block_without_a_vertex_is_an_old_system),
        MESH_TEST(a_users_mesh_hides_a_stock_one),
        MESH_TEST(meshes_are_imported_and_inherited_with_their_variables),
        MESH_TEST(a_reload_shares_a_mesh_that_it_does_not_change),
        MESH_TEST(a_bad_block_is_refused_with_its_reason),
        MESH_TEST(a_costly_block_is_refused_from_a_sample),
        MESH_TEST(a_mesh_that_nothing_uses_is_checked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
