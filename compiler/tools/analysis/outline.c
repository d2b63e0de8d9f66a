#include "compiler/tools/analysis/outline.h"

#include "grammar/source.h"

static bool is_listed(const struct item *item)
{
    if (item->kind == ITEM_PROPERTY)
        return is_set_line(item);
    return item->kind != ITEM_BINDING && (item->kind == ITEM_HANDLER || item->name.text);
}

static const struct word *name_of_part(const struct item *part)
{
    for (uint32_t i = part->items.count; i-- > 0;) {
        const struct item *line = part->items.items[i];
        if (line->kind == ITEM_PROPERTY && word_is(&line->name, "name") && line->words.count)
            return &line->words.items[0];
    }
    return NULL;
}

static void name_object(struct arena *arena, const struct item *object, struct outline_entry *entry)
{
    const struct word *first = object->words.count ? name_of(object) : &object->name;
    const struct word *own_name = is_typed_part(object) ? name_of_part(object) : NULL;
    entry->heading = first->where;
    entry->name = own_name ? own_name->text : first->text;
    entry->detail = own_name ? arena_format(arena, "%s %s", object->name.text, first->text)
                    : object->words.count ? object->name.text
                                          : "";
}

static struct outline_entry entry_of(struct arena *arena, const struct item *item)
{
    struct outline_entry entry = {item->name.text, "", class_of_item(item), item->where,
                                  .heading = item->name.where};
    const uint32_t end = item->block_end > item->end ? item->block_end : item->end;
    if (end > location_end(item->where))
        entry.whole.length = end - item->where.offset;
    if (item->kind == ITEM_OBJECT) {
        name_object(arena, item, &entry);
    } else if (item->kind == ITEM_HANDLER) {
        entry.name = excerpt_of_source(arena, item->where);
        entry.heading = item->where;
    } else if (item->kind == ITEM_PROPERTY) {
        entry.name = item->words.items[0].text;
        entry.heading = item->words.items[0].where;
    } else {
        entry.detail = excerpt_of_source(arena, item->where);
    }
    if (location_end(entry.heading) > location_end(entry.whole))
        entry.whole = location_span(entry.whole, entry.heading);
    return entry;
}

/* The triggers of a list are items of their own, but make one handler to a reader. */
static bool joins_last(struct arena *arena, outline_array *outline, const struct item *item)
{
    struct outline_entry *last = outline->count ? &outline->items[outline->count - 1] : NULL;
    if (item->kind != ITEM_HANDLER || !last || last->class != CLASS_EVENT ||
        location_end(last->whole) != item->block_end)
        return false;
    last->heading = location_span(last->heading, item->where);
    last->name = excerpt_of_source(arena, last->heading);
    return true;
}

static void add_item(struct arena *arena, outline_array *outline, const struct item *item)
{
    if (!is_listed(item) || joins_last(arena, outline, item))
        return;
    struct outline_entry entry = entry_of(arena, item);
    for (uint32_t i = 0; i < item->items.count; i++)
        add_item(arena, &entry.children, item->items.items[i]);
    /* Editors refuse a whole outline in which one name is blank. */
    if (entry.name[strspn(entry.name, " \t\r\n")])
        PUSH(arena, *outline, entry);
}

outline_array outline_of(struct arena *arena, const struct script *script)
{
    outline_array outline = {0};
    for (uint32_t i = 0; i < script->tree.items.count; i++)
        add_item(arena, &outline, top_level_item(script, i));
    return outline;
}
