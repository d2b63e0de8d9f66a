/* The entries of mote(5), which the build takes from the page itself. */
#pragma once

#include "base/arena.h"

/* What is bold in the page is in backticks here. */
struct manual_entry {
    const char *topic; /* "SECTION/Subsection" */
    const char *tag;   /* a line for each form; empty for a plain paragraph */
    const char *text;
};

/* What a word may be. Each has its own parts of the manual. */
enum manual_part {
    MANUAL_TOP_LEVEL,
    MANUAL_SYSTEM_SETTINGS,
    MANUAL_BLOCKS,
    MANUAL_DECLARATIONS,
    MANUAL_HANDLERS,
    MANUAL_STATEMENTS,
    MANUAL_VALUES,
    MANUAL_VARIABLES,
    MANUAL_FUNCTIONS,
    MANUAL_TYPE_LINES,
    MANUAL_IMAGE_LINES,
    MANUAL_MESH_LINES
};

/* The entry that has the name in its tag, or else one that has it in its text; or null. */
const struct manual_entry *manual_find(enum manual_part part, const char *name);

/* Whether the name is in the entry's tag, which is then about it. */
bool is_tagged_with(const struct manual_entry *entry, const char *name);

/* The words that start the tags of a part, such as "on spawn". It ends with a null. */
const char *const *manual_keywords(struct arena *arena, enum manual_part part);

/* The words that may follow an action, as "at" may follow "emit". It ends with a null. */
const char *const *manual_clauses(struct arena *arena, const char *action);

/* For a setting, the value that its tag shows, which is its default; or null. */
const char *manual_default(struct arena *arena, const struct manual_entry *entry, const char *name);

const char *without_backticks(struct arena *arena, const char *text);
