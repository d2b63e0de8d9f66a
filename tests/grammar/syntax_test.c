/* The trees that scripts parse to, and what is said of those that do not. */
#include "grammar/parse.h"
#include "grammar/source.h"
#include "tests/support/outline.h"

static struct syntax_tree parse_bytes(const char *bytes, size_t size)
{
    return parse_script(outline_arena(),
                        source_create(outline_arena(), "t", (const uint8_t *)bytes, size));
}

static struct syntax_tree parse(const char *text)
{
    return parse_bytes(text, strlen(text));
}

static void expect(const char *text, const char *outline, const char *diagnostics)
{
    const struct syntax_tree tree = parse(text);
    assert_string_equal(outline_diagnostics(&tree.diagnostics), diagnostics);
    assert_string_equal(outline_items(tree.items), outline);
}

static void expect_in_type(const char *text, const char *outline)
{
    expect(scratch_format("affector_type T {\n%s\n}", text),
           scratch_format("affector_type T {%s}", outline), "");
}

static void expect_code(const char *text, const char *outline)
{
    expect_in_type(scratch_format("on update {\n%s\n}", text),
                   scratch_format("ON UPDATE {%s}", outline));
}

static void expect_expression(const char *text, const char *outline)
{
    expect(scratch_format("const c = %s", text), scratch_format("CONST c = %s", outline), "");
}

static const char *repeat(const char *piece, size_t count)
{
    struct text text = {0};
    while (count-- > 0)
        text_append(outline_arena(), &text, piece, strlen(piece));
    return text.bytes;
}

/* ---- Ogre's syntax ---- */

static void a_line_is_an_object_if_a_brace_follows(void **state)
{
    (void)state;
    expect("particle_system A/b-1.x\n\n// note\n{\n quota 5\n emitter Point { angle 5 }\n affector "
           "Scaler\n}",
           "particle_system A/b-1.x {quota 5; emitter Point {angle 5}; affector Scaler}", "");
    expect("abstract emitter E {}\nparticle_system B : P Q {}particle_system C: P\n{\n}",
           "ABSTRACT emitter E {}; particle_system B : P Q {}; particle_system C : P {}", "");
}

static void comments_open_only_where_a_word_could(void **state)
{
    (void)state;
    expect("a { b 5//x y // z\n c 1 /* one\ntwo */ 2\n d a/*b }", "a {b 5//x y; c 1 2; d a/*b}",
           "");
    expect("a { b 1, 2, 3; # }", "a {b 1, 2, 3; #}", "");
    expect("a {}\n/* b {}", "a {}", "2:1 unclosed-comment");
}

static void quotes_hold_spaces_colons_braces_and_escapes(void **state)
{
    (void)state;
    expect("a \"b c:{d}\" { e \"f\\\"g\" \"h\\\\\\i\" \"j\nk\" }",
           "a \"b c:{d}\" {e \"f\"g\" \"h\\i\" \"j\nk\"}", "");
    expect("a {\n b \"c d\n e { f \"g\" }\n}", "a {b \"c d\"; e {f \"g\"}}", "2:4 missing-quote");
}

static void what_ogre_misreads_is_read_as_meant_with_a_warning(void **state)
{
    (void)state;
    expect("\xef\xbb\xbf"
           "a {}",
           "a {}", "1:1 ogre-misreads");
    expect("a\n{//c\n}//c\nb {}", "a {}; b {}", "2:1 ogre-misreads; 3:1 ogre-misreads");
    expect("a {quota 5 };\nb :P {}", "a {quota 5}; b : P {}",
           "1:3 ogre-misreads; 1:12 ogre-misreads; 2:3 ogre-misreads");
    expect("a { material b:c }", "a {material b}", "1:16 stray-colon");
}

static void materials_hold_only_words(void **state)
{
    (void)state;
    expect("material M { pass {\n lighting on\n on update\n a = b\n param x = 1 2\n when (\n} }",
           "material M {pass {lighting on; on update; a = b; param x = 1 2; when (}}", "");
}

static void lines_of_no_special_shape_stay_words(void **state)
{
    (void)state;
    expect("a {\n param 1 2\n attribute x\n when 0.5\n system 3\n image a.png\n setting x\n}",
           "a {param 1 2; attribute x; when 0.5; system 3; image a.png; setting x}", "");
}

/* ---- Encodings ---- */

static void every_kind_of_line_end_and_blank_reads_alike(void **state)
{
    (void)state;
    static const char *const ends[] = {"\n", "\r", "\r\n"};
    static const char *const blanks[] = {" ",    "\t",           "\xc2\xa0",
                                         "\xa0", "\xe2\x80\xaf", "\xe3\x80\x80"};
    for (size_t i = 0; i < COUNT_OF(ends); i++)
        for (size_t j = 0; j < COUNT_OF(blanks); j++) {
            const char *end = ends[i], *blank = blanks[j];
            expect(scratch_format("a%s{%s%squota%s5%sparam%sx =%s1%s}%s}\x1a", end, end, blank,
                                  blank, end, blank, blank, end, end),
                   "a {quota 5; PARAM x = 1}", "6:1 surplus-brace");
        }
}

static void bytes_that_are_not_utf8_pass_through(void **state)
{
    (void)state;
    expect("a caf\xe9 \xd6\xd0\xce\xa0 voil\xc3\xa0 {} // \xff",
           "a caf\xe9 \xd6\xd0\xce\xa0 voil\xc3\xa0 {}", "");
}

static void utf16_is_read_with_or_without_its_mark(void **state)
{
    (void)state;
    static const char little[] = "\xff\xfe"
                                 "a\0 \0\xe9\0\x3d\xd8\x25\xdd{\0}\0";
    static const char big[] = "\xfe\xff\0a\0 \0\xe9\xd8\x3d\xdd\x25\0{\0}";
    for (size_t skipped = 0; skipped <= 2; skipped += 2) {
        assert_string_equal(outline_items(parse_bytes(little + skipped, 16 - skipped).items),
                            "a é🔥 {}");
        assert_string_equal(outline_items(parse_bytes(big + skipped, 16 - skipped).items),
                            "a é🔥 {}");
    }
}

static void expect_decoded(const char *bytes, size_t size, const char *text)
{
    const struct source *source = source_create(outline_arena(), "t", (const uint8_t *)bytes, size);
    assert_string_equal(source->text, text);
    assert_int_equal(source->size, strlen(text));
}

static void damaged_utf16_keeps_the_rest_of_its_text(void **state)
{
    (void)state;
    expect_decoded("\xff\xfex\0\x3d\xd8y\0", 8, "x\xed\xa0\xbdy");
    expect_decoded("\xfe\xff\0x\xdd\x25\0y", 8, "x\xed\xb4\xa5y");
    expect_decoded("\xff\xfe\x3d\xd8\x3d\xd8\x25\xdd", 8, "\xed\xa0\xbd🔥");
    expect_decoded("\xff\xfex\0\x3d\xd8", 6, "x\xed\xa0\xbd");
    expect_decoded("\xff\xfex\0\x3d\xd8\x25", 7, "x\xed\xa0\xbd");
    expect_decoded("x\0y\0z", 5, "xy");
    expect_decoded("\xff\xfe\xff\xfe\xfe\xff", 6, "\xef\xbb\xbf\xef\xbf\xbe");
    expect_decoded("\xff\xfe", 2, "");
}

static void curly_quotes_work_and_are_named(void **state)
{
    (void)state;
    expect("a { b “c d” }", "a {b \"c d\"}", "1:7 ogre-misreads");
    expect("const a = image(\x93"
           "b.png\x94) * −1",
           "CONST a = (image(\"b.png\") * (- 1))", "1:17 ogre-misreads");
}

static void pasted_colour_codes_are_named(void **state)
{
    (void)state;
    expect("a { \x1b[32mb 1 }", "a {\x1b[32mb 1}", "1:5 encoding");
}

static void a_binary_file_gets_one_error_but_padding_none(void **state)
{
    (void)state;
    struct syntax_tree tree = parse_bytes("\x89PNG\r\n\0\0IHDR {", 14);
    assert_string_equal(outline_diagnostics(&tree.diagnostics), "2:1 encoding");
    tree = parse_bytes("ab {}\0\0\0", 8);
    assert_string_equal(outline_diagnostics(&tree.diagnostics), "");
    assert_string_equal(outline_items(tree.items), "ab {}");
}

/* ---- Code ---- */

static void operators_bind_as_in_c(void **state)
{
    (void)state;
    expect_expression("1 + 2 * -3 % 4 - 5 / +6", "((1 + ((2 * (- 3)) % 4)) - (5 / 6))");
    expect_expression("a or not b == c and d <= e", "(a or ((not (b == c)) and (d <= e)))");
    expect_expression("a < b != c >= d ? e : f ? g : h",
                      "(((a < b) != (c >= d)) ? e : (f ? g : h))");
    expect_expression("-(a + b).xy[i].x", "(- (a + b).xy[i].x)");
    expect_expression("curve(t, 0: a ? b : c, 0.3: f(),)", "curve(t, 0: (a ? b : c), 0.3: f())");
    expect_expression("f(1.0f, 1e+006, .5, 2., 0x10, 010, 1E-2)",
                      "f(1, 1000000, 0.5, 2, 16, 10, 0.01)");
}

static void a_line_goes_on_after_an_operator_or_inside_brackets(void **state)
{
    (void)state;
    expect_expression("a + // b\n\n c and\n d ?\n e :\n f(\n1\n,\n2\n)",
                      "(((a + c) and d) ? e : f(1, 2))");
    expect_code("a = 1\nb = 2; c = 3;;", "a = 1; b = 2; c = 3");
    expect_code("if a\n{ b() }\n\nelse\nif c { d() }\nelse\n{ e() } f()",
                "IF a {CALL b()} ELSE {IF c {CALL d()} ELSE {CALL e()}}; CALL f()");
}

static void every_statement_parses(void **state)
{
    (void)state;
    expect_code("let a = 1; let int b = 2; a.x += 1; a -= 1; a *= 1; a /= 1; a[0] %= 1",
                "LET a 1; LET <int> b 2; a.x += 1; a -= 1; a *= 1; a /= 1; a[0] %= 1");
    expect_code(
        "for i in 0..8 { break }\nfor i in a..n+1 { kill }\nfor o in neighbours(2) { return }",
        "FOR i 0 TO 8 {BREAK}; FOR i a TO (n + 1) {KILL}; EACH o neighbours(2) {RETURN}");
    expect_code("return (1); return -1; return .5", "RETURN 1; RETURN (- 1); RETURN 0.5");
    expect_code("enable a; disable b-1// c\nsignal d; signal e(1, 2); notify f(); notify g(3)",
                "ENABLE a; DISABLE b-1; SIGNAL d; SIGNAL e(1, 2); NOTIFY f; NOTIFY g(3)");
    expect_code(
        "emit a (1 + 2) * 3; emit a -1; emit Fx/B 2; emit \"c d\" 1; start e; start e attached",
        "EMIT a ((1 + 2) * 3); EMIT a (- 1); EMIT Fx/B 2; EMIT c d 1; START e; START e ATTACHED");
}

static void emit_and_play_take_clauses(void **state)
{
    (void)state;
    expect_code("emit a 2 at p + q; emit a n towards -v at (p)",
                "EMIT a 2 AT (p + q); EMIT a n AT p TOWARDS (- v)");
    expect_code("play Fx/Hit-2; play \"a b\"() attached; play 3d attached at p",
                "PLAY Fx/Hit-2; PLAY a b ATTACHED; PLAY 3d AT p ATTACHED");
    expect_code("play A(power = 2,\n tint = c.rgb,) at f(p) towards -v attached",
                "PLAY A power tint(2, c.rgb) AT f(p) TOWARDS (- v) ATTACHED");
    expect_code("emit at at at at towards towards; play play(at = at) at attached attached",
                "EMIT at at AT at TOWARDS towards; PLAY play at(at) AT attached ATTACHED");
    expect_code("play(1); play (2); at(towards); player = 3",
                "CALL play(1); CALL play(2); CALL at(towards); player = 3");
}

static void no_word_is_reserved(void **state)
{
    (void)state;
    static const char *const words[] = {
        "start",   "range", "time",     "age",      "emit",      "signal", "frame", "image",
        "pick",    "where", "in",       "let",      "if",        "else",   "for",   "kill",
        "return",  "on",    "when",     "param",    "and",       "or",     "not",   "system",
        "setting", "const", "function", "attached", "attribute", "play",   "at",    "towards"};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        const char *w = words[i];
        expect_code(scratch_format("let %s = 1\n%s += %s * 2\n%s.x = a.%s", w, w, w, w, w),
                    scratch_format("LET %s 1; %s += (%s * 2); %s.x = a.%s", w, w, w, w, w));
        expect_in_type(scratch_format("attribute float %s = 1\n%s = 2", w, w),
                       scratch_format("ATTRIBUTE <float> %s = 1; %s = 2", w, w));
    }
    expect_code("start(1); emit (2); starts = 3", "CALL start(1); CALL emit(2); starts = 3");
}

static void every_declaration_parses(void **state)
{
    (void)state;
    expect("const int a = 1\nfunction f(float x, vec3 y)\n{ return x }",
           "CONST <int> a = 1; FUNCTION f <float> x <vec3> y {RETURN x}", "");
    expect_in_type("param a = 9.8 range -1 +30; param int b = -1",
                   "PARAM a = 9.8 range -1 30; PARAM <int> b = (- 1)");
    expect_in_type("attribute a = 1\nsystem attribute int b = sum(a)\nwritable a c",
                   "ATTRIBUTE a = 1; SYSTEM ATTRIBUTE <int> b = sum(a); writable a c");
    expect_in_type("affector Drag { amount = x }", "affector Drag {amount = x}");
    expect("image I {\n size 64 64\n frames \"a.png\" \"b.png\"\n let d = uv.x\n pixel = d }",
           "image I {size 64 64; frames \"a.png\" \"b.png\"; LET d = uv.x; pixel = d}", "");
}

static void a_setting_may_lack_a_type_or_a_value(void **state)
{
    (void)state;
    expect_in_type("setting velocity sets a b", "SETTING velocity sets a b");
    expect_in_type("setting mode one_of add average", "SETTING mode one_of add average");
    expect_in_type("setting vec3 way sets a", "SETTING <vec3> way sets a");
    expect_in_type("setting float range", "SETTING <float> range");
    expect_in_type("setting image image = \"\"", "SETTING <image> image = \"\"");
    expect_in_type("setting d = vec3(1) unit resets up", "SETTING d = vec3(1) unit resets up");
}

static void every_handler_parses(void **state)
{
    (void)state;
    expect_in_type("on spawn {} on death {}\nsystem on start {} system on finish {}",
                   "ON SPAWN {}; ON DEATH {}; SYSTEM ON START {}; SYSTEM ON FINISH {}");
    expect_in_type("on age 25% {}\non age (a % 2)%\n{}\non every 10 % {} on age 1.5 {}",
                   "ON AGE = 25 PERCENT {}; ON AGE = (a % 2) PERCENT {}; ON EVERY = 10 PERCENT {}; "
                   "ON AGE = 1.5 {}");
    expect_in_type("system on time time {} when 1 < a {} system when(not a) {}",
                   "SYSTEM ON TIME = time {}; ON WHEN = (1 < a) {}; SYSTEM ON WHEN = (not a) {}");
    expect_in_type("on signal pick {} on signal a(vec3 b) pick (2) where not c {}",
                   "ON SIGNAL pick {}; ON SIGNAL a <vec3> b = 2 WHERE (not c) {}");
}

static void each_trigger_of_a_list_gets_the_code(void **state)
{
    (void)state;
    expect_in_type("on age 50%, every 1,\n death { kill }",
                   "ON AGE = 50 PERCENT {KILL}; ON EVERY = 1 {KILL}; ON DEATH {KILL}");
    expect_in_type("system on start, signal a, time f(1, signal) {}",
                   "SYSTEM ON START {}; SYSTEM ON SIGNAL a {}; SYSTEM ON TIME = f(1, signal) {}");
    expect_in_type("on signal a(int n) pick n, signal b(int n) {}",
                   "ON SIGNAL a <int> n = n {}; ON SIGNAL b <int> n {}");
}

/* ---- Mistakes ---- */

static void a_mistake_gets_one_error_that_says_what_to_do(void **state)
{
    (void)state;
    static const struct {
        const char *line, *column, *advice;
    } mistakes[] = {
        {"on update { a = b && c }", "19", "write 'and'"},
        {"on update { a = !b }", "17", "write 'not'"},
        {"on update { a = b ^ 2 }", "19", "pow("},
        {"on update { a++ }", "14", "+= 1"},
        {"on update { float a = 1 }", "19", "'let'"},
        {"on update { retrun a }", "20", "did you mean 'return'?"},
        {"on update { if a = 1 { b() } else { c() } }", "18", "'=='"},
        {"on update { if a kill }", "18", "braces"},
        {"on update { for (i = 0; i < 3; i++) { a() } }", "17", "for i in 0..8"},
        {"on update { for i of a { } }", "19", "expected 'in'"},
        {"on update { a == 1 }", "13", "assign with '='"},
        {"on update { a = 0,5 }", "18", "0.5"},
        {"on update { a = 10px }", "17", "no unit"},
        {"on update { a = 1 # two }", "19", "starts with //"},
        {"on update { a = $b }", "17", "'const'"},
        {"on update { a = sin(1\n b = 2 }", "20", "'(' is never closed"},
        {"on update { emit a }", "19", "how many"},
        {"on update { emit a at p }", "23", "how many first"},
        {"on update { emit a 1 at }", "24", "give a vec3"},
        {"on update { emit a 1 at 0 1 0 }", "27", "vec3(0, 1, 0)"},
        {"on update { emit a 1 toward n }", "22", "towards DIRECTION"},
        {"on update { emit a 1 at p at q }", "27", "given twice"},
        {"on update { emit a 1 attached }", "22", "start CHILD attached"},
        {"on update { play }", "17", "name a system"},
        {"on update { play A(2) }", "20", "name each param"},
        {"on update { play A(b: 2) }", "21", "name each param"},
        {"on update { play A 3 }", "20", "play SYSTEM("},
        {"on update { play A attached attached }", "29", "given twice"},
        {"on update { paly A }", "18", "did you mean 'play'?"},
        {"on updte { }", "4", "did you mean 'update'?"},
        {"on spawn, updte { }", "11", "did you mean 'update'?"},
        {"on spwn, spawn { }", "4", "did you mean 'spawn'?"},
        {"on spawn, age { }", "11", "needs a time"},
        {"on spawn, { }", "11", "on spawn, update"},
        {"on spawn update { }", "10", "on spawn, update"},
        {"on death, spawn, death { }", "18", "in the list already"},
        {"on signal a, signal a { }", "14", "in the list already"},
        {"on update, pixel { }", "12", "cannot share"},
        {"on vertex, pixel { }", "12", "cannot share"},
        {"on spawn, signal a(int n) { }", "11", "the same arguments"},
        {"on signal a(int m), signal b(int n) { }", "21", "the same arguments"},
        {"on spawn, when a { }", "11", "a handler of its own"},
        {"on age { }", "4", "needs a time"},
        {"on spawn 1 { }", "10", "takes no value"},
        {"on signal a(b) { }", "14", "a type and a name"},
        {"direction = 0 1 0", "15", "vec3("},
        {"position.y = 0", "9", "in a handler"},
        {"param a = 1 *\n quota 5", "13", "expected a value after '*'"},
        {"on update { a = * }", "17", "write a number, a name or a call"},
        {"on update { a =\n}", "15", "write a number, a name or a call"},
        {"on update { a = 1 @ 2 }", "19", "remove it"},
        {"on update { a = \"b\n}", "17", "on the same line"},
        {"on update { let 1 = 2 }", "17", "mote(5)"},
        {"on update { start a now }", "21", "start CHILD attached"},
        {"on signal a take 1 { }", "13", "pick COUNT"},
    };
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        const struct syntax_tree tree =
            parse(scratch_format("particle_system A {\n%s\n}", mistakes[i].line));
        assert_contains(full_diagnostics(&tree.diagnostics), mistakes[i].advice);
        assert_non_null(tree.diagnostics.list.items[0].hint);
        assert_string_equal(outline_diagnostics(&tree.diagnostics),
                            scratch_format("2:%s syntax", mistakes[i].column));
        assert_string_equal(outline_items(tree.items), "BROKEN particle_system A {}");
    }
}

static void errors_spoil_only_their_own_items(void **state)
{
    (void)state;
    expect("a { b 1 }\nc {\n d = *\n on update { e = )\n f = ] }\n}\nconst 3 = 4\nconst g = 1 "
           "2\nfunction h(x) {}\ni { j 1 }",
           "a {b 1}; BROKEN c {}; BROKEN CONST g = 0; BROKEN FUNCTION h {}; i {j 1}",
           "3:6 syntax; 4:18 syntax; 5:6 syntax; 7:7 syntax; 8:13 syntax; 9:13 syntax");
}

static void unbalanced_braces_are_warnings(void **state)
{
    (void)state;
    expect("a {\n b {\n c 1", "a {b {c 1}}", "2:4 missing-brace; 1:3 missing-brace");
    assert_true(parse("a {").is_cut_short);
    expect("a { }\n}\nb { }", "a {}; b {}", "2:1 surplus-brace");
    expect("a { b { }\n{ c 1 } }", "a {b {}}", "2:1 headless-block");
}

static void a_brace_missing_in_the_middle_is_placed(void **state)
{
    (void)state;
    expect("particle_system A {\n emitter Point {\n affector Scaler { }\n}",
           "particle_system A {emitter Point {}; affector Scaler {}}", "2:16 missing-brace");
    expect("particle_system A {\n quota 1\nparticle_system B { }",
           "particle_system A {quota 1}; particle_system B {}", "1:19 missing-brace");
    expect("particle_system A {\n on spawn {\n on death { }\n}\nb { }",
           "BROKEN particle_system A {}; b {}", "2:11 syntax");
    expect("particle_system A {\nparticle_system B { }\n}",
           "particle_system A {particle_system B {}}", "");
}

static void expect_too_deep(const char *code)
{
    const struct syntax_tree tree =
        parse(scratch_format("a { on update { %s } }\nb { c 1 }", code));
    assert_int_equal(tree.diagnostics.list.count, 1);
    assert_int_equal(tree.diagnostics.list.items[0].id, ERROR_NESTING);
    assert_string_equal(outline_items(tree.items), "BROKEN a {}; b {c 1}");
}

static void nesting_is_limited_and_the_rest_survives(void **state)
{
    (void)state;
    enum { MANY = 20000 };
    expect_too_deep(scratch_format("x = %s1", repeat("1 + ", MANY)));
    expect_too_deep(scratch_format("x = %s1", repeat("- ", MANY)));
    expect_too_deep(scratch_format("x = %s1", repeat("a ? b : ", MANY)));
    expect_too_deep(scratch_format("x = a%s", repeat(".x", MANY)));
    expect_too_deep(scratch_format("x = %s1%s", repeat("(", 65), repeat(")", 65)));
    expect_too_deep(scratch_format("%s{}", repeat("if a {} else ", MANY)));
    expect_too_deep(scratch_format("%s%s", repeat("if a { ", MANY), repeat("}", MANY)));

    assert_int_equal(
        parse(scratch_format("%s%s", repeat("a { ", 65), repeat("} ", 65))).diagnostics.errors, 1);
    assert_int_equal(
        parse(scratch_format("%s%s", repeat("a { ", 64), repeat("} ", 64))).diagnostics.errors, 0);
    assert_int_equal(parse(scratch_format("a { on update { %s{} } }", repeat("if a {} else ", 250)))
                         .diagnostics.errors,
                     0);
}

static void a_script_cut_off_anywhere_parses_or_says_why(void **state)
{
    (void)state;
    static const char text[] =
        "particle_system A : \"B\"\n{\n param a = f(1, \"b\") range 0 1 /* c */\n"
        " emitter Point { angle 5 }\n on signal s(int n) pick n where a { if a { emit e 1 } else { "
        "kill } }\n}";
    for (size_t size = (size_t)(strchr(text, '{') - text) + 1; size < strlen(text); size++) {
        const struct syntax_tree tree = parse_bytes(text, size);
        assert_int_equal(tree.items.count, 1);
        assert_true(tree.is_cut_short && tree.diagnostics.list.count > 0);
        assert_int_equal(tree.items.items[0]->is_broken, tree.diagnostics.errors > 0);
        assert_contains(full_diagnostics(&tree.diagnostics), "never closed");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        OUTLINE_TEST(a_line_is_an_object_if_a_brace_follows),
        OUTLINE_TEST(comments_open_only_where_a_word_could),
        OUTLINE_TEST(quotes_hold_spaces_colons_braces_and_escapes),
        OUTLINE_TEST(what_ogre_misreads_is_read_as_meant_with_a_warning),
        OUTLINE_TEST(materials_hold_only_words),
        OUTLINE_TEST(lines_of_no_special_shape_stay_words),
        OUTLINE_TEST(every_kind_of_line_end_and_blank_reads_alike),
        OUTLINE_TEST(bytes_that_are_not_utf8_pass_through),
        OUTLINE_TEST(utf16_is_read_with_or_without_its_mark),
        OUTLINE_TEST(damaged_utf16_keeps_the_rest_of_its_text),
        OUTLINE_TEST(curly_quotes_work_and_are_named),
        OUTLINE_TEST(pasted_colour_codes_are_named),
        OUTLINE_TEST(a_binary_file_gets_one_error_but_padding_none),
        OUTLINE_TEST(operators_bind_as_in_c),
        OUTLINE_TEST(a_line_goes_on_after_an_operator_or_inside_brackets),
        OUTLINE_TEST(every_statement_parses),
        OUTLINE_TEST(emit_and_play_take_clauses),
        OUTLINE_TEST(no_word_is_reserved),
        OUTLINE_TEST(every_declaration_parses),
        OUTLINE_TEST(a_setting_may_lack_a_type_or_a_value),
        OUTLINE_TEST(every_handler_parses),
        OUTLINE_TEST(each_trigger_of_a_list_gets_the_code),
        OUTLINE_TEST(a_mistake_gets_one_error_that_says_what_to_do),
        OUTLINE_TEST(errors_spoil_only_their_own_items),
        OUTLINE_TEST(unbalanced_braces_are_warnings),
        OUTLINE_TEST(a_brace_missing_in_the_middle_is_placed),
        OUTLINE_TEST(nesting_is_limited_and_the_rest_survives),
        OUTLINE_TEST(a_script_cut_off_anywhere_parses_or_says_why),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
