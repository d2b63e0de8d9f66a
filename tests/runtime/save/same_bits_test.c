/* An effect that is saved and restored before each step does just what one that is left alone does.
 */
#include "base/hash.h"
#include "tests/fuzz/generator.h"
#include "tests/fuzz/saves.h"
#include "tests/support/host.h"
#include "tests/support/random.h"

#include <stdlib.h>
#include <string.h>

typedef void steering(mote_effect *effect, unsigned frame);

static uint64_t hash_drawing(uint64_t hash, mote_effect *effect, bool looks_away)
{
    const mote_camera camera = mote_camera_look_at(
        (float[]){3, 4, 300}, (float[]){0, 0, looks_away ? 600.0F : 0.0F}, 60, 1);
    mote_draw_list *list = mote_draw_list_create(NULL);
    assert_ok(mote_draw_list_build(list, &effect, 1, &camera));
    const mote_batch *batch;
    for (size_t i = 0; (batch = mote_draw_list_batch(list, i)); i++) {
        hash = hash_bytes(hash, batch->instances, batch->count * sizeof *batch->instances);
        hash = hash_bytes(hash, batch->model, sizeof batch->model);
        if (batch->strip)
            hash = hash_bytes(hash, batch->strip, batch->count * sizeof *batch->strip);
    }
    mote_draw_list_destroy(list);
    return hash;
}

/* All that a host sees without reading the particles, which would put them in order. */
static uint64_t appearance(mote_effect *effect, unsigned frame)
{
    mote_box bounds = {0};
    mote_effect_bounds(effect, &bounds);
    uint64_t hash = hash_bytes(mote_effect_count(effect), &bounds, sizeof bounds);
    hash = hash_number(hash, mote_effect_finished(effect));
    hash = hash_number(hash, (uint64_t)mote_effect_statistic(effect, MOTE_STATISTIC_DROPPED));
    for (const mote_event *event; (event = mote_effect_next_event(effect));)
        hash = hash_bytes(hash_text(hash, event->name), event->arguments,
                          event->count * sizeof(float));
    return hash_drawing(hash, effect, frame % 32 >= 24);
}

static void assert_same_saves(struct save a, struct save b)
{
    assert_non_null(a.bytes);
    assert_int_equal(a.size, b.size);
    assert_memory_equal(a.bytes, b.bytes, a.size);
    free(a.bytes);
    free(b.bytes);
}

static mote_effect *replace(mote_effect *effect, mote_program *program)
{
    mote_effect *restored = mote_effect_create(program, NULL);
    const struct save save = save_effect(effect);
    assert_ok(mote_effect_restore(restored, save.bytes, save.size));
    assert_same_saves(save, save_effect(restored));
    mote_effect_destroy(effect);
    return restored;
}

/* The restored effect runs each of the two programs in turn. Gives the most particles. */
static size_t compare(mote_program *first, mote_program *second, steering *steer, unsigned frames)
{
    static const float steps[] = {0.03F, 0.016F, 0.004F, 0.05F, 0.11F};
    const mote_effect_desc desc = {.seed = 7};
    mote_effect *plain = mote_effect_create(first, &desc);
    mote_effect *restored = mote_effect_create(first, &desc);
    size_t most = 0;
    for (unsigned frame = 0; frame < frames; frame++) {
        steer(plain, frame);
        steer(restored, frame);
        restored = replace(restored, frame % 2 ? first : second);
        if (appearance(plain, frame) != appearance(restored, frame))
            fail_msg("they differ before frame %u", frame);
        if (frame % 3 == 0)
            restored = replace(restored, second);
        host_step(plain, 1, steps[frame % 5]);
        host_step(restored, 1, steps[frame % 5]);
        most = mote_effect_count(plain) > most ? mote_effect_count(plain) : most;
    }
    assert_same_saves(save_effect(plain), save_effect(restored));
    mote_effect_destroy(plain);
    mote_effect_destroy(restored);
    return most;
}

static void use_host_settings(mote_effect *effect, unsigned frame)
{
    const mote_conventions z_up = {.up = MOTE_UP_Z, .handedness = MOTE_HANDEDNESS_LEFT};
    if (frame == 5) {
        assert_ok(mote_effect_set_speed(effect, 1.5F));
        assert_ok(mote_effect_set_density(effect, 0.75F));
        assert_ok(mote_effect_set_viewer(effect, (float[]){1, 2, 3}));
    }
    if (frame == 9) {
        assert_ok(mote_effect_set_scale(effect, 2));
        assert_ok(mote_effect_set_tint(effect, (float[]){1, 0.5F, 0.25F, 1}));
    }
    if (frame == 12)
        assert_ok(mote_effect_shift(effect, (float[]){4, 0, -1}));
    if (frame == 15 || frame == 17)
        assert_ok(mote_effect_set_emitting(effect, frame == 17));
    if (frame == 20)
        assert_ok(mote_effect_set_conventions(effect, &z_up));
    if (frame == 36)
        assert_ok(mote_effect_restart(effect));
}

static void steer_all_of_the_sampler(mote_effect *effect, unsigned frame)
{
    steer_sampler(effect, frame);
    use_host_settings(effect, frame);
}

static void machine_code_and_the_evaluator_take_each_others_saves(void **state)
{
    (void)state;
    mote_library *evaluated = load_sampler("evaluator", false),
                 *compiled = load_sampler(NULL, false);
    assert_true(compare(mote_library_program(evaluated, "Sampler"),
                        mote_library_program(compiled, "Sampler"), steer_all_of_the_sampler,
                        45) > 15);
    mote_library_destroy(evaluated);
    mote_library_destroy(compiled);
}

static void steer_at_random(mote_effect *effect, unsigned frame)
{
    uint64_t random = frame;
    const mote_member *member;
    for (size_t i = 0; (member = mote_effect_member(effect, i)); i++) {
        float values[20];
        for (size_t k = 0; k < 20; k++)
            values[k] = (float)random_below(&random, 33) / 8 - 2;
        const size_t items = member->capacity ? random_below(&random, member->capacity + 1) : 1;
        if (random_below(&random, 4))
            continue;
        if (member->kind == MOTE_MEMBER_PARAM)
            mote_effect_set(effect, member->name, values, items * member->values);
        else if (member->kind == MOTE_MEMBER_SIGNAL)
            assert_ok(mote_effect_signal(effect, member->name, values, member->values));
        else if (member->kind == MOTE_MEMBER_SWITCH)
            assert_ok(mote_effect_enable(effect, member->name, values[0] > -1.5F));
    }
    /* The sampler's names find nothing here, but its moves apply. */
    steer_all_of_the_sampler(effect, frame);
}

static void random_scripts_go_on_with_the_same_bits(void **state)
{
    (void)state;
    size_t tried = 0, lively = 0;
    for (uint64_t seed = first_seed(); start_seed(seed, 3); seed++, tried++) {
        char *text = generate_script(seed, STYLE_WILD);
        mote_library *library = mote_library_create(&(mote_library_desc){.cpu = "evaluator"});
        mote_library_load_text(library, "random.particle", text, strlen(text));
        mote_program *program = mote_library_program(library, "Random");
        lively += program && compare(program, program, steer_at_random, 22) >= 5;
        mote_library_destroy(library);
        free(text);
    }
    assert_true(2 * lively > tried);
}

static void a_crowd_is_sampled_as_it_would_have_been(void **state)
{
    (void)state;
    mote_program *program = host_program(
        "quota 400\n emitter Box { " STILL "duration -1\n emission_rate 400\n"
        "width 2\n height 2\n depth 2 }\n"
        "on update { for other in neighbours(2) { velocity += other.position * 0.01 } }");
    assert_int_equal(compare(program, program, steer_sampler, 6), 400);
    mote_effect *effect = host_effect(program, NULL);
    host_step(effect, 2, 0.1F);
    assert_true(mote_effect_statistic(effect, MOTE_STATISTIC_CROWDED) > 0);
}

static uint64_t world_appearance(mote_world *world, unsigned frame)
{
    size_t count;
    mote_effect *const *effects = mote_world_effects(world, &count);
    uint64_t hash = count;
    mote_handle handle;
    for (const mote_event *event; (event = mote_world_next_event(world, &handle));)
        hash = hash_bytes(hash_text(hash + handle, event->name), event->arguments,
                          event->count * sizeof(float));
    for (size_t i = 0; i < count; i++)
        hash = hash_number(hash, appearance(effects[i], frame));
    return hash;
}

static void steer_world(mote_world *world, mote_program *const programs[2], unsigned frame)
{
    const mote_transform place = {.position = {(float)frame, 0, 0}};
    const mote_handle handle = mote_world_play(world, programs[frame % 8 != 0], &place);
    assert_int_equal(handle, frame + 1);
    assert_ok(mote_world_set_priority(world, handle, 1 + (float)(frame % 3)));
    assert_ok(mote_world_keep(world, handle, frame == 3));
    steer_sampler(mote_world_get(world, 1), frame);
    if (frame == 5)
        assert_ok(mote_world_set_viewer(world, (float[]){9, 0, 0}));
    if (frame == 8)
        assert_ok(mote_world_shift(world, (float[]){0, 1, 2}));
    if (frame == 11)
        assert_ok(mote_world_set_conventions(world, &(mote_conventions){.up = MOTE_UP_Z}));
    assert_ok(mote_world_step(world, 0.03F));
}

static void a_world_goes_on_with_the_same_handles_seeds_events_and_thinning(void **state)
{
    (void)state;
    mote_library *library = load_sampler("evaluator", false);
    mote_program *const programs[] = {mote_library_program(library, "Sampler"),
                                      mote_library_program(library, "Pop")};
    const mote_world_desc seeded = {.seed = 3, .particle_budget = 30};
    mote_world *plain = mote_world_create(&seeded), *restored = mote_world_create(&seeded);
    for (unsigned frame = 0; frame < 20; frame++) {
        steer_world(plain, programs, frame);
        steer_world(restored, programs, frame);
        const struct save save = save_world(restored);
        mote_world_destroy(restored);
        restored = mote_world_create(&(mote_world_desc){.particle_budget = 30});
        assert_ok(mote_world_restore(restored, save.bytes, save.size, programs, 2));
        assert_same_saves(save, save_world(restored));
        assert_int_equal(world_appearance(plain, frame), world_appearance(restored, frame));
    }
    assert_null(mote_world_get(restored, 2));
    assert_non_null(mote_world_get(restored, 4));
    assert_same_saves(save_world(plain), save_world(restored));
    mote_world_destroy(plain);
    mote_world_destroy(restored);
    mote_library_destroy(library);
}

int main(int count, char **arguments)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(machine_code_and_the_evaluator_take_each_others_saves),
        cmocka_unit_test(random_scripts_go_on_with_the_same_bits),
        HOST_TEST(a_crowd_is_sampled_as_it_would_have_been),
        cmocka_unit_test(a_world_goes_on_with_the_same_handles_seeds_events_and_thinning),
    };
    if (count > 1)
        cmocka_set_test_filter(arguments[1]);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
