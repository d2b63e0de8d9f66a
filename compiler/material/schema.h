/* What the files that read a material share. */
#pragma once

#include "compiler/material/line_values.h"
#include "compiler/workspace/compilation.h"

enum { MAX_PASSES = 16, MAX_ANIMATION_FRAMES = 256 };

/* A colour that lighting uses. */
struct surface_colour {
    float value[4];
    bool follows_particle;
};

struct pass_draft {
    mote_pass state;
    struct surface_colour ambient, diffuse, emissive;
    bool force_sorting;
};

struct unit_draft {
    mote_texture_unit state;
    struct word alias;
    word_array files;
};

/* What a block's lines have said so far. */
union material_draft {
    struct pass_draft pass;
    struct unit_draft unit;
};

struct material_attribute {
    const char *name;
    void (*read)(struct line_values *values, union material_draft *draft);
};

/* What a kind of block may hold. Each list ends with a null name. */
struct material_scope {
    const char *name;
    const struct material_attribute *attributes;
    const char *const *ignored;     /* read elsewhere, or of no effect on particles */
    const char *const *unsupported; /* would change the picture */
    const char *const *blocks;
};

extern const struct material_scope pass_scope, unit_scope;

/* material_scope.c: reads each line of a block. A bad line is reported, and changes nothing. */
void read_material_lines(struct diagnostics *diagnostics, const struct item *block,
                         const struct material_scope *scope, union material_draft *draft);

/* Reports the lines of a material, and of the technique that is used, that do not belong there. */
void check_outer_lines(struct diagnostics *diagnostics, const struct item *material,
                       const struct item *technique);

static inline bool is_block_of(const struct item *item, const char *class)
{
    return item->kind == ITEM_OBJECT && word_is(&item->name, class);
}

static inline bool is_line_of(const struct item *item, const char *attribute)
{
    return item->kind == ITEM_PROPERTY && word_is(&item->name, attribute);
}

/* material_pass.c and material_unit.c: Ogre's defaults. These zero the padding too. */
void start_pass(struct pass_draft *pass);
void start_unit(struct unit_draft *unit);

/* Works out the base colour from what the lines said. */
void apply_lighting(struct pass_draft *pass);

/* material_program.c: sets the pass's flipbook if its vertex program is one of the recipes. */
void recognise_flipbook(struct compilation *compilation, const struct item *block, mote_pass *pass);

/* The name in the technique's first reference to a GPU program that is no recipe, or null. */
const struct word *find_foreign_program(struct compilation *compilation,
                                        const struct item *technique);
