#include "scenery.h"

#include <assert.h>
#include <math.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

enum { MAX_VERTICES = 40000, WALL_SIDES = 16, COLUMNS = 8 };
static const float TURN = 6.2831853F;

struct point {
    float x, y, z;
};

static struct point on_circle(float turns, float radius, float height)
{
    return (struct point){radius * sinf(turns * TURN), height, radius * cosf(turns * TURN)};
}

float distance(const float a[3], const float b[3])
{
    return hypotf(hypotf(a[0] - b[0], a[1] - b[1]), a[2] - b[2]);
}

/* ---- Stonework ----------------------------------------------------------------------------- */

/* A corner of an outline that is turned about the vertical. The stone is on the outline's left. */
struct corner {
    float radius, height;
};

static const struct corner bowl[] = {{24, 12},      {24, 7},       {21, 7},    {21, 6.2F},
                                     {19.5F, 6.2F}, {19.5F, 5.4F}, {18, 5.4F}, {18, 4.6F},
                                     {14.7F, 4.6F}, {14.7F, 4.1F}, {15, 3.9F}, {15, 0.6F},
                                     {14.4F, 0.6F}, {14.4F, 0},    {3.6F, 0},  {3.6F, 0.3F},
                                     {2.8F, 0.3F},  {2.8F, 0.6F},  {0, 0.6F}};
static const struct corner column[] = {{1.05F, 0},    {1.05F, 0.5F}, {0.7F, 0.8F},
                                       {0.58F, 3},    {0.9F, 3.3F},  {0.9F, 3.6F},
                                       {0.62F, 3.6F}, {0.62F, 3.4F}, {0, 3.4F}};
static const struct corner buttress[] = {{1.1F, 0}, {1.1F, 1}, {0.8F, 1.3F}, {0.8F, 4.6F},
                                         {1, 4.8F}, {1, 5.1F}, {0, 5.1F}};
static const struct corner sconce[] = {{0, 1.7F}, {0.12F, 2.1F}, {0.36F, 2.4F}, {0, 2.35F}};
static const struct corner obelisk[] = {
    {1, 0.6F}, {1, 1.3F}, {0.7F, 1.5F}, {0.42F, 4.8F}, {0, 5.4F}};

static mote_mesh_vertex vertices[MAX_VERTICES];
static uint32_t indices[6 * MAX_VERTICES];

/* The engine lights each vertex, so faces are cut into cells. */
static int cells_along(float length)
{
    return (int)ceilf(length / 0.75F);
}

static void add_cell(mote_mesh *mesh, uint32_t last, uint32_t row_length)
{
    const uint32_t below = last - row_length;
    const uint32_t corners[] = {below - 1, below, last, below - 1, last, last - 1};
    for (size_t i = 0; i < COUNT_OF(corners); i++)
        indices[mesh->index_count++] = corners[i];
}

/* The flat face between two corners, which looks along `turns` and is `span` turns wide. */
static void add_face(mote_mesh *mesh, struct point centre, const struct corner ends[2], float turns,
                     float span)
{
    const float run = ends[1].radius - ends[0].radius, rise = ends[1].height - ends[0].height;
    const float length = hypotf(run, rise), spread = 2 * tanf(span * TURN / 2);
    const struct point out = on_circle(turns, 1, 0);
    const struct point normal = on_circle(turns, rise / length, -run / length);
    const int rows = cells_along(length);
    const int columns = cells_along(spread * fmaxf(ends[0].radius, ends[1].radius));
    for (int row = 0; row <= rows; row++) {
        const float radius = ends[0].radius + run * (float)row / (float)rows;
        const float height = ends[0].height + rise * (float)row / (float)rows;
        for (int i = 0; i <= columns; i++) {
            const float across = radius * spread * ((float)i / (float)columns - 0.5F);
            assert(mesh->vertex_count < MAX_VERTICES);
            vertices[mesh->vertex_count] =
                (mote_mesh_vertex){.position = {centre.x + out.x * radius + out.z * across, height,
                                                centre.z + out.z * radius - out.x * across},
                                   .normal = {normal.x, normal.y, normal.z}};
            if (row > 0 && i > 0)
                add_cell(mesh, mesh->vertex_count, (uint32_t)columns + 1);
            mesh->vertex_count++;
        }
    }
}

/* A solid with flat sides, which stands that far from the middle, and faces it. */
static void add_solid(mote_mesh *mesh, const struct corner *outline, size_t count, int sides,
                      float turns, float radius)
{
    const float span = 1 / (float)sides;
    for (int side = 0; side < sides; side++)
        for (size_t i = 0; i + 1 < count; i++)
            add_face(mesh, on_circle(turns, radius, 0), &outline[i], turns + span * (float)side,
                     span);
}

static float column_turns(int index)
{
    return ((float)index + 0.5F) / COLUMNS;
}

static float buttress_turns(int index)
{
    return ((float)index + 0.5F) / WALL_SIDES;
}

mote_mesh build_stonework(void)
{
    mote_mesh mesh = {.name = "Arena", .vertices = vertices, .indices = indices};
    add_solid(&mesh, obelisk, COUNT_OF(obelisk), 4, 0, 0);
    for (int i = 0; i < COLUMNS; i++)
        add_solid(&mesh, column, COUNT_OF(column), 8, column_turns(i), 10);
    for (int i = 0; i < WALL_SIDES; i++) {
        add_solid(&mesh, buttress, COUNT_OF(buttress), 4, buttress_turns(i), 15.1F);
        add_solid(&mesh, sconce, COUNT_OF(sconce), 6, (float)i / WALL_SIDES, 14.6F);
    }
    add_solid(&mesh, bowl, COUNT_OF(bowl), WALL_SIDES, 0, 0);
    return mesh;
}

/* ---- Places -------------------------------------------------------------------------------- */

mote_transform pointing(const float place[3], const float direction[3])
{
    /* The shortest turn from +Y, which Mote normalises. Straight down, any half turn will do. */
    const float w = distance(direction, (float[3]){0}) + direction[1];
    return (mote_transform){.position = {place[0], place[1], place[2]},
                            .rotation = {w > 0 ? direction[2] : 1, 0, -direction[0], w}};
}

static mote_transform aiming(struct point from, struct point to)
{
    return pointing((float[]){from.x, from.y, from.z},
                    (float[]){to.x - from.x, to.y - from.y, to.z - from.z});
}

/* One is in each sconce, and one is on each column. */
mote_transform torch_at(int torch)
{
    const bool is_on_column = torch >= WALL_SIDES;
    const struct point at = is_on_column ? on_circle(column_turns(torch), 10, 3.45F)
                                         : on_circle((float)torch / WALL_SIDES, 14.6F, 2.4F);
    return (mote_transform){.position = {at.x, at.y, at.z}};
}

/* The two teams circle in opposite ways, and rake the ground and the walls. */
mote_transform drone_at(int drone, float seconds)
{
    const float own = (float)drone, way = drone % 2 ? 1 : -1;
    const float turns = own / DRONES + way * seconds / 26, sweep = sinf(seconds * 0.9F + 2 * own);
    return aiming(on_circle(turns, 6 + way, 5.6F + 0.7F * sinf(seconds + own)),
                  on_circle(turns + way * (0.2F + 0.05F * sinf(seconds * 1.7F + own)),
                            10.5F + 4 * sweep, 0.4F + sweep));
}

static float eye_turns(float seconds)
{
    return seconds / 90 - 0.04F;
}

/* Rockets come from all along the far stands. */
mote_transform launcher_at(float seconds)
{
    const float turns = eye_turns(seconds) + 0.5F + 0.33F * sinf(seconds * 5.5F);
    return aiming(on_circle(turns, 19, 8.5F), on_circle(turns + 0.5F + 0.3F * sinf(seconds * 3.1F),
                                                        5, 1.8F + 2 * sinf(seconds * 9)));
}

/* It is beside the eye, so that its smoke does not fill the view. */
mote_transform player_launcher_at(float seconds)
{
    const float turns = eye_turns(seconds);
    return aiming(on_circle(turns + 0.05F, 11.5F, 5.5F), on_circle(turns - 0.12F, 3.5F, 1.5F));
}

static struct point eye_place(float seconds)
{
    return on_circle(eye_turns(seconds), 12.5F, 6.8F);
}

mote_transform eye_at(float seconds)
{
    return aiming(eye_place(seconds), (struct point){0, 2, 0});
}

mote_camera camera_at(float seconds, float shake, float aspect)
{
    const struct point eye = eye_place(seconds);
    const float target[] = {0, 1.3F + 0.06F * shake * sinf(seconds * 55), 0};
    return mote_camera_look_at((float[]){eye.x, eye.y, eye.z}, target, 56, aspect);
}
