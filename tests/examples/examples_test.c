/* The scripts in examples/: they are clean, they run, and they do what their comments say. */
#include "mote_compiler.h"
#include "tests/support/support.h"

#include <glob.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The rows that `mote dump` prints for an example, without their heading. */
static const char *dump(const char *name, const char *options)
{
    const char *path = project_path(scratch_format("examples/%s.particle", name));
    const struct outcome outcome = run_mote("dump '%s' %s", path, options);
    assert_exit(outcome, 0);
    assert_string_equal(outcome.err, "");
    return strchr(outcome.out, '\n') + 1;
}

struct span {
    double lowest, highest;
};

/* The span of one column, in rows that hold only numbers. */
static struct span span_of(const char *rows, unsigned column)
{
    struct span span = {INFINITY, -INFINITY};
    assert_true(count_lines(rows) > 0);
    for (const char *row = rows; *row; row = strchr(row, '\n') + 1) {
        const char *cell = row;
        for (unsigned i = 0; i < column; i++)
            cell = strchr(cell, ',') + 1;
        const double value = strtod(cell, NULL);
        assert_false(isnan(value));
        span = (struct span){fmin(span.lowest, value), fmax(span.highest, value)};
    }
    return span;
}

static void all_pass_the_strict_check(void **state)
{
    (void)state;
    const struct outcome outcome = run_mote("check --strict '%s'", project_path("examples"));
    assert_exit(outcome, 0);
    assert_string_equal(outcome.err, "");
}

static void assert_finite(mote_effect *effect, const char *attribute, size_t parts)
{
    size_t count = 0;
    assert_int_equal(mote_effect_read(effect, attribute, NULL, 0, &count), MOTE_OK);
    float *values = test_calloc(count * parts + 1, sizeof *values);
    assert_int_equal(mote_effect_read(effect, attribute, values, count * parts, &count), MOTE_OK);
    for (size_t i = 0; i < count * parts; i++)
        assert_true(isfinite(values[i]));
    test_free(values);
}

/* The effect runs far from the world's origin, as it would in a game, and must stay there. */
static void assert_runs(const char *path)
{
    mote_library *library = mote_library_create(NULL);
    assert_int_equal(mote_library_load(library, path), MOTE_OK);
    const mote_effect_desc desc = {.transform.position = {500, 500, 500}};
    const float *place = desc.transform.position;
    mote_effect *effect =
        mote_effect_create(mote_library_program(library, mote_library_system(library, 0)), &desc);
    assert_non_null(effect);
    if (mote_effect_find(effect, MOTE_MEMBER_PARAM, "pointer"))
        assert_int_equal(mote_effect_set(effect, "pointer", place, 3), MOTE_OK);
    assert_int_equal(mote_effect_prewarm(effect, 2), MOTE_OK);

    mote_box bounds = {0};
    if (mote_effect_count(effect) == 0 || !mote_effect_bounds(effect, &bounds))
        fail_msg("%s has no particles", path);
    for (size_t i = 0; i < 3; i++)
        if (!(bounds.min[i] > place[i] - 30 && bounds.max[i] < place[i] + 30))
            fail_msg("%s spans %g to %g", path, bounds.min[i], bounds.max[i]);
    assert_finite(effect, "velocity", 3);
    assert_finite(effect, "colour", 4);
    assert_finite(effect, "size", 2);
    mote_effect_destroy(effect);
    mote_library_destroy(library);
}

static void each_runs_where_it_is_put_and_is_in_the_gallery(void **state)
{
    (void)state;
    const char *gallery = scratch_read(project_path("docs/gallery.md"), NULL);
    glob_t found;
    assert_int_equal(glob(project_path("examples/*.particle"), 0, NULL, &found), 0);
    assert_true(found.gl_pathc > 20);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const char *file = strrchr(found.gl_pathv[i], '/') + 1;
        const char *name = scratch_format("%.*s", (int)strcspn(file, "."), file);
        if (strcmp(name, "common") == 0)
            continue;
        assert_runs(found.gl_pathv[i]);
        assert_contains(gallery, scratch_format("(gallery/%s.webp)", name));
    }
    globfree(&found);
}

static void the_gallerys_pictures_are_all_there_and_small(void **state)
{
    (void)state;
    const struct outcome outcome =
        run_shell("cd '%s' && grep -o 'gallery/[a-z_]*\\.webp' gallery.md | xargs cat | wc -c",
                  project_path("docs"));
    assert_string_equal(outcome.err, "");
    assert_in_range(strtoul(outcome.out, NULL, 10), 1, 8000000);
}

static void the_readmes_script_is_the_one_in_its_picture(void **state)
{
    (void)state;
    const char *script = scratch_read(project_path("examples/flame.particle"), NULL);
    assert_contains(scratch_read(project_path("README.md"), NULL), strchr(script, '\n'));
}

static void the_fountains_floor_can_be_switched_off(void **state)
{
    (void)state;
    assert_true(span_of(dump("fountain", "--time 3"), 1).lowest > -1e-4);
    assert_true(span_of(dump("fountain", "--time 3 --set floor=false"), 1).lowest < -5);
}

static void the_mosaic_settles_and_then_scatters(void **state)
{
    (void)state;
    assert_true(span_of(dump("mosaic", "--time 2.6 --attributes away"), 0).highest == 0);
    assert_true(span_of(dump("mosaic", "--time 3.5 --attributes away"), 0).lowest > 0);
}

static void a_flash_lights_twelve_fireflies(void **state)
{
    (void)state;
    const char *rows = dump("fireflies", "--time 0.2 --signal 0.1:flash --attributes lamp");
    size_t lit = 0;
    for (const char *row = rows; *row; row = strchr(row, '\n') + 1)
        lit += strtod(row, NULL) > 0;
    assert_int_equal(lit, 12);
}

static void the_firework_reaches_its_third_stage(void **state)
{
    (void)state;
    assert_true(count_lines(dump("firework", "--time 2.3 --system Firework/Stars/Glitter")) > 100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(all_pass_the_strict_check),
        SCRATCH_TEST(each_runs_where_it_is_put_and_is_in_the_gallery),
        SCRATCH_TEST(the_gallerys_pictures_are_all_there_and_small),
        SCRATCH_TEST(the_readmes_script_is_the_one_in_its_picture),
        SCRATCH_TEST(the_fountains_floor_can_be_switched_off),
        SCRATCH_TEST(the_mosaic_settles_and_then_scatters),
        SCRATCH_TEST(a_flash_lights_twelve_fireflies),
        SCRATCH_TEST(the_firework_reaches_its_third_stage),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
