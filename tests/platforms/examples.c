/* Plays every example, and prints a line for each that sums up all the bits that a renderer gets.
 * With a folder it runs that folder's scripts on the interpreter, and otherwise examples.o. */
#include "mote_compiler.h"

#include "examples.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { STEPS = 240, STEPS_BETWEEN_PICTURES = 20 };

struct tally {
    uint64_t instances, vertices, assets, save;
    size_t count;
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
    const uint8_t *bytes = start;
    for (size_t i = 0; bytes && i < size; i++)
        *hash = (*hash ^ bytes[i]) * 0x100000001b3;
}

static void take_image(struct tally *tally, const mote_image *image)
{
    take(&tally->assets, image->pixels, (size_t)4 * image->width * image->height);
}

static void take_assets(struct tally *tally, const mote_batch *batch)
{
    for (size_t i = 0; i < batch->material->pass_count; i++)
        for (size_t k = 0; k < batch->material->passes[i]->unit_count; k++)
            take_image(tally, batch->material->passes[i]->units[k]->images[0]);
    for (size_t i = 0; batch->shader && i < batch->shader->image_count; i++)
        take_image(tally, batch->images[i]);
    const mote_mesh *mesh = batch->mesh;
    if (mesh) {
        take(&tally->assets, mesh->vertices, mesh->vertex_count * sizeof *mesh->vertices);
        take(&tally->assets, mesh->indices, mesh->index_count * sizeof *mesh->indices);
    }
}

static void take_batch(struct tally *tally, const mote_batch *batch, const mote_camera *camera)
{
    const size_t count = batch->count;
    tally->count += count;
    take(&tally->instances, batch->model, sizeof batch->model);
    take(&tally->instances, batch->instances, count * sizeof *batch->instances);
    take(&tally->instances, batch->headings, count * sizeof *batch->headings);
    take(&tally->instances, batch->orientations, count * sizeof *batch->orientations);
    take(&tally->instances, batch->strip, count * sizeof *batch->strip);
    if (batch->shader) {
        take(&tally->instances, batch->extras, count * batch->shader->extra_count * sizeof(float));
        take(&tally->instances, batch->uniforms, batch->shader->uniform_count * sizeof(float));
    }
    mote_vertex *vertices = calloc(4 * count + 1, sizeof *vertices);
    const size_t quads = mote_batch_quads(batch, camera, 720, vertices);
    take(&tally->vertices, vertices, 4 * quads * sizeof *vertices);
    free(vertices);
}

static void take_picture(struct tally *tally, mote_effect *effect, bool with_assets)
{
    const mote_camera camera =
        mote_camera_look_at((float[]){3, 2, 9}, (float[]){0, 1, 0}, 50, 1.5F);
    mote_draw_list *list = mote_draw_list_create(NULL);
    require(mote_draw_list_build(list, &effect, 1, &camera), "drawing");
    const mote_batch *batch;
    for (size_t i = 0; (batch = mote_draw_list_batch(list, i)); i++) {
        take_batch(tally, batch, &camera);
        if (with_assets)
            take_assets(tally, batch);
    }
    size_t light_count = 0;
    const mote_light *lights = mote_draw_list_lights(list, &light_count);
    take(&tally->instances, lights, light_count * sizeof *lights);
    mote_draw_list_destroy(list);
}

/* Equal bytes mean that each platform restores the others' saves as it does its own. */
static void save_and_restore(struct tally *tally, mote_effect *effect)
{
    size_t size = 0;
    require(mote_effect_save(effect, NULL, 0, &size), "measuring a save");
    void *bytes = malloc(size);
    require(mote_effect_save(effect, bytes, size, &size), "saving");
    require(mote_effect_restore(effect, bytes, size), "restoring");
    take(&tally->save, bytes, size);
    free(bytes);
}

static void play(const char *name, mote_program *program, mote_jobs jobs)
{
    struct tally tally = {0};
    mote_effect *effect = mote_effect_create(program, &(mote_effect_desc){.seed = 7, .jobs = jobs});
    for (int step = 1; step <= STEPS; step++) {
        const float moved = (float)step / 512;
        const mote_transform place = {.position = {moved}, .rotation = {0, moved, 0, 1}};
        require(mote_effect_move(effect, &place), name);
        require(mote_effect_step(effect, 1.0F / 60), name);
        if (step % STEPS_BETWEEN_PICTURES == 0)
            take_picture(&tally, effect, step % (3 * STEPS_BETWEEN_PICTURES) == 0);
        if (step == STEPS / 2)
            save_and_restore(&tally, effect);
    }
    mote_effect_destroy(effect);
    printf("%s: %zu instances %016" PRIx64 ", vertices %016" PRIx64 ", assets %016" PRIx64
           ", save %016" PRIx64 "\n",
           name, tally.count, tally.instances, tally.vertices, tally.assets, tally.save);
}

static void play_object(mote_jobs jobs)
{
    static const mote_embedded *const systems[] = {MOTE_SYSTEMS(examples), NULL};
    for (const mote_embedded *const *system = systems; *system; system++) {
        mote_status status = MOTE_OK;
        mote_program *program = mote_program_load(*system, &status);
        require(status, "loading");
        play(mote_embedded_name(*system), program, jobs);
        mote_program_destroy(program);
    }
}

static void play_folder(const char *folder, mote_jobs jobs)
{
    mote_library *library = mote_library_create(&(mote_library_desc){.cpu = "evaluator"});
    require(mote_library_load(library, folder), folder);
    const char *name;
    for (size_t i = 0; (name = mote_library_system(library, i)); i++)
        play(name, mote_library_program(library, name), jobs);
    mote_library_destroy(library);
}

int main(int argc, char **argv)
{
    mote_thread_pool *pool = mote_thread_pool_create(2);
    require(pool ? MOTE_OK : MOTE_ERROR_MEMORY, "starting threads");
    if (argc > 1)
        play_folder(argv[1], mote_thread_pool_jobs(pool));
    else
        play_object(mote_thread_pool_jobs(pool));
    mote_thread_pool_destroy(pool);
    return 0;
}
