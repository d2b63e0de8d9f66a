#include "cli/commands/commands.h"
#include "cli/common/headless.h"
#include "cli/common/scripts.h"
#include "cli/common/terminal.h"

#include <inttypes.h>

static void print_report(void *context, const char *message)
{
    (void)context;
    print_error("%s", message);
}

static void print_limits(const mote_device_info *info)
{
    printf("  largest buffer  %" PRIu64 " MiB\n", info->largest_buffer >> 20);
    if (info->loop_limit > 0)
        printf("  loops           cut after %" PRIu32 " turns\n", info->loop_limit);
    else
        puts("  loops           not limited");
    printf("  denormals       %s\n", info->flushes_denormals ? "flushed to zero" : "kept");
}

static bool refuse(const char *problem)
{
    return print_error("effects cannot run on the GPU: %s", problem);
}

static bool test_device(mote_device *device)
{
    const mote_device_info *info = mote_device_get_info(device);
    print_escaped(stdout, info->name);
    putchar('\n');
    if (info->problem)
        return refuse(info->problem);
    print_limits(info);
    if (!check_status(mote_device_self_test(device), "pass the self-test"))
        return false;
    puts("  self-test       gives the CPU's bits");
    return true;
}

static bool test_gpu(void)
{
    const char *problem = headless_open();
    if (problem)
        return refuse(problem);
    mote_device_desc desc = headless_device_desc();
    desc.report_error = print_report;
    mote_device *device = mote_gl_create_device(&desc);
    const bool is_exact = device ? test_device(device) : print_error("out of memory");
    mote_device_destroy(device);
    return is_exact;
}

static enum exit_status run(const struct words *operands, const void *settings)
{
    (void)operands;
    (void)settings;
    return test_gpu() ? EXIT_DONE : EXIT_BAD_INPUT;
}

const struct command gpu_command = {
    .name = "gpu",
    .operands = "",
    .summary = "describe the GPU, and test that it gives the CPU's bits",
    .description =
        "Describes the GPU that 'dump --gpu' and 'bench --gpu' use, and compares each of\n"
        "its operations with the CPU's. It fails if effects cannot run there.",
    .run = run,
};
