/* Random scripts, which are well typed unless they are meant not to be. */
#pragma once

#include <stdint.h>

enum script_style {
    STYLE_WILD,   /* all of the language, with infinities, NaNs and overflow */
    STYLE_CROWD,  /* the same, with particles enough for several blocks */
    STYLE_SMOOTH, /* only code in which a rounding error stays small */
    STYLE_STORED, /* the same script, with `writable` attributes, which must be stored */
    STYLE_BROKEN, /* a wild script with wrong types, and code where it does not belong */
    /* 16 squares, each of which draws 16 patches of colour and notifies the same colours. */
    STYLE_SHADED
};

/* A script with one system, "Random". Free it. Null if memory ran out. */
char *generate_script(uint64_t seed, enum script_style style);
