/* Materials from script text, for tests. They last until the program ends, and can use:
 *
 *   quarters.png   red and green above blue and yellow
 *   tan.png        0xc08040 all over, with alpha 0x80
 *   grey.png       0xc0c0c0 all over, and opaque
 *   checks.png     128 by 128 single pixels, black and white in turn
 *   frame_0.png    red
 *   frame_1.png    green
 */
#pragma once

#include "mote.h"

struct checked_material {
    const mote_material *material;
    size_t warning_count;
    const char *warnings; /* "line:column: message (hint)", one to a line */
};

/* `name` may be null, as for a system that names no material. */
struct checked_material check_script(const char *script, const char *name);

/* A material whose one pass holds these lines, the first of which is line 2. */
struct checked_material check_pass(const char *lines);

/* An unlit pass with these further lines, which must give no warning. */
__attribute__((format(printf, 1, 2))) const mote_material *unlit(const char *format, ...);

/* An unlit pass that shows quarters.png unfiltered, with these further lines in its unit. */
const mote_material *quarters(const char *lines);
