/* Runs bytecode. It is plain C, in loops of a fixed length that compilers turn into vector code. */
#pragma once

#include "compiler/backend/evaluator/bytecode.h"

/* `frame` has the bytecode's `frame_size`, and need not be initialised. */
typedef void interpreter_function(const struct instruction *code, struct kernel_call *call,
                                  scalar *frame);

/* Runs on any CPU of this architecture. */
interpreter_function interpret;

/* The same, with the widest vectors that this CPU has. */
interpreter_function *fastest_interpreter(void);
