/* The form of a version that takes over saved particles, and the keys that tell forms apart. */
#include "runtime/program/version.h"
#include "tests/support/deadline.h"
#include "tests/support/host.h"

#include <dlfcn.h>
#include <pthread.h>

static struct heap heap;
static mote_library *library;
static mote_program *program;
static unsigned decodings;

static bool decode_letter(const char *name, const uint8_t *bytes, size_t size,
                          mote_reserve_pixels *reserve, void *sink)
{
    (void)name;
    decodings++;
    uint8_t *pixels = size == 1 ? reserve(sink, 1, 1) : NULL;
    return pixels && memset(pixels, bytes[0], 4);
}

/* Its unknown setting gives a warning. */
static void write_script(int quota, const char *more)
{
    scratch_write("a.particle",
                  scratch_format("particle_system T {\n quota %d\n %s\n"
                                 " emitter Point { emission_rate 60\n velocity_min 1\n"
                                 "  velocity_max 9\n angle 40\n nonsense 1 }\n"
                                 " affector ColourFader { alpha -0.1 } }\n",
                                 quota, more));
}

static void start(const char *cpu, bool watch)
{
    library = mote_library_create(&(mote_library_desc){.cpu = cpu,
                                                       .watch = watch,
                                                       .decode_image = decode_letter,
                                                       .allocator = heap_allocator(&heap)});
    assert_ok(mote_library_load(library, "a.particle"));
    program = mote_library_program(library, "T");
    assert_non_null(program);
}

static void stop(void)
{
    mote_library_destroy(library);
    library = NULL;
}

static int leave(void **state)
{
    heap.is_full = false;
    stop();
    return host_leave(state) || atomic_exchange(&heap.blocks, 0) != 0;
}

struct keys {
    uint64_t plain, plain_layout, adopter, adopter_layout;
};

static struct keys keys_of(mote_program *subject)
{
    struct version *plain = program_pin_newest(subject), *adopter = pin_adopter(subject);
    assert_non_null(adopter);
    assert_true(adopter->can_adopt);
    assert_int_not_equal(adopter->description->layers[0].adopt, ABSENT);
    const struct keys keys = {plain->key, plain->layout_key, adopter->key, adopter->layout_key};
    version_release(plain);
    version_release(adopter);
    return keys;
}

/* An effect that runs the adopter's kernels for half a second. */
static mote_effect *run_adopter(mote_program *subject)
{
    mote_program *alone = program_create(&(mote_allocator){0}, pin_adopter(subject));
    mote_effect *effect = mote_effect_create(alone, NULL);
    program_release(alone);
    host_step(effect, 30, 1.0F / 60);
    return effect;
}

static void an_adopter_is_made_once_and_quietly(void **state)
{
    (void)state;
    write_script(50, "");
    start("evaluator", false);
    assert_non_null(mote_library_next_diagnostic(library));
    assert_null(mote_library_next_diagnostic(library));
    const struct version *plain = program->newest;
    assert_null(program->adopter);

    const struct keys keys = keys_of(program);
    assert_true(keys.adopter == keys.plain && keys.adopter_layout != keys.plain_layout);
    assert_ptr_equal(program->newest, plain);
    assert_null(mote_library_next_diagnostic(library));
    const size_t requests = heap.requests;
    keys_of(program);
    assert_int_equal(heap.requests, requests);
}

static void an_adopter_is_what_a_reload_would_make(void **state)
{
    (void)state;
    write_script(50, "");
    start("evaluator", false);
    const struct keys first = keys_of(program);
    write_script(60, "");
    assert_ok(mote_library_load(library, "a.particle"));
    assert_null(program->adopter);
    const struct keys edited = keys_of(program);
    assert_true(edited.plain != first.plain && edited.plain_layout == edited.adopter_layout);
    write_script(50, "");
    assert_ok(mote_library_load(library, "a.particle"));
    assert_int_equal(keys_of(program).plain_layout, first.adopter_layout);
}

static void an_adopter_ignores_what_became_of_the_files(void **state)
{
    (void)state;
    write_script(50, "material M");
    scratch_write("m.material", "material M { technique { pass { texture_unit {\n"
                                "texture dot.png\n} } } }");
    scratch_write("dot.png", "a");
    start("evaluator", false);
    const struct keys expected = keys_of(program);
    stop();

    start("evaluator", false);
    scratch_write("dot.png", "b");
    scratch_write("m.material", "");
    write_script(60, "on update { size = }");
    assert_int_equal(mote_library_load(library, "a.particle"), MOTE_ERROR_SCRIPT);
    decodings = 0;
    assert_int_equal(keys_of(program).adopter_layout, expected.adopter_layout);
    assert_int_equal(decodings, 0);

    struct version *adopter = pin_adopter(program);
    stop();
    const mote_material *material = adopter->description->layers[0].material;
    assert_int_equal(material->passes[0]->units[0]->images[0]->pixels[0], 'a');
    version_release(adopter);
}

static void only_an_adopter_that_was_made_outlasts_the_library(void **state)
{
    (void)state;
    write_script(50, "");
    for (int is_made = 0; is_made < 2; is_made++) {
        start("evaluator", false);
        if (is_made)
            keys_of(program);
        program_retain(program);
        stop();
        struct version *adopter = pin_adopter(program);
        assert_int_equal(adopter != NULL, is_made);
        assert_string_equal(mote_program_name(program), "T");
        version_release(adopter);
        program_release(program);
    }
}

static void an_adopter_is_tried_again_once_there_is_memory(void **state)
{
    (void)state;
    write_script(50, "");
    start("evaluator", false);
    heap.is_full = true;
    assert_null(pin_adopter(program));
    heap.is_full = false;
    keys_of(program);
}

static atomic_bool must_stop;
static atomic_uint rounds, mistakes;

static void *ask_until_stopped(void *context)
{
    const char *first_name = mote_program_name(context);
    for (; !must_stop; rounds++) {
        struct version *adopter = pin_adopter(context);
        mistakes += adopter && !adopter->can_adopt;
        mistakes += strcmp(first_name, "T") != 0 || strcmp(mote_program_name(context), "T") != 0;
        version_release(adopter);
        sleep_milliseconds(1);
    }
    return NULL;
}

static void any_thread_may_ask_while_the_library_reloads_and_goes(void **state)
{
    (void)state;
    write_script(50, "");
    start("evaluator", true);
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, ask_until_stopped, program_retain(program)), 0);
    const double deadline = deadline_from_now();
    for (int quota = 51; quota < 54; quota++) {
        write_script(quota, "");
        while (program->newest->description->layers[0].quota != (uint32_t)quota &&
               !deadline_has_passed(deadline))
            sleep_milliseconds(!mote_library_poll(library));
    }
    stop();
    for (const unsigned seen = rounds; rounds < seen + 2 && !deadline_has_passed(deadline);)
        sleep_milliseconds(1);
    must_stop = true;
    pthread_join(thread, NULL);
    program_release(program);
    assert_false(deadline_has_passed(deadline));
    assert_int_equal(mistakes, 0);
}

static void objects_and_all_back_ends_have_the_same_keys_and_adopters(void **state)
{
    (void)state;
    write_script(50, "");
    assert_exit(run_shell("\"$MOTE\" compile a.particle -o a.o && $MOTE_CC -shared a.o -o a.so"),
                0);
    void *object = dlopen("./a.so", RTLD_NOW);
    assert_non_null(object);
    mote_program *embedded = mote_program_load(dlsym(object, "a_T"), NULL);
    assert_string_equal(mote_program_name(embedded), "T");
    const struct keys expected = keys_of(embedded);
    mote_effect *ahead = run_adopter(embedded);
    mote_program_destroy(embedded);

    static const char *const cpus[] = {"evaluator", "native"};
    for (size_t i = 0; i < COUNT_OF(cpus); i++) {
        start(cpus[i], false);
        const struct keys keys = keys_of(program);
        assert_memory_equal(&keys, &expected, sizeof keys);
        mote_effect *effect = run_adopter(program);
        assert_true(host_are_twins(effect, ahead));
        mote_effect_destroy(effect);
        stop();
    }
    mote_effect_destroy(ahead);
    dlclose(object);
}

#define ADOPTER_TEST(test) cmocka_unit_test_setup_teardown(test, host_enter, leave)

int main(void)
{
    const struct CMUnitTest tests[] = {
        ADOPTER_TEST(an_adopter_is_made_once_and_quietly),
        ADOPTER_TEST(an_adopter_is_what_a_reload_would_make),
        ADOPTER_TEST(an_adopter_ignores_what_became_of_the_files),
        ADOPTER_TEST(only_an_adopter_that_was_made_outlasts_the_library),
        ADOPTER_TEST(an_adopter_is_tried_again_once_there_is_memory),
        ADOPTER_TEST(any_thread_may_ask_while_the_library_reloads_and_goes),
        ADOPTER_TEST(objects_and_all_back_ends_have_the_same_keys_and_adopters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
