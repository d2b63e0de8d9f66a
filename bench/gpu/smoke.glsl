// The smoke, after ring.glsl: its step, and the instances and keys that sort.glsl starts from.

layout(std430, binding = 4) restrict writeonly buffer Entries { uvec2 entries[]; }; // key, index
layout(std430, binding = 7) restrict writeonly buffer Unsorted { uvec4 unsorted[]; }; // two to an instance

void launch(out vec3 position, out vec3 velocity)
{
    position = random_in_cube(400.0);
    velocity = vec3(0.0);
}

void accelerate(uint slot, vec3 position, inout vec3 velocity)
{
    velocity += (vec3(0, 40, 0) + random_in_cube(400.0)) * dt;
    STORE(velocities, slot, velocity);
}

void write_instance(uint slot, uint index, vec3 position)
{
    float lifetime = times[slot + capacity], age = lifetime - (times[slot] - now);
    vec4 colour = mix(vec4(0.9, 0.5, 0.2, 0.5), vec4(0.3, 0.3, 0.3, 0), age / lifetime);
    float size = 2.0 + 4.0 * age, rotation = float(scramble(slot) >> 8) * (360.0 / 16777216.0);
    unsorted[2 * index] = uvec4(floatBitsToUint(position), packUnorm4x8(colour));
    unsorted[2 * index + 1] = uvec4(floatBitsToUint(vec3(size, size, rotation)), 0);
}

shared uint tile_count, tile_start;

// Packs the live together, with one global atomic for each tile. Keys have 24 bits, and the farthest is 0.
void list_instances()
{
    vec3 low = -vec3(value_of(reach[0]), value_of(reach[1]), value_of(reach[2]));
    vec3 high = vec3(value_of(reach[3]), value_of(reach[4]), value_of(reach[5]));
    float range = dot(high - low, abs(view_direction));
    float farthest = (dot(low + high, view_direction) + range) / 2.0;
    uvec2 stretch = stretch_of(capacity);
    if (LANE == 0) tile_count = 0;
    for (uint tile = stretch.x; tile < stretch.y; tile += GROUP) {
        uint slot = tile + LANE, index = 0;
        bool is_live = slot < capacity && times[slot] > now;
        barrier();
        if (is_live) index = atomicAdd(tile_count, 1);
        barrier();
        if (LANE == 0) tile_start = atomicAdd(listed, atomicExchange(tile_count, 0));
        barrier();
        if (is_live) {
            vec3 position = LOAD(positions, slot);
            float nearness = (farthest - dot(position, view_direction)) / range;
            index += tile_start;
            entries[index] = uvec2(uint(clamp(nearness, 0.0, 1.0) * 16777215.0), index);
            write_instance(slot, index, position);
        }
    }
}
