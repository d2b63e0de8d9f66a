/* Past a limit a script gets a short, located error. */
#include "mote_compiler.h"
#include "tests/support/support.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SYSTEM "particle_system S\n{\nemitter Point {\nname jet\nemission_rate 600\n}\n"
#define UPDATE SYSTEM "attribute h = random()\non update {\n"

enum { MOST_OUTPUT = 1 << 16 };

/* A script made of `head`, `count` times `piece`, `count` times `closing`, and `tail`. In a piece,
 * # stands for its number and @ for the next number. */
struct excess {
    const char *head, *piece;
    unsigned count;
    const char *closing, *tail;
    const char *message;
};

static const struct excess excesses[] = {
    {"", "// a line that makes the file larger than any script needs to be\n", 1 << 19, "",
     SYSTEM "}", "MiB"},
    {UPDATE, "if h > # {\n", 100, "}\n", "}}", "64"},
    {UPDATE "h = ", "(", 10000, ")", "}}", "deep"},
    {UPDATE "h = h", " + h * #", 10000, "", "}}", "deep"},
    {UPDATE, "h = h * h + #\n", 30000, "", "}}", "100000"},
    {UPDATE, "for i# in 0..16 {\n", 5, "h += h }\n", "}}", "too many turns"},
    {UPDATE, "for other# in neighbours(1) {\n", 2, "}\n", "}}", "inside another loop"},
    {UPDATE, "let a# = h\n", 2000, "", "}}", "too many local names"},
    {UPDATE "notify all(h", ", vec4(#)", 20, "", ") }}", "too many numbers"},
    {"function f0(float x) { return x * x }\n", "function f@(float x) { return f#(f#(x)) }\n", 40,
     "", UPDATE "h = f40(h) }}", "too many nodes"},
    {"function f0(float x) { return x * x }\n", "function f@(float x) { return f#(x) }\n", 2000, "",
     UPDATE "h = f2000(h) }}", "too deep"},
    {"const c0 = 1\n", "const c@ = c# + c#\n", 60, "", UPDATE "h = c60 }}", "too many nodes"},
    {SYSTEM, "emitter Point {\n}\n", 1000, "", "}", "the limit is"},
    {SYSTEM, "affector Scaler {\n}\n", 1000, "", "}", "the limit is"},
    {SYSTEM, "attribute a# = 1\n", 1000, "", "}", "the limit is"},
    {SYSTEM, "on update { size *= # }\n", 5000, "", "}", "the limit is"},
    {SYSTEM, "particle_system C# {\n}\n", 1000, "", "}", "the limit is"},
    {SYSTEM "param points = list(vec4, 1e9)\n}", "", 0, "", "", "65536"},
    {"particle_system B0 {\n}\n",
     "particle_system B@ {\nparticle_system a : B# {\n}\nparticle_system b : B# {\n}\n}\n", 40, "",
     "particle_system S : B40 {\n}", "limit"},
    {"particle_system S : T {\n}\nparticle_system T : S {\n}", "", 0, "", "", "itself"},
    {"image vast {\nsize 100000 100000\npixel = vec4(1)\n}\n" SYSTEM "material vast\n}", "", 0, "",
     "", "4096"},
    {"function slow(float x) {\nfor i in 0..x { x = sin(x) }\nreturn x\n}\n"
     "image dear {\nsize 999 999\npixel = vec4(slow(60000 * uv.x))\n}\n" SYSTEM "material dear\n}",
     "", 0, "", "", "the limit is"},
};

static void repeat(FILE *out, const char *piece, unsigned count)
{
    for (unsigned i = 0; i < count; i++) {
        for (const char *letter = piece; *letter; letter++) {
            if (*letter == '#' || *letter == '@')
                fprintf(out, "%u", i + (*letter == '@'));
            else
                fputc(*letter, out);
        }
    }
}

static mote_library *load_excess(const struct excess *excess)
{
    char *text;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    fputs(excess->head, out);
    repeat(out, excess->piece, excess->count);
    repeat(out, excess->closing, excess->count);
    fputs(excess->tail, out);
    assert_int_equal(fclose(out), 0);
    mote_library *library = mote_library_create(NULL);
    mote_library_load_text(library, "large.particle", text, size);
    free(text);
    return library;
}

static void each_excess_gets_a_short_error_that_names_the_limit(void **state)
{
    (void)state;
    for (size_t i = 0; i < sizeof excesses / sizeof *excesses; i++) {
        mote_library *library = load_excess(&excesses[i]);
        const bool is_refused = mote_library_program(library, "S") == NULL;
        const char *output = "";
        const mote_diagnostic *said;
        while ((said = mote_library_next_diagnostic(library)) && strlen(output) < MOST_OUTPUT)
            if (said->severity == MOTE_ERROR && strstr(said->file, "large.particle"))
                output = scratch_format("%s%s", output, said->text);
        mote_library_destroy(library);
        if (!is_refused || said || !strstr(output, excesses[i].message))
            fail_msg("excess %zu is not refused with '%s':\n%s", i, excesses[i].message, output);
    }
}

/* Each emitter's births have a copy of every collider. */
static void many_colliders_and_emitters_are_within_the_limits(void **state)
{
    (void)state;
    static const struct excess within[] = {
        {.head = SYSTEM "param p = vec3(0)\n",
         .piece = "emitter Point { }\naffector CapsuleCollider { end_a = p + # }\n",
         .count = 24,
         .closing = "",
         .tail = "}"},
        {.head = SYSTEM,
         .piece = "emitter Point { }\naffector DeflectorPlane { plane_point # 0 0 }\n",
         .count = 48,
         .closing = "",
         .tail = "}"},
    };
    for (size_t i = 0; i < sizeof within / sizeof *within; i++) {
        mote_library *library = load_excess(&within[i]);
        assert_int_equal(mote_library_check(library, "S"), MOTE_OK);
        mote_library_destroy(library);
    }
}

/* LLVM would end the process on some of these. */
static void an_unknown_cpu_or_target_is_refused(void **state)
{
    (void)state;
    static const mote_output_desc machines[] = {
        {.cpu = "pentium9"},
        {.target = "x86_64-linux-gnu", .cpu = "i386"},
        {.target = "aarch64-linux-gnu", .cpu = "haswell"},
        {.target = "aarch64-linux-gnu_ilp32"},
        {.target = "x86_64-linux-gnux32"},
        {.target = "aarch64-pc-windows-msvc"},
        {.target = "wasm32"},
    };
    static const char text[] = SYSTEM "}";
    mote_library *library = mote_library_create(&(mote_library_desc){.cpu = "pentium9"});
    assert_int_equal(mote_library_load_text(library, "s.particle", text, strlen(text)), MOTE_OK);
    assert_null(mote_library_program(library, "S"));
    assert_contains(mote_library_next_diagnostic(library)->message, "unknown CPU 'pentium9'");
    for (size_t i = 0; i < sizeof machines / sizeof *machines; i++) {
        assert_int_equal(mote_library_output(library, &machines[i], &(mote_output){0}),
                         MOTE_ERROR_CPU);
        assert_contains(mote_library_next_diagnostic(library)->message, "unknown");
    }
    mote_library_destroy(library);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(each_excess_gets_a_short_error_that_names_the_limit),
        SCRATCH_TEST(many_colliders_and_emitters_are_within_the_limits),
        SCRATCH_TEST(an_unknown_cpu_or_target_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
