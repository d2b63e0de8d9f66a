/* Diagnostics about systems, their settings and their code. */
#pragma once

#define CODE_DIAGNOSTICS(X)                                                                       \
    X(WARNING_UNKNOWN_TYPE, MOTE_WARNING, "unknown-type",                                         \
      "there is no %s type '%s'; it is left out")                                                 \
    X(WARNING_UNKNOWN_SETTING, MOTE_WARNING, "unknown-setting", "%s has no setting '%s'")         \
    X(WARNING_UNKNOWN_RENDERER, MOTE_WARNING, "unknown-renderer", "there is no renderer '%s'")    \
    X(WARNING_UNKNOWN_EMITTER, MOTE_WARNING, "unknown-emitter",                                   \
      "no emitter is named '%s', so this one emits nothing")                                      \
    X(WARNING_UNKNOWN_CHOICE, MOTE_WARNING, "unknown-choice", "%s cannot be '%s'")                \
    X(WARNING_BLOCK_OUT_OF_PLACE, MOTE_WARNING, "misplaced-block",                                \
      "a '%s' block does not belong in %s; it is left out")                                       \
    X(WARNING_NO_BLOCK, MOTE_WARNING, "missing-block", "this %s has no block; it is left out")    \
    X(WARNING_NO_VALUE, MOTE_WARNING, "missing-value", "%s has no value")                         \
    X(WARNING_LETTER_CASE, MOTE_WARNING, "letter-case", "'%s' is taken to mean '%s'")             \
    X(WARNING_NUMBER_MISREAD, MOTE_WARNING, "bad-number", "'%s' is read as %s")                   \
    X(WARNING_NUMBER_COUNT, MOTE_WARNING, "value-count", "%s takes %s, not %u; it is read as %s") \
    X(WARNING_OUT_OF_RANGE, MOTE_WARNING, "out-of-range", "%s is outside %s to %s")               \
    X(WARNING_NOT_UNIT, MOTE_WARNING, "not-unit-length",                                          \
      "%s does not have length 1; it is normalised")                                              \
    X(WARNING_SETTING_RESET, MOTE_WARNING, "setting-reset", "'%s' resets '%s', written above it") \
    X(WARNING_IMAGE_MISSING, MOTE_WARNING, "missing-image", "cannot find the image '%s'")         \
    X(WARNING_IMAGE_DAMAGED, MOTE_WARNING, "damaged-image", "cannot use the image '%s': %s")      \
    X(ERROR_OUT_OF_PLACE, MOTE_ERROR, "misplaced", "%s cannot be used %s")                        \
    X(ERROR_DECLARED_TWICE, MOTE_ERROR, "declared-twice", "'%s' is already declared")             \
    X(ERROR_UNKNOWN_NAME, MOTE_ERROR, "unknown-name", "there is no %s '%s'")                      \
    X(ERROR_UNKNOWN_MEMBER, MOTE_ERROR, "unknown-member", "%s has no '%s'")                       \
    X(ERROR_TYPE_MISMATCH, MOTE_ERROR, "type-mismatch", "expected %s, but this is %s")            \
    X(ERROR_OPERANDS, MOTE_ERROR, "bad-operands", "'%s' cannot combine %s and %s")                \
    X(ERROR_ARGUMENT_COUNT, MOTE_ERROR, "argument-count", "%s takes %s, not %u")                  \
    X(ERROR_READ_ONLY, MOTE_ERROR, "read-only", "cannot assign to %s")                            \
    X(ERROR_NOT_CONSTANT, MOTE_ERROR, "not-constant", "%s must be a constant")                    \
    X(ERROR_NOT_UNIFORM, MOTE_ERROR, "not-uniform", "%s must be the same for all particles")      \
    X(ERROR_RECURSION, MOTE_ERROR, "recursion", "'%s' depends on itself")                         \
    X(ERROR_NO_RETURN, MOTE_ERROR, "missing-return", "%s can end without returning a value")      \
    X(ERROR_MALFORMED, MOTE_ERROR, "malformed", "%s")                                             \
    X(ERROR_PAST_LIMIT, MOTE_ERROR, "limit", "%s: the limit is %u")                               \
    X(ERROR_BACK_END, MOTE_ERROR, "back-end", "cannot make machine code: %s")
