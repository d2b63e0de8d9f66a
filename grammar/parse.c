/* Runs the scanner and the grammar over a script, and starts them again after a limit. */
#include "grammar/parse.h"

#include "base/characters.h"
#include "grammar/mend.h"
#include "grammar/scanner.h"
#include "grammar/tokens.h"

enum {
    MAX_TREE_BYTES = 400 << 20, /* room for the largest script that is made of real lines */
    MAX_REPARSED_BYTES = 1 << 20
};

/* What word processors and web pages leave in text, and a plain spelling of the same length. */
static const struct {
    const char *found, *plain;
} lookalikes[] = {
    {"\xc2\xa0", "  "},      /* no-break space */
    {"\xe2\x80\xaf", "   "}, /* narrow no-break space */
    {"\xe2\x80\x82", "   "}, /* en space */
    {"\xe2\x80\x83", "   "}, /* em space */
    {"\xe2\x80\x89", "   "}, /* thin space */
    {"\xe2\x80\x8b", "   "}, /* zero-width space */
    {"\xe3\x80\x80", "   "}, /* ideographic space */
    {"\xef\xbb\xbf", "   "}, /* byte-order mark */
    {"\xe2\x88\x92", "  -"}, /* minus sign */
    {"\f", " "},
    {"\v", " "},
    {"\x1a", " "}, /* the end of a DOS file */
};

static void make_plain(char *text, bool follows_ascii)
{
    /* Latin-1's no-break space is also a later byte of many characters in other encodings. */
    if (*text == '\0' || (*text == '\xa0' && follows_ascii))
        *text = ' ';
    for (size_t i = 0; i < COUNT_OF(lookalikes); i++) {
        const size_t length = strlen(lookalikes[i].found);
        if (*text == *lookalikes[i].found && strncmp(text, lookalikes[i].found, length) == 0)
            memcpy(text, lookalikes[i].plain, length);
    }
}

/* flex wants a copy to write in, ending in two zeros. */
static char *scannable_text(struct arena *arena, const struct source *source)
{
    char *text = memcpy(NEW_ARRAY(arena, char, source->size + 2), source->text, source->size);
    for (size_t i = printable_length(text); i < source->size;
         i += 1 + printable_length(text + i + 1))
        if (text[i] & 0x80 || (text[i] < ' ' && text[i] != '\t' && !is_line_end(text[i])))
            make_plain(text + i, i == 0 || !(text[i - 1] & 0x80));
    return text;
}

/* Zeros at the very end are only padding. */
static bool check_is_text(const struct source *source, struct diagnostics *diagnostics)
{
    const size_t first_zero = strlen(source->text);
    for (size_t i = first_zero; i < source->size; i++)
        if (source->text[i] && !is_line_end(source->text[i])) {
            report(diagnostics, (struct location){source, (uint32_t)first_zero, 1}, ERROR_NOT_TEXT);
            hint(diagnostics, "save it as UTF-8");
            return false;
        }
    return true;
}

static void warn_of_stray_bytes(const struct source *source, struct diagnostics *diagnostics)
{
    if (starts_with_mark(source->text)) {
        report(diagnostics, (struct location){source, 0, 3}, WARNING_OGRE_MISREADS,
               "the byte-order mark that starts this file");
        hint(diagnostics, "save it as UTF-8 without a BOM");
    }
    const char *code = strstr(source->text, "\x1b[");
    if (code) {
        report(diagnostics, (struct location){source, (uint32_t)(code - source->text), 2},
               WARNING_ESCAPE_CODES);
        hint(diagnostics, "remove them; they come from copying coloured output");
    }
}

/* The top-level item that the offset falls in, or null. */
static struct item *item_around(const struct parser *parser, uint32_t offset)
{
    struct item *const *items = parser->top_items.items;
    uint32_t low = 0, high = parser->top_items.count;
    while (low < high) {
        const uint32_t middle = low + (high - low) / 2;
        if (items[middle]->where.offset <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low > 0 && offset <= items[low - 1]->end ? items[low - 1] : NULL;
}

static void finish_tree(struct parser *parser)
{
    for (uint32_t i = 0; i < parser->top_items.count; i++)
        PUSH(parser->arena, parser->tree.items, parser->top_items.items[i]);
    for (uint32_t i = 0; i < parser->error_offsets.count; i++) {
        struct item *item = item_around(parser, parser->error_offsets.items[i]);
        if (item && !item->is_broken)
            deal_with_error(parser, item);
    }
    parser->tree.is_cut_short = parser->unclosed > 0;
}

static struct parser *run_parser(struct arena *arena, const struct source *source,
                                 uint32_t braces_to_place, struct token_list *list)
{
    struct parser *parser = NEW(arena, struct parser);
    parser->arena = arena;
    parser->source = source;
    parser->list = list;
    parser->tree.diagnostics.arena = arena;
    parser->memory_limit = arena->size + MAX_TREE_BYTES;
    parser->braces_to_place = braces_to_place;
    parser->next_block = BLOCK_OBJECT;
    parser->current = (struct token){TOKEN_END, {.where = {.source = source}}};
    if (!check_is_text(source, &parser->tree.diagnostics))
        return parser;

    warn_of_stray_bytes(source, &parser->tree.diagnostics);
    scanner_start(parser, scannable_text(arena, source), source->size);
    for (script_parse(parser); parser->is_giving_up && skip_item(parser); script_parse(parser)) {
        parser->is_giving_up = false;
        parser->object_count = 0;
    }
    finish_tree(parser);
    return parser;
}

struct syntax_tree parse_and_list(struct arena *arena, const struct source *source,
                                  struct token_list *list)
{
    const struct parser *parser = run_parser(arena, source, 0, list);
    /* Once braces are known to be missing, the shapes of lines can show where. */
    if (parser->unclosed > 0 && !parser->is_giving_up && source->size <= MAX_REPARSED_BYTES)
        parser = run_parser(arena, source, parser->unclosed, NULL);
    return parser->tree;
}

struct syntax_tree parse_script(struct arena *arena, const struct source *source)
{
    return parse_and_list(arena, source, NULL);
}

word_array split_words(struct arena *arena, const struct word *value)
{
    const size_t size = strlen(value->text);
    const struct source text = {.path = "", .text = value->text, .size = size};
    struct parser parser = {.arena = arena, .source = &text, .tree.diagnostics.arena = arena};
    parser.blocks[0].kind = BLOCK_PLAIN;
    scanner_start(&parser, scannable_text(arena, &text), size);

    word_array words = {0};
    while (scan(parser.flex) != TOKEN_YYEOF) {
        parser.scanned.word.where = value->where;
        if (parser.scanned.kind == TOKEN_WORD)
            PUSH(arena, words, parser.scanned.word);
    }
    return words;
}
