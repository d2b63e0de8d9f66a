/* Memory for the program's own needs. Running out of it ends the program, with a message. */
#pragma once

#include "cli/common/terminal.h"

/* Zeroed. All of these are released with free. */
__attribute__((returns_nonnull)) void *heap_allocate(size_t count, size_t size);
__attribute__((returns_nonnull)) PRINTF_LIKE(1) char *heap_format(const char *format, ...);
