/* What the renderer gives a script's vertex and pixel code, and does with its results. */
#include "tests/support/gl_spy.h"
#include "tests/support/materials.h"
#include "tests/support/probe.h"

#include <math.h>

static const mote_shape shapes[] = {MOTE_SHAPE_FACING, MOTE_SHAPE_POINT_SPRITE, MOTE_SHAPE_RIBBON,
                                    MOTE_SHAPE_FREE,   MOTE_SHAPE_STRIP,        MOTE_SHAPE_MESH};

#define SPRITE "point_size 32\npoint_sprites on\n"
#define QUARTERS(lines) "texture_unit {\ntexture quarters.png\n" lines "\n}"
#define SAME_PIXEL "pixel = mote_material(); return true;"

static struct probe probe;

static void each_shape_gives_its_uv_position_and_normal(void **state)
{
    struct canvas *canvas = float_canvas_for(state);
    const mote_material *material = unlit("point_size 32");
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        probe_start(&probe, material, shapes[i]);
        probe.scene.billboard.sheet_columns = 4;
        probe.scene.instances[0].frame = probe.scene.instances[1].frame = 2;
        probe.scene.batch.model[12] = 4;
        probe.scene.batch.model[14] = 7;
        probe_show(canvas, &probe,
                   "gl_FragCoord.y < 32.0 ? mote_world_position() : "
                   "gl_FragCoord.y < 40.0 ? mote_normal() : vec3(mote_uv(), 0)");
        assert_shown(-3, -5, -2.5F, -4.5F, 7);
        assert_shown(0, 4, 0, 0, 1);
        assert_shown(-4, 11, 8.5F / 32, 4.5F / 32, 0);
    }
}

static void a_normal_is_on_the_side_of_the_eye_unless_it_is_a_meshs(void **state)
{
    static const mote_shape fixed[] = {MOTE_SHAPE_FREE, MOTE_SHAPE_STRIP, MOTE_SHAPE_MESH};
    struct canvas *canvas = float_canvas_for(state);
    const mote_material *material = unlit("cull_hardware none");
    for (size_t i = 0; i < COUNT_OF(fixed); i++) {
        /* Each is turned about X until its front faces (0, -0.6, -0.8). */
        probe_start(&probe, material, fixed[i]);
        probe.orientations[0] = (mote_orientation){{sqrtf(0.9F), 0, 0, sqrtf(0.1F)}};
        for (size_t end = 0; end < 2; end++)
            memcpy(probe.strip[end].normal, (float[]){0, -3, -4}, sizeof(float[3]));
        probe_show(canvas, &probe, "mote_normal()");
        const float side = fixed[i] == MOTE_SHAPE_MESH ? -1 : 1;
        assert_shown(3, 3, 0, 0.6F * side, 0.8F * side);
    }
}

static void the_view_leads_to_the_eye(void **state)
{
    struct canvas *canvas = float_canvas_for(state);
    probe_start(&probe, unlit("depth_check off"), MOTE_SHAPE_FACING);
    probe.scene.instances[0].position[2] = -8;
    probe_show(canvas, &probe, "mote_view().xyz * mote_view().w");
    assert_shown(9, 9, 0, 0, 8);

    canvas->camera = mote_camera_look_at((float[]){2, 0, 24}, (float[]){2, 0, 0}, 90, 1);
    probe_show(canvas, &probe, "mote_view().xyz * mote_view().w");
    assert_shown(9, -5, -9.5F, 4.5F, 32);
    probe_show(canvas, &probe, "length(mote_view().xyz)");
    assert_shown(9, -5, 1, 1, 1);
}

static void vertex_code_moves_points_and_sets_normals(void **state)
{
    struct canvas *canvas = float_canvas_for(state);
    const mote_material *material = unlit(SPRITE);
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        probe_start(&probe, material, shapes[i]);
        probe.shader.extra_count = probe.shader.uniform_count = 4;
        probe.extras[1] = probe.extras[5] = 8;
        probe.uniforms[2] = 3;
        probe_vertex_code(&probe, "world_position = mote_world_position() + mote_extra(0).xyz;\n"
                                  "world_position.z = mote_uv().x * 32.0 * mote_view().z;\n"
                                  "normal = vec3(-4, 0, 0) + mote_normal() * mote_uniforms[0].z;");
        probe_show(canvas, &probe, "gl_FragCoord.x < 32.0 ? mote_normal() : mote_world_position()");
        assert_shown(-4, 22, -0.8F, 0, 0.6F);
        assert_shown(4, 22, 4.5F, 22.5F, 20.5F);
    }
}

/* ---- Extras, uniforms and images ------------------------------------------------------------- */

#define FOUR_TIMES(text) text text text text

static void a_shader_may_have_the_most_of_everything(void **state)
{
    struct canvas *canvas = float_canvas_for(state);
    const mote_material *material = unlit(SPRITE FOUR_TIMES(QUARTERS("") "\n") QUARTERS(""));
    const mote_image *tan = quarters("texture tan.png")->passes[0]->units[0]->images[0];
    for (mote_shape shape = MOTE_SHAPE_FREE; shape <= MOTE_SHAPE_MESH; shape++) {
        probe_start(&probe, material, shape);
        probe.shader = (mote_shader){.extra_count = MOTE_MAX_EXTRAS,
                                     .uniform_count = MOTE_MAX_UNIFORMS,
                                     .image_count = MOTE_MAX_SHADER_IMAGES};
        for (size_t i = 0; i < COUNT_OF(probe.extras); i++)
            probe.extras[i] = (float)(i % MOTE_MAX_EXTRAS);
        probe.uniforms[MOTE_MAX_UNIFORMS - 1] = -5;
        probe.images[MOTE_MAX_SHADER_IMAGES - 1] = tan;
        probe_show(canvas, &probe,
                   "mote_extra(0).y + mote_extra(1).x + mote_extra(2).x + mote_extra(3).x +"
                   "mote_extra(4).x + mote_extra(5).x + mote_extra(6).x - mote_extra(7).w,"
                   "mote_uniforms[127].w * mote_lighting(vec3(0), mote_world_position()).r + "
                   "mote_scene_colour(vec2(0)).r,"
                   "texture(mote_images[7], vec2(0)).b * mote_material().r * sign(mote_scene().w)");
        GL(Clear)(GL_DEPTH_BUFFER_BIT);
        assert_shown(-8, 8, 1 + 4 + 8 + 12 + 16 + 20 + 24 - 31, -5, 0x40 / 255.0F);
    }
}

static void too_many_textures_are_refused(void **state)
{
    struct canvas *canvas = canvas_for(state);
    probe_start(&probe, unlit(FOUR_TIMES(QUARTERS("") "\n" QUARTERS("") "\n")), MOTE_SHAPE_FACING);
    probe.shader.image_count = MOTE_MAX_TEXTURES - 8 + 1;
    probe_pixel_code(&probe, SAME_PIXEL);
    assert_int_equal(canvas_try(canvas, &probe.scene.batch), MOTE_ERROR_GRAPHICS);
    assert_contains(SDL_GetError(), "over 13 textures");
}

static void a_ribbon_interpolates_only_its_smooth_extras(void **state)
{
    struct canvas *canvas = float_canvas_for(state);
    probe_start(&probe, unlit(" "), MOTE_SHAPE_RIBBON);
    probe.shader.extra_count = 8;
    probe.shader.smooth_extra_count = 4;
    memcpy(probe.extras, (float[]){0, 0, 0, 10, 5, 0, 0, 0, 0, 0, 0, 42, 7}, sizeof(float[13]));
    probe_show(canvas, &probe, "mote_extra(0).w, mote_extra(1).x, 0");
    assert_shown(-14, 12, 12.5F, 7, 0);
    assert_shown(12, -14, 38.5F, 7, 0);
}

/* All but the last are too thin to see. */
static void each_chunk_of_a_large_batch_has_its_own_arrays(void **state)
{
    enum { COUNT = QUADS_PER_CHUNK + 2 };
    static mote_instance instances[COUNT];
    static mote_heading headings[COUNT];
    static mote_orientation orientations[COUNT];
    static mote_strip_point strip[COUNT];
    static float extras[COUNT][4];
    struct canvas *canvas = float_canvas_for(state);
    for (mote_shape shape = MOTE_SHAPE_FREE; shape <= MOTE_SHAPE_STRIP; shape++) {
        probe_start(&probe, unlit(" "), shape);
        mote_batch *batch = &probe.scene.batch;
        for (size_t i = 0; i < batch->count; i++) {
            const size_t place = COUNT - batch->count + i;
            instances[place] = probe.scene.instances[i];
            headings[place] = probe.scene.headings[i];
            strip[place] = probe.strip[i];
            orientations[place] = (mote_orientation){{0, 0, 1, 0}};
            extras[place][0] = 9;
        }
        batch->count = COUNT;
        batch->instances = instances;
        batch->headings = headings;
        batch->orientations = orientations;
        batch->strip = strip;
        batch->extras = extras[0];
        probe.shader.extra_count = 4;
        probe_show(canvas, &probe, "mote_extra(0).x, mote_uv().x, 0");
        assert_shown(8, 0, 9, (shape == MOTE_SHAPE_FREE ? 7.5F : 24.5F) / 32, 0);
    }
}

static void images_are_clamped_or_tiled_and_have_mipmaps(void **state)
{
    struct canvas *canvas = float_canvas_for(state);
    probe_start(&probe, quarters(""), MOTE_SHAPE_FACING);
    probe.shader.image_count = 3;
    probe.shader.tiled_images = 2;
    probe.images[0] = probe.images[1] = quarters("")->passes[0]->units[0]->images[0];
    probe.images[2] = quarters("texture checks.png")->passes[0]->units[0]->images[0];
    probe_show(canvas, &probe,
               "texture(mote_images[0], vec2(1.25, 0.25)).g,"
               "texture(mote_images[1], vec2(1.25, 0.25)).g,"
               "round(10.0 * texture(mote_images[2], mote_uv() + 0.5 / 128.0).g)");
    assert_shown(0, 0, 1, 0, 5);
}

/* ---- The material ---------------------------------------------------------------------------- */

static void expect_the_same_picture(struct canvas *canvas)
{
    static uint8_t plain[sizeof canvas->pixels];
    canvas_clear(canvas, BLACK);
    canvas_draw(canvas, &probe.scene.batch);
    assert_true(canvas_ink(canvas) > 500);
    memcpy(plain, canvas->pixels, sizeof plain);
    probe_pixel_code(&probe, "pixel = (mote_material() + mote_material_at(mote_uv(), 0.0)) / 2.0;\n"
                             "return true;");
    canvas_clear(canvas, BLACK);
    canvas_draw(canvas, &probe.scene.batch);
    for (size_t i = 0; i < sizeof plain; i++)
        assert_near(((const uint8_t *)canvas->pixels)[i], plain[i], 2);
}

static void the_material_is_as_it_is_without_code(void **state)
{
    struct canvas *canvas = canvas_for(state);
    const mote_material *material = unlit(SPRITE QUARTERS("rotate 20\nscale 0.5 0.5"));
    for (size_t i = 0; i < 2 * COUNT_OF(shapes); i++) {
        probe_start(&probe, material, shapes[i / 2]);
        probe.scene.billboard.sheet_columns = 1 + i % 2;
        probe.scene.instances[0].frame = probe.scene.instances[1].frame = i % 2;
        probe.scene.instances[0].rotation += shapes[i / 2] == MOTE_SHAPE_FACING ? 30 : 0;
        paint(&probe.scene.instances[0], 0x80c0ff, 200);
        expect_the_same_picture(canvas);
    }
}

static void later_cells_wrap_past_the_last(void **state)
{
    static const uint32_t cells[] = {RED, GREEN, BLUE, YELLOW};
    struct canvas *canvas = canvas_for(state);
    probe_start(&probe, quarters(""), MOTE_SHAPE_FACING);
    probe.scene.billboard.sheet_columns = probe.scene.billboard.sheet_rows = 2;
    probe.scene.instances[0].frame = 1;
    probe.shader.uniform_count = 4;
    probe_pixel_code(&probe,
                     "pixel = mote_material_at(mote_uv(), mote_uniforms[0].x); return true;");
    for (int later = -1; later < 9; later++) {
        probe.uniforms[0] = (float)later;
        canvas_draw(canvas, &probe.scene.batch);
        assert_colour(canvas, 0, 0, cells[(1 + later) % 4]);
    }
}

static void a_uv_outside_follows_the_address_mode_but_stays_in_its_cell(void **state)
{
    static const struct {
        const char *lines;
        uint32_t sheet, colour;
    } cases[] = {
        {"tex_address_mode wrap", 1, RED},
        {"tex_address_mode clamp", 1, YELLOW},
        {"filtering bilinear", 2, RED},
    };
    struct canvas *canvas = canvas_for(state);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        probe_start(&probe, quarters(cases[i].lines), MOTE_SHAPE_FACING);
        probe.scene.billboard.sheet_columns = probe.scene.billboard.sheet_rows = cases[i].sheet;
        probe_pixel_code(&probe, "pixel = mote_material_at(vec2(1.25), 0.0); return true;");
        canvas_draw(canvas, &probe.scene.batch);
        assert_colour(canvas, 0, 0, cases[i].colour);
    }
}

/* ---- The result ------------------------------------------------------------------------------ */

static void a_pixel_is_kept_in_range_and_may_be_dropped(void **state)
{
    struct canvas *canvas = float_canvas_for(state);
    probe_start(&probe, unlit("alpha_rejection greater 100"), MOTE_SHAPE_FACING);
    probe.shader.uniform_count = 4;
    probe_pixel_code(&probe, "pixel = mote_uniforms[0]; return mote_uv().x < 0.5;");
    memcpy(probe.uniforms, (float[]){NAN, INFINITY, 3, 7}, sizeof(float[4]));
    canvas_draw(canvas, &probe.scene.batch);
    assert_memory_equal(canvas_float_pixel(-8, 0).channels, ((float[]){0, 65504, 3, 1}), 16);
    assert_colour(canvas, 8, 0, BLACK);
    memcpy(probe.uniforms, (float[]){-1, 2, 0, 0.5F}, sizeof(float[4]));
    canvas_draw(canvas, &probe.scene.batch);
    memcpy(probe.uniforms, (float[]){1, 1, 1, 0.25F}, sizeof(float[4]));
    canvas_draw(canvas, &probe.scene.batch);
    assert_memory_equal(canvas_float_pixel(-8, 0).channels, ((float[]){0, 2, 0, 0.5F}), 16);
}

static void a_linear_target_gets_the_hue_of_a_bright_pixel(void **state)
{
    struct canvas *canvas = float_canvas_for(state);
    mote_renderer_set_conventions(canvas->renderer,
                                  &(mote_conventions){.colours = MOTE_COLOURS_LINEAR});
    probe_start(&probe, unlit(" "), MOTE_SHAPE_FACING);
    probe_pixel_code(&probe, "pixel = vec4(4, 2, 0, 1); return true;");
    canvas_draw(canvas, &probe.scene.batch);
    assert_near(canvas_float_pixel(0, 0).channels[0], 4, 1e-3);
    assert_near(canvas_float_pixel(0, 0).channels[1], 4 * 0.21404, 1e-3);
}

static void a_product_fades_out_by_the_alpha_that_code_gives(void **state)
{
    struct canvas *canvas = canvas_for(state);
    mote_material material = *unlit("scene_blend modulate");
    mote_pass pass = *material.passes[0];
    pass.fades_to_white = true;
    material.passes = (const mote_pass *[]){&pass};
    probe_start(&probe, &material, MOTE_SHAPE_FACING);
    probe_pixel_code(&probe, "pixel = vec4(1, 0, 0.5, 0.5); return true;");
    canvas_clear(canvas, 0x808080);
    canvas_draw(canvas, &probe.scene.batch);
    assert_colour(canvas, 0, 0, 0x804060);
}

/* ---- Building -------------------------------------------------------------------------------- */

static void a_refused_shader_is_compiled_once(void **state)
{
    struct canvas *canvas = canvas_for(state);
    probe_start(&probe, unlit(" "), MOTE_SHAPE_FACING);
    probe_pixel_code(&probe, "return unheard_of;");
    assert_int_equal(canvas_submit(canvas, &probe.scene.batch), MOTE_ERROR_GRAPHICS);
    const struct gl_counts *counts = spy_on(canvas);
    SDL_ClearError();
    assert_int_equal(canvas_submit(canvas, &probe.scene.batch), MOTE_ERROR_GRAPHICS);
    assert_contains(SDL_GetError(), "unheard_of");
    assert_int_equal(counts->compiles, 0);
}

static void code_may_be_long_and_may_use_the_renderers_names(void **state)
{
    static char code[200000];
    struct canvas *canvas = canvas_for(state);
    probe_start(&probe, unlit(" "), MOTE_SHAPE_FACING);
    probe_pixel_code(&probe, "float TINT = 1.0, base = float(4 %2); pixel = vec4(base, TINT, 0, 1);"
                             "return true;");
    snprintf(code, sizeof code, "%190000s", probe.pixel_code);
    probe.shader.pixel_code = code;
    canvas_draw(canvas, &probe.scene.batch);
    assert_colour(canvas, 0, 0, GREEN);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GL_TESTS(each_shape_gives_its_uv_position_and_normal),
        GL_TESTS(a_normal_is_on_the_side_of_the_eye_unless_it_is_a_meshs),
        INSTANCED_TESTS(the_view_leads_to_the_eye),
        GL_TESTS(vertex_code_moves_points_and_sets_normals),
        INSTANCED_TESTS(a_shader_may_have_the_most_of_everything),
        CANVAS_TEST(a_shader_may_have_the_most_of_everything, BUFFERS),
        CANVAS_TEST(too_many_textures_are_refused, QUADS),
        CANVAS_TEST(a_ribbon_interpolates_only_its_smooth_extras, QUADS),
        CANVAS_TEST(a_ribbon_interpolates_only_its_smooth_extras, BUFFERS),
        CANVAS_TEST(each_chunk_of_a_large_batch_has_its_own_arrays, QUADS),
        CANVAS_TEST(images_are_clamped_or_tiled_and_have_mipmaps, QUADS),
        GL_TESTS(the_material_is_as_it_is_without_code),
        GL_TESTS(later_cells_wrap_past_the_last),
        CANVAS_TEST(a_uv_outside_follows_the_address_mode_but_stays_in_its_cell, QUADS),
        CANVAS_TEST(a_pixel_is_kept_in_range_and_may_be_dropped, QUADS),
        CANVAS_TEST(a_linear_target_gets_the_hue_of_a_bright_pixel, QUADS),
        CANVAS_TEST(a_product_fades_out_by_the_alpha_that_code_gives, QUADS),
        CANVAS_TEST(a_refused_shader_is_compiled_once, QUADS),
        CANVAS_TEST(code_may_be_long_and_may_use_the_renderers_names, QUADS),
    };
    return cmocka_run_group_tests(tests, start_graphics, stop_graphics);
}
