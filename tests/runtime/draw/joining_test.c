/* What is joined into a batch: by material, across scales and tints, and where it came from. */
#include "base/memory.h"
#include "tests/runtime/draw/looking.h"

static const char *const materials[][2] = {
    {"Light", "scene_blend add"},
    {"Smoke", "scene_blend alpha_blend"},
    {"Shade", "scene_blend modulate"},
    {"Tiles", "vertex_program_ref random { param_named numTilesU float 2 }\n"
              "texture_unit { texture Dot }"},
};

#define PAIR "particle_width 1\n particle_height 1\n" BURST(2)

static const char *const bodies[][2] = {
    {"Impact", "material Light\n particle_system Dust {\n" PAIR "material Smoke }"},
    {"Streak", "material Light\n billboard_type oriented_common"},
    {"Haze", "material Light\n on pixel { pixel.rgb = scene_colour(vec2(0.1)) }"},
    {"Flare", "material Light\n param power = 1\n affector Glow { amount = power }"},
    {"Shadow", "material Shade"},
    {"Tile", "material Tiles"},
    {"Rock", "material Smoke\n renderer mesh\n mesh Cube\n on spawn { position.y += 1 }"},
    {"Lamp", "renderer light\n on spawn { position.y += 1 }"},
    {"Player", "renderer light\n system on start { play Shadow at vec3(0, 0, 5)\n"
               "play Shadow at vec3(500, 0, 0)\n play Shadow at vec3(0, 0, -5) }"},
};

static mote_effect *start_at(const char *system, float z)
{
    mote_effect *effect = host_effect(mote_library_program(host_library(), system),
                                      &(mote_effect_desc){.transform.position = {0, 0, z}});
    host_step(effect, 1, 0.1F);
    return effect;
}

static int enter(void **state)
{
    const int failed = host_enter(state);
    const char *script = "image Dot { pixel = vec4(1) }\n";
    for (size_t i = 0; i < COUNT_OF(materials); i++)
        script = scratch_format("%smaterial %s { technique { pass {\n"
                                "lighting off\n depth_write off\n%s\n} } }\n",
                                script, materials[i][0], materials[i][1]);
    for (size_t i = 0; i < COUNT_OF(bodies); i++)
        script = scratch_format("%sparticle_system %s {\n" PAIR "%s\n}\n", script, bodies[i][0],
                                bodies[i][1]);
    host_load(script);
    assert_ok(mote_draw_list_set_order(looking_list(), MOTE_ORDER_BY_MATERIAL));
    return failed;
}

static void added_light_follows_the_rest_in_one_batch_for_each_look(void **state)
{
    (void)state;
    enum { COUNT = 60 };
    static const char *const systems[] = {"Impact", "Streak", "Flare"};
    mote_effect *effects[COUNT];
    for (size_t i = 0; i < COUNT; i++) {
        effects[i] = start_at(systems[i % 3], -(float)i);
        if (i % 6 == 2)
            assert_ok(mote_effect_set_float(effects[i], "power", 3));
    }
    assert_int_equal(look_at(effects, COUNT), 5);
    const mote_batch *dust = batch_number(0);
    assert_string_equal(dust->material->name, "Smoke");
    for (size_t i = 1; i < dust->count; i++)
        assert_true(dust->instances[i - 1].position[2] <= dust->instances[i].position[2]);

    assert_ok(mote_draw_list_set_order(looking_list(), MOTE_ORDER_BY_DEPTH));
    assert_int_equal(look_at(effects, COUNT), COUNT + COUNT / 3);
    assert_int_equal(mote_draw_list_set_order(looking_list(), 2), MOTE_ERROR_ARGUMENT);
    assert_int_equal(mote_draw_list_set_order(NULL, MOTE_ORDER_BY_DEPTH), MOTE_ERROR_ARGUMENT);
}

static void what_multiplies_or_reads_the_picture_keeps_its_place_in_depth(void **state)
{
    (void)state;
    mote_effect *effects[] = {start_at("Shadow", 4), start_at("Haze", 3), start_at("Impact", 2),
                              start_at("Shadow", 1)};
    assert_int_equal(look_at(effects, 4), 5);
    for (size_t i = 0; i < 5; i++)
        assert_ptr_equal(batch_number(i)->runs->effect, effects[i < 4 ? 3 - i : 2]);
}

static void runs_tell_where_each_instance_came_from(void **state)
{
    (void)state;
    mote_effect *effects[] = {start_at("Impact", 5), start_at("Impact", -5), start_at("Impact", 0)};
    assert_int_equal(look_at(effects, 3), 2);
    const mote_batch *dust = batch_number(0), *light = batch_number(1);
    assert_true(dust->run_count == 3 && light->run_count == 3);
    for (size_t i = 0; i < 3; i++) {
        assert_ptr_equal(dust->runs[i].effect, effects[(i + 1) % 3]);
        assert_ptr_equal(light->runs[i].effect, effects[i]);
        assert_true(dust->runs[i].first == 2 * i && dust->runs[i].count == 2);
        assert_int_equal(dust->runs[i].handle, 0);
    }
}

static void effects_of_any_scale_and_tint_share_a_batch(void **state)
{
    (void)state;
    static const char *const systems[] = {"Flare", "Rock"};
    for (size_t i = 0; i < COUNT_OF(systems); i++) {
        mote_effect *effects[] = {start_at(systems[i], -9), start_at(systems[i], 7)};
        assert_ok(mote_effect_set_scale(effects[1], 3));
        assert_ok(mote_effect_set_tint(effects[1], (float[]){0.2F, 1e30F, 0, 0.5F}));
        assert_int_equal(look_at(effects, 2), 1);
        const mote_instance *last = &batch_number(0)->instances[3];
        assert_null(batch_number(0)->tint);
        assert_floats(last->position, 3, 0, 3.0F * (float)i, 7);
        assert_floats(last->size, 2, 3, 3);
        assert_floats(&last->rotation, 1, 3.0F * (float)i);
        assert_memory_equal(last->colour, ((uint8_t[]){51, 255, 0, 128}), 4);

        assert_ok(mote_effect_set_scale(effects[1], 0));
        assert_int_equal(look_at(&effects[1], 1), 0);
    }
}

static void a_tint_spares_the_channel_that_picks_a_tile(void **state)
{
    (void)state;
    mote_effect *effect = start_at("Tile", 0);
    assert_ok(mote_effect_set_tint(effect, (float[]){0.5F, 1, 1, 0.2F}));
    const mote_batch *batch = only_batch(effect);
    assert_int_equal(batch->material->passes[0]->flipbook, MOTE_FLIPBOOK_BY_RED);
    assert_memory_equal(batch->instances->colour, ((uint8_t[]){255, 255, 255, 51}), 4);
    assert_floats(batch->tint, 4, 0.5F, 1, 1, 1);
}

static void a_light_is_scaled_turned_and_tinted(void **state)
{
    (void)state;
    mote_effect *effect = host_effect(mote_library_program(host_library(), "Lamp"), NULL);
    assert_ok(mote_effect_set_conventions(effect, &(mote_conventions){.up = MOTE_UP_Z}));
    assert_ok(mote_effect_set_scale(effect, 4));
    assert_ok(mote_effect_set_tint(effect, (float[]){6, 1, 0, 0.5F}));
    host_step(effect, 1, 0.1F);
    look_at(&effect, 1);
    const mote_light *light = mote_draw_list_lights(looking_list(), NULL);
    assert_floats(light->position, 3, 0, 0, 4);
    assert_floats(&light->radius, 1, 4);
    assert_floats(light->colour, 3, 3, 0.5F, 0);
}

static void depth_and_view_are_those_of_the_hosts_world(void **state)
{
    (void)state;
    assert_int_equal(mote_draw_list_set_conventions(looking_list(), &(mote_conventions){.up = 2}),
                     MOTE_ERROR_ARGUMENT);
    mote_effect *effects[] = {start_at("Rock", 0), start_at("Shadow", 20)};
    assert_ok(mote_effect_set_conventions(effects[0], &(mote_conventions){.up = MOTE_UP_Z}));
    static const struct {
        float scale;
        size_t first, batches;
    } cases[] = {{10, 0, 2}, {30, 1, 2}, {3000, 1, 1}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_ok(mote_effect_set_scale(effects[0], cases[i].scale));
        assert_int_equal(look_at(effects, 2), cases[i].batches);
        assert_ptr_equal(batch_number(0)->runs->effect, effects[cases[i].first]);
    }
}

static void each_played_copy_is_culled_and_ordered_by_itself(void **state)
{
    (void)state;
    mote_effect *effects[] = {start_at("Player", 0), start_at("Rock", 8)};
    host_step(effects[0], 1, 0.1F);
    assert_ok(mote_effect_set_scale(effects[0], 2));
    assert_int_equal(look_at(effects, 2), 3);
    for (size_t i = 0; i < 3; i += 2) {
        const mote_batch *batch = batch_number(i);
        assert_true(batch->count == 2 && batch->run_count == 1);
        assert_ptr_equal(batch->runs->effect, effects[0]);
        assert_floats(batch->instances->position, 3, 0, 0, i ? 10 : -10);
    }
}

static void a_run_has_its_effects_handle(void **state)
{
    (void)state;
    mote_world *world = mote_world_create(NULL);
    const mote_handle handle =
        mote_world_play(world, mote_library_program(host_library(), "Rock"), NULL);
    assert_ok(mote_world_step(world, 0.1F));
    const mote_batch *batch = only_batch(mote_world_get(world, handle));
    mote_world_destroy(world);
    assert_true(handle != 0 && batch->runs->handle == handle);
}

#define TEST(test) cmocka_unit_test_setup_teardown(test, enter, host_leave)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(added_light_follows_the_rest_in_one_batch_for_each_look),
        TEST(what_multiplies_or_reads_the_picture_keeps_its_place_in_depth),
        TEST(runs_tell_where_each_instance_came_from),
        TEST(a_run_has_its_effects_handle),
        TEST(each_played_copy_is_culled_and_ordered_by_itself),
        TEST(effects_of_any_scale_and_tint_share_a_batch),
        TEST(a_tint_spares_the_channel_that_picks_a_tile),
        TEST(a_light_is_scaled_turned_and_tinted),
        TEST(depth_and_view_are_those_of_the_hosts_world),
    };
    return cmocka_run_group_tests(tests, start_looking, stop_looking);
}
