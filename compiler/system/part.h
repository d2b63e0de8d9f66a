/* Emitters, affectors and groups: what their types declare, and what their blocks set. */
#pragma once

#include "compiler/workspace/compilation.h"

struct setting {
    const struct item *declaration;
    const struct item *given; /* a property or a binding; null leaves the default */
    const char *exposed_as;   /* the name of the param that it becomes, if any */
};

static inline struct symbol setting_symbol(const struct setting *setting)
{
    return declared_symbol(&setting->declaration->name);
}

enum part_kind { PART_EMITTER, PART_AFFECTOR, PART_GROUP };

struct part {
    enum part_kind kind;
    uint32_t index; /* among its system's parts */
    struct location where;
    const char *type_name;
    const char *name; /* may be null */
    struct location named_at;
    const char *key;          /* unique in its system, and unchanged by unrelated edits */
    const struct part *group; /* the one that holds it, if any */
    ARRAY(struct setting) settings;
    item_array members; /* the attributes and handlers of its type, the bases' first */
    bool is_stock;
    bool is_implied; /* by a setting of the system, with no block of its own */

    const struct part *emitted; /* the emitter that its emit_emitter names */
    bool is_barren;             /* its emit_emitter names no emitter */
    bool is_template;           /* another emitter emits copies of it */
};

/* For a part that has a name. */
static inline struct symbol part_symbol(const struct part *part)
{
    return (struct symbol){SYMBOL_DECLARED, part->name, part->named_at, NULL};
}

/* Null, after a warning, if the object's type is unknown. */
struct part *check_part(struct compilation *compilation, enum part_kind kind,
                        const struct item *object);
struct part *part_of_type(struct compilation *compilation, enum part_kind kind,
                          const struct item *type);

/* Null if there is none. */
struct setting *find_setting(const struct part *part, const char *name);

/* Whether the setting's value is a free word or an image's name. */
bool takes_name(const struct setting *setting);

/* The words that follow `modifier` in a setting's or param's declaration, up to the next modifier.
 * Returns false if it has no such modifier. */
bool find_modifier(const struct item *declaration, const char *modifier, word_array *words);

/* Call it for each setting that is given a value, in the script or by the host. */
void set_duration_if_burst(struct compilation *compilation, struct part *part,
                           const struct setting *setting, struct location where);
