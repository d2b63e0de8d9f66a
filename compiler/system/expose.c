#include "compiler/system/expose.h"

/* The host may call a part by its name, its type, or its place, as in "emitter0". */
static bool is_called(struct arena *arena, const struct part *part, uint32_t place,
                      const char *owner)
{
    const char *kind = part->kind == PART_EMITTER ? "emitter" : "affector";
    return (part->name && strcmp(owner, part->name) == 0) || strcmp(owner, part->type_name) == 0 ||
           strcmp(owner, arena_format(arena, "%s%u", kind, place)) == 0;
}

static struct part *find_owner(struct arena *arena, const struct system *system, const char *owner)
{
    uint32_t places[PART_GROUP] = {0};
    for (uint32_t i = 0; i < system->parts.count; i++) {
        struct part *part = system->parts.items[i];
        if (part->kind != PART_GROUP && !part->is_implied &&
            is_called(arena, part, places[part->kind]++, owner))
            return part;
    }
    return NULL;
}

void expose_setting(struct compilation *compilation, struct system *system, const char *path)
{
    struct diagnostics *diagnostics = compilation->diagnostics;
    const char *dot = strrchr(path, '.');
    const char *owner = dot ? arena_text(compilation->arena, path, (size_t)(dot - path)) : "";
    struct part *part = find_owner(compilation->arena, system, owner);
    struct setting *setting = dot && part ? find_setting(part, dot + 1) : NULL;
    if (!setting) {
        report(diagnostics, system->where, ERROR_UNKNOWN_NAME, "setting to expose as", path);
        hint(diagnostics, "write OWNER.SETTING, as in 'emitter0.emission_rate'");
        return;
    }
    word_array targets;
    if (takes_name(setting) || find_modifier(setting->declaration, "one_of", &targets)) {
        report(diagnostics, part->where, ERROR_OUT_OF_PLACE,
               arena_format(compilation->arena, "'%s'", path), "as a param");
        hint(diagnostics,
             "only numbers, vectors and bools can be exposed; for an image, declare a param");
        return;
    }
    set_duration_if_burst(compilation, part, setting, part->where);
    if (!find_modifier(setting->declaration, "sets", &targets))
        setting->exposed_as = path;
    for (uint32_t i = 0; i < targets.count; i++)
        if (find_setting(part, targets.items[i].text))
            find_setting(part, targets.items[i].text)->exposed_as = path;
}
