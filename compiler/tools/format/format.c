#include "compiler/tools/format/format.h"

#include "base/characters.h"
#include "compiler/tools/format/alignment.h"
#include "compiler/tools/format/indentation.h"
#include "compiler/tools/format/line_breaks.h"
#include "compiler/tools/format/spacing.h"
#include "compiler/workspace/script.h"
#include "grammar/diagnostic_text.h"

#include <errno.h>
#include <iconv.h>

struct formatter {
    struct arena *arena;
    struct arena trees; /* freed after each reading, as trees are far larger than pieces */
    const char *path;
    struct contents original, result; /* the result means nothing after an error */
    struct diagnostics errors;
};

/* ---- Reading ------------------------------------------------------------------------------- */

/* The compiler guesses what these meant, and warns. A layout would hide the mistake for good. */
static bool is_guess(enum diagnostic_id id)
{
    return id == WARNING_UNCLOSED_BLOCK || id == WARNING_SURPLUS_BRACE ||
           id == WARNING_UNCLOSED_QUOTE || id == WARNING_UNCLOSED_COMMENT;
}

static void keep_errors(struct diagnostics *errors, const struct diagnostics *found)
{
    for (uint32_t i = 0; i < found->list.count; i++) {
        struct diagnostic diagnostic = found->list.items[i];
        /* The warnings that were left out may hold a guess. */
        if (diagnostic.id == WARNING_TOO_MANY)
            diagnostic.message = "this script has too many warnings to be formatted";
        if (is_guess(diagnostic.id) || diagnostic.id == WARNING_TOO_MANY)
            diagnostic.id = ERROR_SYNTAX;
        if (severity_of(&diagnostic) == MOTE_ERROR)
            report_again(errors, &diagnostic);
    }
}

struct reading {
    const struct source *source;
    piece_array pieces; /* none after an error */
};

/* Only the workspace knows which headings are the names of systems. */
static name_span_array find_system_names(struct formatter *formatter, struct contents contents)
{
    const struct path path = {formatter->path, formatter->path};
    const item_array systems = script_create(&formatter->trees, path, contents, NULL)->systems;
    name_span_array names = {0};
    for (uint32_t i = 0; i < systems.count; i++) {
        const struct location name = systems.items[i]->words.items[0].where;
        PUSH(formatter->arena, names, (struct name_span){name.offset, location_end(name)});
    }
    arena_free(&formatter->trees);
    return names;
}

static struct reading read_script(struct formatter *formatter, struct contents contents,
                                  struct diagnostics *errors)
{
    const name_span_array names = find_system_names(formatter, contents);
    struct reading reading = {
        .source = source_create(formatter->arena, formatter->path, contents.bytes, contents.size)};
    struct token_list list = {0};
    const struct syntax_tree tree = parse_and_list(&formatter->trees, reading.source, &list);
    keep_errors(errors, &tree.diagnostics);
    if (errors->errors == 0)
        reading.pieces = read_pieces(formatter->arena, reading.source, &list, names);
    arena_free(&formatter->trees);
    return reading;
}

/* ---- Writing ------------------------------------------------------------------------------- */

struct line_end {
    const char *text;
    size_t length;
    const char *searched_to; /* the source has no other line end between the last piece and here */
};

/* Finds the end of the source's line. A last line that has none keeps that of the line before. */
static void find_line_end(struct line_end *end, const char *place)
{
    if (place < end->searched_to)
        return;
    end->searched_to = place + strcspn(place, "\r\n");
    if (is_line_end(*end->searched_to)) {
        end->text = end->searched_to;
        end->length = line_end_length(end->text);
    }
}

/* Stops early once the text is too large to be a script. */
static struct text write_pieces(struct arena *arena, const struct reading *script)
{
    const char *source = script->source->text;
    struct text text = {0};
    text_format(arena, &text, "%s", starts_with_mark(source) ? UTF8_MARK : "");
    struct line_end end = {"\n", 1, source};
    find_line_end(&end, source);
    for (uint32_t i = 0; i < script->pieces.count && text.length <= MAX_SCRIPT_BYTES; i++) {
        const struct piece *piece = &script->pieces.items[i];
        for (uint32_t n = 0; n < piece->spaces; n++)
            text_append(arena, &text, " ", 1);
        text_append(arena, &text, piece->text, piece->length);
        find_line_end(&end, piece_end(piece));
        for (uint32_t n = i + 1 < script->pieces.count ? piece[1].breaks : 1; n > 0; n--)
            text_append(arena, &text, end.text, end.length);
    }
    return text;
}

/* In the encoding of the original. The failure is EILSEQ if that held half a character. */
static struct contents encode(struct arena *arena, struct text text, struct contents original)
{
    const struct encoding encoding = encoding_of(original.bytes, original.size);
    if (!encoding.is_utf16)
        return (struct contents){(const uint8_t *)text.bytes, .size = text.length};
    size_t room = 2 * text.length;
    char *const bytes = NEW_ARRAY(arena, char, encoding.mark_size + room + 1);
    memcpy(bytes, original.bytes, encoding.mark_size);
    char *out = bytes + encoding.mark_size;
    iconv_t converter = iconv_open(encoding.is_big_endian ? "UTF-16BE" : "UTF-16LE", "UTF-8");
    if ((intptr_t)converter == -1)
        arena_fail(arena);
    const bool is_whole = iconv(converter, &text.bytes, &text.length, &out, &room) != (size_t)-1;
    iconv_close(converter);
    return (struct contents){(const uint8_t *)bytes, (size_t)(out - bytes), is_whole ? 0 : EILSEQ};
}

/* ---- Checking ------------------------------------------------------------------------------ */

static bool are_alike(const struct piece *a, const struct piece *b)
{
    return a->kind == b->kind && a->is_first == b->is_first && a->length == b->length &&
           memcmp(a->text, b->text, a->length) == 0;
}

/* The scanner tells code from Ogre's words by the shape of a line, so in a few odd lines white
 * space has a meaning. The same pieces make the same tree. */
static void check_meaning(struct formatter *formatter, const struct reading *before,
                          struct contents result)
{
    struct diagnostics new_errors = {.arena = formatter->arena};
    const piece_array old = before->pieces;
    const piece_array now = read_script(formatter, result, &new_errors).pieces;
    uint32_t same = 0;
    while (same < old.count && same < now.count && are_alike(&old.items[same], &now.items[same]))
        same++;
    if (same == old.count && same == now.count && new_errors.errors == 0)
        return;
    struct location where = {.source = before->source};
    if (same < old.count)
        where.offset = (uint32_t)(old.items[same].text - before->source->text);
    report(&formatter->errors, where, ERROR_SYNTAX, "laying this out would change its meaning");
    hint(&formatter->errors, "put the block's '{' on a line of its own, or reword the line");
}

static void refuse_size(struct formatter *formatter)
{
    report_past_limit(&formatter->errors, whole_file(formatter->arena, formatter->path),
                      "this script, once formatted, has too many bytes", MAX_SCRIPT_BYTES,
                      "split it into several files");
}

static void format_contents(void *context)
{
    struct formatter *formatter = context;
    struct arena *arena = formatter->arena;
    const struct reading script = read_script(formatter, formatter->original, &formatter->errors);
    if (formatter->errors.errors > 0)
        return;

    break_lines(arena, script.pieces);
    space_pieces(script.pieces);
    align_values(arena, script.pieces);
    indent_lines(script.pieces);
    align_comments(arena, script.pieces);

    const struct text text = write_pieces(arena, &script);
    const struct contents result = formatter->result = encode(arena, text, formatter->original);
    if (text.length > MAX_SCRIPT_BYTES || result.size > MAX_SCRIPT_BYTES) {
        refuse_size(formatter);
    } else if (result.failure) {
        report(&formatter->errors, whole_file(arena, formatter->path), ERROR_UNREADABLE,
               "its UTF-16 holds half a character");
        hint(&formatter->errors, "save it as UTF-8");
    } else {
        check_meaning(formatter, &script, result);
    }
}

struct formatted format_script(struct arena *arena, const char *path, const uint8_t *bytes,
                               size_t size)
{
    struct formatter formatter = {
        .arena = arena,
        .trees = {.allocator = arena->allocator, .escape = arena},
        .path = path,
        .original = {bytes, .size = size},
        .errors.arena = arena,
    };
    if (size > MAX_SCRIPT_BYTES) {
        refuse_size(&formatter);
    } else if (!arena_try(arena, format_contents, &formatter)) {
        arena_free(&formatter.trees);
        arena_fail(arena);
    }
    if (formatter.errors.errors == 0)
        return (struct formatted){(const char *)formatter.result.bytes,
                                  .size = formatter.result.size};

    struct formatted refusal = {0};
    for (uint32_t i = 0; i < formatter.errors.list.count; i++)
        PUSH(arena, refusal.errors, format_diagnostic(arena, &formatter.errors.list.items[i]));
    return refusal;
}
