#include "compiler/backend/llvm/layout.h"

static size_t aligned(size_t offset, size_t alignment)
{
    return (offset + alignment - 1) / alignment * alignment;
}

/* A plain member needs no padding before it, as none has any on a 64-bit machine. */
static struct extent member_extent(const struct struct_member *member, size_t pointer_size)
{
    switch (member->kind) {
    case MEMBER_PLAIN:
        return (struct extent){member->size, 1};
    case MEMBER_WIDE:
        return (struct extent){sizeof(uint64_t), sizeof(uint64_t)};
    case MEMBER_STRUCT:
        return target_extent(member->type, pointer_size);
    default:
        return (struct extent){pointer_size, pointer_size};
    }
}

struct extent target_extent(const struct type_layout *layout, size_t pointer_size)
{
    struct extent whole = {0, 1};
    for (size_t i = 0; i < layout->member_count; i++) {
        const struct extent part = member_extent(&layout->members[i], pointer_size);
        whole.size = aligned(whole.size, part.alignment) + part.size;
        if (part.alignment > whole.alignment)
            whole.alignment = part.alignment;
    }
    return (struct extent){aligned(whole.size, whole.alignment), whole.alignment};
}

size_t target_offset(const struct type_layout *layout, size_t offset, size_t pointer_size)
{
    size_t place = 0;
    for (const struct struct_member *member = layout->members;; member++) {
        const struct extent part = member_extent(member, pointer_size);
        place = aligned(place, part.alignment);
        const size_t within = offset - member->offset;
        if (within < member->size)
            return place + (member->kind == MEMBER_STRUCT
                                ? target_offset(member->type, within, pointer_size)
                                : within);
        place += part.size;
    }
}
