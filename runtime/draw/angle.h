/* Sines and cosines with the same bits everywhere, which those of libm do not have. */
#pragma once

struct angle {
    double cosine, sine;
};

/* `turns` is from 0 to 1. Whole quarters are exact. */
struct angle angle_of_turns(double turns);
