#include "runtime/simulation/schedule.h"

#include "runtime/program/description.h"

enum { MAX_SPELLS = 1 << 20 };

void add_spell(struct account *account, struct buffer *spells, double owed, double births,
               double lag, double seconds)
{
    const double count = floor(fmin(owed + births, MAX_QUOTA)) - floor(owed);
    if (!(count >= 1))
        return;
    struct spell *spell = buffer_append(account, spells, sizeof *spell, MAX_SPELLS * sizeof *spell);
    const double gap = seconds / fmin(births, MAX_QUOTA);
    if (spell)
        *spell = (struct spell){(uint32_t)count, (float)(lag - (floor(owed) + 1 - owed) * gap),
                                (float)gap};
}

float lag_of_birth(struct schedule_reader *reader, uint32_t index)
{
    const uint32_t birth = (uint32_t)((index + 1ULL) * reader->wanted / reader->granted - 1);
    for (; reader->rest.first < reader->rest.end; reader->rest.first++) {
        const struct spell *spell = &reader->spells[reader->rest.first];
        if (birth - reader->passed < spell->count)
            return fmaxf(spell->first_lag - (float)(birth - reader->passed) * spell->gap, 0);
        reader->passed += spell->count;
    }
    return 0;
}
