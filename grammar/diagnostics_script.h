/* Diagnostics about files, syntax, imports, inheritance and variables. */
#pragma once

#define SCRIPT_DIAGNOSTICS(X)                                                                      \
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
    X(WARNING_OGRE_MISREADS, MOTE_WARNING, "ogre-misreads", "Ogre itself would misread %s")
