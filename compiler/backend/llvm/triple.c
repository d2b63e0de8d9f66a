#include "compiler/backend/llvm/triple.h"

#include "base/characters.h"

#include <llvm/Config/llvm-config.h>

static const char *const architecture_names[] = {[ARCHITECTURE_X86_64] = " x86_64 amd64 ",
                                                 [ARCHITECTURE_AARCH64] = " aarch64 arm64 ",
                                                 [ARCHITECTURE_WASM32] = " wasm32 "};

bool is_listed(struct arena *arena, const char *list, const char *word)
{
    return !strchr(word, ' ') && strstr(list, arena_format(arena, " %s ", word));
}

/* Whether the part that starts `text`, and ends at a dash, is listed. */
static bool starts_with_part(struct arena *arena, const char *list, const char *text)
{
    const size_t length = strcspn(text, "-");
    return text[length] && is_listed(arena, list, arena_text(arena, text, length));
}

/* The length of what comes before any version number at the end. */
static size_t length_without_version(const char *text, size_t length)
{
    while (length > 0 && (is_digit(text[length - 1]) || text[length - 1] == '.'))
        length--;
    return length;
}

static bool is_elf_system(struct arena *arena, const char *parts)
{
    static const char known[] =
        " unknown pc none linux gnu musl android freebsd netbsd openbsd elf ";
    const size_t length = strcspn(parts, "-");
    return is_listed(arena, known,
                     arena_text(arena, parts, length_without_version(parts, length))) &&
           (!parts[length] || is_elf_system(arena, parts + length + 1));
}

/* Up to three numbers that fit Mach-O's fields, of which the first is at least 10. */
static bool is_apple_version(const char *text)
{
    enum { MOST_NUMBERS = 3, MOST_DIGITS = 2 };
    for (unsigned i = 0; i < MOST_NUMBERS; i++) {
        const size_t digits = strspn(text, "0123456789");
        if (digits == 0 || digits > MOST_DIGITS || (i == 0 && (digits < 2 || text[0] == '0')))
            return false;
        text += digits;
        if (*text++ != '.')
            return true;
    }
    return false;
}

/* Apple's linker warns of an object that names no version, or a later one than the program's. */
static const char *macos_name(struct arena *arena, enum architecture architecture,
                              const char *system, const char *version)
{
    const bool is_x86 = architecture == ARCHITECTURE_X86_64;
    if (!*version)
        return is_x86 ? "x86_64-apple-macosx10.14" : "arm64-apple-macosx11.0";
    if (!is_apple_version(version))
        return NULL;
    return arena_format(arena, "%s-apple-%s%s", is_x86 ? "x86_64" : "arm64", system, version);
}

/* `parts` are those after the architecture. Leaves the name null if they are unknown. */
static void read_system(struct arena *arena, const char *name, const char *parts,
                        struct triple *triple)
{
    const char *rest =
        starts_with_part(arena, " unknown pc w64 apple ", parts) ? strchr(parts, '-') + 1 : parts;
    const size_t length = length_without_version(rest, strlen(rest));
    const char *system = arena_text(arena, rest, length);
    if (triple->architecture == ARCHITECTURE_WASM32) {
        triple->platform = PLATFORM_WASM;
        triple->name = strcmp(rest, "emscripten") == 0 ? "wasm32-unknown-emscripten" : NULL;
    } else if (is_listed(arena, " macos macosx darwin ", system)) {
        triple->platform = PLATFORM_MACOS;
        triple->name = macos_name(arena, triple->architecture, system, rest + length);
    } else if (is_listed(arena, " windows windows-gnu windows-gnullvm windows-msvc mingw ",
                         system)) {
        /* One object suits every Windows linker. MSVC's triple would only make it need _fltused. */
        triple->platform = PLATFORM_WINDOWS;
        triple->name =
            triple->architecture == ARCHITECTURE_X86_64 ? "x86_64-w64-windows-gnu" : NULL;
    } else {
        triple->name = is_elf_system(arena, parts) ? name : NULL;
    }
}

const char *read_triple(struct arena *arena, const char *name, struct triple *triple)
{
    const char *text = name ? name : LLVM_HOST_TRIPLE;
    *triple = (struct triple){0};
    for (size_t i = 0; i < COUNT_OF(architecture_names); i++) {
        if (!starts_with_part(arena, architecture_names[i], text))
            continue;
        triple->architecture = (enum architecture)i;
        read_system(arena, text, strchr(text, '-') + 1, triple);
        /* LLVM knows its own machine, whichever vendor that names. */
        if (!name)
            triple->name = text;
    }
    if (triple->name)
        return NULL;
    return arena_format(arena,
                        "unknown target '%s'; try x86_64-linux-gnu, aarch64-linux-gnu, "
                        "x86_64-w64-windows-gnu, x86_64-pc-windows-msvc, x86_64-apple-macos, "
                        "arm64-apple-macos or wasm32-unknown-emscripten",
                        text);
}
