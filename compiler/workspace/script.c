#include "compiler/workspace/script.h"

#include "base/characters.h"
#include "base/hash.h"
#include "compiler/workspace/foreign.h"
#include "compiler/workspace/values.h"
#include "grammar/foreign_syntax.h"
#include "grammar/source.h"

enum { MAX_IMPORTS = 1000 };

static const char *const part_classes[] = {"emitter", "affector", "group", NULL};

static const struct defining_class {
    const char *class;
    enum definition_kind kind;
} defining_classes[] = {
    {"emitter_type", DEFINITION_EMITTER_TYPE},
    {"affector_type", DEFINITION_AFFECTOR_TYPE},
    {"image", DEFINITION_IMAGE},
    {"material", DEFINITION_MATERIAL},
    {"vertex_program", DEFINITION_GPU_PROGRAM},
    {"fragment_program", DEFINITION_GPU_PROGRAM},
    {"geometry_program", DEFINITION_GPU_PROGRAM},
};

void report_duplicate(struct diagnostics *diagnostics, const struct item *first,
                      const struct item *second)
{
    report(diagnostics, name_of(second)->where, WARNING_DUPLICATE_NAME, name_of(second)->text);
    if (diagnostics->was_listed)
        hint(diagnostics, "that is at %s:%u", first->where.source->path,
             position_of(first->where).line);
}

static void define(struct arena *arena, struct script *script, enum definition_kind kind,
                   const struct item *item)
{
    struct table *table = &script->definitions.of_kind[kind];
    const struct definition *first = table_get(table, name_of(item)->text);
    if (first) {
        report_duplicate(&script->tree.diagnostics, first->item, item);
        return;
    }
    struct definition *definition = NEW(arena, struct definition);
    *definition = (struct definition){.kind = kind, .item = item, .name = name_of(item)->text};
    table_put(arena, table, definition->name, definition);
    PUSH(arena, script->definition_list, definition);
}

void add_definitions(struct arena *arena, struct definitions *definitions,
                     const struct script *script)
{
    for (uint32_t i = 0; i < script->definition_list.count; i++) {
        const struct definition *definition = script->definition_list.items[i];
        struct table *table = &definitions->of_kind[definition->kind];
        if (!table_get(table, definition->name))
            table_put(arena, table, definition->name, definition);
    }
}

/* ---- Lines ---- */

bool is_set_line(const struct item *item)
{
    return item->kind == ITEM_PROPERTY && word_is(&item->name, "set") && item->words.count >= 2 &&
           item->words.items[0].is_variable;
}

static bool ends_in_comma(const struct word *word)
{
    const char *comma = strrchr(word->text, ',');
    return comma && !comma[1] && !word->is_quoted;
}

/* A comma follows each name but the last. */
static bool is_import(const struct item *item)
{
    const word_array *words = &item->words;
    uint32_t last_name = 0;
    while (last_name + 3 < words->count && ends_in_comma(&words->items[last_name]))
        last_name++;
    return word_is(&item->name, "import") && words->count == last_name + 3 &&
           word_is(&words->items[last_name + 1], "from");
}

static void add_imports(struct arena *arena, struct script *script, const struct item *line)
{
    const uint32_t count = line->words.count - 2;
    if (script->imports.count + count > MAX_IMPORTS) {
        report(&script->tree.diagnostics, line->where, ERROR_IMPORT_COUNT, MAX_IMPORTS);
        return;
    }
    struct word *names = arena_copy(arena, line->words.items, count, sizeof *names);
    for (uint32_t i = 0; i < count; i++) {
        if (i + 1 < count)
            names[i].text = arena_text(arena, names[i].text, strlen(names[i].text) - 1);
        PUSH(arena, script->imports,
             (struct import){.name = &names[i], .file = &line->words.items[count + 1]});
    }
}

static void report_stray_line(struct diagnostics *diagnostics, const struct item *line)
{
    static const struct {
        const char *start, *advice;
    } advice[] = {
        {"import", "write: import * from \"file name.particle\""},
        {"set", "write: set $name value"},
        {"const", "write: const NAME = VALUE"},
        {"particle_system", "a block in braces must follow"},
    };
    report(diagnostics, line->name.where, WARNING_STRAY_LINE, line->name.text);
    hint(diagnostics, "it is outside every block; a comment starts with //");
    if (line->words.count > 0 && line->words.items[0].text[0] == '=')
        hint(diagnostics, "write: const %s = ...", line->name.text);
    for (size_t i = 0; i < COUNT_OF(advice); i++)
        if (word_is(&line->name, advice[i].start))
            hint(diagnostics, "%s", advice[i].advice);
    hint_foreign_declaration(diagnostics, line, "const");
}

static void index_line(struct arena *arena, struct script *script, const struct item *line)
{
    const struct word *words = line->words.items;
    if (is_set_line(line)) {
        if (!table_get(&script->variables, words[0].text))
            table_put(arena, &script->variables, words[0].text, line);
    } else if (is_import(line)) {
        add_imports(arena, script, line);
    } else {
        report_stray_line(&script->tree.diagnostics, line);
    }
}

/* ---- Objects ---- */

static void warn_of_misspelt_class(struct diagnostics *diagnostics, const struct item *object)
{
    struct suggestion suggestion = suggestion_for(&object->name, SYMBOL_BLOCK);
    suggestion_offer(&suggestion, "particle_system");
    for (size_t i = 0; i < COUNT_OF(defining_classes); i++)
        suggestion_offer(&suggestion, defining_classes[i].class);
    /* "Magic Arrow" is a name, but a misspelt keyword differs by little. */
    const bool is_close = suggestion.best && suggestion.distance <= strlen(suggestion.best) / 5;
    if (object->words.count == 0 || !(is_close || word_is(&object->name, "function")))
        return;
    report(diagnostics, object->name.where, WARNING_ODD_HEADING, object->name.text);
    if (!hint_suggestion(diagnostics, &suggestion))
        hint(diagnostics, "write: function NAME(TYPE a, ...) { }");
}

/* Before Ogre 1.6 a system had no keyword, and its whole line was its name, colons and all. */
static const struct item *as_system(struct arena *arena, const struct item *object)
{
    const char *text = object->where.source->text;
    const struct word *last =
        object->words.count ? &object->words.items[object->words.count - 1] : &object->name;
    const bool colon_is_in_name =
        text[location_end(last->where)] == ':' && !is_blank(text[location_end(last->where) + 1]);

    struct item *system = arena_copy(arena, object, 1, sizeof *object);
    struct word name = object->name;
    name.where = location_span(name.where, colon_is_in_name ? object->where : last->where);
    if (name.where.length != object->name.where.length)
        name.text = arena_text(arena, text + name.where.offset, name.where.length);
    if (colon_is_in_name)
        system->parents = (word_array){0};
    system->name = (struct word){.text = "particle_system", .where = name.where};
    system->words = (word_array){0};
    PUSH(arena, system->words, name);
    return system;
}

static const struct defining_class *find_defining_class(const struct word *class)
{
    for (size_t i = 0; i < COUNT_OF(defining_classes); i++)
        if (word_is(class, defining_classes[i].class))
            return &defining_classes[i];
    return NULL;
}

enum load_kind load_kind_of(const char *path)
{
    return path_has_extension(path, ".particle")    ? LOAD_REQUIRED
           : path_has_extension(path, ".particle2") ? LOAD_OPTIONAL
                                                    : LOAD_NONE;
}

/* Outside a file of materials, the heading could also be the name of a system with no keyword. */
static bool is_datablock(const struct script *script, const struct item *object)
{
    if (!word_is(&object->name, "hlms") || object->is_abstract || object->words.count == 0)
        return false;
    if (is_material_file(script->full_path))
        return *name_of(object)->text;
    for (uint32_t i = 0; i < object->items.count; i++)
        if (object->items.items[i]->kind != ITEM_PROPERTY)
            return false;
    return object->words.count == 2 || object->parents.count > 0;
}

static void index_datablock(struct arena *arena, struct script *script, const struct item *object)
{
    PUSH(arena, script->objects, object);
    script->tree.diagnostics.demotes = true;
    define(arena, script, DEFINITION_DATABLOCK, object);
    script->tree.diagnostics.demotes = false;
}

static bool is_mesh_line(const struct item *item)
{
    static const char *const words[] = {"size", "patches", "crease", "set", "normal", "uv", NULL};
    return item->kind == ITEM_LET || (item->kind != ITEM_OBJECT && item->kind != ITEM_HANDLER &&
                                      is_among(words, item->name.text));
}

/* The heading could also be the name of a system with no keyword, so a mesh must assign `vertex`,
 * or else have a parent and hold nothing that is a system's. */
static bool is_mesh(const struct script *script, const struct item *object)
{
    if (!word_is(&object->name, "mesh") || object->is_abstract || object->words.count == 0 ||
        !*name_of(object)->text)
        return false;
    bool has_only_mesh_lines = true;
    for (uint32_t i = 0; i < object->items.count; i++) {
        const struct item *item = object->items.items[i];
        if (item->kind == ITEM_BINDING && word_is(&item->name, "vertex"))
            return true;
        has_only_mesh_lines &= is_mesh_line(item);
    }
    /* An editor that asks what to write in the block has yet to be given its `vertex`. */
    const struct observer *observer = script->source->observer;
    return object->is_broken || (observer && observer->marker) ||
           (has_only_mesh_lines && object->parents.count > 0 &&
            (object->items.count > 0 || table_get(&script->definitions.of_kind[DEFINITION_MESH],
                                                  object->parents.items[0].text)));
}

static void index_mesh(struct arena *arena, struct script *script, const struct item *object)
{
    PUSH(arena, script->objects, object);
    check_heading(&script->tree.diagnostics, object);
    define(arena, script, DEFINITION_MESH, object);
}

static void index_object(struct arena *arena, struct script *script, const struct item *object)
{
    struct diagnostics *diagnostics = &script->tree.diagnostics;
    const struct defining_class *defines = find_defining_class(&object->name);
    const bool is_part = is_among(part_classes, object->name.text);
    const bool is_known = defines || word_is(&object->name, "particle_system") || is_part ||
                          is_plain_class(object->name.text);
    if (!is_known && !object->is_abstract && !is_material_file(script->full_path)) {
        warn_of_misspelt_class(diagnostics, object);
        note_foreign_function(diagnostics, object);
        object = as_system(arena, object);
    }
    if (object->words.count == 0 || !*name_of(object)->text) {
        report(diagnostics, object->where, WARNING_NAMELESS, object->name.text);
        return;
    }

    PUSH(arena, script->objects, object);
    if (word_is(&object->name, "particle_system")) {
        check_heading(diagnostics, object);
        if (!object->is_abstract)
            PUSH(arena, script->systems, object);
    } else if (defines && (!object->is_abstract || defines->kind < DEFINITION_IMAGE)) {
        if (defines->kind <= DEFINITION_IMAGE)
            check_heading(diagnostics, object);
        define(arena, script, defines->kind, object);
    } else if (is_part && !object->is_abstract) {
        report(diagnostics, object->name.where, WARNING_STRAY_LINE, object->name.text);
        hint(diagnostics, "move it into a system, or mark it 'abstract' to inherit from it");
    }
}

static void index_items(struct arena *arena, struct script *script)
{
    struct diagnostics *diagnostics = &script->tree.diagnostics;
    for (uint32_t i = 0; i < script->tree.items.count; i++) {
        const struct item *item = script->tree.items.items[i];
        if (item->kind == ITEM_OBJECT && is_datablock(script, item)) {
            index_datablock(arena, script, item);
        } else if (item->kind == ITEM_OBJECT && is_mesh(script, item)) {
            index_mesh(arena, script, item);
        } else if (item->kind == ITEM_OBJECT) {
            index_object(arena, script, item);
        } else if (item->kind == ITEM_CONST || item->kind == ITEM_FUNCTION) {
            define(arena, script, item->kind == ITEM_CONST ? DEFINITION_CONST : DEFINITION_FUNCTION,
                   item);
        } else if (item->kind == ITEM_PROPERTY) {
            index_line(arena, script, item);
        } else {
            report(diagnostics, item->where, ERROR_STRAY_CODE);
            hint(diagnostics, item->kind == ITEM_LET ? "out here, write 'const'"
                                                     : "is there a '}' too many above?");
        }
    }
}

/* ---- Scripts ---- */

struct script *script_create(struct arena *arena, struct path path, struct contents contents,
                             struct observer *observer)
{
    struct script *script = NEW(arena, struct script);
    script->full_path = path.full;
    script->hash = hash_bytes(hash_text(0, path.full), contents.bytes, contents.size);
    const bool is_archive = is_zip_archive(contents);
    script->source =
        source_create(arena, path.shown, contents.bytes, is_archive ? 0 : contents.size);
    script->source->script = script;
    script->source->observer = observer;
    script->tree = parse_script(arena, script->source);
    if (is_archive)
        refuse_archive(&script->tree.diagnostics, path.shown);
    if (!is_material_file(path.full))
        remove_particle_universe(&script->tree);
    index_items(arena, script);
    return script;
}
