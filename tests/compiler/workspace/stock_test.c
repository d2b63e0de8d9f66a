/* The prelude's files are parsed only when a name in the build's index of them is asked for. */
#include "compiler/prelude/prelude.h"
#include "compiler/workspace/stock.h"
#include "tests/support/support.h"

static void every_definition_is_found_and_no_file_has_a_problem(void **state)
{
    (void)state;
    struct arena arena = {0};
    const struct stock stock = stock_create(&arena);
    const struct script *script;
    size_t count = 0;
    for (size_t i = 0; (script = stock_script(&stock, i)); i++) {
        assert_int_equal(script->tree.diagnostics.list.count, 0);
        for (uint32_t k = 0; k < script->definition_list.count; k++, count++) {
            const struct definition *definition = script->definition_list.items[k];
            if (stock_find(&stock, definition->kind, definition->name) != definition)
                fail_msg("'%s' is not indexed, or is defined twice", definition->name);
        }
    }
    assert_int_equal(count, prelude_name_count);
    arena_free(&arena);
}

static void only_the_file_that_is_needed_is_parsed(void **state)
{
    (void)state;
    struct arena arena = {0};
    const struct stock stock = stock_create(&arena);
    assert_non_null(stock_find(&stock, DEFINITION_CONST, "pi"));
    assert_null(stock_find(&stock, DEFINITION_CONST, "pie"));
    size_t parsed = 0;
    for (size_t i = 0; i < prelude_file_count; i++)
        parsed += stock.scripts[i] != NULL;
    assert_int_equal(parsed, 1);
    arena_free(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_definition_is_found_and_no_file_has_a_problem),
        cmocka_unit_test(only_the_file_that_is_needed_is_parsed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
