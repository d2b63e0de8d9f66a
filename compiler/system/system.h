/* A checked system: each block and setting is matched with what it means, and all is in file order.
 * Its code is still syntax, since types are settled as it is lowered. */
#pragma once

#include "compiler/system/part.h"
#include "runtime/program/description.h"

struct handler {
    const struct item *item;
    const struct part *part; /* may be null */
    bool is_from_type;
    /* Seeds of its random numbers. A part's handlers of one trigger share a `kind_site`. */
    uint64_t kind_site, site;
};

enum blend_mode {
    BLEND_AS_MATERIAL,
    BLEND_ADD,
    BLEND_ALPHA,
    BLEND_PREMULTIPLIED,
    BLEND_MULTIPLY,
    BLEND_OPAQUE
};

struct system {
    const char *name;
    const char *path; /* "" for the root, "Sparks/" for its child, and so on */
    struct location where, named_at;
    ARRAY(struct system *) children;

    item_array declarations; /* params and attributes */
    word_array writable;
    ARRAY(struct part *) parts;
    ARRAY(struct handler) handlers;

    /* Bindings such as `quota = 2 * MOST`. Only a scope's system has their values. */
    item_array computed_settings;
    uint32_t quota, emitter_quota, play_quota;
    float size[2];
    const struct expression *size_expressions[2]; /* in place of `size`, where not null */
    const struct material *checked_material;
    const mote_material *material; /* null until finish_materials */
    struct word mesh_name;         /* null text unless it draws meshes */
    const mote_mesh *mesh;         /* null until finish_meshes */
    const struct item *preview;    /* its block, if it has one */
    mote_billboard billboard;      /* every ribbon's shape is MOTE_SHAPE_RIBBON here */
    enum blend_mode blend;
    enum ribbon_uv ribbon_uv;
    float ribbon_tile, bounds_margin;
    bool ribbon_faces_self, blends_frames;
    float interval, unseen_timeout, delay, prewarm;
    const struct item *enabled; /* a child's line, if it has one */
    bool is_disabled;           /* that line is a plain `enabled false` */
    bool has_sheet;             /* the script sets the sheet's size, so an image's frames do not */
    bool plays_sheet;           /* it does so with `stacks` or `slices` */
    bool has_quota, has_emitter_quota, has_play_quota; /* the script writes them */
    bool is_sorted, is_local, starts_by_itself;
};

static inline struct symbol system_symbol(const struct system *system)
{
    return (struct symbol){SYMBOL_DECLARED, system->name, system->named_at, NULL};
}

/* Takes a top-level system. Null after an error that leaves nothing to check. */
struct system *check_system(struct compilation *compilation, const struct item *definition);

/* A system that uses the type once and does nothing else; for a null type, an empty one. */
struct system *check_type_alone(struct compilation *compilation, const struct item *type);
