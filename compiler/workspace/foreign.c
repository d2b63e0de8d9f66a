#include "compiler/workspace/foreign.h"

#include "base/characters.h"
#include "grammar/source.h"

static const char particle_universe_advice[] =
    "rewrite each technique as a particle_system, with the types that 'mote help' lists";

static bool ends_with(const char *name, const char *ending)
{
    const size_t length = strlen(name), ending_length = strlen(ending);
    return length >= ending_length && equal_in_any_case(name + length - ending_length, ending);
}

bool is_foreign_file(const char *name, enum foreign_kind kind)
{
    if (kind == FOREIGN_PARTICLE_UNIVERSE)
        return ends_with(name, ".pu") || ends_with(name, ".pua");
    return ends_with(name, kind == FOREIGN_ARCHIVE ? ".zip" : ".material.json");
}

void report_foreign_file(struct diagnostics *diagnostics, const char *path, enum foreign_kind kind,
                         mote_severity severity)
{
    const struct location where = whole_file(diagnostics->arena, path);
    const bool is_note = severity == MOTE_NOTE;
    if (kind == FOREIGN_ARCHIVE) {
        report(diagnostics, where, is_note ? NOTE_ARCHIVE : WARNING_ARCHIVE);
        hint(diagnostics, "unpack it, if it holds scripts, materials or images");
    } else {
        report(diagnostics, where, is_note ? NOTE_PARTICLE_UNIVERSE : WARNING_PARTICLE_UNIVERSE);
        hint(diagnostics, "%s", particle_universe_advice);
    }
}

/* ---- Archives ---- */

bool is_zip_archive(struct contents contents)
{
    /* An archive starts with its first file, with its end if it is empty, or as a split one. */
    static const char signatures[][4] = {{'P', 'K', 3, 4}, {'P', 'K', 5, 6}, {'P', 'K', 7, 8}};
    for (size_t i = 0; contents.size >= sizeof *signatures && i < COUNT_OF(signatures); i++)
        if (memcmp(contents.bytes, signatures[i], sizeof *signatures) == 0)
            return true;
    return false;
}

void refuse_archive(struct diagnostics *diagnostics, const char *path)
{
    report(diagnostics, whole_file(diagnostics->arena, path), ERROR_ARCHIVE);
    hint(diagnostics, "unpack it, and give the folder in its place");
}

/* ---- Particle Universe ----
 *
 * Its `system Fire { }` is also how Ogre before 1.6 wrote a system named "system Fire", so only
 * what the block holds can tell the two apart. */

static bool is_block(const struct item *item, const char *class)
{
    return item->kind == ITEM_OBJECT && !item->is_abstract && word_is(&item->name, class);
}

static bool holds(const struct item *block, enum item_kind kind, const char *name)
{
    for (uint32_t i = 0; i < block->items.count; i++) {
        const struct item *item = block->items.items[i];
        if (item->kind == kind && !item->is_abstract && word_is(&item->name, name))
            return true;
    }
    return false;
}

static bool is_in_own_file(const struct item *item)
{
    return is_foreign_file(item->where.source->path, FOREIGN_PARTICLE_UNIVERSE);
}

static bool is_sure_sign(const struct item *item)
{
    return is_block(item, "system") &&
           (holds(item, ITEM_OBJECT, "technique") || holds(item, ITEM_PROPERTY, "use_alias") ||
            (item->is_broken && is_in_own_file(item)));
}

static bool is_likely_sign(const struct item *item)
{
    static const char *const components[] = {"technique", "renderer",  "emitter",
                                             "affector",  "observer",  "handler",
                                             "extern",    "behaviour", NULL};
    if (is_block(item, "system"))
        return is_in_own_file(item);
    return is_block(item, "alias") &&
           (is_in_own_file(item) ||
            (item->words.count > 0 && is_among(components, item->words.items[0].text)));
}

static const struct item *find_sign(item_array items, bool (*is_sign)(const struct item *item))
{
    for (uint32_t i = 0; i < items.count; i++)
        if (is_sign(items.items[i]))
            return items.items[i];
    return NULL;
}

void remove_particle_universe(struct syntax_tree *tree)
{
    const struct item *sure = find_sign(tree->items, is_sure_sign);
    const struct item *sign = sure ? sure : find_sign(tree->items, is_likely_sign);
    if (!sign)
        return;
    report(&tree->diagnostics, sign->name.where,
           sure ? WARNING_PARTICLE_UNIVERSE : NOTE_PARTICLE_UNIVERSE);
    hint(&tree->diagnostics, "%s", particle_universe_advice);
    if (!sure)
        return;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < tree->items.count; i++) {
        const struct item *item = tree->items.items[i];
        const bool is_system = is_sure_sign(item) ||
                               (is_block(item, "system") && !holds(item, ITEM_OBJECT, "emitter"));
        if (!is_system && !is_block(item, "alias"))
            tree->items.items[kept++] = item;
    }
    tree->items.count = kept;
}
