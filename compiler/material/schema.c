#include "compiler/material/schema.h"

const struct material_schema material_schema = {
    .name = "material",
    .ignored =
        (const char *const[]){"set_texture_alias", "receive_shadows", "transparency_casts_shadows",
                              "lod_distances", "lod_values", "lod_strategy", NULL},
    .blocks = (const char *const[]){"technique", NULL},
};

const struct material_schema technique_schema = {
    .name = "technique",
    .ignored = (const char *const[]){"scheme", "lod_index", "shadow_caster_material",
                                     "shadow_receiver_material", "gpu_vendor_rule",
                                     "gpu_device_rule", NULL},
    .blocks = (const char *const[]){"pass", NULL},
};

static const struct material_schema *const schemas[] = {&material_schema, &technique_schema,
                                                        &pass_schema, &unit_schema};

static const struct material_attribute *find_attribute(const struct material_schema *schema,
                                                       const struct word *name)
{
    for (const struct material_attribute *found = schema->attributes; found && found->name; found++)
        if (word_is(name, found->name))
            return found;
    return NULL;
}

static bool belongs_in(const struct material_schema *schema, const struct item *item)
{
    if (item->kind == ITEM_OBJECT)
        return is_among(schema->blocks, item->name.text);
    return find_attribute(schema, &item->name) || is_among(schema->ignored, item->name.text);
}

static void hint_stray(struct diagnostics *diagnostics, const struct item *item,
                       const struct material_schema *schema)
{
    if (is_among(schema->blocks, item->name.text)) {
        hint(diagnostics, "it is a block: follow it with { }");
        return;
    }
    for (size_t i = 0; i < COUNT_OF(schemas); i++) {
        if (belongs_in(schemas[i], item)) {
            hint(diagnostics, "it belongs in a %s", schemas[i]->name);
            return;
        }
    }
    struct suggestion suggestion =
        suggestion_for(&item->name, item->kind == ITEM_OBJECT ? SYMBOL_BLOCK : SYMBOL_SETTING);
    const char *const *names = item->kind == ITEM_OBJECT ? schema->blocks : schema->ignored;
    for (; names && *names; names++)
        suggestion_offer(&suggestion, *names);
    if (item->kind != ITEM_OBJECT && schema->attributes)
        for (const struct material_attribute *known = schema->attributes; known->name; known++)
            suggestion_offer(&suggestion, known->name);
    hint_suggestion(diagnostics, &suggestion);
    for (names = schema->blocks; names && *names; names++)
        observe_offer(&item->name, SYMBOL_BLOCK, *names);
}

static void report_stray(struct diagnostics *diagnostics, const struct item *item,
                         const struct material_schema *schema)
{
    if (is_among(schema->unsupported, item->name.text)) {
        report(diagnostics, item->name.where, WARNING_MATERIAL_UNSUPPORTED, item->name.text);
        return;
    }
    report(diagnostics, item->name.where,
           item->kind == ITEM_OBJECT ? WARNING_MATERIAL_BLOCK : WARNING_MATERIAL_ATTRIBUTE,
           schema->name, item->name.text);
    hint_stray(diagnostics, item, schema);
}

/* As in Ogre, a later colour does not undo `vertexcolour`. */
static void take_surface_colour(struct line_values *values, struct surface_colour *colour)
{
    if (values_accept(values, "vertexcolour"))
        colour->follows_particle = true;
    else
        values_colour(values, colour->value);
}

static void read_line(struct diagnostics *diagnostics, const struct item *line,
                      const struct material_attribute *attribute, union material_draft *draft)
{
    union material_draft trial = *draft;
    struct line_values values = {.diagnostics = diagnostics, .line = line};
    void *member = (char *)&trial + attribute->offset;
    if (attribute->read)
        attribute->read(&values, &trial);
    else if (attribute->form == LINE_SWITCH)
        *(bool *)member = values_switch(&values);
    else if (attribute->form == LINE_NUMBER)
        *(float *)member = values_number(&values);
    else if (attribute->form == LINE_KEYWORD)
        *(int *)member = values_keyword(&values, attribute->keywords);
    else if (attribute->form == LINE_COLOUR)
        values_colour(&values, member);
    else
        take_surface_colour(&values, member);
    if (values_finish(&values))
        *draft = trial;
}

void read_material_lines(struct diagnostics *diagnostics, const struct item *block,
                         const struct material_schema *schema, union material_draft *draft)
{
    for (uint32_t i = 0; i < block->items.count; i++) {
        const struct item *item = block->items.items[i];
        if (!item->name.text)
            continue;
        const struct material_attribute *attribute = find_attribute(schema, &item->name);
        if (!belongs_in(schema, item))
            report_stray(diagnostics, item, schema);
        else if (attribute)
            read_line(diagnostics, item, attribute, draft);
    }
}
