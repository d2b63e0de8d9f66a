/* A device among a host's own OpenGL, and on a driver that goes wrong. */
#include "runtime/gl/compute/programs.h"
#include "tests/runtime/gl/compute/faulty_gl.h"
#include "tests/runtime/gl/compute/pair.h"

#define FOUNTAIN "quota 2000\n" SPRAY(6000)

/* It has every kind of buffer. */
#define BUSY                                                               \
    "quota 300\n sorted true\n" SPRAY(                                     \
        6000) "system attribute all = sum(near)\n attribute near = 0\n"    \
              "on update { for other in neighbours(0.2) { near += 1 } }\n" \
              "on death { emit spray 1\n notify died() }"

static mote_device_desc desc;
static mote_device *device;

static int enter(void **state)
{
    desc = faulty_device_desc();
    return host_enter_for_gpu(state);
}

/* The device goes first, so the effects must keep it alive. The real driver must have had no error.
 */
static int leave(void **state)
{
    mote_device_destroy(device);
    device = NULL;
    const int status = host_leave(state);
    return status || faults.buffers || faults.programs || HEADLESS_GL(GetError)() ? -1 : 0;
}

static struct pair start(const char *body)
{
    device = device ? device : mote_gl_create_device(&desc);
    assert_non_null(device);
    return start_pair(device, body);
}

static mote_status draw(mote_effect *effect)
{
    const mote_camera camera = mote_camera_look_at((float[]){0, 0, 30}, (float[3]){0}, 60, 1);
    mote_draw_list *list = mote_draw_list_create(NULL);
    const mote_status status = mote_draw_list_build(list, &effect, 1, &camera);
    mote_draw_list_destroy(list);
    return status;
}

#define assert_reported(words) assert_non_null(strstr(faults.message, words))

/* ---- A sound driver ------------------------------------------------------------------------ */

static void the_self_test_passes_even_with_rough_arithmetic(void **state)
{
    (void)state;
    faults.is_rough = true;
    device = mote_gl_create_device(&desc);
    assert_ok(mote_device_self_test(device));
    assert_null(mote_device_get_info(device)->problem);
    assert_string_equal(mote_device_get_info(device)->name, HEADLESS_GL(GetString)(GL_RENDERER));
    assert_string_equal(faults.message, "");
}

static GLint integer(GLenum name)
{
    GLint value = 0;
    HEADLESS_GL(GetIntegerv)(name, &value);
    return value;
}

static void the_hosts_bindings_are_restored(void **state)
{
    (void)state;
    enum { BINDINGS = 16, SIZE = 1024 };
    static const GLenum targets[][2] = {
        {GL_SHADER_STORAGE_BUFFER, GL_SHADER_STORAGE_BUFFER_BINDING},
        {GL_DISPATCH_INDIRECT_BUFFER, GL_DISPATCH_INDIRECT_BUFFER_BINDING},
        {GL_COPY_READ_BUFFER, GL_COPY_READ_BUFFER_BINDING},
        {GL_COPY_WRITE_BUFFER, GL_COPY_WRITE_BUFFER_BINDING}};
    const char *source = "#version 430\nlayout(local_size_x = 1) in;\nvoid main() {}";
    const GLuint program = HEADLESS_GL(CreateShaderProgramv)(GL_COMPUTE_SHADER, 1, &source);
    GLuint buffer;
    HEADLESS_GL(UseProgram)(program);
    HEADLESS_GL(GenBuffers)(1, &buffer);
    for (size_t i = 0; i < 4; i++)
        HEADLESS_GL(BindBuffer)(targets[i][0], buffer);
    HEADLESS_GL(BufferData)(GL_COPY_READ_BUFFER, (GLsizeiptr)SIZE * BINDINGS, NULL, GL_STATIC_DRAW);
    for (GLuint i = 0; i < BINDINGS; i++)
        HEADLESS_GL(BindBufferRange)(GL_SHADER_STORAGE_BUFFER, i, buffer, (GLintptr)SIZE * i, SIZE);

    const struct pair pair = start(BUSY);
    step_pair(pair, 8);
    assert_ok(draw(pair.gpu));
    assert_alike(pair);
    assert_on_gpu(pair.gpu);
    assert_int_equal(integer(GL_CURRENT_PROGRAM), program);
    for (size_t i = 0; i < 4; i++)
        assert_int_equal(integer(targets[i][1]), buffer);
    for (GLuint i = 0; i < BINDINGS; i++) {
        GLint found[3];
        HEADLESS_GL(GetIntegeri_v)(GL_SHADER_STORAGE_BUFFER_BINDING, i, &found[0]);
        HEADLESS_GL(GetIntegeri_v)(GL_SHADER_STORAGE_BUFFER_START, i, &found[1]);
        HEADLESS_GL(GetIntegeri_v)(GL_SHADER_STORAGE_BUFFER_SIZE, i, &found[2]);
        assert_memory_equal(found, ((GLint[]){(GLint)buffer, (GLint)(SIZE * i), SIZE}),
                            sizeof found);
    }
    HEADLESS_GL(UseProgram)(0);
    HEADLESS_GL(DeleteProgram)(program);
    HEADLESS_GL(DeleteBuffers)(1, &buffer);
}

static void a_frame_reads_only_an_old_report_and_makes_nothing(void **state)
{
    (void)state;
    desc.resets_gl_state = true;
    const struct pair pair = start("sorted true\n" FOUNTAIN);
    for (unsigned i = 0; i < 60; i++) {
        if (i == 40)
            faults.buffers_left = faults.reads = 0;
        step_pair(pair, 1);
        assert_ok(draw(pair.gpu));
    }
    assert_int_equal(faults.reads, 20);
    assert_int_equal(integer(GL_CURRENT_PROGRAM), 0);
    assert_int_equal(integer(GL_COPY_WRITE_BUFFER_BINDING), 0);
    assert_alike(pair);
}

static void the_old_version_runs_until_the_new_shaders_have_linked(void **state)
{
    (void)state;
    const struct pair pair = start(FOUNTAIN);
    step_pair(pair, 5);
    faults.is_still_linking = true;
    host_program(FOUNTAIN "affector LinearForce { force_vector 0 -9 0 }");
    host_step(pair.gpu, 3, FRAME);
    assert_true(mote_effect_statistic(pair.gpu, MOTE_STATISTIC_RELOADS) == 0);
    faults.is_still_linking = false;
    host_step(pair.gpu, 1, FRAME);
    assert_true(mote_effect_statistic(pair.gpu, MOTE_STATISTIC_RELOADS) == 1);
    assert_on_gpu(pair.gpu);
}

static void preparing_links_all_that_an_effect_needs(void **state)
{
    (void)state;
    device = mote_gl_create_device(&desc);
    assert_ok(mote_device_prepare(device, host_program(BUSY)));
    const long programs = faults.programs;
    const struct pair pair = start(BUSY);
    step_pair(pair, 8);
    assert_ok(draw(pair.gpu));
    assert_int_equal(faults.programs, programs);
}

/* Mesa takes some GLSL that other drivers refuse. This script needs every pass and every role. */
static void every_shader_is_valid_glsl(void **state)
{
    (void)state;
    faults.keeps_shaders = true;
    device = mote_gl_create_device(&desc);
    assert_ok(mote_device_prepare(
        device,
        host_program(BUSY "\n attribute born = time\n on spawn { start Trail attached }\n"
                          "on pixel { pixel.r = near }\n"
                          "particle_system Trail { renderer ribbon\n ribbon_uv tile 1\n"
                          "autostart false\n" SPRAY(9) "on signal cull() pick 1 { kill } }")));
    assert_true(faults.programs >= PASS_COUNT + 9);
    assert_exit(run_shell("glslangValidator *.comp"), 0);
}

/* ---- Staying on the CPU -------------------------------------------------------------------- */

static void assert_stays_on_cpu(const char *words)
{
    const struct pair pair = start(FOUNTAIN);
    step_pair(pair, 3);
    assert_on_cpu(pair.gpu, words);
    assert_alike(pair);
    assert_non_null(strstr(mote_device_get_info(device)->problem, words));
    assert_int_equal(mote_device_prepare(device, host_program(FOUNTAIN)), MOTE_ERROR_GRAPHICS);
    assert_int_equal(mote_device_self_test(device), MOTE_ERROR_GRAPHICS);
    assert_reported(words);
    mote_device_destroy(device);
    device = NULL;
}

static void without_opengl_4_3_effects_stay_on_the_cpu(void **state)
{
    (void)state;
    faults.version = "4.2 (Core Profile)";
    assert_stays_on_cpu("OpenGL 4.3");
    faults.version = "OpenGL ES 3.2";
    assert_stays_on_cpu("OpenGL 4.3");
    assert_null(mote_gl_create_device(NULL));
    assert_on_cpu(host_start(FOUNTAIN), "no device");
}

static void a_driver_that_is_one_bit_out_is_not_used(void **state)
{
    (void)state;
    faults.is_rough = true;
    faults.spoilt = "mote_divide(a, b), mote_root(a)";
    faults.with = "mote_divide(a,b), guess_root(a)";
    assert_stays_on_cpu("CPU's bits");
    assert_reported("for sqrt(a)");
}

static void a_program_without_shaders_says_how_to_get_them(void **state)
{
    (void)state;
    static const char script[] = "particle_system Test { " SPRAY(60) "}";
    mote_library *library = mote_library_create(NULL);
    assert_ok(mote_library_load_text(library, "test.particle", script, strlen(script)));
    device = mote_gl_create_device(&desc);
    mote_effect *effect =
        host_effect(mote_library_program(library, "Test"), &(mote_effect_desc){.device = device});
    host_step(effect, 1, FRAME);
    assert_on_cpu(effect, "--gpu");
    mote_library_destroy(library);
}

static void an_effect_that_outgrows_the_largest_buffer_moves_with_the_same_bits(void **state)
{
    (void)state;
    faults.largest_buffer = 1 << 21;
    const struct pair pair =
        start("quota 70000\n emitter Box { emission_rate 600000\n time_to_live 9 }\n"
              "system attribute a = sum(position.x)\n system attribute b = sum(position.y)\n"
              "system attribute c = sum(position.z)\n system attribute d = sum(age)\n"
              "system attribute e = sum(id)\n system attribute f = sum(life)\n"
              "system attribute g = sum(speed)\n system attribute h = sum(size.x)\n"
              "system attribute i = sum(size.y)\n");
    step_pair(pair, 2);
    assert_on_gpu(pair.gpu);
    step_pair(pair, 6);
    assert_on_cpu(pair.gpu, "larger buffer");
    assert_alike(pair);
    assert_true(host_get(pair.cpu, "a") == host_get(pair.gpu, "a"));
}

/* A driver without the limit runs both on the GPU. */
static void no_loop_is_cut_short(void **state)
{
    (void)state;
    const struct pair growing = start(
        "param int turns = 9\n" BURST(3) "on update { for i in 0..turns { position.x += 1 } }");
    const bool has_limit = mote_device_get_info(device)->loop_limit != 0;
    step_pair(growing, 3);
    assert_on_gpu(growing.gpu);
    assert_ok(mote_effect_set_float(growing.cpu, "turns", 70000));
    assert_ok(mote_effect_set_float(growing.gpu, "turns", 70000));
    step_pair(growing, 2);
    assert_alike(growing);
    assert_int_equal(mote_effect_cpu_reason(growing.gpu) != NULL, has_limit);

    const struct pair born = start(BURST(3) "on spawn { for i in 0..65536 { position.x += 1 } }");
    step_pair(born, 1);
    assert_alike(born);
    assert_int_equal(mote_effect_cpu_reason(born.gpu) != NULL, has_limit);
}

/* ---- Failures ------------------------------------------------------------------------------ */

static void a_shader_that_does_not_link_is_told_once(void **state)
{
    (void)state;
    faults.spoilt = "void mote_kernel()\n{";
    faults.with = "void mote_kernel()\n!";
    const struct pair pair = start(FOUNTAIN);
    assert_on_cpu(pair.gpu, "did not link");
    assert_reported("did not link: 0:");
    host_step(pair.cpu, 1, FRAME);
    assert_int_equal(mote_effect_step(pair.gpu, FRAME), MOTE_ERROR_GRAPHICS);
    step_pair(pair, 2);
    assert_alike(pair);
    assert_int_equal(mote_device_prepare(device, host_program(FOUNTAIN)), MOTE_ERROR_GRAPHICS);
}

/* True if there was memory for it all. */
static bool run_short_of_memory(mote_program *program, const mote_effect_desc *effect_desc,
                                void (*relent)(void))
{
    mote_effect *effect = mote_effect_create(program, effect_desc);
    unsigned failures = !effect;
    for (unsigned i = 0; effect && i < 6; i++) {
        const mote_status statuses[] = {mote_effect_step(effect, 0.03F), draw(effect)};
        for (size_t k = 0; k < 2; k++) {
            assert_true(statuses[k] == MOTE_OK || statuses[k] == MOTE_ERROR_MEMORY);
            failures += statuses[k] != MOTE_OK;
        }
        if (failures)
            relent();
    }
    if (effect) {
        relent();
        mote_effect_step(effect, FRAME);
        host_step(effect, 1, FRAME);
        assert_true(mote_effect_count(effect) > 0);
        assert_true(failures || !mote_effect_cpu_reason(effect));
    }
    mote_effect_destroy(effect);
    return !failures;
}

static void allow_buffers(void)
{
    faults.buffers_left = -1;
}

static void any_buffer_may_be_refused(void **state)
{
    (void)state;
    device = mote_gl_create_device(&desc);
    mote_program *program = host_program(BUSY);
    long allowed = 0;
    do
        faults.buffers_left = allowed++;
    while (!run_short_of_memory(program, &(mote_effect_desc){.device = device}, allow_buffers));
    assert_true(allowed > 25);
}

static struct heap heap;
static long requests_left;

static void *reallocate(void *context, void *block, size_t size)
{
    (void)context;
    heap.is_full = size && requests_left == 0;
    requests_left -= size && requests_left >= 0;
    return heap_allocator(&heap).reallocate(&heap, block, size);
}

static void allow_memory(void)
{
    requests_left = -1;
}

static void any_of_the_hosts_memory_may_be_refused(void **state)
{
    (void)state;
    allow_memory();
    desc.allocator = (mote_allocator){reallocate, NULL};
    device = mote_gl_create_device(&desc);
    mote_program *program = host_program(BUSY);
    assert_ok(mote_device_prepare(device, program));
    long allowed = 0;
    do
        requests_left = allowed++;
    while (!run_short_of_memory(
        program, &(mote_effect_desc){.device = device, .allocator = desc.allocator}, allow_memory));
    assert_true(allowed > 15);
    mote_device_destroy(device);
    device = NULL;
    assert_int_equal(heap.blocks, 0);
}

static void after_a_lost_context_effects_go_on_on_the_cpu(void **state)
{
    (void)state;
    const struct pair pair = start(BUSY);
    mote_effect *read = start(BUSY).gpu;
    step_pair(pair, 5);
    host_step(read, 5, FRAME);
    faults.is_lost = true;
    assert_int_equal(draw(pair.gpu), MOTE_ERROR_LOST);
    assert_int_equal(mote_effect_read(read, "age", NULL, 0, NULL), MOTE_ERROR_LOST);
    assert_int_equal(mote_effect_save(read, NULL, 0, &(size_t){0}), MOTE_ERROR_LOST);
    assert_int_equal(mote_effect_step(pair.gpu, FRAME), MOTE_ERROR_LOST);
    host_step(pair.gpu, 1, FRAME);
    assert_on_cpu(pair.gpu, "lost");
    assert_ok(draw(pair.gpu));
    assert_int_equal(mote_effect_count(pair.gpu), 200);
    assert_true(host_read(pair.gpu, "id").values[0] >= 300);
    assert_true(mote_effect_statistic(pair.gpu, MOTE_STATISTIC_TIME) > 6.5 * FRAME);

    const struct pair later = start(BUSY);
    step_pair(later, 1);
    assert_on_cpu(later.gpu, "lost");
    assert_alike(later);
}

static void in_another_context_nothing_is_done(void **state)
{
    (void)state;
    const struct pair pair = start(FOUNTAIN);
    step_pair(pair, 5);
    faults.is_elsewhere = true;
    const mote_status statuses[] = {mote_effect_step(pair.gpu, FRAME),
                                    mote_effect_prewarm(pair.gpu, 1),
                                    mote_effect_restart(pair.gpu),
                                    mote_effect_reseed(pair.gpu, 99),
                                    mote_effect_shift(pair.gpu, (float[]){1, 0, 0}),
                                    mote_effect_read(pair.gpu, "age", NULL, 0, NULL),
                                    mote_effect_save(pair.gpu, NULL, 0, &(size_t){0}),
                                    mote_device_self_test(device),
                                    draw(pair.gpu)};
    faults.is_elsewhere = false;
    for (size_t i = 0; i < sizeof statuses / sizeof *statuses; i++)
        assert_int_equal(statuses[i], MOTE_ERROR_GRAPHICS);
    assert_reported("context is not current");
    step_pair(pair, 1);
    assert_alike(pair);
    assert_on_gpu(pair.gpu);
}

#define DEVICE_TEST(test) cmocka_unit_test_setup_teardown(test, enter, leave)

int main(int count, char **arguments)
{
    const struct CMUnitTest tests[] = {
        DEVICE_TEST(the_self_test_passes_even_with_rough_arithmetic),
        DEVICE_TEST(the_hosts_bindings_are_restored),
        DEVICE_TEST(a_frame_reads_only_an_old_report_and_makes_nothing),
        DEVICE_TEST(the_old_version_runs_until_the_new_shaders_have_linked),
        DEVICE_TEST(preparing_links_all_that_an_effect_needs),
        DEVICE_TEST(every_shader_is_valid_glsl),
        DEVICE_TEST(without_opengl_4_3_effects_stay_on_the_cpu),
        DEVICE_TEST(a_driver_that_is_one_bit_out_is_not_used),
        DEVICE_TEST(a_program_without_shaders_says_how_to_get_them),
        DEVICE_TEST(an_effect_that_outgrows_the_largest_buffer_moves_with_the_same_bits),
        DEVICE_TEST(no_loop_is_cut_short),
        DEVICE_TEST(a_shader_that_does_not_link_is_told_once),
        DEVICE_TEST(any_buffer_may_be_refused),
        DEVICE_TEST(any_of_the_hosts_memory_may_be_refused),
        DEVICE_TEST(after_a_lost_context_effects_go_on_on_the_cpu),
        DEVICE_TEST(in_another_context_nothing_is_done),
    };
    if (count > 1)
        cmocka_set_test_filter(arguments[1]);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
