/* Sends each line of a material to its reader, and explains the lines that have none. */
#include "compiler/material/schema.h"

static const struct material_attribute no_attributes[] = {{0}};
static const char *const no_names[] = {NULL};

static const struct material_scope outermost_scope = {
    .name = "material",
    .attributes = no_attributes,
    .ignored =
        (const char *const[]){"set_texture_alias", "receive_shadows", "transparency_casts_shadows",
                              "lod_distances", "lod_values", "lod_strategy", NULL},
    .unsupported = no_names,
    .blocks = (const char *const[]){"technique", NULL},
};

static const struct material_scope technique_scope = {
    .name = "technique",
    .attributes = no_attributes,
    .ignored = (const char *const[]){"scheme", "lod_index", "shadow_caster_material",
                                     "shadow_receiver_material", "gpu_vendor_rule",
                                     "gpu_device_rule", NULL},
    .unsupported = no_names,
    .blocks = (const char *const[]){"pass", NULL},
};

static const struct material_scope *const scopes[] = {&outermost_scope, &technique_scope,
                                                      &pass_scope, &unit_scope};

static bool is_listed(const char *const *names, const struct word *name)
{
    for (; *names; names++)
        if (word_is(name, *names))
            return true;
    return false;
}

static const struct material_attribute *find_attribute(const struct material_scope *scope,
                                                       const struct word *name)
{
    for (const struct material_attribute *found = scope->attributes; found->name; found++)
        if (word_is(name, found->name))
            return found;
    return NULL;
}

static bool belongs_in(const struct material_scope *scope, const struct item *item)
{
    if (item->kind == ITEM_OBJECT)
        return is_listed(scope->blocks, &item->name);
    return find_attribute(scope, &item->name) || is_listed(scope->ignored, &item->name);
}

static void offer_all(struct suggestion *suggestion, const char *const *names)
{
    for (; *names; names++)
        suggestion_offer(suggestion, *names);
}

static void hint_stray(struct diagnostics *diagnostics, const struct item *item,
                       const struct material_scope *scope)
{
    if (is_listed(scope->blocks, &item->name)) {
        hint(diagnostics, "it is a block: follow it with { }");
        return;
    }
    for (size_t i = 0; i < COUNT_OF(scopes); i++) {
        if (belongs_in(scopes[i], item)) {
            hint(diagnostics, "it belongs in a %s", scopes[i]->name);
            return;
        }
    }
    struct suggestion suggestion = {.wanted = item->name.text};
    offer_all(&suggestion, item->kind == ITEM_OBJECT ? scope->blocks : scope->ignored);
    if (item->kind != ITEM_OBJECT)
        for (const struct material_attribute *known = scope->attributes; known->name; known++)
            suggestion_offer(&suggestion, known->name);
    hint_suggestion(diagnostics, &suggestion);
}

static void report_stray(struct diagnostics *diagnostics, const struct item *item,
                         const struct material_scope *scope)
{
    if (is_listed(scope->unsupported, &item->name)) {
        report(diagnostics, item->name.where, WARNING_MATERIAL_UNSUPPORTED, item->name.text);
        return;
    }
    report(diagnostics, item->name.where,
           item->kind == ITEM_OBJECT ? WARNING_MATERIAL_BLOCK : WARNING_MATERIAL_ATTRIBUTE,
           scope->name, item->name.text);
    hint_stray(diagnostics, item, scope);
}

static void read_line(struct diagnostics *diagnostics, const struct item *line,
                      const struct material_attribute *attribute, union material_draft *draft)
{
    union material_draft trial;
    memcpy(&trial, draft, sizeof trial);
    struct line_values values = {.diagnostics = diagnostics, .line = line};
    attribute->read(&values, &trial);
    if (values_finish(&values))
        memcpy(draft, &trial, sizeof trial);
}

void read_material_lines(struct diagnostics *diagnostics, const struct item *block,
                         const struct material_scope *scope, union material_draft *draft)
{
    for (uint32_t i = 0; i < block->items.count; i++) {
        const struct item *item = block->items.items[i];
        if (!item->name.text)
            continue;
        const struct material_attribute *attribute = find_attribute(scope, &item->name);
        if (!belongs_in(scope, item))
            report_stray(diagnostics, item, scope);
        else if (attribute)
            read_line(diagnostics, item, attribute, draft);
    }
}

void check_outer_lines(struct diagnostics *diagnostics, const struct item *material,
                       const struct item *technique)
{
    union material_draft unused = {0};
    read_material_lines(diagnostics, material, &outermost_scope, &unused);
    if (technique)
        read_material_lines(diagnostics, technique, &technique_scope, &unused);
}
