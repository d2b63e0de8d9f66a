/* Meshes that the host gives to an effect. */
#include "base/memory.h"
#include "runtime/program/surface.h"
#include "tests/support/host.h"

#define BODY(more)                                              \
    "quota 1000\nparam body = mesh(\"Cube\")\nparam gain = 1\n" \
    "emitter Mesh {\nmesh body\nemission_rate 400\nduration -1\ntime_to_live 100\n}\n" more

/* Two triangles that face +Z, the second with three times the area and no normals. */
static const mote_mesh_vertex pair_vertices[] = {
    {{-2, 0, 9}, {0, 0, 4}, {0}}, {{-1, 0, 9}, {0, 0, 4}, {0}}, {{-1, 1, 9}, {0, 0, 4}, {0}},
    {{1, 0, 9}, {0}, {0}},        {{4, 0, 9}, {0}, {0}},        {{4, 1, 9}, {0}, {0}}};
static const mote_mesh pair = {.vertices = pair_vertices,
                               .indices = (const uint32_t[]){0, 1, 2, 3, 4, 5},
                               .vertex_count = 6,
                               .index_count = 6};

static struct floats births(mote_effect *effect, const char *attribute)
{
    assert_ok(mote_effect_restart(effect));
    host_step(effect, 1, 1e-6F);
    const struct floats values = host_read(effect, attribute);
    assert_true(values.count >= 1200);
    return values;
}

static double mean_of(struct floats vectors, size_t axis)
{
    double sum = 0;
    for (size_t i = axis; i < vectors.count; i += 3)
        sum += vectors.values[i];
    return 3 * sum / (double)vectors.count;
}

static void assert_born_on_the_pair(mote_effect *effect)
{
    assert_near(mean_of(births(effect, "position"), 0), 0.25 * -4 / 3 + 0.75 * 3, 0.3);
    assert_near(mean_of(births(effect, "position"), 2), 9, 1e-3);
    assert_near(mean_of(births(effect, "velocity"), 2), 1, 1e-6);
}

static void a_hosts_mesh_outlasts_restarts_and_reloads(void **state)
{
    (void)state;
    mote_effect *effect = host_start(BODY(""));
    assert_int_equal(mote_effect_find(effect, MOTE_MEMBER_PARAM, "body")->type, MOTE_TYPE_MESH);
    assert_near(mean_of(births(effect, "position"), 2), 0, 0.1);
    assert_ok(mote_effect_set_mesh(effect, "body", &pair));
    assert_born_on_the_pair(effect);
    host_program("param first = mesh(\"Torus\")\n" BODY(""));
    host_step(effect, 1, 0);
    assert_non_null(mote_effect_mesh(effect, "first"));
    assert_born_on_the_pair(effect);
    assert_string_equal(mote_effect_mesh(effect, "body")->name, "Cube");
}

static void poses_keep_the_triangles_and_allocate_nothing(void **state)
{
    (void)state;
    static struct heap heap;
    mote_effect *effect = host_effect(host_program(BODY("")),
                                      &(mote_effect_desc){.allocator = heap_allocator(&heap)});
    mote_mesh_vertex posed[24];
    memcpy(posed, mote_effect_mesh(effect, "body")->vertices, sizeof posed);
    for (int frame = 1; frame <= 3; frame++) {
        for (size_t i = 0; i < COUNT_OF(posed); i++)
            posed[i].position[1] += 10;
        const size_t requests = heap.requests;
        assert_ok(mote_effect_set_mesh(effect, "body",
                                       &(mote_mesh){.vertices = posed, .vertex_count = 24}));
        assert_int_equal(heap.requests - requests, frame == 1);
        assert_near(mean_of(births(effect, "position"), 1), 10 * frame, 0.1);
    }
}

static void a_mesh_with_no_area_still_emits(void **state)
{
    (void)state;
    mote_effect *effect = host_start(BODY(""));
    const mote_mesh point = {.vertices = &pair_vertices[3],
                             .indices = (const uint32_t[3]){0},
                             .vertex_count = 1,
                             .index_count = 3};
    assert_ok(mote_effect_set_mesh(effect, "body", &point));
    assert_near(mean_of(births(effect, "position"), 0), 1, 0);
}

static void params_of_one_name_are_set_together(void **state)
{
    (void)state;
    mote_effect *effect =
        host_start(BODY("particle_system Child {\nquota 400\nparam body = Torus\n"
                        "emitter Mesh {\nmesh = body\nemission_rate 400\nduration -1\n}\n}"));
    mote_mesh cube = *mote_effect_mesh(effect, "body");
    cube.indices = NULL;
    assert_int_equal(mote_effect_set_mesh(effect, "body", &cube), MOTE_ERROR_ARGUMENT);
    assert_ok(mote_effect_set_mesh(effect, "body", &pair));
    assert_near(mean_of(births(effect, "Child/position"), 2), 9, 1e-3);
}

static void a_refused_mesh_changes_nothing(void **state)
{
    (void)state;
    mote_effect *effect =
        host_effect(host_program(BODY("")), &(mote_effect_desc){.memory_budget = 1 << 20});
    assert_ok(mote_effect_set_mesh(effect, "body", &pair));
    mote_mesh bad[] = {pair, pair, pair, pair, pair, pair, pair, pair};
    bad[0].vertices = NULL;
    bad[1].vertex_count = 5;
    bad[2].vertex_count = MAX_MESH_VERTICES + 1;
    bad[3].index_count = 0;
    bad[4].index_count = 4;
    bad[5].index_count = 3 * (MAX_MESH_TRIANGLES + 1);
    bad[6] = (mote_mesh){.vertices = pair_vertices, .vertex_count = 3};
    bad[7].vertices = (const mote_mesh_vertex[6]){[5].normal = {NAN}};
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        assert_int_equal(mote_effect_set_mesh(effect, "body", &bad[i]), MOTE_ERROR_ARGUMENT);

    static mote_mesh_vertex many[1 << 15];
    mote_mesh large = pair;
    large.vertices = many;
    large.vertex_count = COUNT_OF(many);
    assert_int_equal(mote_effect_set_mesh(effect, "body", &large), MOTE_ERROR_MEMORY);
    assert_born_on_the_pair(effect);
}

static void only_a_mesh_param_takes_a_mesh(void **state)
{
    (void)state;
    mote_effect *effect = host_start(BODY(""));
    float value;
    assert_int_equal(mote_effect_set_mesh(effect, "gain", &pair), MOTE_ERROR_TYPE);
    assert_int_equal(mote_effect_set_mesh(effect, "none", &pair), MOTE_ERROR_NOT_FOUND);
    assert_int_equal(mote_effect_set_mesh(effect, "body", NULL), MOTE_ERROR_ARGUMENT);
    assert_int_equal(mote_effect_set_mesh(NULL, "body", &pair), MOTE_ERROR_ARGUMENT);
    assert_int_equal(mote_effect_set(effect, "body", NULL, 0), MOTE_ERROR_TYPE);
    assert_int_equal(mote_effect_get(effect, "body", &value, 0), MOTE_ERROR_TYPE);
    assert_int_equal(mote_effect_set_image(effect, "body", (uint8_t[4]){0}, 1, 1), MOTE_ERROR_TYPE);
    assert_null(mote_effect_mesh(effect, "gain"));
    assert_null(mote_effect_mesh(effect, NULL));
}

static void particles_stay_where_they_were_born_when_the_mesh_changes(void **state)
{
    (void)state;
    mote_effect *effect = host_start(BODY("attribute home = random_point(body)"));
    const struct floats before = births(effect, "home");
    assert_ok(mote_effect_set_mesh(effect, "body", &pair));
    host_step(effect, 1, 0.1F);
    assert_memory_equal(host_read(effect, "home").values, before.values,
                        before.count * sizeof(float));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        HOST_TEST(a_hosts_mesh_outlasts_restarts_and_reloads),
        HOST_TEST(poses_keep_the_triangles_and_allocate_nothing),
        HOST_TEST(a_mesh_with_no_area_still_emits),
        HOST_TEST(params_of_one_name_are_set_together),
        HOST_TEST(a_refused_mesh_changes_nothing),
        HOST_TEST(only_a_mesh_param_takes_a_mesh),
        HOST_TEST(particles_stay_where_they_were_born_when_the_mesh_changes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
