/* What a batch carries for its shader: extras, uniforms and images. */
#include "tests/runtime/draw/looking.h"

#define HEATED "attribute heat = random()\n writable heat\n on pixel { pixel.r = heat * uv.x }\n"
#define PICTURED                                                                                   \
    "blend add\n param picture = image(\"Dots\")\n" BURST(                                         \
        1) "on pixel { pixel = sample(picture, uv) } }\n image Dots { size 3 2\n pixel = vec4(1) " \
           "}\n"                                                                                   \
           "abstract particle_system Rest {"

static bool holds(const float *values, size_t count, float wanted)
{
    for (size_t i = 0; i < count; i++)
        if (values[i] == wanted)
            return true;
    return false;
}

static void extras_follow_their_instances_in_any_order(void **state)
{
    (void)state;
    enum { COUNT = 20000 };
    static const char *const orders[] = {"", "sorted true", "renderer ribbon"};
    for (size_t i = 0; i < sizeof orders / sizeof *orders; i++) {
        mote_program *program = host_program(scratch_format(
            "%s\n blend alpha\n quota 20000\n" HEATED BURST(
                20000) "on spawn { position = vec3(heat, 0, random()); strand = id %% 3 }",
            orders[i]));
        mote_effect *effects[] = {host_effect(program, NULL),
                                  host_effect(program, &(mote_effect_desc){.seed = 1})};
        assert_ok(mote_effect_step_many(effects, 2, 0.1F, NULL));
        assert_int_equal(look_at(effects, 2), 1);
        const mote_batch *batch = batch_number(0);
        const size_t each = batch->shader->extra_count;
        assert_int_equal(batch->count, 2 * COUNT);
        for (size_t k = 0; k < batch->count; k++)
            assert_true(holds(batch->extras + k * each, each, batch->instances[k].position[0]));
    }
}

static void batches_join_only_if_their_code_and_uniforms_are_equal(void **state)
{
    (void)state;
    mote_program *program =
        host_program("blend add\n param gain = 7\n on pixel { pixel.r = gain * uv.x }\n" BURST(1));
    mote_effect *effects[3] = {host_effect(program, NULL), host_effect(program, NULL)};
    assert_ok(mote_effect_step_many(effects, 2, 0.1F, NULL));
    assert_int_equal(look_at(effects, 2), 1);
    assert_ok(mote_effect_set_float(effects[1], "gain", 9));
    assert_int_equal(look_at(effects, 2), 2);
    assert_true(holds(batch_number(0)->uniforms, batch_number(0)->shader->uniform_count, 7));
    assert_true(holds(batch_number(1)->uniforms, batch_number(1)->shader->uniform_count, 9));

    effects[1] =
        start_stepped("blend add\n param gain = 7\n on pixel { pixel.g = gain * uv.x }\n" BURST(1));
    effects[2] = start_stepped("blend add\n" BURST(1));
    assert_int_equal(look_at(effects, 3), 3);
}

static void a_hosts_image_is_copied_and_its_key_follows_its_pixels(void **state)
{
    (void)state;
    static const uint8_t red[] = {255, 0, 0, 255}, blue[] = {0, 0, 255, 255};
    mote_program *program = host_program(PICTURED);
    mote_effect *effects[] = {mote_effect_create(program, NULL), host_effect(program, NULL)};
    assert_ok(mote_effect_step_many(effects, 2, 0.1F, NULL));
    assert_int_equal(only_batch(effects[0])->images[0]->width, 3);

    assert_ok(mote_effect_set_image(effects[0], "picture", red, 1, 1));
    assert_int_equal(look_at(effects, 2), 2);
    const uint64_t red_key = batch_number(0)->images[0]->key;
    assert_ok(mote_effect_set_image(effects[1], "picture", red, 1, 1));
    assert_int_equal(look_at(effects, 2), 1);

    assert_ok(mote_effect_set_image(effects[0], "picture", blue, 1, 1));
    const mote_image *image = only_batch(effects[0])->images[0];
    assert_ok(mote_effect_set_image(effects[0], "picture", red, 1, 1));
    mote_effect_destroy(effects[0]);
    assert_true(image->key != red_key);
    assert_int_equal(image->width, 1);
    assert_memory_equal(image->pixels, blue, sizeof blue);
}

static void a_list_frees_old_images_and_survives_running_out_of_memory(void **state)
{
    (void)state;
    mote_effect *effect = start_stepped(PICTURED);
    struct heap heap = {0};
    const mote_allocator allocator = heap_allocator(&heap);
    mote_draw_list *list = mote_draw_list_create(&allocator);
    const mote_camera camera = looking_camera();
    size_t steady = 0;
    for (uint8_t i = 0; i < 10; i++) {
        assert_ok(mote_effect_set_image(effect, "picture", (uint8_t[]){i, 0, 0, 0}, 1, 1));
        heap.is_full = i == 9;
        assert_int_equal(mote_draw_list_build(list, &effect, 1, &camera),
                         heap.is_full ? MOTE_ERROR_MEMORY : MOTE_OK);
        steady = i == 2 ? heap.blocks : steady;
    }
    assert_null(mote_draw_list_batch(list, 0));
    assert_true(heap.blocks <= steady);
    mote_draw_list_destroy(list);
    assert_int_equal(heap.blocks, 0);
}

static void what_reads_the_picture_is_drawn_far_to_near_among_the_rest(void **state)
{
    (void)state;
    static const char *const blends[] = {"add", "opaque"};
    for (size_t i = 0; i < 2; i++) {
        mote_effect *effects[] = {
            start_stepped("blend add\n" BURST(1) "on spawn { position.z = 5 }"),
            start_stepped(scratch_format(
                "blend %s\n" BURST(1) "on pixel { pixel = scene_colour(vec2(0)) }", blends[i])),
            start_stepped("blend add\n" BURST(1) "on spawn { position.z = -5 }")};
        assert_int_equal(look_at(effects, 3), 3);
        for (size_t k = 0; k < 3; k++)
            assert_floats(&batch_number(k)->instances->position[2], 1, 5 * (float)k - 5);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        HOST_TEST(extras_follow_their_instances_in_any_order),
        HOST_TEST(batches_join_only_if_their_code_and_uniforms_are_equal),
        HOST_TEST(a_hosts_image_is_copied_and_its_key_follows_its_pixels),
        HOST_TEST(a_list_frees_old_images_and_survives_running_out_of_memory),
        HOST_TEST(what_reads_the_picture_is_drawn_far_to_near_among_the_rest),
    };
    return cmocka_run_group_tests(tests, start_looking, stop_looking);
}
