/* Searches for neighbours that meet the cap, or that a vector's particles share. The plain ones are
 * in tests/language/. */
#include "tests/support/host.h"

static const float DT = 1.0F / 60;

struct flock {
    unsigned count;
    float width, height, depth;
    float centre; /* on each axis, where the grid's cubes are 1 wide */
};

static const char *flock_script(struct flock flock, const char *rest)
{
    return scratch_format("quota %u\n emitter Point { " STILL "duration -1\n emission_rate %u\n"
                          "position = (vec3(random(), random(), random()) - 0.5) * "
                          "vec3(%g, %g, %g) + %g }\n %s",
                          flock.count, flock.count, flock.width, flock.height, flock.depth,
                          flock.centre, rest);
}

static double mean_of(struct floats floats, size_t component, size_t width)
{
    double sum = 0;
    for (size_t i = component; i < floats.count; i += width)
        sum += floats.values[i];
    return sum * (double)width / (double)floats.count;
}

static const struct flock flocks[] = {
    {4000, 4, 4, 4, 0},    {4000, 2.5F, 2.5F, 2.5F, 0.25F}, {4000, 1.5F, 1.5F, 1.5F, -7.6F},
    {2000, 3, 3, 0, 0.1F}, {2000, 0, 2.5F, 2.5F, 0.25F},    {2000, 2.5F, 0, 0, 0.25F},
    {2000, 0, 0, 5, 0.3F},
};

/* Each pair's terms cancel, so the total would be 0 if all neighbours were seen. */
static void equal_and_opposite_forces_leave_a_flock_of_any_shape_where_it_is(void **state)
{
    (void)state;
    for (size_t i = 0; i < sizeof flocks / sizeof *flocks; i++) {
        mote_effect *effect = host_start(flock_script(
            flocks[i],
            "attribute push = vec3(0)\n attribute strength = 0\n"
            "on update { for other in neighbours(1) { push += other.position - position } "
            "strength = length(push) }"));
        host_step(effect, 40, DT);
        assert_true(mote_effect_statistic(effect, MOTE_STATISTIC_CROWDED) > 0);
        const double strength = mean_of(host_read(effect, "strength"), 0, 1);
        for (size_t axis = 0; axis < 3; axis++)
            assert_near(mean_of(host_read(effect, "push"), axis, 3) / strength, 0, 0.01);
    }
}

/* The spacing is even, so away from the ends each particle has as many neighbours on either side.
 */
static void no_place_in_a_cube_favours_a_side(void **state)
{
    (void)state;
    mote_effect *effect =
        host_start("quota 1600\n emitter Point { " STILL "duration -1\n emission_rate 1600\n"
                   "position = vec3(id / 200, 0, 0) }\n attribute sums = vec2(0)\n"
                   "on update { for other in neighbours(1) { sums += vec2(other.position.x - "
                   "position.x, 1) } }");
    host_step(effect, 40, DT);
    const struct floats sums = host_read(effect, "sums");
    for (size_t i = 201; i < 1399; i++)
        assert_near(sums.values[2 * i] / sums.values[2 * i + 1], 0, 0.01);
}

static void each_of_a_crowd_is_seen_as_often_and_none_twice(void **state)
{
    (void)state;
    enum { STEPS = 60 };
    static const unsigned counts[] = {257, 384, 512, 5000};
    for (size_t i = 0; i < sizeof counts / sizeof *counts; i++) {
        mote_effect *effect = host_start(flock_script(
            (struct flock){.count = counts[i], .centre = 0.5F},
            "attribute seen = vec4(0)\n attribute most = 0\n"
            "on update { let now = vec4(0)\n for other in neighbours(1) {\n"
            "now += vec4(other.id == 0 ? 1 : 0, other.id == 1 ? 1 : 0, other.id == 130 ? 1 : 0,\n"
            "other.id == count - 1 ? 1 : 0) }\n"
            "seen += now\n most = max(most, max(max(now.x, now.y), max(now.z, now.w))) }"));
        host_step(effect, 1 + STEPS, DT);
        const double chance = 256.0 / counts[i];
        for (size_t k = 0; k < 4; k++)
            assert_near(mean_of(host_read(effect, "seen"), k, 4) / STEPS / chance, 1, 0.03);
        const struct floats most = host_read(effect, "most");
        for (size_t k = 0; k < most.count; k++)
            assert_true(most.values[k] <= 1);
    }
}

static void a_sample_does_not_fall_in_with_a_pattern_of_births(void **state)
{
    (void)state;
    mote_effect *effect = host_start(
        flock_script((struct flock){.count = 1024},
                     "on update { for other in neighbours(1) { rotation += other.id % 2 } }"));
    host_step(effect, 2, DT);
    const struct floats odd = host_read(effect, "rotation");
    for (size_t i = 0; i < odd.count; i++)
        assert_near(odd.values[i], 128, 40);
}

static void a_restart_repeats_the_samples(void **state)
{
    (void)state;
    mote_program *program = host_program(flock_script(flocks[1], "affector Flock { }"));
    mote_effect *restarted = host_effect(program, NULL), *fresh = host_effect(program, NULL);
    host_step(restarted, 3, DT);
    assert_ok(mote_effect_restart(restarted));
    host_step(restarted, 4, DT);
    host_step(fresh, 4, DT);
    assert_true(host_are_twins(restarted, fresh));
}

static void run_backwards(void *context, void (*job)(void *data, size_t index), void *data,
                          size_t count)
{
    (void)context;
    while (count-- > 0)
        job(data, count);
}

static void jobs_change_neither_the_samples_nor_their_count(void **state)
{
    (void)state;
    mote_program *program =
        host_program(flock_script((struct flock){40000, 4, 4, 4, 0}, "affector Flock { }"));
    mote_effect *alone = host_effect(program, NULL);
    mote_effect *shared = host_effect(program, &(mote_effect_desc){.jobs.run = run_backwards});
    host_step(alone, 3, DT);
    host_step(shared, 3, DT);
    assert_true(host_are_twins(alone, shared));
    assert_true(mote_effect_statistic(alone, MOTE_STATISTIC_CROWDED) == 2 * 40000);
    assert_true(mote_effect_statistic(shared, MOTE_STATISTIC_CROWDED) == 2 * 40000);
}

static mote_effect *run_flock(struct flock flock, const char *statement)
{
    mote_effect *effect = host_start(flock_script(
        flock, scratch_format("param never = 0\n on update { for other in neighbours(1) {\n"
                              "velocity = velocity * 0.9 + (other.position - position) * random()\n"
                              "if random() < 0.02 { break }\n %s }\n"
                              "rotation += random() }",
                              statement)));
    host_step(effect, 4, DT);
    return effect;
}

/* With a statement such as `notify` in its loop, each particle walks its rows alone. */
static void walking_rows_together_changes_no_bit(void **state)
{
    (void)state;
    static const struct flock clouds[] = {
        {3000, 10, 10, 10, 0}, {2000, 6, 6, 6, 0}, {500, 30, 9, 9, 0}};
    static const char *const attributes[] = {"velocity", "rotation"};
    for (size_t i = 0; i < sizeof clouds / sizeof *clouds; i++) {
        struct floats results[2][2];
        for (size_t is_alone = 0; is_alone < 2; is_alone++) {
            mote_effect *effect =
                run_flock(clouds[i], is_alone ? "if never > 0 { notify met }" : "");
            for (size_t k = 0; k < 2; k++)
                results[k][is_alone] = host_read(effect, attributes[k]);
        }
        assert_true(mean_of(results[0][0], 0, 3) != 0);
        for (size_t k = 0; k < 2; k++)
            assert_memory_equal(results[k][0].values, results[k][1].values,
                                results[k][0].count * sizeof(float));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        HOST_TEST(equal_and_opposite_forces_leave_a_flock_of_any_shape_where_it_is),
        HOST_TEST(no_place_in_a_cube_favours_a_side),
        HOST_TEST(each_of_a_crowd_is_seen_as_often_and_none_twice),
        HOST_TEST(a_sample_does_not_fall_in_with_a_pattern_of_births),
        HOST_TEST(a_restart_repeats_the_samples),
        HOST_TEST(jobs_change_neither_the_samples_nor_their_count),
        HOST_TEST(walking_rows_together_changes_no_bit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
