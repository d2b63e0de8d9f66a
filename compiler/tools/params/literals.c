#include "compiler/tools/params/literals.h"

#include "base/number.h"

#include <math.h>

struct rewriter {
    struct arena *arena;
    const struct value_change *change;
    splice_array *splices;
};

static void replace(const struct rewriter *rewriter, struct location where, const char *text)
{
    PUSH(rewriter->arena, *rewriter->splices, ((struct splice){where, text}));
}

static bool differs(const struct value_change *change, uint32_t first, uint32_t count)
{
    for (uint32_t i = first; i < first + count; i++)
        if (change->from[i] != change->to[i])
            return true;
    return false;
}

/* An author who wrote 2.0 gets 3.0. Adding zero turns -0 into 0. */
static const char *spell(const struct rewriter *rewriter, float value, const char *old)
{
    if (rewriter->change->type == MOTE_TYPE_BOOL)
        return value != 0 ? "true" : "false";
    if (rewriter->change->type == MOTE_TYPE_INT)
        return arena_format(rewriter->arena, "%.0f", value + 0.0F);
    const char *text = number_spell(rewriter->arena, value + 0.0F);
    const size_t length = strlen(old);
    const bool keeps_point =
        length > 2 && strcmp(old + length - 2, ".0") == 0 && !strpbrk(text, ".e");
    return keeps_point ? arena_format(rewriter->arena, "%s.0", text) : text;
}

/* ---- Expressions ----------------------------------------------------------------------------- */

/* The numbers that a call such as vec3(...) makes, or 0 for any other expression. */
static uint32_t constructed_count(const struct expression *expression)
{
    static const char *const constructors[] = {"float", "vec2", "vec3", "vec4"};
    if (expression->kind != EXPRESSION_CALL)
        return 0;
    for (uint32_t i = 0; i < COUNT_OF(constructors); i++)
        if (word_is(&expression->name, constructors[i]))
            return i + 1;
    return word_is(&expression->name, "int");
}

/* The number or truth that the expression is, but for a minus sign. Null if it is more. */
static const struct expression *literal_in(const struct expression *expression)
{
    if (expression->kind == EXPRESSION_NAME)
        return word_is(&expression->name, "true") || word_is(&expression->name, "false")
                   ? expression
                   : NULL;
    if (expression->kind == EXPRESSION_UNARY && expression->op == OPERATOR_NEGATE)
        expression = expression->operands.items[0];
    return expression->kind == EXPRESSION_NUMBER ? expression : NULL;
}

/* The scanner places a typographic minus sign at the last of its three bytes. */
static struct location sign_of(const struct expression *negation)
{
    const struct location where = negation->where;
    const uint32_t length = where.source->text[where.offset] == '-' ? 1 : 3;
    return (struct location){where.source, where.offset + 1 - length, length};
}

/* The sign is a splice of its own, as comments or brackets may come between it and the digits. */
static void change_literal(const struct rewriter *rewriter, const struct expression *expression,
                           float value)
{
    const struct expression *literal = literal_in(expression);
    const bool has_sign = literal != expression;
    if (has_sign && value >= 0)
        replace(rewriter, sign_of(expression), "");
    replace(rewriter, literal->where,
            spell(rewriter, has_sign ? fabsf(value) : value, literal->name.text));
}

static bool are_alike(const float *values, uint32_t count)
{
    for (uint32_t i = 1; i < count; i++)
        if (values[i] != values[0])
            return false;
    return true;
}

/* The call's one literal stands for `count` numbers. If those no longer agree, it gains more. */
static void change_repeated(const struct rewriter *rewriter, const struct expression *call,
                            const float *values, uint32_t count)
{
    const struct expression *operand = call->operands.items[0];
    change_literal(rewriter, operand, values[0]);
    if (are_alike(values, count))
        return;
    const char *rest = "";
    for (uint32_t i = 1; i < count; i++)
        rest = arena_format(rewriter->arena, "%s, %s", rest,
                            spell(rewriter, values[i], literal_in(operand)->name.text));
    replace(rewriter, (struct location){call->where.source, location_end(call->where) - 1, 0},
            rest);
}

static uint32_t least_count(const struct expression *expression)
{
    const uint32_t count = constructed_count(expression);
    return count ? count : 1;
}

static bool change_part(const struct rewriter *rewriter, const struct expression *expression,
                        uint32_t first, uint32_t count);

static bool shows_its_count(const struct expression *expression)
{
    return constructed_count(expression) || literal_in(expression);
}

/* What the operands leave over of `count` belongs to one that is a vector without showing it. */
static bool change_operands(const struct rewriter *rewriter, const expression_array *operands,
                            uint32_t first, uint32_t count)
{
    uint32_t least = 0, unknowns = 0;
    for (uint32_t i = 0; i < operands->count; i++) {
        least += least_count(operands->items[i]);
        unknowns += !shows_its_count(operands->items[i]);
    }
    if (least > count || (least < count && unknowns != 1))
        return false;
    for (uint32_t i = 0; i < operands->count; i++) {
        const struct expression *operand = operands->items[i];
        const uint32_t share =
            least_count(operand) + (shows_its_count(operand) ? 0 : count - least);
        if (!change_part(rewriter, operand, first, share))
            return false;
        first += share;
    }
    return true;
}

/* The expression gives `count` of the value's numbers, from `first` on. */
static bool change_part(const struct rewriter *rewriter, const struct expression *expression,
                        uint32_t first, uint32_t count)
{
    const struct value_change *change = rewriter->change;
    if (!differs(change, first, count))
        return true;
    if (count == 1 && literal_in(expression)) {
        change_literal(rewriter, expression, change->to[first]);
        return true;
    }
    if (constructed_count(expression) != count ||
        (word_is(&expression->name, "int") && change->type != MOTE_TYPE_INT))
        return false;
    const expression_array *operands = &expression->operands;
    if (operands->count > 1 || !literal_in(operands->items[0]))
        return change_operands(rewriter, operands, first, count);
    change_repeated(rewriter, expression, &change->to[first], count);
    return true;
}

bool change_expression(struct arena *arena, const struct expression *expression,
                       const struct value_change *change, splice_array *splices)
{
    return change_part(&(struct rewriter){arena, change, splices}, expression, 0, change->count);
}

/* ---- Ogre's words ---------------------------------------------------------------------------- */

/* A word that took the place of a $variable does not stand in the line as it reads. */
static bool is_written_in(const struct item *property, const struct word *word)
{
    const struct location line = property->where, where = word->where;
    return where.source == line.source && where.offset >= line.offset &&
           location_end(where) <= location_end(line) && where.length == strlen(word->text) &&
           strncmp(where.source->text + where.offset, word->text, where.length) == 0;
}

bool change_property(struct arena *arena, const struct item *property,
                     const struct value_change *change, splice_array *splices)
{
    const struct rewriter rewriter = {arena, change, splices};
    const word_array *words = &property->words;
    /* A colour may leave out its alpha. */
    const bool lacks_alpha = words->count == 3 && change->count == 4;
    if (words->count != change->count && !lacks_alpha)
        return false;
    for (uint32_t i = 0; i < change->count; i++) {
        const struct word *word = &words->items[i < words->count ? i : i - 1];
        if (!differs(change, i, 1))
            continue;
        if (!is_written_in(property, word))
            return false;
        const char *text = spell(&rewriter, change->to[i], word->text);
        if (i < words->count)
            replace(&rewriter, word->where, text);
        else
            replace(&rewriter, (struct location){word->where.source, location_end(word->where), 0},
                    arena_format(arena, " %s", text));
    }
    return true;
}
