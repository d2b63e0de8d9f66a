/* What nearly every test needs. Everything in this folder fails the test where it cannot do as
 * asked. */
#pragma once

#include "tests/support/assertions.h"
#include "tests/support/scratch.h"
#include "tests/support/shell.h"
