/* A host written for release 0.2.0. It uses all that this release added to the last. Do not edit it
 * to suit a change: if it stops working, so do users' programs. */
#ifndef HOST_H
#define HOST_H

#include <mote_compiler.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EXPECT(condition) expect(condition, #condition, __FILE__, __LINE__)
#define SUCCEED(call) EXPECT((call) == MOTE_OK)
#define NEAR(got, wanted) EXPECT(fabs((double)(got) - (wanted)) < 1e-3)
#define SAME_TEXT(got, wanted) EXPECT(strcmp(got, wanted) == 0)

static inline void expect(bool holds, const char *text, const char *file, int line)
{
    if (holds)
        return;
    fprintf(stderr, "%s:%d: no longer true: %s\n", file, line, text);
    exit(1);
}

/* The path of a file in this folder, until the next call. */
const char *frozen_path(const char *name);

/* A library for the interpreter, with that script, which must get no warning. */
mote_library *load_frozen(const char *name);

/* An effect of that system, after one step of a quarter of a second. */
mote_effect *start_effect(mote_library *library, const char *system);

void use_language(void);
void use_effects(void);
void use_draw_lists(void);
void use_opengl(void);

#endif
