#pragma once

#define IMAGE_DIAGNOSTICS(X)
