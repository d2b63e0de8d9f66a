#include "cli/ui/effect_target.h"

#include <math.h>
#include <stdio.h>

/* Tone mapping changes no colour whose channels are all below this. */
#define KNEE 0.8F

/* Half floats round away some of each faint layer that is added to a bright one. But WebGL 2 blends
 * nothing deeper on most phones, and has no format of 16 bits that clamps. */
#ifdef __EMSCRIPTEN__
enum { HDR_FORMAT = GL_RGBA16F, CLAMPED_FORMAT = GL_RGBA8 };
#else
enum { HDR_FORMAT = GL_RGBA32F, CLAMPED_FORMAT = GL_RGBA16 };
#endif

/* Follows a function `develop`, which takes a sample and any light to add to it. `settings.x` is
 * the number of samples along a pixel's side, and `settings.y` the exposure. */
#define MEAN_OF_SAMPLES                                                                 \
    "vec4 mean_of_samples(vec3 added) {\n"                                              \
    "    int side = int(settings.x);\n"                                                 \
    "    ivec2 first = ivec2(uv * vec2(textureSize(source, 0)) / settings.x) * side;\n" \
    "    vec4 sum = vec4(0);\n"                                                         \
    "    for (int y = 0; y < side; y++)\n"                                              \
    "        for (int x = 0; x < side; x++)\n"                                          \
    "            sum += develop(texelFetch(source, first + ivec2(x, y), 0), added);\n"  \
    "    return sum / (settings.x * settings.x);\n"                                     \
    "}\n"

/* One NaN or infinity would spread through the whole bloom. A NaN fails the comparison. */
#define EXPOSURE                                                                            \
    "vec3 exposed(vec4 c) {\n"                                                              \
    "    return mix(vec3(0), min(c.rgb * settings.y, 1e9), greaterThan(c.rgb, vec3(0)));\n" \
    "}\n"                                                                                   \
    "float peak_of(vec3 c) { return max(max(c.r, c.g), max(c.b, 1e-6)); }\n"

static const char fill_shader[] = GL_PASS_HEADER "void main() { pixel = settings; }\n";

/* The linear filter takes the mean of up to two samples by two. */
static const char average_shader[] =
    GL_PASS_HEADER "void main() { pixel = texture(source, uv); }\n";

/* The light above 1, in the colour's own hue. It sets in gently, and levels off so that one fierce
 * spark cannot flood the picture. */
static const char excess_shader[] = GL_PASS_HEADER EXPOSURE
    "const float softness = 0.5, most = 64.0;\n"
    "vec4 develop(vec4 c, vec3 added) {\n"
    "    vec3 light = exposed(c) + added;\n"
    "    float peak = peak_of(light), over = max(peak - 1.0, 0.0);\n"
    "    over *= over / (over + softness);\n"
    "    return vec4(light / peak * over / (1.0 + over / most), 1);\n"
    "}\n" MEAN_OF_SAMPLES "void main() { pixel = mean_of_samples(vec3(0)); }\n";

/* The glow is read with four taps, which hide its texels in a large picture. It then rises as a
 * square root, much as linear light does on a screen, so that sparks get halos and fires no fog. */
#define GLOW                                                                                \
    "uniform sampler2D glow;\n"                                                             \
    "vec3 glow_at(float x, float y) {\n"                                                    \
    "    return textureLod(glow, uv + vec2(x, y) / vec2(textureSize(glow, 0)), 0.0).rgb;\n" \
    "}\n"                                                                                   \
    "vec3 shown_glow() {\n"                                                                 \
    "    const float r = 0.25, toe = 0.2;\n"                                                \
    "    vec3 sum = glow_at(-r, -r) + glow_at(r, -r) + glow_at(-r, r) + glow_at(r, r);\n"   \
    "    vec3 mean = sum / 4.0;\n"                                                          \
    "    return mean * inversesqrt(peak_of(mean) + toe);\n"                                 \
    "}\n"

/* Scaling all three channels alike, and mixing in white, both keep the hue. `settings.z` is the
 * bloom's strength, and `settings.w` the knee. */
static const char tone_shader[] = GL_PASS_HEADER EXPOSURE GLOW
    "const float half_white = 5.5;\n"
    "vec4 develop(vec4 c, vec3 added) {\n"
    "    vec3 light = exposed(c) + added;\n"
    "    float peak = peak_of(light), over = max(peak - settings.w, 0.0), room = 1.0 - "
    "settings.w;\n"
    "    float shown = min(peak, settings.w) + room * over / max(over + room, 1e-6);\n"
    "    float whiteness = over * over / (over * over + half_white * half_white);\n"
    "    float alpha = c.a > 0.0 ? min(c.a, 1.0) : 0.0;\n"
    "    return vec4(shown * mix(light / peak, vec3(1), whiteness), alpha);\n"
    "}\n" MEAN_OF_SAMPLES "void main() { pixel = mean_of_samples(settings.z * shown_glow()); }\n";

static bool prepare_for_hdr(const struct gl_api *gl, struct effect_target *target)
{
    target->fill = gl_pass_create(gl, fill_shader, target->failure);
    target->find_excess = gl_pass_create(gl, excess_shader, target->failure);
    if (target->fill && target->find_excess && bloom_prepare(gl, &target->bloom, target->failure))
        target->map_tones = gl_pass_create(gl, tone_shader, target->failure);
    if (!target->map_tones)
        return false;
    gl->UseProgram(target->map_tones);
    gl->Uniform1iv(gl->GetUniformLocation(target->map_tones, "glow"), 1, (GLint[]){1});
    return true;
}

static bool prepare_passes(const struct gl_api *gl, struct effect_target *target)
{
    if (target->desc.tone.is_hdr)
        return target->map_tones || prepare_for_hdr(gl, target);
    if (!target->average)
        target->average = gl_pass_create(gl, average_shader, target->failure);
    return target->average != 0;
}

static bool prepare_buffers(const struct gl_api *gl, struct effect_target *target)
{
    const struct target_desc *desc = &target->desc;
    const int width = desc->area.w * desc->samples, height = desc->area.h * desc->samples;
    if (!target->depth)
        gl->GenRenderbuffers(1, &target->depth);
    if (gl_surface_fit(gl, &target->colour, desc->tone.is_hdr ? HDR_FORMAT : CLAMPED_FORMAT, width,
                       height)) {
        gl->BindRenderbuffer(GL_RENDERBUFFER, target->depth);
        gl->RenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH_COMPONENT24, width, height);
        gl->FramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER,
                                    target->depth);
    }
    if (gl->CheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE)
        return true;
    gl->BindFramebuffer(GL_FRAMEBUFFER, desc->framebuffer);
    (void)snprintf(target->failure, sizeof target->failure,
                   "OpenGL has no framebuffer of %d by %d pixels", width, height);
    return false;
}

static void fill_with_background(const struct gl_api *gl, const struct target_desc *desc)
{
    gl->ClearColor(desc->background[0], desc->background[1], desc->background[2], 1);
    gl->Clear(GL_COLOR_BUFFER_BIT);
}

/* WebGL 2 cannot do this into a target of floats. */
static void copy_area(const struct gl_api *gl, const struct effect_target *target)
{
    const struct target_area area = target->desc.area;
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, target->desc.framebuffer);
    gl->BlitFramebuffer(area.x, area.y, area.x + area.w, area.y + area.h, 0, 0,
                        target->colour.width, target->colour.height, GL_COLOR_BUFFER_BIT,
                        GL_NEAREST);
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, target->colour.framebuffer);
}

/* The background is to come out as it went in, whatever the exposure. */
static void undo_exposure(const struct gl_api *gl, const struct effect_target *target)
{
    const float factor = 1 / target->desc.tone.exposure;
    gl->Enable(GL_BLEND);
    gl->BlendFunc(GL_ZERO, GL_SRC_COLOR);
    gl_pass_run(gl, target->fill, 0, (float[]){factor, factor, factor, 1});
}

bool effect_target_begin(const struct gl_api *gl, struct effect_target *target,
                         const struct target_desc *desc)
{
    target->desc = *desc;
    if (!prepare_passes(gl, target) || !prepare_buffers(gl, target))
        return false;
    gl_surface_draw_into(gl, &target->colour);
    gl->Clear(GL_DEPTH_BUFFER_BIT);
    if (desc->is_blank)
        fill_with_background(gl, desc);
    else
        copy_area(gl, target);
    if (desc->tone.is_hdr && desc->tone.exposure != 1)
        undo_exposure(gl, target);
    return true;
}

static void bind_glow(const struct gl_api *gl, struct effect_target *target,
                      const float settings[4])
{
    gl_surface_fit(gl, &target->excess, GL_RGBA16F, target->desc.area.w, target->desc.area.h);
    gl_surface_draw_into(gl, &target->excess);
    gl_pass_run(gl, target->find_excess, target->colour.texture, settings);
    const GLuint glow = bloom_spread(gl, &target->bloom, &target->excess);
    gl->ActiveTexture(GL_TEXTURE1);
    gl->BindTexture(GL_TEXTURE_2D, glow);
    gl->ActiveTexture(GL_TEXTURE0);
}

void effect_target_end(const struct gl_api *gl, struct effect_target *target)
{
    const struct target_desc *desc = &target->desc;
    const float *behind = desc->background;
    const float brightest = fmaxf(behind[0], fmaxf(behind[1], behind[2]));
    const float settings[] = {(float)desc->samples, desc->tone.exposure, desc->tone.bloom,
                              fmaxf(KNEE, brightest)};
    gl->Disable(GL_BLEND);
    if (desc->tone.is_hdr && desc->tone.bloom > 0)
        bind_glow(gl, target, settings);
    gl->BindFramebuffer(GL_FRAMEBUFFER, desc->framebuffer);
    gl->Viewport(desc->area.x, desc->area.y, desc->area.w, desc->area.h);
    gl_pass_run(gl, desc->tone.is_hdr ? target->map_tones : target->average, target->colour.texture,
                settings);
}
