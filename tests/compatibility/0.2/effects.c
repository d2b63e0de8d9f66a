/* Steers effects and worlds. */
#include "host.h"

static const float SHIFT[3] = {10, 0, 0}, VIEWER[3] = {0, 0, 9};

/* A triangle in the ground, about the origin. */
static const mote_mesh_vertex corners[] = {{{-5, 0, 5}, {0, 1, 0}, {0, 0}},
                                           {{5, 0, 5}, {0, 1, 0}, {1, 0}},
                                           {{0, 0, -5}, {0, 1, 0}, {0, 1}}};
static const uint32_t triangle[] = {0, 1, 2};
static const mote_mesh ground = {.name = "ground",
                                 .vertices = corners,
                                 .indices = triangle,
                                 .vertex_count = 3,
                                 .index_count = 3};

/* One component of an attribute of the oldest particle. */
static float first_of(mote_effect *effect, const char *attribute, size_t component)
{
    float values[4] = {0};
    size_t particles = 0;
    SUCCEED(mote_effect_read(effect, attribute, values, 4, &particles));
    EXPECT(particles > 0);
    return values[component];
}

static float vector_of(const mote_effect *effect, const char *name, size_t component)
{
    float values[3];
    SUCCEED(mote_effect_get(effect, name, values, 3));
    return values[component];
}

static void restart(mote_effect *effect)
{
    SUCCEED(mote_effect_restart(effect));
    SUCCEED(mote_effect_step(effect, 0.25F));
}

static void steer_as_a_whole(mote_library *library)
{
    mote_effect *effect = start_effect(library, "Beacon");
    const float luck = first_of(effect, "luck", 0);
    SUCCEED(mote_effect_reseed(effect, 7));
    SUCCEED(mote_effect_set_density(effect, 0.5F));
    SUCCEED(mote_effect_set_viewer(effect, VIEWER));
    restart(effect);
    EXPECT(mote_effect_count(effect) == 5 && first_of(effect, "luck", 0) != luck);
    NEAR(vector_of(effect, "seen_from", 2), 9);

    const float x = first_of(effect, "position", 0);
    SUCCEED(mote_effect_shift(effect, SHIFT));
    NEAR(first_of(effect, "position", 0), x + 10);
    SUCCEED(mote_effect_step(effect, 0.25F));
    NEAR(vector_of(effect, "moved", 0), 10);

    SUCCEED(mote_effect_set_scale(effect, 3));
    SUCCEED(mote_effect_set_conventions(effect, &(mote_conventions){.up = MOTE_UP_Z}));
    restart(effect);
    NEAR(first_of(effect, "size", 0), 6);
    NEAR(mote_effect_next_event(effect)->arguments[2], 3);
    SUCCEED(mote_effect_wait(effect));
    EXPECT(mote_effect_cpu_reason(effect) != NULL);
    EXPECT(mote_effect_statistic(effect, MOTE_STATISTIC_LATE_STEPS) == 0);
    mote_effect_destroy(effect);
}

static void leave_a_trail_and_crowd(mote_library *library)
{
    mote_effect *trail = start_effect(library, "Trail"), *crowd = start_effect(library, "Crowd");
    SUCCEED(mote_effect_move(trail, &(mote_transform){.position = {5, 0, 0}}));
    SUCCEED(mote_effect_step(trail, 0.25F));
    EXPECT(mote_effect_count(trail) == 10);
    SUCCEED(mote_effect_step(crowd, 0.25F));
    EXPECT(mote_effect_statistic(crowd, MOTE_STATISTIC_CROWDED) == 300);
    mote_effect_destroy(trail);
    mote_effect_destroy(crowd);
}

static void give_meshes(mote_library *library)
{
    mote_effect *effect = start_effect(library, "Beacon"), *hail = start_effect(library, "Hail");
    EXPECT(mote_effect_find(effect, MOTE_MEMBER_PARAM, "body")->type == MOTE_TYPE_MESH);
    const mote_mesh *cube = mote_effect_mesh(effect, "body");
    SAME_TEXT(cube->name, "Cube");
    EXPECT(cube->key != 0 && cube->index_count == 36 && cube->indices[35] < cube->vertex_count);
    NEAR(fabsf(cube->vertices[0].position[0]), cube->bounds.max[0]);
    SUCCEED(mote_effect_set_mesh(effect, "body", &ground));
    restart(effect);
    NEAR(first_of(effect, "position", 1), 0);

    mote_level *level = mote_level_create(&ground, NULL);
    SUCCEED(mote_effect_set_level(hail, level));
    mote_level_destroy(level);
    SUCCEED(mote_effect_step(hail, 0.5F));
    NEAR(first_of(hail, "velocity", 1), 4);
    mote_effect_destroy(effect);
    mote_effect_destroy(hail);
}

static void save_an_effect(mote_library *library)
{
    mote_effect *saved = start_effect(library, "Beacon"), *later = start_effect(library, "Beacon");
    SUCCEED(mote_effect_reseed(saved, 3));
    restart(saved);
    size_t size = 0;
    SUCCEED(mote_effect_save(saved, NULL, 0, &size));
    uint8_t *bytes = malloc(size);
    EXPECT(mote_effect_save(saved, bytes, size - 1, &size) == MOTE_ERROR_ARGUMENT);
    SUCCEED(mote_effect_save(saved, bytes, size, &size));
    EXPECT(mote_effect_restore(later, bytes, size - 1) == MOTE_ERROR_DAMAGED);
    SUCCEED(mote_effect_restore(later, bytes, size));
    EXPECT(first_of(later, "luck", 0) == first_of(saved, "luck", 0));
    EXPECT(strcmp(mote_status_text(MOTE_ERROR_DAMAGED), mote_status_text(MOTE_ERROR_LOST)) != 0);
    free(bytes);
    mote_effect_destroy(saved);
    mote_effect_destroy(later);
}

/* ---- Profiling ----------------------------------------------------------------------------- */

struct profile {
    uint64_t events[MOTE_PROFILE_DROPPED_PLAY + 1], dropped_births;
};

static void count_event(void *context, mote_profile_event event, const mote_layer *layer,
                        uint64_t count)
{
    struct profile *profile = context;
    if (event <= MOTE_PROFILE_DROPPED_PLAY)
        profile->events[event]++;
    if (event == MOTE_PROFILE_DROPPED_PLAY)
        SAME_TEXT(layer->system, "Played");
    if (event == MOTE_PROFILE_DROPPED_BIRTHS) {
        EXPECT(!layer->path[0] && layer->count == 0 && layer->quota == 6);
        profile->dropped_births += count;
    }
}

static void profile_steps(void)
{
    mote_library *library = load_frozen("language.particle");
    mote_effect *effects[] = {start_effect(library, "ConstantSettings"),
                              start_effect(library, "Playing")};
    EXPECT(mote_effect_find(effects[1], MOTE_MEMBER_CHILD, "Played")->played);
    struct profile profile = {{0}, 0};
    for (size_t i = 0; i < 2; i++) {
        SUCCEED(mote_effect_set_profiler(effects[i], count_event, &profile));
        restart(effects[i]);
        mote_effect_destroy(effects[i]);
    }
    const uint64_t *events = profile.events;
    EXPECT(events[MOTE_PROFILE_UPDATE] > 0 && events[MOTE_PROFILE_SPAWN] > 0);
    EXPECT(events[MOTE_PROFILE_END] == events[MOTE_PROFILE_UPDATE] + events[MOTE_PROFILE_SPAWN]);
    EXPECT(profile.dropped_births == 24 && events[MOTE_PROFILE_DROPPED_PLAY] == 1);
    mote_library_destroy(library);
}

/* ---- Worlds -------------------------------------------------------------------------------- */

static size_t effects_in(mote_world *world)
{
    size_t count = 0;
    mote_effect *const *effects = mote_world_effects(world, &count);
    EXPECT(count == 0 || effects[count - 1]);
    return count;
}

static void *count_allocations(void *context, void *block, size_t size)
{
    *(long *)context += (size > 0) - (block != NULL);
    if (size > 0)
        return realloc(block, size);
    free(block);
    return NULL;
}

static void keep_to_a_budget(mote_program *beacon)
{
    long blocks = 0;
    mote_thread_pool *pool = mote_thread_pool_create(2);
    mote_world *world =
        mote_world_create(&(mote_world_desc){.seed = 5,
                                             .particle_budget = 15,
                                             .memory_budget = 1 << 20,
                                             .allocator = {count_allocations, &blocks},
                                             .jobs = mote_thread_pool_jobs(pool)});
    const mote_handle minor = mote_world_play(world, beacon, NULL);
    const mote_handle major = mote_world_play(world, beacon, &(mote_transform){.position = {1}});
    SUCCEED(mote_world_set_priority(world, major, 100));
    SUCCEED(mote_world_keep(world, major, true));
    SUCCEED(mote_world_step(world, 0.25F));
    SUCCEED(mote_world_wait(world));
    EXPECT(mote_effect_count(mote_world_get(world, major)) == 10 && blocks > 0);
    EXPECT(mote_effect_count(mote_world_get(world, minor)) == 5);
    mote_handle sender = 0;
    SAME_TEXT(mote_world_next_event(world, &sender)->name, "lit");
    EXPECT(sender == minor);

    SUCCEED(mote_world_step(world, 2));
    EXPECT(effects_in(world) == 1 && !mote_world_get(world, minor));
    EXPECT(mote_world_remove(world, minor) == MOTE_ERROR_NOT_FOUND);
    SUCCEED(mote_world_remove(world, major));
    EXPECT(effects_in(world) == 0);
    mote_world_destroy(world);
    mote_thread_pool_destroy(pool);
    EXPECT(blocks == 0);
}

static void steer_and_save_a_world(mote_program *const programs[2])
{
    mote_world *world = mote_world_create(NULL);
    mote_level *level = mote_level_create(&ground, NULL);
    SUCCEED(mote_world_set_conventions(world, &(mote_conventions){.up = MOTE_UP_Y}));
    SUCCEED(mote_world_set_level(world, level));
    SUCCEED(mote_world_set_viewer(world, VIEWER));
    const mote_handle beacon = mote_world_play(world, programs[0], NULL);
    const mote_handle hail = mote_world_play(world, programs[1], NULL);
    SUCCEED(mote_world_step(world, 0.25F));
    SUCCEED(mote_world_shift(world, SHIFT));

    size_t size = 0;
    SUCCEED(mote_world_save(world, NULL, 0, &size));
    uint8_t *bytes = malloc(size);
    SUCCEED(mote_world_save(world, bytes, size, &size));
    SUCCEED(mote_world_clear(world));
    EXPECT(mote_world_restore(world, bytes, size, programs, 1) == MOTE_ERROR_NOT_FOUND);
    EXPECT(effects_in(world) == 0);
    SUCCEED(mote_world_restore(world, bytes, size, programs, 2));
    SUCCEED(mote_world_step(world, 0.5F));
    NEAR(vector_of(mote_world_get(world, beacon), "seen_from", 0), 10);
    NEAR(first_of(mote_world_get(world, hail), "velocity", 1), 4);
    free(bytes);
    mote_level_destroy(level);
    mote_world_destroy(world);
}

void use_effects(void)
{
    mote_library *library = load_frozen("steering.particle");
    mote_program *const programs[] = {mote_library_program(library, "Beacon"),
                                      mote_library_program(library, "Hail")};
    steer_as_a_whole(library);
    leave_a_trail_and_crowd(library);
    give_meshes(library);
    save_an_effect(library);
    profile_steps();
    keep_to_a_budget(programs[0]);
    steer_and_save_a_world(programs);
    mote_library_destroy(library);
}
