/* The structure of a system: its declarations, parts, handlers and children. */
#include "compiler/system/system.h"

#include "base/hash.h"
#include "compiler/system/preview_block.h"
#include "compiler/system/system_settings.h"
#include "compiler/workspace/values.h"
#include "grammar/foreign_syntax.h"
#include "grammar/source.h"

enum { MAX_PARTS = 256, MAX_DECLARATIONS = 256, MAX_HANDLERS = 1024, MAX_CHILDREN = 64 };

struct checker {
    struct compilation *compilation;
    struct diagnostics *diagnostics;
    struct system *system;
    const struct item *object;
    uint32_t *child_count; /* in the whole tree */
};

static struct system *check_object(struct compilation *compilation, const struct item *object,
                                   const char *path, uint32_t *child_count);
static void add_contents(struct checker *checker, const struct item *object,
                         const struct part *part);

static bool has_room(struct checker *checker, struct location where, uint32_t count, uint32_t limit,
                     const char *message)
{
    if (count >= limit)
        report_past_limit(checker->diagnostics, where, message, limit,
                          "split it into several systems");
    return count < limit;
}

static bool is_inherited(const struct item *object, const struct item *item)
{
    return object->parents.count &&
           (item->where.source != object->where.source ||
            item->where.offset < object->where.offset || item->where.offset >= object->end);
}

static void add_declaration(struct checker *checker, const struct item *item)
{
    item_array *declarations = &checker->system->declarations;
    for (uint32_t i = 0; i < declarations->count; i++) {
        if (!word_is(&declarations->items[i]->name, item->name.text))
            continue;
        observe_use(&item->name, declared_symbol(&declarations->items[i]->name));
        /* A system may give an inherited declaration another value. */
        if (is_inherited(checker->object, declarations->items[i]))
            declarations->items[i] = item;
        else
            report_declared_twice(checker->diagnostics, &item->name);
        return;
    }
    if (has_room(checker, item->where, declarations->count, MAX_DECLARATIONS,
                 "too many params and attributes"))
        PUSH(checker->compilation->arena, *declarations, item);
}

/* Only the first trigger of a list starts at the keywords. */
static void fix_system_keyword(struct diagnostics *diagnostics, const struct item *handler)
{
    struct location where = handler->where;
    const char *text = where.source->text + where.offset;
    const char *keyword = handler->is_system ? "system " : "on ";
    where.length = handler->is_system ? (uint32_t)strlen(keyword) : 0;
    if (strncmp(text, keyword, strlen(keyword)) == 0)
        add_fix(diagnostics, where, handler->is_system ? "" : "system ");
}

static bool is_allowed(struct checker *checker, const struct item *item)
{
    const enum trigger trigger = item->trigger;
    const bool is_for_systems =
        trigger == TRIGGER_START || trigger == TRIGGER_TIME || trigger == TRIGGER_FINISH;
    const bool is_for_particles = trigger == TRIGGER_SPAWN || trigger == TRIGGER_AGE ||
                                  trigger == TRIGGER_DEATH || trigger == TRIGGER_VERTEX ||
                                  trigger == TRIGGER_PIXEL || item->is_percent ||
                                  (trigger == TRIGGER_SIGNAL && item->value);
    if (item->is_system ? !is_for_particles : !is_for_systems)
        return true;
    struct diagnostics *diagnostics = checker->diagnostics;
    report(diagnostics, item->where, ERROR_OUT_OF_PLACE, "this handler",
           item->is_system ? "for the system" : "for particles");
    hint(diagnostics, item->is_system ? "remove 'system'" : "put 'system' before it");
    fix_system_keyword(diagnostics, item);
    return false;
}

static void add_handler(struct checker *checker, const struct item *item, const struct part *part,
                        bool is_from_type)
{
    struct system *system = checker->system;
    if (!is_allowed(checker, item) ||
        !has_room(checker, item->where, system->handlers.count, MAX_HANDLERS, "too many handlers"))
        return;
    uint64_t site = hash_text(hash_text(0, system->path), part ? part->key : "");
    site = hash_number(hash_number(site, item->trigger), item->is_system);
    if (item->trigger == TRIGGER_SIGNAL)
        site = hash_text(site, item->name.text);
    const uint64_t kind_site = site;
    for (uint32_t i = 0; i < system->handlers.count; i++)
        if (system->handlers.items[i].kind_site == kind_site)
            site = hash_number(site, 1);
    PUSH(checker->compilation->arena, system->handlers,
         (struct handler){item, part, is_from_type, kind_site, site});
}

/* The word that a setting such as `name` was given, or null. */
static const struct word *given_word(struct checker *checker, const struct part *part,
                                     const char *name)
{
    const struct setting *setting = find_setting(part, name);
    if (!setting || !setting->given)
        return NULL;
    if (setting->given->kind == ITEM_PROPERTY)
        return &setting->given->words.items[0];
    report(checker->diagnostics, setting->given->where, ERROR_OUT_OF_PLACE, "an expression",
           "for a name");
    hint(checker->diagnostics, "remove the '='");
    return NULL;
}

static void set_name(struct part *part, const struct word *name)
{
    part->name = name->text;
    part->named_at = name->where;
}

static void add_part(struct checker *checker, struct part *part)
{
    struct system *system = checker->system;
    const struct word *name = given_word(checker, part, "name");
    if (name)
        set_name(part, name);
    const char *label = part->kind == PART_GROUP && part->name ? part->name : part->type_name;
    uint32_t ordinal = 0;
    for (uint32_t i = 0; i < system->parts.count; i++) {
        const char *key = system->parts.items[i]->key;
        ordinal += strncmp(key, label, strlen(label)) == 0 && key[strlen(label)] == '#';
    }
    part->key = arena_format(checker->compilation->arena, "%s#%u", label, ordinal);
    part->index = system->parts.count;
    PUSH(checker->compilation->arena, system->parts, part);
    for (uint32_t i = 0; i < part->members.count; i++)
        if (part->members.items[i]->kind == ITEM_HANDLER)
            add_handler(checker, part->members.items[i], part, true);
}

static void add_part_object(struct checker *checker, enum part_kind kind, const struct item *object,
                            const struct part *group)
{
    if (!has_room(checker, object->where, checker->system->parts.count, MAX_PARTS,
                  "too many emitters, affectors and groups"))
        return;
    check_heading(checker->diagnostics, object);
    struct part *part = check_part(checker->compilation, kind, object);
    if (!part)
        return;
    part->group = group;
    if (kind == PART_GROUP && object->words.count)
        set_name(part, &object->words.items[0]);
    add_part(checker, part);
    add_contents(checker, object, part);
}

/* It comes before the script's own parts and handlers, so that they can set `frame` differently. */
static void add_sheet_player(struct checker *checker)
{
    struct compilation *compilation = checker->compilation;
    const struct system *system = checker->system;
    const uint32_t cells = system->billboard.sheet_rows * system->billboard.sheet_columns;
    if (!system->plays_sheet || cells == 1)
        return;
    struct part *part = part_of_type(
        compilation, PART_AFFECTOR,
        workspace_find_stock(compilation->workspace, DEFINITION_AFFECTOR_TYPE, "_SheetOverLife"));
    struct item *line = NEW(compilation->arena, struct item);
    *line = (struct item){ITEM_PROPERTY, system->where, .name = {"cells", .where = system->where}};
    PUSH(compilation->arena, line->words,
         (struct word){arena_format(compilation->arena, "%u", cells), .where = system->where});
    find_setting(part, line->name.text)->given = line;
    part->where = system->where;
    part->is_implied = true;
    add_part(checker, part);
}

static void add_child(struct checker *checker, const struct item *object)
{
    struct compilation *compilation = checker->compilation;
    struct system *system = checker->system;
    if (!object->words.count) {
        report(compilation->diagnostics, object->where, ERROR_MALFORMED,
               "a child system needs a name");
        hint(compilation->diagnostics, "as in 'particle_system Sparks'");
        return;
    }
    check_heading(compilation->diagnostics, object);
    const struct word *name = &object->words.items[0];
    for (uint32_t i = 0; i < system->children.count; i++)
        if (word_is(name, system->children.items[i]->name))
            report_declared_twice(compilation->diagnostics, name);
    if (!has_room(checker, object->where, (*checker->child_count)++, MAX_CHILDREN,
                  "too many child systems"))
        return;
    const char *path = arena_format(compilation->arena, "%s%s/", system->path, name->text);
    struct system *child = check_object(compilation, object, path, checker->child_count);
    PUSH(compilation->arena, system->children, child);
}

static void check_preview_heading(struct checker *checker, const struct item *block,
                                  const struct part *part)
{
    struct diagnostics *diagnostics = checker->diagnostics;
    if (part || *checker->system->path) {
        report(diagnostics, block->name.where, WARNING_BLOCK_OUT_OF_PLACE, "preview",
               part ? part->type_name : "a child system");
        hint(diagnostics, "move it out to the outermost system");
    } else if (block->words.count) {
        report(diagnostics, block->words.items[0].where, WARNING_STRAY_LINE,
               block->words.items[0].text);
        hint(diagnostics, "a preview block has no name; its settings go inside the braces");
    }
}

static void gather_preview_lines(struct checker *checker, bool inherited, item_array *lines)
{
    const struct item *object = checker->object;
    for (uint32_t i = 0; i < object->items.count; i++) {
        const struct item *block = object->items.items[i];
        if (block->kind != ITEM_OBJECT || block->is_abstract || !word_is(&block->name, "preview") ||
            is_inherited(object, block) != inherited)
            continue;
        for (uint32_t j = 0; j < block->items.count; j++)
            PUSH(checker->compilation->arena, *lines, block->items.items[j]);
    }
}

/* Inheritance does not always pair blocks, so several count as one, the inherited ones first. */
static void add_preview(struct checker *checker)
{
    struct item *joined = NEW(checker->compilation->arena, struct item);
    *joined = (struct item){ITEM_OBJECT, .where = checker->object->where};
    gather_preview_lines(checker, true, &joined->items);
    gather_preview_lines(checker, false, &joined->items);
    read_preview_block(checker->diagnostics, joined);
    checker->system->preview = joined->items.count ? joined : NULL;
}

/* The kinds of block that may stand in a part, or with a null part in a system. */
static struct suggestion suggest_blocks(const struct word *name, const struct part *part)
{
    static const char *const blocks[] = {"affector", "group", "emitter", "particle_system",
                                         "preview"};
    const size_t count = !part ? COUNT_OF(blocks) : part->kind == PART_GROUP ? 2 : 0;
    struct suggestion suggestion = suggestion_for(name, SYMBOL_BLOCK);
    for (size_t i = 0; i < count; i++)
        suggestion_offer(&suggestion, blocks[i]);
    return suggestion;
}

static void add_block(struct checker *checker, const struct item *object, const struct part *part)
{
    const bool holds_affectors = !part || part->kind == PART_GROUP;
    if (object->is_abstract)
        return;
    if (holds_affectors && word_is(&object->name, "affector")) {
        add_part_object(checker, PART_AFFECTOR, object, part);
    } else if (holds_affectors && word_is(&object->name, "group")) {
        add_part_object(checker, PART_GROUP, object, part);
    } else if (!part && word_is(&object->name, "emitter")) {
        add_part_object(checker, PART_EMITTER, object, NULL);
    } else if (!part && word_is(&object->name, "particle_system")) {
        add_child(checker, object);
    } else if (word_is(&object->name, "preview")) {
        check_preview_heading(checker, object, part);
    } else {
        struct diagnostics *diagnostics = checker->diagnostics;
        struct suggestion suggestion = suggest_blocks(&object->name, part);
        report(diagnostics, object->name.where, WARNING_BLOCK_OUT_OF_PLACE, object->name.text,
               part ? part->type_name : "a system");
        if (!hint_suggestion(diagnostics, &suggestion))
            hint(diagnostics, "is a '}' missing above it?");
        hint_foreign_declaration(diagnostics, object, "attribute");
    }
}

static void add_property(struct checker *checker, const struct item *item)
{
    struct compilation *compilation = checker->compilation;
    if (word_is(&item->name, "writable")) {
        for (uint32_t i = 0; i < item->words.count; i++)
            PUSH(compilation->arena, checker->system->writable, item->words.items[i]);
    } else if (word_is(&item->name, "emitter") || word_is(&item->name, "affector")) {
        report(compilation->diagnostics, item->where, WARNING_NO_BLOCK, item->name.text);
        hint(compilation->diagnostics, "add '{ }' to use it with its defaults");
        add_fix(compilation->diagnostics,
                (struct location){item->where.source, location_end(item->where), 0}, " { }");
    }
}

static void add_contents(struct checker *checker, const struct item *object,
                         const struct part *part)
{
    struct diagnostics *diagnostics = checker->diagnostics;
    for (uint32_t i = 0; i < object->items.count; i++) {
        const struct item *item = object->items.items[i];
        const bool is_declaration = item->kind == ITEM_PARAM || item->kind == ITEM_ATTRIBUTE;
        /* A line that is still being typed may turn out to be a heading. */
        if (item->kind == ITEM_PROPERTY && listener_for(&item->name))
            suggest_blocks(&item->name, part);
        if (item->kind == ITEM_OBJECT) {
            add_block(checker, item, part);
        } else if (item->kind == ITEM_HANDLER) {
            add_handler(checker, item, part, false);
        } else if (!part && item->kind == ITEM_PROPERTY) {
            add_property(checker, item);
        } else if (!part && is_declaration) {
            add_declaration(checker, item);
        } else if (item->kind != ITEM_PROPERTY && item->kind != ITEM_BINDING) {
            report(diagnostics, item->where, ERROR_OUT_OF_PLACE, "this declaration",
                   "in this block");
            hint(diagnostics, is_declaration ? "move it out to the system"
                              : item->kind == ITEM_SETTING
                                  ? "a system takes a 'param' instead"
                                  : "move it to the top level of the file");
        }
    }
}

static void link_emitted_emitter(struct checker *checker, struct part *part)
{
    const struct word *name = given_word(checker, part, "emit_emitter");
    if (!name)
        return;
    struct suggestion suggestion = suggestion_for(name, SYMBOL_DECLARED);
    for (uint32_t i = 0; i < checker->system->parts.count; i++) {
        struct part *other = checker->system->parts.items[i];
        if (other->kind != PART_EMITTER || !other->name)
            continue;
        if (word_is(name, other->name)) {
            observe_use(name, part_symbol(other));
            part->emitted = other;
            other->is_template = true;
            /* An emitted emitter takes its position from its birth, not from this setting. */
            if (find_setting(other, "position"))
                find_setting(other, "position")->given = NULL;
            return;
        }
        suggestion_offer_symbol(&suggestion, part_symbol(other));
    }
    part->is_barren = true;
    report(checker->diagnostics, name->where, WARNING_UNKNOWN_EMITTER, name->text);
    if (!hint_suggestion(checker->diagnostics, &suggestion))
        hint(checker->diagnostics, "give another emitter 'name %s'", name->text);
}

static struct system *check_object(struct compilation *compilation, const struct item *object,
                                   const char *path, uint32_t *child_count)
{
    struct system *system = NEW(compilation->arena, struct system);
    *system = (struct system){.name = object->words.count ? object->words.items[0].text : "",
                              .path = path,
                              .where = object->where};
    if (object->words.count)
        system->named_at = object->words.items[0].where;
    struct checker checker = {compilation, compilation->diagnostics, system, object, child_count};
    check_system_settings(compilation, system, object);
    add_sheet_player(&checker);
    add_contents(&checker, object, NULL);
    if (!*path)
        add_preview(&checker);
    for (uint32_t i = 0; i < system->parts.count; i++)
        if (system->parts.items[i]->kind == PART_EMITTER)
            link_emitted_emitter(&checker, system->parts.items[i]);
    return system;
}

struct system *check_system(struct compilation *compilation, const struct item *definition)
{
    const struct item *object =
        workspace_expand(compilation->workspace, definition, compilation->diagnostics);
    uint32_t child_count = 0;
    return object ? check_object(compilation, object, "", &child_count) : NULL;
}

struct system *check_type_alone(struct compilation *compilation, const struct item *type)
{
    uint32_t child_count = 0;
    struct system *system =
        check_object(compilation, &(struct item){.kind = ITEM_OBJECT}, "", &child_count);
    if (!type)
        return system;
    struct checker checker = {compilation, compilation->diagnostics, system, type, &child_count};
    const enum part_kind kind = word_is(&type->name, "emitter_type") ? PART_EMITTER : PART_AFFECTOR;
    struct part *part = part_of_type(compilation, kind, type);
    system->where = type->where;
    if (part)
        add_part(&checker, part);
    return system;
}
