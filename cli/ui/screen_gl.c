/* A screen on OpenGL 3.3. Its GL objects are never deleted: they go with the context. */
#include "cli/common/gpu.h"
#include "cli/ui/effect_target.h"
#include "cli/ui/screen.h"

struct gl_screen {
    struct screen base;
    bool hidden;
    SDL_GLContext context;
    struct gl_api gl;
    struct gl_surface picture; /* in place of a hidden window's pixels; otherwise empty */
    struct gl_surface upload;  /* pixels on their way to the screen */
    struct effect_target target;
    GLuint mesh_program, atlas;
    GLuint mesh_layout, empty_layout; /* vertex arrays; passes use the second */
    GLint size_uniform;
};

static const char vertex_shader[] =
    "#version 330 core\n"
    "layout(location = 0) in vec2 position;\n"
    "layout(location = 1) in vec4 colour;\n"
    "layout(location = 2) in vec2 texel;\n"
    "uniform vec2 size;\n"
    "out vec4 tint;\n"
    "out vec2 uv;\n"
    "void main() {\n"
    "    tint = colour;\n"
    "    uv = texel;\n"
    "    gl_Position = vec4((position / size - 0.5) * vec2(2, -2), 0, 1);\n"
    "}\n";

static const char fragment_shader[] = "#version 330 core\n"
                                      "uniform sampler2D atlas;\n"
                                      "in vec4 tint;\n"
                                      "in vec2 uv;\n"
                                      "out vec4 pixel;\n"
                                      "void main() { pixel = tint * texture(atlas, uv); }\n";

static const struct gl_api *gl_of(const struct screen *screen)
{
    return &((const struct gl_screen *)screen)->gl;
}

/* OpenGL counts rows from the bottom. */
static int row_from_bottom(const struct screen *screen, int y, int height)
{
    return screen->height - y - height;
}

static void clear(struct screen *screen, SDL_Color colour)
{
    const struct gl_screen *self = (struct gl_screen *)screen;
    if (!self->hidden)
        SDL_GL_GetDrawableSize(screen->window, &screen->width, &screen->height);
    self->gl.ClearColor((float)colour.r / 255, (float)colour.g / 255, (float)colour.b / 255,
                        (float)colour.a / 255);
    self->gl.Clear(GL_COLOR_BUFFER_BIT);
}

static void set_viewport(struct screen *screen, SDL_Rect viewport)
{
    gl_of(screen)->Viewport(viewport.x, row_from_bottom(screen, viewport.y, viewport.h), viewport.w,
                            viewport.h);
}

static void upload_atlas(struct screen *screen, const uint8_t *pixels)
{
    gl_of(screen)->BindTexture(GL_TEXTURE_2D, ((struct gl_screen *)screen)->atlas);
    gl_of(screen)->TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, ATLAS_SIZE, ATLAS_SIZE, 0, GL_RGBA,
                              GL_UNSIGNED_BYTE, pixels);
}

static void draw_triangles(struct screen *screen, const SDL_Vertex *vertices, int count,
                           SDL_Rect clip)
{
    const struct gl_screen *self = (struct gl_screen *)screen;
    const struct gl_api *gl = &self->gl;
    gl->UseProgram(self->mesh_program);
    gl->BindTexture(GL_TEXTURE_2D, self->atlas);
    gl->Enable(GL_BLEND);
    gl->BlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    gl->Uniform2f(self->size_uniform, (float)screen->width, (float)screen->height);
    gl->BufferData(GL_ARRAY_BUFFER, count * (GLsizeiptr)sizeof *vertices, vertices, GL_STREAM_DRAW);
    gl->Scissor(clip.x, row_from_bottom(screen, clip.y, clip.h), clip.w, clip.h);
    gl->Enable(GL_SCISSOR_TEST);
    gl->BindVertexArray(self->mesh_layout);
    gl->DrawArrays(GL_TRIANGLES, 0, count);
    gl->BindVertexArray(self->empty_layout);
    gl->Disable(GL_SCISSOR_TEST);
}

static void finish(struct screen *screen)
{
    gl_of(screen)->Finish();
}

static bool begin_effects(struct screen *screen, SDL_Rect viewport, struct tone tone, int samples)
{
    struct gl_screen *self = (struct gl_screen *)screen;
    const SDL_Color behind = screen->background;
    const struct target_desc desc = {
        self->picture.framebuffer,
        {viewport.x, row_from_bottom(screen, viewport.y, viewport.h), viewport.w, viewport.h},
        samples,
        tone,
        .background = {(float)behind.r / 255, (float)behind.g / 255, (float)behind.b / 255}};
    if (effect_target_begin(&self->gl, &self->target, &desc))
        return true;
    SDL_SetError("%s", self->target.failure);
    return false;
}

static void end_effects(struct screen *screen)
{
    effect_target_end(gl_of(screen), &((struct gl_screen *)screen)->target);
    finish(screen);
}

static bool read_pixels(struct screen *screen, int x, int y, struct picture *image)
{
    const struct gl_api *gl = gl_of(screen);
    gl->ReadPixels(x, row_from_bottom(screen, y, image->height), image->width, image->height,
                   GL_RGBA, GL_UNSIGNED_BYTE, image->pixels);
    picture_flip(image);
    const GLenum error = gl->GetError();
    if (error != GL_NO_ERROR)
        SDL_SetError("OpenGL error 0x%x", error);
    return error == GL_NO_ERROR;
}

static void write_pixels(struct screen *screen, int x, int y, const struct picture *image)
{
    struct gl_screen *self = (struct gl_screen *)screen;
    const struct gl_api *gl = &self->gl;
    const int width = image->width, height = image->height,
              bottom = row_from_bottom(screen, y, height);
    gl_surface_fit(gl, &self->upload, GL_RGBA8, width, height);
    gl->BindTexture(GL_TEXTURE_2D, self->upload.texture);
    gl->TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                   image->pixels);
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, self->picture.framebuffer);
    gl->BlitFramebuffer(0, height, width, 0, x, bottom, x + width, bottom + height,
                        GL_COLOR_BUFFER_BIT, GL_NEAREST);
    gl->BindFramebuffer(GL_FRAMEBUFFER, self->picture.framebuffer);
}

static void present(struct screen *screen)
{
    SDL_GL_SwapWindow(screen->window);
}

static SDL_GLContext context_of_version(SDL_Window *window, int major, int minor)
{
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, major);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, minor);
    return SDL_GL_CreateContext(window);
}

static bool create_context(struct gl_screen *self, const struct screen_desc *desc)
{
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    self->base.window =
        self->hidden
            ? SDL_CreateWindow("", 0, 0, 1, 1, SDL_WINDOW_OPENGL | SDL_WINDOW_HIDDEN)
            : SDL_CreateWindow(desc->title, SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED,
                               desc->width, desc->height, SCREEN_WINDOW_FLAGS | SDL_WINDOW_OPENGL);
    if (self->base.window && desc->wants_device)
        self->context = context_of_version(self->base.window, 4, 3);
    if (self->base.window && !self->context)
        self->context = context_of_version(self->base.window, 3, 3);
    SDL_GL_ResetAttributes();
    return self->context && gl_api_load(&self->gl, SDL_GL_GetProcAddress) == NULL;
}

/* A hidden window's own pixels may be undefined, or limited to the size of the display. */
static bool create_framebuffer(struct gl_screen *self)
{
    gl_surface_fit(&self->gl, &self->picture, GL_RGBA8, self->base.width, self->base.height);
    if (self->gl.CheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE)
        return true;
    SDL_SetError("it has no framebuffer of that size");
    return false;
}

static void add_attribute(const struct gl_api *gl, GLuint location, GLint count, GLenum type,
                          size_t offset)
{
    gl->EnableVertexAttribArray(location);
    gl->VertexAttribPointer(location, count, type, type == GL_UNSIGNED_BYTE, sizeof(SDL_Vertex),
                            (const void *)offset); /* NOLINT(performance-no-int-to-ptr) */
}

/* The vertex buffer is bound once and for all, since a mote_renderer puts back what it changes. */
static bool prepare_for_meshes(struct gl_screen *self)
{
    const struct gl_api *gl = &self->gl;
    char log[SHADER_LOG_SIZE];
    const GLuint program = gl_build_program(gl, vertex_shader, fragment_shader, log);
    if (!program) {
        SDL_SetError("it cannot compile the shaders");
        return false;
    }
    self->mesh_program = program;
    self->size_uniform = gl->GetUniformLocation(program, "size");

    GLuint buffer = 0;
    gl->GenVertexArrays(1, &self->mesh_layout);
    gl->BindVertexArray(self->mesh_layout);
    gl->GenBuffers(1, &buffer);
    gl->BindBuffer(GL_ARRAY_BUFFER, buffer);
    add_attribute(gl, 0, 2, GL_FLOAT, offsetof(SDL_Vertex, position));
    add_attribute(gl, 1, 4, GL_UNSIGNED_BYTE, offsetof(SDL_Vertex, color));
    add_attribute(gl, 2, 2, GL_FLOAT, offsetof(SDL_Vertex, tex_coord));

    gl->GenTextures(1, &self->atlas);
    gl->BindTexture(GL_TEXTURE_2D, self->atlas);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    SDL_GL_SetSwapInterval(1);
    return true;
}

static bool open_screen(struct screen *screen, const struct screen_desc *desc)
{
    struct gl_screen *self = (struct gl_screen *)screen;
    self->hidden = desc->title == NULL;
    if (!create_context(self, desc) ||
        !(self->hidden ? create_framebuffer(self) : prepare_for_meshes(self)))
        return false;
    self->gl.GenVertexArrays(1, &self->empty_layout);
    self->gl.BindVertexArray(self->empty_layout);
    if (desc->wants_device)
        screen->device =
            open_device((mote_device_desc){.get_proc_address = SDL_GL_GetProcAddress,
                                           .get_current_context = SDL_GL_GetCurrentContext});
    return true;
}

static mote_renderer *create_renderer(struct screen *screen, const mote_renderer_desc *desc)
{
    (void)screen;
    return mote_renderer_create_gl(desc);
}

static void close_screen(struct screen *screen)
{
    const struct gl_screen *self = (struct gl_screen *)screen;
    if (self->context)
        SDL_GL_DeleteContext(self->context);
}

const struct screen_driver screen_gl_driver = {
    .size = sizeof(struct gl_screen),
    .open = open_screen,
    .create_renderer = create_renderer,
    .close = close_screen,
    .clear = clear,
    .set_viewport = set_viewport,
    .upload_atlas = upload_atlas,
    .draw_triangles = draw_triangles,
    .begin_effects = begin_effects,
    .end_effects = end_effects,
    .finish = finish,
    .read = read_pixels,
    .write = write_pixels,
    .present = present,
};
