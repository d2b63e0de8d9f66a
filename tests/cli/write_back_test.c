/* Writing params' values into scripts: only the literals that differ may change. */
#include "compiler/tools/params/write_back.h"
#include "tests/support/host.h"

#include <string.h>

static struct arena arena;

static int leave(void **state)
{
    arena_free(&arena);
    arena = (struct arena){0};
    return scratch_leave(state);
}

static mote_library *load(const char *exposed)
{
    mote_library *library = mote_library_create(NULL);
    assert_ok(mote_library_load(library, "a.particle"));
    if (exposed)
        assert_ok(mote_library_expose(library, "A", exposed));
    return library;
}

/* For the system A of a.particle. */
static struct write_back plan(struct param_value value)
{
    mote_library *library = load(strchr(value.name, '.') ? value.name : NULL);
    const struct write_back result = plan_write_back(library, "A", &value, 1, &arena);
    mote_library_destroy(library);
    assert_null(result.failure);
    return result;
}

static const char *text_of(struct edited_script script)
{
    return scratch_format("%.*s", (int)script.size, script.bytes);
}

#define SYSTEM "const G = 3\nconst UP = vec2(0, 1)\nset $v 5\nparticle_system A\n{\n\t%s  // 2\r\n}"

static void expect_change(const char *before, struct param_value value, const char *after)
{
    scratch_write("a.particle", scratch_format(SYSTEM, before));
    const struct write_back result = plan(value);
    assert_int_equal(result.refusals.count, 0);
    assert_int_equal(result.scripts.count, 1);
    assert_string_equal(text_of(result.scripts.items[0]), scratch_format(SYSTEM, after));
}

static void only_the_literals_that_differ_change(void **state)
{
    (void)state;
    static const struct {
        const char *before;
        float values[4];
        const char *after;
    } cases[] = {
        {"param p   =  2 range 0 2", {0.1F}, "param p   =  0.1 range 0 2"},
        {"param p = 2.0", {-3}, "param p = -3.0"},
        {"param p = -/* 2 */(2)", {4}, "param p = /* 2 */(4)"},
        {"param p = - 2", {-4}, "param p = - 4"},
        {"param p = −2", {4}, "param p = 4"},
        {"param p = vec2(−1, −2)", {-3, 4}, "param p = vec2(−3, 4)"},
        {"param int p = 2", {70000}, "param int p = 70000"},
        {"param p = int(2)", {-7}, "param p = int(-7)"},
        {"param p = false", {1}, "param p = true"},
        {"param p = vec3(1.50, /* y */ 2,\n3)",
         {1.5F, 7, 3},
         "param p = vec3(1.50, /* y */ 7,\n3)"},
        {"param p = vec3(0, -G, 0)", {1, -3, 0}, "param p = vec3(1, -G, 0)"},
        {"param p = vec3(UP, 0)", {0, 1, 5}, "param p = vec3(UP, 5)"},
        {"param p = vec4(vec3(1), 1)", {1, 2, 3, 0}, "param p = vec4(vec3(1, 2, 3), 0)"},
        {"param p = vec2((-1))", {2, 3}, "param p = vec2((2), 3)"},
        {"param p = vec2(1)", {2, 2}, "param p = vec2(2)"},
        {"param p = 1\nparticle_system B { param p = 2 }",
         {3},
         "param p = 3\nparticle_system B { param p = 3 }"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        struct param_value value = {.name = "p"};
        memcpy(value.values, cases[i].values, sizeof value.values);
        expect_change(cases[i].before, value, cases[i].after);
    }
}

static void an_exposed_setting_changes_in_its_own_line(void **state)
{
    (void)state;
    expect_change("emitter Point { angle  5 }", (struct param_value){"emitter0.angle", {-7.5F}},
                  "emitter Point { angle  -7.5 }");
    expect_change("emitter Point { angle = 5 }", (struct param_value){"Point.angle", {6}},
                  "emitter Point { angle = 6 }");
    expect_change("emitter Point { velocity -1 }", (struct param_value){"Point.velocity", {6}},
                  "emitter Point { velocity 6 }");
    expect_change("emitter Point { colour 1 0 0 }",
                  (struct param_value){"Point.colour", {1, 0, 1, 0.5F}},
                  "emitter Point { colour 1 0 1 0.5 }");
}

static void what_is_not_a_plain_value_is_refused(void **state)
{
    (void)state;
    static const char *const cases[][3] = {
        {"param p = 2 * 3", "p", "a.particle:6"},
        {"param p = G", "p", "not a plain value"},
        {"param p = vec2(0, -G)", "p", "not a plain value"},
        {"param p = vec2(int(1), 0)", "p", "not a plain value"},
        {"param p = 1\nparticle_system B { param p = G }", "p", "a.particle:7"},
        {"emitter Point { angle $v }", "Point.angle", "not a plain value"},
        {"emitter Point { }", "Point.angle", "no line of its own"},
        {"emitter Point { velocity_min 1 }", "Point.velocity", "no line of its own"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        scratch_write("a.particle", scratch_format(SYSTEM, cases[i][0]));
        const struct write_back result = plan((struct param_value){cases[i][1], {8.5F, 9}});
        assert_int_equal(result.scripts.count, 0);
        assert_int_equal(result.refusals.count, 1);
        assert_contains(result.refusals.items[0], cases[i][2]);
    }
}

static void any_float_reads_back_the_same(void **state)
{
    (void)state;
    static const float cases[][4] = {{1.0F / 3, -1e-7F, 16777218, 3.4028235e38F},
                                     {1.17549435e-38F, -1e10F, 0.1F + 0.2F, 123456.79F},
                                     {7.038531e-26F, 1e-45F, -2147483648.0F, 1e20F}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        struct param_value value = {.name = "p"};
        memcpy(value.values, cases[i], sizeof value.values);
        scratch_write("a.particle", scratch_format(SYSTEM, "param p = vec4(1, 1.0, -1, 0)"));
        scratch_write("a.particle", text_of(plan(value).scripts.items[0]));
        mote_library *library = load(NULL);
        mote_effect *effect = mote_effect_create(mote_library_program(library, "A"), NULL);
        float read[4];
        assert_ok(mote_effect_get(effect, "p", read, 4));
        assert_memory_equal(read, cases[i], sizeof read);
        mote_effect_destroy(effect);
        mote_library_destroy(library);
    }
}

static void the_encoding_and_line_ends_stay(void **state)
{
    (void)state;
    static const char *const encoders[] = {
        "cat",
        "printf '\\357\\273\\277'; cat",
        "iconv -c -f UTF-8 -t LATIN1; true",
        "iconv -f UTF-8 -t UTF-16LE",
        "printf '\\376\\377'; iconv -f UTF-8 -t UTF-16BE",
        "printf '\\377\\376'; iconv -f UTF-8 -t UTF-16LE; printf x"};
#define ACCENTED(x, y) \
    "// é € 😀\r\nparticle_system A\r{\n param p = vec2(" x ", /* ü😀 */ " y ")\r\n}"
    scratch_write("before", ACCENTED("1", "-22.5"));
    scratch_write("after", ACCENTED("0.125", "3"));
    for (size_t i = 0; i < sizeof encoders / sizeof *encoders; i++) {
        assert_exit(
            run_shell("(%s) <before >a.particle; (%s) <after >expected", encoders[i], encoders[i]),
            0);
        size_t size = 0;
        const char *expected = scratch_read("expected", &size);
        const struct edited_script edited =
            plan((struct param_value){"p", {0.125F, 3}}).scripts.items[0];
        assert_int_equal(edited.size, size);
        assert_memory_equal(edited.bytes, expected, size);
    }
}

#define BASE(p) "abstract particle_system Base\n{\n param p = " p "\n param q = 1\n}\n"
#define HEIR(q)                                                                               \
    "import Base from base.particle\nparticle_system A\n{\n param r = 1\n"                    \
    " particle_system B : Base { param q = " q " }\n particle_system C : Base { param q = " q \
    " }\n}\n"

static void an_inherited_param_changes_where_it_is_declared(void **state)
{
    (void)state;
    scratch_write("base.particle", BASE("1"));
    scratch_write("a.particle", HEIR("2"));
    mote_library *library = load(NULL);
    const struct param_value values[] = {{"p", {5}}, {"q", {6}}, {"r", {1}}};
    struct write_back result = plan_write_back(library, "A", values, 3, &arena);
    assert_int_equal(result.param_count, 2);
    assert_int_equal(result.scripts.count, 2);
    assert_contains(result.scripts.items[0].full_path, "/base.particle");
    assert_string_equal(text_of(result.scripts.items[0]), BASE("5"));
    assert_string_equal(text_of(result.scripts.items[1]), HEIR("6"));

    scratch_write("a.particle", HEIR("3"));
    result = plan_write_back(library, "A", values, 3, &arena);
    assert_contains(result.failure, "a.particle has changed");
    assert_int_equal(result.scripts.count, 0);
    mote_library_destroy(library);
}

static void a_script_with_errors_is_left_alone(void **state)
{
    (void)state;
    scratch_write("a.particle", scratch_format(SYSTEM, "param p = 1\non update { size = absent }"));
    mote_library *library = load(NULL);
    assert_contains(
        plan_write_back(library, "A", &(struct param_value){"p", {2}}, 1, &arena).failure,
        "errors");
    mote_library_destroy(library);
}

#define TEST(test) cmocka_unit_test_setup_teardown(test, scratch_enter, leave)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(only_the_literals_that_differ_change),
        TEST(an_exposed_setting_changes_in_its_own_line),
        TEST(what_is_not_a_plain_value_is_refused),
        TEST(any_float_reads_back_the_same),
        TEST(the_encoding_and_line_ends_stay),
        TEST(an_inherited_param_changes_where_it_is_declared),
        TEST(a_script_with_errors_is_left_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
