/* libFuzzer's way in to the target that $FUZZ_TARGET names. Without that, it lists the targets.
 * With $FUZZ_SAMPLES, it first writes the target's samples into that folder. */
#include "tests/fuzz/targets.h"
#include "tests/support/scratch.h"

#include <stdlib.h>
#include <string.h>

/* NOLINTBEGIN: libFuzzer declares these. */
int LLVMFuzzerInitialize(int *count, char ***arguments);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);
/* NOLINTEND */

static const struct fuzz_target *target;

static void write_sample(const void *bytes, size_t size)
{
    static unsigned written;
    scratch_write_bytes(scratch_format("%s/sample%u", getenv("FUZZ_SAMPLES"), written++), bytes,
                        size);
}

int LLVMFuzzerInitialize(int *count, char ***arguments) // NOLINT(readability-non-const-parameter)
{
    (void)count;
    (void)arguments;
    const char *name = getenv("FUZZ_TARGET");
    for (size_t i = 0; (target = fuzz_targets[i]); i++) {
        if (!name)
            puts(target->name);
        else if (strcmp(target->name, name) == 0)
            break;
    }
    if (name && !target)
        fprintf(stderr, "there is no target '%s'\n", name);
    if (!target)
        exit(name ? EXIT_FAILURE : EXIT_SUCCESS);
    if (getenv("FUZZ_SAMPLES"))
        target->list_samples(write_sample);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    const char *fault = target->try(bytes, size).fault;
    if (fault) {
        fprintf(stderr, "fault: %s\n", fault);
        abort();
    }
    return 0;
}
