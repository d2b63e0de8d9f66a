/* cmocka, and the assertions that it lacks. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

/* For a call to the system: fails with "cannot ACTION SUBJECT" and errno's text. */
#define require(condition, action, subject) ((condition) ? (void)0 : fail_to(action, subject))
_Noreturn void fail_to(const char *action, const char *subject);

/* Use this in place of cmocka's assert_float_equal, which passes a NaN or an infinity. */
#define assert_near(value, wanted, slack) check_near(value, wanted, slack, __FILE__, __LINE__)
void check_near(double value, double wanted, double slack, const char *file, int line);

/* On failure these show the whole text. */
#define assert_contains(text, part) check_contains(text, part, true, __FILE__, __LINE__)
#define assert_lacks(text, part) check_contains(text, part, false, __FILE__, __LINE__)
void check_contains(const char *text, const char *part, bool expected, const char *file, int line);

size_t count_lines(const char *text);
