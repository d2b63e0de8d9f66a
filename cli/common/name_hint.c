#include "cli/common/name_hint.h"

#include "base/spelling.h"
#include "cli/common/terminal.h"

#include <stdint.h>
#include <string.h>
#include <strings.h>

enum { MAX_LISTED = 12 };

_Static_assert(sizeof((struct suggestion *)0)->best > MAX_SPELLING, "the closest name must fit");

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
    size_t slips = count_slips(wanted, wanted_length, name, name_length);
    bool is_shortened = letters >= 3 && strncasecmp(wanted, name, wanted_length) == 0;
    return is_shortened || slips <= smaller((letters + 1) / 3, 3) ? slips : SIZE_MAX;
}

static void add_to_list(struct suggestion *suggestion, const char *name)
{
    size_t used = strlen(suggestion->list);
    size_t room = sizeof suggestion->list - used;
    if (suggestion->listed == MAX_LISTED || strlen(name) + sizeof ", " > room)
        return;
    snprintf(suggestion->list + used, room, "%s%s", used > 0 ? ", " : "", name);
    suggestion->listed++;
}

void suggestion_offer(struct suggestion *suggestion, const char *name)
{
    suggestion->offered++;
    add_to_list(suggestion, name);
    size_t distance = suggestion->wanted ? distance_between(suggestion->wanted, name) : SIZE_MAX;
    if (distance < (suggestion->best[0] ? suggestion->distance : SIZE_MAX)) {
        suggestion->distance = distance;
        snprintf(suggestion->best, sizeof suggestion->best, "%s", name);
    }
}

void suggestion_offer_members(struct suggestion *suggestion, const mote_effect *effect,
                              mote_member_kind kind)
{
    const mote_member *member = NULL;
    for (size_t i = 0; (member = mote_effect_member(effect, i)); i++)
        if (member->kind == kind)
            suggestion_offer(suggestion, member->name);
}

void suggestion_print(const struct suggestion *suggestion, const char *plural)
{
    if (suggestion->best[0])
        print_hint("did you mean '%s'?", suggestion->best);
    else if (suggestion->offered == 0)
        print_hint("there are no %s", plural);
    else if (suggestion->listed == suggestion->offered)
        print_hint("the %s are: %s", plural, suggestion->list);
    else if (suggestion->listed > 0)
        print_hint("the %s are: %s and %zu more", plural, suggestion->list,
                   suggestion->offered - suggestion->listed);
}
