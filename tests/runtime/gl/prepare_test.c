/* Building a program's resources ahead of time, and how long resources last. */
#include "tests/support/gl_spy.h"
#include "tests/support/host.h"
#include "tests/support/materials.h"
#include "tests/support/probe.h"

/* Its particles need the rarer way of drawing each shape. */
static const char script[] =
    "image Cells { size 8 8\n pixel = vec4(uv, 0, 1) }\n"
    "image Mask { size 4 4\n pixel = vec4(1) }\n"
    "particle_system Test {\n"
    " material Cells\n stacks 2\n slices 2\n particle_width 9\n particle_height 9\n" BURST(
        2) " on spawn { rotation = 30 }\n"
           " on pixel { pixel *= sample(Mask, uv) }\n"
           " particle_system Rocks {\n renderer mesh\n mesh Cube\n" BURST(
               2) "  on spawn { scale = vec3(id % 2 * 8 - 4, 4, 4) } }\n"
                  " particle_system Lamp {\n renderer light\n" BURST(1) " }\n"
                                                                        "}\n";

static mote_library *load(const mote_allocator *allocator)
{
    mote_library *library = mote_library_create(&(mote_library_desc){
        .cpu = "evaluator", .allocator = allocator ? *allocator : (mote_allocator){0}});
    assert_ok(mote_library_load_text(library, "test.particle", script, strlen(script)));
    assert_non_null(mote_library_program(library, "Test"));
    return library;
}

/* A sweep looks back from the draw before it. */
static void pass_minutes(mote_renderer *renderer, uint64_t minutes)
{
    for (uint64_t i = 0; i <= minutes; i++)
        renderer_set_time(renderer, renderer->resources.now + 60000);
}

static mote_effect *start(mote_library *library)
{
    mote_effect *effect = mote_effect_create(mote_library_program(library, "Test"), NULL);
    assert_ok(mote_effect_step(effect, 0.1F));
    return effect;
}

static void preparing_covers_the_systems_that_are_played(void **state)
{
    static const char player[] =
        "import Test from \"test.particle\"\n"
        "particle_system Player { renderer light\n system on start { play Test } }";
    struct canvas *canvas = canvas_for(state);
    mote_library *library = load(NULL);
    assert_ok(mote_library_load_text(library, "player.particle", player, strlen(player)));
    mote_program *program = mote_library_program(library, "Player");
    assert_ok(mote_renderer_prepare(canvas->renderer, program));
    mote_effect *effect = mote_effect_create(program, NULL);
    assert_ok(mote_effect_prewarm(effect, 0.1F));
    const struct gl_counts *counts = spy_on(canvas);
    assert_ok(mote_renderer_draw(canvas->renderer, effect, &canvas->camera));
    assert_int_equal(counts->draws, 2);
    assert_int_equal(counts->compiles + counts->textures + counts->meshes, 0);
    mote_effect_destroy(effect);
    mote_library_destroy(library);
}

static void a_prepared_program_builds_nothing_when_it_is_drawn(void **state)
{
    struct canvas *canvas = canvas_for(state);
    mote_library *library = load(NULL);
    const struct gl_counts *counts = spy_on(canvas);
    assert_ok(mote_renderer_prepare(canvas->renderer, mote_library_program(library, "Test")));
    assert_true(counts->compiles > 0 && counts->textures == 2 && counts->meshes == 2);
    assert_int_equal(counts->draws, 0);
    pass_minutes(canvas->renderer, 10);

    mote_effect *effect = start(library);
    counts = spy_on(canvas);
    assert_ok(mote_renderer_draw(canvas->renderer, effect, &canvas->camera));
    assert_int_equal(counts->draws, 2);
    assert_int_equal(counts->compiles + counts->textures + counts->meshes, 0);
    mote_effect_destroy(effect);
    mote_library_destroy(library);
}

static void resources_go_after_their_version_even_if_two_renderers_keep_it(void **state)
{
    struct canvas *canvas = canvas_for(state);
    struct heap heap = {0};
    const mote_allocator allocator = heap_allocator(&heap);
    mote_library *library = load(&allocator);
    mote_renderer *renderers[] = {canvas->renderer,
                                  canvas->target ? mote_renderer_create_sdl(canvas->target, NULL)
                                                 : mote_renderer_create_gl(NULL)};
    for (size_t i = 0; i < 4; i++)
        assert_ok(mote_renderer_prepare(renderers[i % 2], mote_library_program(library, "Test")));
    mote_effect *effect = start(library);
    mote_library_destroy(library);
    for (size_t i = 0; i < 2; i++) {
        pass_minutes(renderers[i], 2);
        assert_true(count_resources(renderers[i], RESOURCE_TEXTURE) > 0);
    }
    mote_effect_destroy(effect);
    for (size_t i = 0; i < 2; i++) {
        pass_minutes(renderers[i], 2);
        assert_int_equal(renderers[i]->resources.count, 0);
    }
    assert_int_equal(heap.blocks, 0);
    mote_renderer_destroy(renderers[1]);
}

static void a_program_can_be_prepared_with_no_framebuffer(void **state)
{
    struct canvas *canvas = canvas_for(state);
    mote_library *library = load(NULL);
    mote_program *program = mote_library_program(library, "Test");
    GLuint framebuffer;
    GL(GenFramebuffers)(1, &framebuffer);
    GL(BindFramebuffer)(GL_FRAMEBUFFER, framebuffer);
    assert_ok(mote_renderer_prepare(canvas->renderer, program));
    assert_int_equal(mote_renderer_prepare(NULL, program), MOTE_ERROR_ARGUMENT);
    assert_int_equal(mote_renderer_prepare(canvas->renderer, NULL), MOTE_ERROR_ARGUMENT);
    mote_library_destroy(library);
}

static void a_stream_of_new_images_does_not_pile_up(void **state)
{
    enum { MEGABYTE = 1 << 20, FRAMES_A_SECOND = 50 };
    struct canvas *canvas = canvas_for(state);
    mote_renderer *renderer = canvas->renderer;
    for (uint64_t frame = 0; frame < 20 * FRAMES_A_SECOND; frame++) {
        renderer_set_time(renderer, frame * 1000 / FRAMES_A_SECOND);
        renderer_resource(renderer, RESOURCE_TEXTURE, frame)->bytes = MEGABYTE;
        assert_true(renderer->resources.count <= MAX_IDLE_BYTES / MEGABYTE + 3 * FRAMES_A_SECOND);
    }
}

static void a_video_in_an_image_param_keeps_few_textures(void **state)
{
    struct canvas *canvas = canvas_for(state);
    mote_effect *effect =
        host_start(BURST(1) "param video = image(\"\")\n on pixel { pixel = sample(video, uv) }");
    host_step(effect, 1, 0.1F);
    for (uint8_t frame = 0; frame < 10; frame++) {
        assert_ok(mote_effect_set_image(effect, "video", (uint8_t[4]){frame}, 1, 1));
        assert_ok(mote_renderer_draw(canvas->renderer, effect, &canvas->camera));
    }
    assert_true(count_resources(canvas->renderer, RESOURCE_TEXTURE) > 0);
    for (int i = 0; i < 2; i++)
        renderer_set_time(canvas->renderer,
                          canvas->renderer->resources.now + 2 * TRANSIENT_LIFETIME_MS);
    assert_int_equal(count_resources(canvas->renderer, RESOURCE_TEXTURE), 0);
}

struct rationed_heap {
    struct heap heap;
    int grants;
};

static void *ration(void *context, void *block, size_t size)
{
    struct rationed_heap *rationed = context;
    if (size > 0 && rationed->grants-- == 0)
        return NULL;
    return heap_allocator(&rationed->heap).reallocate(&rationed->heap, block, size);
}

static mote_status use_everything(struct canvas *canvas, mote_program *program,
                                  const mote_batch *batch)
{
    const mote_scene scene = {.lights = &(mote_light){.radius = 9}, .light_count = 1};
    mote_status status = mote_renderer_set_scene(canvas->renderer, &scene);
    if (status == MOTE_OK)
        status = canvas_submit(canvas, batch);
    return status == MOTE_OK ? mote_renderer_prepare(canvas->renderer, program) : status;
}

static void any_one_allocation_may_fail(void **state)
{
    static struct probe probe;
    static struct rationed_heap rationed;
    struct canvas *canvas = canvas_for(state);
    mote_program *program = host_program("material Added\n" BURST(1));
    probe_start(&probe, unlit(" "), MOTE_SHAPE_RIBBON);
    probe_pixel_code(
        &probe,
        "pixel = vec4(mote_lighting(mote_scene().xyz, mote_world_position()), 1); return true;");
    const mote_renderer_desc desc = {.allocator = {ration, &rationed}};
    int failures = 0;
    for (mote_status status = MOTE_ERROR_MEMORY; status != MOTE_OK; failures++) {
        rationed.grants = -1;
        assert_true(canvas_renew(canvas, &desc));
        rationed.grants = failures;
        status = use_everything(canvas, program, &probe.scene.batch);
        assert_int_equal(status, rationed.grants < 0 ? MOTE_ERROR_MEMORY : MOTE_OK);
        canvas_renew(canvas, NULL);
        assert_int_equal(rationed.heap.blocks, 0);
    }
    assert_true(failures > 8);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CANVAS_TEST(preparing_covers_the_systems_that_are_played, QUADS),
        GL_TESTS(a_prepared_program_builds_nothing_when_it_is_drawn),
        CANVAS_TEST(resources_go_after_their_version_even_if_two_renderers_keep_it, QUADS),
        CANVAS_TEST(resources_go_after_their_version_even_if_two_renderers_keep_it, SOFTWARE),
        CANVAS_TEST(a_program_can_be_prepared_with_no_framebuffer, QUADS),
        CANVAS_TEST(a_program_can_be_prepared_with_no_framebuffer, ES),
        CANVAS_TEST(a_stream_of_new_images_does_not_pile_up, SOFTWARE),
        CANVAS_HOST_TEST(a_video_in_an_image_param_keeps_few_textures, QUADS, host_leave),
        CANVAS_HOST_TEST(any_one_allocation_may_fail, QUADS, host_leave),
    };
    return cmocka_run_group_tests(tests, start_graphics, stop_graphics);
}
