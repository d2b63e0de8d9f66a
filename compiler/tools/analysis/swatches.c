#include "compiler/tools/analysis/swatches.h"

#include "base/number.h"
#include "compiler/tools/analysis/symbol_help.h"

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
    if (!size || (count != size && count != 1))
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

static const struct expression *value_of_name(const struct swatch_search *search,
                                              const struct word *name)
{
    const struct reference *reference = reference_starting_at(search->index, name->where);
    const struct tree_place declared =
        reference ? declaration_of_symbol(reference->symbol) : (struct tree_place){0};
    if (!declared.item || declared.parameter)
        return NULL;
    if (declared.statement)
        return declared.statement->kind == STATEMENT_LET ? declared.statement->value : NULL;
    return declared.item->kind == ITEM_HANDLER ? NULL : declared.item->value;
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

/* Names are followed to their values, so that `param tint = vec3(...)` has its swatch. */
static void search_code(struct swatch_search *search, const struct expression *code, unsigned depth)
{
    if (!code || depth > MAX_TREE_DEPTH || !is_first_visit(search, code) ||
        (code->kind == EXPRESSION_CALL && add_if_literal(search, code)))
        return;
    if (code->kind == EXPRESSION_NAME || code->kind == EXPRESSION_MEMBER)
        search_code(search, value_of_name(search, &code->name), depth + 1);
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
        struct swatch plain = {use->where, .has_alpha = use->count == 4};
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
    /* Code that takes a vec3 may not take a vec4. */
    const size_t count = swatch->has_alpha || (!swatch->is_code && rgba[3] < 1) ? 4 : 3;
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
