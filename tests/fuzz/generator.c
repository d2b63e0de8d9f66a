#include "tests/fuzz/generator.h"

#include "tests/fuzz/rules.h"
#include "tests/support/random.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_REPEATS = 3, STATEMENT_DEPTH = 2, EXPRESSION_DEPTH = 2 };

struct generator {
    uint64_t random;
    FILE *out;
    uint32_t blunder_odds; /* one symbol in this many is a blunder; 0 for none */
};

/* Where in the script a rule is being expanded. */
struct place {
    uint32_t flags;
    int statement_depth, expression_depth;
};

static const char expression_symbols[] = "fib234";

static uint32_t flag(char letter)
{
    return 1U << (letter - 'A');
}

static uint32_t flags_of(const char *letters)
{
    return *letters ? flag(*letters) | flags_of(letters + 1) : 0;
}

static bool mentions(const char *text, const char *symbols)
{
    for (; *text && *text != '|'; text++)
        if (*text == '$' && strchr(symbols, text[text[1] == '*' ? 2 : 1]))
            return true;
    return false;
}

static bool nests_too_deeply(const char *text, struct place place)
{
    return (place.expression_depth > EXPRESSION_DEPTH && mentions(text, expression_symbols)) ||
           (place.statement_depth > STATEMENT_DEPTH && mentions(text, "s"));
}

static const char *next_choice(const char *text)
{
    const char *bar = strchr(text, '|');
    return bar ? bar + 1 : NULL;
}

/* Each choice that fits is as likely as any other. */
static const char *choose(struct generator *generator, char symbol, struct place place)
{
    uint64_t random = random_below(&generator->random, UINT32_MAX);
    const char *chosen = "";
    uint32_t seen = 0;
    for (const struct rule *rule = rules; rule < rules + rule_count; rule++) {
        if (rule->symbol != symbol || (flags_of(rule->needs) & ~place.flags))
            continue;
        for (const char *text = rule->choices; text; text = next_choice(text))
            if (!nests_too_deeply(text, place) && random_below(&random, ++seen) == 0)
                chosen = text;
    }
    return chosen;
}

/* Puts a value of another type where one was wanted, or code where it does not belong. */
static char blunder(struct generator *generator, char symbol, struct place *place)
{
    static const char symbols[] = "fib234????";
    if (!generator->blunder_odds || !strchr("fib234sh", symbol) ||
        random_below(&generator->random, generator->blunder_odds) != 0)
        return symbol;
    place->flags |= random_below(&generator->random, UINT32_MAX);
    if (!strchr(expression_symbols, symbol))
        return symbol;
    return symbols[random_below(&generator->random, sizeof symbols - 1)];
}

static void expand(struct generator *generator, char symbol, struct place place)
{
    place.statement_depth += symbol == 's';
    place.expression_depth += strchr(expression_symbols, symbol) != NULL;
    symbol = blunder(generator, symbol, &place);
    for (const char *text = choose(generator, symbol, place); *text && *text != '|'; text++) {
        if (*text == '@') {
            place.flags |= flag(*++text);
        } else if (*text == '~') {
            place.flags &= ~flag(*++text);
        } else if (*text != '$') {
            fputc(*text, generator->out);
        } else if (*++text != '*') {
            expand(generator, *text, place);
        } else {
            text++;
            for (uint32_t i = random_below(&generator->random, MOST_REPEATS); i < MOST_REPEATS; i++)
                expand(generator, *text, place);
        }
    }
}

char *generate_script(uint64_t seed, enum script_style style)
{
    static const char *const flags[] = {
        [STYLE_WILD] = "WQY",  [STYLE_CROWD] = "WCY",  [STYLE_SMOOTH] = "QY",
        [STYLE_STORED] = "QX", [STYLE_BROKEN] = "WQY", [STYLE_SHADED] = "Y"};
    char *text = NULL;
    size_t size;
    struct generator generator = {seed, open_memstream(&text, &size),
                                  style == STYLE_BROKEN ? 8U << seed % 6 : 0};
    if (!generator.out)
        return NULL;
    expand(&generator, style == STYLE_SHADED ? SHADED_SCRIPT_SYMBOL : SCRIPT_SYMBOL,
           (struct place){.flags = flags_of(flags[style])});
    fclose(generator.out);
    return text;
}
