#include "runtime/draw/angle.h"

#include "runtime/draw/viewpoint.h"

struct angle angle_of_turns(double turns)
{
    /* Within an eighth of a turn, higher terms of the two Taylor series are below a rounding. */
    enum { LAST_EVEN_POWER = 16 };
    const int quarters = (int)(4 * turns + 0.5);
    const double radians = RADIANS_IN_A_TURN * (turns - quarters / 4.0), square = radians * radians;
    struct angle angle = {1, 1};
    for (int power = LAST_EVEN_POWER; power > 0; power -= 2) {
        angle.cosine = 1 - angle.cosine * square / (power * (power - 1));
        angle.sine = 1 - angle.sine * square / (power * (power + 1));
    }
    angle.sine *= radians;
    for (int i = 0; i < quarters; i++)
        angle = (struct angle){-angle.sine, angle.cosine};
    return angle;
}
