#include "runtime/gl/compute/programs.h"

#include "base/hash.h"
#include "runtime/gl/glsl_text.h"
#include "runtime/program/executor.h"

#include <stdarg.h>
#include <stdio.h>

/* Defines control_source, and likewise an array for each file in shaders/. */
#include "runtime/gl/compute/shaders.inc"

enum { MOST_UNUSED_PROGRAMS = 512, LOG_SIZE = 400 };

mote_status gpu_report(const struct gpu_driver *driver, const char *format, ...)
{
    char message[2 * LOG_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    if (driver->desc.report_error)
        driver->desc.report_error(driver->desc.error_context, message);
    return MOTE_ERROR_GRAPHICS;
}

/* ---- Source -------------------------------------------------------------------------------- */

/* The runtime's own constants that shaders use. */
/* clang-format off */
#define SHARED_CONSTANTS(X)                                                                        \
    X(ABSENT) X(ARGUMENT_BATCH) X(ARGUMENT_COUNT) X(ARGUMENT_FIRING) X(ARGUMENT_FIRST_ID)          \
    X(ARGUMENT_GRID_COUNT) X(ARGUMENT_GRID_FULLEST) X(ARGUMENT_GRID_MASK)                          \
    X(ARGUMENT_GRID_RECORD_SIZE) X(ARGUMENT_GRID_SCALE) X(ARGUMENT_GRID_STEP_Y)                    \
    X(ARGUMENT_GRID_STEP_Z) X(ARGUMENT_SHIFT) X(ARGUMENT_SHIFTED_RECORDS)                          \
    X(ARGUMENT_SHIFTED_STARTS) X(ARGUMENT_VIEW) X(BIRTH_BATCH) X(BIRTH_INDEX) X(BIRTH_JUMPS)       \
    X(BIRTH_LAG) X(BIRTH_PARENT) X(BIRTH_SHARE) X(CELLS_PER_PARTICLE) X(DEPTH_BITS)                \
    X(FEWEST_CELLS) X(FIRST_EXTRA_OUTPUT) X(MAX_LANES) X(MAX_QUOTA) X(NEIGHBOUR_POSITION)          \
    X(PARENT_POSITION) X(PARENT_VELOCITY) X(PLACE_AIM) X(PLACE_POSITION) X(PLACE_SIZE)             \
    X(POSE_POSITION) X(POSE_ROTATION) X(POSE_SCALE) X(RECORD_WORDS) X(RESULT_FIXED_COUNT)          \
    X(RESULT_LEAST) X(RESULT_MOST) X(RIBBON_JUMPS) X(RIBBON_STRAND) X(RIBBON_UV_LENGTH)            \
    X(RIBBON_UV_TILE) X(ROW_CELLS) X(SITE_ELAPSED) X(SITE_PARENT) X(SITE_SUBJECT) X(STATE_DT)      \
    X(STATE_JUMPS) X(STATE_POSE) X(TINT_FRACTION_BITS) X(UNIT_TINT)
/* clang-format on */

static void define_if(struct glsl_text *text, const char *name, bool condition)
{
    if (condition)
        glsl_add(text, "#define %s\n", name);
}

/* `defines` holds those of this one shader. */
static void write_start(struct glsl_text *text, const char *defines)
{
    static const struct {
        const char *name;
        uint32_t value;
    } constants[] = {
#define X(name) {#name, name},
        SHARED_CONSTANTS(X)
#undef X
    };
    glsl_add(text, "#version 430 core\n#define uint32_t uint\n%s", defines);
    for (size_t i = 0; i < COUNT_OF(constants); i++)
        glsl_add(text, "#define %s %uu\n", constants[i].name, constants[i].value);
    glsl_add(text, "%s%s%s", control_source, common_source, exact_source);
}

/* One array takes the parameters in one call, where a struct would take a call for each. */
static void write_main(struct glsl_text *text, const char *function)
{
    const size_t count = sizeof(struct parameters) / sizeof(uint32_t);
    glsl_add(text, "uniform uint words[%zu];\nvoid main()\n{\n    given = parameters(", count);
    for (size_t i = 0; i < count; i++)
        glsl_add(text, "%swords[%zu]", i ? ", " : "", i);
    glsl_add(text, ");\n    %s();\n}\n", function);
}

static void write_kernel_defines(struct glsl_text *text, const struct kernel_use *use)
{
    const mote_shader *shader = use->layer->shader;
    const bool changes_particles = use->role != ROLE_OUTPUTS && use->role != ROLE_DRAW;
    glsl_add(text, "#define RESULT_COUNT %uu\n#define EXTRA_VECTORS %uu\n",
             RESULT_FIXED_COUNT + (changes_particles ? use->layer->result_count : 0),
             use->role == ROLE_DRAW && shader ? shader->extra_count / 4 : 0);
    glsl_add(text, "#define COLUMN_COUNT %uu\n", use->layer->column_count);
    define_if(text, "CHANGES_PARTICLES", changes_particles);
    define_if(text, "IN_SLOT_ORDER", !is_spawn(use) && !runs_by_cell(use));
    define_if(text, "HAS_RANKS", needs_ranks(use));
    define_if(text, "HAS_TERMS", use->kernel->sum_count);
    define_if(text, "HAS_RECORDS", use->kernel->site_count);
    define_if(text, "IS_ORDERED", use->role == ROLE_SPAWN_ORDERED);
    define_if(text, "READS_TIME", use->reads_time);
    define_if(text, "MAY_REHEARSE", use->may_rehearse);
}

/* ---- Linking ------------------------------------------------------------------------------- */

/* Frees the text. Nothing is asked of the driver yet, so it may link in the background. */
static bool begin_link(struct gpu_driver *driver, struct gpu_program *program,
                       struct glsl_text *text)
{
    const struct compute_api *gl = &driver->gl;
    if (!text->has_failed) {
        const char *source = text->bytes.start;
        program->shader = gl->CreateShader(GL_COMPUTE_SHADER);
        program->name = gl->CreateProgram();
        gl->ShaderSource(program->shader, 1, &source, NULL);
        gl->CompileShader(program->shader);
        gl->AttachShader(program->name, program->shader);
        gl->LinkProgram(program->name);
        /* The shader lasts for as long as it is attached. */
        gl->DeleteShader(program->shader);
        program->state = LINK_BEGUN;
    }
    memory_free(text->allocator, text->bytes.start);
    return !text->has_failed;
}

bool gpu_is_program_ready(const struct gpu_driver *driver, const struct gpu_program *program)
{
    GLint is_ready = GL_TRUE;
    if (program->state == LINK_BEGUN && driver->links_in_parallel)
        driver->gl.GetProgramiv(program->name, GL_COMPLETION_STATUS_KHR, &is_ready);
    return is_ready;
}

static void report_link_failure(const struct gpu_driver *driver, const struct gpu_program *program)
{
    char log[LOG_SIZE] = "";
    GLint has_compiled = GL_FALSE;
    driver->gl.GetShaderiv(program->shader, GL_COMPILE_STATUS, &has_compiled);
    if (has_compiled)
        driver->gl.GetProgramInfoLog(program->name, sizeof log, NULL, log);
    else
        driver->gl.GetShaderInfoLog(program->shader, sizeof log, NULL, log);
    gpu_report(driver, "a compute shader did not link: %s", log);
}

bool gpu_finish_program(struct gpu_driver *driver, struct gpu_program *program)
{
    if (program->state != LINK_BEGUN)
        return program->state == LINK_DONE;
    GLint has_linked = GL_FALSE;
    driver->gl.GetProgramiv(program->name, GL_LINK_STATUS, &has_linked);
    program->state = has_linked ? LINK_DONE : LINK_FAILED;
    if (has_linked)
        program->parameters = driver->gl.GetUniformLocation(program->name, "words");
    else if (!gpu_is_lost(driver))
        report_link_failure(driver, program);
    return has_linked;
}

/* ---- Passes -------------------------------------------------------------------------------- */

static const struct {
    const char *function, *source;
    unsigned need;
} passes[] = {
#define X(name, function, file, need) {#function, file##_source, need},
    GPU_PASSES(X)
#undef X
};

bool gpu_begin_passes(struct gpu_driver *driver, struct gpu_programs *programs, unsigned needs)
{
    for (enum gpu_pass i = 0; i < PASS_COUNT; i++) {
        if (!(passes[i].need & needs) || programs->passes[i].state != LINK_NOT_BEGUN)
            continue;
        const bool is_wide = i == PASS_TOTAL_WIDE_SPANS || i == PASS_SCAN_WIDE_SPANS;
        const bool has_tiles =
            passes[i].source == pool_source || passes[i].source == ribbons_source;
        struct glsl_text text = {.allocator = &driver->desc.allocator};
        write_start(&text, is_wide ? "#define IS_WIDE\n" : "");
        glsl_add(&text, "%s%s", has_tiles ? tiles_source : "", passes[i].source);
        write_main(&text, passes[i].function);
        if (!begin_link(driver, &programs->passes[i], &text))
            return false;
    }
    return true;
}

bool gpu_finish_passes(struct gpu_driver *driver, struct gpu_programs *programs, unsigned needs)
{
    for (enum gpu_pass i = 0; i < PASS_COUNT; i++)
        if (passes[i].need & needs && !gpu_finish_program(driver, &programs->passes[i]))
            return false;
    return true;
}

/* ---- Kernels ------------------------------------------------------------------------------- */

static struct gpu_program *link_kernel(struct gpu_driver *driver, const struct kernel_use *use,
                                       const char *defines)
{
    static const char *const roles[] = {
        [ROLE_UPDATE] = kernel_update_source,   [ROLE_PICK] = kernel_update_source,
        [ROLE_OUTPUTS] = kernel_outputs_source, [ROLE_DRAW] = kernel_draw_source,
        [ROLE_SPAWN] = kernel_birth_source,     [ROLE_SPAWN_ORDERED] = kernel_birth_source};
    struct gpu_program *program = memory_zeroed(&driver->desc.allocator, sizeof *program);
    if (!program)
        return NULL;
    struct glsl_text text = {.allocator = &driver->desc.allocator};
    write_start(&text, defines);
    glsl_add(&text, "%s%s%s%s", tiles_source, kernel_source, roles[use->role], use->kernel->code);
    write_main(&text, "run_kernel");
    if (begin_link(driver, program, &text))
        return program;
    memory_free(&driver->desc.allocator, program);
    return NULL;
}

/* Unlinks the program with that key from the list. Null if there is none. */
static struct gpu_program *take_program(struct gpu_programs *programs, uint64_t key)
{
    struct gpu_program **link = &programs->kernels;
    while (*link && (*link)->key != key)
        link = &(*link)->next;
    struct gpu_program *program = *link;
    if (program)
        *link = program->next;
    return program;
}

struct gpu_program *gpu_find_program(struct gpu_driver *driver, struct gpu_programs *programs,
                                     const struct kernel_use *use)
{
    struct glsl_text defines = {.allocator = &driver->desc.allocator};
    write_kernel_defines(&defines, use);
    struct gpu_program *program = NULL;
    if (!defines.has_failed) {
        const uint64_t key =
            hash_text(hash_number(use->kernel->key, use->role), defines.bytes.start);
        program = take_program(programs, key);
        program = program ? program : link_kernel(driver, use, defines.bytes.start);
        if (program) {
            program->key = key;
            program->next = programs->kernels;
            programs->kernels = program;
        }
    }
    memory_free(defines.allocator, defines.bytes.start);
    return program;
}

static void delete_program(const struct gpu_driver *driver, const struct gpu_program *program)
{
    if (program->name && gpu_is_current(driver))
        driver->gl.DeleteProgram(program->name);
}

static void keep_unused(struct gpu_driver *driver, struct gpu_programs *programs, uint32_t most)
{
    uint32_t unused = 0;
    for (struct gpu_program **link = &programs->kernels, *program; (program = *link);) {
        if (program->users || unused++ < most) {
            link = &program->next;
            continue;
        }
        *link = program->next;
        delete_program(driver, program);
        memory_free(&driver->desc.allocator, program);
    }
}

void gpu_trim_programs(struct gpu_driver *driver, struct gpu_programs *programs)
{
    keep_unused(driver, programs, MOST_UNUSED_PROGRAMS);
}

void gpu_free_programs(struct gpu_driver *driver, struct gpu_programs *programs)
{
    keep_unused(driver, programs, 0);
    for (enum gpu_pass i = 0; i < PASS_COUNT; i++)
        delete_program(driver, &programs->passes[i]);
}
