/* The passes around a draw kernel: see runtime/cpu/instances.c and runtime/draw/conversion.c. */

layout(std430, binding = BIND_FIELDS) restrict readonly buffer Fields { uvec2 sort_fields[]; };
layout(std430, binding = BIND_ENTRIES) restrict buffer Entries {
    uint entry_count;
    uvec2 entries[];
};
layout(std430, binding = BIND_PLACES) restrict writeonly buffer Places { uint places[]; };

struct instance {
    float position[3];
    uint colour;
    float size[3];
    uint frame;
};
layout(std430, binding = BIND_INSTANCES) restrict buffer Instances { instance instances[]; };
layout(std430, binding = BIND_ITEMS) restrict writeonly buffer Command { uint command[5]; };

void key_by_depth()
{
    const float LAST = float((1u << DEPTH_BITS) - 1u);
    precise float most = greatest_extreme(), range = most - least_extreme();
    float scale = mote_divide(LAST, range);
    FOR_EACH(rank, layer.count) {
        precise float key = (most - uintBitsToFloat(sort_fields[rank].x)) * scale;
        entries[rank] = uvec2(is_nan(key) ? LAST : min(key, LAST), rank);
    }
    if (IS_FIRST)
        entry_count = layer.count;
}

void key_by_strand()
{
    FOR_EACH(rank, layer.count)
        entries[rank] = uvec2(sort_fields[rank][RIBBON_STRAND], rank);
    if (IS_FIRST)
        entry_count = layer.count;
}

void find_places()
{
    FOR_EACH(i, entry_count)
        places[entries[i].y] = i;
}

/* (given.x, given.y, given.z) is the offset, and given.w the scale. */
void scale_instance(uint i)
{
    vec3 offset = uintBitsToFloat(uvec3(given.x, given.y, given.z));
    float scale = uintBitsToFloat(given.w);
    for (uint k = 0u; k < 3u; k++) {
        precise float position = instances[i].position[k] * scale + offset[k];
        instances[i].position[k] = position;
        if (k < 2u || given.is_mesh != 0u)
            instances[i].size[k] *= scale;
    }
}

void finish_instances()
{
    const uvec4 SHIFTS = uvec4(0u, 8u, 16u, 24u);
    uint count = min(layer.count - min(layer.count, given.window_first), given.window_size);
    uvec4 tints = uvec4(given.red, given.green, given.blue, given.alpha);
    FOR_EACH(i, min(count, given.count)) {
        if (given.is_scaled != 0u)
            scale_instance(i);
        uvec4 bytes = uvec4(instances[i].colour) >> SHIFTS & 255u;
        bytes = min(bytes * tints + UNIT_TINT / 2u >> TINT_FRACTION_BITS, 255u) << SHIFTS;
        instances[i].colour = bytes.r | bytes.g | bytes.b | bytes.a;
    }
    if (IS_FIRST)
        command = uint[](given.corners, count, 0u, 0u, 0u);
}
