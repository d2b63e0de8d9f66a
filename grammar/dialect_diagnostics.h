#pragma once

#define DIALECT_DIAGNOSTICS(X)                                                                     \
    /* Ogre-next, and files that are not read. */                                                  \
    X(NOTE_SYSTEM_HIDDEN, MOTE_NOTE, "duplicate",                                                  \
      "'%s' is left out, as another script has a system of that name")                             \
    X(WARNING_SYSTEM_LEFT_OUT, MOTE_WARNING, "left-out", "'%s' has errors, and is left out")       \
    X(WARNING_DATABLOCK_TYPE, MOTE_WARNING, "unsupported-material",                                \
      "'%s' datablocks are not supported; drawing '%s' unlit")                                     \
    X(NOTE_DATABLOCK_UNTYPED, MOTE_NOTE, "bad-material-value",                                     \
      "datablock '%s' has no type; drawing it unlit")                                              \
    X(NOTE_DATABLOCK_ERROR, MOTE_NOTE, "broken-material", "%s")                                    \
    X(NOTE_APPROXIMATED, MOTE_NOTE, "approximated", "'%s' is approximated by %s")                  \
    X(WARNING_PARTICLE_UNIVERSE, MOTE_WARNING, "other-dialect",                                    \
      "this is a Particle Universe script, whose systems are not read")                            \
    X(NOTE_PARTICLE_UNIVERSE, MOTE_NOTE, "other-dialect",                                          \
      "this looks like a Particle Universe script, and that language is not read")                 \
    X(ERROR_ARCHIVE, MOTE_ERROR, "archive", "this is a zip archive, not a script")                 \
    X(WARNING_ARCHIVE, MOTE_WARNING, "archive", "this is a zip archive, whose files are not read") \
    X(NOTE_ARCHIVE, MOTE_NOTE, "archive", "this is a zip archive, whose files are not read")
