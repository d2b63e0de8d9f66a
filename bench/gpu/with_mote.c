/* A workload as an effect. It is compiled ahead of time, so that the benchmark needs no LLVM. */
#include "base/vec3.h"
#include "bench/gpu/contender.h"
#include "bench/gpu/workloads.h"
#include "bench/timing.h"
#include "cli/common/headless.h"

#include <stdlib.h>

struct with_mote {
    struct contender base;
    bool wants_gpu;
    mote_program *program;
    mote_effect *effect;
    mote_draw_list *list; /* for the smoke */
    mote_camera camera;
};

static void note_outcome(struct with_mote *self, mote_status status)
{
    if (!self->base.failure && self->wants_gpu)
        self->base.failure = mote_effect_cpu_reason(self->effect);
    if (!self->base.failure && status != MOTE_OK)
        self->base.failure = mote_status_text(status);
}

static void step(struct contender *contender, float dt)
{
    struct with_mote *self = (struct with_mote *)contender;
    mote_status status = mote_effect_step(self->effect, dt);
    if (status == MOTE_OK && self->list)
        status = mote_draw_list_build(self->list, &self->effect, 1, &self->camera);
    note_outcome(self, status);
}

static struct census wait_for_steps(struct contender *contender)
{
    struct with_mote *self = (struct with_mote *)contender;
    if (self->wants_gpu)
        headless_finish();
    note_outcome(self, mote_effect_wait(self->effect));
    if (!contender->failure && mote_effect_statistic(self->effect, MOTE_STATISTIC_DROPPED) > 0)
        contender->failure = "too little memory";
    struct census census = {.count = mote_effect_count(self->effect)};
    mote_effect_bounds(self->effect, &census.bounds);

    const mote_batch *batch = self->list ? mote_draw_list_batch(self->list, 0) : NULL;
    if (self->list && !contender->failure && (!batch || batch->count < census.count))
        give_up("the draw list does not hold every particle");
    return census;
}

static double inspect(struct contender *contender)
{
    mote_effect *effect = ((struct with_mote *)contender)->effect;
    size_t count = mote_effect_count(effect);
    float *velocities = allocate(3 * count * sizeof *velocities);
    if (mote_effect_read(effect, "velocity", velocities, 3 * count, &count) != MOTE_OK)
        give_up("the velocities cannot be read");
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += sqrtf(vec3_dot(vec3_at(velocities + 3 * i), vec3_at(velocities + 3 * i)));
    free(velocities);
    return sum / (double)count;
}

static void destroy(struct contender *contender)
{
    struct with_mote *self = (struct with_mote *)contender;
    mote_draw_list_destroy(self->list);
    mote_effect_destroy(self->effect);
    mote_program_destroy(self->program);
    free(self);
}

struct contender *create_with_mote(const struct task *task, mote_device *device, mote_jobs jobs)
{
    static const mote_embedded *const systems[] = {MOTE_SYSTEMS(workloads), NULL};
    struct with_mote *self = allocate(sizeof *self);
    *self = (struct with_mote){
        .base = {NULL, step, wait_for_steps, inspect, destroy},
        .wants_gpu = device != NULL,
        .program = mote_program_load(mote_embedded_find(systems, task->system), NULL),
        .list = task->workload == SMOKE ? mote_draw_list_create(NULL) : NULL,
        .camera = mote_camera_look_at(EYE, (float[]){0, 0, 0}, 45, 1),
    };
    const mote_effect_desc desc = {
        .memory_budget = task->memory_budget, .jobs = jobs, .device = device};
    self->effect = mote_effect_create(self->program, &desc);
    if (!self->effect || (task->workload == SMOKE && !self->list))
        give_up("a workload cannot be loaded");
    note_outcome(self, MOTE_OK);
    return &self->base;
}
