#include "tests/language/cases.h"

int main(int argument_count, char **arguments)
{
    return run_language_cases(argument_count > 1 ? arguments[1] : NULL, NULL);
}
