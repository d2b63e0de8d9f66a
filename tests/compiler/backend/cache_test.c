/* The disk cache of machine code. */
#include "compiler/backend/cache.h"
#include "tests/support/outline.h"

static const char folder[] = "deep/down/cache";

static void store(uint64_t number, const char *text)
{
    cache_write(folder, (struct cache_key){{0, number}}, outline_arena(),
                &(struct text){.bytes = (char *)text, .length = strlen(text)});
}

static const char *fetch(uint64_t number)
{
    struct text object = {0};
    if (!cache_read(folder, (struct cache_key){{0, number}}, outline_arena(), &object))
        return "nothing";
    assert_int_equal(object.length, strlen(object.bytes));
    return object.bytes;
}

static const char *entry(int number)
{
    return scratch_format("%s/00/%032x", folder, number);
}

static void an_entry_comes_back_under_its_own_key(void **state)
{
    (void)state;
    assert_string_equal(fetch(1), "nothing");
    store(1, "one");
    store(2, "two");
    store(1, "again");
    assert_string_equal(fetch(1), "again");
    assert_string_equal(fetch(2), "two");
    assert_exit(run_shell("cp %s %s", entry(2), entry(3)), 0);
    assert_string_equal(fetch(3), "nothing");
}

static void any_damage_is_seen_and_can_be_mended(void **state)
{
    (void)state;
    store(1, "machine code");
    size_t size;
    const char *whole = scratch_read(entry(1), &size);
    for (size_t i = 0; i < size; i++) {
        char *damaged = arena_copy(outline_arena(), whole, size, 1);
        damaged[i] ^= 1;
        scratch_write_bytes(entry(1), damaged, size);
        assert_string_equal(fetch(1), "nothing");
        scratch_write_bytes(entry(1), whole, i);
        assert_string_equal(fetch(1), "nothing");
    }
    store(1, "machine code");
    assert_string_equal(fetch(1), "machine code");
}

static void a_cache_that_cannot_be_used_is_empty(void **state)
{
    (void)state;
    scratch_write("deep", "a file where the folder should be");
    store(1, "one");
    assert_string_equal(fetch(1), "nothing");

    assert_exit(run_shell("rm deep && mkdir -p %s && mkfifo %s", entry(1), entry(2)), 0);
    store(1, "one");
    assert_string_equal(fetch(1), "nothing");
    assert_string_equal(fetch(2), "nothing");
    assert_int_equal(count_lines(run_shell("ls %s/00", folder).out), 2);
}

static void the_least_recently_used_go_and_other_files_stay(void **state)
{
    (void)state;
    const char *large = scratch_format("%0400000d", 0);
    store(1, large);
    store(2, large);
    assert_exit(run_shell("touch -d 2001-01-01 %s %s/00/notes && touch -d 2002-01-01 %s", entry(1),
                          folder, entry(2)),
                0);
    assert_string_equal(fetch(1), large);
    store(3, large);
    assert_true(scratch_exists(entry(1)) && !scratch_exists(entry(2)) && scratch_exists(entry(3)));

    for (int i = 4; i < 100; i++)
        store((uint64_t)i, "small");
    assert_int_equal(count_lines(run_shell("ls %s/00", folder).out), 64 + 1);
    assert_true(scratch_exists(scratch_format("%s/00/notes", folder)));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        OUTLINE_TEST(an_entry_comes_back_under_its_own_key),
        OUTLINE_TEST(any_damage_is_seen_and_can_be_mended),
        OUTLINE_TEST(a_cache_that_cannot_be_used_is_empty),
        OUTLINE_TEST(the_least_recently_used_go_and_other_files_stay),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
