/* The quads' code for any CPU. */
#define WRITE_QUADS write_quads_baseline
#include "runtime/quads/shapes.h"
