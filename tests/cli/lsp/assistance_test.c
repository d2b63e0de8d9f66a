/* Completion, hover and signatures. */
#include "tests/cli/lsp/client.h"

#include <string.h>

/* A text that starts with a space goes inside a system that has one of each thing. */
static void edit(const char *text)
{
    scratch_write("spark.png", "");
    scratch_write("two words.png", "");
    scratch_write("rock.obj", "");
    scratch_write("art/far/leaf.png", "");
    scratch_write("m.material", "material Fx/Smoke { technique { pass { } } }");
    scratch_write(
        "lib.particle",
        "const K = 2\n// Doubles <b>`x`</b>, *twice*.\nfunction twice(float x) { return x * K }\n"
        "abstract particle_system Base { }\nimage Dot { pixel = vec3(1) }\n"
        "particle_system Boom { param power = 1; param tint = vec3(1, 0, 0) }\n");
    if (*text == ' ')
        text = scratch_format(
            "import * from lib.particle\nparticle_system A\n{\n"
            "param wind = 1 // how hard it blows\nattribute heat = 0.5\nemitter Point { name jet "
            "}\n"
            "on signal hit(vec3 place, float force) { }\nparticle_system Kid { }\n%s\n}\n",
            text);
    set_text_and_cursor("a.particle", text);
}

/* As ",a,b,". */
static const char *completions(void)
{
    json_t *items = at(ask("completion", NULL), "items");
    const char *names = ",";
    for (size_t i = 0; i < json_array_size(items); i++)
        names =
            scratch_format("%s%s,", names, text_at(json_array_get(items, i), "textEdit.newText"));
    return names;
}

/* The lists are parted by commas. */
struct completion_case {
    const char *text, *offered, *withheld;
};

static void check_names(const char *text, const char *names, const char *list, bool are_offered)
{
    for (size_t length; (length = strcspn(list, ",")); list += length + (list[length] == ','))
        if ((strstr(names, scratch_format(",%.*s,", (int)length, list)) != NULL) != are_offered)
            fail_msg("%s\n%s '%.*s': %s", text, are_offered ? "lacks" : "has", (int)length, list,
                     names);
}

static void check_completions(const struct completion_case *cases)
{
    for (; cases->text; cases++) {
        edit(cases->text);
        const char *names = completions();
        check_names(cases->text, names, cases->offered, true);
        check_names(cases->text, names, cases->withheld, false);
    }
}

static void completion_knows_each_kind_of_line(void **state)
{
    (void)state;
    check_completions((const struct completion_case[]){
        {"|", "particle_system,function,import,image", "quota,let"},
        {"import * from |", "lib.particle,m.material", "spark.png"},
        {"import | from lib.particle", "K,twice,Base,Boom", "pi"},
        {"import * from lib.particle\nparticle_system B : |", "Base,Boom", "B,Dot,K"},
        {" |", "quota,blend,emitter,group,preview,param,on spawn,system on start",
         "angle,let,kill"},
        {" emitter |", "Point,Box,Mesh", "Area,LinearForce"},
        {" affector Col|\n{\n}", "ColourFader,Glow", "Point,_SheetOverLife"},
        {" emitter Box\n{\n|\n}", "width,angle,name,on spawn", "quota,param,emitter"},
        {" group g { | }", "enabled,affector,group", "emitter"},
        {" system |", "on start,when,attribute", "on spawn"},
        {" param p = 1 r|", "range", "unit"},
        {"affector_type T { setting s = 1 | }", "range,unit,sets", "setting"},
        {"import |", "*", "function"},
        {"import * |", "from", "function,*"},
        {"import * from \"li|\nconst A = \"b\"", "lib.particle", ""},
        {" preview { | }", "hdr,eye", "quota,on spawn"},
        {" on |", "spawn,death,signal,pixel", "start,finish"},
        {" system on every 1, f|", "finish,every", "spawn"},
        {"affector_type T { | }", "setting,attribute,enabled,on update", "param,range"},
        {"emitter_type T : | { }", "Box", "Drag"},
        {"image I { | }", "size,frames,pixel,let", "quota,patches"},
        {"mesh M { vertex = vec3(0)\n| }", "patches,normal,uv", "frames,random_point"},
        {"material M { technique { | } }", "pass,scheme", "quota,on spawn"},
        {"material M { technique { pass { | } } }", "scene_blend,lighting,texture_unit", "texture"},
        {0}});
}

static void completion_knows_values_and_files(void **state)
{
    (void)state;
    check_completions((const struct completion_case[]){
        {" blend |", "add,opaque", "quota"},
        {" sorted t|", "true,false", ""},
        {" renderer |", "ribbon,light", ""},
        {" affector LinearForce { force_application | }", "add,average", ""},
        {" material |", "Fx/Smoke,Dot,BaseWhite,spark.png,\"two words.png\"",
         "rock.obj,m.material"},
        {" material \"tw|\"", "two words.png", "\"two words.png\""},
        {" renderer mesh\nmesh |", "Sphere,rock.obj", "spark.png"},
        {" set $speed 1\nquota $|", "$speed", ""},
        {" material a|", "art/", "art/far/"},
        {" material art/far/l|", "art/far/leaf.png", ""},
        {" writable |", "heat,colour", "wind"},
        {" emitter Point { emit_emitter | }", "jet", "Kid"},
        {"material M { technique { pass { scene_blend | } } }", "add,alpha_blend", ""},
        {"material M { technique { pass { texture_unit { texture | } } } }", "spark.png",
         "Fx/Smoke"},
        {0}});
}

static void completion_knows_what_code_can_see(void **state)
{
    (void)state;
    check_completions((const struct completion_case[]){
        {" on update { let a = 1\n|\nlet b = 2 }",
         "a,heat,wind,age,K,pi,twice,sin,random,let,kill,disable", "b,uv,index,_bits,self,quota"},
        {" on update { if age > 1 { let a = 1 }\nage = | }", "life,Dot", "a,let"},
        {" system on update { let a = | }", "wind,time", "heat,position"},
        {" on pixel { pixel = | }", "uv,scene_distance,heat", ""},
        {" on signal hit(vec3 p, float f) { age = | }", "p,f", "force"},
        {" on update { position.| }", "x,xyz,b", "w,age"},
        {" on update { for o in neighbours(1) { age = o.| } }", "heat,position", "wind,x"},
        {" particle_system Other { on spawn { age = | } }", "wind,parent", "heat"},
        {" particle_system Other { on spawn { age = parent.| } }", "heat", "wind"},
        {" on update { emit | }", "jet,Kid", "Boom"},
        {" on update { start | }", "Kid", "jet"},
        {" on update { disable | }", "jet,Kid", "heat"},
        {" on update { signal | }", "hit", "jet"},
        {" on update { play | }", "Boom", "Base,Kid,A"},
        {" on update { emit jet 3 t| }", "at,towards", "attached,time"},
        {" on update { play Boom(power = 2) | }", "at,towards,attached", ""},
        {" on update { start Kid | }", "attached", "at"},
        {"const C = |", "pi", "uv,age"},
        {" on update { play Boom(| }", "power,tint", "wind"},
        {" on update { let | }", "float,vec3", "heat"},
        {" on pixel { pixel = sample(\"| }", "spark.png", ""},
        {"affector_type T { setting k = 1\non update { age = self.| } }", "k", "age"},
        {"function f(float a) { return | }", "a,age", ""},
        {"function f() { age = | }\nparticle_system A { attribute own = 1; on update { f() } }",
         "own", ""},
        {"abstract particle_system B { param p = 1; on update { age = | } }", "p", ""},
        {"image I { let a = 1\npixel = | }", "a,uv,noise", "time,age"},
        {0}});
}

static void completion_works_in_broken_text(void **state)
{
    (void)state;
    check_completions((const struct completion_case[]){
        {" on update { let a = 1\nposition = vec3(1, mix(a, |\nkill }", "a,heat", ""},
        {" on update { let a = vec3(1,\n2,\n|\n}", "heat", ""},
        {" on update { if age > |\nkill }", "lifetime", ""},
        {" on update { age = age > 1 ? | }", "heat", ""},
        {" attribute lost = (\n}\nparticle_system B { attribute lost = +\non age { }\non spawn { "
         "let a = ) }\non update { age = | }",
         "lost", ""},
        {"particle_system A\n{\nemitter Box\n{\nwid|", "width", ""},
        {"particle_system A\n{\nparam p = 1\non update\n{\nif p > 0\n{\nage = sin(|", "p", ""},
        {"function f(|", "float", ""},
        {" on update { age = curve(l| }", "life", ""},
        {" on update { age = curve(life, 0: 1, 1: nothing(| }", "heat", ""},
        {" on update { f|\n{ kill } }", "for,frame", ""},
        {"f|\n{\n}", "function", ""},
        {"mesh New { | }", "vertex,size", "quota"},
        {0}});
}

static void completion_is_silent_where_no_name_can_stand(void **state)
{
    (void)state;
    static const char *const texts[] = {" // quo|",
                                        " on update { emit jet 1 // a| }",
                                        " on update { if age > 1 | }",
                                        " /* a\n| */",
                                        " quota 1|",
                                        " on update { age = 1.| }",
                                        "particle_system N|ew { }"};
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        edit(texts[i]);
        assert_string_equal(completions(), ",");
    }
}

static void a_completion_replaces_what_was_typed_of_it(void **state)
{
    (void)state;
    static const char *const cases[][2] = {{" material Fx/S|", "Fx/S"},
                                           {" material \"two w|\"", "two w"},
                                           {" on update { age = 2*he| }", "he"},
                                           {" on sp|", "sp"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        edit(cases[i][0]);
        assert_string_equal(text_in_range(text_of_file("a.particle"),
                                          at(ask("completion", NULL), "items.0.textEdit.range")),
                            cases[i][1]);
    }
}

/* This ties the manual to the compiler: a name that only one of them has is found here. */
static void the_manual_explains_all_that_is_offered(void **state)
{
    (void)state;
    static const char *const texts[] = {"|",
                                        "particle_system A { | }",
                                        "particle_system A { on | }",
                                        "particle_system A { system on | }",
                                        "particle_system A { on spawn { | } }",
                                        "particle_system A { on pixel { | } }",
                                        "particle_system A { emitter | }",
                                        "particle_system A { affector | }",
                                        "particle_system A { emitter Box { | } }",
                                        "image I { | }"};
    static const char self_evident[] = ",true,false,infinity,pi,";
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        set_text_and_cursor("a.particle", texts[i]);
        json_t *items = at(ask("completion", NULL), "items");
        assert_true(json_array_size(items) >= 4);
        for (size_t k = 0; k < json_array_size(items); k++) {
            const char *label = text_at(json_array_get(items, k), "label");
            if (!at(json_array_get(items, k), "documentation") &&
                !strstr(self_evident, scratch_format(",%s,", label)))
                fail_msg("nothing is said of '%s' in: %s", label, texts[i]);
        }
    }
}

static void hover_gives_the_declaration_the_words_and_the_default(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {" qu|ota 5", "```mote\nquota 10\n```\n\nThe most particles alive at once."},
        {" particle_hei|ght 5", "Default: `100`"},
        {" blend a|dd", "Replaces the blending"},
        {" emitter Bo|x { }", "emitter_type Box : Area\n```\n\nEmits evenly from inside a box."},
        {" emitter Box { an|gle 3 }", "in degrees\n\nDefault: `0`"},
        {" emitter Box { velo|city 3 }", "units a second\n\nDefault: `1`"},
        {" affector LinearForce { force_app|lication add }", "Default: `add`"},
        {" emi|tter Box { }", "gives birth to particles"},
        {" on dea|th { }", "When its lifetime runs out"},
        {" system on ev|ery 1 { }", "When `time` crosses"},
        {" par|am p = 1", "An input, which the host may set"},
        {" on update { ki|ll }", "the particle is gone"},
        {" on update { age = wi|nd }", "param float wind = 1\n```\n\nhow hard it blows"},
        {" on update { let a = position; |a.x = 1 }", "let vec3 a = position"},
        {" on update { for i in 0..2 { age = |i } }", "for int i in 0..2"},
        {" on update { age = max(wi|nd, }", "param float wind"},
        {" on update { age = |K }", "const float K = 2"},
        {" on update { age = spe|ed }", "float speed\n```\n\n`length(velocity)`"},
        {" on update { age = s|in(1) }", "function sin(float x)\n```\n\nAs in GLSL."},
        {" on update { age = rand|om() }", "function random(a, b)\n```\n\nEven, from 0"},
        {" on update { play Bo|om }", "particle_system Boom\n    param power = 1"},
        {" on update { age = ( }\non spawn { age = he|at }", "attribute float heat = 0.5"},
        {" on update { age = twi|ce(1) }", "Doubles \\<b\\>`x`\\</b\\>, \\*twice\\*."},
        {"image I { pixel = vec3(u|v, 0) }", "the pixel's centre within its frame"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        edit(cases[i][0]);
        assert_contains(text_at(ask("hover", NULL), "contents.value"), cases[i][1]);
    }
    static const char *const silent[] = {" // qu|ota", " on update { age = sta|rt }",
                                         " on update { age = 1|0 }"};
    for (size_t i = 0; i < sizeof silent / sizeof *silent; i++) {
        edit(silent[i]);
        assert_string_equal(dumped(ask("hover", NULL)), "null");
    }
}

static void a_signature_marks_the_argument_at_the_cursor(void **state)
{
    (void)state;
    static const char *const cases[][3] = {
        {"age = mix(1, |", "mix(float a, float b, float t)", "float b"},
        {"age = mix(|1, 2, 3)", "mix(float a, float b, float t)", "float a"},
        {"age = mix(sin(1), vec2(1, 2).x, |)", "mix(float a, float b, float t)", "float t"},
        {"age = twice(atan(1, 2|))", "atan(float y, float x)", "float x"},
        {"age = twice(sin(1)|)", "twice(float x)", "float x"},
        {"position = vec3(1 |", "vec3(x, y, z)", "x"},
        {"position = vec3(1,\n2,\n|\n", "vec3(x, y, z)", "z"},
        {"age = curve(life, 0: 1, 1: 2, 3: 4, |", "curve(t, key: value, ...)", "..."},
        {"signal hit(position, |", "hit(vec3 place, float force)", "float force"},
        {"play Boom(tint = |", "Boom(power = 1, tint = vec3(1, 0, 0))", "tint = vec3(1, 0, 0)"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        edit(scratch_format(" on update { %s }", cases[i][0]));
        json_t *help = ask("signatureHelp", NULL);
        json_t *signature =
            json_array_get(at(help, "signatures"), json_integer_value(at(help, "activeSignature")));
        assert_string_equal(text_at(signature, "label"), cases[i][1]);
        assert_string_equal(text_at(json_array_get(at(signature, "parameters"),
                                                   json_integer_value(at(help, "activeParameter"))),
                                    "label"),
                            cases[i][2]);
    }
    edit(" on update { age = sin(1) + | }");
    assert_string_equal(dumped(ask("signatureHelp", NULL)), "null");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CLIENT_TEST(completion_knows_each_kind_of_line),
        CLIENT_TEST(completion_knows_values_and_files),
        CLIENT_TEST(completion_knows_what_code_can_see),
        CLIENT_TEST(completion_works_in_broken_text),
        CLIENT_TEST(completion_is_silent_where_no_name_can_stand),
        CLIENT_TEST(a_completion_replaces_what_was_typed_of_it),
        CLIENT_TEST(the_manual_explains_all_that_is_offered),
        CLIENT_TEST(hover_gives_the_declaration_the_words_and_the_default),
        CLIENT_TEST(a_signature_marks_the_argument_at_the_cursor),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
