#include "compiler/tools/analysis/tree_walk.h"

struct walker {
    place_visitor *visit;
    void *context;
};

static void walk_word(const struct walker *walker, struct tree_place place, const struct word *word,
                      enum word_role role)
{
    place.word = word;
    place.role = role;
    if (word->text)
        walker->visit(&place, walker->context);
}

static void walk_expression(const struct walker *walker, struct tree_place place,
                            const struct expression *expression)
{
    if (!expression)
        return;
    place.expression = expression;
    walker->visit(&place, walker->context);
    for (uint32_t i = 0; i < expression->operands.count; i++)
        walk_expression(walker, place, expression->operands.items[i]);
    walk_word(walker, place, &expression->name, ROLE_OTHER);
}

static bool declares_name(const struct statement *statement)
{
    return statement->kind == STATEMENT_LET || statement->kind == STATEMENT_FOR_RANGE ||
           statement->kind == STATEMENT_FOR_EACH;
}

static void walk_code(const struct walker *walker, struct tree_place place, statement_array code)
{
    for (uint32_t i = 0; i < code.count; i++) {
        const struct statement *statement = place.statement = code.items[i];
        const struct expression *const parts[] = {statement->target, statement->value,
                                                  statement->limit, statement->at,
                                                  statement->towards};
        walker->visit(&place, walker->context);
        walk_word(walker, place, &statement->type, ROLE_OTHER);
        walk_word(walker, place, &statement->name,
                  declares_name(statement) ? ROLE_DECLARATION : ROLE_OTHER);
        for (uint32_t k = 0; k < statement->params.count; k++)
            walk_word(walker, place, &statement->params.items[k], ROLE_OTHER);
        for (uint32_t k = 0; k < statement->arguments.count; k++)
            walk_expression(walker, place, statement->arguments.items[k]);
        for (size_t k = 0; k < COUNT_OF(parts); k++)
            walk_expression(walker, place, parts[k]);
        walk_code(walker, place, statement->body);
        walk_code(walker, place, statement->otherwise);
    }
}

bool is_typed_part(const struct item *object)
{
    return word_is(&object->name, "emitter") || word_is(&object->name, "affector");
}

static enum word_role role_of_name(const struct item *item)
{
    if (item->kind == ITEM_PROPERTY || item->kind == ITEM_BINDING || item->kind == ITEM_OBJECT)
        return ROLE_HEAD;
    return item->kind == ITEM_HANDLER && item->trigger != TRIGGER_SIGNAL ? ROLE_OTHER
                                                                         : ROLE_DECLARATION;
}

static bool first_word_declares(const struct tree_place *place)
{
    const struct item *item = place->item, *block = place->block;
    if (item->kind == ITEM_OBJECT)
        return !block || !is_typed_part(item);
    const bool is_in_part = block && (is_typed_part(block) || word_is(&block->name, "group"));
    return is_set_line(item) ||
           (item->kind == ITEM_PROPERTY && is_in_part && word_is(&item->name, "name"));
}

static void walk_parameters(const struct walker *walker, struct tree_place place)
{
    for (uint32_t i = 0; i < place.item->parameters.count; i++) {
        place.parameter = &place.item->parameters.items[i];
        walk_word(walker, place, &place.parameter->type, ROLE_OTHER);
        walk_word(walker, place, &place.parameter->name, ROLE_DECLARATION);
    }
}

static void walk_item(const struct walker *walker, struct tree_place place)
{
    const struct item *item = place.item;
    walker->visit(&place, walker->context);
    walk_word(walker, place, &item->type, ROLE_OTHER);
    walk_word(walker, place, &item->name, role_of_name(item));
    for (uint32_t i = 0; i < item->words.count; i++)
        walk_word(walker, place, &item->words.items[i],
                  i == 0 && first_word_declares(&place) ? ROLE_DECLARATION : ROLE_OTHER);
    for (uint32_t i = 0; i < item->parents.count; i++)
        walk_word(walker, place, &item->parents.items[i], ROLE_PARENT);
    walk_parameters(walker, place);
    /* A value that stands in for a broken one has the place of the whole head. */
    if (item->value && item->value->where.offset > item->where.offset)
        walk_expression(walker, place, item->value);
    walk_expression(walker, place, item->condition);
    walk_code(walker, place, item->code);
    for (uint32_t i = 0; i < item->items.count; i++)
        walk_item(walker, (struct tree_place){place.top, item, .item = item->items.items[i]});
}

/* How many of the items, which are in order, start at or before the offset. */
static uint32_t count_up_to(item_array items, uint32_t offset)
{
    uint32_t low = 0, high = items.count;
    while (low < high) {
        const uint32_t middle = low + (high - low) / 2;
        if (items.items[middle]->where.offset <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

const struct item *top_level_item(const struct script *script, uint32_t index)
{
    const struct item *item = script->tree.items.items[index];
    const uint32_t count = count_up_to(script->objects, item->where.offset);
    const struct item *object = count ? script->objects.items[count - 1] : item;
    return object->where.offset == item->where.offset ? object : item;
}

static void walk_top(const struct walker *walker, const struct script *script, uint32_t index)
{
    const struct item *top = top_level_item(script, index);
    walk_item(walker, (struct tree_place){top, .item = top});
}

void walk_script(const struct script *script, place_visitor *visit, void *context)
{
    for (uint32_t i = 0; i < script->tree.items.count; i++)
        walk_top(&(struct walker){visit, context}, script, i);
}

void walk_around(const struct script *script, uint32_t offset, place_visitor *visit, void *context)
{
    const uint32_t count = count_up_to(script->tree.items, offset);
    if (count)
        walk_top(&(struct walker){visit, context}, script, count - 1);
}

struct place_search {
    uint32_t offset;
    struct tree_place found;
};

static void keep_if_touching(const struct tree_place *place, void *context)
{
    struct place_search *search = context;
    const struct location where = place->word         ? place->word->where
                                  : place->expression ? place->expression->where
                                  : place->statement  ? place->statement->where
                                                      : place->item->where;
    if (touches(where, search->offset) && (place->word || !search->found.word))
        search->found = *place;
}

struct tree_place place_at(const struct script *script, uint32_t offset)
{
    struct place_search search = {.offset = offset};
    walk_around(script, offset, keep_if_touching, &search);
    return search.found;
}
