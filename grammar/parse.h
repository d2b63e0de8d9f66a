/* From the text of a script to its syntax tree. */
#pragma once

#include "grammar/diagnostics.h"

struct syntax_tree {
    item_array items;
    struct diagnostics diagnostics; /* kept apart, as they may never be wanted */
    bool is_cut_short;              /* the text ends inside a block */
};

/* Everything is in the arena. An error spoils only the top-level item that holds it. */
struct syntax_tree parse_script(struct arena *arena, const struct source *source);

/* The same, and fills the list, which tokens.h defines. */
struct token_list;
struct syntax_tree parse_and_list(struct arena *arena, const struct source *source,
                                  struct token_list *list);

/* The words in the value of an Ogre $variable, each located at that value. */
word_array split_words(struct arena *arena, const struct word *value);

/* Whether objects of this class hold only Ogre words, as materials do, and never Mote code. */
bool is_plain_class(const char *name);
