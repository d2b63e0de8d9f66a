/* An OpenGL 4.3 context that needs no display, through EGL. libEGL is loaded only when asked for,
 * so that a program starts without it. This needs nothing else of the program, and -ldl. */
#pragma once

#include <mote_gl.h>

/* Makes the context current on this thread, where it stays until the program ends. It prefers a
 * real GPU to one in software. Returns null, or else why not, as a sentence without a full stop.
 * Later calls only give the same answer. */
const char *headless_open(void);

/* The rest need the context. This one has only its two functions set. */
mote_device_desc headless_device_desc(void);

/* Waits until the GPU has done all that it has been given. */
void headless_finish(void);
