// The flock. Each step sorts it into the cells of a grid by counting, which also drops the dead. The
// update keeps that order, so a particle's neighbours lie in nine short runs of memory.

const float RADIUS = 10.0;

layout(std430, binding = 1) restrict buffer Positions { vec4 positions[]; }; // w is the time of death
layout(std430, binding = 2) restrict buffer Velocities { vec4 velocities[]; }; // w is the lifetime
layout(std430, binding = 3) restrict buffer SortedPositions { vec4 sorted_positions[]; };
layout(std430, binding = 4) restrict buffer SortedVelocities { vec4 sorted_velocities[]; };
layout(std430, binding = 6) restrict buffer Table { uint table[]; }; // each cell's count, and then its start
layout(std430, binding = 7) restrict buffer Places { uint places[]; }; // within the cell

// The few that stray beyond the grid count as in its outer cells.
ivec3 cell_at(vec3 position)
{
    return ivec3(clamp(position / RADIUS + float(grid_side) / 2.0, 0.0, float(grid_side - 1)));
}

uint index_of(ivec3 cell) { return (cell.z * grid_side + cell.y) * grid_side + cell.x; }

void count_cells()
{
    EACH(i, last_live)
        if (positions[i].w > now) places[i] = atomicAdd(table[index_of(cell_at(positions[i].xyz))], 1);
}

void sort_by_cell()
{
    EACH(i, last_live) {
        vec4 position = positions[i];
        if (position.w <= now) continue;
        uint place = table[index_of(cell_at(position.xyz))] + places[i];
        sorted_positions[place] = position;
        sorted_velocities[place] = velocities[i];
    }
}

// The particle itself adds nothing, and so needs no test.
vec3 steering(vec3 position, vec3 velocity)
{
    vec3 steer = vec3(0.0);
    ivec3 cell = cell_at(position), low = max(cell - 1, 0), high = min(cell + 1, int(grid_side) - 1);
    for (int z = low.z; z <= high.z; z++) {
        for (int y = low.y; y <= high.y; y++) {
            uint end = table[index_of(ivec3(high.x, y, z)) + 1];
            for (uint other = table[index_of(ivec3(low.x, y, z))]; other < end; other++) {
                vec3 offset = position - sorted_positions[other].xyz;
                float squared = dot(offset, offset);
                if (squared < RADIUS * RADIUS)
                    steer += offset / (squared + 1.0) + (sorted_velocities[other].xyz - velocity) * 0.1;
            }
        }
    }
    return steer;
}

void step_flock()
{
    uint survivors = table[grid_side * grid_side * grid_side];
    EACH(i, min(survivors + births, capacity)) {
        vec4 position, velocity;
        if (i < survivors) {
            position = sorted_positions[i];
            velocity = sorted_velocities[i];
            velocity.xyz += steering(position.xyz, velocity.xyz) * dt;
            position.xyz += velocity.xyz * dt;
        } else {
            seed_random(i);
            velocity = vec4(random_in_cone(-1.0) * 20.0, random_lifetime());
            position = vec4(random_in_cube(side), now + velocity.w);
        }
        positions[i] = position;
        velocities[i] = velocity;
        count_particle(position.xyz);
    }
    add_to_tally();
}
