/* Real games' effects, which are not ours to publish. `make check-corpus` runs this, on the folder
 * that MOTE_CORPUS names. Each line of its systems.tsv is a project, a path in it and a system. */
#include "tests/support/support.h"

#include <mote_compiler.h>
#include <mote_sdl.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { STEPS = 12 };

static bool is_listed(const mote_library *library, const char *name)
{
    for (size_t i = 0; mote_library_system(library, i); i++)
        if (strcmp(mote_library_system(library, i), name) == 0)
            return true;
    return false;
}

static bool are_finite(const mote_batch *batch)
{
    float sum = 0;
    for (const mote_instance *each = batch->instances; each < batch->instances + batch->count;
         each++)
        sum += each->position[0] + each->position[1] + each->position[2] + each->size[0] +
               each->size[1] + each->rotation;
    return isfinite(sum);
}

/* Gives the number of particles drawn. */
static size_t run_system(mote_library *library, const char *name)
{
    const mote_camera camera = mote_camera_flat(-1e6F, 1e6F, -1e6F, 1e6F);
    mote_effect *effect = is_listed(library, name)
                              ? mote_effect_create(mote_library_program(library, name), NULL)
                              : NULL;
    if (!effect)
        fail_msg("%s is not listed, or does not compile", name);
    mote_draw_list *list = mote_draw_list_create(NULL);
    size_t drawn = 0;
    for (unsigned i = 0; i < STEPS; i++) {
        assert_int_equal(mote_effect_step(effect, 0.1F), MOTE_OK);
        assert_int_equal(mote_draw_list_build(list, &effect, 1, &camera), MOTE_OK);
        for (size_t k = 0; mote_draw_list_batch(list, k); k++) {
            if (!are_finite(mote_draw_list_batch(list, k)))
                fail_msg("%s draws something that is not finite", name);
            drawn += mote_draw_list_batch(list, k)->count;
        }
    }
    mote_draw_list_destroy(list);
    mote_effect_destroy(effect);
    return drawn;
}

static void every_system_is_listed_and_runs_to_finite_values(void **state)
{
    (void)state;
    const char *folder = getenv("MOTE_CORPUS");
    if (!folder || !*folder)
        fail_msg("%s", "MOTE_CORPUS names no folder");
    char *table = strdup(scratch_read(scratch_format("%s/systems.tsv", folder), NULL));
    const char *loaded = "";
    mote_library *library = NULL;
    size_t rows = 0;
    size_t lively = 0;
    char *rest;
    for (const char *project = strtok_r(table, "\t", &rest); project;
         project = strtok_r(NULL, "\t", &rest), rows++) {
        const char *path = scratch_format("%s/%s/%s", folder, project, strtok_r(NULL, "\t", &rest));
        if (strcmp(path, loaded) != 0) {
            mote_library_destroy(library);
            library = mote_library_create(
                &(mote_library_desc){.decode_image = mote_sdl_decode_image, .cpu = "evaluator"});
            assert_int_equal(mote_library_load(library, path), MOTE_OK);
            loaded = path;
        }
        lively += run_system(library, strtok_r(NULL, "\n", &rest)) > 0;
    }
    /* A few emit nothing until their game raises the rate. */
    assert_in_range(lively, rows * 9 / 10, rows);
    assert_true(rows > 0);
    mote_library_destroy(library);
    free(table);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(every_system_is_listed_and_runs_to_finite_values)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
