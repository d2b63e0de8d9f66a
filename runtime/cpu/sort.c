#include "runtime/cpu/sort.h"

#include "base/hints.h"

#include <stdbool.h>
#include <string.h>

/* Clearing a table of counts costs more than it saves when there are few entries. */
enum { MOST_FOR_INSERTION = 24, MOST_FOR_NARROW_DIGITS = 1500, NARROW_DIGIT = 8, WIDE_DIGIT = 11 };

enum { LINE_ENTRIES = 8 };

static void insertion_sort(sort_entry *entries, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        const sort_entry entry = entries[i];
        size_t place = i;
        for (; place > 0 && entry_key(entries[place - 1]) > entry_key(entry); place--)
            entries[place] = entries[place - 1];
        entries[place] = entry;
    }
}

static bool is_sorted(const sort_entry *entries, size_t count)
{
    for (size_t i = 1; i < count; i++)
        if (entry_key(entries[i - 1]) > entry_key(entries[i]))
            return false;
    return true;
}

/* Gives false, and moves nothing, if all the entries have the same digit. */
static bool sort_by_digit(const sort_entry *from, sort_entry *to, size_t count, unsigned shift,
                          uint32_t mask)
{
    uint32_t places[1 << WIDE_DIGIT];
    memset(places, 0, (mask + 1) * sizeof *places);
    for (size_t i = 0; i < count; i++)
        places[entry_key(from[i]) >> shift & mask]++;
    if (places[entry_key(from[0]) >> shift & mask] == count)
        return false;
    for (uint32_t digit = 0, total = 0; digit <= mask; digit++) {
        total += places[digit];
        places[digit] = total - places[digit];
    }
    for (size_t i = 0; i < count; i++) {
        const size_t place = places[entry_key(from[i]) >> shift & mask]++;
        /* There are too many output streams for the CPU's own prefetcher to follow. */
        PREFETCH_TO_WRITE(to + (place + LINE_ENTRIES < count ? place + LINE_ENTRIES : count));
        to[place] = from[i];
    }
    return true;
}

const sort_entry *sort_entries(sort_entry *entries, size_t count, unsigned bits)
{
    if (count <= MOST_FOR_INSERTION)
        insertion_sort(entries, count);
    if (is_sorted(entries, count))
        return entries;
    const unsigned digit = count <= MOST_FOR_NARROW_DIGITS ? NARROW_DIGIT : WIDE_DIGIT;
    sort_entry *spare = entries + count;
    for (unsigned shift = 0; shift < bits; shift += digit) {
        if (!sort_by_digit(entries, spare, count, shift, (1U << digit) - 1))
            continue;
        sort_entry *sorted = spare;
        spare = entries;
        entries = sorted;
    }
    return entries;
}
