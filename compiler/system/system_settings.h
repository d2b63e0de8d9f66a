/* The settings of a system itself, and of its billboards. */
#pragma once

#include "compiler/system/system.h"

void check_system_settings(struct compilation *compilation, struct system *system,
                           const struct item *object);
bool is_system_setting(const char *name);

/* Gives one of the system's `computed_settings` its value. */
void set_computed_setting(struct diagnostics *diagnostics, struct system *system,
                          const struct item *item, double value);
