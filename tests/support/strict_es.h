/* Mesa's OpenGL ES takes much that ES 3.0 lacks, through extensions that cannot be turned off. This
 * shows a renderer none of them, and fails the test if it uses what is not in ES 3.0's header. */
#pragma once

typedef void *gl_loader(const char *name);

/* Call it before the first context is made. */
void limit_mesa_to_es_3_0(void);

/* A get_proc_address that stands between a renderer and `loader`. */
gl_loader *strict_es_over(gl_loader *loader);
