#include "tests/language/cases.h"
#include "tests/support/gpu.h"

int main(int argument_count, char **arguments)
{
    return run_language_cases(argument_count > 1 ? arguments[1] : NULL, test_device(DEVICE_PLAIN));
}
