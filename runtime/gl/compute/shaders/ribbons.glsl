/* Joins a ribbon's sorted instances into strands, as runtime/cpu/instances.c does. */

layout(std430, binding = BIND_ENTRIES) restrict readonly buffer Entries {
    uint entry_count;
    uvec2 entries[];
};
/* For each point, whether it starts a strand, and after a scan how many start before it. */
layout(std430, binding = BIND_ITEMS) restrict buffer Starts {
    uint point_count;
    uint starts_before[];
};
/* The first point of each strand, and then the number of points. */
layout(std430, binding = BIND_STRANDS) restrict buffer Strands { uint strands[]; };
layout(std430, binding = BIND_INSTANCES) restrict readonly buffer Instances { vec4 instances[]; };
layout(std430, binding = BIND_HEADINGS) restrict writeonly buffer Headings { vec4 headings[]; };
layout(std430, binding = BIND_STRIP) restrict buffer Strip { vec4 strip[]; };
/* By rank: first each particle's jumps, and later its place. */
layout(std430, binding = BIND_PLACES) restrict readonly buffer ByRank { uint by_rank[]; };

uint jumps_at(uint point) { return by_rank[2u * entries[point].y + RIBBON_JUMPS]; }
vec3 position_at(uint point) { return instances[2u * point].xyz; }

void mark_strands()
{
    FOR_EACH(i, entry_count)
        starts_before[i] =
            uint(i == 0u || entries[i].x != entries[i - 1u].x || jumps_at(i) != jumps_at(i - 1u));
    if (IS_FIRST)
        point_count = entry_count;
}

void list_strands()
{
    FOR_EACH(i, point_count + 1u)
        if (i == point_count || starts_before[i + 1u] != starts_before[i])
            strands[starts_before[i]] = i;
}

/* The first and the last point of the point's strand. */
uvec2 strand_of(uint point)
{
    uint next = starts_before[point + 1u];
    return uvec2(strands[next - 1u], strands[next] - 1u);
}

float first_u(uint point)
{
    const float CYCLE = 256.0;
    if (given.ribbon_uv != RIBBON_UV_TILE)
        return mote_hidden(0u);
    precise float u = strip[point].w, rest = u - CYCLE * floor(u * (1.0 / CYCLE));
    return given.is_measuring != 0u ? rest : u;
}

/* Each u is rounded from the one before, so one lane walks each strand. A dispatch takes one window
 * of each, so that no loop is long. given.x is the length over which u grows by 1. */
void walk_strands()
{
    FOR_EACH(start, point_count) {
        uvec2 strand = strand_of(start);
        if (start - strand.x != given.window_first)
            continue;
        precise float u = start == strand.x ? first_u(start) : strip[start - 1u].w;
        for (uint i = start; i <= strand.y && i - start < given.window_size; i++) {
            precise vec3 segment = position_at(i) - position_at(max(i, strand.x + 1u) - 1u);
            precise float square =
                segment.x * segment.x + segment.y * segment.y + segment.z * segment.z;
            precise float next = u + mote_divide(mote_root(square), uintBitsToFloat(given.x));
            u = i > strand.x && mote_is_finite(next) ? next : u;
            strip[i].w = u;
        }
    }
}

float along_at(uint point, uvec2 strand)
{
    return point == strand.x ? 0.0
                             : mote_divide(float(point - strand.x), float(strand.y - strand.x));
}

/* For a strip that is not tiled. The others divide by the u of their strand's last point. */
void share_out_u(uint point, uvec2 strand)
{
    float total = strip[strand.y].w;
    strip[point].w = given.ribbon_uv == RIBBON_UV_LENGTH && total > 0.0
                         ? mote_divide(strip[point].w, total)
                         : along_at(point, strand);
}

bool shares_out_u()
{
    return given.has_headings != 0u && given.ribbon_uv != RIBBON_UV_TILE;
}

void finish_points()
{
    FOR_EACH(i, point_count) {
        uvec2 strand = strand_of(i);
        precise vec3 tangent =
            position_at(min(i + 1u, strand.y)) - position_at(max(i, strand.x + 1u) - 1u);
        headings[i] = vec4(tangent, along_at(i, strand));
        if (shares_out_u() && i != strand.y)
            share_out_u(i, strand);
    }
}

void finish_last_points()
{
    FOR_EACH(i, shares_out_u() ? starts_before[point_count] : 0u)
        share_out_u(strands[i + 1u] - 1u, uvec2(strands[i], strands[i + 1u] - 1u));
}

void note_distances()
{
    uint slot = own_slot();
    if (slot < layer.tail && is_live(slot))
        page[place_of(slot, given.distance_column, given.page_tile)] =
            floatBitsToUint(strip[by_rank[rank_of(slot)]].w);
}
