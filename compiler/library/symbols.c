#include "compiler/library/symbols.h"

#include "base/characters.h"
#include "base/table.h"
#include "compiler/workspace/loading.h"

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

static const char *as_identifier(char *text)
{
    for (char *letter = text; *letter; letter++)
        if (!is_alphanumeric(*letter))
            *letter = '_';
    return text;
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

struct namer {
    struct arena *arena;
    const struct workspace *workspace;
    const char *prefix;
    item_array systems;
    const char **symbols;
    struct table taken;
};

static void name_systems(struct namer *namer, bool optional)
{
    struct arena *arena = namer->arena;
    struct table plain = {0}, shared = {0};
    ARRAY(uint32_t) group = {0};
    for (uint32_t i = 0; i < namer->systems.count; i++) {
        const struct item *system = namer->systems.items[i];
        if (workspace_system_is_optional(namer->workspace, system) != optional)
            continue;
        const char *symbol =
            as_identifier(arena_format(arena, "%s_%s", namer->prefix, system->words.items[0].text));
        table_put(arena, table_get(&plain, symbol) ? &shared : &plain, symbol, symbol);
        namer->symbols[i] = symbol;
        PUSH(arena, group, i);
    }
    for (uint32_t i = 0; i < group.count; i++) {
        const char *name = namer->systems.items[group.items[i]]->words.items[0].text;
        const char **symbol = &namer->symbols[group.items[i]];
        if (!table_get(&namer->taken, *symbol) &&
            !(table_get(&shared, *symbol) && is_changed_in_symbol(name)))
            continue;
        /* An x is no hexadecimal digit, so adding some cannot make one suffix into another. */
        *symbol = suffixed_symbol(arena, *symbol, name);
        while (table_get(&plain, *symbol) || table_get(&namer->taken, *symbol))
            *symbol = arena_format(arena, "%sx", *symbol);
    }
    for (uint32_t i = 0; i < group.count; i++)
        table_put(arena, &namer->taken, namer->symbols[group.items[i]], namer);
}

struct symbols choose_symbols(struct arena *arena, const struct workspace *workspace,
                              const char *prefix, item_array systems)
{
    prefix =
        as_identifier(arena_format(arena, "%s%s", is_letter(prefix[0]) ? "" : "mote_", prefix));
    struct namer namer = {.arena = arena,
                          .workspace = workspace,
                          .prefix = prefix,
                          .systems = systems,
                          .symbols = NEW_ARRAY(arena, const char *, systems.count)};
    /* The optional systems come second, so that they change no other's symbol. */
    name_systems(&namer, false);
    name_systems(&namer, true);
    const char *guard = arena_format(arena, "%s_DECLARED", namer.symbols[0]);
    while (table_get(&namer.taken, guard))
        guard = arena_format(arena, "%sx", guard);
    return (struct symbols){namer.symbols, guard, prefix};
}
