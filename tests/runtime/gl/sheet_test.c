/* A turned particle shows its own cell of a sheet, and no other. */
#include "tests/support/canvas.h"
#include "tests/support/materials.h"

#include <math.h>

enum { COLUMNS = 3, ROWS = 2, FRAME = 4 };

/* Cells of 20 by 12 texels, which no mipmap divides evenly. One is green from edge to edge, and
 * brighter at its top left; the rest are magenta. Alone is that one cell as a whole image. */
static const char images[] =
    "function green(vec2 at) { return vec4(0, at.x < 0.5 and at.y < 0.5 ? 1 : 0.5, 0, 1) }\n"
    "image Alone { size 20 12\n pixel = green(uv) }\n"
    "image Cells { size 60 24\n let at = uv * vec2(3, 2) - 1\n"
    "pixel = at.x > 0 and at.x < 1 and at.y > 0 ? green(at) : vec4(1, 0, 1, 1) }\n";

static const char flipbook[] = "vertex_program_ref randomParticle_vp {\n"
                               "param_named numTilesU float 3\nparam_named numTilesV float 2 }\n";

static const mote_material *textured(const char *image, const char *in_pass, const char *in_unit)
{
    char script[1024];
    snprintf(script, sizeof script,
             "%smaterial M { technique { pass {\nlighting off\n%s\n"
             "texture_unit {\ntexture %s\n%s\n} } } }",
             images, in_pass, image, in_unit);
    const struct checked_material checked = check_script(script, "M");
    assert_string_equal(checked.warnings, "");
    return checked.material;
}

static void start_cell(struct scene *scene, const mote_material *material)
{
    scene_start(scene, material);
    if (material->passes[0]->flipbook != MOTE_FLIPBOOK_NONE) {
        scene->instances[0].colour[0] = 255 * (2 * FRAME + 1) / (2 * COLUMNS * ROWS);
        return;
    }
    scene->billboard.sheet_columns = COLUMNS;
    scene->billboard.sheet_rows = ROWS;
    scene->instances[0].frame = FRAME;
}

static void expect_only_green(struct canvas *canvas, const struct scene *scene)
{
    const mote_instance *instance = scene->instances;
    canvas_clear(canvas, BLACK);
    canvas_draw(canvas, &scene->batch);
    assert_true(canvas_ink(canvas) > 0.7F * instance->size[0] * instance->size[1]);
    for (size_t y = 0; y < CANVAS_SIDE; y++)
        for (size_t x = 0; x < CANVAS_SIDE; x++)
            if (canvas->pixels[y][x][0] > 4)
                fail_msg("%d of another cell at %g degrees, size %g by %g", canvas->pixels[y][x][0],
                         instance->rotation, instance->size[0], instance->size[1]);
}

static void no_turn_size_or_sampler_shows_another_cell(void **state)
{
    static const char *const units[] = {
        "", "filtering none", "filtering trilinear\ntex_address_mode clamp",
        "tex_address_mode mirror\nmipmap_bias 2", "filtering anisotropic\nmax_anisotropy 8"};
    static const float sizes[][2] = {{40, 40}, {40, 12}, {9, 9}, {4, 4}};
    static const float turns[] = {1, 45, 90, -200};
    struct canvas *canvas = canvas_for(state);
    for (size_t i = 0; i < 2 * COUNT_OF(units); i++) {
        struct scene scene;
        start_cell(&scene, textured("Cells", i % 2 ? flipbook : "", units[i / 2]));
        for (size_t k = 0; k < 2 * COUNT_OF(sizes) * COUNT_OF(turns); k++) {
            scene.billboard.rotate_vertices = k % 2;
            memcpy(scene.instances[0].size, sizes[k / 2 % COUNT_OF(sizes)], sizeof *sizes);
            scene.instances[0].rotation = turns[k / 2 / COUNT_OF(sizes)];
            expect_only_green(canvas, &scene);
        }
    }
}

/* Within the ellipse that the quad holds, which is all that a turned texture always shows. */
static void a_cell_turns_as_it_would_if_it_were_the_whole_texture(void **state)
{
    struct canvas *canvas = canvas_for(state);
    struct scene scenes[2];
    scene_start(&scenes[0], textured("Alone", "", "filtering none"));
    start_cell(&scenes[1], textured("Cells", "", "filtering none"));
    for (int turn = 30; turn < 360; turn += 100) {
        static struct canvas pictures[2];
        for (size_t i = 0; i < 2; i++) {
            memcpy(scenes[i].instances[0].size, (float[]){48, 24}, sizeof(float[2]));
            scenes[i].instances[0].rotation = (float)turn;
            scenes[i].billboard.centre[1] = 0.5F;
            canvas_clear(canvas, BLACK);
            canvas_draw(canvas, &scenes[i].batch);
            pictures[i] = *canvas;
        }
        size_t differences = 0;
        for (int y = 0; y < 24; y++)
            for (int x = -24; x < 24; x++)
                differences +=
                    hypot(x / 2.0, y - 12) < 11 &&
                    canvas_pixel(&pictures[0], x, y)[1] != canvas_pixel(&pictures[1], x, y)[1];
        /* In software, SDL rounds each corner to a pixel and to a texel. */
        assert_in_range(differences, 0, canvas->kind == CANVAS_SOFTWARE ? 60 : 2);
    }
}

static void a_turned_particle_changes_no_other_in_its_batch(void **state)
{
    struct canvas *canvas = canvas_for(state);
    struct scene scene;
    start_cell(&scene, textured("Cells", "", ""));
    canvas_draw(canvas, &scene.batch);
    static struct canvas alone;
    alone = *canvas;
    scene.batch.count = 2;
    scene.instances[1] = (mote_instance){.position = {500, 0, 0}, .size = {1, 1}, .rotation = 9};
    canvas_clear(canvas, BLACK);
    canvas_draw(canvas, &scene.batch);
    assert_memory_equal(alone.pixels, canvas->pixels, sizeof alone.pixels);
}

static void a_hosts_quad_keeps_half_a_texel_within_its_cell(void **state)
{
    (void)state;
    const mote_camera camera = mote_camera_flat(-32, 32, -32, 32);
    struct scene scene;
    mote_vertex quad[4];
    start_cell(&scene, textured("Cells", "", ""));
    for (int is_turned = 0; is_turned < 2; is_turned++) {
        scene.instances[0].rotation = is_turned ? 45 : 0;
        assert_int_equal(mote_batch_quads(&scene.batch, &camera, 64, quad), 1);
        for (size_t i = 0; i < 4; i++) {
            const double margin = is_turned ? 0.5 : 0;
            assert_near(60 * quad[i].uv[0], i % 2 ? 40 - margin : 20 + margin, 1e-4);
            assert_near(24 * quad[i].uv[1], i / 2 ? 24 - margin : 12 + margin, 1e-4);
        }
    }
    /* Anticlockwise, the top left corner goes to the left. */
    assert_near(quad[0].position[0], -16 * sqrt(2), 1e-4);
    assert_near(quad[0].position[1], 0, 1e-4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ALL_TESTS(no_turn_size_or_sampler_shows_another_cell),
        ALL_TESTS(a_cell_turns_as_it_would_if_it_were_the_whole_texture),
        ALL_TESTS(a_turned_particle_changes_no_other_in_its_batch),
        cmocka_unit_test(a_hosts_quad_keeps_half_a_texel_within_its_cell),
    };
    return cmocka_run_group_tests(tests, start_graphics, stop_graphics);
}
