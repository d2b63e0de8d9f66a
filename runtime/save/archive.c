#include "runtime/save/archive.h"

#include "runtime/program/buffer.h"

#include <float.h>
#include <math.h>

/* MSVC does not tell, but all of its targets are little-endian. */
#ifdef __BYTE_ORDER__
_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "numbers are copied as they are");
#endif

static bool fail_unless(struct archive *archive, bool condition, mote_status status)
{
    if (!condition && is_sound(archive))
        archive->status = status;
    return is_sound(archive);
}

bool expect(struct archive *archive, bool condition)
{
    return fail_unless(archive, condition || !is_reading(archive), MOTE_ERROR_DAMAGED);
}

bool expect_memory(struct archive *archive, bool is_granted)
{
    return fail_unless(archive, is_granted, MOTE_ERROR_MEMORY);
}

bool expect_items(struct archive *archive, uint64_t count, size_t size)
{
    return expect(archive, !size || count <= (archive->end - archive->at) / size);
}

size_t skip_bytes(struct archive *archive, size_t size)
{
    const size_t start = archive->at;
    if (!expect_items(archive, size, 1))
        return start;
    if (is_addressable((uint64_t)start + size))
        archive->at += size;
    else
        archive->status = MOTE_ERROR_MEMORY;
    return start;
}

void transfer_bytes(struct archive *archive, void *place, size_t size)
{
    const size_t start = skip_bytes(archive, size);
    if (archive->at == start)
        return;
    if (archive->source)
        memcpy(place, archive->source + start, size);
    else if (archive->target)
        memcpy(archive->target + start, place, size);
}

void transfer_words(struct archive *archive, void *place, size_t count)
{
    transfer_bytes(archive, place, count * sizeof(uint32_t));
}

uint32_t transfer_word(struct archive *archive, uint32_t word)
{
    transfer_words(archive, &word, 1);
    return word;
}

const char *transfer_text(struct archive *archive, const char *text)
{
    if (is_reading(archive)) {
        const uint8_t *start = archive->source + archive->at;
        const bool is_whole = is_sound(archive) && memchr(start, 0, archive->end - archive->at);
        text = expect(archive, is_whole) ? (const char *)start : "";
    }
    const size_t size = strlen(text) + 1, start = skip_bytes(archive, size);
    if (archive->target)
        memcpy(archive->target + start, text, size);
    return text;
}

/* ---- Tables of members --------------------------------------------------------------------- */

static bool obeys(const struct stored_member *member, const void *place)
{
    if (member->rule == FLAG)
        return *(const uint8_t *)place <= 1;
    if (member->rule == FINITE_DOUBLE)
        return fabs(*(const double *)place) <= FLT_MAX;
    const float *values = place, least = member->rule == FINITE ? -FLT_MAX : 0;
    bool is_obeyed = true;
    for (size_t i = 0; member->rule != ANY_BITS && i < member->size / sizeof *values; i++)
        is_obeyed &= values[i] >= least && values[i] <= FLT_MAX;
    return is_obeyed;
}

void transfer_members(struct archive *archive, void *object, const struct stored_member *members)
{
    for (; members->size; members++) {
        void *place = (char *)object + members->offset;
        transfer_bytes(archive, place, members->size);
        if (is_reading(archive) && !obeys(members, place)) {
            expect(archive, false);
            memset(place, 0, members->size);
        }
    }
}

void transfer_flag(struct archive *archive, bool *flag)
{
    static const struct stored_member alone[] = {{0, sizeof *flag, FLAG}, {0}};
    transfer_members(archive, flag, alone);
}

/* ---- Sections ------------------------------------------------------------------------------ */

struct section open_section(struct archive *archive)
{
    uint64_t size = 0;
    transfer_bytes(archive, &size, sizeof size);
    const struct section section = {archive->at, archive->end};
    if (is_reading(archive) && expect_items(archive, size, 1))
        archive->end = archive->at + (size_t)size;
    return section;
}

void close_section(struct archive *archive, struct section section)
{
    const uint64_t size = archive->at - section.start;
    if (archive->target)
        memcpy(archive->target + section.start - sizeof size, &size, sizeof size);
    if (is_reading(archive))
        archive->at = archive->end;
    archive->end = section.outer_end;
}

/* ---- Whole saves --------------------------------------------------------------------------- */

enum { FORMAT_VERSION = 1 };

static const char MAGIC[8] = "MOTESAVE";

/* The same in every version of the format. It has no padding. */
struct save_header {
    char magic[sizeof MAGIC];
    uint64_t checksum; /* of all that follows it */
    uint64_t size;
    uint32_t version, subject;
};

/* Each round can be undone, so a change within one word always shows. This is not base/hash.h,
 * which is free to change. */
static uint64_t checksum_of(const uint8_t *save, size_t size)
{
    uint64_t sum = 0;
    for (size_t at = offsetof(struct save_header, size); at < size; at += sizeof sum) {
        uint64_t word = 0;
        if (size - at >= sizeof word)
            memcpy(&word, save + at, sizeof word);
        else
            memcpy(&word, save + at, size - at);
        sum = (sum ^ word) * 0x9e3779b97f4a7c15U;
        sum ^= sum >> 32;
    }
    return sum;
}

mote_status write_save(enum subject subject, subject_writer *write, void *object, void *bytes,
                       size_t capacity, size_t *size)
{
    if (!object || !size || (capacity && !bytes))
        return MOTE_ERROR_ARGUMENT;
    struct save_header header = {.version = FORMAT_VERSION, .subject = subject};
    struct archive archive = {.at = sizeof header};
    write(&archive, object);
    if (!is_sound(&archive))
        return archive.status;
    header.size = *size = archive.at;
    if (capacity < *size)
        return capacity ? MOTE_ERROR_ARGUMENT : MOTE_OK;
    archive = (struct archive){.target = bytes, .at = sizeof header};
    write(&archive, object);
    if (!is_sound(&archive))
        return archive.status;
    memcpy(header.magic, MAGIC, sizeof MAGIC);
    memcpy(bytes, &header, sizeof header);
    header.checksum = checksum_of(bytes, *size);
    memcpy(bytes, &header, sizeof header);
    return MOTE_OK;
}

struct archive open_save(enum subject subject, const void *bytes, size_t size)
{
    struct archive archive = {.source = bytes, .end = size};
    struct save_header header = {0};
    transfer_bytes(&archive, &header, sizeof header);
    expect(&archive, memcmp(header.magic, MAGIC, sizeof MAGIC) == 0 && header.size == size &&
                         header.checksum == checksum_of(bytes, size));
    fail_unless(&archive, header.version <= FORMAT_VERSION, MOTE_ERROR_VERSION);
    expect(&archive, header.version > 0 && header.subject == (uint32_t)subject);
    return archive;
}
