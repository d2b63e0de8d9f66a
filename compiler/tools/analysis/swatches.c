#include "compiler/tools/analysis/swatches.h"

#include "base/number.h"
#include "compiler/tools/analysis/symbol_help.h"
#include "compiler/workspace/values.h"

#include <math.h>

struct swatch_search {
    struct arena *arena;
    const struct name_index *index;
    const struct source *source;
    struct table
        visited; /* the declarations that were followed, and the swatches that were found */
    swatch_array swatches;
};

static bool is_first_visit(struct swatch_search *search, const void *node)
{
    const char *key = arena_format(search->arena, "%p", node);
    const bool is_first = !table_get(&search->visited, key);
    table_put(search->arena, &search->visited, key, node);
    return is_first;
}

static void add_swatch(struct swatch_search *search, struct swatch swatch)
{
    float *rgba = swatch.rgba;
    swatch.intensity = swatch.is_code ? fmaxf(1, fmaxf(rgba[0], fmaxf(rgba[1], rgba[2]))) : 1;
    for (size_t i = 0; i < 4; i++)
        rgba[i] = fminf(1, fmaxf(0, i < 3 ? rgba[i] / swatch.intensity : rgba[i]));
    if (swatch.where.source == search->source && isfinite(swatch.intensity))
        PUSH(search->arena, search->swatches, swatch);
}

/* As vec3(1, 0.5, 0), vec4(1, 0.5, 0, 1), or a grey such as vec3(0.5). */
static bool add_if_literal(struct swatch_search *search, const struct expression *call)
{
    const uint32_t size = word_is(&call->name, "vec3") ? 3 : word_is(&call->name, "vec4") ? 4 : 0;
    const uint32_t count = call->operands.count;
    struct swatch swatch = {call->where, .rgba[3] = 1, .has_alpha = size == 4, .is_code = true};
    /* Picking another colour would drop a comment. */
    const bool has_comment =
        memchr(call->where.source->text + call->where.offset, '/', call->where.length);
    if (!size || (count != size && count != 1) || has_comment)
        return false;
    for (uint32_t i = 0; i < size; i++) {
        const struct expression *operand = call->operands.items[count == 1 ? 0 : i];
        if (operand->kind != EXPRESSION_NUMBER)
            return false;
        swatch.rgba[i] = (float)operand->number;
    }
    add_swatch(search, swatch);
    return true;
}

static void add_if_numbers(struct swatch_search *search, const struct item *line)
{
    struct swatch swatch = {where_values_are(line), .rgba[3] = 1,
                            .has_alpha = line->words.count == 4};
    for (uint32_t i = 0; i < line->words.count && i < 4; i++) {
        double number = 0;
        if (line->words.items[i].is_quoted || number_read(line->words.items[i].text, &number) == 0)
            return;
        swatch.rgba[i] = (float)number;
    }
    if ((line->words.count == 3 || line->words.count == 4) && is_first_visit(search, line))
        add_swatch(search, swatch);
}

static void search_code(struct swatch_search *search, const struct expression *code,
                        unsigned depth);

/* A setting of the type `colour` has had its lines noted already. */
static void search_given_values(struct swatch_search *search, const struct item *setting,
                                unsigned depth)
{
    if (word_is(&setting->type, "colour") || !is_first_visit(search, setting))
        return;
    for (uint32_t i = 0; i < search->index->references.count; i++) {
        const struct reference *use = search->index->references.items[i];
        if (use->where.source != search->source ||
            !is_same_place(use->symbol.declared_at, setting->name.where))
            continue;
        const struct tree_place place = place_at(search->source->script, use->where.offset);
        if (place.role == ROLE_HEAD && place.item->kind == ITEM_PROPERTY)
            add_if_numbers(search, place.item);
        else if (place.role == ROLE_HEAD)
            search_code(search, place.item->value, depth + 1);
    }
}

/* Names are followed to their values, so that `param tint = vec3(...)` has its swatch. */
static void search_name(struct swatch_search *search, const struct word *name, unsigned depth)
{
    const struct reference *reference = reference_starting_at(search->index, name->where);
    const struct tree_place declared =
        reference ? declaration_of_symbol(reference->symbol) : (struct tree_place){0};
    if (!declared.item || declared.parameter)
        return;
    if (!declared.statement && declared.item->kind != ITEM_HANDLER)
        search_code(search, declared.item->value, depth + 1);
    else if (declared.statement && declared.statement->kind == STATEMENT_LET)
        search_code(search, declared.statement->value, depth + 1);
    if (declared.item->kind == ITEM_SETTING)
        search_given_values(search, declared.item, depth);
}

enum { FIRST = 1 << 0, SECOND = 1 << 1, THE_REST = 1 << 2 };

/* Which operands are colours if the whole is one. */
static unsigned colour_operands(const struct expression *expression)
{
    static const struct {
        const char *function;
        unsigned operands;
    } blends[] = {{"mix", FIRST | SECOND},
                  {"random", FIRST | SECOND},
                  {"min", FIRST | SECOND},
                  {"max", FIRST | SECOND},
                  {"vec4", FIRST},
                  {"saturate", FIRST},
                  {"curve", SECOND | THE_REST},
                  {"choose", SECOND | THE_REST}};
    switch (expression->kind) {
    case EXPRESSION_BINARY:
        return expression->op == OPERATOR_DIVIDE ? FIRST : FIRST | SECOND;
    case EXPRESSION_CHOICE:
        return SECOND | THE_REST;
    case EXPRESSION_PAIR:
        return SECOND;
    case EXPRESSION_MEMBER:
        return word_is(&expression->name, "rgb") ? FIRST : 0;
    case EXPRESSION_CALL:
        for (size_t i = 0; i < COUNT_OF(blends); i++)
            if (word_is(&expression->name, blends[i].function))
                return blends[i].operands;
        return 0;
    default:
        return 0;
    }
}

static void search_code(struct swatch_search *search, const struct expression *code, unsigned depth)
{
    if (!code || depth > MAX_TREE_DEPTH || !is_first_visit(search, code) ||
        (code->kind == EXPRESSION_CALL && add_if_literal(search, code)))
        return;
    if (code->kind == EXPRESSION_NAME || code->kind == EXPRESSION_MEMBER)
        search_name(search, &code->name, depth);
    const unsigned operands = colour_operands(code);
    for (uint32_t i = 0; i < code->operands.count; i++)
        if (operands & (i == 0 ? FIRST : i == 1 ? SECOND : THE_REST))
            search_code(search, code->operands.items[i], depth + 1);
}

swatch_array find_swatches(struct arena *arena, const struct analysis *analysis)
{
    struct swatch_search search = {arena, &analysis->index,
                                   .source = analysis->roots.items[0]->source};
    for (uint32_t i = 0; i < analysis->index.colours.count; i++) {
        const struct colour_use *use = &analysis->index.colours.items[i];
        struct swatch plain = {use->where, .has_alpha = use->count == 4, .may_gain_alpha = true};
        memcpy(plain.rgba, use->rgba, sizeof plain.rgba);
        if (use->code)
            search_code(&search, use->code, 0);
        else
            add_swatch(&search, plain);
    }
    return search.swatches;
}

const char *spell_colour(struct arena *arena, const struct swatch *swatch, const float rgba[4])
{
    const size_t count = swatch->has_alpha || (swatch->may_gain_alpha && rgba[3] < 1) ? 4 : 3;
    struct text text = {0};
    for (size_t i = 0; i < count; i++) {
        const double value = (double)rgba[i] * (i < 3 ? swatch->intensity : 1);
        text_format(arena, &text, "%s%s",
                    i == 0            ? ""
                    : swatch->is_code ? ", "
                                      : " ",
                    number_spell(arena, (float)(round(value * 1000) / 1000)));
    }
    return swatch->is_code ? arena_format(arena, "vec%zu(%s)", count, text.bytes) : text.bytes;
}
