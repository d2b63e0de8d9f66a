#include "compiler/backend/evaluator/evaluator.h"

#include "compiler/backend/evaluator/assembler.h"
#include "compiler/backend/evaluator/interpreter.h"

/* A frame of up to 24 KB goes on the stack. Calls that need more take turns at the code's own. */
enum { STACK_FRAME_SIZE = 6144, FRAME_ALIGNMENT = GROUP_LANES * sizeof(scalar) };

/* One block, in which the table is followed by the kernels, their instructions and the frame. */
struct evaluator_code {
    struct code code;
    mote_allocator allocator;
    interpreter_function *interpreter;
    struct bytecode *kernels;
    scalar *large_frame;
    os_mutex large_frame_lock;
    kernel_function *table[]; /* each is `evaluate` */
};

static void evaluate(struct kernel_call *call)
{
    struct evaluator_code *code =
        (void *)((char *)call->version->kernels - offsetof(struct evaluator_code, table));
    const struct bytecode *kernel = &code->kernels[call->kernel];
    if (kernel->frame_size <= STACK_FRAME_SIZE) {
        _Alignas(FRAME_ALIGNMENT) scalar frame[STACK_FRAME_SIZE];
        code->interpreter(kernel->instructions, call, frame);
        return;
    }
    os_lock(&code->large_frame_lock);
    code->interpreter(kernel->instructions, call, code->large_frame);
    os_unlock(&code->large_frame_lock);
}

static void release(struct code *released)
{
    struct evaluator_code *code = (struct evaluator_code *)released;
    os_mutex_destroy(&code->large_frame_lock);
    memory_free(&code->allocator, code);
}

static struct evaluator_code *allocate_code(struct arena *scratch, const struct bytecode *kernels,
                                            uint32_t count)
{
    size_t size = sizeof(struct evaluator_code) + FRAME_ALIGNMENT, large_frame_size = 0;
    for (const struct bytecode *kernel = kernels; kernel < kernels + count; kernel++) {
        size += sizeof(kernel_function *) + sizeof *kernel +
                kernel->count * sizeof *kernel->instructions;
        if (kernel->frame_size > STACK_FRAME_SIZE && kernel->frame_size > large_frame_size)
            large_frame_size = kernel->frame_size;
    }
    struct evaluator_code *code =
        memory_zeroed(&scratch->allocator, size + large_frame_size * sizeof(scalar));
    if (!code)
        arena_fail(scratch);
    return code;
}

static struct code *compile(const struct backend *backend, struct arena *scratch,
                            const struct ir_function *const *kernels, uint32_t count,
                            const char **error)
{
    static const later_kernels never = NULL;
    (void)error;
    struct bytecode *assembled = NEW_ARRAY(scratch, struct bytecode, count);
    for (uint32_t i = 0; i < count; i++)
        assembled[i] = assemble(scratch, kernels[i]);

    struct evaluator_code *code = allocate_code(scratch, assembled, count);
    code->code = (struct code){code->table, &never, release};
    code->allocator = scratch->allocator;
    code->interpreter = backend == &baseline_evaluator_backend ? interpret : fastest_interpreter();
    code->large_frame_lock = OS_MUTEX_INIT;
    code->kernels = (struct bytecode *)(code->table + count);
    char *next = (char *)(code->kernels + count);
    for (uint32_t i = 0; i < count; i++) {
        const size_t size = assembled[i].count * sizeof(struct instruction);
        code->table[i] = evaluate;
        code->kernels[i] = assembled[i];
        code->kernels[i].instructions = memcpy(next, assembled[i].instructions, size);
        next += size;
    }
    code->large_frame = (scalar *)(next + (0 - (uintptr_t)next) % FRAME_ALIGNMENT);
    return &code->code;
}

const struct backend evaluator_backend = {.compile = compile};
const struct backend baseline_evaluator_backend = {.compile = compile};
