/* What the stock looks and a script's pixel and vertex code draw, from the script to OpenGL. */
#include "tests/support/canvas.h"
#include "tests/support/host.h"

/* One white particle, 32 units square, in the middle of the canvas. */
#define SQUARE "particle_width 32\n particle_height 32\n" BURST(1)

/* A solid wall at z = -10, whose red is 0.5 at the middle and grows by 1 / 64 for each unit of x.
 */
#define WALL                                         \
    "particle_system Wall {\n blend opaque\n" BURST( \
        1) "on spawn { position.z = -10 }\n"         \
           "on pixel { pixel = vec3(0.5 + world_position.x / 64, 0, 0) }\n}\n"

/* Red, green, blue and white, from left to right. */
#define STRIPES(lines, index)                         \
    "image Stripes {\n" lines "\nlet n = " index "\n" \
    "pixel = vec3(float(n == 0 or n == 3), float(n == 1 or n == 3), float(n >= 2))\n}\n"
#define WIDE_STRIPES STRIPES("size 64 4", "floor(uv.x * 4)")

static struct canvas *canvas;

static void show(mote_effect *effect)
{
    host_step(effect, 1, 0.25F);
    canvas_clear(canvas, BLACK);
    assert_ok(mote_renderer_draw(canvas->renderer, effect, &canvas->camera));
}

static mote_effect *start(const char *definitions, const char *body)
{
    canvas = float_canvas_for(&(void *){&(enum canvas_kind){CANVAS_INSTANCED}});
    host_load(scratch_format("%s\nparticle_system Test {\n%s\n}\n", definitions, body));
    return host_effect(mote_library_program(host_library(), "Test"), NULL);
}

static void draw(const char *body)
{
    show(start("", body));
}

#define assert_drawn(x, y, ...) assert_floats(canvas_float_pixel(x, y).channels, 3, __VA_ARGS__)

static void handlers_run_in_file_order_and_are_switched_with_their_owner(void **state)
{
    (void)state;
    mote_effect *effect = start("", SQUARE "on pixel { pixel = vec3(1, 2, 3) }\n"
                                           "group bright { affector Glow { amount 10 } }\n"
                                           "on pixel { pixel.r += 1 }\n");
    show(effect);
    assert_drawn(0, 0, 11, 20, 30);
    assert_ok(mote_effect_enable(effect, "bright", false));
    show(effect);
    assert_drawn(0, 0, 2, 2, 3);
}

static void an_emitters_code_draws_only_its_own_particles(void **state)
{
    (void)state;
    draw(SQUARE "emitter Point {\n" STILL "position 0 20 1\n duration -1\n emission_rate 1\n"
                "on pixel { pixel = vec3(0, 1, 0); if uv.x > 0.5 { discard } }\n}");
    assert_drawn(-8, -8, 1, 1, 1);
    assert_drawn(-8, 10, 0, 1, 0);
    assert_drawn(8, 10, 1, 1, 1);
}

static void vertex_code_moves_what_pixel_code_sees(void **state)
{
    (void)state;
    draw(SQUARE "on vertex { world_position.x += 16 * uv.x; normal = vec3(0, 3, 4) }\n"
                "on pixel { pixel = vec3(world_position.x, normal.yz) }");
    assert_drawn(30, 0, 30.5F, 0.6F, 0.8F);
}

static void tangents_follow_u_and_v(void **state)
{
    (void)state;
    static const char turned[] =
        SQUARE "billboard_rotation_type vertex\n on spawn { rotation = 90 }\n"
               "on pixel { pixel = %s + 1 }";
    draw(scratch_format(turned, "tangent"));
    assert_drawn(0, 0, 1, 0, 1);
    draw(scratch_format(turned, "bitangent"));
    assert_drawn(0, 0, 0, 1, 1);
}

static void soft_edges_fade_every_kind_of_blending(void **state)
{
    (void)state;
    static const char ogres[] =
        "material Add { technique { pass { scene_blend add\n depth_write off\n lighting off } } }\n"
        "material Times { technique { pass { scene_blend modulate\n depth_write off\n"
        "lighting off } } }\n";
    static const struct {
        const char *setting;
        float red, green;
    } blends[] = {{"blend alpha", 0.375F, 0.25F},         {"blend add", 0.5F, 0.25F},
                  {"blend premultiplied", 0.375F, 0.25F}, {"blend multiply", 0.375F, 0},
                  {"material Add", 0.5F, 0.25F},          {"material Times", 0.375F, 0}};
    for (size_t i = 0; i < sizeof blends / sizeof *blends; i++) {
        show(start(ogres, scratch_format("%s\n" SQUARE WALL "on spawn { colour = vec3(0, 1, 0) }\n"
                                         "affector SoftEdges { distance 40 }",
                                         blends[i].setting)));
        const float behind = 32.5F / 64;
        assert_drawn(0, 0, blends[i].red * 2 * behind, blends[i].green, 0);
    }
    draw(SQUARE "blend add\n affector SoftEdges { }");
    assert_drawn(0, 0, 1, 1, 1);
}

static void near_fade_rises_between_its_distances(void **state)
{
    (void)state;
    mote_effect *effect =
        start("", SQUARE "blend add\n affector NearFade { nearest 2\n distance 10 }");
    canvas->camera = mote_camera_look_at((float[]){0, 0, 4}, (float[]){0, 0, 0}, 45, 1);
    show(effect);
    assert_drawn(0, 0, 0.25F, 0.25F, 0.25F);
}

static void erode_goes_from_whole_to_gone_behind_an_edge(void **state)
{
    (void)state;
    mote_effect *effect =
        start("", SQUARE "param gone = 0\n affector Erode { amount = gone\n softness 0\n"
                         "edge_width 0.25\n edge_colour 3 0 0\n pattern = floor(uv.x * 4) / 4 }");
    show(effect);
    assert_drawn(-12, 0, 1, 1, 1);
    mote_effect_set_float(effect, "gone", 0.5F);
    show(effect);
    assert_drawn(-4, 0, 0, 0, 0);
    assert_drawn(4, 0, 2, 0.5F, 0.5F);
    assert_drawn(12, 0, 1, 1, 1);
    mote_effect_set_float(effect, "gone", 1);
    show(effect);
    assert_drawn(12, 0, 0, 0, 0);
}

static void fresnel_follows_the_angle_to_the_eye(void **state)
{
    (void)state;
    draw(SQUARE "blend add\n billboard_type free\n"
                "on spawn { orientation = quaternion(vec3(0, 1, 0), 60) }\n"
                "affector Fresnel { power 2\n centre 0.2\n rim_colour 4 0 0 }");
    assert_drawn(0, 0, 0.8F, 0.4F, 0.4F);
}

static void lit_takes_the_light_of_the_side_that_is_seen(void **state)
{
    (void)state;
    static const char leaf[] = SQUARE "billboard_type free\n affector Lit { %s }\n"
                                      "on spawn { orientation = quaternion(vec3(0, 1, 0), 180) }";
    const mote_scene in_front = {.sun_direction = {0, 0, 1}, .sun_colour = {2, 1, 0}};
    const mote_scene behind = {.sun_direction = {0, 0, -1}, .sun_colour = {2, 1, 0}};
    mote_effect *effect = start("", scratch_format(leaf, "translucency 0.25"));
    assert_ok(mote_renderer_set_scene(canvas->renderer, &in_front));
    show(effect);
    assert_drawn(0, 0, 2, 1, 0);
    assert_ok(mote_renderer_set_scene(canvas->renderer, &behind));
    show(effect);
    assert_drawn(0, 0, 0.5F, 0.25F, 0);

    effect = start("", scratch_format(leaf, "roundness 1"));
    assert_ok(mote_renderer_set_scene(
        canvas->renderer, &(mote_scene){.sun_direction = {1, 0, 0}, .sun_colour = {1, 1, 1}}));
    show(effect);
    assert_true(canvas_float_pixel(15, 0).channels[0] > 0.9F);
    assert_drawn(-16, 0, 0, 0, 0);
}

static void on_a_linear_target_lit_multiplies_linear_light(void **state)
{
    (void)state;
    const float grey = 0.2159F; /* 128 of 255, decoded */
    mote_effect *effect = start(
        "", SQUARE "blend opaque\n on spawn { colour = vec3(128 / 255) }\n"
                   "affector Lit { }\n param lamp = vec3(0)\n"
                   "particle_system Lamp {\n renderer light\n" BURST(
                       1) "on spawn, update { position.z = 1000; size = 1e6; colour = lamp } }");
    assert_ok(mote_renderer_set_conventions(canvas->renderer,
                                            &(mote_conventions){.colours = MOTE_COLOURS_LINEAR}));
    assert_ok(mote_renderer_set_scene(canvas->renderer, &(mote_scene){.ambient = {16, 2, 0.5F}}));
    show(effect);
    assert_drawn(0, 0, 16 * grey, 2 * grey, 0.5F * grey);
    assert_ok(mote_renderer_set_scene(canvas->renderer, &(mote_scene){.sun_direction = {0, 1, 0}}));
    assert_ok(mote_effect_set(effect, "lamp", (float[]){2, 256.0F / 255, 0}, 3));
    show(effect);
    assert_drawn(0, 0, 2 * grey, 2 * grey * grey, 0);
}

static void distortion_shifts_the_picture_by_the_alpha(void **state)
{
    (void)state;
    draw(SQUARE WALL "blend alpha\n on pixel { pixel.a = 0.5 }\n"
                     "affector Distortion { amount 0.25\n direction 1 0 }");
    assert_drawn(0, 0, 40.5F / 64, 0, 0);
}

static void pan_slides_and_repeats_the_image_without_a_seam(void **state)
{
    (void)state;
    show(start(WIDE_STRIPES, SQUARE "material Stripes\n affector Pan { speed 1.125 0 }"));
    assert_drawn(-12, 0, 1, 1, 1);
    assert_drawn(-8, 0, 1, 1, 1);
    assert_drawn(-7, 0, 1, 0, 0);
    assert_drawn(4, 0, 0, 1, 0);
}

static void a_decal_paints_the_scene_in_its_box(void **state)
{
    (void)state;
    static const char decal[] =
        BURST(1) WALL "renderer mesh\n mesh Cube\n material Stripes\n affector Decal { }\n"
                      "on spawn { position.z = %d; scale = vec3(32, 8, 16)\n"
                      "orientation = quaternion(vec3(1, 0, 0), 90) }\n"
                      "on pixel { pixel.b = uv.y }";
    show(start(WIDE_STRIPES, scratch_format(decal, -10)));
    assert_drawn(-4, 3, 0, 1, 4.5F / 16);
    assert_drawn(0, 10, 32.5F / 64, 0, 0);
    show(start(WIDE_STRIPES, scratch_format(decal, 0)));
    assert_drawn(0, 0, 32.5F / 64, 0, 0);
}

static void a_decal_shows_from_inside_its_box(void **state)
{
    (void)state;
    mote_effect *effect = start(
        "", BURST(1) WALL "renderer mesh\n mesh Cube\n blend alpha\n affector Decal { }\n"
                          "on spawn { position.z = -10; scale = 80; colour = vec3(0, 1, 0) }");
    canvas->camera = mote_camera_look_at((float[]){0, 0, 4}, (float[]){0, 0, 0}, 45, 1);
    show(effect);
    assert_drawn(0, 0, 0, 1, 0);
}

static void a_decal_is_lit_where_it_lies(void **state)
{
    (void)state;
    /* The lamp reaches the wall, and none of the box's faces. */
    mote_effect *effect = start(
        "", BURST(1) WALL
        "renderer mesh\n mesh Cube\n blend alpha\n"
        "on spawn { position.z = -10; scale = 40\n"
        "orientation = quaternion(vec3(1, 0, 0), 90) }\n"
        "affector Decal { }\n affector Lit { }\n"
        "particle_system Lamp {\n renderer light\n" BURST(
            1) "on spawn { position = vec3(0.5, 0.5, -6); size = 8; colour = vec3(0, 1, 0) } }");
    const mote_scene sunlit = {.sun_direction = {0, 0.6F, 0.8F}, .sun_colour = {1, 0, 0}};
    assert_ok(mote_renderer_set_scene(canvas->renderer, &sunlit));
    show(effect);
    assert_drawn(0, 0, 0.8F, 0.75F * 0.75F, 0);
}

static void distortion_leaves_a_transparent_target_clear(void **state)
{
    (void)state;
    mote_effect *effect = start("", SQUARE "blend alpha\n affector Distortion { }");
    assert_true(canvas_renew(canvas, &(mote_renderer_desc){.transparent = true}));
    show(effect);
    assert_floats(canvas_float_pixel(0, 0).channels, 4, 0, 0, 0, 0);
}

static void material_at_keeps_to_the_cell(void **state)
{
    (void)state;
    show(start(STRIPES("size 4 4\n frames 4", "frame"),
               SQUARE "material Stripes\n on pixel { pixel = material_at(vec2(1, 0.5)) }"));
    assert_drawn(0, 0, 1, 0, 0);
}

static void frames_blend_into_the_next_and_the_last_into_the_first(void **state)
{
    (void)state;
    mote_effect *effect = start(STRIPES("size 4 4\n frames 4", "frame"), SQUARE
                                "material Stripes\n frame_blend true\n param at = 1.25\n"
                                "on spawn { frame = at }\n on update { frame = at }\n"
                                "on pixel { if uv.y > 0.75 { pixel = material_at(vec2(0.5)) } }");
    show(effect);
    assert_drawn(0, 0, 0, 0.75F, 0.25F);
    assert_drawn(0, -12, 0, 0.75F, 0.25F);
    mote_effect_set_float(effect, "at", -0.5F);
    show(effect);
    assert_drawn(0, 0, 1, 0.5F, 0.5F);
}

static void samples_clamp_or_repeat_and_use_mipmaps(void **state)
{
    (void)state;
    show(start(WIDE_STRIPES,
               SQUARE "on pixel {\n"
                      "    pixel = sample(Stripes, uv + vec2(1, 0))\n"
                      "    if uv.y > 0.33 { pixel = sample_tiled(Stripes, uv + vec2(1, 0)) }\n"
                      "    if uv.y > 0.66 { pixel = sample_tiled(Stripes, uv * 64) }\n"
                      "}"));
    assert_drawn(-12, 12, 1, 1, 1);
    assert_drawn(-12, 0, 1, 0, 0);
    assert_float_equal(canvas_float_pixel(-12, -12).channels[2], 0.5F, 0.01F);
}

static void a_tiled_sample_has_no_seam_where_its_coordinates_jump(void **state)
{
    (void)state;
    show(start(WIDE_STRIPES,
               SQUARE "on pixel {\n"
                      "pixel = sample_tiled(Stripes, vec2(uv.x > 0.53 ? 2.1 : 0.1, uv.y)) }"));
    assert_drawn(0, 0, 1, 0, 0);
    assert_drawn(1, 0, 1, 0, 0);
}

static void a_ribbon_interpolates_floats_and_keeps_ints_whole(void **state)
{
    (void)state;
    draw(BURST(2) "renderer ribbon\n attribute heat = id * 8\n attribute int big = id * 1000003\n"
                  "on spawn { position.x = id * 32 - 16; size = 16 }\n"
                  "on pixel { pixel = vec3(heat, step(6, heat), (big + int(uv.x)) % 1000) }");
    assert_drawn(0, 0, 4.125F, 0, 3);
    assert_drawn(12, 0, 7.125F, 1, 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        HOST_TEST(handlers_run_in_file_order_and_are_switched_with_their_owner),
        HOST_TEST(an_emitters_code_draws_only_its_own_particles),
        HOST_TEST(vertex_code_moves_what_pixel_code_sees),
        HOST_TEST(tangents_follow_u_and_v),
        HOST_TEST(soft_edges_fade_every_kind_of_blending),
        HOST_TEST(near_fade_rises_between_its_distances),
        HOST_TEST(erode_goes_from_whole_to_gone_behind_an_edge),
        HOST_TEST(fresnel_follows_the_angle_to_the_eye),
        HOST_TEST(lit_takes_the_light_of_the_side_that_is_seen),
        HOST_TEST(on_a_linear_target_lit_multiplies_linear_light),
        HOST_TEST(distortion_shifts_the_picture_by_the_alpha),
        HOST_TEST(pan_slides_and_repeats_the_image_without_a_seam),
        HOST_TEST(a_decal_paints_the_scene_in_its_box),
        HOST_TEST(a_decal_shows_from_inside_its_box),
        HOST_TEST(a_decal_is_lit_where_it_lies),
        HOST_TEST(distortion_leaves_a_transparent_target_clear),
        HOST_TEST(material_at_keeps_to_the_cell),
        HOST_TEST(frames_blend_into_the_next_and_the_last_into_the_first),
        HOST_TEST(samples_clamp_or_repeat_and_use_mipmaps),
        HOST_TEST(a_tiled_sample_has_no_seam_where_its_coordinates_jump),
        HOST_TEST(a_ribbon_interpolates_floats_and_keeps_ints_whole),
    };
    return cmocka_run_group_tests(tests, start_graphics, stop_graphics);
}
