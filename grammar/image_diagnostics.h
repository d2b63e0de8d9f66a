#pragma once

#define IMAGE_DIAGNOSTICS(X) \
    X(ERROR_IMAGE_EXCESS, MOTE_ERROR, "limit", "the image '%s' takes %s: the limit is %s")
