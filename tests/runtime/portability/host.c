/* A host that prints what must be the same however libmote was built. It is linked with an object
 * made from replay.particle, named fx. */
#include "base/square_root.h"
#include "tests/compiler/backend/replay.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

extern const mote_embedded fx_Replay;

static uint64_t hash_of(uint64_t hash, const void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ ((const uint8_t *)bytes)[i]) * 0x100000001b3;
    return hash;
}

static void require(bool condition)
{
    if (!condition)
        abort();
}

/* The sines of libm would differ here and there among so many. */
static uint64_t hash_of_angles(void)
{
    const mote_wave one = {.base = 1}, wave = {MOTE_WAVE_SINE, 0.25F, 0.37F, 0.1F, 3};
    const mote_texture_unit unit = {.scroll = {wave, wave}, .scale = {one, one}, .turns = wave};
    uint64_t hash = 0;
    for (int i = 1; i < 18000; i++) {
        float matrix[2][3];
        mote_texture_unit_at(&unit, i / 7.0, matrix);
        const mote_camera camera =
            mote_camera_look_at((float[]){3, (float)i, 50}, NULL, (float)i / 100, 1.5F);
        hash = hash_of(hash_of(hash, matrix, sizeof matrix), &camera, sizeof camera);
    }
    return hash;
}

/* MinGW's own function gets one in 4,000 of these wrong. */
static uint64_t hash_of_roots(void)
{
    uint64_t hash = 0;
    for (int i = 0; i < 100000; i++)
        hash = hash_of(hash, &(double){square_root(i * 1.37)}, sizeof(double));
    return hash;
}

static uint64_t hash_of_save(uint64_t hash, mote_effect *effect)
{
    static uint8_t bytes[1 << 20];
    size_t size;
    require(mote_effect_save(effect, bytes, sizeof bytes, &size) == MOTE_OK);
    return hash_of(hash, bytes, size);
}

/* Steps enough effects for several jobs. */
static uint64_t hash_of_crowd(mote_program *program, unsigned threads)
{
    enum { COUNT = 130, STEPS = 24 };
    mote_thread_pool *pool = mote_thread_pool_create(threads);
    require(pool != NULL);
    const mote_jobs jobs = mote_thread_pool_jobs(pool);
#ifndef __EMSCRIPTEN__
    require((jobs.run != NULL) == (threads > 1));
#endif
    mote_effect *effects[COUNT];
    for (size_t i = 0; i < COUNT; i++)
        effects[i] = mote_effect_create(program, &(mote_effect_desc){.seed = i});
    for (int step = 0; step < STEPS; step++)
        require(mote_effect_step_many(effects, COUNT, 1.0F / 60, &jobs) == MOTE_OK);
    uint64_t hash = 0;
    for (size_t i = 0; i < COUNT; i++) {
        hash = hash_of_save(hash, effects[i]);
        mote_effect_destroy(effects[i]);
    }
    mote_thread_pool_destroy(pool);
    return hash;
}

int main(void)
{
    mote_program *program = mote_program_load(&fx_Replay, NULL);
    require(program != NULL);
    char report[REPLAY_SIZE];
    replay(program, report);
    const uint64_t crowd = hash_of_crowd(program, 1);
    require(hash_of_crowd(program, 4) == crowd);
    printf("%s\nangles %" PRIx64 "\nroots %" PRIx64 "\ncrowd %" PRIx64 "\n", report,
           hash_of_angles(), hash_of_roots(), crowd);
    mote_program_destroy(program);
    return 0;
}
