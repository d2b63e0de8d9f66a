/* The preview's main loop: events, reloads, time and drawing. */
#pragma once

#include "cli/preview/preview.h"

/* Opens the window, and runs until it is closed. Reports a failure. */
bool run_window(struct preview *preview, const struct screen_desc *desc);
