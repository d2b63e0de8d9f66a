#include "grammar/source.h"

#include "base/characters.h"
#include "base/os.h"

/* A position is kept at this interval, so that finding one never means reading a whole file. */
enum { CHECKPOINT_BYTES = 1024 };

/* UTF-16 shows in a byte-order mark, or else in the zeros between a script's first characters. */
struct encoding encoding_of(const uint8_t *bytes, size_t size)
{
    for (size_t low = 0; low < 2; low++) {
        const size_t high = 1 - low;
        const bool has_mark = size >= 2 && bytes[high] == 0xfe && bytes[low] == 0xff;
        if (has_mark ||
            (size >= 4 && !bytes[high] && bytes[low] && !bytes[2 + high] && bytes[2 + low]))
            return (struct encoding){true, .is_big_endian = low, .mark_size = has_mark ? 2 : 0};
    }
    return (struct encoding){0};
}

static bool decode_utf16(struct arena *arena, struct source *source, const uint8_t *bytes,
                         size_t size)
{
    const struct encoding encoding = encoding_of(bytes, size);
    if (!encoding.is_utf16)
        return false;
    char *text = NEW_ARRAY(arena, char, size / 2 * 3 + 1);
    source->text = text;
    return os_utf16_to_utf8(bytes + encoding.mark_size, size - encoding.mark_size,
                            encoding.is_big_endian, text, &source->size);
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

static const struct position *place_checkpoints(struct arena *arena, const struct source *source)
{
    const uint32_t count = (uint32_t)(source->size / CHECKPOINT_BYTES + 1);
    struct position *checkpoints = NEW_ARRAY(arena, struct position, count);
    checkpoints[0] = (struct position){.line = 1, .column = 1};
    for (uint32_t i = 1; i < count; i++)
        checkpoints[i] = advance(source->text, checkpoints[i - 1], i * CHECKPOINT_BYTES);
    return checkpoints;
}

struct source *source_create(struct arena *arena, const char *path, const uint8_t *bytes,
                             size_t size)
{
    struct source *source = NEW(arena, struct source);
    source->path = arena_string(arena, path);
    if (!decode_utf16(arena, source, bytes, size)) {
        source->text = arena_text(arena, (const char *)bytes, size);
        source->size = size;
    }
    source->checkpoints = place_checkpoints(arena, source);
    return source;
}

struct position position_of(struct location where)
{
    const struct source *source = where.source;
    const struct position start = source->checkpoints
                                      ? source->checkpoints[where.offset / CHECKPOINT_BYTES]
                                      : (struct position){.line = 1, .column = 1};
    return advance(source->text, start, where.offset);
}

struct location whole_file(struct arena *arena, const char *path)
{
    struct source *source = NEW(arena, struct source);
    source->path = arena_string(arena, path);
    return (struct location){.source = source};
}
