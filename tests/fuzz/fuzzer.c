/* libFuzzer's way in to the target that FUZZ_TARGET names. */
#include "tests/fuzz/targets.h"

#include <stdio.h>
#include <stdlib.h>

#ifndef FUZZ_TARGET
#define FUZZ_TARGET fuzz_check
#endif

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size); // NOLINT: libFuzzer names it

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    const char *fault = FUZZ_TARGET(bytes, size);
    if (fault) {
        fprintf(stderr, "fault: %s\n", fault);
        abort();
    }
    return 0;
}
