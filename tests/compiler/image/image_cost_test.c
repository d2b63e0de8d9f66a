/* The work and the memory of image blocks: what is made, and which block is blamed for the rest. */
#include "base/memory.h"
#include "mote_compiler.h"
#include "tests/support/support.h"

/* A turn of `spin` takes about 35 operations. Its turns are not known until it runs. */
static const char common[] =
    "function spin(float x, float turns) {\nfor i in 0..turns { x = sin(x + i) }\nreturn x\n}\n"
    "image Tiny { pixel = vec4(1) }\n"
    "image Small {\nsize 8 8\npixel = vec4(spin(uv.x, 10 * uv.y))\n}\n"
    "image Hopeless {\nsize 4096 4096\npixel = vec4(spin(uv.x, 1000))\n}\n"
    "image Copy {\nsize 8 8\npixel = sample(Hopeless, uv)\n}\n";

static const char *const cpus[] = {"native", "evaluator"};

static mote_library *library_for(const char *cpu)
{
    return mote_library_create(&(mote_library_desc){.cpu = cpu});
}

/* Checks a system that has a child for each of the images, and gives the messages, one a line. */
static const char *check_images(mote_library *library, const char *blocks, const char *names)
{
    const char *script = scratch_format("%s%s\nparticle_system S {\n", common, blocks);
    for (int length; (length = (int)strcspn(names, " ")) > 0; names += length + !!names[length])
        script = scratch_format("%sparticle_system C%zu { material %.*s }\n", script, strlen(names),
                                length, names);
    script = scratch_format("%s}\n", script);
    assert_int_equal(mote_library_load_text(library, "a.particle", script, strlen(script)),
                     MOTE_OK);
    const mote_status status = mote_library_check(library, "S");
    const char *messages = "";
    for (const mote_diagnostic *said; (said = mote_library_next_diagnostic(library));)
        messages = scratch_format("%s%s\n", messages, said->message);
    assert_int_equal(status, messages[0] ? MOTE_ERROR_SCRIPT : MOTE_OK);
    return messages;
}

static const char *check_once(const char *cpu, const char *blocks, const char *names)
{
    mote_library *library = library_for(cpu);
    const char *messages = check_images(library, blocks, names);
    mote_library_destroy(library);
    return messages;
}

/* Gives the first figure of the one message. */
static double assert_only_blamed(const char *messages, const char *name)
{
    const char *start = scratch_format("the image '%s' takes ", name);
    assert_contains(messages, start);
    assert_string_equal(strchr(messages, '\n'), "\n");
    const char *figure = messages + strlen(start);
    return strtod(figure + strcspn(figure, "0123456789"), NULL);
}

static void a_sheet_of_layered_noise_is_made(void **state)
{
    (void)state;
    static const char cloud[] =
        "image Cloud {\nsize 512 512\nframes 8\nlet p = vec3(uv * 3, frame)\n"
        "pixel = vec4(noise(p) + noise(p * 2) / 2 + noise(p * 4) / 4)\n}";
    assert_string_equal(check_once("native", cloud, "Cloud Tiny"), "");
}

static void only_the_turns_and_branches_that_run_are_counted(void **state)
{
    (void)state;
    static const char blocks[] =
        "function escape(float x) {\nfor i in 0..60000 { if i > x { return i }\nx = x * 0.99 }\n"
        "return 0\n}\n"
        "function rarely(float x) {\nif x > 2 { return spin(x, 60000) }\nreturn x\n}\n"
        "image Open {\nsize 512 512\npixel = vec4(spin(uv.x, 3 * uv.y))\n}\n"
        "image Early {\nsize 1024 512\npixel = vec4(escape(3 * uv.x))\n}\n"
        "image Skipped {\nsize 512 512\npixel = vec4(rarely(sin(uv.x)))\n}\n";
    for (size_t i = 0; i < COUNT_OF(cpus); i++)
        assert_string_equal(check_once(cpus[i], blocks, "Open Early Skipped"), "");
}

static void a_block_past_the_limit_is_blamed_alone_in_any_order(void **state)
{
    (void)state;
    static const char *const orders[] = {"Hopeless Tiny Small", "Tiny Hopeless Small",
                                         "Small Tiny Hopeless", "Copy Tiny Hopeless Hopeless"};
    const char *alone = check_once("evaluator", "", "Hopeless");
    assert_only_blamed(alone, "Hopeless");
    assert_contains(alone, "billion operations: the limit is 128 billion operations");
    for (size_t i = 0; i < COUNT_OF(orders); i++)
        assert_string_equal(check_once("native", "", orders[i]), alone);
}

/* The loop's turn is a multiplication, an addition, and the counter's test and step. */
static void the_figure_is_the_pixels_times_the_operations_of_each(void **state)
{
    (void)state;
    static const char blocks[] =
        "function square(float x) {\nfor i in 0..50000 { x = x * x + 0.1 }\nreturn x\n}\n"
        "image Plain {\nsize 1000 1000\nframes 4\npixel = vec4(square(uv.x))\n}";
    for (size_t i = 0; i < COUNT_OF(cpus); i++) {
        const double billions = assert_only_blamed(check_once(cpus[i], blocks, "Plain"), "Plain");
        assert_float_equal(billions, 4e6 * 50000 * 4 / 1e9, 1);
    }
}

/* Vast is a little under the limit, so it is never painted after Fair. */
static void of_blocks_that_are_too_much_together_the_costliest_is_blamed(void **state)
{
    (void)state;
    static const char blocks[] =
        "function square(float x) {\nfor i in 0..1000 { x = x * x + 0.1 }\nreturn x\n}\n"
        "image Fair {\nsize 1000 500\npixel = vec4(square(uv.x))\n}\n"
        "image Vast {\nsize 3150 1000\nframes 5\npixel = vec4(square(uv.y), square(uv.x), 0, 1)\n}";
    mote_library *library = library_for("native");
    const char *messages = check_images(library, blocks, "Fair Vast Tiny Small");
    assert_only_blamed(messages, "Vast");
    assert_contains(messages, "and the system's images together at least 128.");
    /* Fair then comes from the store, and must count as much. */
    assert_string_equal(check_images(library, blocks, "Fair Vast Tiny"), messages);
    assert_string_equal(check_images(library, blocks, "Fair Tiny"), "");
    mote_library_destroy(library);
}

/* The estimate tries no pixel in the first half of the first row. */
static void work_that_the_estimate_misses_stops_at_the_limit(void **state)
{
    (void)state;
    static const char blocks[] =
        "function four(float x) { return noise(vec3(noise(vec3(noise(vec3(noise(vec3(x)))))))) }\n"
        "function churn(float x, float turns) {\n"
        "for i in 0..turns { x = four(four(four(four(four(x + i))))) }\nreturn x\n}\n"
        "image Spike {\nsize 1024 1024\n"
        "pixel = vec4(churn(uv.x, uv.y < 0.001 and uv.x < 0.5 ? 65000 : 0))\n}";
    const char *messages = check_once("native", blocks, "Spike Small Tiny");
    assert_true(assert_only_blamed(messages, "Spike") >= 128);
    assert_contains(messages, "takes at least");
}

static void the_largest_block_is_blamed_for_memory(void **state)
{
    (void)state;
    static const char blocks[] = "image Half {\nsize 4096 4096\nframes 4\npixel = vec4(1)\n}\n"
                                 "image Other {\nsize 4096 4096\nframes 4\npixel = vec4(0)\n}\n"
                                 "image Wide {\nsize 4096 8\nframes 5\npixel = vec4(0)\n}\n";
    const char *messages = check_once("native", blocks, "Tiny Half Other Small");
    assert_float_equal(assert_only_blamed(messages, "Half"), 256, 0);
    assert_contains(messages, "the limit is 512 MiB");
    assert_float_equal(assert_only_blamed(check_once("native", blocks, "Wide Tiny"), "Wide"), 20480,
                       0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_sheet_of_layered_noise_is_made),
        SCRATCH_TEST(only_the_turns_and_branches_that_run_are_counted),
        SCRATCH_TEST(a_block_past_the_limit_is_blamed_alone_in_any_order),
        SCRATCH_TEST(the_figure_is_the_pixels_times_the_operations_of_each),
        SCRATCH_TEST(of_blocks_that_are_too_much_together_the_costliest_is_blamed),
        SCRATCH_TEST(work_that_the_estimate_misses_stops_at_the_limit),
        SCRATCH_TEST(the_largest_block_is_blamed_for_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
