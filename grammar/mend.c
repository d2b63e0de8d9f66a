#include "grammar/mend.h"

#include "grammar/tree_builder.h"

static bool holds_error(const struct parser *parser, struct location where)
{
    for (uint32_t i = 0; i < parser->error_offsets.count; i++)
        if (parser->error_offsets.items[i] - where.offset < where.length)
            return true;
    return false;
}

/* A handler gets its block's end only if the whole of it was read. */
static bool is_sound_handler(const struct parser *parser, const struct item *handler)
{
    return handler->block_end && !holds_error(parser, handler->where);
}

static bool lacks_value(const struct item *item)
{
    return !item->value && item->kind != ITEM_PROPERTY && item->kind != ITEM_SETTING &&
           item->kind != ITEM_OBJECT && item->kind != ITEM_FUNCTION;
}

bool mend_item(struct parser *parser, struct item *item)
{
    if (item->kind == ITEM_HANDLER)
        return is_sound_handler(parser, item);
    /* The name stays declared, so that the code which reads it keeps its meaning. */
    if (lacks_value(item))
        item->value = new_leaf(parser, EXPRESSION_NUMBER, (struct word){.text = "0", item->where});
    uint32_t kept = 0;
    for (uint32_t i = 0; i < item->items.count; i++)
        if (mend_item(parser, (struct item *)item->items.items[i]))
            item->items.items[kept++] = item->items.items[i];
    item->items.count = kept;
    return true;
}
