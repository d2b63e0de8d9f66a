/* The outputs of `mote compile` that are text and need no back end. */
#pragma once

#include "compiler/backend/llvm/emit.h"
#include "compiler/library/symbols.h"

void write_c_header(struct arena *arena, struct text *text, item_array systems,
                    struct symbols symbols);
void write_ir_listing(struct arena *arena, struct text *text, const struct code_unit *units,
                      size_t count);
void write_glsl_listing(struct arena *arena, struct text *text, const struct code_unit *units,
                        size_t count);
