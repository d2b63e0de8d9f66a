/* Through mote_gl.h and EGL, with no SDL linked, OpenGL ES 3.0 draws what desktop OpenGL draws. */
#include "base/gl_api.h"
#include "mote_gl.h"
#include "tests/support/host.h"
#include "tests/support/strict_es.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <stdlib.h>
#include <string.h>

#define GL(name) ((__typeof__(gl##name) *)eglGetProcAddress("gl" #name))

enum { SIDE = 96, AREA = SIDE * SIDE };
enum api { DESKTOP, ES, API_COUNT };

static EGLDisplay display;
static EGLContext contexts[API_COUNT];
static mote_renderer *renderers[API_COUNT];
static char message[256];

/* ---- Contexts -------------------------------------------------------------------------------- */

static void *get_proc_address(const char *name)
{
    return (void *)eglGetProcAddress(name);
}

static void keep_message(void *context, const char *text)
{
    snprintf(context, sizeof message, "%s", text);
}

static mote_renderer *create_renderer(gl_loader *loader)
{
    return mote_gl_create_renderer(
        &(mote_renderer_desc){.get_proc_address = loader,
                              .get_current_context = eglGetCurrentContext,
                              .report_error = keep_message,
                              .error_context = message});
}

static void enter(enum api api)
{
    if (!contexts[api])
        skip();
    assert_true(eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, contexts[api]));
}

static void attach(GLenum attachment, GLenum format)
{
    GLuint storage;
    GL(GenRenderbuffers)(1, &storage);
    GL(BindRenderbuffer)(GL_RENDERBUFFER, storage);
    GL(RenderbufferStorage)(GL_RENDERBUFFER, format, SIDE, SIDE);
    GL(FramebufferRenderbuffer)(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, storage);
}

static void open_context(enum api api)
{
    const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION,
                              api == ES ? 0 : 3, EGL_NONE};
    eglBindAPI(api == ES ? EGL_OPENGL_ES_API : EGL_OPENGL_API);
    contexts[api] = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version);
    if (!contexts[api])
        return;
    enter(api);
    GLuint framebuffer;
    GL(GenFramebuffers)(1, &framebuffer);
    GL(BindFramebuffer)(GL_FRAMEBUFFER, framebuffer);
    attach(GL_COLOR_ATTACHMENT0, GL_RGBA8);
    attach(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24);
    GL(Viewport)(0, 0, SIDE, SIDE);
    renderers[api] =
        create_renderer(api == ES ? strict_es_over(get_proc_address) : get_proc_address);
    assert_string_equal(message, "");
}

static int start(void **state)
{
    (void)state;
    limit_mesa_to_es_3_0();
    display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, NULL);
    if (eglInitialize(display, NULL, NULL)) {
        open_context(DESKTOP);
        open_context(ES);
    }
    return 0;
}

static int stop(void **state)
{
    (void)state;
    for (enum api api = 0; api < API_COUNT && contexts[api]; api++) {
        enter(api);
        mote_renderer_destroy(renderers[api]);
    }
    return 0;
}

/* ---- Pictures -------------------------------------------------------------------------------- */

static void draw(enum api api, mote_effect *effect, const mote_camera *camera, uint8_t pixels[][4])
{
    enter(api);
    GL(Clear)(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    if (mote_renderer_draw(renderers[api], effect, camera) != MOTE_OK)
        fail_msg("%s", message);
    GL(ReadPixels)(0, 0, SIDE, SIDE, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    assert_int_equal(GL(GetError)(), GL_NO_ERROR);
}

static void expect_alike(const char *name, mote_effect *effect, mote_camera camera, int tolerance)
{
    static uint8_t desktop[AREA][4], es[AREA][4];
    draw(DESKTOP, effect, &camera, desktop);
    draw(ES, effect, &camera, es);
    int ink = 0, worst = 0;
    for (size_t i = 0; i < AREA; i++) {
        ink += memcmp(desktop[i], "\0\0\0", 3) != 0;
        for (size_t channel = 0; channel < 4; channel++) {
            const int difference = abs(desktop[i][channel] - es[i][channel]);
            worst = difference > worst ? difference : worst;
        }
    }
    if (ink < AREA / 50 || worst > tolerance)
        fail_msg("%s: %d pixels were drawn, and one differs by %d", name, ink, worst);
}

/* Between them these have meshes, ribbons, sheets, lights, vertex code, soft edges and distortion.
 */
static void examples_look_alike(void **state)
{
    (void)state;
    static const char *const files[] = {"beam", "campfire", "explosion", "sword"};
    static const char *const systems[] = {"Beam", "Campfire", "Explosion", "Sword"};
    for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
        mote_library *library = mote_library_create(NULL);
        assert_ok(mote_library_load(
            library, project_path(scratch_format("examples/%s.particle", files[i]))));
        const mote_preview *preview = mote_library_preview(library, systems[i]);
        mote_effect *effect = mote_effect_create(mote_library_program(library, systems[i]), NULL);
        host_step(effect, 20, 0.03F);
        expect_alike(files[i], effect, mote_camera_look_at(preview->eye, preview->target, 45, 1),
                     0);
        mote_effect_destroy(effect);
        mote_library_destroy(library);
    }
}

static const char sampled[] =
    "image Checks { size 64 64\n"
    "pixel = vec4(uv, fract((floor(uv.x * 16) + floor(uv.y * 16)) / 2) * 2, 1) }\n"
    "material M { technique { pass { lighting off\n"
    "texture_unit { texture Checks\n tex_border_colour 1 0.5 0.25 0.75\n%s } } } }\n"
    "particle_system Test { material M\n particle_width 90\n particle_height 90\n%s\n" BURST(
        1) "}\n";

#define BORDER "tex_address_mode border\n"

static void expect_samplers_alike(void)
{
    static const struct {
        const char *in_unit, *in_system;
    } cases[] = {
        {BORDER "scale 0.9 0.8\nrotate 30", ""},
        {BORDER "scale 0.3 0.3\nfiltering none", ""},
        {BORDER "scale 0.13 0.13\nfiltering bilinear", ""},
        {BORDER "scale 0.13 0.13\nfiltering trilinear\nmipmap_bias 1.5", ""},
        {"tex_address_mode border wrap\nscale 0.5 0.5", ""},
        {"scale 0.3 0.3\nfiltering trilinear\nmipmap_bias 1", ""},
        {"scale 0.13 0.13\nfiltering trilinear\nmipmap_bias -2", ""},
        {BORDER "scale 0.9 0.8", "on pixel { pixel.r *= uv.x }"},
        {BORDER "filtering trilinear\nmipmap_bias 2",
         "on pixel { pixel = material_at(uv * 2 - 0.5) }"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        host_load(scratch_format(sampled, cases[i].in_unit, cases[i].in_system));
        mote_effect *effect = host_effect(mote_library_program(host_library(), "Test"), NULL);
        host_step(effect, 1, 0.1F);
        expect_alike(cases[i].in_unit, effect, mote_camera_flat(-48, 48, -48, 48), 2);
    }
}

static void borders_and_mip_biases_look_alike(void **state)
{
    (void)state;
    expect_samplers_alike();
}

static void they_do_with_the_drivers_extensions_too(void **state)
{
    (void)state;
    enter(ES);
    mote_renderer *strict = renderers[ES];
    renderers[ES] = create_renderer(get_proc_address);
    expect_samplers_alike();
    mote_renderer_destroy(renderers[ES]);
    renderers[ES] = strict;
}

/* ---- Failures -------------------------------------------------------------------------------- */

static void *without_samplers(const char *name)
{
    return strcmp(name, "glBindSampler") == 0 ? NULL : get_proc_address(name);
}

static const GLubyte *APIENTRY claim_webgl_1(GLenum name)
{
    return name == GL_VERSION ? (const GLubyte *)"OpenGL ES 2.0 (WebGL 1.0)" : NULL;
}

static void *of_webgl_1(const char *name)
{
    return strcmp(name, "glGetString") == 0 ? (void *)claim_webgl_1 : get_proc_address(name);
}

static void a_host_is_told_why_there_is_no_renderer(void **state)
{
    (void)state;
    enter(ES);
    assert_null(mote_gl_create_renderer(NULL));
    assert_null(create_renderer(without_samplers));
    assert_contains(message, "there is no glBindSampler");
    assert_null(create_renderer(of_webgl_1));
    assert_contains(message, "WebGL 2 is needed, but this is OpenGL ES 2.0 (WebGL 1.0)");
}

static void a_draw_in_the_wrong_context_is_refused(void **state)
{
    (void)state;
    mote_effect *effect = host_start("material Solid\n" BURST(1));
    host_step(effect, 1, 0.1F);
    const mote_camera camera = mote_camera_flat(-1, 1, -1, 1);
    enter(DESKTOP);
    assert_int_equal(mote_renderer_draw(renderers[ES], effect, &camera), MOTE_ERROR_GRAPHICS);
    assert_contains(message, "not current");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        HOST_TEST(examples_look_alike),
        HOST_TEST(borders_and_mip_biases_look_alike),
        HOST_TEST(they_do_with_the_drivers_extensions_too),
        HOST_TEST(a_host_is_told_why_there_is_no_renderer),
        HOST_TEST(a_draw_in_the_wrong_context_is_refused),
    };
    return cmocka_run_group_tests(tests, start, stop);
}
