/* What can be told of each target's objects without running them. tests/platforms/ runs them. */
#include "mote_compiler.h"
#include "tests/support/support.h"

#include <llvm-c/Core.h>
#include <llvm-c/Object.h>
#include <stdlib.h>
#include <string.h>

#define WINDOWS "x86_64-w64-windows-gnu"
#define WASM "wasm32-unknown-emscripten"

/* Small has few kernels. Deep has what C would call a library for: rounding, roots, conversions and
 * a frame of more than a page. */
static const char script[] =
    "particle_system Small { }\n"
    "particle_system Deep\n"
    "{\n"
    "    emitter Point { }\n"
    "    attribute a = vec4(random(), floor(time), sqrt(age), id % 7)\n"
    "    attribute b = floor(a * 9)\n"
    "    on death { notify died(a, b, a, b, a, b, a, b, a, b, a, b, a, b, a, b) }\n"
    "    on update { a = sqrt(b) + int(a.x) }\n"
    "}\n";

static mote_library *library;

static int load_script(void **state)
{
    (void)state;
    library = mote_library_create(NULL);
    return mote_library_load_text(library, "s.particle", script, strlen(script));
}

static int free_script(void **state)
{
    (void)state;
    mote_library_destroy(library);
    return 0;
}

static mote_output compile(const char *system, const char *target, mote_format format)
{
    const mote_output_desc desc = {.format = format, .system = system, .target = target};
    mote_output output = {0};
    if (mote_library_output(library, &desc, &output) != MOTE_OK)
        fail_msg("%s", mote_library_next_diagnostic(library)->text);
    return output;
}

/* Each list has a space after each name. */
struct contents {
    LLVMBinaryType type;
    const char *sections, *defined, *undefined;
};

static void list_symbols(LLVMBinaryRef binary, struct contents *contents)
{
    LLVMSectionIteratorRef section = LLVMObjectFileCopySectionIterator(binary);
    LLVMSymbolIteratorRef symbol = LLVMObjectFileCopySymbolIterator(binary);
    for (; !LLVMObjectFileIsSymbolIteratorAtEnd(binary, symbol); LLVMMoveToNextSymbol(symbol)) {
        const char *name = LLVMGetSymbolName(symbol);
        LLVMMoveToContainingSection(section, symbol);
        /* The names of the source file and of COFF's feature flags are in no section either. */
        if (!LLVMObjectFileIsSectionIteratorAtEnd(binary, section))
            contents->defined = scratch_format("%s%.16s ", contents->defined, name);
        else if (strcmp(name, "mote") != 0 && name[0] != '.' && name[0] != '@')
            contents->undefined = scratch_format("%s%.15s ", contents->undefined, name);
    }
    LLVMDisposeSymbolIterator(symbol);
    LLVMDisposeSectionIterator(section);
}

static struct contents read_object(mote_output object)
{
    LLVMMemoryBufferRef buffer =
        LLVMCreateMemoryBufferWithMemoryRangeCopy(object.bytes, object.size, "object");
    char *error = NULL;
    LLVMBinaryRef binary = LLVMCreateBinary(buffer, NULL, &error);
    if (!binary)
        fail_msg("%s", error);
    struct contents contents = {LLVMBinaryGetType(binary), "", "", ""};
    LLVMSectionIteratorRef section = LLVMObjectFileCopySectionIterator(binary);
    for (; !LLVMObjectFileIsSectionIteratorAtEnd(binary, section); LLVMMoveToNextSection(section))
        contents.sections =
            scratch_format("%s%.16s ", contents.sections, LLVMGetSectionName(section));
    LLVMDisposeSectionIterator(section);
    list_symbols(binary, &contents);
    LLVMDisposeBinary(binary);
    LLVMDisposeMemoryBuffer(buffer);
    return contents;
}

static void each_object_has_its_targets_format_and_needs_no_library(void **state)
{
    (void)state;
    static const struct {
        const char *target;
        LLVMBinaryType type;
        const char *machine; /* the first bytes of the file, or those after Mach-O's magic */
        const char *symbol, *section, *undefined;
    } cases[] = {
        {"aarch64-linux-gnu", LLVMBinaryTypeELF64L, "\177ELF", " mote_Deep ", ".note.GNU-stack",
         ""},
        {WINDOWS, LLVMBinaryTypeCOFF, "\x64\x86", " mote_Deep", ".pdata", ""},
        {"x86_64-apple-macos", LLVMBinaryTypeMachO64L, "\xcf\xfa\xed\xfe\x07", " _mote_Deep ",
         "__compact_unwind", ""},
        {"arm64-apple-macos", LLVMBinaryTypeMachO64L, "\xcf\xfa\xed\xfe\x0c", " _mote_Deep ",
         "__compact_unwind", ""},
        {WASM, LLVMBinaryTypeWasm, "", " mote_Deep", "linking", "__stack_pointer "},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const mote_output object = compile("Deep", cases[i].target, MOTE_FORMAT_OBJECT);
        const struct contents contents = read_object(object);
        assert_int_equal(contents.type, cases[i].type);
        assert_memory_equal(object.bytes, cases[i].machine, strlen(cases[i].machine));
        assert_contains(contents.defined, cases[i].symbol);
        assert_contains(contents.sections, cases[i].section);
        assert_string_equal(contents.undefined, cases[i].undefined);
    }
}

static void a_deep_frame_on_windows_is_probed(void **state)
{
    (void)state;
    const char *assembly = compile("Deep", WINDOWS, MOTE_FORMAT_ASSEMBLY).bytes;
    assert_contains(assembly, "callq\tmote.probe_stack");
    assert_contains(assembly, ".seh_stackalloc");
}

/* Linkers refuse features that they do not know, and engines those that they lack. */
static void a_wasm_object_uses_only_the_features_that_are_documented(void **state)
{
    (void)state;
    static const char features[] = "target_features\3+\23nontrapping-fptoint+\10sign-ext+\7simd128";
    const mote_output object = compile("Small", WASM, MOTE_FORMAT_OBJECT);
    assert_memory_equal(object.bytes + object.size - strlen(features), features, strlen(features));
}

static void a_macos_object_names_the_version_that_it_needs(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"x86_64-apple-macos", ".build_version macos, 10, 14\n"},
        {"x86_64-apple-darwin", ".build_version macos, 10, 14\n"},
        {"arm64-apple-macos", ".build_version macos, 11, 0\n"},
        {"aarch64-apple-darwin", ".build_version macos, 11, 0\n"},
        {"arm64-apple-macosx13.3.1", ".build_version macos, 13, 3, 1\n"},
        {"arm64-apple-darwin23.1.0", ".build_version macos, 14, 0\n"},
        {"x86_64-macos12", ".build_version macos, 12, 0\n"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_contains(compile("Small", cases[i][0], MOTE_FORMAT_ASSEMBLY).bytes, cases[i][1]);
}

static void other_spellings_give_the_same_code(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {WINDOWS, "x86_64-pc-windows-msvc"}, {WINDOWS, "x86_64-pc-windows-msvc19.33.0"},
        {WINDOWS, "x86_64-w64-mingw32"},     {WINDOWS, "x86_64-pc-windows-gnu"},
        {WINDOWS, "amd64-windows"},          {WASM, "wasm32-emscripten"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const char *usual =
            scratch_format("%s", compile("Small", cases[i][0], MOTE_FORMAT_LLVM).bytes);
        assert_string_equal(compile("Small", cases[i][1], MOTE_FORMAT_LLVM).bytes, usual);
    }
}

static const char *refusal(const char *target, const char *cpu)
{
    const mote_output_desc desc = {.system = "Small", .target = target, .cpu = cpu};
    assert_int_equal(mote_library_output(library, &desc, &(mote_output){0}), MOTE_ERROR_CPU);
    return mote_library_next_diagnostic(library)->message;
}

/* Each line has eight operations. */
static void write_long_script(const char *others, int lines)
{
    FILE *file = fopen("long.particle", "w");
    require(file, "write", "long.particle");
    fputs(others, file);
    fputs("particle_system Long\n{\nemitter Point { }\nattribute a = colour\non update {\n", file);
    for (int i = 0; i < lines; i++)
        fputs("a = a * a + a\n", file);
    fputs("}\n}\n", file);
    require(fclose(file) == 0, "write", "long.particle");
}

static const char *size_of_short_update(const char *options)
{
    assert_exit(
        run_mote("compile long.particle -o fx.o --cpu x86-64 --target x86_64-linux %s", options),
        0);
    const struct outcome sizes =
        run_shell("nm -S fx.o | awk '$4 ~ /^fx_Short.update/ { print $2 }' | grep .");
    assert_exit(sizes, 0);
    return sizes.out;
}

static void a_huge_system_costs_the_others_in_its_object_no_optimisation(void **state)
{
    (void)state;
    write_long_script("particle_system Short\n{\nemitter Point { }\naffector Scaler { }\n}\n", 800);
    assert_string_equal(size_of_short_update(""), size_of_short_update("--system Short"));
}

/* Engines allow 50,000 locals, and a kernel that is too long to optimise has about two for each
 * operation. */
static void a_kernel_that_wasm_engines_would_refuse_is_an_error(void **state)
{
    (void)state;
    write_long_script("", 3200);
    const struct outcome outcome = run_mote("compile long.particle -o fx.o --target " WASM);
    assert_exit(outcome, 1);
    assert_contains(outcome.err, "fx_Long.update");
    assert_contains(outcome.err, "too long for wasm");
}

static void any_other_target_is_refused_with_a_list(void **state)
{
    (void)state;
    static const char *const targets[] = {"",
                                          "-",
                                          "x86_64",
                                          "x86_64-",
                                          "x86_64--",
                                          "i686-w64-mingw32",
                                          "aarch64-pc-windows-msvc",
                                          "x86_64-pc-windows-elf",
                                          "x86_64-pc-cygwin",
                                          "x86_64-linux-gnu1xcoff",
                                          "x86_64-emscripten",
                                          "arm64-apple-ios",
                                          "arm64-apple-macos9",
                                          "arm64-apple-macos11.",
                                          "arm64-apple-macos11.300",
                                          "arm64-apple-macos11.1.1.1",
                                          "x86_64-apple-darwin00",
                                          "arm64_32-apple-macos",
                                          "wasm32-wasi",
                                          "wasm32-linux",
                                          "wasm32-apple-macos",
                                          "wasm64-unknown-emscripten"};
    for (size_t i = 0; i < sizeof targets / sizeof *targets; i++) {
        const char *message = refusal(targets[i], NULL);
        assert_contains(message, scratch_format("unknown target '%s'", targets[i]));
        assert_contains(message, WINDOWS);
        assert_contains(message, WASM);
    }
    assert_contains(refusal(WASM, "haswell"), "unknown CPU 'haswell'; try generic");
    assert_contains(refusal(WASM, "apple-m1"), "unknown CPU");
    assert_contains(refusal(WINDOWS, "native"), "unknown CPU");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(each_object_has_its_targets_format_and_needs_no_library),
        SCRATCH_TEST(a_deep_frame_on_windows_is_probed),
        SCRATCH_TEST(a_wasm_object_uses_only_the_features_that_are_documented),
        SCRATCH_TEST(a_macos_object_names_the_version_that_it_needs),
        SCRATCH_TEST(other_spellings_give_the_same_code),
        SCRATCH_TEST(a_huge_system_costs_the_others_in_its_object_no_optimisation),
        SCRATCH_TEST(a_kernel_that_wasm_engines_would_refuse_is_an_error),
        SCRATCH_TEST(any_other_target_is_refused_with_a_list),
    };
    return cmocka_run_group_tests(tests, load_script, free_script);
}
