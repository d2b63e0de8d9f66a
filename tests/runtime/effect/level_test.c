/* Colliding with meshes, and with the levels that a host gives. */
#include "base/memory.h"
#include "runtime/effect/effect.h"
#include "runtime/program/mesh_tree.h"
#include "runtime/program/surface.h"
#include "tests/support/host.h"

#define FLOOR_MESH                                                              \
    "mesh Floor { size 8 8\n vertex = vec3(uv.x - 0.5, 0, uv.y - 0.5) * 40 }\n" \
    "mesh Other { size 1 1\n vertex = vec3(uv.x, uv.y, 99) }\n"

/* One particle, which the host aims, and which falls. */
#define THROWN                                                                               \
    "param start = vec3(0, 5, 0)\nparam launch = vec3(0)\nparam gravity = vec3(0, -10, 0)\n" \
    "param bounce = 0\nparam friction = 0\nparam margin = 0\n" BURST(                        \
        1) "on spawn { position += start\n velocity = launch }\n"                            \
           "affector LinearForce { force_vector = gravity }\n"
#define COLLIDER(mesh)                                                                            \
    "affector MeshCollider { " mesh "\n bounce = bounce\n friction = friction\n margin = margin " \
    "}\n"

#define SET(effect, param, ...) \
    assert_ok(mote_effect_set(effect, param, FLOATS(__VA_ARGS__).values, FLOATS(__VA_ARGS__).count))

static mote_library *library;

static int enter(void **state)
{
    library = mote_library_create(&(mote_library_desc){.cpu = "evaluator"});
    return host_enter(state);
}

static int leave(void **state)
{
    mote_library_destroy(library);
    return host_leave(state);
}

#define LEVEL_TEST(test) cmocka_unit_test_setup_teardown(test, enter, leave)

static mote_program *load(const char *body)
{
    const char *script = scratch_format(
        FLOOR_MESH "particle_system Test\n{\n%s}\nparticle_system Twin : Test { quota 7 }\n", body);
    assert_ok(mote_library_load_text(library, "test.particle", script, strlen(script)));
    mote_program *program = mote_library_program(library, "Test");
    assert_non_null(program);
    return program;
}

static mote_effect *start(const char *body)
{
    return host_effect(load(body), NULL);
}

/* A wide square, across the axis at that distance. Valid until the next call. */
static mote_mesh square(const char *name, size_t axis, float distance)
{
    static const uint32_t indices[] = {0, 1, 2, 2, 1, 3};
    static mote_mesh_vertex corners[4];
    for (size_t i = 0; i < COUNT_OF(corners); i++) {
        corners[i].position[axis] = distance;
        corners[i].position[(axis + 1) % 3] = i % 2 ? 50 : -50;
        corners[i].position[(axis + 2) % 3] = i / 2 ? 50 : -50;
    }
    return (mote_mesh){name, .vertices = corners, indices, COUNT_OF(corners), COUNT_OF(indices)};
}

static void give_level(mote_effect *effect, mote_mesh mesh)
{
    mote_level *level = mote_level_create(&mesh, NULL);
    assert_non_null(level);
    assert_ok(mote_effect_set_level(effect, level));
    mote_level_destroy(level);
}

static void play(mote_effect *effect, unsigned steps, float dt)
{
    assert_ok(mote_effect_restart(effect));
    host_step(effect, steps, dt);
}

static float height_after_falling(mote_effect *effect)
{
    play(effect, 30, 0.1F);
    return host_read(effect, "position").values[1];
}

/* ---- Bouncing ------------------------------------------------------------------------------ */

static void both_sides_are_mirrors_at_any_step(void **state)
{
    (void)state;
    mote_effect *effect = start(THROWN COLLIDER("mesh Floor"));
    SET(effect, "gravity", 0, 0, 0);
    SET(effect, "bounce", 1);
    for (int side = -1; side <= 1; side += 2) {
        for (unsigned steps = 1; steps <= 64; steps *= 8) {
            /* It hits at the vertex in the middle. */
            SET(effect, "start", -1, 2.0F * side, 0);
            SET(effect, "launch", 50, -100.0F * side, 0);
            play(effect, 1, 1e-7F);
            host_step(effect, steps, 0.1F / (float)steps);
            assert_attribute(effect, "position", 4, 8.0F * side, 0);
            assert_attribute(effect, "velocity", 50, 100.0F * side, 0);
        }
    }
}

static void it_bounces_slides_and_rests_as_on_a_plane(void **state)
{
    (void)state;
    mote_effect *effects[] = {
        start(THROWN COLLIDER("mesh Floor")),
        host_start(THROWN "affector PlaneCollider { bounce = bounce\n friction = friction\n"
                          "margin = margin }")};
    /* The last three are born on the floor, or within their margin. */
    static const float heights[] = {2, 2, 0, 0, 0.1F}, margins[] = {0, 0.5F, 0, 0.5F, 0.5F};
    for (size_t i = 0; i < COUNT_OF(heights); i++) {
        for (size_t k = 0; k < COUNT_OF(effects); k++) {
            SET(effects[k], "start", -15.01F, heights[i], -5);
            SET(effects[k], "launch", 9, 0, 3);
            SET(effects[k], "bounce", 0.5F);
            SET(effects[k], "friction", 0.3F);
            SET(effects[k], "margin", margins[i]);
            play(effects[k], 120, 1 / 30.F);
        }
        const float *expected = host_read(effects[1], "position").values;
        assert_attribute(effects[0], "position", expected[0], margins[i], expected[2]);
        assert_memory_equal(host_read(effects[0], "velocity").values, (float[3]){0},
                            3 * sizeof(float));
    }
}

static void a_margin_is_round_at_an_edge(void **state)
{
    (void)state;
    mote_effect *effect = start(THROWN COLLIDER("mesh Floor"));
    SET(effect, "gravity", 0, 0, 0);
    SET(effect, "bounce", 1);
    SET(effect, "margin", 1);
    SET(effect, "launch", 0, -1, 0);
    SET(effect, "start", 20 + sqrtf(0.5F), 3, 1);
    play(effect, 20, 0.2F);
    assert_attribute(effect, "velocity", 1, 0, 0);
    SET(effect, "start", 21.01F, 3, 1);
    play(effect, 20, 0.2F);
    assert_attribute(effect, "velocity", 0, -1, 0);
}

static void a_newborn_on_the_surface_goes_the_way_that_it_heads(void **state)
{
    (void)state;
    mote_effect *effect = start(THROWN COLLIDER("mesh Floor"));
    SET(effect, "start", 0, 0, 0);
    assert_near(height_after_falling(effect), 0, 1e-3);
    SET(effect, "launch", 1, 3, 0);
    assert_near(height_after_falling(effect), 0, 1e-3);
    SET(effect, "launch", 1, -3, 0);
    assert_true(height_after_falling(effect) < -40);
}

/* ---- Whose triangles ----------------------------------------------------------------------- */

static void systems_share_a_tree_that_only_colliders_have(void **state)
{
    (void)state;
    const struct description *descriptions[] = {
        start(THROWN COLLIDER("mesh Floor") "emitter Mesh { mesh Other }\n")
            ->simulation.description,
        host_effect(mote_library_program(library, "Twin"), NULL)->simulation.description};
    assert_int_equal(descriptions[0]->surface_count, 2);
    for (size_t i = 0; i < 2; i++) {
        const struct surface *surface = descriptions[0]->surfaces[i];
        assert_int_equal(surface->tree != NULL, strcmp(surface->mesh.name, "Floor") == 0);
        assert_ptr_equal(surface->tree, descriptions[1]->surfaces[i]->tree);
    }
}

static void a_level_replaces_the_mesh_of_its_name(void **state)
{
    (void)state;
    mote_effect *effect = start(THROWN COLLIDER("mesh Floor"));
    give_level(effect, square("Cellar", 1, 2));
    assert_near(height_after_falling(effect), 0, 1e-3);
    give_level(effect, square("Floor", 1, -2));
    assert_near(height_after_falling(effect), -2, 1e-3);
    assert_ok(mote_effect_set_level(effect, NULL));
    assert_near(height_after_falling(effect), 0, 1e-3);
}

static void a_collider_with_no_mesh_takes_any_level_and_keeps_it(void **state)
{
    (void)state;
    mote_effect *effect = start(THROWN COLLIDER(""));
    assert_true(height_after_falling(effect) < -30);
    give_level(effect, square(NULL, 1, 1));
    assert_near(height_after_falling(effect), 1, 1e-3);
    load(THROWN "on update { collide_mesh(0, 0) }\n");
    assert_near(height_after_falling(effect), 1, 1e-3);
    assert_true(mote_effect_statistic(effect, MOTE_STATISTIC_RELOADS) == 1);
}

static void a_param_collides_as_the_host_set_it(void **state)
{
    (void)state;
    mote_effect *effect = start(THROWN "param ground = mesh(\"Floor\")\n" COLLIDER("mesh ground"));
    assert_near(height_after_falling(effect), 0, 1e-3);
    mote_mesh mesh = square(NULL, 1, 3);
    assert_ok(mote_effect_set_mesh(effect, "ground", &mesh));
    assert_near(height_after_falling(effect), 3, 1e-3);
    give_level(effect, square("ground", 1, 2));
    mesh = square(NULL, 1, 1);
    mesh.indices = NULL;
    assert_ok(mote_effect_set_mesh(effect, "ground", &mesh));
    assert_near(height_after_falling(effect), 2, 1e-3);
    assert_ok(mote_effect_set_level(effect, NULL));
    load(THROWN "param ground = mesh(\"Other\")\n" COLLIDER("mesh ground"));
    assert_near(height_after_falling(effect), 1, 1e-3);
}

static void a_level_lives_until_its_last_user_ends(void **state)
{
    (void)state;
    static struct heap heap;
    const mote_allocator allocator = heap_allocator(&heap);
    const mote_mesh mesh = square("", 1, 1);
    mote_level *level = mote_level_create(&mesh, &allocator);
    mote_program *program = load(THROWN COLLIDER(""));
    mote_effect *effects[] = {mote_effect_create(program, NULL), host_effect(program, NULL)};
    for (size_t i = 0; i < COUNT_OF(effects); i++)
        assert_ok(mote_effect_set_level(effects[i], level));
    mote_level_destroy(level);
    mote_effect_destroy(effects[0]);
    assert_ok(mote_effect_set_level(effects[1], level));
    assert_near(height_after_falling(effects[1]), 1, 1e-3);
    assert_int_equal(heap.requests, 1);
    assert_ok(mote_effect_set_level(effects[1], NULL));
    assert_int_equal(heap.blocks, 0);
}

static void bad_levels_are_refused(void **state)
{
    (void)state;
    static struct heap full = {.is_full = true};
    const mote_allocator allocator = heap_allocator(&full);
    const mote_mesh good = square("", 1, 0);
    mote_mesh bad[] = {good, good, good, good, good};
    bad[0].vertices = NULL;
    bad[1].indices = NULL;
    bad[2].index_count = 0;
    bad[3].index_count = 5;
    bad[4].vertex_count = 3;
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        assert_null(mote_level_create(&bad[i], NULL));
    assert_null(mote_level_create(NULL, NULL));
    assert_null(mote_level_create(&good, &allocator));
    const mote_mesh not_finite = square("", 1, NAN);
    assert_null(mote_level_create(&not_finite, NULL));
    assert_int_equal(mote_effect_set_level(NULL, NULL), MOTE_ERROR_ARGUMENT);
    mote_level_destroy(NULL);
}

/* ---- Spaces -------------------------------------------------------------------------------- */

static void assert_rests_at(mote_effect *effect, size_t axis, float height)
{
    mote_box box;
    host_step(effect, 30, 0.1F);
    assert_true(mote_effect_bounds(effect, &box));
    assert_near((box.min[axis] + box.max[axis]) / 2, height, 5e-3);
}

static void a_level_stands_still_in_the_hosts_world(void **state)
{
    (void)state;
    mote_effect *effect = start(THROWN "on spawn { size = vec2(0) }\n" COLLIDER("mesh Floor"));
    assert_ok(mote_effect_teleport(effect, &(mote_transform){.position = {1, 4, 2}}));
    assert_ok(mote_effect_set_scale(effect, 3));
    assert_rests_at(effect, 1, 0);
    assert_ok(mote_effect_shift(effect, (float[]){300, -200, 100}));
    assert_rests_at(effect, 1, -200);
    assert_ok(mote_effect_shift(effect, (float[]){-300, 190, -100}));
    give_level(effect, square("Floor", 1, -12));
    assert_rests_at(effect, 1, -12);

    assert_ok(mote_effect_set_conventions(effect, &(mote_conventions){.up = MOTE_UP_Z}));
    give_level(effect, square("Floor", 2, -7));
    assert_ok(mote_effect_restart(effect));
    assert_rests_at(effect, 2, -7);
}

static void giving_a_level_leaves_the_scripts_shifted_mesh_where_it_is(void **state)
{
    (void)state;
    mote_effect *effect = start(THROWN "on spawn { size = vec2(0) }\n" COLLIDER("mesh Floor"));
    assert_ok(mote_effect_shift(effect, (float[]){300, -200, 100}));
    give_level(effect, square("Other", 1, 0));
    assert_rests_at(effect, 1, -200);
    assert_ok(mote_effect_set_level(effect, NULL));
    assert_rests_at(effect, 1, -200);
}

static void giving_a_level_does_not_double_a_waiting_shift(void **state)
{
    (void)state;
    mote_effect *effect = start("system attribute home = origin.x\n"
                                "system on signal shift(vec3 offset) { home += offset.x }\n");
    assert_ok(mote_effect_shift(effect, (float[]){300, 0, 0}));
    give_level(effect, square("Floor", 1, 0));
    host_step(effect, 1, 0.1F);
    assert_near(host_get(effect, "home"), 300, 0);
}

static void a_restore_keeps_the_level_and_the_scripts_mesh_apart(void **state)
{
    (void)state;
    mote_program *program = load(THROWN "on spawn { size = vec2(0) }\n" COLLIDER("mesh Floor"));
    mote_effect *saved = host_effect(program, NULL), *restored = host_effect(program, NULL);
    assert_ok(mote_effect_shift(saved, (float[]){0, -10, 0}));
    give_level(saved, square("Floor", 1, -8));
    assert_ok(mote_effect_shift(saved, (float[]){0, -100, 0}));
    uint8_t bytes[8192];
    size_t size;
    assert_ok(mote_effect_save(saved, bytes, sizeof bytes, &size));
    give_level(restored, square("Floor", 1, -8));
    assert_ok(mote_effect_restore(restored, bytes, size));
    assert_rests_at(restored, 1, -108);
    assert_ok(mote_effect_set_level(restored, NULL));
    assert_rests_at(restored, 1, -110);
}

static void a_local_system_carries_its_mesh_but_not_a_level(void **state)
{
    (void)state;
    mote_effect *effect =
        start(THROWN "local_space true\non spawn { size = vec2(0) }\n" COLLIDER("mesh Floor"));
    mote_transform where = {.position = {0, 4, 0}, .scale = {2, 3, 2}};
    assert_ok(mote_effect_teleport(effect, &where));
    assert_rests_at(effect, 1, 4);
    give_level(effect, square("Floor", 1, 1));
    assert_rests_at(effect, 1, 1);
    SET(effect, "bounce", 0.5F);
    for (int i = 1; i <= 40; i++) {
        where.position[1] -= 0.5F;
        where.rotation[0] = sinf(0.01F * (float)i);
        where.rotation[3] = cosf(0.01F * (float)i);
        assert_ok(mote_effect_move(effect, &where));
        host_step(effect, 1, 1 / 30.F);
        mote_box box;
        assert_true(mote_effect_bounds(effect, &box));
        assert_true(box.min[1] >= 1);
    }
}

/* ---- Hostile layouts ----------------------------------------------------------------------- */

enum { MANY = 30000 };
static mote_mesh_vertex heap_vertices[3 * MANY];
static uint32_t heap_indices[3 * MANY];

/* Triangles over the origin, each `step` lower than the last. */
static mote_mesh pile(float step, float width)
{
    for (uint32_t i = 0; i < 3 * MANY; i++) {
        const uint32_t triangle = i / 3;
        const float y = -step * (float)triangle;
        const float corners[3][3] = {{-9 - width, y, -9}, {-9, y, -9 - width}, {9, y, 9}};
        memcpy(heap_vertices[i].position, corners[i % 3], sizeof corners[0]);
        heap_indices[i] = i;
    }
    return (mote_mesh){"", .vertices = heap_vertices, heap_indices, 3 * MANY, 3 * MANY};
}

static uint32_t depth_of(const scalar *tree, uint32_t node)
{
    if (tree[node + NODE_NEXT].bits == node + LEAF_SIZE)
        return 1;
    const uint32_t left = depth_of(tree, node + NODE_SIZE);
    const uint32_t right = depth_of(tree, tree[node + NODE_SIZE + NODE_NEXT].bits);
    return 1 + (left > right ? left : right);
}

static void no_layout_makes_a_tree_deep(void **state)
{
    (void)state;
    scalar *tree = test_malloc(tree_capacity(MANY) * sizeof *tree);
    mote_mesh mesh = pile(0, 5);
    build_tree(&mesh, tree);
    assert_int_equal(tree[TREE_END].bits, TREE_ROOT + LEAF_SIZE);
    mesh.index_count = 3 * 1024;
    for (uint32_t i = 0; i < mesh.index_count; i++)
        heap_vertices[i].position[1] = ldexpf(1, 59 - (int)(i / 3 % 180));
    build_tree(&mesh, tree);
    assert_in_range(depth_of(tree, TREE_ROOT), 11, MAX_SPATIAL_DEPTH + 11);
    mesh = pile(1, 0);
    build_tree(&mesh, tree);
    assert_int_equal(tree[TREE_END].bits, TREE_ROOT);
    test_free(tree);
}

static void piles_hold_and_triangles_with_no_area_do_not(void **state)
{
    (void)state;
    mote_effect *effect = start(THROWN COLLIDER(""));
    give_level(effect, pile(0, 5));
    assert_near(height_after_falling(effect), 0, 1e-3);
    give_level(effect, pile(1e-3F, 0));
    assert_true(height_after_falling(effect) < -30);

    /* It would miss these slivers, but its way is through all their boxes. */
    give_level(effect, pile(1e-9F, 1e-2F));
    SET(effect, "start", 5, 0.5F, -5);
    SET(effect, "launch", 0, -10, 0);
    play(effect, 1, 1e-4F);
    host_step(effect, 1, 0.1F);
    assert_attribute(effect, "position", 5, 0.499F, -5);
    assert_attribute(effect, "velocity", 0, 0, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LEVEL_TEST(both_sides_are_mirrors_at_any_step),
        LEVEL_TEST(it_bounces_slides_and_rests_as_on_a_plane),
        LEVEL_TEST(a_margin_is_round_at_an_edge),
        LEVEL_TEST(a_newborn_on_the_surface_goes_the_way_that_it_heads),
        LEVEL_TEST(systems_share_a_tree_that_only_colliders_have),
        LEVEL_TEST(a_level_replaces_the_mesh_of_its_name),
        LEVEL_TEST(a_collider_with_no_mesh_takes_any_level_and_keeps_it),
        LEVEL_TEST(a_param_collides_as_the_host_set_it),
        LEVEL_TEST(a_level_lives_until_its_last_user_ends),
        LEVEL_TEST(bad_levels_are_refused),
        LEVEL_TEST(a_level_stands_still_in_the_hosts_world),
        LEVEL_TEST(giving_a_level_leaves_the_scripts_shifted_mesh_where_it_is),
        LEVEL_TEST(giving_a_level_does_not_double_a_waiting_shift),
        LEVEL_TEST(a_restore_keeps_the_level_and_the_scripts_mesh_apart),
        LEVEL_TEST(a_local_system_carries_its_mesh_but_not_a_level),
        LEVEL_TEST(no_layout_makes_a_tree_deep),
        LEVEL_TEST(piles_hold_and_triangles_with_no_area_do_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
