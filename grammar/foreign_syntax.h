/* Hints for code that is laid out as another language would have it. */
#pragma once

#include "grammar/diagnostics.h"

struct parser;

/* For the token that the parser cannot take. Null if it shows no foreign habit. */
const char *advice_on_foreign_syntax(struct parser *parser);

/* Outside code, `float3 wind = ...` and `void fade() { }` are read as Ogre's words. If the item is
 * such a declaration, this hints at Mote's form, in which `keyword` declares a variable. */
void hint_foreign_declaration(struct diagnostics *diagnostics, const struct item *item,
                              const char *keyword);

/* At the top level any heading names a system, so a foreign function is no mistake there. */
void note_foreign_function(struct diagnostics *diagnostics, const struct item *object);
