#include "compiler/particle/playlist.h"

/* Each path to a copy's layer is a member, so their number can grow as a power of the depth. */
enum { MAX_PLAYED_MEMBERS = 1 << 15 };

/* ---- Finding ------------------------------------------------------------------------------- */

static bool names_a_child(const struct model *model, const struct word *name)
{
    for (uint32_t i = 1; i < model->scopes.count; i++)
        if (word_is(name, model->scopes.items[i]->system->name))
            return true;
    return false;
}

static const struct item *find_definition(struct model *model, const struct word *name)
{
    struct suggestion suggestion = suggestion_for(name, SYMBOL_DECLARED);
    const struct item *definition =
        workspace_find_system(model->code.compilation->workspace, name, &suggestion);
    if (definition)
        return definition;
    REPORT(&model->code, name->where, ERROR_UNKNOWN_NAME, "top-level system named", name->text);
    if (names_a_child(model, name))
        hint(model->code.diagnostics, "it is a child system: write 'start %s'", name->text);
    else if (!hint_suggestion(model->code.diagnostics, &suggestion))
        hint(model->code.diagnostics,
             "a child or an abstract system cannot be played; if it is in another file, write: "
             "import %s from FILE",
             name->text);
    return NULL;
}

/* Null after an error. */
static struct played_system *list_system(struct model *model, const struct word *name,
                                         const struct item *definition)
{
    struct playlist *playlist = model->playlist;
    for (uint32_t i = 0; i < playlist->systems.count; i++) {
        struct played_system *system = playlist->systems.items[i];
        if (system->definition == definition)
            return system;
        if (!word_is(&system->name, name->text))
            continue;
        REPORT(&model->code, name->where, ERROR_MALFORMED,
               "another system of this name is played within the same effect");
        hint(model->code.diagnostics, "that is in %s; rename one of the two",
             system->definition->where.source->path);
        return NULL;
    }
    if (playlist->systems.count == MAX_PLAYED) {
        report_limit(&model->code, name->where, "too many systems are played within one effect",
                     MAX_PLAYED, "let the host play some of them");
        return NULL;
    }
    struct played_system *system = NEW(model->arena, struct played_system);
    *system = (struct played_system){definition, *name, .index = playlist->systems.count};
    PUSH(model->arena, playlist->systems, system);
    return system;
}

const struct played_system *find_played(struct model *model, const struct word *name)
{
    const struct item *definition = find_definition(model, name);
    /* A function that nothing uses is checked without the systems that it plays. */
    if (!definition || !model->playlist)
        return NULL;
    const struct location outermost = model->playlist->outermost;
    const bool is_outermost = definition->where.source == outermost.source &&
                              definition->where.offset == outermost.offset;
    struct played_system *system = is_outermost ? NULL : list_system(model, name, definition);
    if (is_outermost || (system && system->is_open)) {
        REPORT(&model->code, name->where, ERROR_PLAY_CYCLE, name->text);
        hint(model->code.diagnostics,
             "to repeat, use 'start' or 'emit' with a child system, or let the host play it again");
        return NULL;
    }
    if (system && !system->description)
        PUSH(model->arena, model->playlist->awaited, system);
    return system && system->description ? system : NULL;
}

/* ---- Describing ---------------------------------------------------------------------------- */

typedef ARRAY(mote_member) member_array;

static void add_member(struct model *model, member_array *members, const char *system,
                       mote_member member)
{
    if (members->count > MAX_PLAYED_MEMBERS ||
        (member.kind != MOTE_MEMBER_ATTRIBUTE && member.kind != MOTE_MEMBER_CHILD))
        return;
    member.name =
        arena_format(model->lasting, "%s%s%s", system, *member.name ? "/" : "", member.name);
    member.writable = false;
    PUSH(model->arena, *members, member);
}

static void add_members(struct model *model, member_array *members,
                        const struct description *played)
{
    add_member(model, members, played->name,
               (mote_member){.name = "", .kind = MOTE_MEMBER_CHILD, .played = true});
    for (uint32_t i = 0; i < played->member_count; i++)
        add_member(model, members, played->name, played->variables[i].member);
    for (uint32_t i = 0; i < played->played_member_count; i++)
        add_member(model, members, played->name, played->played_members[i]);
}

static double quota_of_copy(const struct description *played)
{
    double quota = played->played_quota;
    for (uint32_t i = 0; i < played->layer_count; i++)
        quota += played->layers[i].quota;
    return quota;
}

/* False if the model does not play the system. */
static bool find_most_copies(const struct model *model, uint32_t system, uint32_t *most)
{
    bool is_played = false;
    for (uint32_t i = 0; i < model->sites.count; i++) {
        const struct play_description *play = model->sites.items[i].play;
        if (!play || play->system != system)
            continue;
        *most = *most > play->quota ? *most : play->quota;
        is_played = true;
    }
    return is_played;
}

uint32_t describe_copies(struct model *model, struct description *description)
{
    const struct location where = model->scopes.items[0]->system->where;
    member_array members = {0};
    uint32_t height = 0;
    for (uint32_t i = 0; i < model->playlist->systems.count; i++) {
        uint32_t most = 0;
        const struct played_system *system = model->playlist->systems.items[i];
        if (!find_most_copies(model, i, &most))
            continue;
        add_members(model, &members, system->description);
        description->played_quota += most * quota_of_copy(system->description);
        height = system->height > height ? system->height : height;
    }
    if (height > MAX_PLAY_DEPTH)
        report_limit(&model->code, where, "the systems that this one plays are nested too deep",
                     MAX_PLAY_DEPTH, "make some of them children, and 'start' those");
    if (members.count > MAX_PLAYED_MEMBERS)
        report_limit(&model->code, where,
                     "the systems that this one plays have too many attributes in all",
                     MAX_PLAYED_MEMBERS, "let the host play some of them");
    description->played_members =
        arena_copy(model->lasting, members.items, members.count, sizeof *members.items);
    description->played_member_count = members.count;
    return height + 1;
}
