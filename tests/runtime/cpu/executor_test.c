/* The CPU executor with kernels written in C, and with no compiler or simulation in sight. */
#include "tests/support/support.h"

#include "runtime/cpu/cpu_executor.h"

/* Several blocks, the last of them partly full. Every third particle dies in the update. */
enum { BORN = 40000, DEAD = (BORN + 2) / 3 };
enum { SPAWN, UPDATE, READ };

static void spawn(struct kernel_call *call)
{
    const uint32_t first =
        call->arguments[ARGUMENT_FIRST_ID].bits + call->arguments[ARGUMENT_START].bits;
    for (uint32_t i = 0; i < call->count; i++)
        call->columns.start[i].bits = first + i;
}

static void update(struct kernel_call *call)
{
    memset(call->dead, 0, (call->count + 7) / 8);
    for (uint32_t i = 0; i < call->count; i++) {
        if (call->columns.start[i].bits % 3)
            continue;
        call->dead[i / 8] |= 1U << i % 8;
        call->dead_end = i / 8 * 8 + 8;
        call->record(call, &(struct occurrence){.lanes = 1, .first = i, .width = 1});
    }
}

static void read_ids(struct kernel_call *call)
{
    memcpy(call->outputs.start, call->columns.start, call->count * sizeof(scalar));
}

static void run_backwards(void *context, void (*job)(void *, size_t), void *data, size_t count)
{
    (void)context;
    while (count-- > 0)
        job(data, count);
}

static void assert_deaths_in_order(const struct records *records)
{
    uint32_t count = 0;
    for (; records; records = records->next)
        for (size_t i = 0; i < records->packed.size / sizeof(struct record); i++)
            assert_int_equal(((const struct record *)records->packed.start + i)->particle,
                             3 * count++);
    assert_int_equal(count, DEAD);
}

static void live_and_die(struct executor *executor)
{
    static scalar ids[BORN];
    assert_int_equal(executor->ops->reserve(executor, BORN), BORN);
    executor->ops->spawn(executor, SPAWN, BORN, (struct planes){0});
    executor->ops->begin_step(executor);
    assert_deaths_in_order(executor->ops->update(executor));
    assert_int_equal(executor->count, BORN - DEAD);
    assert_int_equal(executor->emitted, BORN);

    assert_true(executor->ops->keep_order(executor));
    executor->ops->write(executor, 0, 1, 1, &(scalar){.bits = 99});
    executor->ops->read(executor, READ, 1, executor->count - 1, (struct planes){ids, BORN});
    assert_int_equal(ids[0].bits, 99);
    for (uint32_t i = 2; i < executor->count; i++)
        assert_int_equal(ids[i - 1].bits, i / 2 * 3 + i % 2 + 1);
}

static void check_executor(const mote_jobs *jobs, bool is_unordered)
{
    static kernel_function *const kernels[] = {
        [SPAWN] = spawn, [UPDATE] = update, [READ] = read_ids};
    const struct layer_description layer = {.fields = &(struct field_description){.column = 0},
                                            .column_count = 1,
                                            .update = UPDATE,
                                            .snapshot = ABSENT,
                                            .is_unordered = is_unordered};
    const struct description description = {.sites = &(struct site_description){0}};
    struct version version = {.description = &description, .kernels = kernels};
    struct account account = {.budget = SIZE_MAX};
    struct cpu_device *device = test_calloc(1, cpu_device_size());
    struct executor *executor = test_calloc(1, cpu_executor_size(&layer));
    cpu_device_begin(device, &(struct kernel_context){.version = &version,
                                                      .kernels = kernels,
                                                      .description = version.description,
                                                      .jobs = jobs,
                                                      .account = &account});
    cpu_executor_begin(executor, device, &layer);
    live_and_die(executor);
    executor->ops->remove_all(executor);
    live_and_die(executor);
    executor->ops->end(executor);
    cpu_device_end(device);
    assert_int_equal(account.bytes, 0);
    test_free(executor);
    test_free(device);
}

static void records_and_survivors_are_in_order_whatever_the_jobs_and_the_storage(void **state)
{
    (void)state;
    static const mote_jobs jobs[] = {{0}, {run_backwards, NULL}};
    for (size_t i = 0; i < COUNT_OF(jobs); i++) {
        check_executor(&jobs[i], false);
        check_executor(&jobs[i], true);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(records_and_survivors_are_in_order_whatever_the_jobs_and_the_storage),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
