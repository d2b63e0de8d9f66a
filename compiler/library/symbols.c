#include "compiler/library/symbols.h"

#include "base/characters.h"
#include "base/table.h"

static bool is_letter(char c)
{
    return lower_case(c) >= 'a' && lower_case(c) <= 'z';
}

static bool is_alphanumeric(char c)
{
    return is_letter(c) || is_digit(c);
}

static bool is_changed_in_symbol(const char *name)
{
    while (is_alphanumeric(*name) || *name == '_')
        name++;
    return *name != '\0';
}

static const char *plain_symbol(struct arena *arena, const char *prefix, const char *name)
{
    char *plain = arena_format(arena, "%s%s_%s", is_letter(prefix[0]) ? "" : "mote_", prefix, name);
    for (char *letter = plain; *letter; letter++)
        if (!is_alphanumeric(*letter))
            *letter = '_';
    return plain;
}

/* The suffix spells the bytes that the name's underscores stand for, so no two names share one. */
static const char *suffixed_symbol(struct arena *arena, const char *plain, const char *name)
{
    struct text text = {0};
    text_format(arena, &text, "%s_", plain);
    for (; *name; name++)
        if (!is_alphanumeric(*name))
            text_format(arena, &text, "%02x", (unsigned char)*name);
    return text.bytes;
}

/* An x is no hexadecimal digit, so adding some cannot make one suffix into another. */
static const char *avoiding(struct arena *arena, const struct table *taken, const char *symbol)
{
    while (table_get(taken, symbol))
        symbol = arena_format(arena, "%sx", symbol);
    return symbol;
}

struct symbols choose_symbols(struct arena *arena, const char *prefix, item_array systems)
{
    const char **symbols = NEW_ARRAY(arena, const char *, systems.count);
    struct table taken = {0}, shared = {0};
    for (uint32_t i = 0; i < systems.count; i++) {
        const char *plain = plain_symbol(arena, prefix, systems.items[i]->words.items[0].text);
        table_put(arena, table_get(&taken, plain) ? &shared : &taken, plain, plain);
        symbols[i] = plain;
    }
    for (uint32_t i = 0; i < systems.count; i++) {
        const char *name = systems.items[i]->words.items[0].text;
        if (table_get(&shared, symbols[i]) && is_changed_in_symbol(name))
            symbols[i] = avoiding(arena, &taken, suffixed_symbol(arena, symbols[i], name));
    }
    return (struct symbols){symbols,
                            avoiding(arena, &taken, arena_format(arena, "%s_DECLARED", *symbols))};
}
