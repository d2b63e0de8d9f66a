/* The renderer's whole shaders, as Khronos's reference compiler sees them in both dialects. */
#include "base/hash.h"
#include "mote_compiler.h"
#include "runtime/gl/gl_plan.h"
#include "runtime/program/version.h"
#include "tests/fuzz/generator.h"
#include "tests/support/materials.h"
#include "tests/support/probe.h"
#include "tests/support/random.h"

#include <glob.h>
#include <math.h>

/* Equal texts get one file. */
static void save_stage(const struct shader_recipe *recipe, const char *stage,
                       void (*write_stage)(const struct shader_recipe *, struct glsl_text *))
{
    struct glsl_text text = {.allocator = &(mote_allocator){0}};
    write_stage(recipe, &text);
    assert_false(text.has_failed);
    const unsigned long long hash = hash_text(0, text.bytes.start);
    scratch_write(scratch_format("%llx.%s", hash, stage), text.bytes.start);
    free(text.bytes.start);
}

static void save_shaders(struct shader_recipe recipe)
{
    const bool has_segments = recipe.key.geometry == GEOMETRY_SEGMENTS;
    const enum glsl_dialect last = has_segments ? GLSL_330 : GLSL_300_ES;
    for (recipe.dialect = GLSL_330; recipe.dialect <= last; recipe.dialect++) {
        if (has_segments)
            save_stage(&recipe, "geom", write_geometry_shader);
        save_stage(&recipe, "vert", write_vertex_shader);
        save_stage(&recipe, "frag", write_fragment_shader);
    }
}

/* With instancing and without, on the CPU and the GPU, in each way that the batch's particles may
 * call for. */
static void save_batch(const mote_batch *batch, bool is_linear_and_transparent)
{
    mote_batch on_gpu = *batch;
    on_gpu.buffers = &(mote_batch_buffers){0};
    for (uint32_t i = 0; i < 8 * batch->material->pass_count; i++) {
        struct draw_call call = {.batch = i & 4 ? &on_gpu : batch,
                                 .pass = batch->material->passes[i / 8],
                                 .is_linear = is_linear_and_transparent};
        plan_ahead(&call, i & 1);
        const struct shader_key key =
            shader_key_of(&call, geometry_of(&call, i & 2), is_linear_and_transparent);
        save_shaders((struct shader_recipe){.key = key, .script = batch->shader});
    }
}

static struct outcome validate(void)
{
    return run_shell("glslangValidator $(ls | grep -E '[.](vert|geom|frag)$')");
}

static size_t save_system(mote_library *library, const char *name)
{
    mote_program *program = mote_library_program(library, name);
    assert_non_null(program);
    const struct description *description = program->newest->description;
    size_t with_code = 0;
    for (uint32_t i = 0; i < description->layer_count; i++) {
        const struct layer_description *layer = &description->layers[i];
        if (!layer->material || layer->billboard.shape == MOTE_SHAPE_LIGHT)
            continue;
        save_batch(&(mote_batch){.material = layer->material,
                                 .billboard = &layer->billboard,
                                 .shader = layer->shader},
                   false);
        with_code += layer->shader != NULL;
    }
    return with_code;
}

static void the_shaders_of_every_example_are_valid(void **state)
{
    (void)state;
    glob_t files;
    assert_int_equal(glob(project_path("examples/*.particle"), 0, NULL, &files), 0);
    assert_int_equal(glob(project_path("examples/hosts/*/*.particle"), GLOB_APPEND, NULL, &files),
                     0);
    size_t with_code = 0;
    for (size_t i = 0; i < files.gl_pathc; i++) {
        mote_library *library = mote_library_create(NULL);
        assert_int_equal(mote_library_load(library, files.gl_pathv[i]), MOTE_OK);
        for (size_t k = 0; mote_library_system(library, k); k++)
            with_code += save_system(library, mote_library_system(library, k));
        mote_library_destroy(library);
    }
    globfree(&files);
    assert_true(with_code > 0);
    assert_exit(validate(), 0);
}

static void the_shaders_of_every_shape_are_valid(void **state)
{
    (void)state;
    static struct probe probe;
    const mote_material *material = quarters("");
    for (unsigned i = 0; i < 2 * (MOTE_SHAPE_MESH + 1); i++) {
        probe_start(&probe, material, i / 2);
        probe.scene.billboard.sheet_rows = 2;
        probe.scene.billboard.rotate_vertices = probe.scene.billboard.accurate_facing = i % 4 == 0;
        probe.shader.extra_count = 8;
        probe.shader.smooth_extra_count = 4;
        if (i % 2) {
            probe_vertex_code(&probe, "world_position = normal = mote_normal();");
            probe_pixel_code(&probe, "pixel = mote_scene() + mote_material_at(mote_uv(), 1.0);\n"
                                     "return mote_lighting(mote_scene_colour(mote_uv()), "
                                     "mote_world_position()).x > 0.0;");
        }
        save_batch(&probe.scene.batch, i % 4 == 1);
        probe.scene.billboard.sheet_rows = 1;
        save_batch(&probe.scene.batch, false);
    }
    assert_exit(validate(), 0);
}

/* There are more ways to combine than values of any other enum here, so each value is met. */
static void the_shaders_of_every_pass_are_valid(void **state)
{
    (void)state;
    for (unsigned i = 0; i <= MOTE_COMBINE_BLEND_BASE_COLOUR; i++) {
        const struct combine_key combine = {i, {i % 4, (i + 1) % 4}};
        save_shaders((struct shader_recipe){
            .key = {.flipbook = i % (MOTE_FLIPBOOK_BY_RED + 1),
                    .alpha_test = i % (MOTE_COMPARE_GREATER + 1),
                    .is_linear = i % 2,
                    .fades_to_white = i % 2,
                    .premultiplies = true,
                    .source_factor = i % (MOTE_FACTOR_ONE_MINUS_DEST_ALPHA + 1),
                    .destination_factor = i % (MOTE_FACTOR_ONE_MINUS_DEST_ALPHA + 1),
                    .blend_op = i % (MOTE_BLEND_MAX + 1),
                    .unit_count = 1,
                    .units = {{i % 2, combine, combine}}}});
    }
    assert_exit(validate(), 0);
}

static void the_shaders_that_emulate_samplers_are_valid(void **state)
{
    (void)state;
    for (unsigned i = 0; i < 12; i++) {
        const mote_address address = i % 4 ? MOTE_ADDRESS_BORDER : MOTE_ADDRESS_WRAP;
        save_shaders((struct shader_recipe){
            .key = {.has_surface = i % 3 > 0, .has_cells = i % 3 > 1, .unit_count = 2},
            .emulated[1] = {.address = {address}, .mip_filter = i / 4, .mip_bias = -INFINITY}});
    }
    assert_exit(validate(), 0);
}

static void the_shaders_of_random_pixel_code_are_valid(void **state)
{
    (void)state;
    for (uint64_t seed = first_seed(); start_seed(seed, 25); seed++) {
        char *script = generate_script(seed, STYLE_SHADED);
        mote_library *library = mote_library_create(&(mote_library_desc){.cpu = "evaluator"});
        mote_library_load_text(library, "random.particle", script, strlen(script));
        assert_true(save_system(library, "Random") > 0);
        mote_library_destroy(library);
        free(script);
    }
    assert_exit(validate(), 0);
}

static void code_that_only_desktop_opengl_takes_is_caught(void **state)
{
    (void)state;
    static struct probe probe;
    probe_start(&probe, unlit(" "), MOTE_SHAPE_FACING);
    probe_pixel_code(&probe, "pixel = mote_material() * 2; return true;");
    save_batch(&probe.scene.batch, false);
    const struct outcome outcome = validate();
    assert_int_not_equal(outcome.status, 0);
    assert_contains(outcome.out, "wrong operand types");
    assert_exit(run_shell("glslangValidator $(grep -l '#version 330' *.vert *.frag)"), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(the_shaders_of_every_example_are_valid),
        SCRATCH_TEST(the_shaders_of_every_shape_are_valid),
        SCRATCH_TEST(the_shaders_of_every_pass_are_valid),
        SCRATCH_TEST(the_shaders_that_emulate_samplers_are_valid),
        SCRATCH_TEST(the_shaders_of_random_pixel_code_are_valid),
        SCRATCH_TEST(code_that_only_desktop_opengl_takes_is_caught),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
