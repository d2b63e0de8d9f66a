#include "compiler/library/notifier.h"
