#include "compiler/tools/analysis/hover.h"

#include "base/characters.h"
#include "compiler/language/names.h"

/* The tree keeps no keywords, so they are read from the text. */
static struct location letters_around(const struct source *source, uint32_t offset)
{
    uint32_t start = offset, end = offset;
    while (start > 0 && is_name_character(source->text[start - 1]))
        start--;
    while (end < source->size && is_name_character(source->text[end]))
        end++;
    return (struct location){source, start, end - start};
}

static bool is_type_word(const struct tree_place *place)
{
    return place->word == &place->item->type ||
           (place->statement && place->word == &place->statement->type) ||
           (place->parameter && place->word == &place->parameter->type);
}

/* What a word that the compiler did not look up must be, judging by where it stands. A plain value
 * counts as a choice, of which the manual has no entry. */
static enum symbol_kind kind_at(const struct tree_place *place, const char *text)
{
    const struct expression *expression = place->expression;
    if (expression && place->word && expression->kind == EXPRESSION_CALL)
        return SYMBOL_FUNCTION;
    if (expression)
        return expression->kind == EXPRESSION_NAME ? SYMBOL_KEYWORD : SYMBOL_CHOICE;
    if (place->role == ROLE_HEAD)
        return place->item->kind == ITEM_OBJECT ? SYMBOL_BLOCK : SYMBOL_SETTING;
    if (place->word && is_type_word(place))
        return SYMBOL_TYPE;
    if (place->word)
        return place->item->kind == ITEM_PARAM || place->item->kind == ITEM_SETTING ? SYMBOL_KEYWORD
                                                                                    : SYMBOL_CHOICE;
    if (place->statement || place->item->kind != ITEM_HANDLER ||
        is_among((const char *const[]){"when", "pick", "where", NULL}, text))
        return SYMBOL_KEYWORD;
    return SYMBOL_TRIGGER;
}

/* A name that is declared again also refers to the earlier declaration, but its own tells more. */
static const struct reference *most_telling(const struct reference *first)
{
    for (const struct reference *reference = first; reference; reference = reference->next)
        if (is_same_place(reference->where, reference->symbol.declared_at))
            return reference;
    return first;
}

/* The type of a constant is noted only at its declaration. */
static struct symbol with_known_type(const struct name_index *index, struct symbol symbol)
{
    const struct reference *own = most_telling(reference_starting_at(index, symbol.declared_at));
    if (!symbol.detail && own)
        symbol.detail = own->symbol.detail;
    return symbol;
}

static struct hover hover_on_word(struct arena *arena, const struct analysis *analysis,
                                  uint32_t offset)
{
    const struct script *script = analysis->roots.items[0];
    const struct tree_place place = place_at(script, offset);
    const struct reference *reference = most_telling(
        reference_touching(&analysis->index, (struct location){script->source, offset, 0}));
    if (!place.item)
        return (struct hover){0};
    struct hover hover = {.where = reference ? reference->where
                                             : letters_around(script->source, offset)};
    const char *text =
        arena_text(arena, script->source->text + hover.where.offset, hover.where.length);
    const struct symbol symbol = reference ? with_known_type(&analysis->index, reference->symbol)
                                           : (struct symbol){kind_at(&place, text), .name = text};
    /* An unknown name in code is no keyword, even if it is spelt as one. */
    if (symbol.kind == SYMBOL_KEYWORD && place.expression && !is_qualifier(&place.expression->name))
        return (struct hover){0};
    hover.help = help_on_symbol(arena, analysis->workspace, symbol, &place);
    const bool has_meaning = hover.help.meaning && *hover.help.meaning;
    return hover.help.declaration || has_meaning ? hover : (struct hover){0};
}

/* A plain value that names nothing is explained by its setting. */
struct hover find_hover(struct arena *arena, const struct analysis *analysis, uint32_t offset)
{
    struct hover hover = hover_on_word(arena, analysis, offset);
    const struct tree_place place = place_at(analysis->roots.items[0], offset);
    if (hover.where.source || place.role != ROLE_OTHER || place.item->kind != ITEM_PROPERTY)
        return hover;
    hover = hover_on_word(arena, analysis, place.item->name.where.offset);
    hover.where = hover.where.source ? place.word->where : hover.where;
    return hover;
}
