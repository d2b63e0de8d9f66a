#pragma once

#define DIALECT_DIAGNOSTICS(X)
