/* Where the work of pixel and vertex code is done, and what travels to the renderer. */
#include "runtime/program/version.h"
#include "tests/support/host.h"

#include <string.h>

static const mote_shader *shader_of(const char *body)
{
    return host_program(body)->newest->description->layers[0].shader;
}

/* The batch is valid until the next call. */
static const mote_batch *batch_of(mote_effect *effect)
{
    static mote_draw_list *list;
    mote_draw_list_destroy(list);
    list = effect ? mote_draw_list_create(NULL) : NULL;
    if (!effect)
        return NULL;
    const mote_camera camera = mote_camera_flat(-100, 100, -100, 100);
    assert_ok(mote_draw_list_build(list, &effect, 1, &camera));
    assert_non_null(mote_draw_list_batch(list, 0));
    return mote_draw_list_batch(list, 0);
}

static const mote_batch *first_batch(const char *body)
{
    mote_effect *effect = host_start(body);
    host_step(effect, 1, 0.5F);
    return batch_of(effect);
}

static int drop_list(void **state)
{
    (void)state;
    batch_of(NULL);
    return 0;
}

static void code_that_changes_nothing_needs_no_shader(void **state)
{
    (void)state;
    assert_null(shader_of("material Added"));
    assert_null(shader_of("affector Glow { amount 1 }"));
    assert_null(shader_of("affector Glow { enabled false }\n on vertex { let x = normal }"));
    assert_null(shader_of("frame_blend true"));
    assert_non_null(shader_of("texture_sheet_size 2 2\n frame_blend true")->pixel_code);
    assert_null(shader_of("affector Glow { }")->vertex_code);
    assert_null(shader_of("on vertex { world_position.y += 1 }")->pixel_code);
}

static void a_shader_asks_for_only_the_scene_that_it_reads(void **state)
{
    (void)state;
    const mote_shader *shader = shader_of("affector SoftEdges { }");
    assert_true(shader->reads_depth && !shader->reads_colour && !shader->reads_lights);
    shader = shader_of("affector Distortion { }");
    assert_true(!shader->reads_depth && shader->reads_colour && !shader->reads_lights);
    shader = shader_of("affector Lit { }\n on pixel { let unused = scene_distance }");
    assert_true(!shader->reads_depth && !shader->reads_colour && shader->reads_lights);
}

static void what_depends_only_on_the_system_is_a_uniform(void **state)
{
    (void)state;
    const mote_batch *batch = first_batch(BURST(1) "param gain = 3\n"
                                                   "on pixel { pixel.a *= sqrt(gain * 3) + time }");
    assert_int_equal(batch->shader->extra_count, 0);
    assert_floats(batch->uniforms, batch->shader->uniform_count, 3.5F, 0, 0, 0);
    assert_lacks(batch->shader->pixel_code, "sqrt");
}

static void what_depends_only_on_the_particle_travels_with_it(void **state)
{
    (void)state;
    const mote_batch *batch =
        first_batch(BURST(2) "param gain = 10\n"
                             "on pixel {\n"
                             "    if uv.x > noise(uv) {\n"
                             "        let sum = 0\n"
                             "        for i in 0..id + 3 { sum += sqrt(i * i) * gain }\n"
                             "        pixel.a *= sum\n"
                             "    }\n"
                             "}\n");
    assert_int_equal(batch->shader->uniform_count, 0);
    assert_floats(batch->extras, batch->count * batch->shader->extra_count, 30, 0, 0, 0, 60, 0, 0,
                  0);
    assert_lacks(batch->shader->pixel_code, "for (");
}

static void the_stages_share_an_extra(void **state)
{
    (void)state;
    const mote_batch *batch = first_batch(BURST(1) "attribute heat = 7\n"
                                                   "on vertex { world_position.x += heat * 2 }\n"
                                                   "on pixel { pixel.a *= heat * 2 }\n");
    assert_floats(batch->extras, batch->shader->extra_count, 14, 0, 0, 0);
}

/* A step of an interpolated attribute is sharp, which an interpolated step would not be. */
static void a_ribbon_carries_its_attributes_and_not_functions_of_them(void **state)
{
    (void)state;
    const mote_batch *batch =
        first_batch(BURST(2) "renderer ribbon\n attribute heat = 0.25 + id\n"
                             "on pixel { pixel.r *= id * 5; pixel.a *= step(0.5, heat) }\n");
    assert_int_equal(batch->shader->smooth_extra_count, 1);
    assert_floats(batch->extras, 8, 0.25F, 0, 0, 0, 1.25F, 5, 0, 0);
}

static const char *repeated(const char *format, unsigned count)
{
    const char *text = "";
    for (unsigned i = 0; i < count; i++)
        text = scratch_format("%s%s", text, scratch_format(format, i, i));
    return text;
}

static void work_that_would_not_fit_in_the_extras_stays_in_the_shader(void **state)
{
    (void)state;
    const mote_shader *shader = shader_of(
        scratch_format("on pixel {\n%s}", repeated("pixel.a += uv.x * sqrt(age + %u)\n", 40)));
    assert_int_equal(shader->extra_count, 4);
    assert_contains(shader->pixel_code, "sqrt");
}

static const char *with_attributes(unsigned count)
{
    return scratch_format("%s on pixel {\n%s}", repeated("attribute a%u = random()\n", count),
                          repeated("pixel.a = pixel.a * uv.x + a%u\n", count));
}

static const char *with_images(unsigned count)
{
    return scratch_format("%s on pixel {\n%s}", repeated("param p%u = image(\"\")\n", count),
                          repeated("pixel += sample(p%u, uv)\n", count));
}

static void assert_past_limit(const char *body, const char *message)
{
    const char *script = scratch_format("particle_system Test {\n%s\n}\n", body);
    mote_library *library = mote_library_create(NULL);
    assert_ok(mote_library_load_text(library, "test.particle", script, strlen(script)));
    assert_int_equal(mote_library_check(library, "Test"), MOTE_ERROR_SCRIPT);
    const mote_diagnostic *diagnostic = mote_library_next_diagnostic(library);
    assert_string_equal(diagnostic->id, "limit");
    assert_contains(diagnostic->message, message);
    assert_contains(diagnostic->text, "on pixel");
    mote_library_destroy(library);
}

static void each_limit_can_be_reached_and_not_passed(void **state)
{
    (void)state;
    assert_int_equal(shader_of(with_attributes(32))->extra_count, 32);
    assert_past_limit(with_attributes(33), "floats of each particle: the limit is 32");
    assert_int_equal(shader_of(with_images(8))->image_count, 8);
    assert_past_limit(with_images(9), "too many images: the limit is 8");
    static const char with_list[] = "param hits = list(vec4, %u)\n"
                                    "on pixel { for hit in hits { pixel = max(pixel, hit) } }";
    assert_int_equal(shader_of(scratch_format(with_list, 127))->uniform_count, 512);
    assert_past_limit(scratch_format(with_list, 128), "floats of the system: the limit is 512");
    /* The host's space takes none of the script's room. */
    const mote_shader *full = shader_of(
        "param hits = list(vec4, 127)\n"
        "on pixel { for hit in hits { pixel = max(pixel, hit * length(world_position)) } }");
    assert_true(full->uniform_count == 512 && full->extra_count == 8);
    assert_past_limit(scratch_format("on pixel {\n%s}", repeated("pixel = sin(pixel + %u)\n", 230)),
                      "too many instructions");
}

static void an_edit_to_pixel_code_reloads(void **state)
{
    (void)state;
    mote_effect *effect = host_start(BURST(3) "affector Glow { amount 2 }");
    host_step(effect, 1, 0.1F);
    const uint64_t key = batch_of(effect)->shader->key;
    host_program(BURST(3) "affector Glow { amount 3 }");
    host_step(effect, 1, 0.1F);
    assert_int_equal(batch_of(effect)->count, 3);
    assert_int_not_equal(batch_of(effect)->shader->key, key);
    assert_contains(batch_of(effect)->shader->pixel_code, "* 3.0");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        HOST_TEST(code_that_changes_nothing_needs_no_shader),
        HOST_TEST(a_shader_asks_for_only_the_scene_that_it_reads),
        HOST_TEST(what_depends_only_on_the_system_is_a_uniform),
        HOST_TEST(what_depends_only_on_the_particle_travels_with_it),
        HOST_TEST(the_stages_share_an_extra),
        HOST_TEST(a_ribbon_carries_its_attributes_and_not_functions_of_them),
        HOST_TEST(work_that_would_not_fit_in_the_extras_stays_in_the_shader),
        HOST_TEST(each_limit_can_be_reached_and_not_passed),
        HOST_TEST(an_edit_to_pixel_code_reloads),
    };
    return cmocka_run_group_tests(tests, NULL, drop_list);
}
