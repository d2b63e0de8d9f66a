#pragma once

#include <string.h>

/* The part of a path after its folders. */
static inline const char *path_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}
