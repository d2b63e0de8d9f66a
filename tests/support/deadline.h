/* Every wait gives up at a deadline, so that a hang fails with a message. The deadline is far
 * beyond what a working test needs, and says nothing about speed. */
#pragma once

#include <stdbool.h>

/* 120, unless MOTE_DEADLINE gives another number. */
int deadline_seconds(void);

double deadline_from_now(void);
bool deadline_has_passed(double deadline);

void sleep_milliseconds(int milliseconds);

/* Waits until a read would not block. False if the deadline comes first. */
bool wait_for_input(int descriptor);
