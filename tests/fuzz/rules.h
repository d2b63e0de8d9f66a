/* The grammar from which scripts are generated.
 *
 * In a rule's text, `$x` stands for one of the rules of symbol x, and `$*x` for a few of them. `@X`
 * sets the flag X for the rest of the text, and `~X` clears it. A rule is used only where all the
 * flags that it needs are set:
 *
 *   R  at run time      P  for a particle    B  at birth         U  in an update
 *   S  for the system   H  in a handler      L  in a loop        N  among neighbours
 *   V  locals exist     F  functions exist   A  attributes exist D  a child may be started
 *   W  wild             C  a crowd          Q  not a crowd
 *   X  writable         Y  not writable      J  in a function    G  signals may be sent
 *   K  in a shader, or in code that one calls                    T  in `on pixel` itself
 */
#pragma once

#include <stddef.h>

struct rule {
    char symbol;
    const char *needs;
    const char *choices; /* texts, with `|` between them */
};

enum { SCRIPT_SYMBOL = '!', SHADED_SCRIPT_SYMBOL = '#' };

extern const struct rule rules[];
extern const size_t rule_count;
