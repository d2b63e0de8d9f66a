// What all the hand-written shaders share. The host ends each with a main() that calls one function.

const uint GROUP = 256;
layout(local_size_x = 256) in;

// As `struct step_uniforms` in by_hand.c.
layout(std140, binding = 0) uniform Step
{
    vec3 view_direction;
    float dt;
    float now; // at the end of the step
    float side; // of the flock's box
    uint capacity, first_birth, births, seed;
    uint grid_side, table_length;
};

// As `struct tally` in by_hand.c. The host copies `live` to `last_live`, and clears the rest.
layout(std430, binding = 0) buffer Tally
{
    uint reach[6]; // the bounds, as ordered keys of -min and max
    uint live, listed;
    uint last_live;
};

#define LANE gl_LocalInvocationIndex

// Each invocation takes many items, so that a workgroup's bounds are worth reducing.
#define EACH(i, count) \
    for (uint i = gl_GlobalInvocationID.x; i < (count); i += gl_NumWorkGroups.x * GROUP)

// The workgroup's own stretch of an array, in whole tiles.
uvec2 stretch_of(uint count)
{
    uint tiles = (count + GROUP - 1) / GROUP;
    uint each = (tiles + gl_NumWorkGroups.x - 1) / gl_NumWorkGroups.x * GROUP;
    return min(uvec2(gl_WorkGroupID.x, gl_WorkGroupID.x + 1) * each, count);
}

// ---- Random numbers ----

uint scramble(uint bits)
{
    bits = (bits ^ bits >> 16) * 0x7feb352du;
    bits = (bits ^ bits >> 15) * 0x846ca68bu;
    return bits ^ bits >> 16;
}

uint random_state;

void seed_random(uint index) { random_state = scramble(index + seed); }

float random(float low, float high)
{
    random_state = random_state * 747796405u + 2891336453u;
    return mix(low, high, float((random_state ^ random_state << 13) >> 8) / 16777216.0);
}

vec3 random_in_cube(float width)
{
    return vec3(random(-0.5, 0.5), random(-0.5, 0.5), random(-0.5, 0.5)) * width;
}

// Within an angle of +Y that has this cosine.
vec3 random_in_cone(float cosine)
{
    float y = random(cosine, 1.0), turn = random(0.0, 6.2831853), radius = sqrt(1.0 - y * y);
    return vec3(cos(turn) * radius, y, sin(turn) * radius);
}

float random_lifetime() { return random(1.5, 2.5); }

// ---- The count and the bounds ----

vec3 lowest = vec3(1e30), highest = vec3(-1e30);
uint counted = 0;
shared uint group_reach[6], group_live;

uint key_of(float value)
{
    uint bits = floatBitsToUint(value);
    return value < 0.0 ? ~bits : bits | 0x80000000u;
}

float value_of(uint key) { return uintBitsToFloat(key >= 0x80000000u ? key & 0x7fffffffu : ~key); }

void count_particle(vec3 position)
{
    lowest = min(lowest, position);
    highest = max(highest, position);
    counted++;
}

void add_to_tally()
{
    if (LANE < 6) group_reach[LANE] = 0;
    if (LANE == 0) group_live = 0;
    barrier();
    if (counted > 0) {
        for (int axis = 0; axis < 3; axis++) {
            atomicMax(group_reach[axis], key_of(-lowest[axis]));
            atomicMax(group_reach[axis + 3], key_of(highest[axis]));
        }
        atomicAdd(group_live, counted);
    }
    barrier();
    if (LANE < 6) atomicMax(reach[LANE], group_reach[LANE]);
    if (LANE == 0) atomicAdd(live, group_live);
}
