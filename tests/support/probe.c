#include "tests/support/probe.h"

#include "base/hash.h"

/* The renderer raises a negative channel to 0, so this is added to what is shown. */
enum { BIAS = 100 };

static void make_square(struct probe *probe)
{
    static const uint32_t indices[] = {0, 2, 1, 1, 2, 3};
    for (size_t i = 0; i < 4; i++) {
        const float u = i % 2 ? 1 : 0, v = i < 2 ? 0 : 1;
        probe->corners[i] = (mote_mesh_vertex){{u - 0.5F, 0.5F - v, 0}, {0, 0, 1}, {u, v}};
    }
    probe->mesh = (mote_mesh){.name = "square",
                              .key = 1,
                              .vertices = probe->corners,
                              .indices = indices,
                              .vertex_count = 4,
                              .index_count = COUNT_OF(indices),
                              .bounds = {{-0.5F, -0.5F, 0}, {0.5F, 0.5F, 0}}};
}

void probe_start(struct probe *probe, const mote_material *material, mote_shape shape)
{
    memset(probe, 0, sizeof *probe);
    struct scene *scene = &probe->scene;
    scene_start(scene, material);
    make_square(probe);
    scene->billboard.shape = shape;
    scene->batch.orientations = probe->orientations;
    scene->batch.strip = probe->strip;
    scene->batch.mesh = &probe->mesh;
    scene->batch.extras = probe->extras;
    scene->batch.uniforms = probe->uniforms;
    scene->batch.images = probe->images;
    for (size_t i = 0; i < COUNT_OF(scene->instances); i++) {
        probe->orientations[i].quaternion[3] = 1;
        scene->instances[i].rotation = shape == MOTE_SHAPE_MESH ? 32 : 0;
    }
    if (!is_ribbon(shape))
        return;
    scene->batch.count = 2;
    for (size_t i = 0; i < 2; i++) {
        scene->instances[i].position[0] = i ? 16 : -16;
        scene->headings[i] = (mote_heading){{1, 0, 0}, (float)i};
        probe->strip[i] = (mote_strip_point){{0, 0, 1}, (float)i};
    }
}

static void write_code(struct probe *probe, char *code, size_t size, const char *head,
                       const char *body)
{
    mote_shader *shader = &probe->shader;
    const int length = snprintf(code, size,
                                "uniform vec4 mote_uniforms[%u];\n"
                                "uniform sampler2D mote_images[%u];\n"
                                "vec4 mote_extra(int index); vec2 mote_uv(); vec4 mote_view();\n"
                                "vec3 mote_world_position(); vec3 mote_normal();\n%s {\n%s\n}\n",
                                SDL_max(shader->uniform_count / 4, 1),
                                SDL_max(shader->image_count, 1), head, body);
    assert_in_range(length, 0, size - 1);
    shader->key = hash_text(hash_text(shader->extra_count, probe->vertex_code), probe->pixel_code);
    probe->scene.batch.shader = shader;
}

void probe_vertex_code(struct probe *probe, const char *body)
{
    probe->shader.vertex_code = probe->vertex_code;
    write_code(probe, probe->vertex_code, sizeof probe->vertex_code,
               "void mote_vertex(out vec3 world_position, out vec3 normal)", body);
}

void probe_pixel_code(struct probe *probe, const char *body)
{
    probe->shader.pixel_code = probe->pixel_code;
    probe->shader.reads_depth = strstr(body, "mote_scene(");
    probe->shader.reads_colour = strstr(body, "mote_scene_colour(");
    probe->shader.reads_lights = strstr(body, "mote_lighting(");
    probe->shader.reads_material = strstr(body, "mote_material_at(");
    write_code(probe, probe->pixel_code, sizeof probe->pixel_code,
               "vec4 mote_material(); vec4 mote_material_at(vec2 uv, float cells_on);\n"
               "vec4 mote_scene(); vec3 mote_scene_colour(vec2 offset);\n"
               "vec3 mote_lighting(vec3 normal, vec3 place);\n"
               "bool mote_pixel(out vec4 pixel)",
               body);
}

void probe_show(struct canvas *canvas, struct probe *probe, const char *expression)
{
    char body[1024];
    snprintf(body, sizeof body, "pixel = vec4(vec3(%s) + %d.0, 1); return true;", expression, BIAS);
    probe_pixel_code(probe, body);
    GL(ClearBufferfv)(GL_COLOR, 0, (float[4]){0});
    assert_int_equal(canvas_submit(canvas, &probe->scene.batch), MOTE_OK);
}

void check_shown(int x, int y, const float expected[3], const char *file, int line)
{
    const struct float_pixel pixel = canvas_float_pixel(x, y);
    for (size_t i = 0; i < 3; i++)
        check_near(pixel.channels[i] - BIAS, expected[i], 1e-3, file, line);
}
