#include "cli/common/members.h"

#include "cli/common/heap.h"
#include "cli/common/maths.h"

#include <ctype.h>

/* Rounds up to 1, 2 or 5 times a power of ten. */
static float round_up(float size)
{
    const float decade = powf(10, floorf(log10f(size)));
    if (size <= 2 * decade)
        return size <= decade ? decade : 2 * decade;
    return size <= 5 * decade ? 5 * decade : 10 * decade;
}

struct slider_range member_range(const mote_member *member, const float initial[4])
{
    const bool is_whole = member->type == MOTE_TYPE_INT;
    if (member->has_range && member->low != member->high)
        return (struct slider_range){member->low, member->high, .is_whole = is_whole};
    float size = 0;
    for (size_t i = 0; i < 4; i++)
        size = fmaxf(size, fabsf(initial[i]));
    const float high = round_up(size > 0 ? clamp(2 * size, 1e-20F, 1e30F) : 10);
    const bool is_signed = member->values > 1 || initial[0] <= 0;
    return (struct slider_range){is_signed ? -high : 0, high, is_whole, .is_unbounded = true};
}

bool member_is_colour(const mote_member *member)
{
    char *name = heap_format("%s", member->name);
    for (char *at = name; *at; at++)
        *at = (char)tolower((unsigned char)*at);
    const bool is_found = strstr(name, "colour") || strstr(name, "color") || strstr(name, "tint");
    free(name);
    return is_found && member->values >= 3;
}

bool member_follows_pointer(const mote_member *member)
{
    return member->kind == MOTE_MEMBER_PARAM && strcmp(member->name, POINTER_PARAM) == 0 &&
           member->capacity == 0 && (member->values == 2 || member->values == 3);
}
