/* The role of a spawn kernel, for one batch of the plan. Its inputs are those that describe_birth
 * and lag_of_birth give on the CPU. */

layout(std430, binding = BIND_PLAN) restrict readonly buffer Plan { birth_batch batches[]; };
layout(std430, binding = BIND_ORDERS) restrict readonly buffer Orders { uint orders[]; };
/* For each order, how many births those before it were granted. */
layout(std430, binding = BIND_GRANTS) restrict readonly buffer Grants {
    uint grant_count;
    uint grants[];
};

struct birth_spell {
    uint count;
    float first_lag, gap;
};
layout(std430, binding = BIND_SPELLS) restrict readonly buffer Spells { birth_spell spells[]; };

#define BATCH batches[given.batch]

uint mote_argument(uint argument)
{
    return argument == ARGUMENT_FIRST_ID ? BATCH.first_id
           : argument == ARGUMENT_BATCH  ? BATCH.count
                                         : 0u;
}

float lag_of_birth(uint first_spell, uint end_spell, uint number, uint wanted, uint granted)
{
    uint birth = scaled_share(uvec2(number + 1u, 0u), uvec2(granted, 0u), wanted, uvec2(0u)) - 1u;
    for (uint i = first_spell; i < end_spell; i++) {
        if (birth < spells[i].count) {
            precise float lag = spells[i].first_lag - float(birth) * spells[i].gap;
            return lag > 0.0 ? lag : mote_hidden(0u);
        }
        birth -= spells[i].count;
    }
    return mote_hidden(0u);
}

float lag;

#ifdef IS_ORDERED
uint order; /* where it starts */
uint number, granted;
float back, share;

bool is_spread() { return orders[order + ORDER_IS_SPREAD] != 0u; }
float order_float(uint word) { return uintBitsToFloat(orders[order + word]); }

void describe_birth()
{
    uint low = 0u;
    for (uint high = grant_count; high - low > 1u;) {
        uint middle = (low + high) / 2u;
        if (grants[middle] <= index)
            low = middle;
        else
            high = middle;
    }
    order = low * (ORDER_PARENT + assets[ASSETS_PARENT_SIZE]);
    number = index - grants[low];
    granted = grants[low + 1u] - grants[low];

    precise float dt = uintBitsToFloat(state[STATE_DT]), until = order_float(ORDER_UNTIL);
    precise float end = until < dt ? until : dt;
    back = mote_divide(float(granted - 1u - number), float(granted));
    precise float spread = dt - end + back * (end - order_float(ORDER_FROM));
    share = is_spread() ? spread : mote_hidden(0u);
#ifdef READS_TIME
    precise float whole_lag = dt - end +
                              lag_of_birth(orders[order + ORDER_FIRST_SPELL],
                                           orders[order + ORDER_END_SPELL], number,
                                           orders[order + ORDER_COUNT], granted);
    lag = whole_lag;
#endif
}

uint parent_field(uint field)
{
    if (field - PARENT_POSITION >= 3u || !is_spread())
        return orders[order + ORDER_PARENT + field];
    precise float now = order_float(ORDER_PARENT + field);
    precise float then = order_float(ORDER_LAST_POSITION + field - PARENT_POSITION);
    precise float between = now + back * (then - now);
    return floatBitsToUint(between);
}

uint mote_input(uint field)
{
    return field == BIRTH_LAG     ? floatBitsToUint(lag)
           : field == BIRTH_INDEX ? number
           : field == BIRTH_BATCH ? granted
           : field == BIRTH_SHARE ? floatBitsToUint(share)
           : field == BIRTH_JUMPS ? orders[order + ORDER_JUMPS]
                                  : parent_field(field - BIRTH_PARENT);
}
#else
void describe_birth()
{
#ifdef READS_TIME
    lag = lag_of_birth(BATCH.first_spell, BATCH.end_spell, index, BATCH.wanted, BATCH.count);
#endif
}

uint mote_input(uint field) { return floatBitsToUint(lag); }
#endif

uint particle_count() { return BATCH.count; }
uint tile_count() { return tiles_for(BATCH.first_slot + BATCH.count) - BATCH.first_slot / TILE; }

bool find_tile()
{
    uint first = BATCH.first_slot / TILE, in_pool = max(first, given.page_tile) + GROUP;
    tile = in_pool - first;
    slot = in_pool * TILE + LANE;
    return tile < tile_count() && in_pool - given.page_tile < layer.page_tiles;
}

bool find_particle()
{
    index = slot - BATCH.first_slot;
    if (index >= BATCH.count)
        return false;
    describe_birth();
    return true;
}

void finish_particle()
{
    if (is_removed)
        return;
    atomicOr(live[slot / 32u], bit_of(slot));
    atomicAdd(count_change, 1u);
}
