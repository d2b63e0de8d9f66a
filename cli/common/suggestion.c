#include "cli/common/suggestion.h"

#include "base/spelling.h"
#include "cli/common/terminal.h"

#include <stdint.h>
#include <string.h>
#include <strings.h>

enum { MOST_LISTED = 12 };

_Static_assert(sizeof((struct guess *)0)->best > MAX_SPELLING, "the closest name must fit");

/* SIZE_MAX if `name` is not what was meant. */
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

static void add_to_list(struct guess *guess, const char *name)
{
    size_t used = strlen(guess->list);
    size_t room = sizeof guess->list - used;
    if (guess->listed == MOST_LISTED || strlen(name) + sizeof ", " > room)
        return;
    snprintf(guess->list + used, room, "%s%s", used > 0 ? ", " : "", name);
    guess->listed++;
}

void guess_offer(struct guess *guess, const char *name)
{
    guess->offered++;
    add_to_list(guess, name);
    size_t distance = guess->wanted ? distance_between(guess->wanted, name) : SIZE_MAX;
    if (distance < (guess->best[0] ? guess->distance : SIZE_MAX)) {
        guess->distance = distance;
        snprintf(guess->best, sizeof guess->best, "%s", name);
    }
}

void guess_offer_members(struct guess *guess, const mote_effect *effect, mote_member_kind kind)
{
    const mote_member *member = NULL;
    for (size_t i = 0; (member = mote_effect_member(effect, i)); i++)
        if (member->kind == kind)
            guess_offer(guess, member->name);
}

void guess_print(const struct guess *guess, const char *plural)
{
    if (guess->best[0])
        print_hint("did you mean '%s'?", guess->best);
    else if (guess->offered == 0)
        print_hint("there are no %s", plural);
    else if (guess->listed == guess->offered)
        print_hint("the %s are: %s", plural, guess->list);
    else if (guess->listed > 0)
        print_hint("the %s are: %s and %zu more", plural, guess->list,
                   guess->offered - guess->listed);
}
