/* A hand-made batch whose shader is written by hand, to show what the renderer gives a script. */
#pragma once

#include "tests/support/canvas.h"

/* What a test does not set is zero, but the orientations are none and the mesh is a unit square in
 * the XY plane, whose front is towards +Z. */
struct probe {
    struct scene scene;
    mote_shader shader;
    mote_orientation orientations[4];
    mote_strip_point strip[4];
    mote_mesh mesh;
    mote_mesh_vertex corners[4];
    float extras[4 * MOTE_MAX_EXTRAS], uniforms[MOTE_MAX_UNIFORMS];
    const mote_image *images[MOTE_MAX_SHADER_IMAGES];
    char vertex_code[1024], pixel_code[2048];
};

/* At first it has no shader. Every shape but a point sprite covers the square of side 32 about the
 * origin, with u running right and v down. */
void probe_start(struct probe *probe, const mote_material *material, mote_shape shape);

/* Each gives the body of its function. Set the shader's counts first. */
void probe_vertex_code(struct probe *probe, const char *body);
void probe_pixel_code(struct probe *probe, const char *body);

/* Draws the value of a vec3 expression, which may be negative, on a float target. */
void probe_show(struct canvas *canvas, struct probe *probe, const char *expression);

/* Checks what was shown at a pixel, to within a thousandth. */
#define assert_shown(x, y, ...) check_shown(x, y, (float[3]){__VA_ARGS__}, __FILE__, __LINE__)
void check_shown(int x, int y, const float expected[3], const char *file, int line);
