/* The role of a draw kernel. For a layer that is sorted it runs twice: first for what to sort by,
 * and then to write each instance in its place. Moving the instances would take more memory. */

layout(std430, binding = BIND_INSTANCES) restrict writeonly buffer Instances { uvec4 instances[]; };
layout(std430, binding = BIND_HEADINGS) restrict writeonly buffer Headings { uvec4 headings[]; };
layout(std430, binding = BIND_EXTRAS) restrict writeonly buffer Extras { uvec4 extras[]; };
layout(std430, binding = BIND_FIELDS) restrict writeonly buffer Fields { uvec2 sort_fields[]; };
layout(std430, binding = BIND_PLACES) restrict readonly buffer Places { uint places[]; };

uvec4 instance[3] = uvec4[](uvec4(0u), uvec4(0u), uvec4(0u));
uvec2 sort_field = uvec2(0u);
uvec4 own_extras[EXTRA_VECTORS + 1u];
uint place; /* among the instances that are bound */

bool find_particle()
{
    if (!find_live_particle())
        return false;
    place = (given.has_places != 0u ? places[index] : index) - given.window_first;
    return given.is_measuring != 0u || place < given.window_size;
}

uint mote_argument(uint argument)
{
    return uvec4(given.x, given.y, given.z, given.w)[argument - ARGUMENT_VIEW];
}

void mote_instance(uint field, uint bits) { instance[field / 4u][field % 4u] = bits; }

void mote_output(uint field, uint bits)
{
    uint extra = field - FIRST_EXTRA_OUTPUT;
    if (field < FIRST_EXTRA_OUTPUT)
        sort_field[field % 2u] = bits;
    else
        own_extras[min(extra / 4u, EXTRA_VECTORS)][extra % 4u] = bits;
}

void finish_particle()
{
    if (given.is_measuring != 0u) {
        sort_fields[index] = sort_field;
        return;
    }
    /* A strip's headings are its points, whose u starts as the one that the particle noted. */
    if (given.distance_column != ABSENT)
        instance[2].w = mote_load(given.distance_column);
    instances[2u * place] = instance[0];
    instances[2u * place + 1u] = instance[1];
    if (given.has_headings != 0u)
        headings[place] = instance[2];
    for (uint i = 0u; i < EXTRA_VECTORS; i++)
        extras[place * EXTRA_VECTORS + i] = own_extras[i];
}
