/* mote render: HDR, the floor and the scene, and the preview block that can ask for them. */
#include "tests/support/pixels.h"

#include <stdlib.h>
#include <string.h>

/* A unit of the XY plane is 5 pixels, and the origin is at 50, 50. */
#define RULED " --eye 0,0,10 --fov 90 --size 100x100 "
#define FROM_ABOVE " --eye 0,10,10 --size 100x100 "

#define PAINTED(code) SOLID SQUARE("A", "", "on pixel { " code " }")
#define WITH_BLOCK(lines) SOLID SQUARE("A", "", "preview {\n" lines "\n}")

#define ONE(name, lines)                                                                      \
    "particle_system " name " {\nemitter Point {\nduration -1\nemission_rate 1\nvelocity 0\n" \
    "}\n" lines "\n}\n"

/* A wall at z = 1, which hides all that has x above 0. */
#define WALL_OBJ "v 0 -9 1\nv 9 -9 1\nv 9 9 1\nv 0 9 1\nf 1 2 3 4\n"
#define WALL_BLOCK "mesh Wall {\nsize 1 1\nvertex = vec3(9 * uv.x, 9 - 18 * uv.y, 1)\n}\n"

static struct outcome try_render(const char *script, const char *options)
{
    scratch_write("a.particle", script);
    return run_mote("render a.particle -o a.png --time 0.1 --cpu evaluator %s", options);
}

static struct bitmap render(const char *script, const char *options)
{
    const struct outcome outcome = try_render(script, options);
    assert_exit(outcome, 0);
    assert_string_equal(outcome.err, "");
    return bitmap_load("a.png");
}

static void assert_colour_near(const uint8_t *pixel, int colour, int slack)
{
    for (int i = 0; i < 3; i++)
        assert_near(pixel[i], colour >> (16 - 8 * i) & 255, slack);
}

/* Where green lies between blue and red, which fixes an orange's hue. */
static double hue_of(const uint8_t *pixel)
{
    return (double)(pixel[1] - pixel[2]) / (pixel[0] - pixel[2]);
}

static void layers_too_faint_for_8_bits_add_up(void **state)
{
    (void)state;
    static const char script[] =
        "particle_system A {\nquota 400\nblend add\nparticle_width 2\nparticle_height 2\n"
        "emitter Point {\nduration -1\nemission_rate 400\nvelocity 0\n}\n"
        "on pixel { pixel = vec3(0.001) }\n}\n";
    assert_colour_near(bitmap_pixel(render(script, RULED), 50, 50), 0x666666, 1);
    assert_colour_near(bitmap_pixel(render(script, "--hdr" RULED), 50, 50), 0x666666, 1);
}

static void hdr_changes_nothing_dim_and_exposure_spares_the_background(void **state)
{
    (void)state;
    static const char script[] = PAINTED("pixel = vec3(0.6, 0.4, 0.2)");
    struct bitmap picture = render(script, "--hdr" RULED);
    assert_int_equal(bitmap_colour(picture, 50, 50), 0x996633);
    assert_int_equal(bitmap_colour(picture, 56, 50), BLACK);

    picture = render(script, "--hdr --exposure 0.5 --background 1,1,0.4" RULED);
    assert_colour_near(bitmap_pixel(picture, 50, 50), 0x4c331a, 1);
    assert_int_equal(bitmap_colour(picture, 56, 50), 0xffff66);
}

static void bright_light_keeps_its_hue_and_blooms_alike_at_any_size(void **state)
{
    (void)state;
    static const char script[] = PAINTED("pixel = vec3(6, 2.4, 0)");
    assert_int_equal(bitmap_colour(render(script, RULED), 50, 50), 0xffff00);

    const struct bitmap small = render(script, "--hdr" RULED);
    const struct bitmap large = render(script, "--hdr" RULED "--size 700x700");
    assert_near(hue_of(bitmap_pixel(small, 50, 50)), 0.4, 0.01);
    assert_near(hue_of(bitmap_pixel(small, 57, 50)), 0.4, 0.02);
    assert_in_range(bitmap_pixel(small, 70, 50)[0], 2, 40);
    for (int x = 56; x < 70; x++) {
        assert_true(bitmap_pixel(small, x, 50)[0] > bitmap_pixel(small, x + 1, 50)[0]);
        assert_colour_near(bitmap_pixel(large, 7 * x + 3, 353), bitmap_colour(small, x, 50), 3);
    }

    const int glow = bitmap_pixel(small, 60, 50)[0];
    assert_near(bitmap_pixel(render(script, "--hdr --bloom 2" RULED), 60, 50)[0], 2 * glow, 2);
    assert_int_equal(bitmap_colour(render(script, "--hdr --bloom 0" RULED), 56, 50), BLACK);
}

static void a_glow_shows_on_a_transparent_background(void **state)
{
    (void)state;
    const struct bitmap picture =
        render(PAINTED("pixel = vec3(4, 0, 0)"), "--hdr --background transparent" RULED);
    assert_int_equal(bitmap_pixel(picture, 50, 50)[3], 255);
    assert_int_equal(bitmap_colour(picture, 58, 50), RED);
    assert_in_range(bitmap_pixel(picture, 58, 50)[3], 10, 200);
    assert_int_equal(bitmap_pixel(picture, 0, 0)[3], 0);
}

static void infinite_light_spoils_nothing_around_it(void **state)
{
    (void)state;
    /* Each layer multiplies the picture by 60,000, and the last takes it from itself. */
    const char *script = scratch_format(
        "%s%sparticle_system A {\nquota 20\nmaterial Times\nparticle_width 1\nparticle_height 1\n"
        "emitter Point {\nduration -1\nemission_rate 20\nvelocity 0\n}\n"
        "on pixel { pixel = vec3(6e4) }\n%s}\n",
        MATERIAL("Times", "scene_blend dest_colour zero\ndepth_write off"),
        MATERIAL("Less", "scene_blend one_minus_dest_colour one\ndepth_write off"),
        ONE("Half", "material Less\non spawn { size = 1; position.x = -0.5 }"));
    const struct bitmap picture = render(script, "--hdr --background 0.2,0.2,0.2" RULED);
    assert_colour_near(bitmap_pixel(picture, 51, 50), WHITE, 1);
    assert_colour_near(bitmap_pixel(picture, 2, 2), 0x333333, 2);
    assert_in_range(bitmap_pixel(picture, 58, 50)[0], 0x44, 0xf0);
}

static void the_floor_is_chequered_hides_what_is_below_and_fades_away(void **state)
{
    (void)state;
    static const char script[] = SOLID SQUARE("A", "", "");
    const struct bitmap picture =
        render(script, "--floor 0 --background 0,0,1" RULED "--eye 0,2,10");
    assert_near(find_colour(picture, RED).height, 5, 1);
    assert_int_equal(bitmap_colour(picture, 50, 40), BLUE);
    const int left = bitmap_pixel(picture, 46, 54)[1], right = bitmap_pixel(picture, 54, 54)[1];
    assert_in_range(abs(left - right), 3, 15);

    assert_near(find_colour(render(script, "--floor 0" RULED "--eye 0,-2,10"), RED).height, 10, 1);
}

static void pixel_code_finds_the_floor_to_a_thousandth_of_the_eyes_distance(void **state)
{
    (void)state;
    const struct bitmap picture = render(
        PAINTED("pixel = vec3(0, 0.5 + 10 * (scene_position.y + 3), 0)"), "--floor -3" FROM_ABOVE);
    const double error = (bitmap_pixel(picture, 50, 50)[1] / 255.0 - 0.5) / 10;
    assert_near(error, 0, 14.0 / 1000);
}

static void a_quad_that_lies_on_the_floor_shows_whole(void **state)
{
    (void)state;
    static const char script[] = SOLID SQUARE(
        "A", "",
        "billboard_type free\non spawn { size = 6; orientation = quaternion(vec3(1, 0, 0), -90) }");
    assert_int_equal(find_colour(render(script, "--floor 0" FROM_ABOVE), RED).area,
                     find_colour(render(script, FROM_ABOVE), RED).area);
}

static void light_particles_light_the_floor_and_the_scene(void **state)
{
    (void)state;
    scratch_write("wall.obj", WALL_OBJ);
    const struct bitmap picture = render(ONE("A", "renderer light\non spawn { size = 6; position = "
                                                  "vec3(0, 2, 3); colour = vec3(1, 0, 0) }"),
                                         "--floor 0 --scene wall.obj" FROM_ABOVE);
    const uint8_t *floor = bitmap_pixel(picture, 46, 70), *wall = bitmap_pixel(picture, 54, 44);
    const uint8_t *unlit = bitmap_pixel(picture, 10, 20);
    assert_true(floor[0] > floor[1] + 50 && wall[0] > wall[1] + 50);
    assert_true(unlit[0] > 0 && unlit[0] <= unlit[1]);
}

static void assert_half_hidden(struct bitmap picture)
{
    const struct patch square = find_colour(picture, RED);
    assert_int_equal(square.x, 45);
    assert_int_equal(square.width, 5);
    assert_true(bitmap_pixel(picture, 70, 50)[1] > 10);
}

static void a_blocks_lights_reach_the_effect_and_the_floor_alike(void **state)
{
    (void)state;
    static const char script[] =
        SOLID SQUARE("A", "",
                     "on pixel { pixel = 0.5 * lighting(vec3(0, 1, 0)) }\n"
                     "preview {\nfloor 0\nambient 0 0 0.4\nsun 2 1 0\nsun_direction 4 3 0\n}");
    const struct bitmap picture = render(script, FROM_ABOVE);
    assert_colour_near(bitmap_pixel(picture, 50, 47), 0x994d33, 1);
    assert_colour_near(bitmap_pixel(picture, 50, 56), 0x994d33, 20);
}

static void a_scene_file_may_have_any_name(void **state)
{
    (void)state;
    scratch_write("odd \"dir\\/$a\"} \\\n\xff.obj", WALL_OBJ);
    assert_half_hidden(render(SOLID SQUARE("A", "", ""), "--scene odd*/*.obj" RULED));
}

static void a_scene_file_finds_the_files_beside_it(void **state)
{
    (void)state;
    static const float corners[] = {0, -99, 1, 99, 0, 1, 0, 99, 1};
    scratch_write_bytes("set/data/wall.bin", corners, sizeof corners);
    scratch_write("set/wall.gltf",
                  "{\"asset\":{\"version\":\"2.0\"},\"scene\":0,\"scenes\":[{\"nodes\":[0]}],"
                  "\"nodes\":[{\"mesh\":0}],"
                  "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0}}]}],"
                  "\"accessors\":[{\"bufferView\":0,\"componentType\":5126,\"count\":3,"
                  "\"type\":\"VEC3\"}],\"bufferViews\":[{\"buffer\":0,\"byteLength\":36}],"
                  "\"buffers\":[{\"uri\":\"data/wall.bin\",\"byteLength\":36}]}");
    assert_half_hidden(render(SOLID SQUARE("A", "", ""), "--scene set/wall.gltf" RULED));
}

static void a_blocks_scene_is_a_mesh_block_or_a_file_beside_the_script(void **state)
{
    (void)state;
    assert_half_hidden(render(WALL_BLOCK WITH_BLOCK("scene Wall"), RULED));
    scratch_write("set/wall.obj", WALL_OBJ);
    scratch_write("set/b.particle", WITH_BLOCK("scene wall.obj"));
    assert_exit(run_mote("render set/b.particle -o b.png --time 0.1" RULED), 0);
    assert_half_hidden(bitmap_load("b.png"));
}

static void bad_scenes_and_options_are_explained(void **state)
{
    (void)state;
    static const struct {
        const char *options;
        int status;
        const char *message;
    } cases[] = {
        {"", 1, "a.particle:27:7: error"},
        {"--scene absent.obj", 1, "cannot read the scene 'absent.obj'"},
        {"--scene .", 1, "is not a mesh file"},
        {"--scene bad.glb", 1, "cannot use the mesh 'bad.glb'"},
        {"--hdr --no-hdr", 2, "do not go together"},
        {"--floor low", 2, "--floor needs a height"},
        {"--exposure 0", 2, "--exposure needs a number from 0.01 to 100"},
        {"--target 0,0,9", 2, "is at the point"},
    };
    scratch_write("bad.glb", "not a mesh");
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const struct outcome outcome =
            try_render(WITH_BLOCK("scene gone.obj\neye 0 0 9"), cases[i].options);
        assert_exit(outcome, cases[i].status);
        assert_contains(outcome.err, cases[i].message);
    }
    assert_false(scratch_exists("a.png"));
    assert_contains(run_mote("check a.particle").err, cases[0].message);

    const struct outcome outcome = try_render(WITH_BLOCK("scene gone.obj"), "--no-scene --bloom 2");
    assert_exit(outcome, 0);
    assert_string_equal(outcome.err,
                        "mote: warning: --exposure and --bloom do nothing without --hdr\n");
}

static void a_block_stands_for_the_options_which_override_it(void **state)
{
    (void)state;
    static const char plain[] = PAINTED("pixel *= 3");
    static const char staged[] =
        SOLID SQUARE("A", "",
                     "on pixel { pixel *= 3 }\npreview {\nhdr true\nfloor -1\neye 1 2 9\n"
                     "target 0 1 0\nfov 60\nbackground 0 0.2 0\nexposure 2\nbloom 0.5\n}");
    const struct region all = {0, 0, 100, 100};
    assert_true(
        bitmaps_match(render(staged, "--size 100x100"),
                      render(plain, "--size 100x100 --hdr --floor -1 --eye 1,2,9 --target 0,1,0 "
                                    "--fov 60 --background 0,0.2,0 --exposure 2 --bloom 0.5"),
                      all));
    assert_true(
        bitmaps_match(render(staged, "--no-hdr --no-floor --target 0,0,0 --background 0,0,0" RULED),
                      render(plain, RULED), all));
}

static void without_opengl_what_is_left_out_is_said_once(void **state)
{
    (void)state;
    const struct outcome outcome =
        try_render(PAINTED("pixel.g = 1"), "--no-gl --hdr --floor 0 --sheet 2x2" RULED);
    assert_exit(outcome, 0);
    assert_int_equal(count_lines(outcome.err), 2);
    assert_contains(outcome.err, "leaves out the floor and HDR");
    assert_contains(outcome.err, "cannot run 'on pixel'");
    assert_int_equal(find_colour(bitmap_load("a.png"), RED).area, 4 * 100);
}

static void meshes_have_smooth_edges(void **state)
{
    (void)state;
    const struct bitmap picture = render(
        WALL_BLOCK ONE("A", "renderer mesh\nmesh Wall\non spawn { position = vec3(0.1, 0, -1) }"),
        RULED);
    assert_colour_near(bitmap_pixel(picture, 50, 50), 0x808080, 1);
    assert_int_equal(bitmap_colour(picture, 51, 50), WHITE);
}

static void every_shape_is_framed_whatever_the_lights_and_the_floor(void **state)
{
    (void)state;
    static const char *const shapes[] = {
        "renderer mesh\nmesh Torus\non spawn { scale = vec3(90, 9, 30); position.x = 500\n"
        "orientation = quaternion(vec3(1, 0, 1), 70) }",
        "billboard_type free\non spawn { size = vec2(0.5, 0.1); orientation = quaternion(vec3(0, "
        "0, 1), 80) }",
        "renderer ribbon\nribbon_uv length\nemitter Point {\nvelocity 0\nemission_rate 60\n}\n"
        "on spawn { size = 1; position.x = id * 3 }",
    };
    for (size_t i = 0; i < sizeof shapes / sizeof *shapes; i++) {
        const struct bitmap picture =
            render(scratch_format(ONE("A", "quota 9\nblend opaque\n%s\n" ONE(
                                               "Lamp", "renderer light\non spawn { size = 1e4 }")),
                                  shapes[i]),
                   "--floor -100 --size 100x100");
        const struct patch seen = find_colour(picture, WHITE);
        assert_true(seen.width > 80 || seen.height > 80);
        assert_true(seen.x > 0 && seen.x + seen.width < 100);
        assert_true(seen.y > 0 && seen.y + seen.height < 100);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(layers_too_faint_for_8_bits_add_up),
        SCRATCH_TEST(hdr_changes_nothing_dim_and_exposure_spares_the_background),
        SCRATCH_TEST(bright_light_keeps_its_hue_and_blooms_alike_at_any_size),
        SCRATCH_TEST(a_glow_shows_on_a_transparent_background),
        SCRATCH_TEST(infinite_light_spoils_nothing_around_it),
        SCRATCH_TEST(the_floor_is_chequered_hides_what_is_below_and_fades_away),
        SCRATCH_TEST(pixel_code_finds_the_floor_to_a_thousandth_of_the_eyes_distance),
        SCRATCH_TEST(a_quad_that_lies_on_the_floor_shows_whole),
        SCRATCH_TEST(light_particles_light_the_floor_and_the_scene),
        SCRATCH_TEST(a_blocks_lights_reach_the_effect_and_the_floor_alike),
        SCRATCH_TEST(a_scene_file_may_have_any_name),
        SCRATCH_TEST(a_scene_file_finds_the_files_beside_it),
        SCRATCH_TEST(a_blocks_scene_is_a_mesh_block_or_a_file_beside_the_script),
        SCRATCH_TEST(bad_scenes_and_options_are_explained),
        SCRATCH_TEST(a_block_stands_for_the_options_which_override_it),
        SCRATCH_TEST(without_opengl_what_is_left_out_is_said_once),
        SCRATCH_TEST(meshes_have_smooth_edges),
        SCRATCH_TEST(every_shape_is_framed_whatever_the_lights_and_the_floor),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
