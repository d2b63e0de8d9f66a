/* What the language server publishes, and the edits that it offers: fixes, formatting and colours.
 */
#include "tests/cli/lsp/client.h"
#include "tests/fuzz/generator.h"
#include "tests/support/random.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>

enum { BROKEN_SCRIPTS = 4 };

static size_t count_diagnostics(const char *name)
{
    assert_non_null(diagnostics_of(name));
    return json_array_size(diagnostics_of(name));
}

static void unsaved_text_is_checked_as_it_changes(void **state)
{
    (void)state;
    scratch_write("a.particle", "particle_system A { }");
    set_text("a.particle", "particle_system A { affector ColourFader { alhpa 1 } }");
    assert_string_equal(
        dumped(diagnostics_of("a.particle")),
        "[{'code':'unknown-setting','message':'ColourFader has no setting 'alhpa'\\ndid you mean "
        "'alpha'?',"
        "'range':{'end':{'character':48,'line':0},'start':{'character':43,'line':0}},"
        "'severity':2,'source':'mote'}]");
    set_text("a.particle", "particle_system A { on update { age = } }");
    assert_int_equal(json_integer_value(at(diagnostics_of("a.particle"), "0.severity")), 1);
    close_file("a.particle");
    assert_int_equal(count_diagnostics("a.particle"), 0);
}

static void they_are_those_of_the_check_command(void **state)
{
    (void)state;
    for (uint64_t seed = first_seed(); start_seed(seed, BROKEN_SCRIPTS); seed++) {
        char *script = generate_script(seed, STYLE_BROKEN);
        scratch_write(
            "a.particle",
            scratch_format("%s\nfunction unused() { return nothing }\nconst BROKEN = +", script));
        free(script);
        set_text("a.particle", scratch_read("a.particle", NULL));
        json_t *expected = json_loads(run_mote("check a.particle --json --notes").out, 0, NULL);
        assert_int_equal(count_diagnostics("a.particle"), json_array_size(expected));
        for (size_t k = 0; k < json_array_size(expected); k++) {
            json_t *wanted = json_array_get(expected, k),
                   *found = json_array_get(diagnostics_of("a.particle"), k);
            assert_contains(text_at(found, "message"), text_at(wanted, "message"));
            assert_int_equal(json_integer_value(at(found, "range.start.line")) + 1,
                             json_integer_value(at(wanted, "line")));
        }
        json_decref(expected);
    }
}

static void the_examples_have_none(void **state)
{
    (void)state;
    scratch_write("common.particle", scratch_read(project_path("examples/common.particle"), NULL));
    scratch_write("mud.material", scratch_read(project_path("examples/mud.material"), NULL));
    glob_t found;
    assert_int_equal(glob(project_path("examples/*.particle"), 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        set_text("a.particle", scratch_read(found.gl_pathv[i], NULL));
        assert_string_equal(dumped(diagnostics_of("a.particle")), "[]");
    }
    globfree(&found);
}

static void a_script_follows_the_unsaved_text_that_it_imports(void **state)
{
    (void)state;
    scratch_write("lib.particle", "const K = 1");
    set_text("a.particle", "import * from lib.particle\nconst L = K");
    assert_int_equal(count_diagnostics("a.particle"), 0);
    set_text("lib.particle", "const K = 1\n");
    set_text("lib.particle", "const Other = 1");
    assert_contains(dumped(diagnostics_of("a.particle")), "there is no name 'K'");
    close_file("lib.particle");
    assert_int_equal(count_diagnostics("a.particle"), 0);

    set_text("a.particle", "import * from never_saved.particle");
    assert_int_equal(count_diagnostics("a.particle"), 1);
    set_text("never_saved.particle", "");
    assert_int_equal(count_diagnostics("a.particle"), 0);
}

static void a_problem_in_another_file_is_shown_there_until_it_is_mended(void **state)
{
    (void)state;
    scratch_write("m.material", "\xef\xbb\xbfmaterial M { technique { pass { ligting off } } }");
    set_text("a.particle", "particle_system A { material M }");
    assert_contains(dumped(diagnostics_of("m.material")), "'start':{'character':32,'line':0}");
    scratch_write("m.material", "material M { technique { pass { lighting off } } }");
    notify("workspace/didChangeWatchedFiles", parse_json("{'changes': []}"));
    assert_int_equal(count_diagnostics("m.material"), 0);
}

static void a_material_has_only_notes_until_a_system_uses_it(void **state)
{
    (void)state;
    set_text("m.material", "material M { technique { pass { ligting off } } }");
    scratch_write("m.material", "");
    assert_int_equal(json_integer_value(at(diagnostics_of("m.material"), "0.severity")), 3);
    set_text("a.particle", "particle_system A { material M }");
    assert_int_equal(count_diagnostics("m.material"), 1);
    assert_int_equal(json_integer_value(at(diagnostics_of("m.material"), "0.severity")), 2);
}

static void a_lone_materials_texture_may_be_a_block_of_any_script(void **state)
{
    (void)state;
    scratch_write("a.particle", "image Dot { pixel = vec3(1) }\nparticle_system A { material M }");
    set_text_and_cursor("m.material", "material M { technique { pass { texture_unit { texture D|ot "
                                      "}\ntexture_unit { texture lost.png } } } }");
    assert_int_equal(count_diagnostics("m.material"), 1);
    assert_contains(dumped(diagnostics_of("m.material")), "lost.png");
    assert_string_equal(text_at(ask("definition", NULL), "0.uri"), uri_of("a.particle"));
}

static void the_editor_can_give_search_paths(void **state)
{
    (void)state;
    scratch_write("art/deep/m.material", "material M { technique { pass { } } }");
    set_text("fx/a.particle", "particle_system A { material M }");
    assert_contains(dumped(diagnostics_of("fx/a.particle")), "missing-material");
    notify("workspace/didChangeConfiguration",
           parse_json("{'settings': {'mote': {'searchPaths': ['art']}}}"));
    assert_int_equal(count_diagnostics("fx/a.particle"), 0);
    assert_contains(
        dumped(exchange("{\"method\": \"workspace/didChangeConfiguration\", \"params\": "
                        "{\"settings\": {\"mote\": {\"searchPaths\": [\"none\"]}}}}")),
        "/none' is not a folder");
    assert_contains(dumped(diagnostics_of("fx/a.particle")), "missing-material");
}

static void a_quick_fix_does_what_the_hint_says(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"qouta 5", "quota 5"},
        {"blend ad", "blend ad"},
        {"blend \"alhpa\"", "blend \"alpha\""},
        {"emitter Piont { }", "emitter Point { }"},
        {"emitter Point", "emitter Point { }"},
        {"emitter Point { Angle 5 }", "emitter Point { angle 5 }"},
        {"emitter Point { angle 2,5 }", "emitter Point { angle 2.5 }"},
        {"emitter Point { angle 25deg }", "emitter Point { angle 25 }"},
        {"emitter Point { angle }", "emitter Point {  }"},
        {"emitter Point {angle 5 }", "emitter Point { angle 5 }"},
        {"affector Dissolve { }", "affector Erode { }"},
        {"on updat { }", "on update { }"},
        {"on start { }", "system on start { }"},
        {"system on spawn { }", "on spawn { }"},
        {"on update { velocty.x = 1 }", "on update { velocity.x = 1 }"},
        {"on update { age = lerp(1, 2, life) }", "on update { age = mix(1, 2, life) }"},
        {"on update { velocity = float3(1) }", "on update { velocity = vec3(1) }"},
        {"on update { age = fmod(age, 2) }", "on update { age = fmod(age, 2) }"},
        {"when age > 1&&life < 1 { }", "when age > 1 and life < 1 { }"},
        {"when !(age > 1) { }", "when not (age > 1) { }"},
        {"on update { age++ }", "on update { age += 1 }"},
        {"emitter Point { angle 2 * 3 }", "emitter Point { angle = 2 * 3 }"},
        {"on pixel { alpha = 1 }", "on pixel { pixel.a = 1 }"},
        {"emitter Point { velocity = angle }", "emitter Point { velocity = self.angle }"},
        {"set $a \"ad alpha\"\nblend $a", "set $a \"ad alpha\"\nblend $a"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const char *format = "particle_system A\n{\nquota 99\n%s%s\n}\n";
        set_text_and_cursor("a.particle", scratch_format(format, "|", cases[i][0]));
        assert_true(count_diagnostics("a.particle") > 0);
        json_t *edits =
            json_object_get(at(ask("codeAction", NULL), "0.edit.changes"), uri_of("a.particle"));
        const char *fixed = with_edits(text_of_file("a.particle"), edits);
        assert_string_equal(fixed, scratch_format(format, "", cases[i][1]));
        set_text("a.particle", fixed);
        assert_int_equal(count_diagnostics("a.particle") == 0, edits != NULL);
    }
}

static void a_fix_that_adds_a_line_keeps_the_files_line_ends(void **state)
{
    (void)state;
    set_text("a.particle",
             "particle_system A\r\n{\r\n\temitter Point { emission_rate 100 }\r\n}\r\n");
    json_t *action = at(ask("codeAction", NULL), "0");
    assert_string_equal(text_at(action, "title"), "Add 'quota 510'");
    assert_string_equal(
        with_edits(text_of_file("a.particle"),
                   json_object_get(at(action, "edit.changes"), uri_of("a.particle"))),
        "particle_system A\r\n{\r\n\tquota 510\r\n\temitter Point { emission_rate 100 }\r\n}\r\n");
    assert_string_equal(
        dumped(ask("codeAction", parse_json("{'context': {'only': ['refactor']}}"))), "[]");
}

static void formatting_gives_what_the_command_does(void **state)
{
    (void)state;
    static const char text[] =
        "// 🔥\r\nparticle_system A\r\n{\r\nquota   5\r\n  on update{age=1+2}\r\n}\r\n";
    scratch_write("b.particle", text);
    assert_exit(run_mote("format b.particle"), 0);
    assert_string_not_equal(scratch_read("b.particle", NULL), text);
    set_text("a.particle", text);
    set_text("a.particle", with_edits(text, ask("formatting", NULL)));
    assert_string_equal(text_of_file("a.particle"), scratch_read("b.particle", NULL));
    assert_string_equal(dumped(ask("formatting", NULL)), "[]");
    set_text("a.particle", "\nconst K = (");
    assert_contains(text_at(try_asking("formatting", NULL), "error.message"),
                    "Cannot format: line 2: ");
}

static const char colourful[] =
    "const EMBER = vec3(1, 0.25, 0)\n"
    "affector_type Paint { setting tint = EMBER\non update { colour.rgb = self.tint } }\n"
    "material M { technique { pass { diffuse 0 0 1 } } }\n"
    "particle_system A\n{\n"
    "    material M\n"
    "    affector Paint { tint 0 1 1 }\naffector Paint { tint = vec3(0.75, 0, 0) }\n"
    "    set $pale \"1 1 0.5\"\n"
    "    param glow = vec3(4, 2, 0)\n"
    "    emitter Point { colour_range_start 1 0.5 0 0.25\n colour_range_end $pale\n direction 0 1 "
    "0 }\n"
    "    on spawn { velocity = vec3(1, 0, 0); colour.rgb = glow * noise(vec3(0.1, 0.2, 0.3)) }\n"
    "    on update { colour = curve(life, 0: vec3(0.5), 1: EMBER) }\n"
    "}\n";

static void only_colours_have_swatches(void **state)
{
    (void)state;
    set_text("a.particle", colourful);
    json_t *swatches = ask("documentColor", NULL);
    const char *found = "";
    for (size_t i = 0; i < json_array_size(swatches); i++)
        found = scratch_format("%s%s %s\n", found,
                               text_in_range(colourful, at(json_array_get(swatches, i), "range")),
                               dumped(at(json_array_get(swatches, i), "color")));
    assert_int_equal(count_lines(found), 8);
    assert_contains(found, "0 1 1 {");
    assert_contains(found, "vec3(0.75, 0, 0) {");
    assert_contains(found, "0 0 1 {'alpha':1.0,'blue':1.0,'green':0.0,'red':0.0}");
    assert_contains(found, "1 0.5 0 0.25 {'alpha':0.25,'blue':0.0,'green':0.5,'red':1.0}");
    assert_contains(found, "1 1 0.5 {");
    assert_contains(found, "vec3(4, 2, 0) {'alpha':1.0,'blue':0.0,'green':0.5,'red':1.0}");
    assert_contains(found, "vec3(0.5) {");
    assert_contains(found, "vec3(1, 0.25, 0) {");
}

static void a_picked_colour_keeps_its_form_and_intensity(void **state)
{
    (void)state;
    static const char *const cases[][2] = {{"0 0 1", "0.25 0.333 1 0.5"},
                                           {"0 1 1", "0.25 0.333 1"},
                                           {"vec3(4, 2, 0)", "vec3(1, 1.333, 4)"},
                                           {"vec3(0.5)", "vec3(0.25, 0.333, 1)"}};
    set_text("a.particle", colourful);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        move_cursor((size_t)(strstr(colourful, cases[i][0]) - colourful));
        json_t *edit = at(
            ask("colorPresentation",
                parse_json("{'color': {'red': 0.25, 'green': 0.33333, 'blue': 1, 'alpha': 0.5}}")),
            "0.textEdit");
        assert_string_equal(text_in_range(colourful, at(edit, "range")), cases[i][0]);
        assert_string_equal(text_at(edit, "newText"), cases[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CLIENT_TEST(unsaved_text_is_checked_as_it_changes),
        CLIENT_TEST(they_are_those_of_the_check_command),
        CLIENT_TEST(the_examples_have_none),
        CLIENT_TEST(a_script_follows_the_unsaved_text_that_it_imports),
        CLIENT_TEST(a_problem_in_another_file_is_shown_there_until_it_is_mended),
        CLIENT_TEST(a_material_has_only_notes_until_a_system_uses_it),
        CLIENT_TEST(a_lone_materials_texture_may_be_a_block_of_any_script),
        CLIENT_TEST(the_editor_can_give_search_paths),
        CLIENT_TEST(a_quick_fix_does_what_the_hint_says),
        CLIENT_TEST(a_fix_that_adds_a_line_keeps_the_files_line_ends),
        CLIENT_TEST(formatting_gives_what_the_command_does),
        CLIENT_TEST(only_colours_have_swatches),
        CLIENT_TEST(a_picked_colour_keeps_its_form_and_intensity),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
