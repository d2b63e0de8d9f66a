/* Definitions, references, renaming and the outline. */
#include "compiler/prelude/prelude.h"
#include "tests/cli/lsp/client.h"
#include "tests/fuzz/generator.h"
#include "tests/support/random.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { RANDOM_SCRIPTS = 4 };

static const char *path_in_uri(const char *uri)
{
    return uri + strlen("file://");
}

static const char *without(const char *text, char mark)
{
    const char *place = strchr(text, mark);
    return place ? without(scratch_format("%.*s%s", (int)(place - text), text, place + 1), mark)
                 : text;
}

static const char *replaced(const char *text, const char *old, const char *other)
{
    const char *place = strstr(text, old);
    return place ? scratch_format("%.*s%s%s", (int)(place - text), text, other,
                                  replaced(place + strlen(old), old, other))
                 : text;
}

static json_t *try_renaming(const char *name)
{
    return try_asking("rename", parse_json("{'newName': '%s'}", name));
}

static const char *after_renaming(json_t *response, const char *file)
{
    if (!at(response, "result"))
        fail_msg("%s\n%s", dumped(response), text_of_file(file));
    return with_edits(text_of_file(file),
                      json_object_get(at(response, "result.changes"), uri_of(file)));
}

static void a_definition_may_be_in_any_file(void **state)
{
    (void)state;
    static const char *const cases[][3] = {
        {"particle_system A { on update { age = twi|ce(1) } }", "deep.particle", "twice"},
        {"particle_system A : Ba|se { }", "lib.particle", "Base"},
        {"particle_system A : Base { on update { age = wi|nd } }", "lib.particle", "wind"},
        {"particle_system A { affector Sway { stren|gth 2 } }", "lib.particle", "strength"},
        {"particle_system A { material \"Fx/Sm|oke\" }", "m.material", "Fx/Smoke"},
        {"particle_system A { material spa|rk.png }", "spark.png", ""},
        {"import * from dee|p.particle", "deep.particle", ""},
        {"particle_system A { on update { let a = 1; age = (\n}\non spawn { let a = 2; age = |a } "
         "}",
         "a.particle", "a"},
    };
    scratch_write("deep.particle", "function twice(float x) { return 2 * x }");
    scratch_write("lib.particle",
                  "import * from deep.particle\nabstract particle_system Base { param wind = 1 }\n"
                  "affector_type Sway { setting strength = 1 }");
    scratch_write("m.material", "material \"Fx/Smoke\" { technique { pass { } } }");
    scratch_write("spark.png", "");
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        set_text_and_cursor("a.particle",
                            scratch_format("import * from lib.particle\n%s", cases[i][0]));
        json_t *locations = ask("definition", NULL);
        assert_int_equal(json_array_size(locations), 1);
        assert_string_equal(text_at(locations, "0.uri"), uri_of(cases[i][1]));
        assert_string_equal(text_in_range(text_of_file(cases[i][1]), at(locations, "0.range")),
                            cases[i][2]);
    }
}

static void a_definition_in_the_prelude_is_a_file_while_the_server_runs(void **state)
{
    (void)state;
    set_text_and_cursor("a.particle", "particle_system A { affector Colour|Fader { } }");
    json_t *location = at(ask("definition", NULL), "0");
    const char *path = scratch_format("%s", path_in_uri(text_at(location, "uri")));
    const char *text = scratch_read(path, NULL);
    assert_string_equal(text,
                        scratch_read(project_path("compiler/prelude/affectors.particle"), NULL));
    assert_string_equal(text_in_range(text, at(location, "range")), "ColourFader");
    struct stat status;
    assert_int_equal(stat(path, &status), 0);
    assert_int_equal(status.st_mode & 0222, 0);
    client_stop();
    assert_false(scratch_exists(scratch_format("%.*s", (int)(strrchr(path, '/') - path), path)));
}

static void the_prelude_can_be_read_in_the_editor(void **state)
{
    (void)state;
    for (size_t i = 0; i < prelude_file_count; i++) {
        const char *name = strrchr(prelude_files[i].name, '/') + 1;
        set_text(name, (const char *)prelude_files[i].text);
        assert_string_equal(dumped(diagnostics_of(name)), "[]");
        close_file(name);
    }
    const char *maths = scratch_read(project_path("compiler/prelude/maths.particle"), NULL);
    set_text("maths.particle", maths);
    move_cursor((size_t)(strstr(maths, "= saturate(") + 3 - maths));
    assert_string_equal(text_at(ask("definition", NULL), "0.uri"), uri_of("maths.particle"));
    assert_contains(dumped(try_renaming("x")), "belongs to the prelude");
}

/* Each @ stands for the name, and each # for the same spelling in another meaning. */
static void a_name_is_renamed_in_one_meaning(void **state)
{
    (void)state;
    static const char *const scripts[] = {
        "const @ = 1\nfunction f(float #) { return # }\nparticle_system A { quota = |@ + f(@) }",
        "function |@() { return 1 }\nconst # = @()",
        "function f(float |@) { if @ > 0 { let # = @; return # }\nreturn @ }",
        "particle_system A { on update { for |@ in 0..2 { age += @ }\nfor # in 0..2 { age += # } } "
        "}",
        "particle_system A { param |@ = 1; on update { age = @ } }\nparticle_system B { param # = "
        "1; on update { age = # } }",
        "function f() { age = @ }\nparticle_system A { param |@ = 1; on update { f() } "
        "}\nparticle_system B { param @ = 2; on update { f() } }",
        "abstract particle_system B { param @ = 1; on update { age = @ } }\nparticle_system A : B "
        "{ param |@ = 2 }",
        "particle_system A { param |@ = 1\nparticle_system K { param @ = 1 } }\nparticle_system B "
        "{ system on start { play A(@ = 2) } }",
        "particle_system A { attribute |@ = 1\nwritable @\non update { for o in neighbours(1) { @ "
        "+= o.@ } }\n"
        "particle_system K { on spawn { age = parent.@ } } }",
        "particle_system A { emitter Point { name \"|@\" }\nemitter Point { emit_emitter @ }\non "
        "death { emit @ 1; disable @ } }",
        "particle_system A { group |@ { }\nsystem on start { disable @ } }",
        "particle_system A { particle_system F { particle_system |@ { }\non spawn { start @ } "
        "}\nsystem on start { disable F/@ } }",
        "particle_system A { particle_system |@ { particle_system #er { } }\nsystem on start { "
        "disable \"@/#er\" } }",
        "particle_system A { particle_system |@ { } }\nparticle_system B : A { particle_system @ { "
        "quota 5 } }",
        "particle_system A { on signal |@(float a) { }\nsystem on signal @ { }\nsystem on start { "
        "signal @(1); notify # } }",
        "particle_system |@ { material # }\nmaterial # { technique { pass { } } }\nparticle_system "
        "B : @ { on death { play @ } }",
        "affector_type T { setting |@ = 1\nsetting all sets @\non update { age = self.@ } }\n"
        "affector_type U : T { setting @ = 2 }\nparticle_system A { affector U { @ = 3 } }",
        "emitter_type |@ { }\nemitter_type U : @ { }\nparticle_system A { emitter @ { } }",
        "image |@ { pixel = vec3(1) }\nmaterial M { technique { pass { texture_unit { texture @ } "
        "} } }\n"
        "particle_system A { material @\non spawn { colour = sample(@, vec2(0)) + sample(\"@\", "
        "vec2(0)) } }",
        "mesh |@ { vertex = vec3(uv, 0) }\nparticle_system A { renderer mesh\nmesh @\nemitter Mesh "
        "{ mesh @ } }",
        "particle_system A { param |@ = mesh(\"Cube\")\nemitter Mesh { mesh @ } }",
        "material |@ { }\nmaterial N { }\nabstract particle_system C { material @ "
        "}\nparticle_system E : C { material N }",
        "affector_type |@ { }\nabstract particle_system C { affector @ { } }\nparticle_system E : "
        "C { affector Scaler { } }",
        "image |@ { pixel = vec3(1) }\nmaterial M { technique { pass { } }\ntechnique { pass { "
        "texture_unit { texture @ } } } }",
        "image I { let |@ = uv.x\npixel = vec3(@) }",
        "|@\n{\nquota 5\n}\nparticle_system B : @ { }",
    };
    for (size_t i = 0; i < sizeof scripts / sizeof *scripts; i++) {
        const char *script = replaced(scripts[i], "#", "old");
        set_text_and_cursor("a.particle", replaced(script, "@", "old"));
        assert_string_equal(text_in_range(text_of_file("a.particle"), ask("prepareRename", NULL)),
                            "old");
        assert_string_equal(after_renaming(try_renaming("fresh"), "a.particle"),
                            replaced(without(script, '|'), "@", "fresh"));
    }
    set_text_and_cursor(
        "a.particle",
        "abstract particle_system B { quota $n }\nparticle_system A : B { set $|n 5 }");
    assert_string_equal(
        after_renaming(try_renaming("most"), "a.particle"),
        "abstract particle_system B { quota $most }\nparticle_system A : B { set $most 5 }");
}

static void write_project(void)
{
    scratch_write("lib.particle", "function cool() { heat *= 0.5 }\nconst LIMIT = 3");
    scratch_write("between.particle", "import * from lib.particle");
    scratch_write("b.particle", "import * from between.particle\nparticle_system B { attribute "
                                "heat = LIMIT; on update { cool() } }");
    scratch_write("c.particle", "import cool, LIMIT from lib.particle");
    scratch_write("apart/d.particle", "const LIMIT = (\nparticle_system D { attribute heat = 1 }");
}

static void references_reach_the_files_that_are_not_open(void **state)
{
    (void)state;
    write_project();
    set_text_and_cursor("a.particle", "import * from lib.particle\nconst A = LIM|IT + LIMIT");
    json_t *all = ask("references", parse_json("{'context': {'includeDeclaration': true}}"));
    static const char *const files[] = {"a.particle", "a.particle", "b.particle", "c.particle",
                                        "lib.particle"};
    assert_int_equal(json_array_size(all), 5);
    for (size_t i = 0; i < 5; i++) {
        assert_string_equal(text_at(json_array_get(all, i), "uri"), uri_of(files[i]));
        assert_string_equal(
            text_in_range(text_of_file(files[i]), at(json_array_get(all, i), "range")), "LIMIT");
    }
    assert_int_equal(json_array_size(ask("references",
                                         parse_json("{'context': {'includeDeclaration': false}}"))),
                     4);
    assert_int_equal(json_array_size(ask("documentHighlight", NULL)), 2);
}

static void a_renaming_follows_shared_code_into_other_files(void **state)
{
    (void)state;
    write_project();
    set_text_and_cursor("a.particle", "import * from lib.particle\nparticle_system A { attribute "
                                      "he|at = 1; on update { cool() } }");
    json_t *response = try_renaming("warmth");
    assert_int_equal(json_object_size(at(response, "result.changes")), 3);
    assert_contains(after_renaming(response, "lib.particle"), "{ warmth *= 0.5 }");
    assert_contains(after_renaming(response, "b.particle"), "attribute warmth = LIMIT");

    scratch_write("m.material", "material Smoke { technique { pass { } } }");
    scratch_write("e.particle", "particle_system E { material Smoke }");
    set_text_and_cursor("m.material", "material Sm|oke { technique { pass { } } }");
    assert_string_equal(after_renaming(try_renaming("Fx/Soot"), "e.particle"),
                        "particle_system E { material Fx/Soot }");
}

static void shared_code_leads_to_the_scripts_that_declare_its_names(void **state)
{
    (void)state;
    write_project();
    set_text_and_cursor("lib.particle", "function cool() { he|at *= 0.5 }\nconst LIMIT = 3");
    assert_string_equal(text_at(ask("definition", NULL), "0.uri"), uri_of("b.particle"));
    assert_string_equal(text_in_range(text_of_file("lib.particle"), ask("prepareRename", NULL)),
                        "heat");
    assert_contains(after_renaming(try_renaming("warmth"), "b.particle"), "attribute warmth");
}

static void folders_behind_links_are_searched_once(void **state)
{
    (void)state;
    scratch_write(".outside/b.particle", "import * from a.particle\nconst B = K");
    assert_int_equal(symlink(".outside", "linked"), 0);
    assert_int_equal(symlink("..", ".outside/round"), 0);
    notify("workspace/didChangeConfiguration",
           parse_json("{'settings': {'mote': {'searchPaths': ['.']}}}"));
    scratch_write("a.particle", "const K = 1");
    set_text_and_cursor("a.particle", "const |K = 1");
    assert_int_equal(json_array_size(ask("references", NULL)), 1);
}

static void a_renaming_that_would_change_a_script_is_refused(void **state)
{
    (void)state;
    static const char *const cases[][3] = {
        {"param |p = 1; on update { rotation = p + age }", "age", "already means something else"},
        {"param |p = 1; on update { let q = 2; age = p }", "q", "already means something else"},
        {"param |p = 1; param q = 2", "q", "'q' is already declared"},
        {"param |p = 1; on update { age = p }", "two words", "new problem"},
        {"param |p = 1; on update { age = p }", "p2 // x", "Cannot rename"},
        {"param |p = 1", "", "from 1 to"},
        {"param |p = 1; on update { age = p + }", "q", "correct the error at a.particle:1"},
        {"param |p = 1; emitter Point { angle = p\nangle 5 }", "q",
         "what 'p' means at a.particle:1"},
        {"}\nfunction |f() { return 1 }\nparticle_system B { emitter Point { angle = f()\nangle 5 "
         "}",
         "q", "what 'f' means at a.particle:3"},
        {"on update { ag|e = 1 }", "q", "'age' is built in"},
        {"emitter Point { an|gle 5 }", "q", "'angle' belongs to the prelude"},
        {"quota 1|0", "q", "there is no name here"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        set_text_and_cursor("a.particle", scratch_format("particle_system A { %s }", cases[i][0]));
        assert_contains(text_at(try_renaming(cases[i][1]), "error.message"), cases[i][2]);
    }
}

static size_t rename_each_declared(const char *script, const char *keyword)
{
    size_t count = 0;
    for (const char *next = script; count < 3 && (next = strstr(next + 1, keyword)); count++) {
        move_cursor((size_t)(next - script) + strcspn(next, "=") - 1);
        assert_contains(after_renaming(try_renaming("fresh_name"), "a.particle"), "fresh_name");
    }
    return count;
}

/* A use that the compiler did not tell of would make the trial of the renaming fail. */
static void the_names_of_a_random_script_can_be_renamed(void **state)
{
    (void)state;
    for (uint64_t seed = first_seed(); start_seed(seed, RANDOM_SCRIPTS); seed++) {
        char *generated = generate_script(seed, STYLE_WILD);
        const char *script = scratch_format("%s", generated);
        free(generated);
        set_text("a.particle", script);
        assert_true(rename_each_declared(script, "param ") +
                        rename_each_declared(script, "attribute ") +
                        rename_each_declared(script, "let ") >
                    3);
    }
}

static const char *listed(json_t *symbols)
{
    const char *text = "";
    for (size_t i = 0; i < json_array_size(symbols); i++) {
        json_t *symbol = json_array_get(symbols, i);
        const char *children = listed(at(symbol, "children"));
        text = scratch_format("%s%s%s %d-%d%s%s%s", text, i ? "; " : "", text_at(symbol, "name"),
                              (int)json_integer_value(at(symbol, "range.start.line")),
                              (int)json_integer_value(at(symbol, "range.end.line")),
                              *children ? " [" : "", children, *children ? "]" : "");
    }
    return text;
}

static void the_outline_has_blocks_and_declarations_even_past_an_error(void **state)
{
    (void)state;
    set_text("a.particle", "const K = 1\n"
                           "particle_system A\n{\n"
                           "    quota 5\n"
                           "    param wind = 1\n"
                           "    emitter Box\n    {\n        name jet\n    }\n"
                           "    on spawn, update\n    {\n        age = (\n    }\n"
                           "    particle_system Kid { affector Drag { } }\n"
                           "}\n"
                           "Old Style { }\n");
    assert_string_equal(listed(ask("documentSymbol", NULL)),
                        "K 0-0; A 1-14 [wind 4-4; jet 5-8; on spawn, update 9-12; Kid 13-13 [Drag "
                        "13-13]]; Old Style 15-15");
    assert_string_equal(
        dumped(ask("foldingRange", NULL)),
        "[{'endLine':13,'startLine':1},{'endLine':7,'startLine':5},{'endLine':11,'startLine':9}]");
}

static void symbols_are_found_across_the_project(void **state)
{
    (void)state;
    write_project();
    json_t *symbols = at(request("workspace/symbol", parse_json("{'query': 'CoL'}")), "result");
    assert_int_equal(json_array_size(symbols), 1);
    assert_string_equal(text_at(symbols, "0.name"), "cool");
    assert_string_equal(text_at(symbols, "0.location.uri"), uri_of("lib.particle"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CLIENT_TEST(a_definition_may_be_in_any_file),
        CLIENT_TEST(a_definition_in_the_prelude_is_a_file_while_the_server_runs),
        CLIENT_TEST(the_prelude_can_be_read_in_the_editor),
        CLIENT_TEST(a_name_is_renamed_in_one_meaning),
        CLIENT_TEST(references_reach_the_files_that_are_not_open),
        CLIENT_TEST(a_renaming_follows_shared_code_into_other_files),
        CLIENT_TEST(shared_code_leads_to_the_scripts_that_declare_its_names),
        CLIENT_TEST(folders_behind_links_are_searched_once),
        CLIENT_TEST(a_renaming_that_would_change_a_script_is_refused),
        CLIENT_TEST(the_names_of_a_random_script_can_be_renamed),
        CLIENT_TEST(the_outline_has_blocks_and_declarations_even_past_an_error),
        CLIENT_TEST(symbols_are_found_across_the_project),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
