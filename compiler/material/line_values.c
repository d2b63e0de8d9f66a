#include "compiler/material/line_values.h"

#include "base/number.h"
#include "compiler/workspace/values.h"

#include <float.h>
#include <math.h>

uint32_t values_left(const struct line_values *values)
{
    return values->failed ? 0 : values->line->words.count - values->next;
}

static const struct word *peek(const struct line_values *values)
{
    return values_left(values) > 0 ? &values->line->words.items[values->next] : NULL;
}

/* Returns whether this is the line's first failure, and so may take a hint. */
static bool refuse(struct line_values *values, const char *wanted)
{
    if (values->failed)
        return false;
    const struct word *word = peek(values);
    report(values->diagnostics, word ? word->where : values->line->name.where,
           WARNING_MATERIAL_VALUE, values->line->name.text, wanted);
    values->failed = true;
    return true;
}

/* Gives the length of the number that the next value starts with, or 0. */
static size_t peek_number(const struct line_values *values, double *number)
{
    const struct word *word = peek(values);
    size_t length = word ? number_read(word->text, number) : 0;
    return length > 0 && fabs(*number) <= FLT_MAX ? length : 0;
}

bool values_number_is_next(const struct line_values *values)
{
    double number;
    return peek_number(values, &number) > 0;
}

bool values_accept(struct line_values *values, const char *text)
{
    const struct word *word = peek(values);
    if (word)
        observe_offer(word, SYMBOL_CHOICE, text);
    if (!word || !word_is(word, text))
        return false;
    values->next++;
    return true;
}

struct word values_word(struct line_values *values, const char *what)
{
    if (values_left(values) > 0)
        return values->line->words.items[values->next++];
    refuse(values, what);
    return (struct word){.text = ""};
}

static void report_misreading(const struct line_values *values, const struct word *word,
                              float number)
{
    report(values->diagnostics, word->where, WARNING_MATERIAL_NUMBER, word->text,
           number_spell(values->diagnostics->arena, number));
}

float values_number(struct line_values *values)
{
    double number;
    size_t length = peek_number(values, &number);
    if (length == 0) {
        refuse(values, "a number");
        return 0;
    }
    const struct word *word = &values->line->words.items[values->next++];
    const char *rest = word->text + length;
    if (rest[strspn(rest, "fF,;")] != '\0') {
        report_misreading(values, word, (float)number);
        if (*rest == ',')
            hint(values->diagnostics, "write decimals with a point, and put spaces between values");
    }
    return (float)number;
}

void values_numbers(struct line_values *values, float *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++)
        numbers[i] = values_number(values);
}

uint32_t values_whole(struct line_values *values, uint32_t low, uint32_t high)
{
    const char *wanted =
        arena_format(values->diagnostics->arena, "a whole number from %u to %u", low, high);
    double number;
    if (peek_number(values, &number) == 0 || number < low || number >= high + 1.0) {
        refuse(values, wanted);
        return 0;
    }
    const struct word *word = peek(values);
    uint32_t whole = (uint32_t)number;
    if (whole == number) {
        values_number(values);
        return whole;
    }
    report_misreading(values, word, (float)whole);
    hint(values->diagnostics, "'%s' takes %s", values->line->name.text, wanted);
    values->next++;
    return whole;
}

int values_keyword(struct line_values *values, const struct keyword *keywords)
{
    for (const struct keyword *keyword = keywords; keyword->name; keyword++)
        if (values_accept(values, keyword->name))
            return keyword->value;
    const struct word *word = peek(values);
    if (!refuse(values, word ? "another word" : "a word"))
        return 0;
    ARRAY(const char *) names = {0};
    for (; keywords->name; keywords++)
        PUSH(values->diagnostics->arena, names, keywords->name);
    hint_choices(values->diagnostics,
                 word ? suggestion_for(word, SYMBOL_CHOICE) : (struct suggestion){.wanted = ""},
                 names.items, names.count);
    return 0;
}

static const struct keyword switches[] = {
    {"on", true}, {"off", false}, {"true", true}, {"false", false}, {"yes", true}, {"no", false},
    {0},
};

bool values_switch_is_next(const struct line_values *values)
{
    for (const struct keyword *keyword = switches; peek(values) && keyword->name; keyword++)
        if (word_is(peek(values), keyword->name))
            return true;
    return false;
}

bool values_switch(struct line_values *values)
{
    return values_keyword(values, switches);
}

void values_colour(struct line_values *values, float colour[4])
{
    const uint32_t first = values->next;
    values_numbers(values, colour, 3);
    colour[3] = values_left(values) > 0 ? values_number(values) : 1;
    if (!values->failed)
        observe_plain_colour(&values->line->words.items[first], values->next - first);
}

bool values_finish(struct line_values *values)
{
    const struct word *surplus = peek(values);
    if (surplus) {
        report(values->diagnostics, surplus->where, WARNING_MATERIAL_SURPLUS,
               values->line->name.text);
        values->failed = true;
    }
    return !values->failed;
}
