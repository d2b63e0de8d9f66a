/* A run that needs only libmote, so another program or another CPU can repeat it. */
#pragma once

#include "mote.h"

enum { REPLAY_SIZE = 128 };

/* Plays the system in replay.particle, and sums up in one line all that a host can see. */
void replay(mote_program *program, char report[REPLAY_SIZE]);
