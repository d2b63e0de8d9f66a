/* Stands in for alpha_to_coverage and alpha_hash, which keep a share of a pixel's samples that
 * equals its alpha. On average that is blending, and blending needs no multisampled target. */
#pragma once

#include "compiler/material/material.h"

/* The block's last good line of that name, if it says "on". A bad line gets a note. */
const struct item *find_coverage_line(struct diagnostics *diagnostics, const struct item *block,
                                      const char *name);

/* Adds the pass to the material. If `line` is not null, adds what stands in for it, with a note. */
void add_pass_with_coverage(struct compilation *compilation, struct material *material,
                            struct render_pass pass, const struct item *line);
