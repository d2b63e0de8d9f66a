/* A checked system: each block and setting is matched with what it means, and all is in file order.
 * Its code is still syntax, since types are settled as it is lowered. */
#pragma once

#include "compiler/workspace/compilation.h"

enum { MAX_PARTS = 256, MAX_DECLARATIONS = 256, MAX_HANDLERS = 1024, MAX_CHILDREN = 64 };

struct setting {
    const struct item *declaration;
    const struct item *given; /* a property or a binding; null leaves the default */
    const char *exposed_as;   /* the param that it becomes, if any */
};

enum part_kind { PART_EMITTER, PART_AFFECTOR, PART_GROUP };

/* An emitter, affector or group. */
struct part {
    enum part_kind kind;
    uint32_t index; /* among its system's parts */
    struct location where;
    const char *type_name;
    const char *name;         /* may be null */
    const char *key;          /* tells it from the others, and outlasts unrelated edits */
    const struct part *group; /* that it is in, if any */
    ARRAY(struct setting) settings;
    item_array members; /* the attributes and handlers of its type, the bases' first */
    bool is_stock;

    const struct part *emitted; /* the emitter whose copies this one gives birth to */
    bool is_barren;             /* its emit_emitter names nothing */
    bool is_template;           /* it is some emitter's `emitted` */
};

struct handler {
    const struct item *item;
    const struct part *part; /* may be null */
    bool is_from_type;
    /* These seed its random numbers. The first is shared by its part's handlers of that trigger. */
    uint64_t kind_site, site;
};

struct system {
    const char *name;
    const char *path; /* "" for the root, "Sparks/" for its child, and so on */
    struct location where;
    ARRAY(const struct system *) children;

    item_array declarations; /* params and attributes */
    word_array writable;
    ARRAY(struct part *) parts;
    ARRAY(struct handler) handlers;

    uint32_t quota, emitter_quota;
    float size[2];
    const struct expression *size_expressions[2]; /* in place of `size`, where not null */
    const mote_material *material;
    mote_billboard billboard;
    float interval, unseen_timeout, delay;
    bool is_sorted, is_local, starts_by_itself;
};

/* Both say what to do about it. */
void report_declared_twice(struct diagnostics *diagnostics, const struct word *name);
void report_past_limit(struct diagnostics *diagnostics, struct location where,
                       const char *complaint, uint32_t limit, const char *advice);

/* system.c. Takes a top-level system. Null after an error that leaves nothing to check. */
struct system *check_system(struct compilation *compilation, const struct item *definition);

/* A system that uses the type once and does nothing else; for a null type, an empty one. */
struct system *check_type_alone(struct compilation *compilation, const struct item *type);

/* expose.c. Marks the setting that mote_library_expose names. */
void expose_setting(struct compilation *compilation, struct system *system, const char *path);

/* system_settings.c. Applies the system's own properties and bindings. */
void check_system_settings(struct compilation *compilation, struct system *system,
                           const struct item *object);
bool is_system_setting(const char *name);

/* part.c. Null, after a warning, if the object's type is unknown. */
struct part *check_part(struct compilation *compilation, enum part_kind kind,
                        const struct item *object);
struct part *part_of_type(struct compilation *compilation, enum part_kind kind,
                          const struct item *type);

/* Null if there is none. */
struct setting *find_setting(const struct part *part, const char *name);

/* Whether its value is a free word or an image's name. */
bool takes_name(const struct setting *setting);

/* The words that follow `modifier` in a setting's or param's declaration, up to the next modifier.
 * Returns false if it has no such modifier. */
bool find_modifier(const struct item *declaration, const char *modifier, word_array *words);
