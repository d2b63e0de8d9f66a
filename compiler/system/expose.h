/* Settings of an unchanged script that the host steers. */
#pragma once

#include "compiler/system/system.h"

/* Marks the setting that mote_library_expose names, so that it becomes a param. */
void expose_setting(struct compilation *compilation, struct system *system, const char *path);
