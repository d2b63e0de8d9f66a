#include "compiler/tools/analysis/name_index.h"

#include "base/number.h"
#include "compiler/tools/analysis/tree_walk.h"
#include "compiler/workspace/disk.h"
#include "grammar/source.h"

static const struct indexed_source *find_source(const struct name_index *index,
                                                const struct source *source)
{
    for (uint32_t i = index->sources.count; i-- > 0;)
        if (index->sources.items[i].source == source)
            return &index->sources.items[i];
    return NULL;
}

static const struct indexed_source *entry_for(struct name_index *index, const struct source *source)
{
    if (!find_source(index, source)) {
        const struct indexed_source added = {
            source, NEW_ARRAY(index->arena, struct reference *, source->size + 1),
            NEW_ARRAY(index->arena, bool, source->size + 1)};
        PUSH(index->arena, index->sources, added);
    }
    return find_source(index, source);
}

static const char *text_at(struct location where)
{
    return where.source->text + where.offset;
}

static struct location without_quotes(struct location where)
{
    const char *text = text_at(where);
    const bool is_quoted = where.length >= 2 && text[0] == '"' && text[where.length - 1] == '"';
    return is_quoted ? (struct location){where.source, where.offset + 1, where.length - 2} : where;
}

/* A word may hold more than the name: a comma after it, or a path before it as in Fire/Smoke. */
static struct location narrowed(struct location word, struct location name)
{
    for (uint32_t end = word.length; name.length && end >= name.length; end--)
        if (memcmp(text_at(word) + end - name.length, text_at(name), name.length) == 0)
            return (struct location){word.source, word.offset + end - name.length, name.length};
    return word;
}

static struct symbol kept(struct arena *arena, struct symbol symbol)
{
    symbol.name = arena_string(arena, symbol.name);
    symbol.detail = symbol.detail && *symbol.detail ? arena_string(arena, symbol.detail) : NULL;
    return symbol;
}

static void add_use(struct observer *observer, const struct word *name, struct symbol symbol)
{
    struct name_index *index = (struct name_index *)observer;
    struct location where = without_quotes(name->where);
    if (symbol.declared_at.source) {
        symbol.declared_at = without_quotes(symbol.declared_at);
        where = narrowed(where, symbol.declared_at);
    }
    struct reference **link = &entry_for(index, where.source)->references[where.offset];
    while (*link && !is_same_place((*link)->symbol.declared_at, symbol.declared_at))
        link = (struct reference **)&(*link)->next;
    if (!*link) {
        *link = NEW(index->arena, struct reference);
        **link = (struct reference){where, .symbol = kept(index->arena, symbol)};
        PUSH(index->arena, index->references, *link);
    } else if (!(*link)->symbol.detail && symbol.detail && *symbol.detail) {
        (*link)->symbol = kept(index->arena, symbol);
    }
}

static void add_offer(struct observer *observer, struct symbol symbol)
{
    struct name_index *index = (struct name_index *)observer;
    const struct symbol offer = kept(index->arena, symbol);
    PUSH(index->arena, index->offers, offer);
}

static void add_colour(struct name_index *index, struct colour_use colour)
{
    bool *is_known = &entry_for(index, colour.where.source)->has_colour[colour.where.offset];
    if (!*is_known)
        PUSH(index->arena, index->colours, colour);
    *is_known = true;
}

/* The numbers may have come out of $variables. They are a colour only where they stand together. */
static bool stand_together(struct location where, const struct word *numbers, uint32_t count)
{
    const char *next = text_at(where);
    for (uint32_t i = 0; i < count; i++) {
        next += strspn(next, " \t");
        if (strncmp(next, numbers[i].text, strlen(numbers[i].text)) != 0)
            return false;
        next += strlen(numbers[i].text);
    }
    return next == text_at(where) + where.length;
}

static void add_plain_colour(struct observer *observer, const struct word *numbers, uint32_t count)
{
    const struct location first = numbers[0].where, last = numbers[count - 1].where;
    if (first.source != last.source || first.offset > last.offset)
        return;
    struct colour_use colour = {without_quotes(location_span(first, last)), .rgba[3] = 1,
                                .count = count};
    for (uint32_t i = 0; i < count; i++) {
        double number = 0;
        if (number_read(numbers[i].text, &number) == 0)
            return;
        colour.rgba[i] = (float)number;
    }
    if (stand_together(colour.where, numbers, count))
        add_colour((struct name_index *)observer, colour);
}

static void add_colour_code(struct observer *observer, const struct expression *code)
{
    add_colour((struct name_index *)observer, (struct colour_use){code->where, .code = code});
}

struct name_index new_name_index(struct arena *arena)
{
    return (struct name_index){
        {add_use, add_offer, add_plain_colour, .colour_code = add_colour_code}, .arena = arena};
}

static void add_if_declaration(const struct tree_place *place, void *index)
{
    if (place->role == ROLE_DECLARATION)
        add_use(index, place->word, declared_symbol(place->word));
}

void index_declarations(struct name_index *index, const struct script *script)
{
    walk_script(script, add_if_declaration, index);
}

const struct reference *reference_starting_at(const struct name_index *index, struct location where)
{
    const struct indexed_source *entry = find_source(index, where.source);
    return entry && where.offset <= where.source->size ? entry->references[where.offset] : NULL;
}

const struct reference *reference_touching(const struct name_index *index, struct location where)
{
    for (uint32_t back = 0; back <= where.offset && back < MAX_NAME_BYTES; back++) {
        const struct reference *found =
            reference_starting_at(index, (struct location){where.source, where.offset - back, 0});
        if (found)
            return back <= found->where.length ? found : NULL;
    }
    return NULL;
}
