#include "engine.h"

#define GL_GLEXT_PROTOTYPES
#include <SDL.h>
#include <SDL_opengl.h>

#define GLSL(...) "#version 330 core\n" #__VA_ARGS__

/* The shaders have the same numbers. */
enum { ROCK_SQUARES = 64, MAX_LIGHTS = 16 };

/* clang-format off */

/* A rough floor that curls up into a wall, with stalagmites away from the middle. */
static const char rock_vertex_shader[] = GLSL(
    uniform mat4 view, projection;
    out vec3 place;
    float hash(vec2 p) { return fract(sin(dot(p, vec2(12.9898, 78.233))) * 437.585); }
    void main() {
        vec2 corner = vec2(gl_VertexID / 2, gl_InstanceID + gl_VertexID % 2);
        vec2 p = (corner - 32 + 0.7 * vec2(hash(corner), hash(corner.yx + 9))) * 0.36;
        float far = length(p), wall = max(far - 6, 0) * smoothstep(5, 2, p.y);
        float spike = max(hash(corner + 4) - 0.965, 0) * 55 * smoothstep(1.5, 4, far);
        float swell = 0.2 * sin(p.x * 1.3) * sin(p.y * 1.1 + 1) * min(far / 2, 1);
        float rough = hash(corner + 2) * (0.12 + 0.5 * wall);
        place = vec3(p.x, wall * wall * 0.6 + spike * smoothstep(3, 0, p.y) + swell + rough - 0.1, p.y);
        gl_Position = projection * view * vec4(place, 1);
    });

static const char rock_fragment_shader[] = GLSL(
    uniform vec3 ambient;
    uniform vec4 lights[2 * 16];
    uniform int light_count;
    in vec3 place;
    out vec4 colour;
    void main() {
        vec3 normal = normalize(cross(dFdx(place), dFdy(place)));
        vec3 light = ambient * (0.6 + 0.4 * normal.y);
        for (int i = 0; i < light_count; i++) {
            vec3 way = (lights[2 * i].xyz - place) / lights[2 * i].w;
            float falloff = max(1 - dot(way, way), 0);
            light += lights[2 * i + 1].rgb * falloff * falloff * max(dot(normal, normalize(way)), 0);
        }
        colour = vec4(vec3(0.2, 0.18, 0.17) * light, 1);
    });

static const char tone_vertex_shader[] = GLSL(
    void main() { gl_Position = vec4(gl_VertexID % 2 * 4 - 1, gl_VertexID / 2 * 4 - 1, 0, 1); });

static const char tone_fragment_shader[] = GLSL(
    uniform sampler2D picture;
    out vec4 colour;
    void main() {
        vec3 light = texelFetch(picture, ivec2(gl_FragCoord.xy), 0).rgb;
        colour = vec4(pow(1 - exp(-light), vec3(1 / 2.2)), 1);
    });

/* clang-format on */

static GLuint build_program(const char *vertex_shader, const char *fragment_shader)
{
    const GLuint program = glCreateProgram();
    for (int i = 0; i < 2; i++) {
        const GLuint shader = glCreateShader(i ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER);
        glShaderSource(shader, 1, i ? &fragment_shader : &vertex_shader, NULL);
        glCompileShader(shader);
        glAttachShader(program, shader);
        glDeleteShader(shader);
    }
    glLinkProgram(program);
    GLint is_linked;
    glGetProgramiv(program, GL_LINK_STATUS, &is_linked);
    return is_linked ? program : 0;
}

static GLuint attach_texture(GLenum attachment, GLint format, GLenum channels)
{
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, format, WIDTH, HEIGHT, 0, channels, GL_FLOAT, NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glFramebufferTexture2D(GL_FRAMEBUFFER, attachment, GL_TEXTURE_2D, texture, 0);
    return texture;
}

bool engine_start(struct engine *engine)
{
    engine->rock_program = build_program(rock_vertex_shader, rock_fragment_shader);
    engine->tone_program = build_program(tone_vertex_shader, tone_fragment_shader);
    if (!engine->rock_program || !engine->tone_program ||
        !SDL_GL_ExtensionSupported("GL_ARB_clip_control")) {
        SDL_SetError("OpenGL 3.3 and GL_ARB_clip_control are needed");
        return false;
    }
    glGenVertexArrays(1, &engine->vertex_array);
    glGenFramebuffers(1, &engine->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, engine->framebuffer);
    attach_texture(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT);
    engine->colour = attach_texture(GL_COLOR_ATTACHMENT0, GL_RGBA16F, GL_RGBA);
    glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
    glClearDepth(0);
    glDepthFunc(GL_GREATER);
    return true;
}

void engine_draw_rock(const struct engine *engine, const mote_camera *camera,
                      const float ambient[3], const mote_light *lights, size_t light_count)
{
    const GLuint program = engine->rock_program;
    const GLsizei count = (GLsizei)SDL_min(light_count, MAX_LIGHTS);
    glBindFramebuffer(GL_FRAMEBUFFER, engine->framebuffer);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glEnable(GL_DEPTH_TEST);
    glUseProgram(program);
    glUniformMatrix4fv(glGetUniformLocation(program, "view"), 1, GL_FALSE, camera->view);
    glUniformMatrix4fv(glGetUniformLocation(program, "projection"), 1, GL_FALSE,
                       camera->projection);
    glUniform3fv(glGetUniformLocation(program, "ambient"), 1, ambient);
    glUniform4fv(glGetUniformLocation(program, "lights"), 2 * count, (const float *)lights);
    glUniform1i(glGetUniformLocation(program, "light_count"), count);
    glBindVertexArray(engine->vertex_array);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 2 * (ROCK_SQUARES + 1), ROCK_SQUARES);
}

void engine_show(const struct engine *engine)
{
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glDisable(GL_DEPTH_TEST);
    glUseProgram(engine->tone_program);
    glBindTexture(GL_TEXTURE_2D, engine->colour);
    glBindVertexArray(engine->vertex_array);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}
