/* The runtime's containers, against the plainest code that could do their job. */
#include "tests/support/support.h"

#include "runtime/cpu/pool.h"
#include "runtime/cpu/sort.h"
#include "runtime/program/random.h"
#include "tests/support/random.h"

enum { COLUMNS = 3, MOST = 3000 };

static const mote_jobs no_jobs = {0};

struct model {
    struct pool pool;
    uint32_t ids[MOST];
    uint32_t count, born;
    uint64_t random;
};

static void add(struct model *model, uint32_t more, struct account *account)
{
    assert_int_equal(pool_make_room(&model->pool, more, account, &no_jobs), more);
    for (uint32_t i = 0; i < more; i++, model->born++) {
        const struct planes place = pool_columns(&model->pool, model->pool.count++);
        for (uint32_t c = 0; c < COLUMNS; c++)
            place.start[c * place.stride].bits = model->born + c;
        model->ids[model->count++] = model->born;
    }
}

static void forget(struct model *model, uint32_t id)
{
    uint32_t i = 0;
    while (model->ids[i] != id)
        i++;
    memmove(&model->ids[i], &model->ids[i + 1], (--model->count - i) * sizeof id);
}

/* As a kernel would, and leaves rubbish where a kernel would not write. */
static uint32_t mark_some_of_the_last(struct model *model, uint32_t count, uint32_t percent)
{
    const scalar *ids = pool_columns(&model->pool, model->pool.count - count).start;
    uint8_t *marks = pool_marks(&model->pool);
    uint32_t marked = 0;
    memset(marks, UINT8_MAX, model->pool.stride / 8);
    memset(marks, 0, (count + 7) / 8);
    for (uint32_t i = 0; i < count; i++) {
        if (random_below(&model->random, 100) >= percent)
            continue;
        marks[i / 8] |= 1U << i % 8;
        marked = i / 8 * 8 + 8;
        forget(model, ids[i].bits);
    }
    return marked;
}

static void assert_pool_is_model(const struct model *model)
{
    assert_int_equal(model->pool.count, model->count);
    const struct planes columns = pool_columns(&model->pool, 0);
    for (uint32_t i = 0; i < model->count; i++)
        for (uint32_t c = 0; c < COLUMNS; c++)
            assert_int_equal(columns.start[c * columns.stride + i].bits, model->ids[i] + c);
}

static void churn(struct model *model, unsigned round, struct account *account)
{
    static const uint32_t percents[] = {0, 1, 10, 50, 97, 100};
    const uint32_t more = 1 + random_below(&model->random, model->count < MOST - 200 ? 200 : 1);
    add(model, more, account);
    uint32_t marked = mark_some_of_the_last(
        model, more, percents[random_below(&model->random, COUNT_OF(percents))]);
    pool_remove_stillborn(&model->pool, more, marked, &no_jobs);
    marked = mark_some_of_the_last(
        model, model->count,
        percents[random_below(&model->random, round % 50 ? 3 : COUNT_OF(percents))]);
    pool_remove_marked(&model->pool, marked, &no_jobs);
}

static void a_pool_keeps_its_survivors_in_order(void **state)
{
    (void)state;
    for (uint64_t seed = first_seed(); start_seed(seed, 1); seed++) {
        struct model model = {.random = seed, .pool.column_count = COLUMNS};
        struct account account = {.budget = SIZE_MAX};
        for (unsigned round = 0; round < 2000; round++) {
            churn(&model, round, &account);
            assert_pool_is_model(&model);
        }
        pool_free(&model.pool, &account);
        assert_int_equal(account.bytes, 0);
    }
}

static void a_pool_that_fills_holes_can_be_put_back_in_order(void **state)
{
    (void)state;
    for (uint64_t seed = first_seed(); start_seed(seed, 1); seed++) {
        struct model model = {
            .random = seed, .pool.column_count = COLUMNS, .born = UINT32_MAX - 50000};
        struct account account = {.budget = SIZE_MAX};
        for (unsigned round = 0; round < 2000; round++) {
            model.pool.fills_holes = true;
            churn(&model, round, &account);
            if (round % 7)
                continue;
            assert_true(pool_keep_order(&model.pool, 0, model.born, &account.allocator));
            assert_pool_is_model(&model);
        }
        assert_true(model.born < UINT32_MAX / 2); /* the ids have wrapped round */
        pool_free(&model.pool, &account);
    }
}

static void check_sort(size_t count, uint32_t mask, uint64_t key)
{
    static sort_entry entries[2 * MOST];
    for (size_t i = 0; i < count; i++)
        entries[i] = make_entry((uint32_t)random_bits(key, i) & mask, i);
    const sort_entry *sorted = sort_entries(entries, count, mask == UINT32_MAX ? 32 : 22);
    for (size_t i = 0; i < count; i++)
        assert_int_equal(entry_key(sorted[i]),
                         (uint32_t)random_bits(key, entry_index(sorted[i])) & mask);
    for (size_t i = 1; i < count; i++)
        assert_true(entry_key(sorted[i - 1]) < entry_key(sorted[i]) ||
                    (entry_key(sorted[i - 1]) == entry_key(sorted[i]) &&
                     entry_index(sorted[i - 1]) < entry_index(sorted[i])));
}

static void sorting_is_stable_at_every_size(void **state)
{
    (void)state;
    static const size_t counts[] = {0, 1, 2, 24, 25, 300, 1500, 1501, MOST};
    static const uint32_t masks[] = {0, 3, 0xff00, 0x3fffff, UINT32_MAX};
    for (uint64_t seed = first_seed(); start_seed(seed, 1); seed++)
        for (size_t i = 0; i < COUNT_OF(counts) * COUNT_OF(masks); i++)
            check_sort(counts[i / COUNT_OF(masks)], masks[i % COUNT_OF(masks)],
                       random_bits(seed, i));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pool_keeps_its_survivors_in_order),
        cmocka_unit_test(a_pool_that_fills_holes_can_be_put_back_in_order),
        cmocka_unit_test(sorting_is_stable_at_every_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
