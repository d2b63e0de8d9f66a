#include "runtime/gl/compute/scan.h"

static void scan_with(struct gpu_device *device, enum gpu_pass total, enum gpu_pass scan,
                      struct gpu_view items, uint64_t most)
{
    const uint32_t groups = groups_over(most);
    reserve_scratch(device, SCRATCH_SPANS, 2 * (uint64_t)groups);
    const struct gpu_dispatch dispatch = {
        .groups = groups,
        .views = {[BIND_ITEMS] = items, [BIND_SPARE] = scratch_view(device, SCRATCH_SPANS)}};
    if (groups > 1)
        run_gpu_pass(device, total, &dispatch);
    run_gpu_pass(device, scan, &dispatch);
}

void gpu_scan(struct gpu_device *device, struct gpu_view items, uint64_t most)
{
    scan_with(device, PASS_TOTAL_SPANS, PASS_SCAN_SPANS, items, most);
}

void gpu_scan_pairs(struct gpu_device *device, struct gpu_view items, uint64_t most)
{
    scan_with(device, PASS_TOTAL_WIDE_SPANS, PASS_SCAN_WIDE_SPANS, items, most);
}

static uint64_t digit_counts(uint32_t most)
{
    return (uint64_t)groups_over(most) << DIGIT_BITS;
}

bool gpu_reserve_sort(struct gpu_device *device, uint32_t most)
{
    return reserve_scratch(device, SCRATCH_ENTRIES, paired_words(most)) &&
           reserve_scratch(device, SCRATCH_SPARE_ENTRIES, paired_words(most)) &&
           reserve_scratch(device, SCRATCH_COUNTS, scanned_words(digit_counts(most)));
}

void gpu_sort(struct gpu_device *device, uint32_t most, uint32_t bits)
{
    struct gpu_dispatch dispatch = {.groups = groups_over(most),
                                    .views[BIND_ITEMS] = scratch_view(device, SCRATCH_COUNTS)};
    for (; dispatch.given.digit_shift < bits; dispatch.given.digit_shift += DIGIT_BITS) {
        const struct gpu_buffer from = device->scratch[SCRATCH_ENTRIES];
        const struct gpu_buffer to = device->scratch[SCRATCH_SPARE_ENTRIES];
        dispatch.views[BIND_ENTRIES] = view_of(from);
        dispatch.views[BIND_SPARE] = view_of(to);
        run_gpu_pass(device, PASS_COUNT_DIGITS, &dispatch);
        gpu_scan(device, dispatch.views[BIND_ITEMS], digit_counts(most));
        run_gpu_pass(device, PASS_MOVE_BY_DIGIT, &dispatch);
        device->scratch[SCRATCH_ENTRIES] = to;
        device->scratch[SCRATCH_SPARE_ENTRIES] = from;
    }
}
