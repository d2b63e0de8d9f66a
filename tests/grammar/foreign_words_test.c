/* Each foreign word gets its hint, and what the hint says to write compiles. The other places where
 * such words may stand are in tests/language/foreign.particle. */
#include "grammar/foreign_words.h"
#include "tests/support/support.h"

/* What the spellings call their arguments. */
#define LOCALS                                                                             \
    "let a = 1; let b = 2; let t = 0.5; let x = 3; let y = 4; let low = 0; let high = 1\n" \
    "let v = vec3(1); let w = vec3(2); let axis = vec3(0, 1, 0); let degrees = 90\n"       \
    "let hue = 0; let saturation = 1; let value = 1; let uv = vec2(0); let place = vec2(0)\n"

static const char *take_all(mote_library *library, const char *script)
{
    const char *said = "";
    mote_library_load_text(library, "a.particle", script, strlen(script));
    mote_library_check(library, NULL);
    for (const mote_diagnostic *next; (next = mote_library_next_diagnostic(library));)
        said = scratch_format("%s%s", said, next->text);
    return said;
}

static const char *in_handler(const char *event, const char *code)
{
    return scratch_format("image picture { pixel = vec4(1) }\n"
                          "particle_system Impact { }\n"
                          "particle_system T { on %s {\n" LOCALS "%s\n} }\n",
                          event, code);
}

static const char *script_with(enum foreign_word_kind kind, const char *text)
{
    if (kind == FOREIGN_TYPE)
        return scratch_format("function f(%s x) { }\n", text);
    if (kind == FOREIGN_IMAGE_NAME)
        return scratch_format("image I\n{\nlet made = %s\npixel = vec4(1)\n}\n", text);
    if (kind == FOREIGN_CONSTANT)
        return scratch_format("const made = %s\n", text);
    const bool is_drawing = kind == FOREIGN_SHADER_NAME || strcmp(text, "discard") == 0;
    return in_handler(is_drawing ? "pixel" : "spawn",
                      kind == FOREIGN_STATEMENT ? text : scratch_format("let made = %s", text));
}

static void every_spelling_compiles(void **state)
{
    (void)state;
    mote_library *library = mote_library_create(&(mote_library_desc){.cpu = "evaluator"});
    for (const struct foreign_word *word = foreign_words; word->kind; word++)
        assert_string_equal(take_all(library, script_with(word->kind, word->spelling)), "");
    mote_library_destroy(library);
}

static const char *use_of(enum foreign_word_kind kind, const char *name)
{
    if (kind == FOREIGN_MEMBER)
        return scratch_format("v.%s", name);
    if (kind == FOREIGN_FUNCTION || kind == FOREIGN_STATEMENT)
        return scratch_format(strchr(name, '.') ? "%s(x)" : "Mathf.%s(x)", name);
    if (kind == FOREIGN_TYPE || strchr(name, '.'))
        return name;
    return scratch_format("Engine.%s", name);
}

/* No entry is hidden by an earlier one, or by some other hint. */
static void every_word_gets_its_own_hint(void **state)
{
    (void)state;
    mote_library *library = mote_library_create(&(mote_library_desc){.cpu = "evaluator"});
    for (const struct foreign_word *word = foreign_words; word->kind; word++) {
        for (const char *rest = word->words; *rest; rest += *rest == ' ') {
            const char *name = scratch_format("%.*s", (int)strcspn(rest, " "), rest);
            rest += strlen(name);
            if (word->kind != FOREIGN_TYPE || strcmp(name, word->spelling) != 0)
                assert_contains(
                    take_all(library, script_with(word->kind, use_of(word->kind, name))),
                    scratch_format("'%s'", word->spelling));
        }
    }
    mote_library_destroy(library);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(every_spelling_compiles),
        SCRATCH_TEST(every_word_gets_its_own_hint),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
