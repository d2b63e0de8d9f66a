/* Looks at draw lists, as a host with its own renderer does. */
#include "host.h"

static const float EYE[3] = {0, 0, 20}, ORIGIN[3] = {0, 0, 0};

static mote_library *library;
static mote_draw_list *list;
static mote_camera camera;

/* The first batch of that system alone, until the next call. */
static const mote_batch *batch_of(const char *system)
{
    mote_effect *effect = start_effect(library, system);
    SUCCEED(mote_draw_list_build(list, &effect, 1, &camera));
    mote_effect_destroy(effect);
    return mote_draw_list_batch(list, 0);
}

static const mote_pass *pass_of(const char *system)
{
    return batch_of(system)->material->passes[0];
}

static bool blends(const char *system, mote_blend_factor source, mote_blend_factor destination)
{
    const mote_blend blend = pass_of(system)->colour_blend;
    return blend.source == source && blend.destination == destination;
}

static void look_at_blending(void)
{
    EXPECT(blends("Added", MOTE_FACTOR_SRC_ALPHA, MOTE_FACTOR_ONE));
    EXPECT(blends("Blended", MOTE_FACTOR_SRC_ALPHA, MOTE_FACTOR_ONE_MINUS_SRC_ALPHA));
    EXPECT(blends("Premultiplied", MOTE_FACTOR_ONE, MOTE_FACTOR_ONE_MINUS_SRC_ALPHA));
    EXPECT(blends("Opaque", MOTE_FACTOR_ONE, MOTE_FACTOR_ZERO) && pass_of("Opaque")->depth_write);
    EXPECT(pass_of("Multiplied")->fades_to_white && !pass_of("Added")->fades_to_white);
}

static void look_at_shapes(void)
{
    const mote_batch *batch = batch_of("Free");
    EXPECT(batch->billboard->shape == MOTE_SHAPE_FREE && !batch->buffers && !batch->shader);
    NEAR(fabsf(batch->orientations[1].quaternion[1]), 1);
    batch = batch_of("Cubes");
    EXPECT(batch->billboard->shape == MOTE_SHAPE_MESH && batch->mesh->index_count == 36);
    EXPECT(batch->instances[1].size[1] == 2 && batch->instances[1].rotation == 3);
    batch = batch_of("Strip");
    EXPECT(batch->billboard->shape == MOTE_SHAPE_STRIP && batch->strip[1].normal[2] > 0);
    NEAR(batch->strip[1].u - batch->strip[0].u, 1.5);
    NEAR(batch_of("Measured")->strip[1].u, 1);
    EXPECT(batch_of("Ribbon")->billboard->shape == MOTE_SHAPE_RIBBON);

    size_t count = 0;
    EXPECT(batch_of("Lamps") == NULL);
    const mote_light *lights = mote_draw_list_lights(list, &count);
    EXPECT(count == 2 && lights[1].position[0] == 3 && lights[1].radius == 2);
    NEAR(lights[1].colour[0], 2);
}

static void look_at_shaders(void)
{
    EXPECT(batch_of("Sheet")->shader->reads_material);
    const mote_batch *batch = batch_of("Shaded");
    const mote_shader *shader = batch->shader;
    EXPECT(strstr(shader->vertex_code, "void mote_vertex(") != NULL && shader->key != 0);
    EXPECT(strstr(shader->pixel_code, "bool mote_pixel(") != NULL);
    EXPECT(shader->reads_depth && shader->reads_colour && shader->reads_lights);
    EXPECT(shader->image_count == 1 && shader->tiled_images == 1 && batch->images[0]->width == 4);
    EXPECT(shader->extra_count == 4 && shader->smooth_extra_count <= 4);
    NEAR(batch->extras[shader->extra_count], 0.5);
    bool has_level = false;
    for (uint32_t i = 0; i < shader->uniform_count; i++)
        has_level |= batch->uniforms[i] == 0.75F;
    EXPECT(has_level);
}

static bool is_not_blended(void *context, const mote_layer *layer)
{
    ++*(int *)context;
    return strcmp(layer->system, "Blended") != 0;
}

static size_t batches_of(mote_world *world)
{
    size_t count = 0, batches = 0;
    mote_effect *const *effects = mote_world_effects(world, &count);
    SUCCEED(mote_draw_list_build(list, effects, count, &camera));
    while (mote_draw_list_batch(list, batches))
        batches++;
    return batches;
}

static void order_and_filter(void)
{
    mote_world *world = mote_world_create(NULL);
    mote_handle last = 0;
    for (int i = 0; i < 3; i++)
        last = mote_world_play(world, mote_library_program(library, i == 1 ? "Blended" : "Added"),
                               &(mote_transform){.position = {0, 0, (float)i}});
    SUCCEED(mote_world_step(world, 0.25F));
    EXPECT(batches_of(world) == 3);
    SUCCEED(mote_draw_list_set_order(list, MOTE_ORDER_BY_MATERIAL));
    EXPECT(batches_of(world) == 2);
    const mote_batch *added = mote_draw_list_batch(list, 1);
    EXPECT(added->run_count == 2 && added->runs[1].first == 2 && added->runs[1].count == 2);
    EXPECT(added->runs[1].handle == last && added->runs[1].effect == mote_world_get(world, last));

    int asked = 0;
    SUCCEED(mote_draw_list_set_order(list, MOTE_ORDER_BY_DEPTH));
    SUCCEED(mote_draw_list_set_filter(list, is_not_blended, &asked));
    EXPECT(batches_of(world) == 1 && asked == 3);
    SUCCEED(mote_draw_list_set_filter(list, NULL, NULL));
    mote_world_destroy(world);
}

static void tint(void)
{
    mote_effect *effects[] = {start_effect(library, "Unlit"), start_effect(library, "Added")};
    for (size_t i = 0; i < 2; i++)
        SUCCEED(mote_effect_set_tint(effects[i], (const float[]){1, 0, 1, 1}));
    SUCCEED(mote_draw_list_build(list, effects, 2, &camera));
    const mote_batch *unlit = mote_draw_list_batch(list, 0), *added = mote_draw_list_batch(list, 1);
    EXPECT(unlit->tint && unlit->tint[0] == 1 && unlit->tint[1] == 0);
    EXPECT(!added->tint && added->instances[0].colour[1] == 0);
    mote_effect_destroy(effects[0]);
    mote_effect_destroy(effects[1]);
}

/* Of the origin, in clip space. */
static float depth_of_origin(const mote_camera *seen)
{
    const float z = seen->view[14], *projection = seen->projection;
    return (projection[10] * z + projection[14]) / (projection[11] * z + projection[15]);
}

static void state_conventions(void)
{
    const mote_conventions usual = {MOTE_HANDEDNESS_RIGHT, MOTE_DEPTH_ORDER_STANDARD,
                                    MOTE_DEPTH_RANGE_MINUS_ONE_TO_ONE, MOTE_COLOURS_AS_WRITTEN,
                                    MOTE_UP_Y};
    const mote_conventions other = {MOTE_HANDEDNESS_LEFT, MOTE_DEPTH_ORDER_REVERSED,
                                    MOTE_DEPTH_RANGE_ZERO_TO_ONE, MOTE_COLOURS_LINEAR, MOTE_UP_Y};
    const mote_camera same = mote_camera_look_at_with(EYE, ORIGIN, 60, 1, &usual);
    const mote_camera reversed = mote_camera_look_at_with(EYE, ORIGIN, 60, 1, &other);
    const mote_camera flat = mote_camera_flat_with(-8, 8, -8, 8, &other);
    EXPECT(depth_of_origin(&same) == depth_of_origin(&camera) && same.view[14] == -20);
    NEAR(depth_of_origin(&reversed), (1 - depth_of_origin(&same)) / 2);
    EXPECT(reversed.view[14] == 20);
    NEAR(depth_of_origin(&flat), 0.5);

    EXPECT(mote_draw_list_conventions(list)->handedness == MOTE_HANDEDNESS_AUTO);
    SUCCEED(mote_draw_list_set_conventions(list, &other));
    EXPECT(mote_draw_list_conventions(list)->depth_range == MOTE_DEPTH_RANGE_ZERO_TO_ONE);
    camera = reversed;
    mote_vertex vertices[8];
    EXPECT(mote_batch_quads_with(batch_of("Added"), &camera, 16, vertices, &other) == 2);
    NEAR(vertices[0].position[0], 1); /* the top left, as a left-handed eye on +Z sees it */
}

static void look_at_files_and_ogre_next(void)
{
    library = load_frozen("steering.particle");
    NEAR(batch_of("Rocks")->mesh->bounds.max[0], 2);
    mote_library_destroy(library);
    library = load_frozen("ogre_next.particle2");
    const mote_batch *batch = batch_of("Datablock");
    const mote_pass *pass = batch->material->passes[0];
    EXPECT(batch->billboard->sheet_rows == 2 && batch->billboard->sheet_columns == 3);
    EXPECT(batch->instances[0].frame == 5 && batch->instances[0].size[0] == 200);
    EXPECT(pass->colour_blend.op == MOTE_BLEND_MAX && !pass->depth_write && !pass->colour_write[3]);
    EXPECT(pass->unit_count > 1 && pass->alpha_reference == 0.5F);
    pass = pass_of("Program");
    EXPECT(pass->flipbook_columns == 4 && pass->flipbook_rows == 2);
    mote_library_destroy(library);
}

void use_draw_lists(void)
{
    list = mote_draw_list_create(NULL);
    camera = mote_camera_look_at(EYE, ORIGIN, 60, 1);
    look_at_files_and_ogre_next();
    library = load_frozen("drawing.particle");
    look_at_blending();
    look_at_shapes();
    look_at_shaders();
    order_and_filter();
    tint();
    state_conventions();
    mote_library_destroy(library);
    mote_draw_list_destroy(list);
}
