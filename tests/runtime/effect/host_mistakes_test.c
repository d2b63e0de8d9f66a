/* What a careless or an unusual host does: bad arguments, any order of destruction, threads. */
#define _GNU_SOURCE /* for pthread_timedjoin_np */

#include "tests/support/deadline.h"
#include "tests/support/host.h"

#include <math.h>
#include <pthread.h>
#include <string.h>
#include <time.h>

#define BUSY                                                                                     \
    "param wind = 1\n attribute heat = 0\n writable heat\n on signal push(float x) { heat += x " \
    "}\n"                                                                                        \
    "on update { position.x += wind + heat }\n emitter Box { name jet\n angle 30 }\n"

#define assert_refused(call) assert_int_equal(call, MOTE_ERROR_ARGUMENT)

static const char script[] = "particle_system A {" BUSY "}";

static void null_handles_are_refused(void **state)
{
    (void)state;
    float value = 0;
    mote_status status = MOTE_OK;
    const mote_camera camera = mote_camera_flat(0, 1, 0, 1);
    assert_null(mote_program_load(NULL, &status));
    assert_refused(status);
    assert_null(mote_effect_create(NULL, NULL));
    assert_refused(mote_effect_step(NULL, 1));
    assert_refused(mote_effect_step_many(NULL, 1, 1, NULL));
    assert_refused(mote_effect_prewarm(NULL, 1));
    assert_refused(mote_effect_restart(NULL));
    assert_refused(mote_effect_set_emitting(NULL, true));
    assert_refused(mote_effect_set_speed(NULL, 1));
    assert_refused(mote_effect_move(NULL, &(mote_transform){0}));
    assert_refused(mote_effect_teleport(NULL, &(mote_transform){0}));
    assert_refused(mote_effect_set_float(NULL, "a", 1));
    assert_refused(mote_effect_set_image(NULL, "a", (uint8_t[4]){0}, 1, 1));
    assert_refused(mote_effect_get(NULL, "a", &value, 1));
    assert_refused(mote_effect_enable(NULL, "a", true));
    assert_refused(mote_effect_signal(NULL, "a", NULL, 0));
    assert_refused(mote_effect_read(NULL, "a", NULL, 0, NULL));
    assert_refused(mote_effect_write(NULL, "a", &value, 1));
    assert_refused(mote_draw_list_build(NULL, NULL, 0, &camera));
    assert_int_equal(mote_effect_count(NULL), 0);
    assert_true(mote_effect_finished(NULL));
    assert_false(mote_effect_bounds(NULL, &(mote_box){0}));
    assert_true(mote_effect_statistic(NULL, MOTE_STATISTIC_BYTES) == 0);
    assert_null(mote_effect_member(NULL, 0));
    assert_null(mote_effect_find(NULL, MOTE_MEMBER_PARAM, "a"));
    assert_null(mote_effect_next_event(NULL));
    assert_null(mote_draw_list_batch(NULL, 0));
    assert_int_equal(mote_batch_quads(NULL, &camera, 1, (mote_vertex[4]){0}), 0);
    assert_null(mote_texture_unit_at(NULL, 0, (float[2][3]){0}));
    assert_null(mote_thread_pool_create(0));
    assert_null(mote_thread_pool_jobs(NULL).run);
    mote_thread_pool_destroy(NULL);
    mote_program_destroy(NULL);
    mote_effect_destroy(NULL);
    mote_draw_list_destroy(NULL);
}

static void pass_nulls(mote_effect *effect)
{
    float value = 0;
    assert_refused(mote_effect_step_many((mote_effect *[]){effect, NULL}, 2, 1, NULL));
    assert_refused(mote_effect_move(effect, NULL));
    assert_refused(mote_effect_teleport(effect, NULL));
    assert_refused(mote_effect_set(effect, NULL, &value, 1));
    assert_refused(mote_effect_set(effect, "wind", NULL, 1));
    assert_refused(mote_effect_set_image(effect, "wind", NULL, 1, 1));
    assert_refused(mote_effect_get(effect, NULL, &value, 1));
    assert_refused(mote_effect_get(effect, "wind", NULL, 1));
    assert_refused(mote_effect_enable(effect, NULL, false));
    assert_refused(mote_effect_signal(effect, NULL, NULL, 0));
    assert_refused(mote_effect_signal(effect, "push", NULL, 1));
    assert_refused(mote_effect_read(effect, NULL, &value, 1, NULL));
    assert_refused(mote_effect_read(effect, "heat", NULL, 1, NULL));
    assert_refused(mote_effect_write(effect, "heat", NULL, 2));
    assert_false(mote_effect_bounds(effect, NULL));
    assert_null(mote_effect_find(effect, MOTE_MEMBER_PARAM, NULL));
}

static void pass_wrong_names_and_types(mote_effect *effect)
{
    float values[] = {5, 5, 5};
    const uint8_t pixel[4] = {0};
    assert_int_equal(mote_effect_set_float(effect, "heat", 5), MOTE_ERROR_NOT_FOUND);
    assert_int_equal(mote_effect_get(effect, "", values, 1), MOTE_ERROR_NOT_FOUND);
    assert_int_equal(mote_effect_enable(effect, "wind", false), MOTE_ERROR_NOT_FOUND);
    assert_int_equal(mote_effect_signal(effect, "jet", NULL, 0), MOTE_ERROR_NOT_FOUND);
    assert_int_equal(mote_effect_read(effect, "wind", values, 3, NULL), MOTE_ERROR_NOT_FOUND);
    assert_int_equal(mote_effect_write(effect, "wind", values, 2), MOTE_ERROR_NOT_FOUND);
    assert_int_equal(mote_effect_set(effect, "wind", values, 3), MOTE_ERROR_TYPE);
    assert_int_equal(mote_effect_set(effect, "wind", values, 0), MOTE_ERROR_TYPE);
    assert_int_equal(mote_effect_get(effect, "wind", values, 3), MOTE_ERROR_TYPE);
    assert_int_equal(mote_effect_signal(effect, "push", values, 2), MOTE_ERROR_TYPE);
    assert_int_equal(mote_effect_set_image(effect, "wind", pixel, 1, 1), MOTE_ERROR_TYPE);
    assert_refused(mote_effect_set_image(effect, "wind", pixel, 0, 1));
    assert_refused(mote_effect_set_image(effect, "wind", pixel, 1, UINT32_MAX));
}

static void pass_as_time(mote_effect *effect, float bad)
{
    assert_refused(mote_effect_step(effect, bad));
    assert_refused(mote_effect_step_many(&effect, 1, bad, NULL));
    assert_refused(mote_effect_prewarm(effect, bad));
    assert_refused(mote_effect_set_speed(effect, bad));
}

static void pass_as_any_number(mote_program *program, mote_effect *effect, float bad)
{
    pass_as_time(effect, bad);
    assert_refused(mote_effect_set_float(effect, "wind", bad));
    assert_refused(mote_effect_signal(effect, "push", &bad, 1));
    assert_refused(mote_effect_write(effect, "heat", (float[]){5, bad}, 2));
    assert_refused(mote_effect_move(effect, &(mote_transform){.position = {5, bad, 0}}));
    assert_refused(mote_effect_teleport(effect, &(mote_transform){.rotation = {1, 0, 0, bad}}));
    assert_null(mote_effect_create(program, &(mote_effect_desc){.transform.scale = {1, 1, bad}}));
}

static void a_refused_call_changes_nothing(void **state)
{
    (void)state;
    mote_program *program = host_program(BUSY);
    mote_effect *abused = host_effect(program, NULL), *spared = host_effect(program, NULL);
    host_step(abused, 1, 0.25F);
    pass_nulls(abused);
    pass_wrong_names_and_types(abused);
    pass_as_time(abused, -1);
    pass_as_any_number(program, abused, NAN);
    pass_as_any_number(program, abused, INFINITY);
    assert_refused(mote_effect_prewarm(abused, 3601));
    mote_program_destroy(program);
    host_step(abused, 2, 0.25F);
    host_step(spared, 3, 0.25F);
    assert_true(host_are_twins(abused, spared));
}

static void a_refused_draw_list_is_empty(void **state)
{
    (void)state;
    mote_effect *effects[] = {host_start(BUSY), NULL};
    host_step(effects[0], 1, 1);
    mote_draw_list *list = mote_draw_list_create(NULL);
    mote_camera camera = mote_camera_flat(-99, 99, -99, 99);
    assert_ok(mote_draw_list_build(list, effects, 1, &camera));
    assert_non_null(mote_draw_list_batch(list, 0));
    assert_refused(mote_draw_list_build(list, effects, 2, &camera));
    assert_null(mote_draw_list_batch(list, 0));
    assert_refused(mote_draw_list_build(list, effects, 1, NULL));
    assert_refused(mote_draw_list_build(list, NULL, 1, &camera));
    camera.view[5] = NAN;
    assert_refused(mote_draw_list_build(list, effects, 1, &camera));
    mote_draw_list_destroy(list);
}

static void huge_numbers_leave_an_effect_usable(void **state)
{
    (void)state;
    mote_effect *effect = host_start(BUSY "system on every 0.1 { emit jet 1 }\n"
                                          "emitter Point { duration 0.1\n repeat_delay 0.1 }");
    assert_ok(mote_effect_move(effect, &(mote_transform){{3e38F, -3e38F, 0}, {3e38F}, {3e38F}}));
    host_step(effect, 2, 1e-44F);
    host_step(effect, 2, 3e38F);
    assert_ok(mote_effect_teleport(effect, &(mote_transform){0}));
    assert_ok(mote_effect_restart(effect));
    host_step(effect, 1, 1);
    assert_int_equal(mote_effect_count(effect), 10);
}

static void each_status_has_a_text_of_its_own(void **state)
{
    (void)state;
    for (mote_status a = MOTE_OK; a <= MOTE_ERROR_GRAPHICS; a++)
        for (mote_status b = a + 1; b <= MOTE_ERROR_GRAPHICS + 1; b++)
            assert_string_not_equal(mote_status_text(a), mote_status_text(b));
    assert_non_null(mote_status_text((mote_status)-1));
    assert_string_equal(mote_version(), MOTE_VERSION);
}

static void handles_are_destroyed_in_any_order(void **state)
{
    (void)state;
    static const char *const orders[] = {"led", "lde", "eld", "edl", "dle", "del"};
    const mote_camera camera = mote_camera_flat(-99, 99, -99, 99);
    for (size_t i = 0; i < sizeof orders / sizeof *orders; i++) {
        struct heap heap = {0};
        const mote_allocator allocator = heap_allocator(&heap);
        mote_library *library = mote_library_create(&(mote_library_desc){.allocator = allocator});
        assert_ok(mote_library_load_text(library, "a", script, strlen(script)));
        mote_effect *effect = mote_effect_create(mote_library_program(library, "A"),
                                                 &(mote_effect_desc){.allocator = allocator});
        mote_draw_list *list = mote_draw_list_create(&allocator);
        host_step(effect, 1, 1);
        assert_ok(mote_draw_list_build(list, &effect, 1, &camera));
        for (const char *next = orders[i]; *next; next++) {
            if (strchr(next, 'e'))
                host_step(effect, 1, 1);
            mote_library_destroy(*next == 'l' ? library : NULL);
            mote_effect_destroy(*next == 'e' ? effect : NULL);
            mote_draw_list_destroy(*next == 'd' ? list : NULL);
        }
        assert_int_equal(heap.blocks, 0);
    }
}

/* Asserts nothing, since cmocka serves one thread. */
static void *run_a_library(void *result)
{
    mote_library *library = mote_library_create(NULL);
    mote_library_load_text(library, "a", script, strlen(script));
    mote_effect *effect = mote_effect_create(mote_library_program(library, "A"), NULL);
    mote_effect_prewarm(effect, 2);
    mote_library_destroy(library);
    *(mote_effect **)result = effect;
    return NULL;
}

static void two_libraries_work_on_two_threads(void **state)
{
    (void)state;
    pthread_t threads[2];
    static mote_effect *effects[2]; /* a thread that is late outlives this call */
    for (size_t i = 0; i < 2; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, run_a_library, &effects[i]), 0);
    const struct timespec deadline = {.tv_sec = time(NULL) + deadline_seconds()};
    for (size_t i = 0; i < 2; i++)
        if (pthread_timedjoin_np(threads[i], NULL, &deadline) != 0)
            fail_msg("the deadline passed before thread %zu ended", i);
    assert_true(host_are_twins(effects[0], effects[1]));
    mote_effect_destroy(effects[0]);
    mote_effect_destroy(effects[1]);
}

static void a_desc_from_an_older_header_gets_defaults_for_the_rest(void **state)
{
    (void)state;
    const mote_effect_desc desc = {.seed = 5, .transform.position = {NAN}};
    mote_program *program = host_program(BUSY);
    mote_effect *old = mote_effect_create_sized(program, &desc, sizeof desc.seed);
    mote_effect *plain = host_effect(program, &(mote_effect_desc){.seed = 5});
    host_step(old, 1, 1);
    host_step(plain, 1, 1);
    assert_true(host_are_twins(old, plain));
    mote_effect_destroy(old);

    mote_library *library = mote_library_create_sized(&(mote_library_desc){.cpu = "none such"},
                                                      offsetof(mote_library_desc, cpu));
    assert_ok(mote_library_load_text(library, "a", script, strlen(script)));
    assert_non_null(mote_library_program(library, "A"));
    mote_output output;
    const mote_output_desc header = {.format = MOTE_FORMAT_HEADER, .prefix = "unseen"};
    assert_ok(mote_library_output_sized(library, &header, sizeof header.format, &output));
    assert_contains(scratch_format("%.*s", (int)output.size, output.bytes), " mote_A;");
    mote_library_destroy(library);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        HOST_TEST(null_handles_are_refused),
        HOST_TEST(a_refused_call_changes_nothing),
        HOST_TEST(a_refused_draw_list_is_empty),
        HOST_TEST(huge_numbers_leave_an_effect_usable),
        HOST_TEST(each_status_has_a_text_of_its_own),
        HOST_TEST(handles_are_destroyed_in_any_order),
        HOST_TEST(two_libraries_work_on_two_threads),
        HOST_TEST(a_desc_from_an_older_header_gets_defaults_for_the_rest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
