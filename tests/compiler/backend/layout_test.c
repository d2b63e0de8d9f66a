/* The lists of members in description_links.c, against what C compilers make of the headers. */
#include "compiler/backend/llvm/layout.h"
#include "tests/support/support.h"

struct layouts {
    const struct type_layout *items[64];
    size_t count;
};

static void collect(struct layouts *layouts, const struct type_layout *layout)
{
    for (size_t i = 0; i < layouts->count; i++)
        if (layouts->items[i] == layout)
            return;
    assert_true(layouts->count < sizeof layouts->items / sizeof *layouts->items);
    layouts->items[layouts->count++] = layout;
    for (size_t i = 0; i < layout->member_count; i++)
        if (layout->members[i].type)
            collect(layouts, layout->members[i].type);
}

static struct layouts all_layouts(void)
{
    struct layouts layouts = {0};
    collect(&layouts, &description_layout);
    collect(&layouts, &kernel_call_layout);
    assert_true(layouts.count > 20);
    return layouts;
}

static void each_list_covers_every_byte_of_its_struct(void **state)
{
    (void)state;
    const struct layouts layouts = all_layouts();
    for (size_t i = 0; i < layouts.count; i++) {
        const struct type_layout *layout = layouts.items[i];
        size_t end = 0;
        for (size_t k = 0; k < layout->member_count; k++) {
            if (layout->members[k].offset != end)
                fail_msg("%s: a member before %s is not listed", layout->name,
                         layout->members[k].name);
            end += layout->members[k].size;
        }
        if (layout->members && end != layout->size)
            fail_msg("%s: the last member is not listed", layout->name);
    }
}

static void write_assertions(FILE *file, const struct type_layout *layout, size_t pointer_size)
{
    fprintf(file, "_Static_assert(sizeof(%s) == %zu, \"\");\n", layout->name,
            layout->members ? target_extent(layout, pointer_size).size : layout->size);
    for (size_t i = 0; layout->members && i < layout->member_count; i++) {
        const struct struct_member *member = &layout->members[i];
        if (member->name)
            fprintf(file, "_Static_assert(offsetof(%s, %s) == %zu, \"\");\n", layout->name,
                    member->name, target_offset(layout, member->offset, pointer_size));
    }
}

static struct outcome compile_assertions(size_t pointer_size, const char *options)
{
    FILE *file = fopen("layout.c", "w");
    require(file, "write", "layout.c");
    fputs("#include \"runtime/program/description.h\"\n#include \"runtime/program/surface.h\"\n",
          file);
    const struct layouts layouts = all_layouts();
    for (size_t i = 0; i < layouts.count; i++)
        write_assertions(file, layouts.items[i], pointer_size);
    require(fclose(file) == 0, "write", "layout.c");
    return run_shell("$MOTE_CC %s -fsyntax-only -I\"$MOTE_SOURCE\" -I\"$MOTE_SOURCE/include\" "
                     "-I\"$MOTE_BUILD\" layout.c",
                     options);
}

static void the_layout_for_this_machine_is_its_compilers(void **state)
{
    (void)state;
    assert_exit(compile_assertions(sizeof(void *), ""), 0);
    assert_contains(compile_assertions(sizeof(uint32_t), "").err, "sizeof(struct kernel_call)");
}

#if defined(__x86_64__) && defined(__GLIBC__)
/* x32 lays structs out as wasm32 does. Of its libc, only a list of missing functions is not among
 * this machine's headers. */
static void the_layout_for_32_bit_pointers_is_a_compilers(void **state)
{
    (void)state;
    scratch_write("gnu/stubs-x32.h", "");
    assert_exit(
        compile_assertions(sizeof(uint32_t), "-mx32 -I. -idirafter /usr/include/x86_64-linux-gnu"),
        0);
}
#endif

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_list_covers_every_byte_of_its_struct),
        SCRATCH_TEST(the_layout_for_this_machine_is_its_compilers),
#if defined(__x86_64__) && defined(__GLIBC__)
        SCRATCH_TEST(the_layout_for_32_bit_pointers_is_a_compilers),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
