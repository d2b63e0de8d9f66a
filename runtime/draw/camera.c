/* Ready-made cameras. A frame needs one or two, so they are compiled for size. */
#include "base/float_mode.h"
#include "base/hints.h"
#include "runtime/draw/angle.h"
#include "runtime/draw/conventions.h"
#include "runtime/draw/viewpoint.h"

static void set_view(mote_camera *camera, const struct vec3 axes[3], struct vec3 eye)
{
    for (size_t i = 0; i < 3; i++) {
        camera->view[i] = axes[i].x;
        camera->view[4 + i] = axes[i].y;
        camera->view[8 + i] = axes[i].z;
        camera->view[12 + i] = -vec3_dot(axes[i], eye);
    }
    camera->view[15] = 1;
}

static float positive_or(float value, float fallback)
{
    return value > 0 && isfinite(value) ? value : fallback;
}

/* From OpenGL's default conventions. */
static void adapt_projection(float projection[16], const mote_conventions *host)
{
    if (host->handedness == MOTE_HANDEDNESS_LEFT)
        turn_z_around(projection);
    convert_depth(projection, &(mote_conventions){0}, host);
}

COLD mote_camera mote_camera_look_at_sized(const float eye[3], const float target[3], float fov,
                                           float aspect, const mote_conventions *conventions,
                                           size_t conventions_size)
{
    ENTER_FLOAT_MODE(mote_camera, mote_camera_look_at_sized(eye, target, fov, aspect, conventions,
                                                            conventions_size));
    mote_conventions host = {0};
    read_conventions(&host, conventions, conventions_size);
    const struct vec3 origin = {0, 0, 0};
    struct vec3 from = eye ? vec3_at(eye) : origin;
    struct vec3 offset = vec3_subtract(from, target ? vec3_at(target) : origin);
    float distance = positive_or(sqrtf(vec3_dot(offset, offset)), 0);
    struct vec3 z =
        vec3_scale(direction_of(offset), host.handedness == MOTE_HANDEDNESS_LEFT ? -1 : 1);
    const bool is_z_up = host.up == MOTE_UP_Z;
    if (is_zero(z))
        z = is_z_up ? (struct vec3){0, -1, 0} : (struct vec3){0, 0, 1};
    /* Looking straight up or down leaves the roll open: keep +X to the right. */
    struct vec3 right = direction_of(vec3_cross((struct vec3){0, !is_z_up, is_z_up}, z));
    if (is_zero(right))
        right.x = 1;

    mote_camera camera = {0};
    set_view(&camera, (struct vec3[]){right, vec3_cross(z, right), z}, from);

    const float nearest = positive_or(distance, 1) / 1000,
                farthest = positive_or(distance, 1) * 1000;
    double degrees = fov > 0 && fov < 180 ? fov : 45;
    const struct angle half = angle_of_turns(degrees / 720);
    camera.projection[5] = (float)(half.cosine / half.sine);
    camera.projection[0] = camera.projection[5] / positive_or(aspect, 1);
    camera.projection[10] = (nearest + farthest) / (nearest - farthest);
    camera.projection[11] = -1;
    camera.projection[14] = 2 * nearest * (farthest / (nearest - farthest));
    adapt_projection(camera.projection, &host);
    return camera;
}

mote_camera mote_camera_look_at(const float eye[3], const float target[3], float fov, float aspect)
{
    return mote_camera_look_at_with(eye, target, fov, aspect, NULL);
}

COLD mote_camera mote_camera_flat_sized(float left, float right, float bottom, float top,
                                        const mote_conventions *conventions,
                                        size_t conventions_size)
{
    ENTER_FLOAT_MODE(mote_camera, mote_camera_flat_sized(left, right, bottom, top, conventions,
                                                         conventions_size));
    mote_conventions host = {0};
    read_conventions(&host, conventions, conventions_size);
    /* An axis that runs backwards is mirrored in the view, not the projection, so that billboards
     * stay the right way round in a game whose y grows downwards. */
    const struct vec3 axes[] = {
        {right < left ? -1.0F : 1.0F, 0, 0}, {0, top < bottom ? -1.0F : 1.0F, 0}, {0, 0, 1}};
    mote_camera camera = {0};
    set_view(&camera, axes, (struct vec3){(left + right) / 2, (bottom + top) / 2, 0});

    float width = positive_or(fabsf(right - left), 1), height = positive_or(fabsf(top - bottom), 1);
    camera.projection[0] = 2 / width;
    camera.projection[5] = 2 / height;
    camera.projection[10] = -1 / (FLAT_CAMERA_DEPTH * fmaxf(width, height));
    camera.projection[15] = 1;
    adapt_projection(camera.projection, &host);
    return camera;
}

mote_camera mote_camera_flat(float left, float right, float bottom, float top)
{
    return mote_camera_flat_with(left, right, bottom, top, NULL);
}
