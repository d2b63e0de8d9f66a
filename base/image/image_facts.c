#include "base/image/image_facts.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

void set_problem(struct image_facts *facts, const char *format, ...)
{
    if (facts->problem[0])
        return;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(facts->problem, sizeof facts->problem, format, arguments);
    va_end(arguments);
}

void set_image_size(struct image_facts *facts, uint32_t width, uint32_t height)
{
    facts->width = width;
    facts->height = height;
    if (width == 0 || height == 0)
        set_problem(facts, "it has no pixels");
    else if (!is_allowed_size(width, height))
        set_problem(facts,
                    "it is too large, at %" PRIu32 " by %" PRIu32 " pixels: the limit is %d a "
                    "side, and 2^26 in all",
                    width, height, MAX_FILE_SIDE);
}

bool require_bytes(struct image_facts *facts, size_t size, uint64_t needed)
{
    if (size < needed)
        set_problem(facts, "it is cut short, at %zu bytes of at least %" PRIu64, size, needed);
    return size >= needed;
}
