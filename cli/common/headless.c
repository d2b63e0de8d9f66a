#include "cli/common/headless.h"

#define EGL_NO_X11
#define EGL_EGLEXT_PROTOTYPES /* they only lend their types */
#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <dlfcn.h>
#include <string.h>

enum { MAX_DEVICES = 32 };

/* clang-format off */
#define EGL_FUNCTIONS(X)                                                                           \
    X(BindAPI) X(ChooseConfig) X(CreateContext) X(GetCurrentContext) X(GetPlatformDisplayEXT)      \
    X(Initialize) X(MakeCurrent) X(QueryDeviceStringEXT) X(QueryDevicesEXT)
/* clang-format on */

static struct {
    __typeof__(eglGetProcAddress) *GetProcAddress;
#define X(name) __typeof__(egl##name) *(name);
    EGL_FUNCTIONS(X)
#undef X
} egl;

static void *get_proc_address(const char *name)
{
    return (void *)egl.GetProcAddress(name);
}

static void *get_current_context(void)
{
    return egl.GetCurrentContext();
}

static bool find_functions(void *library)
{
    bool has_all = (egl.GetProcAddress = dlsym(library, "eglGetProcAddress")) != NULL;
#define X(name) has_all = has_all && (egl.name = get_proc_address("egl" #name)) != NULL;
    EGL_FUNCTIONS(X)
#undef X
    return has_all;
}

static bool make_context_current(EGLDisplay display)
{
    /* clang-format off */
    static const EGLint config_wanted[] = {
        EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, /* the default is a window, which a device lacks */
        EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT,
        EGL_NONE};
    static const EGLint context_wanted[] = {
        EGL_CONTEXT_MAJOR_VERSION, 4,
        EGL_CONTEXT_MINOR_VERSION, 3,
        EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
        EGL_NONE};
    /* clang-format on */
    EGLConfig config = NULL;
    EGLint count = 0;
    if (!egl.BindAPI(EGL_OPENGL_API) ||
        !egl.ChooseConfig(display, config_wanted, &config, 1, &count) || count == 0)
        return false;
    EGLContext context = egl.CreateContext(display, config, EGL_NO_CONTEXT, context_wanted);
    return context && egl.MakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context);
}

/* A display of no use is left open: closing it unloads Mesa, which then loses memory it holds. */
static bool use_device(EGLDeviceEXT device)
{
    EGLDisplay display = egl.GetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, device, NULL);
    return display && egl.Initialize(display, NULL, NULL) && make_context_current(display);
}

static bool is_software(EGLDeviceEXT device)
{
    const char *extensions = egl.QueryDeviceStringEXT(device, EGL_EXTENSIONS);
    return extensions && strstr(extensions, "EGL_MESA_device_software");
}

static bool use_first_device(const EGLDeviceEXT *devices, EGLint count, bool wants_software)
{
    for (EGLint i = 0; i < count; i++)
        if (is_software(devices[i]) == wants_software && use_device(devices[i]))
            return true;
    return false;
}

static const char *open_context(void)
{
    void *library = dlopen("libEGL.so.1", RTLD_NOW);
    if (!library)
        return "libEGL.so.1 cannot be loaded";
    EGLDeviceEXT devices[MAX_DEVICES];
    EGLint count = 0;
    if (!find_functions(library) || !egl.QueryDevicesEXT(MAX_DEVICES, devices, &count) ||
        count == 0)
        return "EGL finds no graphics driver";
    if (!use_first_device(devices, count, false) && !use_first_device(devices, count, true))
        return "no graphics driver has OpenGL 4.3";
    return NULL;
}

const char *headless_open(void)
{
    static bool has_tried;
    static const char *problem;
    if (!has_tried)
        problem = open_context();
    has_tried = true;
    return problem;
}

mote_device_desc headless_device_desc(void)
{
    return (mote_device_desc){.get_proc_address = get_proc_address,
                              .get_current_context = get_current_context};
}

void headless_finish(void)
{
    egl.GetProcAddress("glFinish")();
}
