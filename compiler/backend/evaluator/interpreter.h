/* Runs bytecode. It is plain C, in loops of a fixed length that compilers turn into vector code. */
#pragma once

#include "compiler/backend/evaluator/bytecode.h"

/* `frame` has the bytecode's `frame_size`, and need not be initialised. */
typedef void interpreter_function(const struct instruction *code, struct kernel_call *call,
                                  scalar *frame);

/* The first runs on any CPU of this kind. */
interpreter_function interpret;
interpreter_function *fastest_interpreter(void);
