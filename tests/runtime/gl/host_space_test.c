/* An effect gives the same picture whatever the host's axes and its scale, and takes a tint. */
#include "tests/support/canvas.h"
#include "tests/support/host.h"

#define SPRAY                                                                          \
    "material Card\n"                                                                  \
    "emitter Box { burst 6\n width 4\n height 2\n depth 4\n angle 60\n velocity 3 }\n" \
    "on spawn { size = vec2(1.2, 2); colour = vec4(random(), random(), 1, 1) }\n"
#define TUMBLED "on spawn { orientation = normalize(vec4(0.3, 0.5, random(), 1)) }\n"

static const char materials[] =
    "image Arrow { size 8 8\n pixel = vec4(uv, uv.x < 0.5 ? 1 : 0.2, 1) }\n"
    "material Card { technique { pass { lighting off\n scene_blend alpha_blend\n depth_write off\n"
    " point_size 2\n point_size_attenuation on 0 0 1\n point_sprites on\n"
    " texture_unit { texture Arrow } } } }\n"
    "material Stone { technique { pass { lighting off\n cull_hardware clockwise } } }\n"
    "particle_system Floor { material Stone\n renderer mesh\n mesh Cube\n quota 1\n"
    " emitter Point { burst 1\n velocity 0\n position 0 -1 0\n colour 0.3 0.3 0.3 }\n"
    " on spawn { scale = vec3(9, 1, 9) } }\n";

struct world {
    mote_conventions conventions;
    float scale;
};

static const struct world plain = {.scale = 1};
static const struct world worlds[] = {
    {{.up = MOTE_UP_Z}, 1},
    {{.handedness = MOTE_HANDEDNESS_LEFT}, 1},
    {{.handedness = MOTE_HANDEDNESS_LEFT, .up = MOTE_UP_Z}, 8},
    {.scale = 0.125F},
};

/* A point that is given as in the plain world, where the effects stand at 3, 1, 2. */
static void locate(const struct world *world, float x, float y, float z, float point[3])
{
    const bool is_z_up = world->conventions.up == MOTE_UP_Z;
    const bool is_left_handed = world->conventions.handedness == MOTE_HANDEDNESS_LEFT;
    point[0] = 3 + x * world->scale;
    point[is_z_up ? 2 : 1] = 1 + y * world->scale;
    point[is_z_up ? 1 : 2] = (2 + z * world->scale) * (is_z_up == is_left_handed ? 1.0F : -1.0F);
}

static mote_effect *start_in(const struct world *world, const char *system)
{
    mote_effect_desc desc = {0};
    locate(world, 0, 0, 0, desc.transform.position);
    mote_effect *effect = host_effect(mote_library_program(host_library(), system), &desc);
    assert_ok(mote_effect_set_conventions(effect, &world->conventions));
    assert_ok(mote_effect_set_scale(effect, world->scale));
    host_step(effect, 2, 0.2F);
    return effect;
}

static void draw_in(struct canvas *canvas, const struct world *world, mote_effect *const *effects,
                    size_t count)
{
    float eye[3], target[3];
    locate(world, 4, 5, 7, eye);
    locate(world, 0, 0.5F, 0, target);
    const mote_camera camera = mote_camera_look_at_with(eye, target, 45, 1, &world->conventions);
    mote_draw_list *list = mote_draw_list_create(NULL);
    canvas_clear(canvas, BLACK);
    assert_ok(mote_draw_list_set_conventions(list, &world->conventions));
    assert_ok(mote_draw_list_build(list, effects, count, &camera));
    assert_ok(mote_renderer_draw_list(canvas->renderer, list, &camera));
    mote_draw_list_destroy(list);
    canvas_read(canvas);
}

static void draw_on_floor(struct canvas *canvas, const struct world *world)
{
    draw_in(canvas, world, (mote_effect *[]){start_in(world, "Floor"), start_in(world, "Test")}, 2);
}

static void expect_one_picture(struct canvas *canvas, const char *body)
{
    enum { LEAST_SHOWN = 100, MOST_ROUNDED = 4 };
    static struct canvas expected;
    host_load(scratch_format("%sparticle_system Test {\n%s\n}", materials, body));
    draw_in(canvas, &plain, (mote_effect *[]){start_in(&plain, "Floor")}, 1);
    expected = *canvas;
    draw_on_floor(canvas, &plain);
    if (canvas_differences(canvas, &expected) < LEAST_SHOWN)
        fail_msg("too little shows of: %s", body);
    expected = *canvas;
    for (size_t i = 0; i < COUNT_OF(worlds); i++) {
        draw_on_floor(canvas, &worlds[i]);
        const size_t count = canvas_differences(canvas, &expected);
        if (count > MOST_ROUNDED)
            fail_msg("%zu pixels differ in world %zu with: %s", count, i, body);
    }
}

static void each_shape_looks_the_same_in_every_world(void **state)
{
    static const char *const shapes[] = {
        "sorted true\n accurate_facing true\n on spawn { rotation = 30 }",
        "local_space true\n sorted true\n billboard_origin top_left",
        "billboard_type oriented_common\n common_direction 1 2 3",
        "billboard_type oriented_self",
        "billboard_type perpendicular_common\n common_direction 0 1 0\n common_up_vector 0 0 1",
        "billboard_type perpendicular_self\n common_up_vector 0 0 1",
        "point_rendering true",
        "renderer ribbon",
        "renderer ribbon\n ribbon_facing self\n ribbon_uv length",
        ("billboard_type free\n" TUMBLED),
        ("renderer mesh\n mesh Cube\n material Stone\n" TUMBLED),
    };
    struct canvas *canvas = canvas_for(state);
    for (size_t i = 0; i < COUNT_OF(shapes); i++)
        expect_one_picture(canvas, scratch_format(SPRAY "%s", shapes[i]));
}

static void scripts_shade_the_same_in_every_world(void **state)
{
    static const char *const looks[] = {
        "affector SoftEdges { distance 3 }\n affector NearFade { distance 12 }\n"
        "on vertex { world_position.z += world_position.y * 0.5; normal.y += 1 }\n"
        "affector Lit { roundness 0.5 }\n"
        "particle_system Lamp { renderer light\n" BURST(
            1) " on spawn { size = vec2(4); position += vec3(1, 3, 2); colour = vec4(2, 0, 0, 1) } "
               "}",
        "renderer mesh\n mesh Cube\n on spawn { scale = vec3(2, 6, 3) }\n affector Decal {}\n"
        "on pixel { pixel.rgb *= lighting(normal) }",
        "local_space true\n"
        "on pixel { pixel.rgb = 0.5 + (cross(tangent, view) + bitangent) / 4 }",
    };
    struct canvas *canvas = canvas_for(state);
    for (size_t i = 0; i < COUNT_OF(looks); i++)
        expect_one_picture(canvas, scratch_format(SPRAY "%s", looks[i]));
}

static void expect_tinted(struct canvas *canvas, const char *pass, const char *code)
{
    host_load(scratch_format("image Cyan { pixel = vec4(0.5, 1, 1, 1) }\n"
                             "material M { technique { pass { scene_blend alpha_blend\n%s } } }\n"
                             "particle_system Test { material M\n" BURST(1) "%s }",
                             pass, code));
    mote_effect *effect = start_in(&plain, "Test");
    assert_ok(mote_effect_set_tint(effect, (float[]){0.5F, 1, 0, 0.5F}));
    canvas_clear(canvas, BLACK);
    assert_ok(mote_renderer_draw(canvas->renderer, effect, &canvas->camera));
    canvas_read(canvas);
    check_colour(canvas, 0, 0, 0x208000, pass, 0);
}

static void a_tint_shows_even_where_the_particles_colour_does_not(void **state)
{
    struct canvas *canvas = canvas_for(state);
    expect_tinted(canvas, "lighting off", "on spawn { colour.r = 0.5 }");
    expect_tinted(canvas, "ambient 0.5 1 1", "");
    expect_tinted(canvas, "ambient vertexcolour\n emissive 0.25 0 0",
                  "on spawn { colour.r = 0.25 }");
    expect_tinted(canvas, "lighting off\n texture_unit { texture Cyan\n colour_op replace }", "");
    if (!canvas->target)
        expect_tinted(canvas, "lighting off", "on pixel { pixel = vec4(0.5, 1, 1, 1) }");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CANVAS_HOST_TEST(each_shape_looks_the_same_in_every_world, INSTANCED, host_leave),
        CANVAS_HOST_TEST(each_shape_looks_the_same_in_every_world, BUFFERS, host_leave),
        CANVAS_HOST_TEST(each_shape_looks_the_same_in_every_world, ACCELERATED, host_leave),
        CANVAS_HOST_TEST(scripts_shade_the_same_in_every_world, QUADS, host_leave),
        CANVAS_HOST_TEST(a_tint_shows_even_where_the_particles_colour_does_not, QUADS, host_leave),
        CANVAS_HOST_TEST(a_tint_shows_even_where_the_particles_colour_does_not, SOFTWARE,
                         host_leave),
    };
    return cmocka_run_group_tests(tests, start_graphics, stop_graphics);
}
