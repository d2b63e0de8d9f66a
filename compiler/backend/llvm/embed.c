#include "compiler/backend/llvm/embed.h"

#include "compiler/backend/llvm/layout.h"

struct embedded_array {
    uint64_t key;
    const struct type_layout *layout;
    LLVMValueRef global;
};

static LLVMValueRef embed(struct module *module, struct span span);

LLVMValueRef add_constant(struct module *module, LLVMValueRef initialiser, const char *name)
{
    LLVMValueRef global = LLVMAddGlobal(module->llvm, LLVMTypeOf(initialiser), name ? name : "");
    LLVMSetInitializer(global, initialiser);
    LLVMSetGlobalConstant(global, true);
    LLVMSetAlignment(global, sizeof(uint64_t));
    LLVMSetLinkage(global, name ? LLVMExternalLinkage : LLVMPrivateLinkage);
    return global;
}

static LLVMValueRef bytes_constant(const struct module *module, const char *bytes, size_t size)
{
    return LLVMConstStringInContext(module->context, bytes, (unsigned)size, true);
}

/* Systems that share an image or a mesh share its arrays. */
static LLVMValueRef embed_keyed(struct module *module, const char *key_place, struct span span)
{
    uint64_t key;
    memcpy(&key, key_place, sizeof key);
    for (uint32_t i = 0; i < module->arrays.count; i++)
        if (module->arrays.items[i].key == key && module->arrays.items[i].layout == span.layout)
            return module->arrays.items[i].global;
    LLVMValueRef global = embed(module, span);
    PUSH(module->arena, module->arrays, (struct embedded_array){key, span.layout, global});
    return global;
}

/* An array while it is written: runs of bytes, and the pointers between them. */
struct array_writer {
    struct module *module;
    ARRAY(LLVMValueRef) pieces;
    struct text run;
    size_t size;
};

static void write_bytes(struct array_writer *writer, const char *bytes, size_t size)
{
    text_append(writer->module->arena, &writer->run, bytes, size);
    writer->size += size;
}

static void pad_to(struct array_writer *writer, size_t size)
{
    while (writer->size < size)
        write_bytes(writer, "", 1);
}

static void end_run(struct array_writer *writer)
{
    if (writer->run.length)
        PUSH(writer->module->arena, writer->pieces,
             bytes_constant(writer->module, writer->run.bytes, writer->run.length));
    writer->run.length = 0;
}

static void write_link(struct array_writer *writer, const char *item,
                       const struct struct_member *link)
{
    struct module *module = writer->module;
    const struct span target = follow_member(item, link);
    LLVMValueRef pointer = link->key_offset && target.start
                               ? embed_keyed(module, item + link->key_offset, target)
                               : embed(module, target);
    end_run(writer);
    PUSH(module->arena, writer->pieces, pointer);
    writer->size += pointer_size(module->target);
}

static void write_struct(struct array_writer *writer, const char *item,
                         const struct type_layout *layout)
{
    const size_t start = writer->size, word = pointer_size(writer->module->target);
    for (size_t i = 0; i < layout->member_count; i++) {
        const struct struct_member *member = &layout->members[i];
        pad_to(writer, start + target_offset(layout, member->offset, word));
        if (member->kind == MEMBER_STRUCT)
            write_struct(writer, item + member->offset, member->type);
        else if (member->type)
            write_link(writer, item, member);
        else
            write_bytes(writer, item + member->offset, member->size);
    }
    pad_to(writer, start + target_extent(layout, word).size);
}

static LLVMValueRef embed(struct module *module, struct span span)
{
    const struct type_layout *layout = span.layout;
    if (!span.start || !span.count)
        return LLVMConstNull(LLVMPointerTypeInContext(module->context, 0));
    if (!layout->members)
        return add_constant(module, bytes_constant(module, span.start, span.count * layout->size),
                            NULL);
    struct array_writer writer = {.module = module};
    for (size_t i = 0; i < span.count; i++)
        write_struct(&writer, span.start + i * layout->size, layout);
    end_run(&writer);
    return add_constant(
        module,
        LLVMConstStructInContext(module->context, writer.pieces.items, writer.pieces.count, true),
        NULL);
}

LLVMValueRef embed_description(struct module *module, const struct description *description)
{
    return embed(module, (struct span){(const char *)description, 1, &description_layout});
}
