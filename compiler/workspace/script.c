/* Opens a script, and sorts out what its top-level items are. */
#include "base/characters.h"
#include "base/hash.h"
#include "compiler/prelude/prelude.h"
#include "compiler/workspace/values.h"
#include "compiler/workspace/workspace_state.h"
#include "grammar/source.h"

enum { MAX_IMPORTS = 1000 };

static const struct {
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

struct indexer {
    struct arena *arena;
    struct script *script;
    struct diagnostics *diagnostics;
};

static const struct word *name_of(const struct item *item)
{
    return item->kind == ITEM_OBJECT ? &item->words.items[0] : &item->name;
}

void report_duplicate(struct diagnostics *diagnostics, const struct item *first,
                      const struct item *second)
{
    report(diagnostics, name_of(second)->where, WARNING_DUPLICATE_NAME, name_of(second)->text);
    if (diagnostics->was_listed)
        hint(diagnostics, "that is at %s:%u", first->where.source->path,
             position_of(first->where).line);
}

static void define(const struct indexer *indexer, enum definition_kind kind,
                   const struct item *item)
{
    struct table *table = &indexer->script->definitions.of_kind[kind];
    const struct definition *first = table_get(table, name_of(item)->text);
    if (first) {
        report_duplicate(indexer->diagnostics, first->item, item);
        return;
    }
    struct definition *definition = NEW(indexer->arena, struct definition);
    *definition = (struct definition){.kind = kind, .item = item, .name = name_of(item)->text};
    table_put(indexer->arena, table, definition->name, definition);
    PUSH(indexer->arena, indexer->script->definition_list, definition);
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

bool is_variable_setting(const struct item *item)
{
    return item->kind == ITEM_PROPERTY && word_is(&item->name, "set") && item->words.count >= 2 &&
           item->words.items[0].is_variable;
}

static bool is_import(const struct item *item)
{
    return word_is(&item->name, "import") && item->words.count == 3 &&
           word_is(&item->words.items[1], "from");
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
}

static void index_line(const struct indexer *indexer, const struct item *line)
{
    struct script *script = indexer->script;
    const struct word *words = line->words.items;
    if (is_variable_setting(line)) {
        if (!table_get(&script->variables, words[0].text))
            table_put(indexer->arena, &script->variables, words[0].text, line);
    } else if (!is_import(line)) {
        report_stray_line(indexer->diagnostics, line);
    } else if (script->imports.count < MAX_IMPORTS) {
        PUSH(indexer->arena, script->imports,
             (struct import){.name = &words[0], .file = &words[2]});
    } else {
        report(indexer->diagnostics, line->where, ERROR_IMPORT_COUNT, MAX_IMPORTS);
    }
}

/* ---- Objects ---- */

static bool is_part_of_system(const struct word *class)
{
    return word_is(class, "emitter") || word_is(class, "affector") || word_is(class, "group");
}

static void warn_of_misspelt_class(struct diagnostics *diagnostics, const struct item *object)
{
    struct suggestion suggestion = {.wanted = object->name.text};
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
static const struct item *with_header(struct arena *arena, const struct item *object)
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

static bool find_defining_class(const struct word *class, enum definition_kind *kind)
{
    for (size_t i = 0; i < COUNT_OF(defining_classes); i++)
        if (word_is(class, defining_classes[i].class)) {
            *kind = defining_classes[i].kind;
            return true;
        }
    return false;
}

static void index_object(const struct indexer *indexer, const struct item *object)
{
    enum definition_kind kind;
    const bool defines = find_defining_class(&object->name, &kind);
    const bool is_known = defines || word_is(&object->name, "particle_system") ||
                          is_part_of_system(&object->name) || is_plain_class(object->name.text);
    if (!is_known && !object->is_abstract && !is_material_file(indexer->script->key)) {
        warn_of_misspelt_class(indexer->diagnostics, object);
        object = with_header(indexer->arena, object);
    }
    if (object->words.count == 0 || !*name_of(object)->text) {
        report(indexer->diagnostics, object->where, WARNING_NAMELESS, object->name.text);
        return;
    }

    PUSH(indexer->arena, indexer->script->objects, object);
    if (word_is(&object->name, "particle_system")) {
        check_heading(indexer->diagnostics, object);
        if (!object->is_abstract)
            PUSH(indexer->arena, indexer->script->systems, object);
    } else if (defines && (!object->is_abstract || kind < DEFINITION_IMAGE)) {
        if (kind <= DEFINITION_IMAGE)
            check_heading(indexer->diagnostics, object);
        define(indexer, kind, object);
    } else if (is_part_of_system(&object->name) && !object->is_abstract) {
        report(indexer->diagnostics, object->name.where, WARNING_STRAY_LINE, object->name.text);
        hint(indexer->diagnostics,
             "move it into a system, or mark it 'abstract' to inherit from it");
    }
}

static void index_items(struct arena *arena, struct script *script)
{
    const struct indexer indexer = {arena, script, &script->tree.diagnostics};
    for (uint32_t i = 0; i < script->tree.items.count; i++) {
        const struct item *item = script->tree.items.items[i];
        if (item->kind == ITEM_OBJECT) {
            index_object(&indexer, item);
        } else if (item->kind == ITEM_CONST || item->kind == ITEM_FUNCTION) {
            define(&indexer, item->kind == ITEM_CONST ? DEFINITION_CONST : DEFINITION_FUNCTION,
                   item);
        } else if (item->kind == ITEM_PROPERTY) {
            index_line(&indexer, item);
        } else {
            report(indexer.diagnostics, item->where, ERROR_STRAY_CODE);
            hint(indexer.diagnostics, item->kind == ITEM_LET ? "out here, write 'const'"
                                                             : "is there a '}' too many above?");
        }
    }
}

/* ---- Scripts ---- */

static struct script *new_script(struct arena *arena, struct path path, struct contents contents)
{
    struct script *script = NEW(arena, struct script);
    script->key = path.full;
    script->hash = hash_bytes(hash_text(0, path.full), contents.bytes, contents.size);
    script->source = source_create(arena, path.shown, contents.bytes, contents.size);
    script->source->script = script;
    script->tree = parse_script(arena, script->source);
    index_items(arena, script);
    return script;
}

struct script *open_script(struct workspace *workspace, struct folder *folder, const char *name,
                           int *failure)
{
    const struct path path = path_in(workspace->arena, folder, name);
    struct script *script = (struct script *)table_get(&workspace->scripts, path.full);
    *failure = 0;
    if (script)
        return script;
    const struct contents contents =
        read_input(workspace, path, workspace->arena, MAX_SCRIPT_BYTES);
    *failure = contents.failure;
    if (contents.failure)
        return NULL;
    script = new_script(workspace->arena, path, contents);
    script->folder = folder;
    table_put(workspace->arena, &workspace->scripts, script->key, script);
    return script;
}

/* The files' items stay their own, but one script holds all their definitions and diagnostics. */
struct script *open_prelude(struct workspace *workspace)
{
    struct arena *arena = workspace->arena;
    struct script *prelude = NEW(arena, struct script);
    prelude->tree.diagnostics.arena = arena;
    for (size_t i = 0; i < prelude_file_count; i++) {
        const struct prelude_file *file = &prelude_files[i];
        struct script *script =
            new_script(arena, (struct path){file->name, file->name},
                       (struct contents){.bytes = file->text, .size = file->size});
        script->source->is_prelude = true;
        add_definitions(arena, &prelude->definitions, script);
        for (uint32_t j = 0; j < script->definition_list.count; j++)
            PUSH(arena, prelude->definition_list, script->definition_list.items[j]);
        for (uint32_t j = 0; j < script->tree.diagnostics.list.count; j++)
            report_again(&prelude->tree.diagnostics, &script->tree.diagnostics.list.items[j]);
    }
    return prelude;
}
