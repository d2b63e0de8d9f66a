/* Plays every example, and prints a line for each that sums up all the bits that a renderer gets.
 * With a folder it runs that folder's scripts on the interpreter, and otherwise examples.o.
 *
 * The C compiler that built Mote decides the order of a kernel's operations, and so that of a
 * shader's inputs and of batches whose order cannot be seen. The hashes before the semicolon do not
 * depend on those orders. The one after it does. */
#include "mote_compiler.h"

#include "base/hash.h"
#include "examples.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SEED = 7, STEPS = 240, SAVED_STEP = 60, STEPS_BETWEEN_PICTURES = 20 };

struct tally {
    uint64_t instances, vertices, assets;
    uint64_t in_order;
    size_t count, pictures;
};

static void require(mote_status status, const char *what)
{
    if (status == MOTE_OK)
        return;
    fprintf(stderr, "%s: %s\n", what, mote_status_text(status));
    exit(1);
}

static void take(uint64_t *hash, const void *start, size_t size)
{
    if (start)
        *hash = hash_bytes(*hash, start, size);
}

static uint64_t hash_image(const mote_image *image)
{
    uint64_t hash = 0;
    take(&hash, image->pixels, (size_t)4 * image->width * image->height);
    return hash;
}

static void take_columns(uint64_t *hash, const float *rows, size_t row_count, size_t width)
{
    for (size_t column = 0; column < width; column++) {
        uint64_t own = 1;
        for (size_t row = 0; row < row_count; row++)
            take(&own, &rows[row * width + column], sizeof *rows);
        *hash += own;
    }
}

static void take_assets(struct tally *tally, const mote_batch *batch)
{
    for (size_t i = 0; i < batch->material->pass_count; i++)
        for (size_t k = 0; k < batch->material->passes[i]->unit_count; k++)
            tally->assets += hash_image(batch->material->passes[i]->units[k]->images[0]);
    for (size_t i = 0; batch->shader && i < batch->shader->image_count; i++)
        tally->assets += hash_image(batch->images[i]);
    const mote_mesh *mesh = batch->mesh;
    if (mesh) {
        take(&tally->assets, mesh->vertices, mesh->vertex_count * sizeof *mesh->vertices);
        take(&tally->assets, mesh->indices, mesh->index_count * sizeof *mesh->indices);
    }
}

static void take_batch(struct tally *tally, const mote_batch *batch, const mote_camera *camera)
{
    const size_t count = batch->count;
    take(&tally->instances, batch->model, sizeof batch->model);
    take(&tally->instances, batch->instances, count * sizeof *batch->instances);
    take(&tally->instances, batch->headings, count * sizeof *batch->headings);
    take(&tally->instances, batch->orientations, count * sizeof *batch->orientations);
    take(&tally->instances, batch->strip, count * sizeof *batch->strip);
    if (batch->shader) {
        take_columns(&tally->instances, batch->extras, count, batch->shader->extra_count);
        take_columns(&tally->instances, batch->uniforms, 1, batch->shader->uniform_count);
    }
    mote_vertex *vertices = calloc(4 * count + 1, sizeof *vertices);
    const size_t quads = mote_batch_quads(batch, camera, 720, vertices);
    take(&tally->vertices, vertices, 4 * quads * sizeof *vertices);
    free(vertices);
}

static void add_batch(struct tally *tally, const struct tally *batch)
{
    tally->count += batch->count;
    tally->instances += batch->instances;
    tally->vertices += batch->vertices;
    tally->assets += batch->assets;
    take(&tally->in_order, &batch->instances, sizeof batch->instances);
}

static void take_picture(struct tally *tally, mote_effect *effect, bool with_assets)
{
    const mote_camera camera =
        mote_camera_look_at((float[]){3, 2, 9}, (float[]){0, 1, 0}, 50, 1.5F);
    mote_draw_list *list = mote_draw_list_create(NULL);
    require(mote_draw_list_build(list, &effect, 1, &camera), "drawing");
    const mote_batch *batch;
    for (size_t i = 0; (batch = mote_draw_list_batch(list, i)); i++) {
        struct tally own = {tally->pictures, tally->pictures, .count = batch->count};
        take_batch(&own, batch, &camera);
        if (with_assets)
            take_assets(&own, batch);
        add_batch(tally, &own);
    }
    size_t light_count = 0;
    const mote_light *lights = mote_draw_list_lights(list, &light_count);
    take(&tally->instances, lights, light_count * sizeof *lights);
    mote_draw_list_destroy(list);
    tally->pictures++;
}

static void advance(mote_effect *effect, int step)
{
    const float moved = (float)step / 512;
    const mote_transform place = {.position = {moved}, .rotation = {0, moved, 0, 1}};
    require(mote_effect_move(effect, &place), "moving");
    require(mote_effect_step(effect, 1.0F / 60), "stepping");
}

/* If an object's saves are the same bytes everywhere, this is as if another platform had saved. */
static void restore_from_object(struct tally *tally, mote_effect *effect, mote_program *object)
{
    mote_effect *saved = mote_effect_create(object, &(mote_effect_desc){.seed = SEED});
    for (int step = 1; step <= SAVED_STEP; step++)
        advance(saved, step);
    size_t size = 0;
    require(mote_effect_save(saved, NULL, 0, &size), "measuring a save");
    void *bytes = malloc(size);
    require(mote_effect_save(saved, bytes, size, &size), "saving");
    require(mote_effect_restore(effect, bytes, size), "restoring");
    take(&tally->in_order, bytes, size);
    free(bytes);
    mote_effect_destroy(saved);
}

static void play(const char *name, mote_program *program, mote_program *object, mote_jobs jobs)
{
    struct tally tally = {0};
    mote_effect *effect =
        mote_effect_create(program, &(mote_effect_desc){.seed = SEED, .jobs = jobs});
    for (int step = 1; step <= STEPS; step++) {
        advance(effect, step);
        if (step % STEPS_BETWEEN_PICTURES == 0)
            take_picture(&tally, effect, step % (3 * STEPS_BETWEEN_PICTURES) == 0);
    }
    struct tally restored = {.in_order = tally.in_order};
    restore_from_object(&restored, effect, object);
    for (int step = 1; step <= STEPS_BETWEEN_PICTURES; step++)
        advance(effect, SAVED_STEP + step);
    take_picture(&restored, effect, false);
    mote_effect_destroy(effect);
    printf("%s: %zu instances %016" PRIx64 ", vertices %016" PRIx64 ", assets %016" PRIx64
           ", %zu after a restore; %016" PRIx64 "\n",
           name, tally.count, tally.instances, tally.vertices, tally.assets, restored.count,
           restored.in_order);
}

int main(int argc, char **argv)
{
    static const mote_embedded *const systems[] = {MOTE_SYSTEMS(examples), NULL};
    mote_thread_pool *pool = mote_thread_pool_create(2);
    require(pool ? MOTE_OK : MOTE_ERROR_MEMORY, "starting threads");
    mote_library *library = NULL;
    if (argc > 1) {
        library = mote_library_create(&(mote_library_desc){.cpu = "evaluator"});
        require(mote_library_load(library, argv[1]), argv[1]);
    }
    for (const mote_embedded *const *system = systems; *system; system++) {
        mote_status status = MOTE_OK;
        mote_program *object = mote_program_load(*system, &status);
        require(status, "loading the object");
        const char *name = mote_embedded_name(*system);
        play(name, library ? mote_library_program(library, name) : object, object,
             mote_thread_pool_jobs(pool));
        mote_program_destroy(object);
    }
    mote_library_destroy(library);
    mote_thread_pool_destroy(pool);
    return 0;
}
