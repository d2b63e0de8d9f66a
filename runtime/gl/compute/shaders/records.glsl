/* Takes a pass's records from the journal, in the order of their particles, to the step's orders or
 * to its events. An order is made as place_order makes it on the CPU. */

layout(std430, binding = BIND_JOURNAL) restrict readonly buffer Journal {
    uint note_count;
    uint notes[];
};
layout(std430, binding = BIND_OFFSETS) restrict readonly buffer Offsets {
    uint offset_count;
    uvec2 offsets[];
};
layout(std430, binding = BIND_EVENTS) restrict writeonly buffer Events { uint events[]; };
layout(std430, binding = BIND_ORDERS) restrict writeonly buffer Orders { uint orders[]; };

uint order_size() { return ORDER_PARENT + assets[ASSETS_PARENT_SIZE]; }

/* ---- From one layer's space to another's ---------------------------------------------------- */

vec3 pose_vector(uint field)
{
    uint at = STATE_POSE + field;
    return uintBitsToFloat(uvec3(state[at], state[at + 1u], state[at + 2u]));
}

vec3 exact_cross(vec3 a, vec3 b)
{
    precise vec3 product = a.yzx * b.zxy - a.zxy * b.yzx;
    return product;
}

vec3 moved_direction(vec3 direction, uint move)
{
    float real_part = uintBitsToFloat(state[STATE_POSE + POSE_ROTATION + 3u]);
    real_part = move == MOVE_TO_LOCAL ? mote_negate(real_part) : real_part;
    vec3 axis = pose_vector(POSE_ROTATION), once = exact_cross(axis, direction);
    precise vec3 turned = direction + (once * real_part + exact_cross(axis, once)) * 2.0;
    return turned;
}

vec3 moved_point(vec3 point, uint move)
{
    vec3 position = pose_vector(POSE_POSITION), scale = pose_vector(POSE_SCALE);
    precise vec3 moved = move == MOVE_TO_LOCAL ? point - position : point * scale;
    moved = moved_direction(moved, move);
    if (move == MOVE_TO_WORLD) {
        moved += position;
        return moved;
    }
    for (int i = 0; i < 3; i++)
        moved[i] = scale[i] != 0.0 ? mote_divide(moved[i], scale[i]) : mote_hidden(0u);
    return moved;
}

/* From the notes to the orders. */
void copy_vector(uint to, uint from, uint move, bool is_point)
{
    vec3 vector = uintBitsToFloat(uvec3(notes[from], notes[from + 1u], notes[from + 2u]));
    if (move != MOVE_NONE)
        vector = is_point ? moved_point(vector, move) : moved_direction(vector, move);
    for (uint i = 0u; i < 3u; i++)
        orders[to + i] = floatBitsToUint(vector[i]);
}

/* ---- Routing -------------------------------------------------------------------------------- */

void write_order(uint order, uint values, uint route, uint target)
{
    uint move = assets[target + 1u], parent = values + SITE_PARENT;
    uint place = values + assets[route + ROUTE_VALUE_COUNT] - PLACE_SIZE;
    bool is_placed = assets[route + ROUTE_IS_PLACED] != 0u;
    for (uint i = given.zero; i < order_size(); i++)
        orders[order + i] = i < ORDER_PARENT ? 0u : notes[parent + i - ORDER_PARENT];
    orders[order + ORDER_EMITTER] = assets[target];
    orders[order + ORDER_COUNT] = min(notes[values + SITE_SUBJECT], MAX_QUOTA);
    orders[order + ORDER_JUMPS] = move == MOVE_NONE ? 0u : state[STATE_JUMPS];
    orders[order + ORDER_UNTIL] = notes[values + SITE_ELAPSED];

    uint fields = order + ORDER_PARENT, aim = assets[ASSETS_AIM_FIELD];
    copy_vector(fields + PARENT_POSITION,
                is_placed ? place + PLACE_POSITION : parent + PARENT_POSITION, move, true);
    copy_vector(fields + PARENT_VELOCITY, parent + PARENT_VELOCITY, move, false);
    if (is_placed && aim != 0u)
        copy_vector(fields + aim, place + PLACE_AIM, move, false);
}

void route_orders(uint note, uint route, uint first)
{
    for (uint i = 0u; i < assets[route + ROUTE_TARGET_COUNT]; i++) {
        if (first + i < given.order_capacity)
            write_order((first + i) * order_size(), note + NOTE_VALUES, route,
                        assets[route + ROUTE_TARGETS_AT] + 2u * i);
        else
            atomicAdd(report.dropped, 1u);
    }
}

/* Events are laid out as records are on the CPU. They are in order, so all name particle 0. */
void route_event(uint note, uint route, uint at)
{
    uint count = assets[route + ROUTE_VALUE_COUNT];
    if (at + RECORD_WORDS + count > given.event_capacity) {
        atomicAdd(report.dropped, 1u);
        /* The first that does not fit ends the events. */
        if (at <= given.event_capacity)
            report.event_ends[1u - given.turn] = at;
        return;
    }
    events[at] = notes[note + NOTE_SITE];
    events[at + 1u] = 0u;
    for (uint i = 0u; i < count; i++)
        events[at + RECORD_WORDS + i] = notes[note + NOTE_VALUES + i];
}

uvec2 noted_place(uint at) { return uvec2(notes[at], notes[at + 1u]); }

void route_records()
{
    uvec2 start = uvec2(report.order_ends[given.turn], report.event_ends[given.turn]);
    FOR_EACH(i, note_count) {
        uint note = i * given.record_size, first = notes[note + NOTE_FIRST];
        uvec2 place = start + offsets[notes[first + NOTE_TILE]] +
                      noted_place(first + NOTE_TILE_PLACE) + noted_place(note + NOTE_OWN_PLACE);
        uint route = assets[ASSETS_ROUTES_AT] + notes[note + NOTE_SITE] * ROUTE_SIZE;
        if (assets[route + ROUTE_IS_ORDER] != 0u)
            route_orders(note, route, place.x);
        else
            route_event(note, route, place.y);
    }
    if (!IS_FIRST)
        return;
    uvec2 end = start + offsets[offset_count];
    report.order_ends[1u - given.turn] = min(end.x, given.order_capacity);
    if (end.y <= given.event_capacity)
        report.event_ends[1u - given.turn] = end.y;
}

/* Here the journal holds given.count orders from the CPU. */
void append_orders()
{
    uint start = report.order_ends[given.turn];
    uint count = min(given.count, given.order_capacity - start);
    FOR_EACH(i, count * order_size())
        orders[start * order_size() + i] = notes[i];
    if (!IS_FIRST)
        return;
    report.order_ends[1u - given.turn] = start + count;
    report.event_ends[1u - given.turn] = report.event_ends[given.turn];
    report.dropped += given.count - count;
}
