/* The tests of the CMake package. They join installed_hosts_test, to share its installed copy. */
#pragma once

#include "tests/support/scratch.h"

void make_rebuilds_effects_when_it_must(void **state);
void ninja_rebuilds_effects_when_it_must(void **state);
void cmake_links_each_component_and_many_effects(void **state);
void cmake_says_what_is_wrong(void **state);
void cmake_chooses_the_target_of_a_cross_build(void **state);

#define CMAKE_TESTS                                                \
    SCRATCH_TEST(make_rebuilds_effects_when_it_must),              \
        SCRATCH_TEST(ninja_rebuilds_effects_when_it_must),         \
        SCRATCH_TEST(cmake_links_each_component_and_many_effects), \
        SCRATCH_TEST(cmake_says_what_is_wrong),                    \
        SCRATCH_TEST(cmake_chooses_the_target_of_a_cross_build)
