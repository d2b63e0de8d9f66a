/* The stage that makes images: its back end, and the place of its diagnostics. */
#include "base/memory.h"
#include "mote_compiler.h"
#include "runtime/program/version.h"
#include "tests/support/support.h"

/* Its rows are not a whole number of vectors, and it branches, loops, hashes and samples. */
static const char painted[] =
    "function rings(float x) {\nlet sum = 0.0\nfor i in 0..4 { if x > i / 4 { sum += sin(x * i) } "
    "}\n"
    "return sum / 3\n}\n"
    "image Grain {\nsize 7 5\npixel = vec4(random(), noise(uv * 3), uv)\n}\n"
    "image Sheet {\nsize 13 9\nframes 3\n"
    "pixel = vec4(sample(Grain, uv).rg, rings(uv.x), frame / 2)\n}\n"
    "particle_system S {\nmaterial Sheet\n}\n";

static mote_library *load(const char *cpu, const char *script)
{
    mote_library *library =
        mote_library_create(&(mote_library_desc){.cpu = cpu, .cache_folder = "cache"});
    assert_int_equal(mote_library_load_text(library, "a.particle", script, strlen(script)),
                     MOTE_OK);
    return library;
}

/* The version outlives its library. */
static struct version *paint_with(const char *cpu)
{
    mote_library *library = load(cpu, painted);
    mote_program *program = mote_library_program(library, "S");
    assert_non_null(program);
    struct version *version = program_pin_newest(program);
    mote_library_destroy(library);
    return version;
}

static const mote_image *image_of(const struct version *version)
{
    return version->description->layers[0].material->passes[0]->units[0]->images[0];
}

static void every_back_end_paints_the_same_pixels(void **state)
{
    (void)state;
    struct version *evaluated = paint_with("evaluator");
    const mote_image *expected = image_of(evaluated);
    assert_int_equal(expected->width, 39);
    assert_int_equal(expected->height, 9);
    assert_memory_not_equal(expected->pixels, expected->pixels + 4, 4);
    /* LLVM would have left its code in the cache. */
    assert_false(scratch_exists("cache"));

    const char *const cpus[] = {"native", "native:16"};
    for (size_t i = 0; i < COUNT_OF(cpus); i++) {
        struct version *compiled = paint_with(cpus[i]);
        assert_int_equal(image_of(compiled)->key, expected->key);
        assert_memory_equal(image_of(compiled)->pixels, expected->pixels, 39 * 9 * 4);
        version_release(compiled);
    }
    assert_true(scratch_exists("cache"));
    version_release(evaluated);
}

static void a_bad_cpu_is_reported_for_the_system_and_not_its_images(void **state)
{
    (void)state;
    mote_library *library = load("abacus", painted);
    assert_int_equal(mote_library_check(library, NULL), MOTE_OK);
    assert_null(mote_library_program(library, "S"));
    const mote_diagnostic *diagnostic = mote_library_next_diagnostic(library);
    assert_contains(diagnostic->message, "unknown CPU 'abacus'");
    assert_int_equal(diagnostic->line, 0);
    assert_null(mote_library_next_diagnostic(library));
    mote_library_destroy(library);
}

static void an_images_warning_comes_where_the_image_is_named(void **state)
{
    (void)state;
    mote_library *library =
        load("evaluator", "material M { technique { pass {\n"
                          "texture_unit { w1 1\ntexture w2.png }\n"
                          "texture_unit { w3 1\ntexture w4.png } } } }\n"
                          "particle_system S {\nw0 1\nmaterial M\nemitter Point { w5 1 }\n"
                          "particle_system Child { material w6.png }\naffector w7 { }\n}\n");
    assert_int_equal(mote_library_check(library, "S"), MOTE_OK);
    for (int i = 0; i < 8; i++) {
        const mote_diagnostic *diagnostic = mote_library_next_diagnostic(library);
        assert_non_null(diagnostic);
        assert_contains(diagnostic->message, scratch_format("'w%d", i));
    }
    assert_null(mote_library_next_diagnostic(library));
    mote_library_destroy(library);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(every_back_end_paints_the_same_pixels),
        SCRATCH_TEST(a_bad_cpu_is_reported_for_the_system_and_not_its_images),
        SCRATCH_TEST(an_images_warning_comes_where_the_image_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
