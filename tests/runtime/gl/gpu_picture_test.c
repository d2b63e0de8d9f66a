/* An effect that runs on the GPU gives the picture that it does on the CPU. */
#include "tests/support/gl_spy.h"
#include "tests/support/host.h"

/* A rate and a closing brace follow it. */
#define SPRAY                                                               \
    " emitter Box { width 6\n height 2\n depth 6\n angle 70\n velocity 4\n" \
    " time_to_live_min 0.3\n time_to_live_max 0.9\n emission_rate "

/* Particles are born and die in each layer, and each buffer of a batch is used. */
static const char script[] =
    "image Arrow { size 8 8\n pixel = vec4(uv, uv.x < 0.5 ? 1 : 0.2, 0.8) }\n"
    "material Card { technique { pass { lighting off\n scene_blend alpha_blend\n depth_write off\n"
    " texture_unit { texture Arrow } } } }\n"
    "material Stone { technique { pass { lighting off } } }\n"

    "particle_system Smoke { material Card\n quota 2000\n sorted true\n" SPRAY "1500 }\n"
    " stacks 2\n slices 2\n"
    " on spawn { size = 0.5; rotation = id % 3 * 40; frame = id % 4 } }\n"

    "particle_system Trails { material Card\n quota 20\n" SPRAY "12 }\n"
    " billboard_type oriented_self\n particle_width 0.3\n particle_height 1\n"
    " on update { emit Trail 1 }\n"
    " particle_system Trail { material Card\n quota 200\n renderer ribbon\n ribbon_uv tile 2\n"
    "  autostart false\n emitter Point { velocity 0\n time_to_live 0.45 }\n"
    "  on spawn { strand = parent.id; size = 1 }\n"
    "  on pixel { pixel.rgb *= vec3(1 - age, uv.y, 1) } } }\n"

    "particle_system Rocks { material Stone\n quota 40\n" SPRAY "40 }\n"
    " renderer mesh\n mesh Cube\n"
    " on spawn { scale = vec3(id % 2 * 2 - 1, 1, 1)\n"
    "  orientation = normalize(vec4(0.3, 0.5, random(), 1)) }\n"
    " on pixel { pixel.rgb *= lighting(normal) }\n"
    " particle_system Lamp { renderer light\n quota 4\n" SPRAY "8 }\n"
    "  on spawn { size = 9; colour = vec4(1, 0.2, 0, 1) } } }\n";

static const char *const systems[] = {"Smoke", "Trails", "Rocks"};

/* All the tests share these, as linking the shaders is most of their cost. */
static mote_library *library;
static mote_device *device;

static int reads; /* how often the device has read a buffer */

static void APIENTRY count_get(GLenum target, GLintptr offset, GLsizeiptr size, void *bytes)
{
    reads++;
    GL(GetBufferSubData)(target, offset, size, bytes);
}

static void *APIENTRY count_map(GLenum target, GLintptr offset, GLsizeiptr size, GLbitfield access)
{
    reads += (access & GL_MAP_READ_BIT) != 0;
    return GL(MapBufferRange)(target, offset, size, access);
}

static void *load_counting(const char *name)
{
    if (strcmp(name, "glGetBufferSubData") == 0)
        return (void *)count_get;
    return strcmp(name, "glMapBufferRange") == 0 ? (void *)count_map : SDL_GL_GetProcAddress(name);
}

static struct canvas *open_canvas(void)
{
    struct canvas *canvas = canvas_open(CANVAS_QUADS, NULL);
    canvas->camera = mote_camera_look_at((float[]){5, 6, 9}, (float[]){0, 1, 0}, 45, 1);
    if (library)
        return canvas;
    /* With pages this small, the smoke takes several batches. */
    device = mote_gl_create_device(
        &(mote_device_desc){.get_proc_address = load_counting, .page_size = 16384});
    library = mote_library_create(&(mote_library_desc){.cpu = "evaluator", .gpu = true});
    if (mote_library_load_text(library, "test.particle", script, strlen(script)) != MOTE_OK)
        fail_msg("%s", mote_library_next_diagnostic(library)->text);
    return canvas;
}

static int stop(void **state)
{
    mote_library_destroy(library);
    mote_device_destroy(device);
    return stop_graphics(state);
}

static mote_effect *start(const char *system, mote_device *where)
{
    mote_program *program = mote_library_program(library, system);
    if (!program)
        fail_msg("%s", mote_library_next_diagnostic(library)->text);
    mote_effect *effect = mote_effect_create(program, &(mote_effect_desc){.device = where});
    host_step(effect, 8, 0.1F);
    if (where && mote_effect_cpu_reason(effect))
        fail_msg("%s", mote_effect_cpu_reason(effect));
    return effect;
}

static void draw(struct canvas *canvas, mote_effect *effect)
{
    canvas_clear(canvas, BLACK);
    assert_ok(mote_renderer_draw(canvas->renderer, effect, &canvas->camera));
    canvas_read(canvas);
}

/* Rounding may put a few pixels on the other side of an edge. */
static void expect_same(const struct canvas *canvas, const struct canvas *expected)
{
    assert_true(canvas_ink(expected) > 200);
    assert_in_range(canvas_differences(canvas, expected), 0, 6);
}

static void expect_same_picture(struct canvas *canvas, mote_effect *on_cpu, mote_effect *on_gpu)
{
    static struct canvas expected;
    draw(canvas, on_cpu);
    expected = *canvas;
    draw(canvas, on_gpu);
    expect_same(canvas, &expected);
}

static void the_picture_is_the_same_with_or_without_waiting(void **state)
{
    (void)state;
    struct canvas *canvas = open_canvas();
    for (size_t i = 0; i < COUNT_OF(systems); i++) {
        mote_effect *on_cpu = start(systems[i], NULL), *on_gpu = start(systems[i], device);
        expect_same_picture(canvas, on_cpu, on_gpu);
        assert_ok(mote_effect_wait(on_gpu));
        expect_same_picture(canvas, on_cpu, on_gpu);
        mote_effect_destroy(on_cpu);
        mote_effect_destroy(on_gpu);
    }
}

static void so_it_is_with_a_scale_a_tint_and_other_axes(void **state)
{
    (void)state;
    struct canvas *canvas = open_canvas();
    for (size_t i = 0; i < COUNT_OF(systems); i++) {
        mote_effect *effects[] = {start(systems[i], NULL), start(systems[i], device)};
        for (size_t k = 0; k < 2; k++) {
            assert_ok(mote_effect_set_scale(effects[k], 1.25F));
            assert_ok(mote_effect_set_tint(effects[k], (float[]){0.5F, 1, 1.5F, 0.9F}));
            assert_ok(
                mote_effect_set_conventions(effects[k], &(mote_conventions){.up = MOTE_UP_Z}));
        }
        expect_same_picture(canvas, effects[0], effects[1]);
        mote_effect_destroy(effects[0]);
        mote_effect_destroy(effects[1]);
    }
}

static void a_list_reads_nothing_back_and_outlasts_its_effect(void **state)
{
    (void)state;
    static struct canvas expected;
    struct canvas *canvas = open_canvas();
    mote_draw_list *list = mote_draw_list_create(NULL);
    /* The lights of the last system are handed to the host. */
    for (size_t i = 0; i < COUNT_OF(systems) - 1; i++) {
        mote_effect *effect = start(systems[i], device);
        const int earlier_reads = reads;
        draw(canvas, effect);
        expected = *canvas;
        assert_ok(mote_draw_list_build(list, &effect, 1, &canvas->camera));
        assert_true(earlier_reads > 0 && reads == earlier_reads);
        assert_non_null(mote_draw_list_batch(list, 1)->buffers);

        host_step(effect, 2, 0.1F);
        draw(canvas, effect);
        mote_effect_destroy(effect);
        canvas_clear(canvas, BLACK);
        assert_ok(mote_renderer_draw_list(canvas->renderer, list, &canvas->camera));
        canvas_read(canvas);
        expect_same(canvas, &expected);
    }
    mote_draw_list_destroy(list);
}

static void a_prepared_program_builds_nothing_when_it_is_drawn(void **state)
{
    (void)state;
    struct canvas *canvas = open_canvas();
    assert_ok(mote_renderer_prepare(canvas->renderer, mote_library_program(library, "Trails")));
    mote_effect *effect = start("Trails", device);
    const struct gl_counts *counts = spy_on(canvas);
    draw(canvas, effect);
    assert_int_equal(counts->draws, 2);
    assert_int_equal(counts->compiles + counts->textures, 0);
    mote_effect_destroy(effect);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_picture_is_the_same_with_or_without_waiting),
        cmocka_unit_test(so_it_is_with_a_scale_a_tint_and_other_axes),
        cmocka_unit_test(a_list_reads_nothing_back_and_outlasts_its_effect),
        cmocka_unit_test(a_prepared_program_builds_nothing_when_it_is_drawn),
    };
    return cmocka_run_group_tests(tests, start_graphics, stop);
}
