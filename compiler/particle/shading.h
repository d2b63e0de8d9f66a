/* Lowers `on vertex` and `on pixel`, and makes a layer's shader of them. */
#pragma once

#include "compiler/particle/model.h"

/* Begins a graph in which that stage's code can be lowered. */
void begin_shader_graph(struct model *model, enum shader_stage stage);

/* A bit for each stage in which the part has code. Its settings may use those stages' names. */
unsigned stages_of_part(const struct model *model, const struct part *part);

/* Where to report on a system's shader as a whole. */
struct location place_of_shader(const struct system *system);

/* Whether what that stage draws depends on any of `count` slots of the particle. */
bool stage_reads(const struct layer_model *layer, enum shader_stage stage, uint32_t first_slot,
                 uint32_t count);

void lower_discard(struct model *model, const struct statement *statement);
void lower_shader_stages(struct model *model);

/* Fills in the description's shader, if it needs one, and adds the extras to the draw graph. */
void describe_shading(struct model *model, struct graph *draw,
                      struct layer_description *description);
