/* The role of a kernel that only gives outputs: a snapshot, a lineage, or a pick's candidates. */

layout(std430, binding = BIND_FIELDS) restrict writeonly buffer Fields { uint fields[]; };

bool find_particle() { return find_live_particle(); }
uint mote_argument(uint argument) { return given.firing; }

void mote_output(uint field, uint bits)
{
    fields[field * given.field_stride + index * given.particle_stride] = bits;
}

/* A snapshot's fields lie side by side, and are followed by the slot. */
void finish_particle()
{
    if (given.particle_stride > 1u)
        mote_output(given.particle_stride - 1u, slot);
}
