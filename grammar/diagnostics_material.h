/* Diagnostics about materials. None is an error: an effect is always drawn somehow. */
#pragma once

#define MATERIAL_DIAGNOSTICS(X)                                                                \
    X(WARNING_MATERIAL_MISSING, MOTE_WARNING, "missing-material",                              \
      "there is no material '%s'; drawing soft discs")                                         \
    X(WARNING_MATERIAL_EMPTY, MOTE_WARNING, "empty-material",                                  \
      "material '%s' has no pass; drawing soft discs")                                         \
    X(WARNING_MATERIAL_BROKEN, MOTE_WARNING, "broken-material",                                \
      "material '%s' cannot be read; drawing soft discs")                                      \
    X(WARNING_MATERIAL_ATTRIBUTE, MOTE_WARNING, "unknown-material-attribute",                  \
      "a %s has no attribute '%s'")                                                            \
    X(WARNING_MATERIAL_BLOCK, MOTE_WARNING, "unknown-material-block",                          \
      "a %s cannot hold a '%s' block")                                                         \
    X(WARNING_MATERIAL_VALUE, MOTE_WARNING, "bad-material-value",                              \
      "'%s' needs %s here; the line is ignored")                                               \
    X(WARNING_MATERIAL_SURPLUS, MOTE_WARNING, "bad-material-value",                            \
      "'%s' has too many values; the line is ignored")                                         \
    X(WARNING_MATERIAL_NUMBER, MOTE_WARNING, "bad-material-value", "'%s' is read as %s")       \
    X(WARNING_MATERIAL_UNSUPPORTED, MOTE_WARNING, "unsupported-material",                      \
      "'%s' is not supported; drawing without it")                                             \
    X(WARNING_MATERIAL_LIMIT, MOTE_WARNING, "material-limit", "only the first %d %s are used") \
    X(WARNING_MATERIAL_PROGRAM, MOTE_WARNING, "gpu-program",                                   \
      "GPU program '%s' cannot be run; drawing %s")
