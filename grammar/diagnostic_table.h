/* Every error, warning and note. Each entry is X(NAME, severity, "id", "printf format"). */
#pragma once

#define DIAGNOSTICS(X)                                                                             \
    /* Files, syntax, imports, inheritance and variables. */                                       \
    X(NOTE_TOO_MANY, MOTE_NOTE, "too-many-diagnostics", "further notes are left out")              \
    X(WARNING_TOO_MANY, MOTE_WARNING, "too-many-diagnostics", "further warnings are left out")     \
    X(ERROR_TOO_MANY, MOTE_ERROR, "too-many-diagnostics", "further errors are left out")           \
    X(ERROR_SYNTAX, MOTE_ERROR, "syntax", "%s")                                                    \
    X(ERROR_NOT_TEXT, MOTE_ERROR, "encoding", "this is not a text file: it holds zero bytes")      \
    X(WARNING_ESCAPE_CODES, MOTE_WARNING, "encoding", "this file holds a terminal's escape codes") \
    X(ERROR_NESTING, MOTE_ERROR, "nesting-limit", "%s more than %d deep")                          \
    X(ERROR_SCRIPT_SIZE, MOTE_ERROR, "size-limit", "this script has too many parts")               \
    X(WARNING_UNCLOSED_BLOCK, MOTE_WARNING, "missing-brace", "this '{' is never closed")           \
    X(WARNING_SURPLUS_BRACE, MOTE_WARNING, "surplus-brace", "this '}' closes nothing")             \
    X(WARNING_UNCLOSED_QUOTE, MOTE_WARNING, "missing-quote", "this quote is never closed")         \
    X(WARNING_UNCLOSED_COMMENT, MOTE_WARNING, "unclosed-comment", "this comment is never closed")  \
    X(WARNING_HEADLESS_BLOCK, MOTE_WARNING, "headless-block",                                      \
      "this block has no heading, and is skipped")                                                 \
    X(WARNING_COLON, MOTE_WARNING, "stray-colon", "what follows a colon is ignored here")          \
    X(ERROR_UNREADABLE, MOTE_ERROR, "unreadable", "cannot be read: %s")                            \
    X(WARNING_NO_SCRIPTS, MOTE_WARNING, "no-scripts",                                              \
      "there is no .particle file in or below this folder")                                        \
    X(WARNING_SEARCH_LIMIT, MOTE_WARNING, "search-limit",                                          \
      "the search stops at '%s', as there are too many %s")                                        \
    X(WARNING_STRAY_LINE, MOTE_WARNING, "stray-line", "'%s' means nothing here, and is skipped")   \
    X(ERROR_STRAY_CODE, MOTE_ERROR, "stray-code", "this must be inside a system or a type")        \
    X(WARNING_ODD_HEADING, MOTE_WARNING, "odd-heading",                                            \
      "'%s' is no kind of block, so this whole line names a system")                               \
    X(NOTE_FOREIGN_FUNCTION, MOTE_NOTE, "odd-heading",                                             \
      "'%s' begins no function, so this whole line names a system")                                \
    X(WARNING_NAMELESS, MOTE_WARNING, "missing-name", "this %s has no name, and is skipped")       \
    X(WARNING_EXTRA_NAME, MOTE_WARNING, "extra-words",                                             \
      "the %s is '%s', and the other words are ignored")                                           \
    X(WARNING_DUPLICATE_NAME, MOTE_WARNING, "duplicate",                                           \
      "'%s' is defined again, and the first one stays")                                            \
    X(WARNING_MISSING_IMPORT, MOTE_WARNING, "missing-import", "cannot import from '%s': %s")       \
    X(WARNING_NOT_IMPORTED, MOTE_WARNING, "missing-import", "'%s' does not define '%s'")           \
    X(ERROR_IMPORT_CYCLE, MOTE_ERROR, "import-cycle", "these imports form a cycle, through '%s'")  \
    X(ERROR_IMPORT_COUNT, MOTE_ERROR, "size-limit", "a script can have at most %d imports")        \
    X(WARNING_MISSING_PARENT, MOTE_WARNING, "missing-parent", "there is no '%s' to inherit from")  \
    X(ERROR_PARENT_CYCLE, MOTE_ERROR, "parent-cycle",                                              \
      "these parents form a cycle: '%s' inherits from itself")                                     \
    X(WARNING_PAIRED_BY_PLACE, MOTE_WARNING, "paired-by-place",                                    \
      "this %s %s takes the place, and the settings, of the parent's %s")                          \
    X(WARNING_MISSING_VARIABLE, MOTE_WARNING, "missing-variable", "'%s' is never set")             \
    X(ERROR_VARIABLE_CYCLE, MOTE_ERROR, "variable-cycle",                                          \
      "these variables form a cycle: '%s' holds itself")                                           \
    X(ERROR_EXPANSION_SIZE, MOTE_ERROR, "size-limit",                                              \
      "'%s' has more than %d parts, with its parents and variables")                               \
    X(ERROR_NO_SUCH_SYSTEM, MOTE_ERROR, "unknown-system", "there is no system '%s'")               \
    X(ERROR_NO_SYSTEMS, MOTE_ERROR, "unknown-system", "no particle_system is defined")             \
    X(ERROR_LATE_EXPOSURE, MOTE_ERROR, "late-exposure",                                            \
      "'%s' is compiled already, so '%s' cannot be exposed")                                       \
    X(WARNING_OLD_VERSION_STAYS, MOTE_WARNING, "not-reloaded",                                     \
      "'%s' goes on as it was, because %s")                                                        \
    X(WARNING_OGRE_MISREADS, MOTE_WARNING, "ogre-misreads", "Ogre itself would misread %s")        \
    /* Materials. None is an error: an effect is always drawn somehow. */                          \
    X(WARNING_MATERIAL_MISSING, MOTE_WARNING, "missing-material",                                  \
      "there is no material '%s'; drawing soft discs")                                             \
    X(WARNING_MATERIAL_EMPTY, MOTE_WARNING, "empty-material",                                      \
      "material '%s' has no pass; drawing soft discs")                                             \
    X(WARNING_MATERIAL_BROKEN, MOTE_WARNING, "broken-material",                                    \
      "material '%s' cannot be read; drawing soft discs")                                          \
    X(WARNING_MATERIAL_ATTRIBUTE, MOTE_WARNING, "unknown-material-attribute",                      \
      "a %s has no attribute '%s'")                                                                \
    X(WARNING_MATERIAL_BLOCK, MOTE_WARNING, "unknown-material-block",                              \
      "a %s cannot hold a '%s' block")                                                             \
    X(WARNING_MATERIAL_VALUE, MOTE_WARNING, "bad-material-value",                                  \
      "'%s' needs %s here; the line is ignored")                                                   \
    X(WARNING_MATERIAL_SURPLUS, MOTE_WARNING, "bad-material-value",                                \
      "'%s' has too many values; the line is ignored")                                             \
    X(WARNING_MATERIAL_NUMBER, MOTE_WARNING, "bad-material-value", "'%s' is read as %s")           \
    X(WARNING_MATERIAL_UNSUPPORTED, MOTE_WARNING, "unsupported-material",                          \
      "'%s' is not supported; drawing without it")                                                 \
    X(WARNING_MATERIAL_LIMIT, MOTE_WARNING, "material-limit", "only the first %d %s are used")     \
    X(WARNING_MATERIAL_PROGRAM, MOTE_WARNING, "gpu-program",                                       \
      "GPU program '%s' cannot be run; drawing %s")                                                \
    /* Ogre-next, and files that are not read. */                                                  \
    X(NOTE_SYSTEM_HIDDEN, MOTE_NOTE, "duplicate",                                                  \
      "'%s' is left out, as another script has a system of that name")                             \
    X(WARNING_SYSTEM_LEFT_OUT, MOTE_WARNING, "left-out", "'%s' has errors, and is left out")       \
    X(WARNING_STAYS_ON_CPU, MOTE_WARNING, "cpu-only", "'%s' will stay on the CPU: %s")             \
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
    X(NOTE_ARCHIVE, MOTE_NOTE, "archive", "this is a zip archive, whose files are not read")       \
    /* Systems, their settings and their code. */                                                  \
    X(WARNING_UNKNOWN_TYPE, MOTE_WARNING, "unknown-type",                                          \
      "there is no %s type '%s'; it is left out")                                                  \
    X(WARNING_UNKNOWN_SETTING, MOTE_WARNING, "unknown-setting", "%s has no setting '%s'")          \
    X(WARNING_UNKNOWN_RENDERER, MOTE_WARNING, "unknown-renderer", "there is no renderer '%s'")     \
    X(WARNING_NO_MESH, MOTE_WARNING, "missing-value",                                              \
      "this system does not say which mesh to draw")                                               \
    X(WARNING_UNKNOWN_EMITTER, MOTE_WARNING, "unknown-emitter",                                    \
      "no emitter is named '%s', so this one emits nothing")                                       \
    X(WARNING_UNKNOWN_CHOICE, MOTE_WARNING, "unknown-choice", "%s cannot be '%s'")                 \
    X(WARNING_EYE_AT_TARGET, MOTE_WARNING, "unknown-choice", "the eye is at its target")           \
    X(WARNING_BLOCK_OUT_OF_PLACE, MOTE_WARNING, "misplaced-block",                                 \
      "a '%s' block does not belong in %s; it is left out")                                        \
    X(WARNING_NO_BLOCK, MOTE_WARNING, "missing-block", "this %s has no block; it is left out")     \
    X(WARNING_NO_VALUE, MOTE_WARNING, "missing-value", "%s has no value")                          \
    X(WARNING_LETTER_CASE, MOTE_WARNING, "letter-case", "'%s' is taken to mean '%s'")              \
    X(WARNING_NUMBER_MISREAD, MOTE_WARNING, "bad-number", "'%s' is read as %s")                    \
    X(WARNING_NUMBER_COUNT, MOTE_WARNING, "value-count", "%s takes %s, not %u; it is read as %s")  \
    X(WARNING_OUT_OF_RANGE, MOTE_WARNING, "out-of-range", "%s is outside %s to %s")                \
    X(WARNING_NOT_UNIT, MOTE_WARNING, "not-unit-length",                                           \
      "%s does not have length 1; it is normalised")                                               \
    X(WARNING_SETTING_RESET, MOTE_WARNING, "setting-reset", "'%s' resets '%s', written above it")  \
    X(WARNING_IMAGE_MISSING, MOTE_WARNING, "missing-image", "cannot find the image '%s'")          \
    X(WARNING_IMAGE_DAMAGED, MOTE_WARNING, "damaged-image", "cannot use the image '%s': %s")       \
    X(ERROR_ASSET_EXCESS, MOTE_ERROR, "limit", "the %s '%s' takes %s: the limit is %s")            \
    X(ERROR_MESH_MISSING, MOTE_ERROR, "missing-mesh", "cannot find the mesh '%s'")                 \
    X(ERROR_MESH_DAMAGED, MOTE_ERROR, "damaged-mesh", "cannot use the mesh '%s': %s")              \
    X(ERROR_OUT_OF_PLACE, MOTE_ERROR, "misplaced", "%s cannot be used %s")                         \
    X(ERROR_DECLARED_TWICE, MOTE_ERROR, "declared-twice", "'%s' is already declared")              \
    X(ERROR_UNKNOWN_NAME, MOTE_ERROR, "unknown-name", "there is no %s '%s'")                       \
    X(ERROR_UNKNOWN_MEMBER, MOTE_ERROR, "unknown-member", "%s has no '%s'")                        \
    X(ERROR_TYPE_MISMATCH, MOTE_ERROR, "type-mismatch", "expected %s, but this is %s")             \
    X(ERROR_OPERANDS, MOTE_ERROR, "bad-operands", "'%s' cannot combine %s and %s")                 \
    X(ERROR_ARGUMENT_COUNT, MOTE_ERROR, "argument-count", "%s takes %s, not %u")                   \
    X(ERROR_READ_ONLY, MOTE_ERROR, "read-only", "cannot assign to %s")                             \
    X(ERROR_NOT_CONSTANT, MOTE_ERROR, "not-constant", "%s must be a constant")                     \
    X(ERROR_NOT_UNIFORM, MOTE_ERROR, "not-uniform", "%s must be the same for all particles")       \
    X(ERROR_RECURSION, MOTE_ERROR, "recursion", "'%s' depends on itself")                          \
    X(ERROR_PLAY_CYCLE, MOTE_ERROR, "play-cycle",                                                  \
      "this closes a cycle, in which '%s' would play itself")                                      \
    X(ERROR_NO_RETURN, MOTE_ERROR, "missing-return", "%s can end without returning a value")       \
    X(ERROR_MALFORMED, MOTE_ERROR, "malformed", "%s")                                              \
    X(ERROR_PAST_LIMIT, MOTE_ERROR, "limit", "%s: the limit is %u")                                \
    X(ERROR_BACK_END, MOTE_ERROR, "back-end", "cannot make machine code: %s")                      \
    /* Advice on systems that are valid. */                                                        \
    X(NOTE_LIT_COLOUR, MOTE_NOTE, "lit-colour", "material '%s' is lit, so this %s is ignored")     \
    X(NOTE_NOT_DRAWN, MOTE_NOTE, "not-drawn", "this system's particles do not show their %s")      \
    X(NOTE_STARVED_RATE, MOTE_NOTE, "default-quota",                                               \
      "'%s' asks for more %s than the default %s of %u allows")
