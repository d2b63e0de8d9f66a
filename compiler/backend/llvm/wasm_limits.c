#include "compiler/backend/llvm/wasm_limits.h"

enum { HEADER_SIZE = 8, CODE_SECTION = 10 };

/* From the JavaScript interface's specification. A kernel's parameter counts as a local. */
enum { MOST_LOCALS = 50000, MOST_BODY_BYTES = 7654321 };

/* Unsigned LEB128. */
static uint32_t read_number(const uint8_t **cursor)
{
    uint32_t number = 0;
    for (unsigned shift = 0;; shift += 7) {
        const uint8_t byte = *(*cursor)++;
        number |= (uint32_t)(byte & 0x7f) << shift;
        if (byte < 0x80)
            return number;
    }
}

/* A body starts with runs of locals, each of which is a count and a type. */
static uint32_t count_locals(const uint8_t *body)
{
    uint32_t locals = 1;
    for (uint32_t runs = read_number(&body); runs > 0; runs--, body++)
        locals += read_number(&body);
    return locals;
}

/* Every object has kernels, and so a code section. */
static const uint8_t *first_body(const struct text *object)
{
    const uint8_t *cursor = (const uint8_t *)object->bytes + HEADER_SIZE;
    while (*cursor++ != CODE_SECTION) {
        const uint32_t size = read_number(&cursor);
        cursor += size;
    }
    read_number(&cursor); /* the section's size */
    read_number(&cursor); /* how many bodies it has */
    return cursor;
}

const char *check_wasm_limits(const struct module *module, const struct text *object)
{
    const uint8_t *cursor = first_body(object);
    for (LLVMValueRef function = LLVMGetFirstFunction(module->llvm); function;
         function = LLVMGetNextFunction(function)) {
        if (LLVMIsDeclaration(function))
            continue;
        const uint32_t size = read_number(&cursor);
        if (size > MOST_BODY_BYTES || count_locals(cursor) > MOST_LOCALS)
            return arena_format(module->arena,
                                "%s is too long for wasm, which allows a function %d variables and "
                                "%d bytes; repeat code with a 'for' loop",
                                LLVMGetValueName2(function, &(size_t){0}), MOST_LOCALS,
                                MOST_BODY_BYTES);
        cursor += size;
    }
    return NULL;
}
