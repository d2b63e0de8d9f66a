/* The formatter's style, and what it must never change. */
#include "compiler/tools/format/format.h"
#include "grammar/tokens.h"
#include "tests/compiler/tools/format/format_target.h"
#include "tests/fuzz/generator.h"
#include "tests/support/outline.h"
#include "tests/support/random.h"

static struct formatted format_bytes(const void *bytes, size_t size)
{
    const char *fault = fuzz_format(bytes, size);
    if (fault)
        fail_msg("%s:\n%.*s", fault, (int)size, (const char *)bytes);
    return format_script(outline_arena(), "a.particle", bytes, size);
}

static const char *format(const char *text)
{
    const struct formatted result = format_bytes(text, strlen(text));
    if (!result.bytes)
        fail_msg("%s", result.errors.items[0].text);
    return result.bytes;
}

static const char *refusal(const char *text)
{
    const struct formatted result = format_bytes(text, strlen(text));
    assert_null(result.bytes);
    return result.errors.items[0].text;
}

#define assert_formats(text, wanted) assert_string_equal(format(text), wanted)
#define assert_stays(text) assert_formats(text, text)

/* ---- Style --------------------------------------------------------------------------------- */

static void a_tall_block_has_its_braces_on_their_own_lines(void **state)
{
    (void)state;
    assert_formats("particle_system A:B{\n\temitter Point{angle 1\n}affector X{}  affector Y{a 1}}",
                   "particle_system A : B\n"
                   "{\n"
                   "    emitter Point\n"
                   "    {\n"
                   "        angle 1\n"
                   "    }\n"
                   "    affector X { }\n"
                   "    affector Y { a 1 }\n"
                   "}\n");
    assert_formats("function f(){if a{\nb=1}else if c{d=1;e=2}else{f=1}\nif a{b=1}g=1}",
                   "function f()\n"
                   "{\n"
                   "    if a\n"
                   "    {\n"
                   "        b = 1\n"
                   "    }\n"
                   "    else if c { d = 1; e = 2 } else { f = 1 }\n"
                   "    if a { b = 1 }\n"
                   "    g = 1\n"
                   "}\n");
    assert_stays("material M { technique { pass { lighting off } pass { } } }\n");
}

static void blank_lines_shrink_to_one_and_leave_the_braces(void **state)
{
    (void)state;
    assert_formats("\n\nimage A \n\n{\n\n\n  size 1 1\t\n \n\n  pixel = 1\n\n}\n\n\n",
                   "image A\n{\n    size 1 1\n\n    pixel = 1\n}\n");
    assert_formats("", "");
    assert_formats(" \n\n", "");
}

static void code_is_spaced_by_what_each_token_does(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"x=- a*( b-1 )-( c )- - d", "x = -a * (b - 1) - (c) - -d"},
        {"x += f ( 1 ,+2 , ) . y [ 0 ]%3", "x += f(1, +2,).y[0] % 3"},
        {"x=a>1 and not(b)?curve(t,0 :a?1:2,1 :-1):-2",
         "x = a > 1 and not (b) ? curve(t, 0: a ? 1 : 2, 1: -1) : -2"},
        {"for i in -1 .. n-1{return(i)}", "for i in -1..n - 1 { return (i) }"},
        {"emit Fx/a-b(n)at -p towards(q)", "emit Fx/a-b (n) at -p towards (q)"},
        {"play Hit (a=1) ;signal s (1);notify n (2)", "play Hit(a = 1); signal s(1); notify n(2)"},
        {"x = + +1 + 1 .x; for i in 1. .. 2 {}", "x = + +1 + 1 .x; for i in 1. ..2 { }"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_formats(scratch_format("function f ( int n ){%s}", cases[i][0]),
                       scratch_format("function f(int n) { %s }\n", cases[i][1]));
    assert_formats("emitter_type T{\nsetting  a=1-2 range - 1 + 1\non age(1) ,every 5 %{}\n"
                   "on signal s (int a)pick(2)where -a>0{}\n}",
                   "emitter_type T\n{\n"
                   "    setting a = 1 - 2 range -1 +1\n"
                   "    on age (1), every 5% { }\n"
                   "    on signal s(int a) pick (2) where -a > 0 { }\n}\n");
}

static void a_continued_line_starts_under_its_value_or_bracket(void **state)
{
    (void)state;
    assert_formats("function f()\n{\nlet a = b +\nc * g(1,\n// why\n2)\nx =\nh(\n1,\n)\n"
                   "if a and\nb { return a or\nb }\n}",
                   "function f()\n"
                   "{\n"
                   "    let a = b +\n"
                   "            c * g(1,\n"
                   "                  // why\n"
                   "                  2)\n"
                   "    x =\n"
                   "        h(\n"
                   "            1,\n"
                   "        )\n"
                   "    if a and\n"
                   "       b\n"
                   "    {\n"
                   "        return a or\n"
                   "               b\n"
                   "    }\n"
                   "}\n");
}

static void values_line_up_until_a_blank_line_or_a_block(void **state)
{
    (void)state;
    assert_formats("set $a 1\nset $long 2\nparticle_system A\n{\nquota 1\n// why\nmaterial M\n"
                   "particle_width   = 2\nsorted   true\n\nblend   add\nemitter Point\n{\n}\n"
                   "n\xc3\xa9 1  2\nmesh M\n}",
                   "set $a    1\n"
                   "set $long 2\n"
                   "particle_system A\n"
                   "{\n"
                   "    quota    1\n"
                   "    // why\n"
                   "    material M\n"
                   "    particle_width = 2\n"
                   "    sorted   true\n"
                   "\n"
                   "    blend add\n"
                   "    emitter Point\n"
                   "    {\n"
                   "    }\n"
                   "    n\xc3\xa9   1 2\n"
                   "    mesh M\n"
                   "}\n");
}

static void trailing_comments_line_up_but_for_those_of_long_lines(void **state)
{
    (void)state;
    assert_formats("const a = 1 // one\n"
                   "            // and more\n"
                   "const b = f(1000000000, 2000000000, 3000000000) // long\n"
                   "const cdefg = 2// two  \n"
                   "  // alone\n"
                   "const h = 3 /* three */\n",
                   "const a = 1         // one\n"
                   "                    // and more\n"
                   "const b = f(1000000000, 2000000000, 3000000000)     // long\n"
                   "const cdefg = 2     // two\n"
                   "// alone\n"
                   "const h = 3     /* three */\n");
}

static void comments_stay_between_the_same_tokens(void **state)
{
    (void)state;
    assert_formats("image A//B // a\n//b\n{// c\n/* d\n\t e */size/* 1 /*f*/ 2\n"
                   "pixel=g(/*h*/1/*i*/,2)\n//j\n}/*k*/ image B{}//l",
                   "image A//B  // a\n"
                   "//b\n"
                   "{   // c\n"
                   "    /* d\n\t e */ size/* 1 /*f*/ 2\n"
                   "    pixel = g(/*h*/ 1 /*i*/, 2)\n"
                   "    //j\n"
                   "}               /*k*/\n"
                   "image B { }     //l\n");
}

/* ---- Meaning ------------------------------------------------------------------------------- */

static void spaces_that_are_part_of_a_name_are_kept(void **state)
{
    (void)state;
    assert_formats("Old  Style\tName{\n}\nFx:Old  One {}\nFire:  Base {}\nimage  A  {}",
                   "Old  Style\tName\n{\n}\nFx:Old  One { }\nFire : Base { }\nimage A { }\n");
    assert_stays("material \"a  b\"\n{\n    texture c:d.png \"e  \\\" f\n  g\"\n}\n");
}

static void lookalike_spaces_become_spaces_and_other_characters_stay(void **state)
{
    (void)state;
    assert_formats("const\xc2\xa0x\xe2\x80\x83=\f\xe2\x88\x92 1\xe2\x88\x92y // \xc2\xa0\n\x1a",
                   "const x = \xe2\x88\x92"
                   "1 \xe2\x88\x92 y    // \xc2\xa0\n");
    assert_stays("material \xe2\x80\x9c"
                 "a  b\xe2\x80\x9d { diffuse \xe2\x88\x92"
                 "1 }\n");
}

static void a_script_with_a_mistake_is_refused(void **state)
{
    (void)state;
    assert_contains(refusal("const a = 1\nconst b = )"),
                    "a.particle:2:11: error: expected a value");
    assert_contains(refusal("image A {\n"), "a.particle:1:9: error: this '{' is never closed");
    assert_contains(refusal("image A { } }"), "a.particle:1:13: error: this '}' closes nothing");
    assert_contains(refusal("image \"A\n{ }"), "a.particle:1:7: error: this quote is never closed");
    assert_contains(refusal("/* a"), "a.particle:1:1: error: this comment is never closed");
    assert_non_null(format("particle_system A : Missing { nonsense = what }"));
}

/* Before a line end, `when 1` is an Ogre line. */
static void a_layout_that_would_change_the_meaning_is_refused(void **state)
{
    (void)state;
    assert_contains(refusal("particle_system A\n{\n    when 1 {\n}\n}"),
                    "a.particle:3:5: error: laying this out would change its meaning");
}

static void a_result_that_is_too_large_to_load_is_refused(void **state)
{
    (void)state;
    struct text text = {0};
    for (int i = 0; i < MAX_NESTING; i++)
        text_append(outline_arena(), &text, "a {\n", 4);
    for (int i = 0; i < MAX_SCRIPT_BYTES / (4 * MAX_NESTING); i++)
        text_append(outline_arena(), &text, "b\n", 2);
    for (int i = 0; i < MAX_NESTING; i++)
        text_append(outline_arena(), &text, "}\n", 2);
    const struct formatted result =
        format_script(outline_arena(), "a.particle", (uint8_t *)text.bytes, text.length);
    assert_null(result.bytes);
    assert_contains(result.errors.items[0].text, "too many bytes");
}

/* ---- Encodings ----------------------------------------------------------------------------- */

static void each_line_keeps_its_end(void **state)
{
    (void)state;
    assert_formats("a {\r\n\r\nb\r\n\r\n\r\nc }", "a\r\n{\r\n    b\r\n\r\n    c\r\n}\r\n");
    assert_formats("a {\rb\r\r\rc }", "a\r{\r    b\r\r    c\r}\r");
    assert_formats("a {\r\r\nb\r\r\nc }", "a\r\r\n{\r\r\n    b\r\r\n    c\r\r\n}\r\r\n");
    assert_formats("a {\r\nb\n}\r\n", "a\r\n{\r\n    b\n}\r\n");
}

static void a_byte_order_mark_and_latin_1_are_kept(void **state)
{
    (void)state;
    assert_formats("\xef\xbb\xbf  a{}", "\xef\xbb\xbf"
                                        "a { }\n");
    assert_formats("image caf\xe9{}// \xe0\xff", "image caf\xe9 { }  // \xe0\xff\n");
}

static struct text in_utf16(const uint16_t *units, bool is_big_endian)
{
    struct text text = {0};
    for (; *units; units++) {
        const char bytes[] = {(char)*units, (char)(*units >> 8), (char)*units};
        text_append(outline_arena(), &text, bytes + is_big_endian, 2);
    }
    return text;
}

static void utf_16_is_kept_in_either_order_with_or_without_its_mark(void **state)
{
    (void)state;
    for (int form = 0; form < 4; form++) {
        const struct text text = in_utf16(&u"\ufeffa{}//\u00e9\U0001F525\r\n"[form / 2], form % 2);
        const struct text wanted =
            in_utf16(&u"\ufeffa { }   //\u00e9\U0001F525\r\n"[form / 2], form % 2);
        const struct formatted result = format_bytes(text.bytes, text.length);
        assert_int_equal(result.size, wanted.length);
        assert_memory_equal(result.bytes, wanted.bytes, wanted.length);
    }
    const struct text broken = in_utf16(u"// \xd83d", false);
    assert_contains(format_bytes(broken.bytes, broken.length).errors.items[0].text,
                    "half a character");
}

/* ---- Any script ---------------------------------------------------------------------------- */

static struct source *source_of(const char *text)
{
    return source_create(outline_arena(), "a.particle", (const uint8_t *)text, strlen(text));
}

static const char *tree_of(const char *text)
{
    return outline_items(parse_script(outline_arena(), source_of(text)).items);
}

#define PICK(random, choices) (choices)[random_below(random, COUNT_OF(choices))]

/* Widens the gaps between tokens. With `adds_lines`, it also adds comments, and line ends where a
 * line may go on. */
static const char *scramble(const char *text, uint64_t random, bool adds_lines)
{
    static const char *const blanks[] = {" ", "\t", "   ", " \t "};
    static const char *const line_ends[] = {"\n", "\r\n\n", " // a\n", "\n//b\n", " /* c\n */\n"};
    struct arena *arena = outline_arena();
    struct token_list list = {0};
    parse_and_list(arena, source_of(text), &list);
    struct text scrambled = {0};
    uint32_t copied = 0;
    for (uint32_t i = 0; i < list.tokens.count; i++) {
        const struct listed_token *token = &list.tokens.items[i];
        text_append(arena, &scrambled, text + copied, location_end(token->where) - copied);
        copied = location_end(token->where);
        const bool may_break = is_open(token->kind) || token->kind == ',' || token->kind == '(' ||
                               token->kind == '*' || text[copied] == '\n';
        if (adds_lines && may_break && random_below(&random, 4) == 0)
            text_format(arena, &scrambled, "%s", PICK(&random, line_ends));
        else if (text[copied] != '.' && random_below(&random, 2) == 0)
            text_format(arena, &scrambled, "%s", PICK(&random, blanks));
    }
    text_format(arena, &scrambled, "%s", text + copied);
    return scrambled.bytes;
}

static void a_scrambled_random_program_keeps_its_tree(void **state)
{
    (void)state;
    for (uint64_t seed = first_seed(); start_seed(seed, 24); seed++) {
        char *generated = generate_script(seed, seed % 3 ? STYLE_WILD : STYLE_SHADED);
        const char *script = arena_string(outline_arena(), generated);
        free(generated);
        assert_string_equal(format(scramble(script, seed, false)), format(script));
        assert_string_equal(tree_of(format(scramble(script, seed, true))), tree_of(script));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        OUTLINE_TEST(a_tall_block_has_its_braces_on_their_own_lines),
        OUTLINE_TEST(blank_lines_shrink_to_one_and_leave_the_braces),
        OUTLINE_TEST(code_is_spaced_by_what_each_token_does),
        OUTLINE_TEST(a_continued_line_starts_under_its_value_or_bracket),
        OUTLINE_TEST(values_line_up_until_a_blank_line_or_a_block),
        OUTLINE_TEST(trailing_comments_line_up_but_for_those_of_long_lines),
        OUTLINE_TEST(comments_stay_between_the_same_tokens),
        OUTLINE_TEST(spaces_that_are_part_of_a_name_are_kept),
        OUTLINE_TEST(lookalike_spaces_become_spaces_and_other_characters_stay),
        OUTLINE_TEST(a_script_with_a_mistake_is_refused),
        OUTLINE_TEST(a_layout_that_would_change_the_meaning_is_refused),
        OUTLINE_TEST(a_result_that_is_too_large_to_load_is_refused),
        OUTLINE_TEST(each_line_keeps_its_end),
        OUTLINE_TEST(a_byte_order_mark_and_latin_1_are_kept),
        OUTLINE_TEST(utf_16_is_kept_in_either_order_with_or_without_its_mark),
        OUTLINE_TEST(a_scrambled_random_program_keeps_its_tree),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
