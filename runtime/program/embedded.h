/* What an object file holds for each system. It is written by compiler/backend/llvm/emit.c. */
#pragma once

#include "runtime/program/description.h"

/* The host's mote_embedded is the start of one of these, if its stamp is this release's. */
struct embedded_system {
    mote_embedded plain;
    uint64_t key, layout_key;
    /* The form that takes over particles. Its description is null if it was too large to make. */
    const struct description *adopter;
    kernel_function *const *adopter_kernels; /* for the lowest level that `plain` has */
    uint64_t adopter_layout_key;
};

/* GNU ld links Windows' objects into ELF programs, and the reverse, though each calls functions in
 * its own way. Other linkers refuse what is not theirs. */
static inline bool is_for_this_platform(const mote_embedded *embedded)
{
#if defined(_WIN32) || defined(__CYGWIN__)
    return embedded->platform == PLATFORM_WINDOWS;
#else
    return embedded->platform != PLATFORM_WINDOWS;
#endif
}
