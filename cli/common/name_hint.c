#include "cli/common/name_hint.h"

#include "base/spelling.h"
#include "cli/common/terminal.h"

#include <stdint.h>
#include <string.h>
#include <strings.h>

enum { MAX_LISTED = 12 };

_Static_assert(sizeof((struct name_hint *)0)->best > MAX_SPELLING, "the closest name must fit");

/* SIZE_MAX if `name` is too far off to suggest. */
static size_t distance_between(const char *wanted, const char *name)
{
    size_t wanted_length = strlen(wanted);
    size_t name_length = strlen(name);
    if (wanted_length > MAX_SPELLING || name_length > MAX_SPELLING)
        return SIZE_MAX;

    const char *slash = strrchr(name, '/');
    if (slash && strcasecmp(slash + 1, wanted) == 0)
        return 1;
    size_t letters = wanted_length - strspn(wanted, "-");
    size_t slips = edit_distance(wanted, wanted_length, name, name_length);
    bool is_shortened = letters >= 3 && strncasecmp(wanted, name, wanted_length) == 0;
    return is_shortened || slips <= smaller((letters + 1) / 3, 3) ? slips : SIZE_MAX;
}

static void add_to_list(struct name_hint *hint, const char *name)
{
    size_t used = strlen(hint->list);
    size_t room = sizeof hint->list - used;
    if (hint->listed == MAX_LISTED || strlen(name) + sizeof ", " > room)
        return;
    snprintf(hint->list + used, room, "%s%s", used > 0 ? ", " : "", name);
    hint->listed++;
}

void name_hint_offer(struct name_hint *hint, const char *name)
{
    hint->offered++;
    add_to_list(hint, name);
    size_t distance = hint->wanted ? distance_between(hint->wanted, name) : SIZE_MAX;
    if (distance < (hint->best[0] ? hint->distance : SIZE_MAX)) {
        hint->distance = distance;
        snprintf(hint->best, sizeof hint->best, "%s", name);
    }
}

void name_hint_offer_members(struct name_hint *hint, const mote_effect *effect,
                             mote_member_kind kind)
{
    const mote_member *member = NULL;
    for (size_t i = 0; (member = mote_effect_member(effect, i)); i++)
        if (member->kind == kind)
            name_hint_offer(hint, member->name);
}

void name_hint_print(const struct name_hint *hint, const char *plural)
{
    if (hint->best[0])
        print_hint("did you mean '%s'?", hint->best);
    else if (hint->offered == 0)
        print_hint("there are no %s", plural);
    else if (hint->listed == hint->offered)
        print_hint("the %s are: %s", plural, hint->list);
    else if (hint->listed > 0)
        print_hint("the %s are: %s and %zu more", plural, hint->list, hint->offered - hint->listed);
}
