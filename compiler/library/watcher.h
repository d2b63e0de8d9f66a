/* A library's thread, which builds a new generation when files change. */
#pragma once

#include "mote_compiler.h"

/* Sets library->watcher, unless it fails. */
bool watcher_start(mote_library *library);
void watcher_stop(mote_library *library);
/* Where no thread could be started, as in wasm, does the thread's work. The lock must be held. */
void watcher_poll(mote_library *library);
/* Has the watcher, if there is one, look at the library again. The lock must be held. */
void watcher_wake(mote_library *library);
/* The same, but only if there are places that it does not yet watch. */
void watcher_catch_up(mote_library *library);
