/* The bytes of a save, as docs/saves.md lays them out. The same code writes and reads them: each
 * transfer_ function copies a value out of its place, or into it.
 *
 * The first failure sticks. Reading then changes nothing more, so callers need not check each call.
 * Saves are rare beside steps, so their code is marked as cold, and compiled for size.
 */
#pragma once

#include "base/hints.h"
#include "base/memory.h"

enum subject { SUBJECT_EFFECT = 1, SUBJECT_WORLD };

struct archive {
    const uint8_t *source; /* null unless reading */
    uint8_t *target;       /* null unless writing; with neither, a save is only measured */
    size_t at, end;
    mote_status status;
};

static inline bool is_reading(const struct archive *archive)
{
    return archive->source != NULL;
}

static inline bool is_sound(const struct archive *archive)
{
    return archive->status == MOTE_OK;
}

/* Each gives whether the archive is still sound. */
COLD bool expect(struct archive *archive, bool condition);
COLD bool expect_memory(struct archive *archive, bool is_granted);

/* Whether the archive has room left for `count` items of `size` bytes. Ask before allocating for
 * them. */
COLD bool expect_items(struct archive *archive, uint64_t count, size_t size);

/* For bytes that are used in place, and may be unaligned. Gives their offset. */
COLD size_t skip_bytes(struct archive *archive, size_t size);

COLD void transfer_bytes(struct archive *archive, void *place, size_t size);
COLD void transfer_words(struct archive *archive, void *place, size_t count);
COLD void transfer_flag(struct archive *archive, bool *flag);

/* These give the value that was read, or else their argument. A text stays in the archive. */
COLD uint32_t transfer_word(struct archive *archive, uint32_t word);
COLD const char *transfer_text(struct archive *archive, const char *text);

/* ---- Tables of members --------------------------------------------------------------------- */

/* What reading demands of a member. A rule for floats applies to each float of an array. */
enum rule { ANY_BITS, FLAG, FINITE, NOT_NEGATIVE, FINITE_DOUBLE };

struct stored_member {
    uint16_t offset;
    uint8_t size, rule;
};

#define STORED(type, member, rule) {offsetof(type, member), sizeof(((type *)0)->member), rule}

/* The table ends with an entry of zeros. */
COLD void transfer_members(struct archive *archive, void *object,
                           const struct stored_member *members);

/* ---- Sections ------------------------------------------------------------------------------ */

/* A section starts with its size. Closing a section skips whatever was not read. */
struct section {
    size_t start, outer_end;
};

COLD struct section open_section(struct archive *archive);
COLD void close_section(struct archive *archive, struct section section);

/* ---- Whole saves --------------------------------------------------------------------------- */

typedef void subject_writer(struct archive *archive, void *object);

/* Has the contract of mote_effect_save. */
COLD mote_status write_save(enum subject subject, subject_writer *write, void *object, void *bytes,
                            size_t capacity, size_t *size);

/* Checks the header, and goes to what follows it. */
COLD struct archive open_save(enum subject subject, const void *bytes, size_t size);
