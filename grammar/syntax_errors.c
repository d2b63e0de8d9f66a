#include "grammar/syntax_errors.h"

#include "base/characters.h"
#include "grammar/foreign_syntax.h"

enum { MAX_TOKENS = 4000000, MAX_ERRORS = 1000 };

void syntax_error(struct parser *parser, struct location where, const char *message,
                  const char *advice)
{
    parser->tree.diagnostics.was_listed = false;
    if (parser->is_giving_up || parser->is_skipping_line)
        return;
    PUSH(parser->arena, parser->error_offsets, where.offset);
    report(&parser->tree.diagnostics, where, ERROR_SYNTAX, message);
    hint(&parser->tree.diagnostics, "%s", advice);
}

void too_deep(struct parser *parser, struct location where, const char *what, int limit)
{
    if (parser->is_giving_up)
        return;
    PUSH(parser->arena, parser->error_offsets, where.offset);
    report(&parser->tree.diagnostics, where, ERROR_NESTING, what, limit);
    hint(&parser->tree.diagnostics, "split it into smaller parts");
    parser->is_giving_up = parser->has_met_limit = true;
}

bool must_stop(struct parser *parser)
{
    const bool is_large =
        parser->arena->size > parser->memory_limit || parser->token_count > MAX_TOKENS;
    if (parser->has_stopped || (!is_large && parser->error_offsets.count < MAX_ERRORS))
        return parser->has_stopped;
    PUSH(parser->arena, parser->error_offsets, parser->current.word.where.offset);
    if (is_large && !parser->is_giving_up)
        report(&parser->tree.diagnostics, parser->current.word.where, ERROR_SCRIPT_SIZE);
    parser->is_giving_up = parser->has_stopped = true;
    return true;
}

static const char *spelling(struct parser *parser, struct location where)
{
    const int length = where.length < 40 ? (int)where.length : 40;
    return arena_format(parser->arena, "'%.*s'", length, where.source->text + where.offset);
}

void foreign_operator(struct parser *parser, struct location where, const char *advice)
{
    const char *message =
        arena_format(parser->arena, "there is no operator %s", spelling(parser, where));
    syntax_error(parser, where, message, advice);
}

void foreign_spelling(struct parser *parser, struct location where, const char *ours)
{
    foreign_operator(parser, where, arena_format(parser->arena, "write '%s'", ours));
    const char *text = where.source->text + where.offset;
    const bool is_word = ours[0] >= 'a', is_step = strchr(ours, ' ') != NULL;
    const bool joins_before =
        (is_word || is_step) && where.offset > 0 && !strchr(" \t\r\n(", text[-1]);
    const bool joins_after = is_word && !strchr(" \t\r\n", text[where.length]);
    add_fix(&parser->tree.diagnostics, where,
            arena_format(parser->arena, "%s%s%s", joins_before ? " " : "", ours,
                         joins_after ? " " : ""));
}

void unexpected_character(struct parser *parser, struct location where)
{
    static const struct {
        const char *start, *advice;
    } advice[] = {
        {"#", "a comment starts with //"},
        {"$", "$variables stand only among Ogre's words; code has 'const'"},
        {"'", "a string goes in double quotes"},
        {"\\", "a line goes on by itself after an operator or a comma"},
        {"\xe2\x80\x93", "this is a dash; type a plain '-'"},
        {"\xe2\x80\x94", "this is a dash; type a plain '-'"},
        {"\xe2\x80", "this is a curly quote or other typography; type the plain character"},
        {"\xc3\x97", "write '*'"},
        {"\xc2\xb0", "numbers take no unit"},
    };
    const char *text = where.source->text + where.offset;
    const char *found =
        *text & 0x80 ? "names in code are ASCII letters, digits and '_'" : "remove it";
    for (size_t i = COUNT_OF(advice); i-- > 0;)
        if (strncmp(text, advice[i].start, strlen(advice[i].start)) == 0)
            found = advice[i].advice;
    const char *message =
        arena_format(parser->arena, "%s has no meaning in code", spelling(parser, where));
    syntax_error(parser, where, message, found);
}

void expect_word(struct parser *parser, const struct word *word, const char *expected,
                 const char *advice)
{
    if (!word_is(word, expected))
        syntax_error(parser, word->where,
                     arena_format(parser->arena, "expected '%s', but found %s", expected,
                                  spelling(parser, word->where)),
                     advice);
}

void warn_of_curly_quotes(struct parser *parser, struct location where)
{
    report(&parser->tree.diagnostics, where, WARNING_OGRE_MISREADS, "these curly quotes");
    hint(&parser->tree.diagnostics, "type plain ones: \"");
}

void check_spacing(struct parser *parser, struct location where)
{
    const struct token *last = &parser->scanned;
    if (location_end(last->word.where) != where.offset || last->word.where.length != 1)
        return;
    const bool is_brace = last->kind == TOKEN_OPEN_ITEMS || last->kind == TOKEN_CLOSE_ITEMS;
    if (!is_brace && last->kind != TOKEN_INHERITS)
        return;
    /* Ogre does see punctuation that ends a word. */
    const char *mark = where.source->text + where.offset - 1;
    if (where.offset >= 2 && !is_blank(mark[-1]) && !is_line_end(mark[-1]))
        return;
    report(&parser->tree.diagnostics, last->word.where, WARNING_OGRE_MISREADS,
           is_brace ? "a brace with no space after it" : "a colon with no space after it");
    hint(&parser->tree.diagnostics, "add a space after the '%c'", *mark);
    add_fix(&parser->tree.diagnostics, (struct location){where.source, where.offset, 0}, " ");
}

/* Sums up the tokens that could have come. */
static const char *describe(const char *const *expected)
{
    static const char *const likeliest[] = {"')'", "']'",   "':'", "'{'", "the end of the line",
                                            "'='", "a name"};
    if (is_among(expected, "'kill'"))
        return "a statement";
    if (is_among(expected, "'const'"))
        return "a setting or a block";
    /* Without the bracket, 'not' is only one of a declaration's qualifiers. */
    if (is_among(expected, "'not'") && is_among(expected, "'('"))
        return "a value";
    for (size_t i = 0; i < COUNT_OF(likeliest); i++)
        if (is_among(expected, likeliest[i]))
            return likeliest[i];
    return expected[0] ? expected[0] : "something else";
}

/* For a statement that begins with two words, as in `float x` or `velocity 0 1 0`. */
static const char *advice_on_first_word(struct parser *parser, const char *first)
{
    static const struct {
        const char *words, *advice;
    } habits[] = {
        {" float int bool vec2 vec3 vec4 var auto const ", "declare a variable with 'let'"},
        {" elif elseif elsif ", "write 'else if'"},
        {" while do loop repeat ", "the only loop is 'for', as in: for i in 0..8 { }"},
        {" on when emitter affector attribute param function group system ",
         "this cannot stand inside a handler; is a '}' missing above?"},
    };
    static const char *const keywords[] = {"let",    "for",     "else",   "return",
                                           "enable", "disable", "signal", "notify",
                                           "emit",   "start",   "play"};
    const char *spaced = arena_format(parser->arena, " %.20s ", first);
    for (size_t i = 0; i < COUNT_OF(habits); i++)
        if (strstr(habits[i].words, spaced))
            return habits[i].advice;
    struct suggestion suggestion = {.wanted = first};
    for (size_t i = 0; i < COUNT_OF(keywords); i++)
        suggestion_offer(&suggestion, keywords[i]);
    if (suggestion.best)
        return arena_format(parser->arena, "did you mean '%s'?", suggestion.best);
    return arena_format(parser->arena, "code sets a value with '=', as in: %.40s = ...", first);
}

static const char value_advice[] = "write a number, a name or a call, as in: 2 * sin(time)";

enum { ANY = -1 };

/* The line's first token, the one before the mistake, and the mistake. The first match wins. */
static const struct {
    int first, previous, found;
    const char *advice;
} patterns[] = {
    {TOKEN_FOR, TOKEN_FOR, '(', "write: for i in 0..8 { }"},
    {TOKEN_IF, ANY, '=', "compare with '=='"},
    {TOKEN_WHEN, ANY, '=', "compare with '=='"},
    {TOKEN_ELSE, ANY, '=', "compare with '=='"},
    {ANY, ANY, TOKEN_ELSE, "'else' must follow the '}' of an 'if'"},
    {ANY, TOKEN_NUMBER, TOKEN_NUMBER, "in code, a vector is written vec3(0, 1, 0)"},
    {ANY, TOKEN_NUMBER, ',', "a fraction is written 0.5, and a vector vec3(0, 1, 0)"},
    {ANY, TOKEN_NAME, '<', "join two comparisons with 'and'"},
    {ANY, TOKEN_NAME, '>', "join two comparisons with 'and'"},
    {TOKEN_FUNCTION, TOKEN_NAME, TOKEN_NAME, "a function's result has no written type"},
    {TOKEN_FUNCTION, TOKEN_NAME, ',', "each parameter has a type and a name, as in: float x"},
    {TOKEN_FUNCTION, TOKEN_NAME, ')', "each parameter has a type and a name, as in: float x"},
    {TOKEN_ON, TOKEN_NAME, ')', "each parameter has a type and a name, as in: float x"},
    {TOKEN_ON, ',', TOKEN_OPEN_CODE, "name another event, as in: on spawn, update"},
    {TOKEN_EMIT, TOKEN_NAME, TOKEN_END, "say how many, as in: emit sparks 10"},
    {TOKEN_LET, TOKEN_NAME, TOKEN_END, "a variable needs a first value"},
};

static bool fits(int pattern, const struct token *token)
{
    return pattern == ANY || pattern == (int)token->kind;
}

static const char *advice_on_action(struct parser *parser, const char *const *expected)
{
    const bool is_play = parser->line_start.kind == TOKEN_PLAY;
    const struct token *found = &parser->current;
    if (parser->previous.kind == TOKEN_AT || parser->previous.kind == TOKEN_TOWARDS)
        return "give a vec3, as in: at position towards vec3(0, 1, 0)";
    if (is_play && parser->previous.kind == TOKEN_PLAY)
        return "name a system, as in: play Impact";
    if (is_play && !is_among(expected, "'at'") && !is_among(expected, "'+'"))
        return "name each param, as in: play Impact(power = 2)";
    if (!is_among(expected, "'at'") || !ends_operand(found->kind))
        return NULL;
    if (!is_play &&
        (word_is(&parser->previous.word, "at") || word_is(&parser->previous.word, "towards")))
        return "say how many first, as in: emit sparks 10 at position";
    if (found->kind == TOKEN_NUMBER && parser->previous.kind == TOKEN_NUMBER)
        return NULL;
    return is_play ? "write: play SYSTEM(PARAM = VALUE) at PLACE towards DIRECTION attached"
                   : "write: emit NAME COUNT at PLACE towards DIRECTION";
}

static const char *advice_for(struct parser *parser, const char *const *expected)
{
    const struct token *first = &parser->line_start, *previous = &parser->previous;
    const bool is_second_token = previous->word.where.offset == first->word.where.offset;
    if (first->kind == TOKEN_NAME && is_second_token && !is_among(expected, "'+='"))
        return word_is(&first->word, "vertex") || word_is(&first->word, "pixel")
                   ? "an image or mesh block assigns this whole, with '='; statements belong in a "
                     "handler or a function"
                   : "a statement belongs in a handler, such as: on update { }";
    const char *foreign = advice_on_foreign_syntax(parser);
    if (foreign)
        return foreign;
    const char *action = first->kind == TOKEN_PLAY || first->kind == TOKEN_EMIT
                             ? advice_on_action(parser, expected)
                             : NULL;
    if (action)
        return action;
    if (first->kind == TOKEN_NAME && is_second_token && ends_operand(parser->current.kind))
        return advice_on_first_word(parser, first->word.text);
    for (size_t i = 0; i < COUNT_OF(patterns); i++)
        if (fits(patterns[i].first, first) && fits(patterns[i].previous, previous) &&
            fits(patterns[i].found, &parser->current))
            return patterns[i].advice;
    if (is_among(expected, "'{'"))
        return "the body goes in braces, even if it is one statement";
    if (is_among(expected, "a string"))
        return value_advice;
    return "mote(5) gives the form of each declaration and statement";
}

/* If the line should have ended earlier, blames the operator or bracket that continued it. */
static bool blame_continuation(struct parser *parser)
{
    const struct location culprit = parser->continued_by;
    const bool is_recent = parser->continued_from == location_end(parser->previous.word.where) ||
                           parser->continued_from == location_end(parser->before_previous);
    if (!culprit.source || !is_recent)
        return false;
    const bool is_bracket = strchr("([", culprit.source->text[culprit.offset]) != NULL;
    if (is_bracket && parser->continued_from != location_end(parser->previous.word.where))
        return false;
    syntax_error(parser, culprit,
                 arena_format(parser->arena,
                              is_bracket ? "this %s is never closed" : "expected a value after %s",
                              spelling(parser, culprit)),
                 is_bracket ? "close it; until then, the line runs on into the next"
                            : value_advice);
    return true;
}

static void blame_token(struct parser *parser, const char *const *expected)
{
    const struct location where = parser->current.word.where;
    const char *found = where.length ? spelling(parser, where) : "the end of the line";
    syntax_error(
        parser, where,
        arena_format(parser->arena, "expected %s, but found %s", describe(expected), found),
        advice_for(parser, expected));
}

void unexpected_token(struct parser *parser, const char *const *expected)
{
    if (!parser->is_giving_up && !blame_continuation(parser))
        blame_token(parser, expected);
    const script_token_kind_t kind = parser->current.kind;
    parser->is_skipping_line =
        kind != TOKEN_END && kind != TOKEN_OPEN_CODE && kind != TOKEN_OPEN_ITEMS;
}
