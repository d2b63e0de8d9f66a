#include "compiler/tools/params/splice.h"

#include <stdlib.h>

static int by_offset(const void *a, const void *b)
{
    const uint32_t first = ((const struct splice *)a)->where.offset;
    const uint32_t second = ((const struct splice *)b)->where.offset;
    return (first > second) - (first < second);
}

/* How many of the file's bytes became this part of the source's text. */
static size_t encoded_size(struct encoding encoding, const char *text, size_t length)
{
    if (!encoding.is_utf16)
        return length;
    size_t units = 0;
    for (size_t i = 0; i < length; i++) {
        const unsigned byte = (unsigned char)text[i];
        units += (size_t)((byte & 0xc0) != 0x80) + (byte >= 0xf0);
    }
    return 2 * units;
}

static uint8_t *put_ascii(uint8_t *out, struct encoding encoding, const char *text)
{
    const size_t width = encoding.is_utf16 ? 2 : 1;
    for (; *text; text++, out += width)
        out[encoding.is_big_endian] = (uint8_t)*text;
    return out;
}

struct bytes apply_splices(struct arena *arena, const struct source *source, struct bytes file,
                           splice_array splices)
{
    struct splice *sorted = arena_copy(arena, splices.items, splices.count, sizeof *sorted);
    qsort(sorted, splices.count, sizeof *sorted, by_offset);
    size_t room = file.size;
    for (uint32_t i = 0; i < splices.count; i++)
        room += 2 * strlen(sorted[i].text);
    uint8_t *start = NEW_ARRAY(arena, uint8_t, room);

    const struct encoding encoding = encoding_of(file.start, file.size);
    memcpy(start, file.start, encoding.mark_size);
    uint8_t *out = start + encoding.mark_size;
    const uint8_t *in = file.start + encoding.mark_size;
    const struct splice *last = NULL;
    for (const struct splice *splice = sorted; splice < sorted + splices.count; splice++) {
        const struct location where = splice->where;
        if (where.source != source || (last && last->where.offset == where.offset))
            continue;
        const uint32_t done = last ? location_end(last->where) : 0;
        const size_t kept = encoded_size(encoding, source->text + done, where.offset - done);
        memcpy(out, in, kept);
        out = put_ascii(out + kept, encoding, splice->text);
        in += kept + encoded_size(encoding, source->text + where.offset, where.length);
        last = splice;
    }
    const size_t rest = (size_t)(file.start + file.size - in);
    memcpy(out, in, rest);
    return (struct bytes){start, (size_t)(out - start) + rest};
}
