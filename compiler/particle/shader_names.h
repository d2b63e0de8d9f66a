/* The names and functions that only `on pixel` and `on vertex` have. */
#pragma once

#include "compiler/particle/model.h"

/* Lets the graph that is being lowered use the names of some stages, given by a bit for each. */
void admit_shader_names(struct model *model, unsigned stages);

/* Finds the name wherever the code is. Reading it in the wrong place is the error. */
const struct variable *find_shader_name(const char *name);
void suggest_shader_names(const struct model *model, struct suggestion *suggestion);

/* Gives true, after a hint, for an unknown name that in pixel code is likely to mean the pixel. */
bool hint_at_pixel(const struct model *model, const struct word *name);

struct value shader_value(const struct model *model, const struct variable *variable);
struct value read_shader_name(struct model *model, const struct variable *variable,
                              const struct word *name);
void write_shader_name(struct model *model, const struct variable *variable, struct value value);

/* Why a shader cannot assign the variable, which may be of any kind; or null if it can. */
const char *objection_in_shader(const struct model *model, const struct variable *variable);

const struct builtin_function *find_shader_function(const char *name);

static inline bool blends_frames(const struct system *system)
{
    return system->blends_frames &&
           system->billboard.sheet_rows * system->billboard.sheet_columns > 1;
}
