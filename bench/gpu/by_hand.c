/* The host's side of the hand-written compute shaders. */
#include "base/memory.h"
#include "base/vec3.h"
#include "bench/gpu/compute.h"
#include "bench/gpu/contender.h"
#include "bench/timing.h"
#include "cli/common/headless.h"

#include <stdlib.h>

enum { DIGITS = 256, SORT_PASSES = 3, MAX_SORT_GROUPS = 1024, MAX_SCAN_GROUPS = 1024 };

#define FLOCK_SPACING 6.7
#define FLOCK_RADIUS 10

/* These two are as in common.glsl. */
struct step_uniforms {
    struct vec3 view_direction;
    float dt, now, side;
    uint32_t capacity, first_birth, births, seed;
    uint32_t grid_side, table_length;
};

struct tally {
    uint32_t reach[6];
    uint32_t live, listed, last_live;
};

/* The shaders' storage bindings. The ring and the flock use some for different things. */
enum buffer {
    TALLY,
    POSITIONS,
    VELOCITIES,
    TIMES,
    SORTED_POSITIONS = TIMES,
    ENTRIES,
    SORTED_VELOCITIES = ENTRIES,
    SCATTERED,
    TABLE,
    UNSORTED,
    PLACES = UNSORTED,
    INSTANCES,
    SUMS,
    BUFFER_COUNT
};

enum kernel {
    STEP,
    SUM_STRETCHES,
    SCAN_STRETCHES,
    COUNT_CELLS,
    SORT_BY_CELL,
    LIST_INSTANCES,
    COPY_IN_ORDER,
    COUNT_DIGITS,
    SCATTER = COUNT_DIGITS + SORT_PASSES,
    KERNEL_COUNT = SCATTER + SORT_PASSES
};

struct by_hand {
    struct contender base;
    struct task task;
    struct step_uniforms uniforms;
    double clock, births_owed;
    size_t bytes;
    GLuint groups, sort_groups;
    GLuint uniform_buffer, buffers[BUFFER_COUNT], kernels[KERNEL_COUNT];
};

/* ---- Steps --------------------------------------------------------------------------------- */

static void begin_step(struct by_hand *self, float dt)
{
    struct step_uniforms *uniforms = &self->uniforms;
    self->clock += dt;
    self->births_owed += (double)self->task.count / MEAN_LIFE * dt;
    uniforms->first_birth = (uniforms->first_birth + uniforms->births) % uniforms->capacity;
    uniforms->births = (uint32_t)self->births_owed;
    self->births_owed -= uniforms->births;
    uniforms->dt = dt;
    uniforms->now = (float)self->clock;
    uniforms->seed += 0x9e3779b9;
    gl.BufferSubData(GL_UNIFORM_BUFFER, 0, sizeof *uniforms, uniforms);

    gl.BindBuffer(GL_COPY_READ_BUFFER, self->buffers[TALLY]);
    if (self->task.workload == FLOCK)
        gl.CopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_READ_BUFFER, offsetof(struct tally, live),
                             offsetof(struct tally, last_live), sizeof(uint32_t));
    clear_buffer(self->buffers[TALLY], offsetof(struct tally, last_live));
}

static void scan_table(const struct by_hand *self)
{
    const GLuint tiles = groups_for(self->uniforms.table_length / 4);
    const GLuint groups = tiles < MAX_SCAN_GROUPS ? tiles : MAX_SCAN_GROUPS;
    dispatch(self->kernels[SUM_STRETCHES], groups);
    dispatch(self->kernels[SCAN_STRETCHES], groups);
}

static void sort_flock(const struct by_hand *self)
{
    clear_buffer(self->buffers[TABLE], self->uniforms.table_length * sizeof(uint32_t));
    dispatch(self->kernels[COUNT_CELLS], self->groups);
    scan_table(self);
    dispatch(self->kernels[SORT_BY_CELL], self->groups);
}

static void swap_entries(struct by_hand *self)
{
    const GLuint scattered = self->buffers[SCATTERED];
    self->buffers[SCATTERED] = self->buffers[ENTRIES];
    self->buffers[ENTRIES] = scattered;
    gl.BindBufferBase(GL_SHADER_STORAGE_BUFFER, ENTRIES, self->buffers[ENTRIES]);
    gl.BindBufferBase(GL_SHADER_STORAGE_BUFFER, SCATTERED, self->buffers[SCATTERED]);
}

static void sort_instances(struct by_hand *self)
{
    dispatch(self->kernels[LIST_INSTANCES], self->groups);
    for (int pass = 0; pass < SORT_PASSES; pass++) {
        dispatch(self->kernels[COUNT_DIGITS + pass], self->sort_groups);
        scan_table(self);
        dispatch(self->kernels[SCATTER + pass], self->sort_groups);
        swap_entries(self);
    }
    dispatch(self->kernels[COPY_IN_ORDER], self->groups);
}

static void step(struct contender *contender, float dt)
{
    struct by_hand *self = (struct by_hand *)contender;
    begin_step(self, dt);
    if (self->task.workload == FLOCK)
        sort_flock(self);
    dispatch(self->kernels[STEP], self->groups);
    if (self->task.workload == SMOKE)
        sort_instances(self);
}

/* ---- Results ------------------------------------------------------------------------------- */

static float value_of(uint32_t key)
{
    const uint32_t bits = key >> 31 ? key & INT32_MAX : ~key;
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static struct census wait_for_steps(struct contender *contender)
{
    const struct by_hand *self = (struct by_hand *)contender;
    struct tally tally;
    headless_finish();
    read_buffer(self->buffers[TALLY], 0, &tally, sizeof tally);
    if (gl.GetError() != GL_NO_ERROR)
        contender->failure = "OpenGL refused";
    else if (self->task.workload == SMOKE && tally.listed != tally.live)
        give_up("the hand-written smoke leaves out instances");
    struct census census = {.count = tally.live};
    for (int axis = 0; axis < 3; axis++) {
        census.bounds.min[axis] = -value_of(tally.reach[axis]);
        census.bounds.max[axis] = value_of(tally.reach[axis + 3]);
    }
    return census;
}

static void *copy_of(GLuint buffer, size_t bytes)
{
    void *copy = allocate(bytes);
    read_buffer(buffer, 0, copy, bytes);
    return copy;
}

/* Each instance must be nearer than the one before, as far as the keys' bits can tell. */
static void check_order(const struct by_hand *self, size_t count)
{
    mote_instance *instances = copy_of(self->buffers[INSTANCES], count * sizeof *instances);
    for (size_t i = 1; i < count; i++) {
        const struct vec3 move =
            vec3_subtract(vec3_at(instances[i].position), vec3_at(instances[i - 1].position));
        if (vec3_dot(move, self->uniforms.view_direction) > 0.001F || vec3_dot(move, move) == 0)
            give_up("the hand-written smoke is out of order");
    }
    free(instances);
}

static double sum_of_flock_speeds(const struct by_hand *self, size_t count)
{
    float *velocities = copy_of(self->buffers[VELOCITIES], 4 * count * sizeof(float));
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += sqrtf(vec3_dot(vec3_at(velocities + 4 * i), vec3_at(velocities + 4 * i)));
    free(velocities);
    return sum;
}

static double sum_of_ring_speeds(const struct by_hand *self)
{
    const size_t slots = self->uniforms.capacity;
    float *velocities = copy_of(self->buffers[VELOCITIES], 3 * slots * sizeof(float));
    float *deaths = copy_of(self->buffers[TIMES], slots * sizeof(float));
    double sum = 0;
    for (size_t i = 0; i < slots; i++) {
        const struct vec3 velocity = {velocities[i], velocities[i + slots],
                                      velocities[i + 2 * slots]};
        sum += deaths[i] > self->uniforms.now ? sqrtf(vec3_dot(velocity, velocity)) : 0;
    }
    free(velocities);
    free(deaths);
    return sum;
}

static double inspect(struct contender *contender)
{
    const struct by_hand *self = (struct by_hand *)contender;
    const size_t count = wait_for_steps(contender).count;
    if (self->task.workload == SMOKE)
        check_order(self, count);
    return (self->task.workload == FLOCK ? sum_of_flock_speeds(self, count)
                                         : sum_of_ring_speeds(self)) /
           (double)count;
}

/* ---- Setting up ---------------------------------------------------------------------------- */

static void add_buffer(struct by_hand *self, enum buffer buffer, size_t count, size_t size)
{
    if (self->base.failure)
        return;
    self->bytes += count * size;
    if (count * size > largest_buffer())
        self->base.failure = "past the driver's largest buffer";
    else if (self->bytes > self->task.memory_budget ||
             !(self->buffers[buffer] = create_buffer(buffer, count * size)))
        self->base.failure = "too little memory";
}

static void prepare_scan(struct by_hand *self, size_t length)
{
    self->uniforms.table_length = (uint32_t)(length + 3) / 4 * 4;
    add_buffer(self, TABLE, self->uniforms.table_length, sizeof(uint32_t));
    add_buffer(self, SUMS, MAX_SCAN_GROUPS, sizeof(uint32_t));
    self->kernels[SUM_STRETCHES] = build_kernel("scan.glsl", NULL, "sum_stretches()");
    self->kernels[SCAN_STRETCHES] = build_kernel("scan.glsl", NULL, "scan_stretches()");
}

/* For arrays that hold only the live. */
static size_t quota_of(const struct task *task)
{
    return task->count + task->count / 10;
}

/* In whole tiles, so that every column starts on a cache line. */
static size_t set_capacity(struct by_hand *self, size_t slots)
{
    enum { ITEMS_PER_INVOCATION = 4 };
    self->uniforms.capacity = (uint32_t)(slots / GROUP_SIZE + 1) * GROUP_SIZE;
    self->groups = groups_for(slots / ITEMS_PER_INVOCATION);
    return self->uniforms.capacity;
}

static void prepare_ring(struct by_hand *self, const char *file)
{
    const double rate = (double)self->task.count / MEAN_LIFE;
    const size_t slots = set_capacity(self, (size_t)(rate * LONGEST_LIFE));
    add_buffer(self, POSITIONS, slots, 3 * sizeof(float));
    add_buffer(self, VELOCITIES, slots, 3 * sizeof(float));
    add_buffer(self, TIMES, slots, 2 * sizeof(float));
    self->kernels[STEP] = build_kernel("ring.glsl", file, "step_ring()");
}

static void prepare_sort(struct by_hand *self)
{
    static const char *const calls[SORT_PASSES][2] = {{"count_digits(0)", "scatter(0)"},
                                                      {"count_digits(8)", "scatter(8)"},
                                                      {"count_digits(16)", "scatter(16)"}};
    const size_t quota = quota_of(&self->task);
    const struct vec3 eye = vec3_at(EYE);
    self->uniforms.view_direction = vec3_scale(eye, -1 / sqrtf(vec3_dot(eye, eye)));
    self->sort_groups = self->groups < MAX_SORT_GROUPS ? self->groups : MAX_SORT_GROUPS;
    add_buffer(self, UNSORTED, quota, sizeof(mote_instance));
    add_buffer(self, INSTANCES, quota, sizeof(mote_instance));
    add_buffer(self, ENTRIES, quota, 2 * sizeof(uint32_t));
    add_buffer(self, SCATTERED, quota, 2 * sizeof(uint32_t));
    prepare_scan(self, (size_t)DIGITS * self->sort_groups);
    self->kernels[LIST_INSTANCES] = build_kernel("ring.glsl", "smoke.glsl", "list_instances()");
    self->kernels[COPY_IN_ORDER] = build_kernel("sort.glsl", NULL, "copy_in_order()");
    for (int pass = 0; pass < SORT_PASSES; pass++) {
        self->kernels[COUNT_DIGITS + pass] = build_kernel("sort.glsl", NULL, calls[pass][0]);
        self->kernels[SCATTER + pass] = build_kernel("sort.glsl", NULL, calls[pass][1]);
    }
}

static void prepare_flock(struct by_hand *self)
{
    enum { SPARE_CELLS = 4 };
    const size_t slots = set_capacity(self, quota_of(&self->task));
    self->uniforms.side = (float)(FLOCK_SPACING * cbrt((double)self->task.count));
    const size_t side = (size_t)(self->uniforms.side / FLOCK_RADIUS) + SPARE_CELLS;
    self->uniforms.grid_side = (uint32_t)side;
    for (enum buffer buffer = POSITIONS; buffer <= SORTED_VELOCITIES; buffer++)
        add_buffer(self, buffer, slots, 4 * sizeof(float));
    add_buffer(self, PLACES, slots, sizeof(uint32_t));
    prepare_scan(self, side * side * side + 1);
    self->kernels[COUNT_CELLS] = build_kernel("flock.glsl", NULL, "count_cells()");
    self->kernels[SORT_BY_CELL] = build_kernel("flock.glsl", NULL, "sort_by_cell()");
    self->kernels[STEP] = build_kernel("flock.glsl", NULL, "step_flock()");
}

static void destroy(struct contender *contender)
{
    struct by_hand *self = (struct by_hand *)contender;
    gl.UseProgram(0);
    for (size_t i = 0; i < KERNEL_COUNT; i++)
        gl.DeleteProgram(self->kernels[i]);
    gl.DeleteBuffers(BUFFER_COUNT, self->buffers);
    gl.DeleteBuffers(1, &self->uniform_buffer);
    free(self);
}

struct contender *create_by_hand(const struct task *task)
{
    static const char *const ring_files[WORKLOAD_COUNT] = {
        [FOUNTAIN] = "fountain.glsl", [CURL] = "curl.glsl", [SMOKE] = "smoke.glsl"};
    struct by_hand *self = allocate(sizeof *self);
    *self = (struct by_hand){{NULL, step, wait_for_steps, inspect, destroy}, .task = *task};
    gl.GenBuffers(1, &self->uniform_buffer);
    gl.BindBufferBase(GL_UNIFORM_BUFFER, 0, self->uniform_buffer);
    gl.BufferData(GL_UNIFORM_BUFFER, sizeof self->uniforms, NULL, GL_DYNAMIC_DRAW);
    add_buffer(self, TALLY, 1, sizeof(struct tally));
    if (task->workload == FLOCK)
        prepare_flock(self);
    else
        prepare_ring(self, ring_files[task->workload]);
    if (task->workload == SMOKE)
        prepare_sort(self);
    return &self->base;
}
