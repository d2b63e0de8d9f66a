/* What there is to say of a name: its declaration, and the manual's words or its comment. */
#pragma once

#include "compiler/tools/analysis/editor_project.h"
#include "compiler/tools/analysis/manual.h"
#include "compiler/tools/analysis/tree_walk.h"

/* As finely as an editor's icons tell them apart, and in the order in which to list completions. */
enum symbol_class {
    CLASS_LOCAL,
    CLASS_ATTRIBUTE,
    CLASS_PARAM,
    CLASS_CONSTANT,
    CLASS_FUNCTION,
    CLASS_SETTING,
    CLASS_CHOICE,
    CLASS_VALUE_TYPE,
    CLASS_PART_TYPE,
    CLASS_SYSTEM,
    CLASS_PART,
    CLASS_ASSET, /* a material, an image or a mesh, or a block within one */
    CLASS_EVENT,
    CLASS_FILE,
    CLASS_KEYWORD
};

/* Any text may be null. In `meaning`, code stands between backticks. */
struct symbol_help {
    enum symbol_class class;
    const char *declaration, *meaning, *default_value;
};

/* `place` is where the name is, or is to be, used. */
struct symbol_help help_on_symbol(struct arena *arena, struct workspace *workspace,
                                  struct symbol symbol, const struct tree_place *place);

/* Its `item` is null for a symbol that is built in. */
struct tree_place declaration_of_symbol(struct symbol symbol);
enum symbol_class class_of_item(const struct item *item);

/* As the manual spells it, such as "system on start". */
const char *handler_heading(struct arena *arena, const struct item *handler, const char *event);

/* Text of a script on one line, cut short if it is long. */
const char *excerpt_of_source(struct arena *arena, struct location where);
