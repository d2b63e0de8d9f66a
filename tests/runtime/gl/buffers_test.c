/* Batches on the GPU. The tests that have a canvas of BUFFERS cover them too. */
#include "tests/support/materials.h"
#include "tests/support/probe.h"
#include "tests/support/random.h"
#include "tests/support/upload.h"

#include <math.h>

static struct probe probe;
static char message[256];

static mote_status submit_uploaded(struct canvas *canvas, const mote_batch *batch)
{
    struct upload upload;
    upload_start(&upload, batch);
    const mote_status status = canvas_submit(canvas, &upload.batch);
    upload_finish(&upload);
    return status;
}

static void draw_uploaded(struct canvas *canvas, const mote_batch *batch)
{
    canvas_clear(canvas, BLACK);
    assert_int_equal(submit_uploaded(canvas, batch), MOTE_OK);
    canvas_read(canvas);
}

/* ---- The same picture ------------------------------------------------------------------------ */

enum { CROWD = 12, EXTRAS = 8 };

static struct {
    mote_instance instances[CROWD];
    mote_heading headings[CROWD];
    mote_orientation orientations[CROWD];
    mote_strip_point strip[CROWD];
    float extras[CROWD * EXTRAS];
} crowd;

static float between(uint64_t *random, float low, float high)
{
    return low + (high - low) * (float)random_below(random, 1 << 16) / (1 << 16);
}

/* Some are zero, which each shape must take in its own way. */
static void pick_direction(uint64_t *random, float direction[3])
{
    const float length = random_below(random, 5) ? 3 : 0;
    for (size_t axis = 0; axis < 3; axis++)
        direction[axis] = between(random, -length, length);
}

static void pick_particle(uint64_t *random, size_t index, mote_shape shape)
{
    mote_instance *instance = &crowd.instances[index];
    for (size_t axis = 0; axis < 3; axis++)
        instance->position[axis] = between(random, -20, 20);
    paint(instance, random_below(random, WHITE) | 0x404040, 128 + random_below(random, 128));
    const bool is_mirrored = shape == MOTE_SHAPE_MESH && random_below(random, 2);
    instance->size[0] = between(random, 8, 20) * (is_mirrored ? -1.0F : 1.0F);
    instance->size[1] = between(random, 8, 20);
    instance->rotation = random_below(random, 3) ? between(random, -180, 180) : 0;
    instance->frame = random_below(random, 4);
    pick_direction(random, crowd.headings[index].direction);
    crowd.headings[index].along = (float)(index % 6) / 5;
    pick_direction(random, crowd.strip[index].normal);
    crowd.strip[index].u = 0.4F * (float)index;
    const float angle = between(random, 0, 3);
    crowd.orientations[index] =
        (mote_orientation){{0.6F * sinf(angle), 0, 0.8F * sinf(angle), cosf(angle)}};
    for (size_t i = 0; i < EXTRAS; i++)
        crowd.extras[index * EXTRAS + i] = between(random, 0, 1);
}

/* Every input of the code shows in the picture. Only some of the second four extras are smooth. */
static void add_code(void)
{
    probe.shader.extra_count = EXTRAS;
    probe.shader.smooth_extra_count = 5;
    probe_vertex_code(&probe, "normal = mote_normal();\n"
                              "world_position = mote_world_position() + normal * mote_extra(0).w;");
    probe_pixel_code(&probe, "pixel = mote_material();\n"
                             "pixel.rgb += mote_extra(0).xyz + mote_extra(1).xyz + mote_uv().xyy;\n"
                             "pixel.rgb += mote_lighting(mote_normal(), mote_world_position());\n"
                             "pixel.rgb = pixel.rgb * 0.2 + abs(mote_normal()) * 0.3;\n"
                             "return true;");
}

enum { WITH_SHEET = 1, WITH_CODE = 2, WITH_FLAT_CAMERA = 4, WITH_MIRROR = 8, VARIANTS = 16 };

static void start_crowd(uint64_t *random, const mote_material *material, mote_shape shape,
                        unsigned variant)
{
    static const float model[16] = {0.8F, 0.6F, 0, 0, -0.9F, 1.2F, 0, 0, 0, 0, 0.7F, 0, 3, 1, 2, 1};
    probe_start(&probe, material, shape);
    for (size_t i = 0; i < CROWD; i++)
        pick_particle(random, i, shape);
    mote_batch *batch = &probe.scene.batch;
    batch->count = CROWD;
    batch->instances = crowd.instances;
    batch->headings = crowd.headings;
    batch->orientations = crowd.orientations;
    batch->strip = crowd.strip;
    batch->extras = crowd.extras;
    memcpy(batch->model, model, sizeof model);
    batch->model[10] *= variant & WITH_MIRROR ? -1 : 1;
    probe.scene.billboard.common_direction[1] = shape == MOTE_SHAPE_ORIENTED_COMMON ? 1 : 0;
    if (variant & WITH_SHEET)
        probe.scene.billboard.sheet_columns = probe.scene.billboard.sheet_rows = 2;
    if (variant & WITH_CODE)
        add_code();
}

/* Rounding may put a few pixels on the other side of an edge. */
static void expect_same_picture(struct canvas *canvas, const mote_batch *batch)
{
    static struct canvas from_cpu;
    canvas_clear(canvas, BLACK);
    canvas_draw(canvas, batch);
    from_cpu = *canvas;
    draw_uploaded(canvas, batch);
    const size_t differences = canvas_differences(canvas, &from_cpu);
    if (differences > 3)
        fail_msg("%zu pixels of shape %d differ", differences, batch->billboard->shape);
}

static void every_shape_gives_the_picture_that_it_does_from_the_cpu(void **state)
{
    struct canvas *canvas = canvas_for(state);
    /* Depth is not written, as rounding would choose between the quads that share a plane. */
    const mote_material *material =
        unlit("scene_blend alpha_blend\n depth_write off\n point_sprites on\n point_size 0.15\n"
              "point_size_attenuation on 0.5 0.01 0\n texture_unit { texture quarters.png }\n }\n"
              "pass {\n lighting off\n scene_blend add\n depth_write off\n"
              "texture_unit { texture tan.png }");
    const mote_camera cameras[] = {
        mote_camera_look_at((float[]){20, 30, 70}, (float[]){0, 0, 0}, 45, 1), canvas->camera};
    const mote_scene scene = {.lights = &(mote_light){{9, 9, 30}, 60, {2, 1}, 0}, .light_count = 1};
    assert_int_equal(mote_renderer_set_scene(canvas->renderer, &scene), MOTE_OK);
    for (uint64_t seed = first_seed(); start_seed(seed, 1); seed++) {
        uint64_t random = seed;
        for (mote_shape shape = 0; shape <= MOTE_SHAPE_MESH; shape++) {
            size_t ink = 0;
            for (unsigned variant = 0; variant < VARIANTS; variant++) {
                /* Each new shader takes a tenth of a second, and only ribbons have their own. */
                if (!is_ribbon(shape) && !(variant & WITH_SHEET) != !(variant & WITH_CODE))
                    continue;
                canvas->camera = cameras[(variant & WITH_FLAT_CAMERA) != 0];
                start_crowd(&random, material, shape, variant);
                expect_same_picture(canvas, &probe.scene.batch);
                ink += canvas_ink(canvas);
            }
            assert_true(ink > 100 * VARIANTS);
        }
    }
}

/* Each segment covers one pixel, and the strands cover the canvas many times. */
static void a_long_ribbon_has_each_segment_once(void **state)
{
    enum { LAYERS = 17, STRAND = CANVAS_SIDE + 1, COUNT = LAYERS * CANVAS_SIDE * STRAND };
    _Static_assert(COUNT > UINT16_MAX, "a driver may draw a long line in parts");
    static mote_instance instances[COUNT];
    static mote_heading headings[COUNT];
    struct canvas *canvas = canvas_for(state);
    probe_start(&probe, unlit("scene_blend add\n depth_write off"), MOTE_SHAPE_RIBBON);
    for (size_t i = 0; i < COUNT; i++) {
        const size_t x = i % STRAND, y = i / STRAND % CANVAS_SIDE;
        instances[i] = (mote_instance){{(float)x - 32, (float)y - 31.5F}, {8}, .size = {1}};
        headings[i] = (mote_heading){{1, 0, 0}, (float)x / CANVAS_SIDE};
    }
    probe.scene.batch.instances = instances;
    probe.scene.batch.headings = headings;
    probe.scene.batch.count = COUNT;
    draw_uploaded(canvas, &probe.scene.batch);
    for (size_t y = 0; y < CANVAS_SIDE; y++)
        for (size_t x = 0; x < CANVAS_SIDE; x++)
            assert_int_equal(canvas->pixels[y][x][0], 8 * LAYERS);
}

static void nothing_is_drawn_past_the_true_count(void **state)
{
    struct canvas *canvas = canvas_for(state);
    const mote_material *material = unlit("cull_hardware none");
    for (mote_shape shape = 0; shape <= MOTE_SHAPE_MESH; shape++) {
        probe_start(&probe, material, shape);
        for (size_t count = 0; count <= is_ribbon(shape); count++) {
            probe.scene.batch.count = count;
            draw_uploaded(canvas, &probe.scene.batch);
            assert_int_equal(canvas_ink(canvas), 0);
        }
    }
}

/* ---- What is asked of OpenGL ----------------------------------------------------------------- */

static const mote_shape one_of_each_geometry[] = {MOTE_SHAPE_FACING, MOTE_SHAPE_STRIP,
                                                  MOTE_SHAPE_MESH};

static void keep_message(void *context, const char *text)
{
    snprintf(context, sizeof message, "%s", text);
}

static void use_loader(struct canvas *canvas, void *(*loader)(const char *name))
{
    mote_renderer_destroy(canvas->renderer);
    canvas->renderer = mote_gl_create_renderer(&(mote_renderer_desc){
        .get_proc_address = loader, .report_error = keep_message, .error_context = message});
    assert_non_null(canvas->renderer);
}

static void APIENTRY refuse_to_wait(void)
{
    fail_msg("%s", "the renderer read something back, or waited for the GPU");
}

static void *load_without_reading(const char *name)
{
    static const char *const parts[] = {"glMap",
                                        "GetBufferSubData",
                                        "GetNamedBufferSubData",
                                        "GetQuery",
                                        "GetTexImage",
                                        "ReadPixels",
                                        "Sync",
                                        "Finish"};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        if (strstr(name, parts[i]))
            return (void *)refuse_to_wait;
    return SDL_GL_GetProcAddress(name);
}

static void nothing_is_read_back(void **state)
{
    struct canvas *canvas = canvas_for(state);
    use_loader(canvas, load_without_reading);
    const mote_scene scene = {.lights = &(mote_light){.radius = 99}, .light_count = 1};
    assert_int_equal(mote_renderer_set_scene(canvas->renderer, &scene), MOTE_OK);
    for (size_t i = 0; i < COUNT_OF(one_of_each_geometry); i++) {
        probe_start(&probe, quarters(""), one_of_each_geometry[i]);
        probe.scene.billboard.sheet_rows = 2;
        probe_pixel_code(&probe, "pixel = vec4(mote_lighting(vec3(0), vec3(0)), 1); return true;");
        draw_uploaded(canvas, &probe.scene.batch);
        assert_int_equal(canvas_ink(canvas), 32 * 32);
    }
}

static void the_hosts_indirect_buffer_is_given_back_unless_that_is_waived(void **state)
{
    struct canvas *canvas = canvas_for(state);
    GLuint hosts;
    GL(GenBuffers)(1, &hosts);
    for (size_t i = 0; i < 2 * COUNT_OF(one_of_each_geometry); i++) {
        const bool resets = i % 2;
        assert_true(canvas_renew(canvas, &(mote_renderer_desc){.resets_gl_state = resets}));
        probe_start(&probe, unlit(" "), one_of_each_geometry[i / 2]);
        GL(BindBuffer)(GL_DRAW_INDIRECT_BUFFER, hosts);
        draw_uploaded(canvas, &probe.scene.batch);
        assert_int_equal(canvas_ink(canvas), 32 * 32);
        GLint bound;
        GL(GetIntegerv)(GL_DRAW_INDIRECT_BUFFER_BINDING, &bound);
        assert_int_equal(bound, resets ? 0 : hosts);
    }
    GL(DeleteBuffers)(1, &hosts);
}

/* One that it kept could not be freed. */
static void the_renderer_keeps_none_of_the_buffers(void **state)
{
    struct canvas *canvas = canvas_for(state);
    const mote_material *material = unlit(" ");
    for (size_t i = 0; i < COUNT_OF(one_of_each_geometry); i++) {
        probe_start(&probe, material, one_of_each_geometry[i]);
        draw_uploaded(canvas, &probe.scene.batch);
        GL(BindVertexArray)(((struct gl_renderer *)canvas->renderer)->geometry.array);
        for (GLuint location = 0; location < INPUT_COUNT; location++) {
            GLint buffer;
            GL(GetVertexAttribiv)(location, GL_VERTEX_ATTRIB_ARRAY_BUFFER_BINDING, &buffer);
            assert_int_equal(buffer, 0);
        }
        GL(BindVertexArray)(0);
    }
}

static void batches_on_the_cpu_and_the_gpu_may_follow_each_other(void **state)
{
    struct canvas *canvas = canvas_for(state);
    for (size_t i = 0; i < 2 * COUNT_OF(one_of_each_geometry); i++) {
        probe_start(&probe, quarters(""), one_of_each_geometry[i / 2]);
        expect_same_picture(canvas, &probe.scene.batch);
        assert_colour(canvas, -8, 8, RED);
    }
}

/* ---- Refusals -------------------------------------------------------------------------------- */

static const GLubyte *APIENTRY get_string_of_4_2(GLenum name)
{
    return name == GL_VERSION ? (const GLubyte *)"4.2" : GL(GetString)(name);
}

static void *load_4_2(const char *name)
{
    return strcmp(name, "glGetString") ? SDL_GL_GetProcAddress(name) : (void *)get_string_of_4_2;
}

static void other_renderers_refuse_and_go_on(void **state)
{
    struct canvas *canvas = canvas_for(state);
    if (canvas->kind == CANVAS_QUADS)
        use_loader(canvas, load_4_2);
    else
        canvas_renew(canvas,
                     &(mote_renderer_desc){.report_error = keep_message, .error_context = message});
    probe_start(&probe, unlit(" "), MOTE_SHAPE_FACING);
    mote_batch on_gpu = probe.scene.batch;
    on_gpu.instances = NULL;
    on_gpu.buffers = &(mote_batch_buffers){.instances = 1, .command = 2};
    assert_int_equal(canvas_try(canvas, &on_gpu), MOTE_ERROR_GRAPHICS);
    assert_string_equal(
        message, canvas->target ? "An SDL_Renderer cannot draw an effect that runs on the GPU"
                                : "OpenGL 4.3 is needed to draw an effect that runs on the GPU");
    assert_int_equal(canvas_ink(canvas), 0);
    assert_int_equal(mote_batch_quads(&on_gpu, &canvas->camera, 1, (mote_vertex[4]){0}), 0);
    canvas_draw(canvas, &probe.scene.batch);
    assert_int_equal(canvas_ink(canvas), 32 * 32);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CANVAS_TEST(every_shape_gives_the_picture_that_it_does_from_the_cpu, QUADS),
        CANVAS_TEST(a_long_ribbon_has_each_segment_once, QUADS),
        CANVAS_TEST(nothing_is_drawn_past_the_true_count, QUADS),
        CANVAS_TEST(nothing_is_read_back, QUADS),
        CANVAS_TEST(the_hosts_indirect_buffer_is_given_back_unless_that_is_waived, QUADS),
        CANVAS_TEST(the_renderer_keeps_none_of_the_buffers, QUADS),
        CANVAS_TEST(batches_on_the_cpu_and_the_gpu_may_follow_each_other, INSTANCED),
        CANVAS_TEST(other_renderers_refuse_and_go_on, QUADS),
        CANVAS_TEST(other_renderers_refuse_and_go_on, ES),
        CANVAS_TEST(other_renderers_refuse_and_go_on, SOFTWARE),
    };
    return cmocka_run_group_tests(tests, start_graphics, stop_graphics);
}
