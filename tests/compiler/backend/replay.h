/* A run that needs only libmote, so that it can be repeated in another program or on another CPU.
 */
#pragma once

#include "mote.h"

enum { REPLAY_SIZE = 128 };

/* Plays the system in replay.particle, and reports in a line on all that a host can see of it. */
void replay(mote_program *program, char report[REPLAY_SIZE]);
