#include "grammar/mend.h"

#include "grammar/tree_builder.h"

/* The name stays declared, so that the code which reads it keeps its meaning. */
static void give_stand_in_value(struct parser *parser, struct item *item)
{
    item->value = new_leaf(parser, EXPRESSION_NUMBER, (struct word){.text = "0", item->where});
}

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

/* Fills in or drops what the parser left half built. False if the item itself must be dropped. */
static bool mend_item(struct parser *parser, struct item *item)
{
    if (item->kind == ITEM_HANDLER)
        return is_sound_handler(parser, item);
    if (lacks_value(item))
        give_stand_in_value(parser, item);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < item->items.count; i++)
        if (mend_item(parser, (struct item *)item->items.items[i]))
            item->items.items[kept++] = item->items.items[i];
    item->items.count = kept;
    return true;
}

/* Keeps only the head, so that later stages never see a half-built body. */
static void break_item(struct parser *parser, struct item *item)
{
    item->is_broken = true;
    item->items = (item_array){0};
    item->code = (statement_array){0};
    if (item->kind != ITEM_OBJECT && item->kind != ITEM_PROPERTY && item->kind != ITEM_FUNCTION)
        give_stand_in_value(parser, item);
}

/* What went past a limit is not fit for later stages, however it is mended. */
static bool may_mend(const struct parser *parser)
{
    const struct observer *observer = parser->source->observer;
    return observer && observer->mends && !parser->has_met_limit && !parser->has_stopped;
}

void deal_with_error(struct parser *parser, struct item *item)
{
    if (!may_mend(parser) || !mend_item(parser, item))
        break_item(parser, item);
}
