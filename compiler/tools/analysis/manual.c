#include "compiler/tools/analysis/manual.h"

#include "base/characters.h"

static const struct manual_entry entries[] = {
#include "compiler/tools/analysis/manual.inc"
};

enum { MAX_TOPICS = 6 };

/* How the topics of each part start, the most fitting first. */
static const char *const topics[][MAX_TOPICS + 1] = {
    [MANUAL_TOP_LEVEL] = {"SYNTAX/The top level", "SYNTAX/Inheritance"},
    [MANUAL_SYSTEM_SETTINGS] = {"SYSTEMS/Settings"},
    [MANUAL_BLOCKS] = {"SYSTEMS/Emitters", "CHILDREN/", "SYSTEMS/Settings for drawing"},
    [MANUAL_DECLARATIONS] = {"SYSTEMS/Declarations"},
    [MANUAL_HANDLERS] = {"HANDLERS/For"},
    [MANUAL_STATEMENTS] = {"CHILDREN/", "PLAYING", "CODE/Statements"},
    [MANUAL_VALUES] = {"CODE/Values"},
    [MANUAL_VARIABLES] = {"CODE/The particle", "PIXEL AND VERTEX CODE/Names"},
    [MANUAL_FUNCTIONS] = {"FUNCTIONS/", "PIXEL AND VERTEX CODE/Functions", "MESHES/",
                          "SYSTEMS/Declarations", "CODE/Statements", "TYPES OF YOUR OWN/"},
    [MANUAL_TYPE_LINES] = {"TYPES OF YOUR OWN/"},
    [MANUAL_IMAGE_LINES] = {"IMAGES/"},
    [MANUAL_MESH_LINES] = {"MESHES/"},
};

static bool is_about(const struct manual_entry *entry, const char *topic)
{
    return strncmp(entry->topic, topic, strlen(topic)) == 0;
}

/* The first place where the name is a whole word in bold; if `must_lead`, the first such word. */
static const char *find_bold(const char *text, const char *name, bool must_lead)
{
    const size_t length = strlen(name);
    bool is_bold = false;
    for (const char *next = text; *next; next++) {
        is_bold ^= *next == '`';
        const bool may_start = must_lead ? *next == '`' : !is_name_character(*next);
        if (is_bold && may_start && strncmp(next + 1, name, length) == 0 &&
            !is_name_character(next[1 + length]))
            return next + 1;
    }
    return NULL;
}

bool is_tagged_with(const struct manual_entry *entry, const char *name)
{
    return find_bold(entry->tag, name, false) != NULL;
}

const struct manual_entry *manual_find(enum manual_part part, const char *name)
{
    enum { LEADS_TAG, IS_IN_TAG, LEADS_IN_TEXT, MATCH_COUNT };
    for (int match = 0; *name && match < MATCH_COUNT; match++)
        for (const char *const *topic = topics[part]; *topic; topic++)
            for (const struct manual_entry *entry = entries; entry < entries + COUNT_OF(entries);
                 entry++)
                if (is_about(entry, *topic) &&
                    find_bold(match == LEADS_IN_TEXT ? entry->text : entry->tag, name,
                              match != IS_IN_TAG))
                    return entry;
    return NULL;
}

/* A tag's forms are on lines of their own, or are parted by commas. */
static bool starts_form(const char *tag, const char *place)
{
    return *place == '`' && (place == tag || place[-1] == '\n' ||
                             (place - tag >= 2 && !strncmp(place - 2, ", ", 2)));
}

/* Null for a function. */
static const char *keyword_at(struct arena *arena, const char *form)
{
    size_t length = strspn(form, "abcdefghijklmnopqrstuvwxyz_ ");
    if (form[length + (form[length] == '`')] == '(')
        return NULL;
    while (length > 0 && form[length - 1] == ' ')
        length--;
    return length ? arena_text(arena, form, length) : NULL;
}

const char *const *manual_keywords(struct arena *arena, enum manual_part part)
{
    ARRAY(const char *) keywords = {0};
    for (const char *const *topic = topics[part]; *topic; topic++) {
        for (const struct manual_entry *entry = entries; entry < entries + COUNT_OF(entries);
             entry++) {
            for (const char *next = entry->tag; *next && is_about(entry, *topic); next++) {
                const char *keyword =
                    starts_form(entry->tag, next) ? keyword_at(arena, next + 1) : NULL;
                if (keyword)
                    PUSH(arena, keywords, keyword);
            }
        }
    }
    PUSH(arena, keywords, NULL);
    return keywords.items;
}

/* They are the optional words of the actions' tags, which come before the other statements'. */
const char *const *manual_clauses(struct arena *arena, const char *action)
{
    const struct manual_entry *entry = manual_find(MANUAL_STATEMENTS, action);
    const bool is_action =
        entry && !is_about(entry, "CODE/") && find_bold(entry->tag, action, true) == entry->tag + 1;
    ARRAY(const char *) clauses = {0};
    for (const char *next = is_action ? entry->tag : ""; (next = strstr(next, "[`")); next++) {
        const char *clause = keyword_at(arena, next + 2);
        if (clause)
            PUSH(arena, clauses, clause);
    }
    PUSH(arena, clauses, NULL);
    return clauses.items;
}

const char *manual_default(struct arena *arena, const struct manual_entry *entry, const char *name)
{
    const char *value = find_bold(entry->tag, name, true);
    if (!value || strpbrk(entry->tag, "|{=\"") || value[strlen(name)] != ' ')
        return NULL;
    value += strlen(name) + 1;
    return arena_text(arena, value, strcspn(value, "`"));
}

const char *without_backticks(struct arena *arena, const char *text)
{
    char *const plain = arena_string(arena, text);
    char *out = plain;
    for (; *text; text++)
        if (*text != '`')
            *out++ = *text;
    *out = '\0';
    return plain;
}
