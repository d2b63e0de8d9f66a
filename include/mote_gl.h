/* libmote-gl: draws effects with OpenGL 3.3, OpenGL ES 3.0 or WebGL 2, in a context of yours.
 * With OpenGL 4.3 it can run them there too.
 *
 * The rules at the top of mote.h hold here too. It links to no OpenGL library, and reads no image
 * files. libmote-sdl has all of it built in.
 */
#ifndef MOTE_GL_H
#define MOTE_GL_H

#include "mote.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Holds the textures and shaders of what it has lately drawn. It keeps nothing of an effect or a
 * draw list, so one renderer serves them all. */
typedef struct mote_renderer mote_renderer;

typedef struct mote_renderer_desc {
    /* For a target that is cleared to 0, 0, 0, 0 and later laid over something else: it ends up as
     * premultiplied RGBA. Added light hides nothing, so a colour may exceed its alpha. To convert
     * to straight alpha, first raise each alpha to the largest of the pixel's four values. */
    bool transparent;
    mote_allocator allocator; /* for all but SDL's and the driver's own memory */
    /* Waives saving and restoring OpenGL's state, which takes some 50 queries for each draw.
     * Drawing and preparing then leave these at OpenGL's defaults: the program, vertex array, array
     * buffer and draw indirect buffer; the active texture unit; blending and colour masks; the
     * depth test and mask; culling, winding, polygon mode and offset; sRGB encoding; and all that
     * is turned off for drawing, such as the stencil test and clip distances. Any of units 0 to 15
     * may lose its 2D texture and sampler. The depth function, pixel unpacking and all that the
     * renderer follows stay as they were. Transform feedback must not be active. */
    bool resets_gl_state;
    /* For a view of overdraw. In place of its material and pixel code, each pass adds 1/255 to the
     * red, green and blue of every pixel that it covers, with no depth or alpha test. */
    bool counts_overdraw;
    uint8_t spare[6];
    /* Finds an OpenGL function by its name, as eglGetProcAddress and glfwGetProcAddress do. It must
     * find those of OpenGL 1.1 too, which wglGetProcAddress alone does not. */
    void *(*get_proc_address)(const char *name);
    /* Such as eglGetCurrentContext. With it, a call in the wrong context fails, and harms nothing
     * there. May be null. */
    void *(*get_current_context)(void);
    /* Told why, before a call returns a null renderer or MOTE_ERROR_GRAPHICS. The message lasts
     * only until it returns, and it must not use the renderer. May be null. */
    void (*report_error)(void *context, const char *message);
    void *error_context;
} mote_renderer_desc;

MOTE_API mote_renderer *mote_gl_create_renderer_sized(const mote_renderer_desc *desc,
                                                      size_t desc_size);

/* Needs `get_proc_address`. Draws with the current context, which must be current whenever the
 * renderer is used or destroyed. It draws into the bound framebuffer's first colour buffer and
 * against its depth buffer. It follows the host's viewport, scissor box, depth range, clip control,
 * multisampling, dithering and conditional rendering. It sets all else that it needs, and leaves
 * the state as it was found, except for what any glUseProgram loses: the choice of subroutines, and
 * a program that was deleted while in use. But see `resets_gl_state`. */
static inline mote_renderer *mote_gl_create_renderer(const mote_renderer_desc *desc)
{
    return mote_gl_create_renderer_sized(desc, sizeof *desc);
}

MOTE_API void mote_renderer_destroy(mote_renderer *renderer);

MOTE_API mote_status mote_renderer_set_conventions_sized(mote_renderer *renderer,
                                                         const mote_conventions *conventions,
                                                         size_t conventions_size);

/* What these leave unstated is taken from the draw list's conventions, and then from OpenGL's clip
 * control and depth clear value. If the camera has reversed depth and OpenGL's state has not, the
 * particles are drawn with no depth test, and the status is MOTE_ERROR_GRAPHICS. An SDL_Renderer
 * always has MOTE_COLOURS_AS_WRITTEN. */
static inline mote_status mote_renderer_set_conventions(mote_renderer *renderer,
                                                        const mote_conventions *conventions)
{
    return mote_renderer_set_conventions_sized(renderer, conventions, sizeof *conventions);
}

/* What pixel code sees of the host's scene. Colours are in the target's own terms, so they are
 * linear light under MOTE_COLOURS_LINEAR. */
typedef struct mote_scene {
    /* OpenGL's names of 2D textures as large as the framebuffer. No batch that reads one may
     * also write to it. Where one is 0, the renderer copies it from the framebuffer, and only when
     * a batch needs it. With no depth buffer either, there is no solid scene. */
    uint32_t depth_texture, colour_texture;
    /* If all three of these are zero, there is a soft white daylight from above. */
    float ambient[3];
    float sun_direction[3]; /* towards the sun, in world space; zero is straight up */
    float sun_colour[3];
    uint32_t spare;
    const mote_light *lights; /* copied; a draw list's own lights are added to them */
    size_t light_count;
} mote_scene;

MOTE_API mote_status mote_renderer_set_scene_sized(mote_renderer *renderer, const mote_scene *scene,
                                                   size_t scene_size);

/* For all later draws. A number that is not finite, or a negative radius, is refused. A batch is
 * lit by at most 1024 point lights: the strongest of those that can reach its part of the view,
 * which for a batch on the GPU is all of it. */
static inline mote_status mote_renderer_set_scene(mote_renderer *renderer, const mote_scene *scene)
{
    return mote_renderer_set_scene_sized(renderer, scene, sizeof *scene);
}

/* Builds the shaders, textures and meshes of the program's newest version, so that its first draw
 * does not wait for them. They are kept for as long as that version is. Set the renderer's
 * conventions first, as its shaders depend on their `colours`. */
MOTE_API mote_status mote_renderer_prepare(mote_renderer *renderer, mote_program *program);

/* Draws one effect. For many, a draw list is faster, and puts them in the right order. */
MOTE_API mote_status mote_renderer_draw(mote_renderer *renderer, mote_effect *effect,
                                        const mote_camera *camera);

/* A batch that cannot be drawn is skipped, and the first such failure is returned. */
MOTE_API mote_status mote_renderer_draw_list(mote_renderer *renderer, const mote_draw_list *list,
                                             const mote_camera *camera);

/* ---- Running effects on the GPU ----------------------------------------------------------- */

typedef struct mote_device_desc {
    mote_allocator allocator; /* for the device itself; each effect has its own */
    /* These four are as in mote_renderer_desc. `report_error` is also told what the driver said of
     * a shader that did not link. */
    void *(*get_proc_address)(const char *name);
    void *(*get_current_context)(void);
    void (*report_error)(void *context, const char *message);
    void *error_context;
    /* Bytes in each of the buffers that hold a large system's particles or instances. By default it
     * is 256 MiB for particles, and all that the driver allows for instances. It changes no result.
     */
    size_t page_size;
    /* Waives saving and restoring OpenGL's state. Each use of the device then leaves no program in
     * use, and no storage, copy or dispatch buffer bound. */
    bool resets_gl_state;
    uint8_t spare[7];
} mote_device_desc;

MOTE_API mote_device *mote_gl_create_device_sized(const mote_device_desc *desc, size_t desc_size);

/* Needs `get_proc_address`. It works in the current context, in which neither transform feedback
 * nor conditional rendering may be active while an effect is used. Making a buffer clears OpenGL's
 * error flag. Null only if an argument is bad or memory ran out: a context that cannot run effects
 * gives a device with a `problem`, whose effects stay on the CPU. */
static inline mote_device *mote_gl_create_device(const mote_device_desc *desc)
{
    return mote_gl_create_device_sized(desc, sizeof *desc);
}

/* Effects, worlds and draw lists keep their device alive, and its OpenGL objects go with the last
 * of them. They count as using it, so all that share a device belong to one thread at a time. */
MOTE_API void mote_device_destroy(mote_device *device);

typedef struct mote_device_info {
    const char *name;        /* the driver's GL_RENDERER */
    const char *problem;     /* why no effect can run on it; null if they can */
    uint64_t largest_buffer; /* bytes that a shader can reach in one buffer */
    uint32_t loop_limit;     /* turns after which the driver cuts a shader's loops; 0 for none */
    bool flushes_denormals;
} mote_device_info;

/* Null for no device. Valid until the device is destroyed. */
MOTE_API const mote_device_info *mote_device_get_info(const mote_device *device);

/* Compares each operation with the CPU's, on awkward numbers and on a million random ones. Creating
 * the device has done so on fewer. If any result differs, this reports which, gives
 * MOTE_ERROR_GRAPHICS, and sets the device's `problem`. */
MOTE_API mote_status mote_device_self_test(mote_device *device);

/* Links the shaders of the program's newest version, so that its first effect does not wait for
 * them. If its effects would stay on the CPU, this reports why, and gives MOTE_ERROR_GRAPHICS. */
MOTE_API mote_status mote_device_prepare(mote_device *device, mote_program *program);

#ifdef __cplusplus
}
#endif

#endif
