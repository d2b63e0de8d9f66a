/* Syntax trees and diagnostics as short texts, for tests to compare. */
#pragma once

#include "compiler/workspace/loading.h"
#include "tests/support/support.h"

/* Like SCRATCH_TEST, with an arena that is freed afterwards. */
#define OUTLINE_TEST(test) cmocka_unit_test_setup_teardown(test, scratch_enter, outline_leave)
int outline_leave(void **state);
struct arena *outline_arena(void);

/* Builds de_DE in the scratch folder, and uses it until the test ends. False if its sources are not
 * installed. */
bool enter_german_locale(void);

/* "quota 5; emitter Point {angle 1}; on update {x = (a + 1)}" */
const char *outline_items(item_array items);

/* "2:5 syntax; 9:1 missing-brace" */
const char *outline_diagnostics(const struct diagnostics *diagnostics);
/* As a terminal would show them. */
const char *full_diagnostics(const struct diagnostics *diagnostics);

struct loaded {
    struct workspace *workspace;
    struct diagnostics *diagnostics;
};

/* Loads a path, after adding a search path if there is one. */
struct loaded load_path(const char *path, const char *search_path);
/* Writes "main.particle", and loads it. */
struct loaded load_script(const char *text);

/* "A, B" */
const char *outline_systems(struct loaded loaded);

/* A name as if it were written in that system. */
struct word name_in(struct loaded loaded, const char *system, const char *name);
