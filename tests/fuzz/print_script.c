/* Prints the random script of a seed: `print_script SEED [STYLE]`. */
#include "tests/fuzz/generator.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv)
{
    const unsigned long style = argc > 2 ? strtoul(argv[2], NULL, 10) : STYLE_WILD;
    if (argc < 2 || style > STYLE_BROKEN) {
        fputs("usage: print_script SEED [STYLE]\n", stderr);
        return 2;
    }
    char *script = generate_script(strtoull(argv[1], NULL, 10), (enum script_style)style);
    const bool is_printed = script && fputs(script, stdout) >= 0;
    free(script);
    return !is_printed;
}
