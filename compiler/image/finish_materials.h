/* Puts drafts together as a mote_material in the lasting arena. */
#pragma once

#include "compiler/material/schema.h"

/* Start one as {.lasting = ...}. Units are added before the pass that they belong to. */
struct material_builder {
    struct arena *lasting;
    const mote_pass *passes[MAX_PASSES];
    const mote_texture_unit *units[MOTE_MAX_UNITS];
    uint32_t pass_count, unit_count, disc_count;
    bool force_sorting;
};

void builder_add_unit(struct material_builder *builder, const mote_texture_unit *state,
                      const mote_image *const *images, uint32_t image_count);
void builder_add_pass(struct material_builder *builder, struct pass_draft *pass);

/* Adds a pass that shows the image, alpha-blended, in the particle's colour. */
void builder_add_sprite(struct material_builder *builder, const mote_image *image);

/* Adds a pass of soft discs in the particle's colour, as like `pass` as lets them be seen. */
void builder_add_disc(struct material_builder *builder, struct pass_draft *pass);

const mote_material *builder_finish(struct material_builder *builder, const char *name);
