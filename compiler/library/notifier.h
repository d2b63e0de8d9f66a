/* The watcher's names for the notifier of base/os.h. */
#pragma once

#include "base/os.h"

#define notifier os_notifier
#define notifier_open os_notifier_open
#define notifier_close os_notifier_close
#define notifier_watch os_notifier_watch
#define notifier_wait os_notifier_wait
#define notifier_ring os_notifier_wake
#define notifier_drain os_notifier_drain
