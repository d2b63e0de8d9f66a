#include "compiler/backend/llvm/embed.h"

#include "compiler/backend/description_links.h"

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
    LLVMSetAlignment(global, _Alignof(uint64_t));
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

static LLVMValueRef embed(struct module *module, struct span span)
{
    if (!span.start || !span.count)
        return LLVMConstNull(LLVMPointerTypeInContext(module->context, 0));
    const struct type_layout *layout = span.layout;
    ARRAY(LLVMValueRef) pieces = {0};
    const char *plain = span.start;
    for (size_t i = 0; layout->link_count && i < span.count; i++) {
        const char *item = span.start + i * layout->size;
        for (const struct link *link = layout->links; link < layout->links + layout->link_count;
             link++) {
            const struct span target = follow_link(item, link);
            LLVMValueRef pointer = link->key_offset && target.start
                                       ? embed_keyed(module, item + link->key_offset, target)
                                       : embed(module, target);
            PUSH(module->arena, pieces,
                 bytes_constant(module, plain, (size_t)(item + link->offset - plain)));
            PUSH(module->arena, pieces, pointer);
            plain = item + link->offset + sizeof(void *);
        }
    }
    PUSH(module->arena, pieces,
         bytes_constant(module, plain, (size_t)(span.start + span.count * layout->size - plain)));
    return add_constant(
        module, LLVMConstStructInContext(module->context, pieces.items, pieces.count, true), NULL);
}

LLVMValueRef embed_description(struct module *module, const struct description *description)
{
    return embed(module, description_span(description));
}
