#include "grammar/source.h"

#include "base/characters.h"

/* The position is noted at this interval, so that finding one never means reading a whole file. */
enum { MILESTONE_BYTES = 1024 };

enum encoding { ENCODING_BYTES, ENCODING_UTF16_LITTLE, ENCODING_UTF16_BIG };

/* Without a byte-order mark, UTF-16 shows in the zeros between a script's first characters. */
static enum encoding encoding_of(const uint8_t *bytes, size_t size)
{
    if (size >= 2 && bytes[0] == 0xff && bytes[1] == 0xfe)
        return ENCODING_UTF16_LITTLE;
    if (size >= 2 && bytes[0] == 0xfe && bytes[1] == 0xff)
        return ENCODING_UTF16_BIG;
    if (size >= 4 && bytes[0] && !bytes[1] && bytes[2] && !bytes[3])
        return ENCODING_UTF16_LITTLE;
    if (size >= 4 && !bytes[0] && bytes[1] && !bytes[2] && bytes[3])
        return ENCODING_UTF16_BIG;
    return ENCODING_BYTES;
}

static uint32_t unit_at(const uint8_t *bytes, enum encoding encoding)
{
    const bool is_big = encoding == ENCODING_UTF16_BIG;
    return (uint32_t)bytes[!is_big] << 8 | bytes[is_big];
}

static char *put_utf8(char *out, uint32_t code)
{
    static const uint32_t leads[] = {0, 0xc0, 0xe0, 0xf0};
    const int followers = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    *out++ = (char)(leads[followers] | code >> 6 * followers);
    for (int i = followers - 1; i >= 0; i--)
        *out++ = (char)(0x80 | (code >> 6 * i & 0x3f));
    return out;
}

static void decode_utf16(struct arena *arena, struct source *source, const uint8_t *bytes,
                         size_t size, enum encoding encoding)
{
    char *const text = NEW_ARRAY(arena, char, size / 2 * 3 + 1);
    char *out = text;
    for (size_t i = unit_at(bytes, encoding) == 0xfeff ? 2 : 0; i + 2 <= size; i += 2) {
        uint32_t code = unit_at(bytes + i, encoding);
        const uint32_t next = i + 4 <= size ? unit_at(bytes + i + 2, encoding) : 0;
        if ((code & 0xfc00) == 0xd800 && (next & 0xfc00) == 0xdc00) {
            code = 0x10000 + ((code & 0x3ff) << 10 | (next & 0x3ff));
            i += 2;
        }
        out = put_utf8(out, code);
    }
    source->text = text;
    source->size = (size_t)(out - text);
}

static struct position advance(const char *text, struct position position, uint32_t offset)
{
    while (position.offset < offset) {
        const char *next = text + position.offset;
        if (*next >= ' ' && !(*next & 0x80)) {
            position.column++;
            position.offset++;
            continue;
        }
        const bool ends_line = next[0] == '\n' || (next[0] == '\r' && next[1] != '\n');
        const struct character character = character_at(next);
        position.line += ends_line;
        position.column = ends_line ? 1 : position.column + (character.code != 0xfeff);
        position.offset += character.size;
    }
    return position;
}

static const struct position *place_milestones(struct arena *arena, const struct source *source)
{
    const uint32_t count = (uint32_t)(source->size / MILESTONE_BYTES + 1);
    struct position *milestones = NEW_ARRAY(arena, struct position, count);
    milestones[0] = (struct position){.line = 1, .column = 1};
    for (uint32_t i = 1; i < count; i++)
        milestones[i] = advance(source->text, milestones[i - 1], i * MILESTONE_BYTES);
    return milestones;
}

struct source *source_create(struct arena *arena, const char *path, const uint8_t *bytes,
                             size_t size)
{
    struct source *source = NEW(arena, struct source);
    source->path = arena_text(arena, path, strlen(path));
    const enum encoding encoding = encoding_of(bytes, size);
    if (encoding == ENCODING_BYTES) {
        source->text = arena_text(arena, (const char *)bytes, size);
        source->size = size;
    } else {
        decode_utf16(arena, source, bytes, size, encoding);
    }
    source->milestones = place_milestones(arena, source);
    return source;
}

struct position position_of(struct location where)
{
    const struct source *source = where.source;
    const struct position start = source->milestones
                                      ? source->milestones[where.offset / MILESTONE_BYTES]
                                      : (struct position){.line = 1, .column = 1};
    return advance(source->text, start, where.offset);
}
