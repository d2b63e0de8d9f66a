// Particles in a ring that holds as many as are born in the longest life. So births overwrite only
// the dead, nothing moves, and a step is one dispatch. Each component has a column of its own.

layout(std430, binding = 1) restrict buffer Positions { float positions[]; };
layout(std430, binding = 2) restrict buffer Velocities { float velocities[]; };
layout(std430, binding = 3) restrict buffer Times { float times[]; }; // of death; then lifetimes

#define LOAD(columns, i) vec3(columns[i], columns[i + capacity], columns[i + 2 * capacity])
#define STORE(columns, i, v) (columns[i] = v.x, columns[i + capacity] = v.y, columns[i + 2 * capacity] = v.z)

// The workload defines these. The second also stores what it changes.
void launch(out vec3 position, out vec3 velocity);
void accelerate(uint slot, vec3 position, inout vec3 velocity);

void step_ring()
{
    EACH(slot, capacity) {
        vec3 position, velocity;
        uint birth = slot >= first_birth ? slot - first_birth : slot + capacity - first_birth;
        seed_random(slot);
        if (birth < births) {
            float lifetime = random_lifetime();
            launch(position, velocity);
            times[slot] = now + lifetime;
            times[slot + capacity] = lifetime;
            STORE(velocities, slot, velocity);
        } else if (times[slot] > now) {
            position = LOAD(positions, slot);
            velocity = LOAD(velocities, slot);
            accelerate(slot, position, velocity);
            position += velocity * dt;
        } else {
            continue;
        }
        STORE(positions, slot, position);
        count_particle(position);
    }
    add_to_tally();
}
