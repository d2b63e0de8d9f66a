/* Replaces each item with the sum of those before it, and puts the total after the last. Each work
 * group totals its own span in one pass and scans it in the next, so none waits for another. */

#ifdef IS_WIDE
#define ITEM uvec2
#define WIDENED(item) (item)
#else
#define ITEM uint
#define WIDENED(item) uvec2(item, 0u)
#endif

layout(std430, binding = BIND_ITEMS) restrict buffer Items {
    uint item_count;
    ITEM items[];
};
layout(std430, binding = BIND_SPARE) restrict buffer Spans { uvec2 span_totals[]; };

const uint EACH = 4u; /* items that a lane takes at a time */

void total_spans()
{
    uvec2 span = own_span(item_count, EACH * TILE), sum = uvec2(0u), total;
    for (uint i = span.x + LANE; i < span.y; i += TILE)
        sum = wide_add(sum, WIDENED(items[i]));
    sum_before(sum, total);
    if (LANE == 0u)
        span_totals[GROUP] = total;
}

void scan_spans()
{
    uvec2 span = own_span(item_count, EACH * TILE), sum = uvec2(0u), start;
    for (uint group = LANE; group < GROUP; group += TILE)
        sum = wide_add(sum, span_totals[group]);
    sum_before(sum, start);
    for (uint chunk = span.x; chunk < span.y; chunk += EACH * TILE) {
        uint first = chunk + EACH * LANE, end = min(first + EACH, span.y);
        uvec2 total;
        sum = uvec2(0u);
        for (uint i = first; i < end; i++)
            sum = wide_add(sum, WIDENED(items[i]));
        sum = wide_add(start, sum_before(sum, total));
        for (uint i = first; i < end; i++) {
            uvec2 item = WIDENED(items[i]);
            items[i] = ITEM(sum);
            sum = wide_add(sum, item);
        }
        start = wide_add(start, total);
    }
    if (GROUP == gl_NumWorkGroups.x - 1u && LANE == 0u)
        items[item_count] = ITEM(start);
}
