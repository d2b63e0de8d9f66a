#include "compiler/system/part.h"

#include "base/characters.h"
#include "compiler/system/system_settings.h"
#include "compiler/workspace/values.h"
#include "grammar/foreign_syntax.h"

enum { MAX_SETTINGS = 256 };

static const char *const modifiers[] = {"range", "sets", "resets", "one_of", "unit", NULL};

bool find_modifier(const struct item *declaration, const char *modifier, word_array *words)
{
    const word_array *all = &declaration->words;
    *words = (word_array){0};
    for (uint32_t i = 0; i < all->count; i++) {
        if (!word_is(&all->items[i], modifier))
            continue;
        words->items = &all->items[i + 1];
        for (uint32_t j = i + 1; j < all->count && !is_among(modifiers, all->items[j].text); j++)
            words->count++;
        return true;
    }
    return false;
}

struct setting *find_setting(const struct part *part, const char *name)
{
    for (uint32_t i = 0; i < part->settings.count; i++)
        if (word_is(&part->settings.items[i].declaration->name, name))
            return &part->settings.items[i];
    return NULL;
}

bool takes_name(const struct setting *setting)
{
    word_array choices;
    const struct item *declaration = setting->declaration;
    return (word_is(&declaration->type, "word") || word_is(&declaration->type, "image") ||
            word_is(&declaration->type, "mesh")) &&
           !find_modifier(declaration, "one_of", &choices);
}

/* ---- Giving values to settings ------------------------------------------------------------- */

static bool is_stock_burst(const struct setting *setting)
{
    return word_is(&setting->declaration->name, "burst") &&
           setting->declaration->where.source->is_prelude;
}

static struct setting *resolve_setting(struct compilation *compilation, const struct part *part,
                                       const struct word *name)
{
    struct diagnostics *diagnostics = compilation->diagnostics;
    struct setting *exact = find_setting(part, name->text);
    /* A type's own `Burst` also comes before the stock `burst`. */
    if (exact && !is_stock_burst(exact))
        return exact;
    struct suggestion suggestion = suggestion_for(name, SYMBOL_DECLARED);
    for (uint32_t i = 0; i < part->settings.count; i++) {
        const char *known = part->settings.items[i].declaration->name.text;
        /* Before 1.6, Ogre ignored case here. */
        if (equal_in_any_case(name->text, known) && !is_stock_burst(&part->settings.items[i])) {
            report(diagnostics, name->where, WARNING_LETTER_CASE, name->text, known);
            hint_spelling(diagnostics, name, known);
            return &part->settings.items[i];
        }
        if (known[0] != '_' || !part->settings.items[i].declaration->where.source->is_prelude)
            suggestion_offer_symbol(&suggestion, setting_symbol(&part->settings.items[i]));
    }
    if (exact)
        return exact;
    report(diagnostics, name->where, WARNING_UNKNOWN_SETTING, part->type_name, name->text);
    if (is_system_setting(name->text))
        hint(diagnostics, "it belongs to the system: move it out of this block");
    else if (!hint_suggestion(diagnostics, &suggestion))
        hint(diagnostics, "'mote help %s' lists its settings", part->type_name);
    return NULL;
}

static const struct item *without_extra_words(struct compilation *compilation,
                                              const struct item *property)
{
    struct item *copy = arena_copy(compilation->arena, property, 1, sizeof *property);
    copy->words = (word_array){0};
    PUSH(compilation->arena, copy->words, read_name(compilation->diagnostics, property));
    return copy;
}

/* The prelude can say that `burst` sets the rate, but not that it gives the duration a value. */
void set_duration_if_burst(struct compilation *compilation, struct part *part,
                           const struct setting *setting, struct location where)
{
    static const char *const names[] = {"duration_min", "duration_max"};
    for (size_t i = 0; is_stock_burst(setting) && i < COUNT_OF(names); i++) {
        struct item *line = NEW(compilation->arena, struct item);
        *line = (struct item){ITEM_PROPERTY, where, .name = {names[i], .where = where}};
        PUSH(compilation->arena, line->words, (struct word){"-1", .where = where});
        find_setting(part, names[i])->given = line;
    }
}

static void set_value(struct compilation *compilation, struct part *part, const struct item *given)
{
    struct diagnostics *diagnostics = compilation->diagnostics;
    struct setting *setting = resolve_setting(compilation, part, &given->name);
    if (!setting) {
        hint_foreign_declaration(diagnostics, given, "attribute");
        return;
    }
    observe_use(&given->name, setting_symbol(setting));
    if (given->kind == ITEM_PROPERTY && !given->words.count) {
        warn_of_no_value(diagnostics, given);
        return;
    }
    if (given->kind == ITEM_PROPERTY && takes_name(setting))
        given = without_extra_words(compilation, given);
    word_array names;
    struct setting *other;
    if (!find_modifier(setting->declaration, "sets", &names))
        setting->given = given;
    for (uint32_t i = 0; i < names.count; i++)
        if ((other = find_setting(part, names.items[i].text)))
            other->given = given;
    set_duration_if_burst(compilation, part, setting, given->where);
    find_modifier(setting->declaration, "resets", &names);
    for (uint32_t i = 0; i < names.count; i++) {
        const char *name = names.items[i].text;
        if ((other = find_setting(part, name)) && other->given) {
            report(diagnostics, given->name.where, WARNING_SETTING_RESET, given->name.text, name);
            hint(diagnostics, "move '%s' below it", name);
            other->given = NULL;
        }
    }
}

/* ---- Types --------------------------------------------------------------------------------- */

static void check_named_settings(struct diagnostics *diagnostics, const struct part *part,
                                 const struct item *declaration, const char *modifier)
{
    word_array names, unused;
    find_modifier(declaration, modifier, &names);
    for (uint32_t i = 0; i < names.count; i++) {
        const struct setting *named = find_setting(part, names.items[i].text);
        if (named)
            observe_use(&names.items[i], setting_symbol(named));
        if (!named || find_modifier(named->declaration, "sets", &unused)) {
            report(diagnostics, names.items[i].where, ERROR_UNKNOWN_NAME,
                   "setting with a value of its own called", names.items[i].text);
            hint(diagnostics, "declare it, as in 'setting %s = 0'", names.items[i].text);
        }
    }
}

static void check_declaration(struct diagnostics *diagnostics, const struct part *part,
                              const struct item *declaration)
{
    word_array words;
    if (declaration->words.count && !is_among(modifiers, declaration->words.items[0].text)) {
        report(diagnostics, declaration->words.items[0].where, ERROR_MALFORMED,
               "expected range, sets, resets, one_of or unit");
        hint(diagnostics, "as in 'setting share = 0.5 range 0 1'");
    } else if (!declaration->value &&
               !(find_modifier(declaration, "sets", &words) && words.count) &&
               !(find_modifier(declaration, "one_of", &words) && words.count)) {
        report(diagnostics, declaration->where, ERROR_MALFORMED, "this setting has no default");
        hint(diagnostics, "write 'setting %s = 0'", declaration->name.text);
    }
    check_named_settings(diagnostics, part, declaration, "sets");
    check_named_settings(diagnostics, part, declaration, "resets");
}

static void declare_setting(struct compilation *compilation, struct part *part,
                            const struct item *item)
{
    struct setting *inherited = find_setting(part, item->name.text);
    if (inherited)
        observe_use(&item->name, setting_symbol(inherited));
    if (inherited)
        *inherited = (struct setting){.declaration = item};
    else if (part->settings.count < MAX_SETTINGS)
        PUSH(compilation->arena, part->settings, (struct setting){.declaration = item});
    else
        report_past_limit(compilation->diagnostics, item->where, "too many settings", MAX_SETTINGS,
                          "split it into several types");
}

static void add_type_items(struct compilation *compilation, struct part *part,
                           const struct item *type)
{
    for (uint32_t i = 0; i < type->items.count; i++) {
        const struct item *item = type->items.items[i];
        if (item->kind == ITEM_SETTING) {
            declare_setting(compilation, part, item);
        } else if (item->kind == ITEM_ATTRIBUTE || item->kind == ITEM_HANDLER) {
            PUSH(compilation->arena, part->members, item);
        } else if (item->kind == ITEM_PROPERTY || item->kind == ITEM_BINDING) {
            set_value(compilation, part, item);
        } else {
            report(compilation->diagnostics, item->where, ERROR_OUT_OF_PLACE, "this", "in a type");
            hint(compilation->diagnostics, "a type holds settings, attributes and handlers");
        }
    }
    if (type->where.source->is_prelude)
        return;
    part->is_stock = false;
    for (uint32_t i = 0; i < type->items.count; i++)
        if (type->items.items[i]->kind == ITEM_SETTING)
            check_declaration(compilation->diagnostics, part, type->items.items[i]);
}

static enum definition_kind definition_kind(enum part_kind kind)
{
    return kind == PART_EMITTER ? DEFINITION_EMITTER_TYPE : DEFINITION_AFFECTOR_TYPE;
}

/* Null for a root, and after an error. */
static const struct item *base_of(struct compilation *compilation, enum part_kind kind,
                                  const struct item *type)
{
    struct diagnostics *diagnostics = compilation->diagnostics;
    if (type->parents.count > 1) {
        report(diagnostics, type->parents.items[1].where, ERROR_MALFORMED,
               "a type can have only one base");
        hint(diagnostics, "share the rest through functions");
    }
    const struct item *base =
        workspace_find_base(compilation->workspace, definition_kind(kind), type);
    if (!base && type->parents.count > 0) {
        const struct word *name = &type->parents.items[0];
        struct suggestion suggestion = suggestion_for(name, SYMBOL_DECLARED);
        workspace_suggest(compilation->workspace, definition_kind(kind), name->where, &suggestion);
        report(diagnostics, name->where, ERROR_UNKNOWN_NAME, "base type", name->text);
        if (!hint_suggestion(diagnostics, &suggestion))
            hint(diagnostics, "define or import it; 'mote help' lists the stock types");
    }
    return base;
}

struct part *part_of_type(struct compilation *compilation, enum part_kind kind,
                          const struct item *type)
{
    struct diagnostics *diagnostics = compilation->diagnostics;
    const struct item *ancestry[MAX_NESTING];
    const size_t errors = diagnostics->errors;
    size_t count = 0;
    for (const struct item *next = type; next; next = base_of(compilation, kind, next)) {
        if (next->is_broken) {
            report(diagnostics, next->where, ERROR_MALFORMED, "this type has a syntax error");
            hint(diagnostics, "correct that error first");
        } else if (count == MAX_NESTING) {
            report_past_limit(diagnostics, type->where,
                              "this type is its own base, or has too many", MAX_NESTING,
                              "follow its bases, and break the circle");
        }
        if (diagnostics->errors != errors)
            return NULL;
        ancestry[count++] = next;
    }
    if (diagnostics->errors != errors)
        return NULL;
    struct part *part = NEW(compilation->arena, struct part);
    *part = (struct part){.kind = kind, .where = type->where, .is_stock = true};
    part->type_name = kind == PART_GROUP ? "a group" : type->words.items[0].text;
    while (count)
        add_type_items(compilation, part, ancestry[--count]);
    return part;
}

/* What other engines call the stock looks. Null for any other name. */
static const char *stock_look_for(const struct word *name)
{
    static const char *const looks[][2] = {
        {"Dissolve", "Erode"},      {"AlphaErosion", "Erode"},  {"SoftParticles", "SoftEdges"},
        {"DepthFade", "SoftEdges"}, {"CameraFade", "NearFade"}, {"Refraction", "Distortion"},
        {"Panner", "Pan"},          {"Emissive", "Glow"},       {"Bloom", "Glow"}};
    for (size_t i = 0; i < COUNT_OF(looks); i++)
        if (word_is(name, looks[i][0]))
            return looks[i][1];
    return NULL;
}

static const struct item *resolve_type(struct compilation *compilation, enum part_kind kind,
                                       const struct word *name)
{
    struct diagnostics *diagnostics = compilation->diagnostics;
    const struct item *type = workspace_find(compilation->workspace, definition_kind(kind), name);
    if (type && !type->is_abstract)
        return type;
    struct suggestion suggestion = suggestion_for(name, SYMBOL_DECLARED);
    workspace_suggest(compilation->workspace, definition_kind(kind), name->where, &suggestion);
    report(diagnostics, name->where, WARNING_UNKNOWN_TYPE,
           kind == PART_EMITTER ? "emitter" : "affector", name->text);
    if (type)
        hint(diagnostics, "it is abstract, and serves only as a base");
    else if (kind == PART_AFFECTOR && stock_look_for(name))
        hint_spelling(diagnostics, name, stock_look_for(name));
    else if (!hint_suggestion(diagnostics, &suggestion))
        hint(diagnostics, "if it came from a plug-in, write it in Mote, as '%s %s { ... }'",
             kind == PART_EMITTER ? "emitter_type" : "affector_type", name->text);
    return NULL;
}

struct part *check_part(struct compilation *compilation, enum part_kind kind,
                        const struct item *object)
{
    const struct item *type = NULL;
    if (kind == PART_GROUP) {
        type = workspace_find_stock(compilation->workspace, DEFINITION_AFFECTOR_TYPE, "Affector");
    } else if (object->words.count) {
        type = resolve_type(compilation, kind, &object->words.items[0]);
    } else {
        report(compilation->diagnostics, object->where, WARNING_UNKNOWN_TYPE, object->name.text,
               "");
        hint(compilation->diagnostics, "write its type after the keyword; 'mote help' lists them");
    }
    struct part *part = type ? part_of_type(compilation, kind, type) : NULL;
    if (!part)
        return NULL;
    part->where = object->where;
    for (uint32_t i = 0; i < object->items.count; i++) {
        const struct item *item = object->items.items[i];
        if (item->kind == ITEM_PROPERTY || item->kind == ITEM_BINDING)
            set_value(compilation, part, item);
    }
    return part;
}
