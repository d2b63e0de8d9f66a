#include "tests/runtime/draw/looking.h"

static mote_draw_list *list;

int start_looking(void **state)
{
    (void)state;
    list = mote_draw_list_create(NULL);
    return list ? 0 : -1;
}

int stop_looking(void **state)
{
    (void)state;
    mote_draw_list_destroy(list);
    return 0;
}

mote_draw_list *looking_list(void)
{
    return list;
}

mote_camera looking_camera(void)
{
    return mote_camera_look_at((float[]){0, 0, 100}, (float[]){0, 0, 0}, 60, 1);
}

size_t look_at(mote_effect *const *effects, size_t count)
{
    const mote_camera camera = looking_camera();
    assert_ok(mote_draw_list_build(list, effects, count, &camera));
    size_t batches = 0;
    while (mote_draw_list_batch(list, batches))
        batches++;
    return batches;
}

const mote_batch *batch_number(size_t index)
{
    return mote_draw_list_batch(list, index);
}

const mote_batch *only_batch(mote_effect *effect)
{
    assert_int_equal(look_at(&effect, 1), 1);
    return batch_number(0);
}

size_t quads_of(const mote_batch *batch, mote_vertex *vertices)
{
    const mote_camera camera = looking_camera();
    return mote_batch_quads(batch, &camera, 600, vertices);
}

mote_effect *start_stepped(const char *body)
{
    mote_effect *effect = host_start(body);
    host_step(effect, 1, 0.1F);
    return effect;
}

void reload(mote_effect *effect, const char *body)
{
    const double reloads = mote_effect_statistic(effect, MOTE_STATISTIC_RELOADS);
    host_program(body);
    host_step(effect, 1, 0);
    assert_true(mote_effect_statistic(effect, MOTE_STATISTIC_RELOADS) == reloads + 1);
}
