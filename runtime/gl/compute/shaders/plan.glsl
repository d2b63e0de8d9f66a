/* Shares a layer's room out among the births that are wanted, as spawn_layer does on the CPU. There
 * each request carries its remainder into the next, so a request ends at the scaled share of all
 * that were wanted up to it, which can be found for each on its own. */

layout(std430, binding = BIND_PLAN) restrict buffer Plan { birth_batch batches[]; };
layout(std430, binding = BIND_ORDERS) restrict readonly buffer Orders { uint orders[]; };
/* For each order, the births that it wants of one emitter, and after a scan those before it. */
layout(std430, binding = BIND_ITEMS) restrict buffer Wishes {
    uint wish_count;
    uvec2 wishes[];
};
layout(std430, binding = BIND_GRANTS) restrict writeonly buffer Grants {
    uint grant_count;
    uint grants[];
};

uint order_word(uint order, uint word)
{
    return orders[order * (ORDER_PARENT + assets[ASSETS_PARENT_SIZE]) + word];
}

/* The emitters' tallies start at given.x among the report's words. */
void tally_orders()
{
    FOR_EACH(i, report.order_ends[given.turn]) {
        uint at = given.x + 2u * order_word(i, ORDER_EMITTER), count = order_word(i, ORDER_COUNT);
        if (atomicAdd(report_words[at], count) + count < count)
            atomicAdd(report_words[at + 1u], 1u);
    }
}

/* ---- The plan ------------------------------------------------------------------------------- */

uvec2 wanted_by(uint batch)
{
    uint at = batches[batch].tally_at;
    return batches[batch].is_ordered != 0u ? uvec2(report_words[at], report_words[at + 1u])
                                           : uvec2(batches[batch].wanted, 0u);
}

uvec2 wide_remainder(uvec2 number, uvec2 divisor)
{
    uvec2 rest = uvec2(0u);
    for (uint bit = 64u + given.zero; bit-- > 0u;) {
        rest = wide_add(wide_add(rest, rest), uvec2(number[bit / 32u] >> bit % 32u & 1u, 0u));
        rest = wide_less(rest, divisor) ? rest : wide_subtract(rest, divisor);
    }
    return rest;
}

/* (given.x, given.y) is the random number from which the first remainder comes. */
void find_room()
{
    uvec2 wanted = uvec2(0u), carried = uvec2(0u);
    for (uint i = 0u; i < given.batch_count; i++)
        wanted = wide_add(wanted, wanted_by(i));
    uint vacant = layer.quota - layer.count;
    uint allowed = wide_less(wanted, uvec2(vacant, 0u)) ? wanted.x : vacant;
    layer.room = min(allowed, given.capacity - layer.count);
    if (wanted != uvec2(layer.room, 0u))
        carried = wide_remainder(uvec2(given.x, given.y), wanted);
    layer.wanted = uint[](wanted.x, wanted.y);
    layer.carried = uint[](carried.x, carried.y);
    uvec2 dropped = wide_add(uvec2(layer.dropped[0], layer.dropped[1]),
                             wide_subtract(wanted, uvec2(layer.room, 0u)));
    layer.dropped = uint[](dropped.x, dropped.y);
    report.births += layer.room;
    report.dropped += allowed - layer.room;
}

uint[3] groups_for(uint tiles)
{
    return uint[](min(tiles, layer.page_tiles), 1u, 1u);
}

void plan_compaction()
{
    bool is_due = layer.tail + layer.room > given.capacity || layer.count < layer.tail / 2u;
    bool compacts = given.may_compact != 0u && is_due;
    layer.compaction_groups = groups_for(compacts ? tiles_for(layer.tail) : 0u);
    layer.old_tail = layer.tail;
    layer.survivors = layer.count;
    layer.tail = compacts ? layer.count : layer.tail;
}

void plan_births()
{
    if (!IS_FIRST)
        return;
    find_room();
    plan_compaction();
    uvec2 wanted = uvec2(0u);
    uint granted = 0u;
    for (uint i = 0u; i < given.batch_count; i++) {
        batches[i].wanted_before = uint[](wanted.x, wanted.y);
        wanted = wide_add(wanted, wanted_by(i));
        uint count = granted_of(wanted) - granted, first = layer.tail + granted;
        batches[i].first_slot = first;
        batches[i].first_id = layer.emitted[0] + granted;
        batches[i].count = count;
        batches[i].groups = groups_for(count == 0u ? 0u : tiles_for(first + count) - first / TILE);
        granted += count;
    }
    uvec2 emitted = wide_add(uvec2(layer.emitted[0], layer.emitted[1]), uvec2(granted, 0u));
    layer.emitted = uint[](emitted.x, emitted.y);
    layer.tail += granted;
    layer.tile_groups = groups_for(tiles_for(layer.tail));
    layer.promised = given.promised;
}

/* ---- One emitter's orders ------------------------------------------------------------------- */

void weigh_orders()
{
    uint count = report.order_ends[given.turn];
    FOR_EACH(i, count)
        wishes[i] = uvec2(order_word(i, ORDER_EMITTER) == given.emitter ? order_word(i, ORDER_COUNT)
                                                                        : 0u,
                          0u);
    if (IS_FIRST)
        wish_count = count;
}

void grant_orders()
{
    uvec2 before =
        uvec2(batches[given.batch].wanted_before[0], batches[given.batch].wanted_before[1]);
    uint first = batches[given.batch].first_slot - batches[0].first_slot;
    FOR_EACH(i, wish_count + 1u)
        grants[i] = granted_of(wide_add(before, wishes[i])) - first;
    if (IS_FIRST)
        grant_count = wish_count;
}
