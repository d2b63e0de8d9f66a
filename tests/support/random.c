#include "tests/support/random.h"

#include "tests/support/assertions.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

struct range {
    uint64_t first, end;
};

static struct range chosen_seeds(uint64_t usual_count)
{
    const char *text = getenv("MOTE_SEEDS");
    if (!text || !*text)
        return (struct range){0, usual_count};
    char *rest;
    struct range range = {.first = strtoull(text, &rest, 10)};
    range.end = range.first + 1;
    if (strncmp(rest, "..", 2) == 0 && isdigit(rest[2]))
        range.end = strtoull(rest + 2, &rest, 10);
    /* With no seed to try, a test would pass having checked nothing. */
    if (!isdigit(*text) || *rest || range.end <= range.first)
        fail_msg("MOTE_SEEDS is \"%s\", not SEED or FIRST..END with FIRST below END", text);
    return range;
}

uint64_t first_seed(void)
{
    return chosen_seeds(1).first;
}

bool start_seed(uint64_t seed, uint64_t usual_count)
{
    if (seed >= chosen_seeds(usual_count).end)
        return false;
    print_message("MOTE_SEEDS=%" PRIu64 "\n", seed);
    return true;
}
