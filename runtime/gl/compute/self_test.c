#include "runtime/gl/compute/self_test.h"

#include "runtime/program/random.h"

#include <float.h>

static const struct obstacle inexact = {"the driver's arithmetic does not give the CPU's bits",
                                        MOTE_OK};
static const struct obstacle did_not_link = {"the self-test's shaders did not link", MOTE_OK};

/* In the order of shaders/self_test.glsl. Those from the first comparison on give integers. */
static const char *const operations[] = {
    "a + b",     "a - b",     "a * b",       "a * b + c",         "a + b + c", "a / b", "sqrt(a)",
    "min(a, b)", "max(a, b)", "-a",          "floor(a)",          "a + 0",     "0 - a", "a * 0",
    "a - a",     "float(a)",  "comparisons", "conversion to int", "a % d"};

enum { OPERATION_COUNT = COUNT_OF(operations), FIRST_INTEGER = OPERATION_COUNT - 3 };

enum { ROUND_SIZE = 1 << 14 };

struct operands {
    scalar a, b, c, d;
};

struct trial_round {
    struct operands operands[ROUND_SIZE];
    scalar answers[ROUND_SIZE][OPERATION_COUNT];
};

/* ---- Operands ------------------------------------------------------------------------------ */

/* Most are near 1, so that sums round, but some are of any size. None is a denormal. */
static scalar random_float(uint64_t bits, bool is_near_one)
{
    enum { EXPONENT_SHIFT = 23, NORMAL_EXPONENTS = 254, NEAR_EXPONENTS = 48, FIRST_NEAR = 110 };
    const uint32_t choice = (uint32_t)(bits >> 32);
    const uint32_t exponent =
        is_near_one ? FIRST_NEAR + choice % NEAR_EXPONENTS : 1 + choice % NORMAL_EXPONENTS;
    return (scalar){((uint32_t)bits & 0x807fffffU) | exponent << EXPONENT_SHIFT};
}

/* The first round starts with all the pairs of awkward numbers. */
static struct operands operands_of(uint32_t round, uint32_t index)
{
    static const float sizes[] = {
        0,       1,       INFINITY, NAN,           FLT_MAX,        FLT_MIN,
        0.5F,    3,       0x1p23F,  0x1.fffffep0F, 0x1.000002p0F,  0x1p127F,
        0x1p24F, 0x1p31F, 0.1F,     0x1p-64F,      0x1.fffffep22F, 0x1p64F};
    const uint32_t count = 2 * COUNT_OF(sizes);
    const bool is_near_one = index % 4;
    const uint64_t key = (uint64_t)round * ROUND_SIZE + index;
    struct operands operands = {random_float(random_bits(key, 0), is_near_one),
                                random_float(random_bits(key, 1), is_near_one),
                                random_float(random_bits(key, 2), is_near_one),
                                {.integer = (int16_t)random_bits(key, 3) * 2}};
    operands.d.integer += operands.d.integer ? 0 : 3;
    if (round == 0 && index < count * count) {
        operands.a.real = copysignf(sizes[index % count / 2], index % 2 ? -1 : 1);
        operands.b.real = copysignf(sizes[index / count / 2], index / count % 2 ? -1 : 1);
    }
    return operands;
}

/* ---- Answers ------------------------------------------------------------------------------- */

static bool is_denormal(float value)
{
    return fpclassify(value) == FP_SUBNORMAL;
}

/* False if a denormal comes up on the way, so that the driver may answer otherwise. */
static bool work_out(const struct operands *operands, scalar answers[OPERATION_COUNT])
{
    const float a = operands->a.real, b = operands->b.real, c = operands->c.real, zero = 0;
    const float product = a * b, sum = a + b;
    const float reals[FIRST_INTEGER] = {sum,
                                        a - b,
                                        product,
                                        product + c,
                                        sum + c,
                                        a / b,
                                        sqrtf(a),
                                        a < b ? a : b,
                                        a > b ? a : b,
                                        -a,
                                        floorf(a),
                                        a + zero,
                                        zero - a,
                                        a * zero,
                                        isfinite(a) ? zero : NAN,
                                        (float)operands->a.integer};
    bool is_promised = true;
    for (size_t i = 0; i < FIRST_INTEGER; i++) {
        answers[i].real = reals[i];
        /* The least normal number may have been rounded up from a denormal. */
        is_promised &=
            !is_denormal(reals[i]) && (fabsf(reals[i]) != FLT_MIN || fabsf(b) == 1 || !isnormal(b));
    }
    answers[FIRST_INTEGER].bits =
        (a < b) | (a <= b) << 1 | (a == b) << 2 | !isnan(a) << 3 | (isfinite(a) != 0) << 4;
    answers[FIRST_INTEGER + 1].integer = fabsf(a) < 0x1p30F ? (int32_t)a : 0;
    answers[FIRST_INTEGER + 2].integer = operands->a.integer % operands->d.integer;
    return is_promised;
}

static bool agrees(const struct gpu_driver *driver, const struct operands *operands,
                   const scalar answers[OPERATION_COUNT])
{
    scalar wanted[OPERATION_COUNT];
    if (!work_out(operands, wanted))
        return true;
    for (size_t i = 0; i < OPERATION_COUNT; i++) {
        if (answers[i].bits == wanted[i].bits ||
            (i < FIRST_INTEGER && isnan(answers[i].real) && isnan(wanted[i].real)))
            continue;
        gpu_report(
            driver,
            "the driver gives the bits %08x for %s, where the CPU gives %08x; a is %08x, b is "
            "%08x, c is %08x and d is %08x",
            answers[i].bits, operations[i], wanted[i].bits, operands->a.bits, operands->b.bits,
            operands->c.bits, operands->d.bits);
        return false;
    }
    return true;
}

/* ---- Running ------------------------------------------------------------------------------- */

static void try_limits(struct gpu_device *device, struct gpu_dispatch dispatch)
{
    enum { TURNS = 1 << 18 };
    uint32_t answers[2] = {0};
    dispatch.given.count = TURNS;
    dispatch.groups = 1;
    run_gpu_pass(device, PASS_TRY_LIMITS, &dispatch);
    gpu_read(&device->driver, part_of(dispatch.views[BIND_ITEMS], 0, sizeof answers), answers);
    device->info.loop_limit = answers[0] < TURNS ? answers[0] : 0;
    device->info.flushes_denormals = answers[1] == 0;
}

static void try_rounds(struct gpu_device *device, struct trial_round *trial, uint32_t rounds,
                       const struct gpu_dispatch *dispatch)
{
    struct gpu_driver *driver = &device->driver;
    for (uint32_t round = 0; round < rounds && !driver->failure; round++) {
        for (uint32_t i = 0; i < ROUND_SIZE; i++)
            trial->operands[i] = operands_of(round, i);
        gpu_write(driver, dispatch->views[BIND_FIELDS], trial->operands);
        run_gpu_pass(device, PASS_TRY_OPERATIONS, dispatch);
        gpu_read(driver, dispatch->views[BIND_ITEMS], trial->answers);
        for (uint32_t i = 0; i < ROUND_SIZE && !driver->failure; i++)
            if (!agrees(driver, &trial->operands[i], trial->answers[i]))
                gpu_fail(driver, &inexact);
    }
}

const struct obstacle *gpu_self_test(struct gpu_device *device, uint32_t rounds)
{
    struct gpu_driver *driver = &device->driver;
    if (!gpu_begin_passes(driver, &device->programs, NEEDED_FOR_TESTS))
        return &out_of_memory;
    if (!gpu_finish_passes(driver, &device->programs, NEEDED_FOR_TESTS))
        return &did_not_link;
    struct trial_round *trial = memory_zeroed(&driver->desc.allocator, sizeof *trial);
    if (!trial)
        return &out_of_memory;
    struct gpu_buffer operands = {0}, answers = {0};
    gpu_enter(driver);
    if (gpu_grow(driver, &driver->mailbox, MAILBOX_SIZE, BUFFER_TO_READ) &&
        gpu_grow(driver, &driver->filler, FILLER_SIZE, BUFFER_TO_KEEP) &&
        gpu_grow(driver, &operands, sizeof trial->operands, BUFFER_TO_OVERWRITE) &&
        gpu_grow(driver, &answers, sizeof trial->answers, BUFFER_TO_OVERWRITE)) {
        const struct gpu_dispatch dispatch = {
            .given = {.count = ROUND_SIZE, .particle_stride = OPERATION_COUNT},
            .groups = groups_over(ROUND_SIZE),
            .views = {[BIND_FIELDS] = view_of(operands), [BIND_ITEMS] = view_of(answers)}};
        try_limits(device, dispatch);
        try_rounds(device, trial, rounds, &dispatch);
    }
    gpu_free(driver, &operands);
    gpu_free(driver, &answers);
    memory_free(&driver->desc.allocator, trial);
    return gpu_leave(driver);
}
