#include "grammar/foreign_syntax.h"

#include "base/characters.h"
#include "grammar/foreign_words.h"
#include "grammar/parser_state.h"

enum { LONGEST_NAME = 40 };

/* These two give "" where there is no name, and only part of a very long one. */
static const char *name_after(struct arena *arena, const char *text)
{
    size_t length = 0;
    text += is_blank(*text);
    while (length < LONGEST_NAME && is_name_character(text[length]))
        length++;
    return arena_text(arena, text, length);
}

static const char *name_before(struct arena *arena, const struct source *source, uint32_t end)
{
    uint32_t start = end;
    while (start > 0 && end - start < LONGEST_NAME && is_name_character(source->text[start - 1]))
        start--;
    return arena_text(arena, source->text + start, end - start);
}

/* Mote's spelling, or null if the name is no type. */
static const char *type_for(const char *name)
{
    const struct foreign_word *type = find_foreign_word(FOREIGN_TYPE, NULL, name);
    return type ? type->spelling : NULL;
}

/* ---- In code ------------------------------------------------------------------------------- */

/* `Mathf.Sin(x)`, or `v.length()`. */
static const char *advice_on_method(struct parser *parser)
{
    const struct location dot = parser->before_previous;
    if (parser->current.kind != '(' || parser->previous.kind != TOKEN_NAME || dot.length != 1 ||
        dot.source->text[dot.offset] != '.')
        return NULL;
    const struct foreign_word *word =
        find_foreign_word(FOREIGN_CALLED, name_before(parser->arena, dot.source, dot.offset),
                          parser->previous.word.text);
    return word ? foreign_advice(parser->arena, word)
                : "there are no methods: call a function by its name alone, as in 'length(v)'";
}

/* `FMath::Lerp(a, b, t)`, or `let x: float`. Among arguments, a first colon may start a pair. */
static const char *advice_on_colon(struct parser *parser)
{
    if (parser->current.kind != ':')
        return NULL;
    const uint32_t offset = parser->current.word.where.offset - (parser->previous.kind == ':');
    const char *colon = parser->source->text + offset;
    if (colon[1] == '=')
        return "write '=' alone";
    if (colon[1] != ':') {
        const char *type = type_for(name_after(parser->arena, colon + 1));
        return type ? arena_format(parser->arena, "the type goes before the name, as in '%s x'",
                                   type)
                    : NULL;
    }
    const struct foreign_word *word = find_foreign_word(
        FOREIGN_CALLED | FOREIGN_CONSTANT, name_before(parser->arena, parser->source, offset),
        name_after(parser->arena, colon + 2));
    return word ? foreign_advice(parser->arena, word) : "there is no '::': write the name alone";
}

/* `(float)x`. */
static const char *advice_on_cast(struct parser *parser)
{
    const struct location inside = parser->before_previous;
    const char *text = parser->source->text + inside.offset;
    if (parser->previous.kind != ')' || inside.offset == 0 || text[-1] != '(' ||
        (inside.offset > 1 && is_name_character(text[-2])))
        return NULL;
    const char *type = type_for(name_after(parser->arena, text));
    return type ? arena_format(parser->arena, "write '%s(x)'", type) : NULL;
}

/* `new Vector3(...)`, or `float3 x = ...`. */
static const char *advice_on_two_names(struct parser *parser)
{
    const struct word *first = &parser->previous.word;
    if (parser->previous.kind != TOKEN_NAME || parser->current.kind != TOKEN_NAME)
        return NULL;
    if (word_is(first, "new") && type_for(parser->current.word.text))
        return arena_format(parser->arena, "write '%s(...)', without 'new'",
                            type_for(parser->current.word.text));
    const char *type = type_for(first->text);
    if (!type || word_is(first, type) ||
        first->where.offset != parser->line_start.word.where.offset)
        return NULL;
    /* `colour tint` could as well be an assignment that lacks its '='. */
    const char *rest = parser->source->text + location_end(parser->current.word.where);
    if (equal_in_any_case(first->text, "colour") && rest[strspn(rest, " \t")] != '=')
        return NULL;
    return arena_format(parser->arena, "write 'let %s %.40s = ...'", type,
                        parser->current.word.text);
}

static const char *advice_on_operator(struct parser *parser)
{
    static const struct {
        int previous, found;
        const char *advice;
    } pairs[] = {
        {'-', '>', "write '.'; a function's result has no written type"},
        {'<', '<', "there are no shifts; write 'x * exp2(n)'"},
        {'>', '>', "there are no shifts; write 'floor(x / exp2(n))'"},
    };
    if (word_is(&parser->current.word, "if") && ends_operand(parser->previous.kind))
        return "choose a value with 'condition ? a : b'";
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        if (pairs[i].previous == (int)parser->previous.kind &&
            pairs[i].found == (int)parser->current.kind)
            return pairs[i].advice;
    return NULL;
}

const char *advice_on_foreign_syntax(struct parser *parser)
{
    static const char *(*const advisers[])(struct parser *) = {
        advice_on_method, advice_on_colon, advice_on_two_names, advice_on_cast, advice_on_operator};
    const char *advice = NULL;
    for (size_t i = 0; !advice && i < COUNT_OF(advisers); i++)
        advice = advisers[i](parser);
    return advice;
}

/* ---- Among Ogre's words -------------------------------------------------------------------- */

static const char function_advice[] = "write 'function NAME(TYPE a, ...) { }' at the top level, or "
                                      "a handler such as 'on update { }' in a system";

static bool is_function_heading(const struct item *item)
{
    static const char *const starts[] = {"void", "func", "def", "fn", NULL};
    const char *bracket = item->words.count ? strchr(item->words.items[0].text, '(') : NULL;
    return bracket && !is_digit(bracket[1]) &&
           (is_among(starts, item->name.text) || type_for(item->name.text));
}

static bool has_code_punctuation(const struct item *item)
{
    for (uint32_t i = 0; i < item->words.count; i++)
        if (strpbrk(item->words.items[i].text, "=;"))
            return true;
    return false;
}

void hint_foreign_declaration(struct diagnostics *diagnostics, const struct item *item,
                              const char *keyword)
{
    static const char *const inputs[] = {"uniform", "export", "@export", "public", NULL};
    static const char *const variables[] = {"var", "auto", "static", "private", "varying", NULL};
    const char *first = item->name.text;
    if (!diagnostics->was_listed || !item->words.count)
        return;
    const char *name = name_after(diagnostics->arena, item->words.items[0].text);
    if (is_function_heading(item))
        hint(diagnostics, function_advice);
    else if (word_is(&item->name, "#define"))
        hint(diagnostics, "write 'const %s = ...' at the top level", name);
    else if (word_is(&item->name, "#include"))
        hint(diagnostics, "write 'import * from \"FILE\"'");
    else if (is_among(inputs, first))
        hint(diagnostics, "write 'param NAME = VALUE' in a system");
    else if (is_among(variables, first))
        hint(diagnostics, "write '%s NAME = VALUE'", keyword);
    else if (type_for(first) && *name && !is_digit(*name) && has_code_punctuation(item))
        hint(diagnostics, "write '%s %s %s = ...'", keyword, type_for(first), name);
}

void note_foreign_function(struct diagnostics *diagnostics, const struct item *object)
{
    if (!is_function_heading(object))
        return;
    report(diagnostics, object->name.where, NOTE_FOREIGN_FUNCTION, object->name.text);
    hint(diagnostics, function_advice);
}
