/* Asks for blocks of just over 4 GiB, whose sizes would wrap round to small ones where a size_t has
 * 32 bits. The exit status is the number of blocks that were granted. */
#include "runtime/cpu/pool.h"

int main(void)
{
    enum { COLUMNS = 64, COUNT = 1 << 24 };
    struct account account = {.budget = 1 << 26};
    struct buffer buffer = {0};
    struct pool pool = {.column_count = COLUMNS, .quota = COUNT};
    int granted = buffer_planes(&account, &buffer, COLUMNS, COUNT).start != NULL;
    /* This one wraps only once room to grow is added. */
    granted += buffer_reserve(&account, &buffer, UINT32_MAX / 5 * 4) != NULL;
    granted += buffer_reserve_aligned(&account, &buffer, UINT32_MAX) != NULL;
    granted += pool_grow(&pool, COUNT, &account, &(mote_jobs){0});
    return granted;
}
