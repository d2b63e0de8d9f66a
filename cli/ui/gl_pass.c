#include "cli/ui/gl_pass.h"

bool gl_surface_fit(const struct gl_api *gl, struct gl_surface *surface, GLenum format, int width,
                    int height)
{
    if (!surface->texture) {
        gl->GenTextures(1, &surface->texture);
        gl->GenFramebuffers(1, &surface->framebuffer);
    }
    gl->BindFramebuffer(GL_FRAMEBUFFER, surface->framebuffer);
    if (surface->format == format && surface->width == width && surface->height == height)
        return false;
    *surface = (struct gl_surface){surface->texture, surface->framebuffer, format, width, height};
    gl->BindTexture(GL_TEXTURE_2D, surface->texture);
    gl->TexImage2D(GL_TEXTURE_2D, 0, (GLint)format, width, height, 0, GL_RGBA,
                   format == GL_RGBA8 ? GL_UNSIGNED_BYTE : GL_FLOAT, NULL);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    /* A blur then neither gains nor loses light at the picture's edges. */
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_MIRRORED_REPEAT);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_MIRRORED_REPEAT);
    gl->FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, surface->texture,
                             0);
    return true;
}

void gl_surface_draw_into(const struct gl_api *gl, const struct gl_surface *surface)
{
    gl->BindFramebuffer(GL_FRAMEBUFFER, surface->framebuffer);
    gl->Viewport(0, 0, surface->width, surface->height);
}

GLuint gl_pass_create(const struct gl_api *gl, const char *fragment_shader,
                      char log[SHADER_LOG_SIZE])
{
    static const char covering_triangle[] =
        GL_PASS_VERSION "out vec2 uv;\n"
                        "void main() {\n"
                        "    uv = 2.0 * vec2(gl_VertexID & 1, gl_VertexID >> 1);\n"
                        "    gl_Position = vec4(2.0 * uv - 1.0, 0, 1);\n"
                        "}\n";
    return gl_build_program(gl, covering_triangle, fragment_shader, log);
}

void gl_pass_run(const struct gl_api *gl, GLuint pass, GLuint source, const float settings[4])
{
    gl->UseProgram(pass);
    gl->Uniform4fv(gl->GetUniformLocation(pass, "settings"), 1, settings);
    gl->BindTexture(GL_TEXTURE_2D, source);
    gl->DrawArrays(GL_TRIANGLES, 0, 3);
}
