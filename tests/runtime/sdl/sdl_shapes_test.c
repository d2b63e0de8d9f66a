/* Meshes, free quads, strips and blends on an SDL_Renderer, from scripts. */
#include "tests/support/canvas.h"
#include "tests/support/host.h"

#include <string.h>

/* Red above green on the left, and blue above yellow on the right. */
#define QUARTERS                                                              \
    "material Quarters }\n image Quarters { size 32 32\n"                     \
    "pixel = uv.x < 0.5 ? (uv.y < 0.5 ? vec4(1, 0, 0, 1) : vec4(0, 1, 0, 1))" \
    " : (uv.y < 0.5 ? vec4(0, 0, 1, 1) : vec4(1, 1, 0, 1)) }\n abstract particle_system Rest {"

static mote_status draw(struct canvas *canvas, const char *body)
{
    mote_effect *effect = host_start(body);
    host_step(effect, 1, 0.1F);
    const mote_status status = mote_renderer_draw(canvas->renderer, effect, &canvas->camera);
    canvas_read(canvas);
    return status;
}

static void a_mesh_is_scaled_and_then_turned(void **state)
{
    (void)state;
    struct canvas *canvas = canvas_open(CANVAS_SOFTWARE, NULL);
    assert_ok(draw(canvas, "renderer mesh\n mesh Cube\n" BURST(
                               1) "on spawn { colour = vec3(0, 1, 0); scale = vec3(40, 10, 10); "
                                  "orientation = quaternion(vec3(0, 0, 1), 90) }"));
    assert_colour(canvas, 0, 18, GREEN);
    assert_int_equal(canvas_ink(canvas), 400);
}

static void nearer_meshes_and_nearer_faces_hide_the_rest(void **state)
{
    (void)state;
    struct canvas *canvas = canvas_open(CANVAS_SOFTWARE, NULL);
    assert_ok(draw(canvas, "renderer mesh\n mesh Cube\n blend opaque\n" BURST(
                               2) "on spawn { position.z = -50 * id; scale = 20 + 20 * id; colour "
                                  "= vec3(1 - id) }\n" QUARTERS));
    assert_colour(canvas, -5, 5, RED);
    assert_colour(canvas, 5, -5, YELLOW);
}

static void a_mirrored_mesh_keeps_its_front(void **state)
{
    (void)state;
    struct canvas *canvas = canvas_open(CANVAS_SOFTWARE, NULL);
    assert_ok(draw(
        canvas,
        "renderer mesh\n mesh Disc\n material Front\n" BURST(
            3) "on spawn { position.x = 20 * id - 20; scale = vec3(id == 1 ? -10 : 10, 10, 10)\n"
               "orientation = quaternion(vec3(1, 0, 0), id == 2 ? -90 : 90) } }\n"
               "material Front { technique { pass { cull_hardware clockwise } } }\n"
               "abstract particle_system Rest {"));
    assert_colour(canvas, -20, 2, WHITE);
    assert_colour(canvas, 0, 2, WHITE);
    assert_colour(canvas, 20, 2, BLACK);
}

static void a_free_quad_shows_its_back(void **state)
{
    (void)state;
    struct canvas *canvas = canvas_open(CANVAS_SOFTWARE, NULL);
    assert_ok(draw(
        canvas,
        "billboard_type free\n" BURST(
            1) "on spawn { size = 32; orientation = quaternion(vec3(0, 1, 0), 180) }\n" QUARTERS));
    assert_colour(canvas, -8, 8, BLUE);
    assert_colour(canvas, 8, -8, GREEN);
}

static void an_image_repeats_along_a_tiled_strip(void **state)
{
    (void)state;
    struct canvas *canvas = canvas_open(CANVAS_SOFTWARE, NULL);
    assert_ok(draw(canvas, "renderer ribbon\n ribbon_uv tile 20\n" BURST(
                               2) "on spawn { size = 16; position.x = 60 * id - 30 }\n" QUARTERS));
    for (int x = -25; x < 30; x += 20) {
        assert_colour(canvas, x, 4, RED);
        assert_colour(canvas, x + 10, -4, YELLOW);
    }
}

static void multiplying_fades_with_alpha(void **state)
{
    (void)state;
    struct canvas *canvas = canvas_open(CANVAS_SOFTWARE, NULL);
    canvas_clear(canvas, 0x808080);
    assert_ok(draw(canvas, "blend multiply\n" BURST(3) "on spawn { size = 10; position.x = 20 * id "
                                                       "- 20; colour = vec4(1, 0.5, 0, id / 2) }"));
    assert_colour(canvas, -20, 2, 0x808080);
    assert_colour(canvas, 0, 2, 0x806040);
    assert_colour(canvas, 20, 2, 0x804000);
}

static void pixel_code_is_skipped_and_that_is_said_once(void **state)
{
    (void)state;
    static const char body[] = "blend premultiplied\n" BURST(
        1) "on spawn { size = 10; colour = vec3(0, 0, 1) }\n on pixel { pixel = vec4(uv, 0, 1) }";
    struct canvas *canvas = canvas_open(CANVAS_SOFTWARE, NULL);
    mote_effect *effect = host_start(body);
    host_step(effect, 1, 0.1F);
    assert_int_equal(mote_renderer_draw(canvas->renderer, effect, &canvas->camera),
                     MOTE_ERROR_GRAPHICS);
    assert_non_null(strstr(SDL_GetError(), "'on pixel'"));
    canvas_read(canvas);
    assert_colour(canvas, 0, 2, BLUE);
    assert_ok(draw(canvas, body));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        HOST_TEST(a_mesh_is_scaled_and_then_turned),
        HOST_TEST(nearer_meshes_and_nearer_faces_hide_the_rest),
        HOST_TEST(a_mirrored_mesh_keeps_its_front),
        HOST_TEST(a_free_quad_shows_its_back),
        HOST_TEST(an_image_repeats_along_a_tiled_strip),
        HOST_TEST(multiplying_fades_with_alpha),
        HOST_TEST(pixel_code_is_skipped_and_that_is_said_once),
    };
    return cmocka_run_group_tests(tests, start_graphics, stop_graphics);
}
