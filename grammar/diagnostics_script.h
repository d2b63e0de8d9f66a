/* Diagnostics about files, syntax, imports, inheritance and variables. */
#ifndef MOTE_DIAGNOSTICS_SCRIPT_H
#define MOTE_DIAGNOSTICS_SCRIPT_H

#define SCRIPT_DIAGNOSTICS(X)                                                                     \
    X(WARNING_TOO_MANY, MOTE_WARNING, "too-many-diagnostics", "further warnings are left out")    \
    X(ERROR_TOO_MANY, MOTE_ERROR, "too-many-diagnostics", "further errors are left out")          \
    X(ERROR_SYNTAX, MOTE_ERROR, "syntax", "%s")                                                   \
    X(ERROR_NOT_TEXT, MOTE_ERROR, "encoding", "this is not a text file: it holds zero bytes")     \
    X(ERROR_NESTING, MOTE_ERROR, "nesting-limit", "%s more than %d deep")                         \
    X(ERROR_SCRIPT_SIZE, MOTE_ERROR, "size-limit", "this script has too many parts")              \
    X(WARNING_UNCLOSED_BLOCK, MOTE_WARNING, "missing-brace", "this '{' is never closed")          \
    X(WARNING_SURPLUS_BRACE, MOTE_WARNING, "surplus-brace", "this '}' closes nothing")            \
    X(WARNING_UNCLOSED_QUOTE, MOTE_WARNING, "missing-quote", "this quote is never closed")        \
    X(WARNING_UNCLOSED_COMMENT, MOTE_WARNING, "unclosed-comment", "this comment is never closed") \
    X(WARNING_HEADLESS_BLOCK, MOTE_WARNING, "headless-block",                                     \
      "this block has no heading, and is skipped")                                                \
    X(WARNING_COLON, MOTE_WARNING, "stray-colon", "what follows a colon is ignored here")         \
    X(WARNING_OGRE_MISREADS, MOTE_WARNING, "ogre-misreads", "Ogre itself would misread %s")

#endif
