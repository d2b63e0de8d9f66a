/* Each allocation fails in turn: an error comes back, nothing leaks, and nothing is lost. */
#include "mote_compiler.h"
#include "tests/support/support.h"

#include <stdlib.h>
#include <string.h>

#define SCRIPT(extra)                                                                     \
    "image dot {\nsize 4 4\npixel = vec4(uv, 0, 1)\n}\n"                                  \
    "material Glow {\ntechnique {\npass {\ntexture_unit {\ntexture dot\n}}}}\n"           \
    "material Added {\ntechnique {\npass {\nscene_blend add\ndepth_write off\n}}}\n"      \
    "particle_system Busy {\n"                                                            \
    "quota 400\nmaterial Glow\nsorted true\n"                                             \
    "param wind = 1\nparam points = list(vec4, 2)\nparam picture = image(\"dot\")\n"      \
    "attribute heat = random()\nsystem attribute total = sum(heat)\n" extra               \
    "emitter Point {\nname jet\nemission_rate 3000\n}\n"                                  \
    "affector Scaler {\nrat 1\n}\n"                                                       \
    "on spawn { if id % 16 == 0 { start Trail attached; emit Trail 2 } }\n"               \
    "on update { for other in neighbours(0.01) { heat += texel(picture, vec2(0)).r } }\n" \
    "on signal gust(float push) pick 3 { notify hit(push + wind); signal gust(1) }\n"     \
    "group late {\nenabled false\non update { velocity.y += wind }\n}\n"                  \
    "system when count > 0 { enable late }\n"                                             \
    "particle_system Dust {\nmaterial Added\nemitter Point {\nemission_rate 200\n}\n}\n"  \
    "particle_system Trail {\nquota 200\nautostart false\nrenderer ribbon\n"              \
    "emitter Point {\nemission_rate 100\n}\n}\n"                                          \
    "}\n"

static const char script[] = SCRIPT("");
static const char edited[] = SCRIPT("attribute mass = 2\non update { mass += wind }\n");

struct heap {
    size_t until_failure; /* allocations; 0 is never */
    bool stays_empty;     /* all that follow fail too */
    bool has_failed;
    size_t blocks;
};

static void *reallocate(void *context, void *block, size_t size)
{
    struct heap *heap = context;
    if (size == 0) {
        heap->blocks -= block != NULL;
        free(block);
        return NULL;
    }
    if (heap->until_failure == 1) {
        heap->until_failure = heap->stays_empty;
        heap->has_failed = true;
        return NULL;
    }
    heap->until_failure -= heap->until_failure > 0;
    heap->blocks += block == NULL;
    return realloc(block, size);
}

static mote_allocator allocator_of(struct heap *heap)
{
    return (mote_allocator){reallocate, heap};
}

/* `attempt` sets until_failure to `nth` where the part under test begins. */
static void fail_each(void (*attempt)(struct heap *heap, size_t nth, void *context), void *context)
{
    for (int stays_empty = 0; stays_empty < 2; stays_empty++) {
        size_t nth = 0;
        struct heap heap;
        do {
            heap = (struct heap){.stays_empty = stays_empty};
            attempt(&heap, ++nth, context);
            assert_int_equal(heap.blocks, 0);
        } while (heap.has_failed);
        assert_true(nth > 3);
    }
}

static void assert_fine_or_short(const struct heap *heap, mote_status status)
{
    if (status != MOTE_OK)
        assert_int_equal(status, heap->has_failed ? MOTE_ERROR_MEMORY : MOTE_OK);
}

static mote_library *new_library(struct heap *heap, const char *cpu)
{
    return mote_library_create(
        &(mote_library_desc){.cpu = cpu, .cache_folder = "cache", .allocator = allocator_of(heap)});
}

static mote_status load(mote_library *library, const char *text)
{
    return mote_library_load_text(library, "busy.particle", text, strlen(text));
}

/* Gives the number of particles after some steps. */
static size_t run(mote_program *program)
{
    mote_effect *effect = mote_effect_create(program, NULL);
    for (int i = 0; i < 2; i++)
        assert_int_equal(mote_effect_step(effect, 0.01F), MOTE_OK);
    const size_t count = mote_effect_count(effect);
    mote_effect_destroy(effect);
    return count;
}

/* ---- The compiler -------------------------------------------------------------------------- */

static void load_and_compile(struct heap *heap, size_t nth, void *cpu)
{
    heap->until_failure = nth;
    mote_library *library = new_library(heap, cpu);
    const mote_status status = library ? mote_library_load(library, "effects") : MOTE_ERROR_MEMORY;
    assert_fine_or_short(heap, status);
    if (status == MOTE_OK && !mote_library_program(library, "Busy"))
        assert_true(heap->has_failed);
    while (mote_library_next_diagnostic(library))
        continue;
    heap->until_failure = 0;
    if (library && status != MOTE_OK)
        assert_int_equal(mote_library_load(library, "effects"), MOTE_OK);
    if (library)
        assert_true(run(mote_library_program(library, "Busy")) > 60);
    mote_library_destroy(library);
}

/* Only the first attempt makes machine code; the others find it in the cache. */
static void a_library_recovers_from_failing_to_load_or_compile(void **state)
{
    (void)state;
    scratch_write("effects/busy.particle", script);
    fail_each(load_and_compile, NULL);
}

static void write_output(struct heap *heap, size_t nth, void *context)
{
    (void)context;
    mote_library *own = new_library(heap, "evaluator");
    assert_int_equal(load(own, "particle_system A {\nemitter Point {\n}\n}\n"), MOTE_OK);
    heap->until_failure = nth;
    mote_output output = {0};
    const mote_output_desc desc = {.format = MOTE_FORMAT_LLVM, .cpu = "generic"};
    const mote_status status = mote_library_output(own, &desc, &output);
    assert_fine_or_short(heap, status);
    assert_true(status != MOTE_OK || output.size > 0);
    assert_fine_or_short(heap, mote_library_check(own, NULL));
    assert_true(mote_library_type(own, 0) || heap->has_failed);
    mote_library_destroy(own);
}

static void output_checks_and_help_fail_cleanly(void **state)
{
    (void)state;
    fail_each(write_output, NULL);
}

static void reload(struct heap *heap, size_t nth, void *context)
{
    (void)context;
    mote_library *library = new_library(heap, "evaluator");
    assert_int_equal(load(library, script), MOTE_OK);
    mote_effect *effect = mote_effect_create(mote_library_program(library, "Busy"),
                                             &(mote_effect_desc){.allocator = allocator_of(heap)});
    assert_int_equal(mote_effect_set_float(effect, "wind", 7), MOTE_OK);
    assert_int_equal(mote_effect_step(effect, 0.005F), MOTE_OK);
    const size_t count = mote_effect_count(effect);

    heap->until_failure = nth;
    const mote_status status = load(library, edited);
    assert_fine_or_short(heap, status);
    assert_fine_or_short(heap, mote_effect_step(effect, 0));
    heap->until_failure = 0;
    assert_int_equal(mote_effect_count(effect), count);

    if (status != MOTE_OK)
        assert_int_equal(load(library, edited), MOTE_OK);
    assert_int_equal(mote_effect_step(effect, 0.005F), MOTE_OK);
    assert_true(mote_effect_count(effect) > count);
    assert_non_null(mote_effect_find(effect, MOTE_MEMBER_ATTRIBUTE, "mass"));
    float wind = 0;
    assert_int_equal(mote_effect_get(effect, "wind", &wind, 1), MOTE_OK);
    assert_true(wind == 7);
    mote_library_destroy(library);
    mote_effect_destroy(effect);
}

static void a_failed_reload_keeps_the_particles_and_can_be_tried_again(void **state)
{
    (void)state;
    fail_each(reload, NULL);
}

/* The file is the name of its side file, which holds the mesh's one triangle. */
static bool decode_triangle(const char *name, const uint8_t *bytes, size_t size,
                            const mote_mesh_sink *sink)
{
    (void)name;
    mote_mesh_vertex *vertices;
    uint32_t *indices;
    const uint8_t *side =
        sink->read(sink->context, scratch_format("%.*s", (int)size, (const char *)bytes), &size);
    if (!side || !sink->reserve(sink->context, 3, 3, &vertices, &indices))
        return false;
    for (uint32_t i = 0; i < 3; i++)
        vertices[indices[i] = i].position[i] = side[i];
    return true;
}

#define MESHES(extra)                                                                  \
    "particle_system Busy {\nrenderer mesh\nmesh Cube\nparam body = mesh(\"a.own\")\n" \
    "emitter Mesh {\nmesh body\nemission_rate 100\n}\n" extra "}\n"

static void use_meshes(struct heap *heap, size_t nth, void *context)
{
    (void)context;
    mote_library *library = mote_library_create(&(mote_library_desc){
        .cpu = "evaluator", .allocator = allocator_of(heap), .decode_mesh = decode_triangle});
    assert_int_equal(load(library, MESHES("")), MOTE_OK);
    heap->until_failure = nth;
    mote_effect *effect = mote_effect_create(mote_library_program(library, "Busy"),
                                             &(mote_effect_desc){.allocator = allocator_of(heap)});
    assert_true(effect || heap->has_failed);
    if (effect) {
        assert_fine_or_short(
            heap, mote_effect_set_mesh(effect, "body", mote_effect_mesh(effect, "body")));
        assert_fine_or_short(heap, load(library, MESHES("quota 50\n")));
        assert_fine_or_short(heap, mote_effect_step(effect, 0.1F));
    }
    heap->until_failure = 0;
    assert_true(run(mote_library_program(library, "Busy")) > 0);
    mote_effect_destroy(effect);
    mote_library_destroy(library);
}

static void meshes_fail_cleanly(void **state)
{
    (void)state;
    scratch_write("a.own", "a.side");
    scratch_write("a.side", "123");
    fail_each(use_meshes, NULL);
}

/* ---- The runtime --------------------------------------------------------------------------- */

static void play_frame(struct heap *heap, mote_effect *effect, mote_draw_list *list)
{
    const mote_camera camera = mote_camera_flat(-10, 10, -10, 10);
    const uint8_t pixels[4 * 4] = {0};
    float heat[8];
    size_t count;
    assert_fine_or_short(heap, mote_effect_set(effect, "points", (float[]){1, 2, 3, 4}, 4));
    assert_fine_or_short(heap, mote_effect_set_image(effect, "picture", pixels, 2, 2));
    assert_fine_or_short(heap, mote_effect_enable(effect, "jet", true));
    assert_fine_or_short(heap, mote_effect_signal(effect, "gust", (float[]){1}, 1));
    assert_fine_or_short(heap, mote_effect_step(effect, 0.02F));
    while (mote_effect_next_event(effect))
        continue;
    assert_fine_or_short(heap, mote_effect_read(effect, "heat", heat, 8, &count));
    assert_fine_or_short(heap, mote_effect_read(effect, "Dust/age", heat, 8, &count));
    const mote_status drawn = mote_draw_list_build(list, &effect, 1, &camera);
    assert_fine_or_short(heap, drawn);
    assert_true(drawn == MOTE_OK || !mote_draw_list_batch(list, 0));
}

static void play(struct heap *heap, size_t nth, void *program)
{
    heap->until_failure = nth;
    const mote_allocator allocator = allocator_of(heap);
    mote_effect *effect = mote_effect_create(program, &(mote_effect_desc){.allocator = allocator});
    mote_draw_list *list = mote_draw_list_create(&allocator);
    if (effect && list) {
        for (int i = 0; i < 4; i++)
            play_frame(heap, effect, list);
        assert_fine_or_short(heap, mote_effect_restart(effect));
        *heap = (struct heap){.blocks = heap->blocks, .has_failed = heap->has_failed};
        play_frame(heap, effect, list);
        assert_true(mote_effect_count(effect) >= 60);
        assert_non_null(mote_draw_list_batch(list, 0));
    }
    mote_effect_destroy(effect);
    mote_draw_list_destroy(list);
}

static void an_effect_plays_on_when_memory_returns(void **state)
{
    (void)state;
    mote_library *library = mote_library_create(NULL);
    assert_int_equal(load(library, script), MOTE_OK);
    fail_each(play, mote_library_program(library, "Busy"));
    mote_library_destroy(library);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_library_recovers_from_failing_to_load_or_compile),
        SCRATCH_TEST(output_checks_and_help_fail_cleanly),
        SCRATCH_TEST(a_failed_reload_keeps_the_particles_and_can_be_tried_again),
        SCRATCH_TEST(meshes_fail_cleanly),
        SCRATCH_TEST(an_effect_plays_on_when_memory_returns),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
