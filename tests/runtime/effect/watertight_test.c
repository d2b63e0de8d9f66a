/* No particle gets through a closed mesh. MOTE_SEEDS=0..1000 tries many more rooms. */
#include "base/memory.h"
#include "base/vec3.h"
#include "tests/support/host.h"
#include "tests/support/random.h"

enum { MAX_SIDE = 40, STEPS = 60 };

static const char script[] =
    "quota 256\n"
    "param speed = 1\nparam gravity = vec3(0)\nparam bounce = 0\nparam friction = 0\n"
    "param margin = 0\nparam target = list(vec3, 256)\n"
    "emitter Point { duration -1\n emission_rate 256\n time_to_live 1e9 }\n"
    "on spawn { velocity = (target[index] - position) * speed }\n"
    "affector LinearForce { force_vector = gravity }\n"
    "affector MeshCollider { bounce = bounce\n friction = friction\n margin = margin }\n";

/* A ball with spikes and pits, so it has knife edges and narrow wedges. Its poles are fans, with
 * triangles of no area between their blades. */
struct room {
    mote_mesh_vertex vertices[(MAX_SIDE + 1) * MAX_SIDE];
    uint32_t indices[6 * MAX_SIDE * MAX_SIDE];
    mote_mesh mesh;
    struct vec3 centre;
    float size;
};

static float random_share(uint64_t *random)
{
    return (float)random_below(random, 1 << 24) / (1 << 24);
}

#define PICK(random, ...) \
    ((const float[]){__VA_ARGS__})[random_below(random, COUNT_OF(((const float[]){__VA_ARGS__})))]

static struct vec3 random_vector(uint64_t *random, float size)
{
    const float x = random_share(random), y = random_share(random), z = random_share(random);
    return vec3_scale((struct vec3){x - 0.5F, y - 0.5F, z - 0.5F}, 2 * size);
}

static void place_vertices(struct room *room, uint32_t columns, uint32_t rows, uint64_t *random)
{
    const float roughness = PICK(random, 0, 0.01F, 0.5F, 0.9F), flatness = PICK(random, 1, 1, 0.1F);
    const struct vec3 up =
        vec3_unit(vec3_add((struct vec3){0, 1, 0}, random_vector(random, PICK(random, 0, 0.9F))));
    const struct vec3 right = vec3_unit(vec3_cross(up, (struct vec3){0, 0, 1}));
    const struct vec3 front = vec3_cross(right, up);
    for (uint32_t i = 0; i < (rows + 1) * columns; i++) {
        const uint32_t row = i / columns;
        const bool is_pole = row == 0 || row == rows;
        const float turn = 6.2831853F * (float)(i % columns) / (float)columns;
        const float tilt = 3.1415927F * (float)row / (float)rows, ring = is_pole ? 0 : sinf(tilt);
        const struct vec3 out = vec3_add(
            vec3_scale(up, cosf(tilt) * flatness),
            vec3_add(vec3_scale(right, ring * cosf(turn)), vec3_scale(front, ring * sinf(turn))));
        const float radius = room->size * (is_pole ? 1 : 1 - roughness * random_share(random));
        vec3_store(room->vertices[i].position, vec3_add(room->centre, vec3_scale(out, radius)));
    }
}

static void build_room(struct room *room, uint64_t *random)
{
    const uint32_t columns = (uint32_t)PICK(random, 3, 4, 9, MAX_SIDE);
    const uint32_t rows = (uint32_t)PICK(random, 2, 5, MAX_SIDE);
    room->size = PICK(random, 1e-3F, 1, 1, 30, 1e5F);
    room->centre = random_vector(random, room->size * PICK(random, 0, 0, 3, 300));
    place_vertices(room, columns, rows, random);
    for (uint32_t i = 0; i < rows * columns; i++) {
        const uint32_t next = i - i % columns + (i + 1) % columns;
        const uint32_t quad[] = {i, next, i + columns, next, next + columns, i + columns};
        memcpy(&room->indices[(size_t)6 * i], quad, sizeof quad);
    }
    room->mesh = (mote_mesh){.vertices = room->vertices,
                             .indices = room->indices,
                             .vertex_count = (rows + 1) * columns,
                             .index_count = 6 * rows * columns};
}

static double dot(const double a[3], const double b[3])
{
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

/* By the solid angle that the triangles fill, as seen from the point. */
static bool is_inside(const mote_mesh *mesh, const float point[3])
{
    double angle = 0;
    for (uint32_t i = 0; i < mesh->index_count; i += 3) {
        double to[3][3], far[3], across[3];
        for (size_t corner = 0; corner < 3; corner++) {
            for (size_t k = 0; k < 3; k++)
                to[corner][k] =
                    (double)mesh->vertices[mesh->indices[i + corner]].position[k] - point[k];
            far[corner] = sqrt(dot(to[corner], to[corner]));
        }
        for (size_t k = 0; k < 3; k++)
            across[k] =
                to[1][(k + 1) % 3] * to[2][(k + 2) % 3] - to[1][(k + 2) % 3] * to[2][(k + 1) % 3];
        angle += 2 * atan2(dot(to[0], across),
                           far[0] * far[1] * far[2] + dot(to[0], to[1]) * far[2] +
                               dot(to[1], to[2]) * far[0] + dot(to[2], to[0]) * far[1]);
    }
    return fabs(angle) > 6;
}

/* At vertices, and at points of edges. */
static void aim(mote_effect *effect, const mote_mesh *mesh, uint64_t *random)
{
    float targets[256][3];
    for (size_t i = 0; i < COUNT_OF(targets); i++) {
        const uint32_t *edge = &mesh->indices[random_below(random, mesh->index_count - 1)];
        const struct vec3 from = vec3_at(mesh->vertices[edge[0]].position);
        const struct vec3 along = vec3_subtract(vec3_at(mesh->vertices[edge[1]].position), from);
        vec3_store(targets[i], vec3_add(from, vec3_scale(along, i % 2 ? random_share(random) : 0)));
    }
    assert_ok(mote_effect_set(effect, "target", targets[0], 3 * COUNT_OF(targets)));
}

static void set_physics(mote_effect *effect, float size, uint64_t *random)
{
    const float pull = size * PICK(random, 0, 1, 10, 1000);
    assert_ok(mote_effect_set(effect, "gravity", (float[]){0, -pull, 0}, 3));
    assert_ok(mote_effect_set_float(effect, "speed", PICK(random, 2, 30, 500, 1e5F)));
    assert_ok(mote_effect_set_float(effect, "bounce", PICK(random, 0, 0.3F, 0.9F, 1)));
    assert_ok(mote_effect_set_float(effect, "friction", PICK(random, 0, 0, 0.2F, 5)));
    assert_ok(mote_effect_set_float(effect, "margin", size * PICK(random, 0, 0, 1e-3F, 0.05F)));
}

static void try_room(mote_program *program, uint64_t random)
{
    static struct room room;
    build_room(&room, &random);
    mote_effect_desc desc = {0};
    vec3_store(desc.transform.position, room.centre);
    mote_effect *effect = mote_effect_create(program, &desc);
    mote_level *level = mote_level_create(&room.mesh, NULL);
    assert_ok(mote_effect_set_level(effect, level));
    mote_level_destroy(level);
    aim(effect, &room.mesh, &random);
    set_physics(effect, room.size, &random);
    for (size_t i = 0; i < STEPS; i++)
        host_step(effect, 1, PICK(&random, 1e-4F, 1 / 60.F, 1 / 60.F, 1 / 30.F, 0.2F));

    float places[256][3];
    size_t count, escaped = 0;
    assert_ok(mote_effect_read(effect, "position", places[0], 3 * COUNT_OF(places), &count));
    mote_effect_destroy(effect);
    assert_int_equal(count, COUNT_OF(places));
    for (size_t i = 0; i < count; i++)
        escaped += !is_inside(&room.mesh, places[i]);
    assert_int_equal(escaped, 0);
}

static void nothing_leaves_a_closed_room(void **state)
{
    (void)state;
    mote_program *program = host_program(script);
    for (uint64_t seed = first_seed(); start_seed(seed, 8); seed++)
        try_room(program, seed);
}

/* In these, particles slid out along a crease at the very edge of their margin; or were wedged at
 * such a speed that rounding moved them. */
static void rooms_that_once_leaked_hold(void **state)
{
    (void)state;
    static const uint64_t seeds[] = {107, 140, 199};
    mote_program *program = host_program(script);
    for (size_t i = 0; i < COUNT_OF(seeds); i++)
        try_room(program, seeds[i]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {HOST_TEST(nothing_leaves_a_closed_room),
                                       HOST_TEST(rooms_that_once_leaked_hold)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
