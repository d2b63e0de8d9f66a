#include "engine.h"

#define GL_GLEXT_PROTOTYPES
#include <SDL_opengl.h>

#define GLSL(...) "#version 330 core\n" #__VA_ARGS__

enum { MAX_LIGHTS = 112 }; /* the level's shader has the same number */
enum { MASONRY_SIDE = 512, MAX_TICKS_A_FRAME = 8 };

/* clang-format off */

/* Lights are summed at each vertex, into one colour and one direction, so many cost little. */
static const char level_vertex_shader[] = GLSL(
    uniform mat4 view, projection;
    uniform vec4 lights[2 * 112];
    uniform int light_count;
    layout(location = 0) in vec3 place;
    layout(location = 1) in vec3 normal;
    out vec2 uv;
    out vec3 glow, sky, to_glow, to_eye; /* the directions are along u, v and the normal */
    void main() {
        vec3 way = normal * 1e-4;
        glow = vec3(0);
        for (int i = 0; i < light_count; i++) {
            vec3 offset = (lights[2 * i].xyz - place) / lights[2 * i].w;
            float square = dot(offset, offset), falloff = max(1 - square, 0);
            offset *= inversesqrt(square + 1e-4);
            vec3 light = lights[2 * i + 1].rgb * falloff * falloff / (1 + 12 * square);
            light *= max(0.1 + 0.9 * dot(normal, offset), 0);
            glow += light;
            way += offset * (light.r + light.b);
        }
        vec3 along = normal.y > 0.99 ? vec3(1, 0, 0) : normalize(vec3(normal.z, 0, -normal.x));
        mat3 frame = mat3(along, cross(normal, along), normal);
        uv = (place * frame).xy / (normal.y > 0.99 ? 8 : 5);
        sky = vec3(0.03, 0.052, 0.1) * (0.35 + max(dot(normal, vec3(0.5, 0.7, -0.5)), 0));
        sky *= 1.25 + 0.5 * normal.y * step(4, place.y) - 0.6 * smoothstep(10, 28, length(place));
        to_glow = normalize(way) * frame;
        to_eye = (-view[3].xyz * mat3(view) - place) * frame;
        gl_Position = projection * view * vec4(place, 1);
    });

static const char level_fragment_shader[] = GLSL(
    uniform sampler2D masonry;
    in vec2 uv;
    in vec3 glow, sky, to_glow, to_eye;
    out vec4 colour;
    void main() {
        vec4 stone = texture(masonry, uv);
        vec3 normal = normalize(vec3(stone.xy * 2 - 1, 0.7)), way = normalize(to_glow);
        float relief = max(dot(normal, way), 0) / (0.25 + 0.75 * max(way.z, 0));
        float gleam = pow(max(dot(normal, normalize(way + normalize(to_eye))), 0), 36) * stone.a;
        vec3 light = sky * (1 + normal.y) + glow * relief;
        vec3 haze = vec3(0.00005, 0.0001, 0.0002) * length(to_eye);
        colour = vec4(vec3(0.42, 0.39, 0.36) * stone.b * light + glow * gleam * 0.5 + haze, 1);
    });

static const char screen_vertex_shader[] = GLSL(
    out vec2 uv;
    void main() {
        uv = 2 * vec2(gl_VertexID % 2, gl_VertexID / 2);
        gl_Position = vec4(2 * uv - 1, 0, 1);
    });

/* Courses of worn blocks, which tile: their slope in red and green, then their shade and gloss. */
static const char masonry_fragment_shader[] = GLSL(
    in vec2 uv;
    out vec4 colour;
    float hash(vec2 p) { return fract(sin(dot(p, vec2(12.9898, 78.233))) * 437.585); }
    float grain(float cells) {
        vec2 cell = floor(uv * cells), share = smoothstep(0, 1, fract(uv * cells));
        vec4 at = mod(cell.xyxy + vec4(0, 0, 1, 1), cells);
        return mix(mix(hash(at.xy), hash(at.zy), share.x), mix(hash(at.xw), hash(at.zw), share.x), share.y);
    }
    void main() {
        float course = floor(uv.y * 10), count = 5 + floor(3 * hash(vec2(course, 3)));
        vec2 p = vec2(uv.x * count + hash(vec2(course)), uv.y * 10);
        float own = hash(vec2(mod(floor(p.x), count), course));
        float rough = 0.55 * grain(24) + 0.3 * grain(61) + 0.15 * grain(150);
        vec2 inset = (0.5 - abs(fract(p) - 0.5)) * vec2(10 / count, 1);
        float face = smoothstep(-0.03, 0.06, min(inset.x, inset.y) + 0.09 * (rough - 0.6));
        float height = face + 1.5 * rough;
        vec2 slope = 0.5 - 0.5 * vec2(dFdx(height), dFdy(height)) + 0.05 * (fract(own * vec2(7, 31)) - 0.5);
        float shade = (0.3 + 0.7 * face) * (0.6 + 0.4 * own) * (0.45 + rough) * (0.55 + 0.6 * grain(5));
        colour = vec4(slope, shade, face * smoothstep(0.8, 0.2, grain(5)) * (0.3 + rough));
    });

static const char blur_fragment_shader[] = GLSL(
    uniform sampler2D picture;
    in vec2 uv;
    out vec4 colour;
    void main() {
        vec4 reach = vec4(1, 1, -1, -1) / vec2(textureSize(picture, 0)).xyxy;
        colour = (texture(picture, uv + reach.xy) + texture(picture, uv + reach.zy) +
                  texture(picture, uv + reach.xw) + texture(picture, uv + reach.zw)) / 4;
    });

static const char tone_fragment_shader[] = GLSL(
    uniform sampler2D picture, bloom;
    in vec2 uv;
    out vec4 colour;
    void main() {
        vec3 light = texelFetch(picture, ivec2(gl_FragCoord.xy), 0).rgb + 0.04 * texture(bloom, uv).rgb;
        light *= 1.3 - 1.4 * dot(uv - 0.5, uv - 0.5);
        light += 0.02 * max(light.r + light.g + light.b - 2, 0); /* the brightest burns to white */
        colour = vec4(sqrt(1 - exp(-light)), 1);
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

/* Leaves its texture and framebuffer bound. */
static struct target create_target(int width, int height, GLint format)
{
    struct target target = {.width = width, .height = height};
    glGenTextures(1, &target.texture);
    glBindTexture(GL_TEXTURE_2D, target.texture);
    glTexImage2D(GL_TEXTURE_2D, 0, format, width, height, 0, GL_RGBA, GL_FLOAT, NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glGenFramebuffers(1, &target.framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, target.framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, target.texture, 0);
    return target;
}

static void use_target(struct target target)
{
    glBindFramebuffer(GL_FRAMEBUFFER, target.framebuffer);
    glViewport(0, 0, target.width, target.height);
}

/* Runs the current program on each pixel of the target. */
static void fill(struct target target, GLuint source)
{
    use_target(target);
    glBindTexture(GL_TEXTURE_2D, source);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

static void upload_level(struct engine *engine, const mote_mesh *level)
{
    GLuint buffers[2];
    glGenVertexArrays(1, &engine->vertex_array);
    glBindVertexArray(engine->vertex_array);
    glGenBuffers(2, buffers);
    glBindBuffer(GL_ARRAY_BUFFER, buffers[0]);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(level->vertex_count * sizeof *level->vertices),
                 level->vertices, GL_STATIC_DRAW);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers[1]);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(level->index_count * sizeof *level->indices),
                 level->indices, GL_STATIC_DRAW);
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, sizeof *level->vertices, NULL);
    glVertexAttribPointer(1, 3, GL_FLOAT, GL_FALSE, sizeof *level->vertices,
                          (void *)offsetof(mote_mesh_vertex, normal));
    glEnableVertexAttribArray(0);
    glEnableVertexAttribArray(1);
    engine->index_count = (int)level->index_count;
}

static void paint_masonry(struct engine *engine, GLuint program)
{
    engine->masonry = create_target(MASONRY_SIDE, MASONRY_SIDE, GL_RGBA8);
    glUseProgram(program);
    fill(engine->masonry, 0);
    glBindTexture(GL_TEXTURE_2D, engine->masonry.texture);
    glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_REPEAT);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_REPEAT);
}

static void create_pictures(struct engine *engine)
{
    for (int i = 0; i < BLOOM_LEVELS; i++)
        engine->bloom[i] = create_target(WIDTH / 4 >> i, HEIGHT / 4 >> i, GL_RGBA16F);
    engine->picture = create_target(WIDTH, HEIGHT, GL_RGBA16F);
    GLuint depth;
    glGenRenderbuffers(1, &depth);
    glBindRenderbuffer(GL_RENDERBUFFER, depth);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH_COMPONENT32F, WIDTH, HEIGHT);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, depth);
}

static SDL_Window *open_window(void)
{
    SDL_Init(SDL_INIT_VIDEO);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    return SDL_CreateWindow("Arena", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, WIDTH, HEIGHT,
                            SDL_WINDOW_OPENGL);
}

bool engine_start(struct engine *engine, const mote_mesh *level)
{
    *engine = (struct engine){.window = open_window()};
    if (!engine->window || !SDL_GL_CreateContext(engine->window))
        return false;
    SDL_GL_SetSwapInterval(1);
    const GLuint masonry_program = build_program(screen_vertex_shader, masonry_fragment_shader);
    engine->level_program = build_program(level_vertex_shader, level_fragment_shader);
    engine->blur_program = build_program(screen_vertex_shader, blur_fragment_shader);
    engine->tone_program = build_program(screen_vertex_shader, tone_fragment_shader);
    if (!masonry_program || !engine->level_program || !engine->blur_program ||
        !engine->tone_program) {
        SDL_SetError("the engine's shaders did not compile");
        return false;
    }
    upload_level(engine, level);
    paint_masonry(engine, masonry_program);
    create_pictures(engine);
    return true;
}

unsigned engine_ticks_due(struct engine *engine, unsigned ticks_a_second)
{
    const Uint64 before = engine->ticks;
    engine->ticks = SDL_GetTicks64() * ticks_a_second / 1000;
    return before ? (unsigned)SDL_min(engine->ticks - before, MAX_TICKS_A_FRAME) : 0;
}

void engine_wait_for_input(void)
{
    /* With no timeout, SDL can miss a signal to quit. */
    while (!SDL_WaitEventTimeout(NULL, 100))
        continue;
}

/* A draw list's lights have their colours as the script wrote them. */
static mote_light in_linear_light(mote_light light)
{
    const float peak =
        SDL_max(SDL_max(light.colour[0], light.colour[1]), SDL_max(light.colour[2], 1));
    for (int i = 0; i < 3; i++)
        light.colour[i] *= light.colour[i] / peak;
    return light;
}

void engine_draw_level(const struct engine *engine, const mote_camera *camera,
                       const mote_light *lights, size_t light_count)
{
    const GLuint program = engine->level_program;
    const GLsizei count = (GLsizei)SDL_min(light_count, MAX_LIGHTS);
    mote_light linear[MAX_LIGHTS];
    for (int i = 0; i < count; i++)
        linear[i] = in_linear_light(lights[i]);

    use_target(engine->picture);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_CULL_FACE);
    glUseProgram(program);
    glUniformMatrix4fv(glGetUniformLocation(program, "view"), 1, GL_FALSE, camera->view);
    glUniformMatrix4fv(glGetUniformLocation(program, "projection"), 1, GL_FALSE,
                       camera->projection);
    glUniform4fv(glGetUniformLocation(program, "lights"), 2 * count, (const float *)linear);
    glUniform1i(glGetUniformLocation(program, "light_count"), count);
    glBindTexture(GL_TEXTURE_2D, engine->masonry.texture);
    glBindVertexArray(engine->vertex_array);
    glDrawElements(GL_TRIANGLES, engine->index_count, GL_UNSIGNED_INT, NULL);
}

/* Blurs the picture into ever smaller ones, and then adds each to the one before. */
static void spread_bloom(const struct engine *engine)
{
    glUseProgram(engine->blur_program);
    for (int i = 0; i < BLOOM_LEVELS; i++)
        fill(engine->bloom[i], i ? engine->bloom[i - 1].texture : engine->picture.texture);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);
    for (int i = BLOOM_LEVELS - 1; i > 0; i--)
        fill(engine->bloom[i - 1], engine->bloom[i].texture);
    glDisable(GL_BLEND);
}

void engine_show(const struct engine *engine, const char *title)
{
    glDisable(GL_DEPTH_TEST);
    glBindVertexArray(engine->vertex_array);
    spread_bloom(engine);
    glUseProgram(engine->tone_program);
    glUniform1i(glGetUniformLocation(engine->tone_program, "bloom"), 1);
    glActiveTexture(GL_TEXTURE1);
    glBindTexture(GL_TEXTURE_2D, engine->bloom[0].texture);
    glActiveTexture(GL_TEXTURE0);
    fill((struct target){.width = WIDTH, .height = HEIGHT}, engine->picture.texture);
    SDL_GL_SwapWindow(engine->window);
    SDL_SetWindowTitle(engine->window, title);
}
