/* The runtime's own sines and cosines. */
#include "runtime/draw/angle.h"
#include "tests/support/support.h"

#include <math.h>

static void angles_are_within_a_few_roundings_of_libms(void **state)
{
    (void)state;
    enum { PARTS = 100003 };
    for (int i = 0; i <= PARTS; i++) {
        const double turns = (double)i / PARTS;
        const struct angle angle = angle_of_turns(turns);
        assert_true(fabs(angle.cosine - cos(2 * M_PI * turns)) < 2e-15);
        assert_true(fabs(angle.sine - sin(2 * M_PI * turns)) < 2e-15);
    }
}

static void whole_quarters_are_exact(void **state)
{
    (void)state;
    static const struct angle quarters[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 0}};
    for (int i = 0; i <= 4; i++) {
        const struct angle angle = angle_of_turns(i / 4.0);
        assert_true(angle.cosine == quarters[i].cosine && angle.sine == quarters[i].sine);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(angles_are_within_a_few_roundings_of_libms),
        cmocka_unit_test(whole_quarters_are_exact),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
