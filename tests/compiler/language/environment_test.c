/* The language in an environment that has no particle: a dial with a level and a tint. */
#include "tests/support/support.h"

#include "compiler/ir/copy.h"
#include "compiler/language/calls.h"
#include "compiler/language/cells.h"
#include "compiler/language/environment.h"
#include "compiler/workspace/loading.h"

struct variable {
    const char *name;
    enum type type;
    uint32_t cell;
    struct write_rule rule;
};

enum { LEVEL, TINT, CELL_COUNT = TINT + 4 };

static const struct variable variables[] = {
    {"level", TYPE_FLOAT, LEVEL, {.objection = "only a hand turns the dial"}},
    {"tint", TYPE_VEC4, TINT, {.coercion = COERCE_COLOUR}},
};

static const struct variable *find(struct lowering *lowering, const struct word *name)
{
    (void)lowering;
    for (size_t i = 0; i < COUNT_OF(variables); i++)
        if (word_is(name, variables[i].name))
            return &variables[i];
    return NULL;
}

static struct value read_variable(struct lowering *lowering, const struct variable *variable,
                                  const struct word *name, bool is_target)
{
    (void)name, (void)is_target;
    return read_cells(lowering, variable->type, variable->cell);
}

static struct write_rule rule_for(struct lowering *lowering, const struct variable *variable,
                                  enum operator_kind op)
{
    (void)lowering, (void)op;
    return variable->rule;
}

static void write_variable(struct lowering *lowering, const struct variable *variable,
                           const struct word *name, struct value value)
{
    (void)name;
    write_cells(lowering, variable->cell, value);
}

static void report_unknown(struct lowering *lowering, const struct word *name)
{
    REPORT(lowering, name->where, ERROR_UNKNOWN_NAME, "part of a dial", name->text);
}

static const struct context context = {.place = "on a dial", .hint = "a dial only shows a tint"};
static const struct environment environment = {.find = find,
                                               .read = read_variable,
                                               .rule_for = rule_for,
                                               .write = write_variable,
                                               .report_unknown = report_unknown,
                                               .read_qualified = refuse_qualified,
                                               .perform = refuse_statement};

static ir_value replace_input(struct ir_copier *copier, ir_value value)
{
    const float *level = copier->context;
    return ir_at(copier->from, value)->op == IR_INPUT ? ir_float(copier->to, *level) : 0;
}

/* Lowers the code with the level unknown, and gives the first error, or else the tint at `level`.
 */
static const char *show(const char *code, float level)
{
    struct arena arena = {0};
    struct diagnostics diagnostics = {.arena = &arena};
    struct workspace *workspace = workspace_create(&arena, &(mote_files){0});
    const struct path path = {"/dial.particle", "/dial.particle"};
    const char *text = scratch_format("const half = 0.5\nfunction show() {\n%s\n}\n"
                                      "particle_system Unused { }\n",
                                      code);
    workspace_add_text(workspace, path, text, strlen(text));
    assert_true(workspace_load(workspace, path, false, &diagnostics));
    const struct word name = {.text = "show", .where = workspace_system(workspace, 0)->where};
    struct compilation compilation = {
        .arena = &arena, .lasting = &arena, .diagnostics = &diagnostics, .workspace = workspace};

    struct lowering lowering = new_lowering(&compilation, &environment, name.where);
    begin_function(&lowering, "dial", &context, CELL_COUNT);
    set_cell(&lowering, LEVEL, ir_leaf(lowering.ir, IR_INPUT, IR_FLOAT, 0));
    write_cells(&lowering, TINT, zero_value(lowering.ir, TYPE_VEC4));
    lowering.draws.key = ir_unary(lowering.ir, IR_TO_BITS, get_cell(&lowering, LEVEL));
    check_function_alone(&lowering, workspace_find(workspace, DEFINITION_FUNCTION, &name));

    struct ir_copier copier = ir_copier(lowering.ir, ir_create(&arena, ""), replace_input, &level);
    float tint[4];
    for (uint32_t i = 0; i < 4; i++) {
        const ir_value folded = ir_copy_expression(&copier, get_cell(&lowering, TINT + i));
        assert_true(ir_is_constant(copier.to, folded));
        tint[i] = ir_at(copier.to, folded)->immediate.real;
    }
    const struct diagnostic *first = diagnostics.list.items;
    const char *shown =
        first ? scratch_format("%s (%s)", first->message, first->hint ? first->hint : "")
              : scratch_format("%g %g %g %g", tint[0], tint[1], tint[2], tint[3]);
    arena_free(&arena);
    return shown;
}

static void expressions_read_the_environment_and_call_the_prelude(void **state)
{
    (void)state;
    const char *code = "tint = vec4(level * 2 + half, length(vec2(level, 4)), "
                       "curve(level, 0: 0, 4: 1), level > 1 ? 7 : 8)";
    assert_string_equal(show(code, 3), "6.5 5 0.75 7");
    assert_string_equal(show(code, 0), "0.5 4 0 8");
}

static void statements_write_it_as_its_rules_allow(void **state)
{
    (void)state;
    const char *code = "tint = vec3(level)\nif level > 1 { return }\ntint.gb += vec2(1, 2)";
    assert_string_equal(show(code, 2), "2 2 2 1");
    assert_string_equal(show(code, 1), "1 2 3 1");
    assert_string_equal(show("level = 1", 0),
                        "cannot assign to 'level' (only a hand turns the dial)");
}

static void its_key_decides_the_random_numbers(void **state)
{
    (void)state;
    const char *code = "tint.r = random()";
    assert_string_equal(show(code, 1), show(code, 1));
    assert_string_not_equal(show(code, 1), show(code, 2));
}

static void a_particles_names_and_actions_mean_nothing_there(void **state)
{
    (void)state;
    assert_contains(show("tint.rgb = position", 0), "there is no part of a dial 'position'");
    assert_contains(show("tint.r = dt", 0), "there is no part of a dial 'dt'");
    assert_string_equal(show("kill", 0),
                        "'kill' cannot be used on a dial (a dial only shows a tint)");
    assert_contains(show("tint = parent.colour", 0), "'parent' cannot be used on a dial");
    assert_contains(show("for other in neighbours(1) { }", 0),
                    "'neighbours' cannot be used on a dial");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(expressions_read_the_environment_and_call_the_prelude),
        SCRATCH_TEST(statements_write_it_as_its_rules_allow),
        SCRATCH_TEST(its_key_decides_the_random_numbers),
        SCRATCH_TEST(a_particles_names_and_actions_mean_nothing_there),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
