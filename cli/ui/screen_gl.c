/* A screen on OpenGL 3.3. Its GL objects are never deleted: they go with the context. */
#include "cli/common/heap.h"
#include "cli/ui/gl.h"
#include "cli/ui/screen.h"

#include <stdlib.h>

struct gl_screen {
    struct screen base;
    bool hidden;
    SDL_GLContext context;
    struct gl_functions gl;
    GLint size_uniform;
    unsigned atlas_revision;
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

/* OpenGL counts rows from the bottom. */
static int row_from_bottom(const struct screen *target, int y, int height)
{
    return target->height - y - height;
}

static void clear(struct screen *target, SDL_Color colour)
{
    const struct gl_screen *self = (struct gl_screen *)target;
    if (!self->hidden)
        SDL_GL_GetDrawableSize(target->window, &target->width, &target->height);
    self->gl.ClearColor((float)colour.r / 255, (float)colour.g / 255, (float)colour.b / 255,
                        (float)colour.a / 255);
    self->gl.Clear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

static void draw_mesh(struct screen *target, const struct mesh *shapes, const struct atlas *texture)
{
    struct gl_screen *self = (struct gl_screen *)target;
    const struct gl_functions *gl = &self->gl;
    if (self->atlas_revision != texture->revision)
        gl->TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, ATLAS_SIZE, ATLAS_SIZE, 0, GL_RGBA,
                       GL_UNSIGNED_BYTE, texture->image.pixels);
    self->atlas_revision = texture->revision;
    gl->Viewport(0, 0, target->width, target->height);
    gl->Uniform2f(self->size_uniform, (float)target->width, (float)target->height);
    gl->BufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(shapes->vertex_count * sizeof(SDL_Vertex)),
                   shapes->vertices, GL_STREAM_DRAW);
    gl->Enable(GL_SCISSOR_TEST);
    size_t start = 0;
    for (size_t i = 0; i < shapes->run_count; start = shapes->runs[i++].end) {
        const SDL_Rect clip = shapes->runs[i].clip;
        if (SDL_RectEmpty(&clip))
            continue;
        gl->Scissor(clip.x, row_from_bottom(target, clip.y, clip.h), clip.w, clip.h);
        gl->DrawArrays(GL_TRIANGLES, (GLint)start, (GLsizei)(shapes->runs[i].end - start));
    }
    gl->Disable(GL_SCISSOR_TEST);
    gl->Finish();
}

static mote_status draw_effects(struct screen *target, const mote_draw_list *list,
                                const mote_camera *camera, SDL_Rect viewport)
{
    const struct gl_functions *gl = &((struct gl_screen *)target)->gl;
    gl->Viewport(viewport.x, row_from_bottom(target, viewport.y, viewport.h), viewport.w,
                 viewport.h);
    const mote_status status = mote_renderer_draw_list(target->renderer, list, camera);
    /* So that whoever times this call times the drawing, and not its queueing. */
    gl->Finish();
    return status;
}

static bool read_pixels(struct screen *target, int x, int y, struct picture *image)
{
    const struct gl_functions *gl = &((struct gl_screen *)target)->gl;
    gl->ReadPixels(x, row_from_bottom(target, y, image->height), image->width, image->height,
                   GL_RGBA, GL_UNSIGNED_BYTE, image->pixels);
    picture_flip(image);
    const GLenum error = gl->GetError();
    if (error != GL_NO_ERROR)
        SDL_SetError("OpenGL error 0x%x", error);
    return error == GL_NO_ERROR;
}

static void present(struct screen *target)
{
    SDL_GL_SwapWindow(target->window);
}

static void close_screen(struct screen *target)
{
    struct gl_screen *self = (struct gl_screen *)target;
    mote_renderer_destroy(target->renderer);
    if (self->context)
        SDL_GL_DeleteContext(self->context);
    free(self);
}

static const struct screen_driver driver = {clear,       draw_mesh, draw_effects,
                                            read_pixels, present,   close_screen};

static bool load_functions(struct gl_functions *gl)
{
    size_t missing = 0;
#define LOAD(name)                                                        \
    gl->name = (__typeof__(gl##name) *)SDL_GL_GetProcAddress("gl" #name); \
    missing += gl->name == NULL;
    GL_FUNCTIONS(LOAD)
#undef LOAD
    return missing == 0;
}

static bool create_context(struct gl_screen *self, const struct screen_desc *desc)
{
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
    self->base.window =
        self->hidden ? SDL_CreateWindow("", 0, 0, 1, 1, SDL_WINDOW_OPENGL | SDL_WINDOW_HIDDEN)
                     : screen_create_window(desc, SDL_WINDOW_OPENGL);
    if (self->base.window)
        self->context = SDL_GL_CreateContext(self->base.window);
    SDL_GL_ResetAttributes();
    return self->context && load_functions(&self->gl);
}

static void attach_storage(const struct gl_screen *self, GLenum attachment, GLenum format)
{
    GLuint storage = 0;
    self->gl.GenRenderbuffers(1, &storage);
    self->gl.BindRenderbuffer(GL_RENDERBUFFER, storage);
    self->gl.RenderbufferStorage(GL_RENDERBUFFER, format, self->base.width, self->base.height);
    self->gl.FramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, storage);
}

/* A hidden window's own pixels may be undefined, or limited to the size of the display. */
static bool prepare_picture(const struct gl_screen *self)
{
    GLuint framebuffer = 0;
    self->gl.GenFramebuffers(1, &framebuffer);
    self->gl.BindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    attach_storage(self, GL_COLOR_ATTACHMENT0, GL_RGBA8);
    attach_storage(self, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24);
    if (self->gl.CheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE)
        return true;
    SDL_SetError("it has no framebuffer of that size");
    return false;
}

static void attach_shader(const struct gl_functions *gl, GLuint program, GLenum stage,
                          const char *source)
{
    const GLuint shader = gl->CreateShader(stage);
    gl->ShaderSource(shader, 1, &source, NULL);
    gl->CompileShader(shader);
    gl->AttachShader(program, shader);
}

static void add_attribute(const struct gl_functions *gl, GLuint location, GLint count, GLenum type,
                          size_t offset)
{
    gl->EnableVertexAttribArray(location);
    gl->VertexAttribPointer(location, count, type, type == GL_UNSIGNED_BYTE, sizeof(SDL_Vertex),
                            (const void *)offset); /* NOLINT(performance-no-int-to-ptr) */
}

/* What meshes need is bound once and for all, since a mote_renderer puts back what it changes. */
static bool prepare_window(struct gl_screen *self)
{
    const struct gl_functions *gl = &self->gl;
    const GLuint program = gl->CreateProgram();
    attach_shader(gl, program, GL_VERTEX_SHADER, vertex_shader);
    attach_shader(gl, program, GL_FRAGMENT_SHADER, fragment_shader);
    gl->LinkProgram(program);
    GLint linked = GL_FALSE;
    gl->GetProgramiv(program, GL_LINK_STATUS, &linked);
    if (!linked) {
        SDL_SetError("it cannot compile the shaders");
        return false;
    }
    gl->UseProgram(program);
    self->size_uniform = gl->GetUniformLocation(program, "size");

    GLuint name = 0;
    gl->GenVertexArrays(1, &name);
    gl->BindVertexArray(name);
    gl->GenBuffers(1, &name);
    gl->BindBuffer(GL_ARRAY_BUFFER, name);
    add_attribute(gl, 0, 2, GL_FLOAT, offsetof(SDL_Vertex, position));
    add_attribute(gl, 1, 4, GL_UNSIGNED_BYTE, offsetof(SDL_Vertex, color));
    add_attribute(gl, 2, 2, GL_FLOAT, offsetof(SDL_Vertex, tex_coord));

    gl->GenTextures(1, &name);
    gl->BindTexture(GL_TEXTURE_2D, name);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    gl->Enable(GL_BLEND);
    gl->BlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    SDL_GL_SetSwapInterval(1);
    return true;
}

struct screen *screen_open_gl(const struct screen_desc *desc)
{
    struct gl_screen *self = heap_allocate(1, sizeof *self);
    self->base = (struct screen){.driver = &driver, .width = desc->width, .height = desc->height};
    self->hidden = desc->title == NULL;
    if (create_context(self, desc) && (self->hidden ? prepare_picture(self) : prepare_window(self)))
        self->base.renderer =
            mote_renderer_create_gl(&(mote_renderer_desc){.transparent = desc->transparent});
    if (self->base.renderer)
        return &self->base;
    screen_abandon(&self->base);
    return NULL;
}
