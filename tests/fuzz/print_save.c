/* print_save INDEX: writes one of the saves that seed the fuzzer. */
#include "tests/fuzz/saves.h"

#include <stdio.h>
#include <stdlib.h>

int main(int count, char **arguments)
{
    if (count != 2) {
        fputs("usage: print_save INDEX\n", stderr);
        return EXIT_FAILURE;
    }
    const struct save save = sample_save((unsigned)strtoul(arguments[1], NULL, 10));
    const bool is_written = save.bytes && fwrite(save.bytes, save.size, 1, stdout) == 1;
    free(save.bytes);
    return is_written ? EXIT_SUCCESS : EXIT_FAILURE;
}
