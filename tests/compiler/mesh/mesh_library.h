/* A library that makes meshes, for one test at a time. */
#pragma once

#include "mote_compiler.h"
#include "tests/support/support.h"

#define MESH_TEST(test) cmocka_unit_test_setup_teardown(test, scratch_enter, mesh_library_leave)
int mesh_library_leave(void **state);

/* Replaces the test's library. Without this call it has no decoder, and uses the evaluator. */
mote_library *mesh_library_start(mote_library_desc desc);
mote_library *mesh_library(void);

/* Loads `script` and a system "T" with the param `body = mesh("NAME")`, in place of any earlier
 * ones. The first gives the mesh, and requires that there is no diagnostic. The second gives the
 * text of the diagnostics, and requires that there is an error. */
const mote_mesh *mesh_named(const char *name, const char *script);
const char *mesh_refusal(const char *name, const char *script);

/* Takes all the library's diagnostics. */
const char *mesh_diagnostics(void);

/* Negative if the mesh is inside out. */
double mesh_volume(const mote_mesh *mesh);
