/* libmote: runs compiled particle systems and turns them into draw lists.
 *
 * A program is a compiled system; an effect is one running copy of it. Programs come from a
 * mote_library (mote_compiler.h), or from an object file made by `mote compile`.
 *
 * Ownership. What a _create or _load function returns is yours to destroy, in any order: each
 * object keeps alive what it needs. Strings and arrays that you pass are not kept.
 *
 * Threads. There is no global state. Use an object from one thread at a time; different objects
 * may be used at once, even if they share a program or a level.
 *
 * Floating point. Your thread may have any mode: traps, rounding or flushing to zero. Calls and
 * jobs run in the default mode, as do the callbacks that they make, and then give yours back.
 *
 * Errors come back as a mote_status, or as a null object, and a call that is refused changes
 * nothing. A null object is refused like any other bad argument, and destroying one does nothing.
 *
 * Growth. A _desc struct, a mote_conventions and a mote_scene may gain members. In them zero means
 * the default, and so does a null pointer to one. Call the inline functions that take them, which
 * pass their size to a _sized function; members that the linked library is too old to know are
 * ignored. A struct that the library hands out alone, by pointer, may gain members at its end too.
 * The items of arrays, and all else that you fill in, keep their size. Enums may gain values. A
 * `spare` member is zero for now.
 */
#ifndef MOTE_H
#define MOTE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* On Windows, define MOTE_BUILD_DLL while compiling Mote into a DLL. A program that calls the DLL,
 * a static library or mote.c defines nothing. You may also define MOTE_API yourself. */
#ifndef MOTE_API
#if defined(_WIN32) && defined(MOTE_BUILD_DLL)
#define MOTE_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define MOTE_API __attribute__((visibility("default")))
#else
#define MOTE_API
#endif
#endif

#define MOTE_VERSION "0.2.0"

/* ---- Basics ------------------------------------------------------------------------------- */

typedef enum mote_status {
    MOTE_OK,
    MOTE_ERROR_ARGUMENT,  /* a null pointer, or a number that is out of range or not finite */
    MOTE_ERROR_MEMORY,    /* the allocator refused */
    MOTE_ERROR_NOT_FOUND, /* nothing has that name */
    MOTE_ERROR_TYPE,      /* it has another number of values, or may not be written */
    MOTE_ERROR_VERSION,   /* the object file comes from another release, or the save from a later */
    MOTE_ERROR_CPU,       /* the code needs a CPU or target that this is not */
    MOTE_ERROR_SCRIPT,    /* see the library's diagnostics */
    MOTE_ERROR_FILE,      /* a file could not be read */
    MOTE_ERROR_GRAPHICS,  /* OpenGL or SDL refused */
    MOTE_ERROR_DAMAGED,   /* the bytes are not a whole, unchanged save */
    MOTE_ERROR_LOST       /* the OpenGL context was lost, and with it the particles on the GPU */
} mote_status;

/* A sentence for people, without a full stop. Never null. */
MOTE_API const char *mote_status_text(mote_status status);

/* The release that is linked, to compare with MOTE_VERSION. */
MOTE_API const char *mote_version(void);

/* Works as realloc does, except that size 0 frees. It is called from whichever thread works on the
 * object, jobs included, and must outlive all that was made with it. Zeroed, it means libc's. */
typedef struct mote_allocator {
    void *(*reallocate)(void *context, void *block, size_t size);
    void *context;
} mote_allocator;

/* A job system. `run` calls job(data, i) once for each i below `count`, on any threads, and returns
 * when all have returned. Results never depend on the threads. If one is given both to effects and
 * to mote_effect_step_many, a job may call `run` again. Kernels need a few KB of stack, and those
 * of the very largest scripts 2 MB. Zeroed, it means the caller's thread. */
typedef struct mote_jobs {
    void (*run)(void *context, void (*job)(void *data, size_t index), void *data, size_t count);
    void *context;
} mote_jobs;

/* A job system for hosts that have none. `threads` counts the caller, so 2 starts one more; it is
 * from 1 to 256. If the system starts fewer, or none, the rest do the work. It uses libc's
 * allocator. Effects that were given its jobs must not be stepped once it is destroyed. */
typedef struct mote_thread_pool mote_thread_pool;
MOTE_API mote_thread_pool *mote_thread_pool_create(unsigned threads);
MOTE_API mote_jobs mote_thread_pool_jobs(mote_thread_pool *pool);
MOTE_API void mote_thread_pool_destroy(mote_thread_pool *pool);

/* ---- Programs ----------------------------------------------------------------------------- */

typedef struct mote_program mote_program;

/* What an object file from `mote compile` holds for each system; its header declares them. */
typedef struct mote_embedded mote_embedded;

/* The systems of the object file with that prefix, as items for an array. For "fire.o" and its
 * header:
 *
 *     static const mote_embedded *const systems[] = {MOTE_SYSTEMS(fire), NULL}; */
#define MOTE_SYSTEMS(prefix) MOTE_SYSTEMS_OF_##prefix()

/* The name of the system. Null if the object file is for another release or platform. */
MOTE_API const char *mote_embedded_name(const mote_embedded *embedded);

/* The first system with that name, in an array that ends with a null. If there is none, it gives a
 * system that is for another release or platform, so that loading says what is wrong; or else null.
 */
MOTE_API const mote_embedded *mote_embedded_find(const mote_embedded *const *systems,
                                                 const char *name);

/* Picks the fastest kernels that this CPU can run. It uses libc's allocator. `status` may be null.
 */
MOTE_API mote_program *mote_program_load(const mote_embedded *embedded, mote_status *status);

/* Only for what mote_program_load returned: a library owns its programs. */
MOTE_API void mote_program_destroy(mote_program *program);

/* The name of the program's system. Any thread may ask, and it is valid for as long as the program
 * is. */
MOTE_API const char *mote_program_name(const mote_program *program);

/* ---- Effects ------------------------------------------------------------------------------ */

typedef struct mote_effect mote_effect;

/* Scale, then rotation, then position. A rotation or a scale that is all zeros means none. */
typedef struct mote_transform {
    float position[3];
    float rotation[4]; /* quaternion: x, y, z, w */
    float scale[3];
} mote_transform;

/* A GPU for effects to run on, from mote_gl_create_device. */
typedef struct mote_device mote_device;

typedef struct mote_effect_desc {
    uint64_t seed;            /* one program, seed and set of inputs always give the same bits */
    mote_transform transform; /* where it starts */
    size_t memory_budget; /* bytes; births past it are dropped, with no error. By default 2 GiB. */
    mote_allocator allocator;
    mote_jobs jobs;      /* splits the step of a large effect */
    mote_device *device; /* by default it runs on the CPU; see "On the GPU" */
} mote_effect_desc;

MOTE_API mote_effect *mote_effect_create_sized(mote_program *program, const mote_effect_desc *desc,
                                               size_t desc_size);

/* Null if there is no program, if the transform is not finite, or if memory ran out. */
static inline mote_effect *mote_effect_create(mote_program *program, const mote_effect_desc *desc)
{
    return mote_effect_create_sized(program, desc, sizeof *desc);
}

MOTE_API void mote_effect_destroy(mote_effect *effect);

/* Advances by `dt` seconds, first switching to the program's newest version if it was reloaded.
 * A `dt` of 0 does only that, and one of over a second is taken in at most 256 substeps. Allocates
 * only when the effect outgrows its memory; if that fails, the step is still taken, without what
 * did not fit, and gives MOTE_ERROR_MEMORY. */
MOTE_API mote_status mote_effect_step(mote_effect *effect, float dt);

/* Steps each of `count` different effects, shared out over `jobs` (which may be null). */
MOTE_API mote_status mote_effect_step_many(mote_effect *const *effects, size_t count, float dt,
                                           const mote_jobs *jobs);

/* Runs up to an hour in steps of 1/60 s, so that a fire is already burning when first seen. */
MOTE_API mote_status mote_effect_prewarm(mote_effect *effect, float seconds);

/* Goes back to time 0 and emits again. Keeps the seed, transform, speed and what the host set. */
MOTE_API mote_status mote_effect_restart(mote_effect *effect);

/* Restarts with another seed, which later restarts keep. */
MOTE_API mote_status mote_effect_reseed(mote_effect *effect, uint64_t seed);

/* While false, emitters' timers stand still and system handlers cause no births. Live particles
 * play out, with whatever they emit themselves. */
MOTE_API mote_status mote_effect_set_emitting(mote_effect *effect, bool emitting);

/* Multiplies each `dt`. 0 pauses, and a step then takes a move as a teleport. */
MOTE_API mote_status mote_effect_set_speed(mote_effect *effect, float speed);

/* The next step's births are spread along the way from the old transform to this one. That holds
 * before the first step too: the effect then streaks from where it was created, by default the
 * origin. To place a new effect, set mote_effect_desc.transform or call mote_effect_teleport. */
MOTE_API mote_status mote_effect_move(mote_effect *effect, const mote_transform *transform);

/* Moves without leaving a trail, and breaks the ribbons whose source jumps. */
MOTE_API mote_status mote_effect_teleport(mote_effect *effect, const mote_transform *transform);

/* For a world whose origin moves. Adds the offset to the transform, the viewer, the level, the
 * particles and the bounds at once, and leaves no trail. A script that has the signal
 * `shift(vec3 offset)` is sent it, so that it can move the places that it keeps itself. */
MOTE_API mote_status mote_effect_shift(mote_effect *effect, const float offset[3]);

/* Sets what a script reads as `viewer`. At first it is the origin of the world. */
MOTE_API mote_status mote_effect_set_viewer(mote_effect *effect, const float position[3]);

/* Multiplies emission rates and bursts, but not `emit`. It is from 0 up, and at first 1. A burst is
 * rounded to the nearest number, and keeps at least one birth unless the density is 0. */
MOTE_API mote_status mote_effect_set_density(mote_effect *effect, float density);

/* Makes the whole effect larger about its position, at once: sizes, distances, speeds and forces.
 * It multiplies the transform's scale. It is 0, at which nothing is drawn, or from 1e-6 to 1e6. */
MOTE_API mote_status mote_effect_set_scale(mote_effect *effect, float scale);

/* Multiplies the red, green, blue and alpha of all that is drawn. None may be below 0. An
 * instance's colour still stops at 1. */
MOTE_API mote_status mote_effect_set_tint(mote_effect *effect, const float colour[4]);

/* Live particles, those of children and played effects included. */
MOTE_API size_t mote_effect_count(const mote_effect *effect);

/* True when nothing is alive and nothing is still to come. */
MOTE_API bool mote_effect_finished(const mote_effect *effect);

typedef struct mote_box {
    float min[3], max[3];
} mote_box;

/* A box in world space that holds all that the effect draws. False if there is nothing. */
MOTE_API bool mote_effect_bounds(const mote_effect *effect, mote_box *bounds);

typedef enum mote_statistic {
    MOTE_STATISTIC_TIME,         /* seconds simulated since the start */
    MOTE_STATISTIC_QUOTA,        /* most particles that can be alive, children included */
    MOTE_STATISTIC_BYTES,        /* memory held */
    MOTE_STATISTIC_DROPPED,      /* births and events lost to the memory budget or to a limit */
    MOTE_STATISTIC_RELOADS,      /* times that it has switched to a newer version */
    MOTE_STATISTIC_COMPILE_TIME, /* seconds until its version could run; 0 for an object file */
    MOTE_STATISTIC_CROWDED,     /* searches for neighbours that met the cap, and so took a sample */
    MOTE_STATISTIC_INTERPRETED, /* 1 while it runs on the interpreter, and 0 on machine code */
    MOTE_STATISTIC_LATE_STEPS   /* steps of which the GPU has yet to report */
} mote_statistic;

/* 0 for a statistic that the linked library does not know. */
MOTE_API double mote_effect_statistic(const mote_effect *effect, mote_statistic statistic);

/* ---- Profiling ---------------------------------------------------------------------------- */

/* One set of particles that run the same code, in an effect or in one copy that it plays. It is
 * valid only during the callback that is given it. */
typedef struct mote_layer {
    const char *system; /* the effect's own, or the one that was played */
    /* Empty for the system's own particles. A child's path has a slash after each name, as in
     * "Shell/Sparks/". The copies of an emitted emitter have a path of their own, which goes on
     * after the last slash. */
    const char *path;
    uint32_t count, quota; /* of live particles */
} mote_layer;

typedef enum mote_profile_event {
    /* Work on the layer begins. MOTE_PROFILE_END follows before any other work does. */
    MOTE_PROFILE_UPDATE,
    MOTE_PROFILE_SPAWN,
    MOTE_PROFILE_END,
    /* `count` births had no room in the layer's quota or in the memory budget. */
    MOTE_PROFILE_DROPPED_BIRTHS,
    /* A `play` of the layer's system had no room in its quota or in the memory budget. */
    MOTE_PROFILE_DROPPED_PLAY
} mote_profile_event;

/* It must not use the effect, and should pass over any event that it does not know. */
typedef void mote_profiler(void *context, mote_profile_event event, const mote_layer *layer,
                           uint64_t count);

/* Has each step tell the profiler what it does, from the thread that takes the step, so that you
 * can open and close zones or read a clock. On the GPU the work is only queued meanwhile, and drops
 * are as late as counts are. Null ends it. It outlasts reloads, restarts and mote_effect_restore,
 * but the effects that a world plays or restores start with none. */
MOTE_API mote_status mote_effect_set_profiler(mote_effect *effect, mote_profiler *profiler,
                                              void *context);

/* ---- On the GPU --------------------------------------------------------------------------- */

/* An effect that was given a device keeps its particles on the GPU, and gives the CPU's bits. Use
 * and destroy it, and any world or draw list that has it, only while the device's context is
 * current. It is never stepped in a job. Its count, bounds, statistics, totals and events may be up
 * to three steps late. Reads, writes and saves wait, and are exact.
 *
 * A step gives MOTE_ERROR_GRAPHICS once if a shader does not link, MOTE_ERROR_MEMORY if a buffer
 * cannot be had, and MOTE_ERROR_LOST once if the context is lost. The effect goes on, on the CPU if
 * it must. In the wrong context a step gives MOTE_ERROR_GRAPHICS, and is not taken. */

/* Waits for the GPU, so that nothing is late. Late events join those of the last step, and if they
 * are not taken, those of the next. On the CPU it does nothing. */
MOTE_API mote_status mote_effect_wait(mote_effect *effect);

/* Null while the effect, with all that it plays, runs on the GPU. Otherwise a sentence that says
 * why not, without a full stop. It is valid for good. */
MOTE_API const char *mote_effect_cpu_reason(const mote_effect *effect);

/* ---- Steering an effect ------------------------------------------------------------------- */

typedef enum mote_type {
    MOTE_TYPE_NONE,
    MOTE_TYPE_BOOL,
    MOTE_TYPE_INT,
    MOTE_TYPE_FLOAT,
    MOTE_TYPE_VEC2,
    MOTE_TYPE_VEC3,
    MOTE_TYPE_VEC4,
    MOTE_TYPE_IMAGE,
    MOTE_TYPE_MESH
} mote_type;

typedef enum mote_member_kind {
    MOTE_MEMBER_PARAM,
    MOTE_MEMBER_SYSTEM_ATTRIBUTE,
    MOTE_MEMBER_ATTRIBUTE,
    MOTE_MEMBER_SIGNAL,
    MOTE_MEMBER_SWITCH, /* a named emitter, affector or group, or a child that has `enabled` */
    MOTE_MEMBER_CHILD
} mote_member_kind;

/* Something that a script offers its host. A child's attributes, system attributes and children are
 * named by their path, as in "Sparks/position". Params, signals and switches have plain names. */
typedef struct mote_member {
    const char *name;
    mote_member_kind kind;
    mote_type type;    /* of a list, the type of its items */
    uint32_t values;   /* floats in one value, one item, or all of a signal's arguments */
    uint32_t capacity; /* most items, for a list; otherwise 0 */
    float low, high;
    bool has_range; /* the range is advice for a slider: it is not enforced */
    bool writable;  /* for an attribute */
    bool played;    /* for a child: it is a system that is played, and stands for all its copies */
    uint8_t spare[5];
} mote_member;

/* Null past the last. Valid until the effect is next stepped, restarted, restored or destroyed. */
MOTE_API const mote_member *mote_effect_member(const mote_effect *effect, size_t index);

/* Null if there is no such member. */
MOTE_API const mote_member *mote_effect_find(const mote_effect *effect, mote_member_kind kind,
                                             const char *name);

/* Sets a param from `count` floats, whatever its type. A list takes whole items, up to its
 * capacity, and then has that length. The value outlasts reloads and restarts. */
MOTE_API mote_status mote_effect_set(mote_effect *effect, const char *param, const float *values,
                                     size_t count);

static inline mote_status mote_effect_set_float(mote_effect *effect, const char *param, float value)
{
    return mote_effect_set(effect, param, &value, 1);
}

/* Copies pixels, laid out as in mote_image, into an image param. */
MOTE_API mote_status mote_effect_set_image(mote_effect *effect, const char *param,
                                           const uint8_t *pixels, uint32_t width, uint32_t height);

typedef struct mote_mesh_vertex {
    float position[3];
    float normal[3]; /* of length 1 */
    float uv[2];     /* 0, 0 is an image's top left */
} mote_mesh_vertex;

/* Hosts fill this in too, so it keeps its size. */
typedef struct mote_mesh {
    const char *name;
    uint64_t key; /* equal keys mean equal triangles, so it can index a cache of buffers */
    const mote_mesh_vertex *vertices;
    const uint32_t *indices; /* three for each triangle, anticlockwise as seen from its front */
    uint32_t vertex_count, index_count;
    mote_box bounds;
} mote_mesh;

/* The mesh that the script gave to a mesh param, or null if there is no such param. Valid until the
 * effect is next stepped, restarted, restored or destroyed. */
MOTE_API const mote_mesh *mote_effect_mesh(const mote_effect *effect, const char *param);

/* Copies a mesh's vertices and indices into a mesh param, as for each pose of a skinned character.
 * Null `indices` keep the param's triangles, and `vertex_count` must then be as it was. The name,
 * key and bounds are ignored. The value outlasts reloads and restarts. */
MOTE_API mote_status mote_effect_set_mesh(mote_effect *effect, const char *param,
                                          const mote_mesh *mesh);

/* Gets the `count` floats of a param (not a list, image or mesh), a system attribute, or a switch
 * (1 unless it was switched off). */
MOTE_API mote_status mote_effect_get(const mote_effect *effect, const char *name, float *values,
                                     size_t count);

/* Switches each emitter, affector and group of that name or, if there is none, each child that has
 * that name or path. Outlasts reloads and restarts. */
MOTE_API mote_status mote_effect_enable(mote_effect *effect, const char *name, bool enabled);

/* Sends a signal, with its arguments as `count` floats, for the next step to handle. */
MOTE_API mote_status mote_effect_signal(mote_effect *effect, const char *name,
                                        const float *arguments, size_t count);

/* One `notify` statement that ran. */
typedef struct mote_event {
    const char *name;
    const float *arguments;
    size_t count; /* of floats */
} mote_event;

/* Takes the oldest event of the last step, or gives null. An event is valid until the next call of
 * this function or the next step, which discards those not taken. */
MOTE_API const mote_event *mote_effect_next_event(mote_effect *effect);

/* Copies an attribute of the live particles, oldest first, with a vector's components side by side.
 * Writes at most `capacity` floats. Sets *particles to the number alive in that system or child,
 * so a call with no capacity tells how much to allocate. Ints are exact up to 2^24. Particles whose
 * order does not show are stored in any; a read or a write sorts them, and keeps them so. */
MOTE_API mote_status mote_effect_read(mote_effect *effect, const char *attribute, float *values,
                                      size_t capacity, size_t *particles);

/* Overwrites a `writable` attribute of all the live particles, laid out as it is read. The bounds
 * follow at once. Values that are not finite are refused. */
MOTE_API mote_status mote_effect_write(mote_effect *effect, const char *attribute,
                                       const float *values, size_t count);

/* ---- Levels ------------------------------------------------------------------------------- */

/* Triangles for `MeshCollider` and `collide_mesh`. A level never changes, so effects on any threads
 * may share one, and each effect or world keeps alive the level that it was given. */
typedef struct mote_level mote_level;

/* Copies the mesh's name, positions and indices. `allocator` may be null. Gives null if memory ran
 * out, or if the mesh has no triangle, over 2^20 of them, an index that names no vertex, or a
 * position that is out of range or not finite. */
MOTE_API mote_level *mote_level_create(const mote_mesh *mesh, const mote_allocator *allocator);
MOTE_API void mote_level_destroy(mote_level *level);

/* The level takes the place of the mesh of its name in each collider of the effect and of those
 * that it plays, and serves each collider that names no mesh. It is in the host's world as that is
 * now. Null takes it away. It outlasts reloads and restarts, and is not saved. */
MOTE_API mote_status mote_effect_set_level(mote_effect *effect, mote_level *level);

/* ---- Saving ------------------------------------------------------------------------------- */

/* Sets *size to the bytes needed, and writes them if `capacity` is enough. A capacity of 0 only
 * asks for the size, and any other that is too small gives MOTE_ERROR_ARGUMENT. Saving does not
 * change what the effect goes on to do. */
MOTE_API mote_status mote_effect_save(mote_effect *effect, void *bytes, size_t capacity,
                                      size_t *size);

/* Makes the effect what the saved one was. With the same script and release it goes on with the
 * same bits, on any platform; otherwise it carries over as in a hot reload. It keeps its own
 * program, allocator, budget, jobs, device and level. Bytes that are not a whole, unchanged save of
 * an effect give MOTE_ERROR_DAMAGED.
 *
 * Carrying over needs a second form of the program, which is a little slower. A library compiles it
 * once, in the first call that needs it, so keep the library until then; the call waits if the
 * library is busy, and must not come from one of its callbacks. An object file holds that form
 * only for the oldest CPU that it serves. */
MOTE_API mote_status mote_effect_restore(mote_effect *effect, const void *bytes, size_t size);

/* ---- Materials ---------------------------------------------------------------------------- */

/* Only a host with its own renderer needs this section. Names follow Ogre's material scripts. */

typedef struct mote_image {
    const char *name;
    uint64_t key;           /* equal keys mean equal pixels, so it can index a texture cache */
    uint32_t width, height; /* 0 if there are no pixels */
    uint32_t frames;        /* pictures side by side in it; at least 1 */
    uint32_t spare;
    const uint8_t *pixels; /* RGBA, not premultiplied, top row first. Null without a decoder. */
} mote_image;

typedef enum mote_address {
    MOTE_ADDRESS_WRAP,
    MOTE_ADDRESS_CLAMP,
    MOTE_ADDRESS_MIRROR,
    MOTE_ADDRESS_BORDER
} mote_address;

typedef enum mote_filter { MOTE_FILTER_NONE, MOTE_FILTER_POINT, MOTE_FILTER_LINEAR } mote_filter;

typedef struct mote_sampler {
    mote_address address[2]; /* for u and v */
    float border_colour[4];
    mote_filter min_filter, mag_filter, mip_filter; /* only the last can be NONE */
    float max_mip_level, mip_bias;
    float anisotropy; /* 1 for none */
} mote_sampler;

typedef enum mote_source {
    MOTE_SOURCE_CURRENT, /* what the unit before gave; for the first, the base colour */
    MOTE_SOURCE_TEXTURE,
    MOTE_SOURCE_BASE,
    MOTE_SOURCE_MANUAL
} mote_source;

/* What becomes of the sources, a and b. The result is clamped to 0..1. */
typedef enum mote_combine_op {
    MOTE_COMBINE_SOURCE1,     /* a */
    MOTE_COMBINE_SOURCE2,     /* b */
    MOTE_COMBINE_MODULATE,    /* a * b */
    MOTE_COMBINE_MODULATE_X2, /* a * b * 2 */
    MOTE_COMBINE_MODULATE_X4, /* a * b * 4 */
    MOTE_COMBINE_ADD,         /* a + b */
    MOTE_COMBINE_ADD_SIGNED,  /* a + b - 0.5 */
    MOTE_COMBINE_ADD_SMOOTH,  /* a + b - a * b */
    MOTE_COMBINE_SUBTRACT,    /* a - b */
    MOTE_COMBINE_DOT_PRODUCT, /* 4 * dot(a - 0.5, b - 0.5) */
    /* The rest are a * k + b * (1 - k), and are named for k. */
    MOTE_COMBINE_BLEND_BASE_ALPHA,
    MOTE_COMBINE_BLEND_TEXTURE_ALPHA,
    MOTE_COMBINE_BLEND_CURRENT_ALPHA,
    MOTE_COMBINE_BLEND_MANUAL,
    MOTE_COMBINE_BLEND_BASE_COLOUR
} mote_combine_op;

typedef struct mote_combine {
    mote_combine_op op;
    mote_source sources[2];
    float manual_sources[2][3]; /* for alpha, the three values of each are equal */
    float manual_blend;
} mote_combine;

typedef enum mote_waveform {
    MOTE_WAVE_SINE,
    MOTE_WAVE_TRIANGLE,
    MOTE_WAVE_SQUARE,
    MOTE_WAVE_SAWTOOTH,
    MOTE_WAVE_INVERSE_SAWTOOTH
} mote_waveform;

/* A value that swings between base and base + amplitude. */
typedef struct mote_wave {
    mote_waveform form;
    float base, frequency, phase, amplitude;
} mote_wave;

typedef struct mote_texture_unit {
    const mote_image *const *images; /* several for anim_texture; with none, the texel is white */
    uint32_t image_count;
    float duration; /* of one cycle through the images */
    mote_wave scroll[2], scale[2], turns;
    mote_sampler sampler;
    mote_combine colour, alpha;
    bool srgb;         /* texels are converted to linear light */
    bool red_is_alpha; /* the texel is 1, 1, 1, red */
    uint8_t spare[2];
} mote_texture_unit;

/* Plays a unit's animations: returns its image at that time, or null if it has none, and sets the
 * matrix that takes (u, v, 1) to the coordinates to sample at. */
MOTE_API const mote_image *mote_texture_unit_at(const mote_texture_unit *unit, double time,
                                                float uv_matrix[2][3]);

typedef enum mote_blend_factor {
    MOTE_FACTOR_ZERO,
    MOTE_FACTOR_ONE,
    MOTE_FACTOR_SRC_COLOUR,
    MOTE_FACTOR_ONE_MINUS_SRC_COLOUR,
    MOTE_FACTOR_DEST_COLOUR,
    MOTE_FACTOR_ONE_MINUS_DEST_COLOUR,
    MOTE_FACTOR_SRC_ALPHA,
    MOTE_FACTOR_ONE_MINUS_SRC_ALPHA,
    MOTE_FACTOR_DEST_ALPHA,
    MOTE_FACTOR_ONE_MINUS_DEST_ALPHA
} mote_blend_factor;

typedef enum mote_blend_op {
    MOTE_BLEND_ADD,
    MOTE_BLEND_SUBTRACT,
    MOTE_BLEND_REVERSE_SUBTRACT,
    MOTE_BLEND_MIN,
    MOTE_BLEND_MAX
} mote_blend_op;

typedef struct mote_blend {
    mote_blend_factor source, destination;
    mote_blend_op op;
} mote_blend;

typedef enum mote_compare {
    MOTE_COMPARE_ALWAYS,
    MOTE_COMPARE_NEVER,
    MOTE_COMPARE_LESS,
    MOTE_COMPARE_LESS_EQUAL,
    MOTE_COMPARE_EQUAL,
    MOTE_COMPARE_NOT_EQUAL,
    MOTE_COMPARE_GREATER_EQUAL,
    MOTE_COMPARE_GREATER
} mote_compare;

/* Which side is not drawn. A ribbon twists, so both of its sides always are. */
typedef enum mote_cull { MOTE_CULL_NONE, MOTE_CULL_BACK, MOTE_CULL_FRONT } mote_cull;

/* The side of a MOTE_SHAPE_POINT_SPRITE is clamp(size, min, max) pixels, and at least one. When
 * attenuated, `size` is first divided by sqrt(a[0] + a[1] * d + a[2] * d * d) at distance d, and
 * all three are in viewport heights. */
typedef struct mote_point {
    float size, min, max;
    float attenuation[3];
    bool attenuated;
    bool sprite; /* the texture covers it; or else all of it has uv 0, 0 */
    uint8_t spare[2];
} mote_point;

/* A channel c of the particle's colour can pick a tile: t = min(floor(c * U * V), U * V - 1) of U
 * columns and V rows. Then uv becomes ((u + t % U) / U, (v + t / U) / V), before any unit's matrix.
 */
typedef enum mote_flipbook {
    MOTE_FLIPBOOK_NONE,
    MOTE_FLIPBOOK_BY_ALPHA, /* this one then replaces u with 1 - u */
    MOTE_FLIPBOOK_BY_RED
} mote_flipbook;

enum { MOTE_MAX_UNITS = 8 };

typedef struct mote_pass {
    const mote_texture_unit *const *units;
    uint32_t unit_count;
    /* The base colour is clamp(particle colour * tint + offset). For a `lit` pass, that is what
     * white ambient light gives. */
    float tint[4], offset[4];
    mote_blend colour_blend, alpha_blend;
    mote_compare alpha_test; /* keeps a fragment if its alpha compares so with the reference */
    float alpha_reference;
    mote_compare depth_test;
    float depth_bias, depth_slope_bias; /* towards the camera */
    mote_cull cull;
    mote_point point;
    mote_flipbook flipbook;
    uint32_t flipbook_columns, flipbook_rows;
    bool depth_check, depth_write; /* nothing is written without the check */
    bool colour_write[4];
    bool lit;
    /* Last of all, rgb becomes mix(1, rgb, alpha), so that multiplying by it fades out. */
    bool fades_to_white;
    uint8_t spare[4];
} mote_pass;

typedef struct mote_material {
    const char *name;
    uint64_t key; /* equal keys mean equal state and images */
    const mote_pass *const *passes;
    uint32_t pass_count; /* at least 1 */
    bool commutative;    /* the picture does not depend on the order of the particles */
    bool transparent;    /* drawn after all that is not, and far to near */
    bool animated;       /* the picture depends on the batch's time */
    bool ignores_sheet;  /* each particle shows the whole image: it stands in for a missing one */
} mote_material;

/* ---- Shaders ------------------------------------------------------------------------------ */

/* Only a host with its own renderer needs this section; the guide to rendering tells how to use
 * the GLSL. */

enum {
    MOTE_MAX_EXTRAS = 32,
    MOTE_MAX_UNIFORMS = 512,
    MOTE_MAX_SHADER_IMAGES = 8,
    MOTE_MAX_TEXTURES = 13 /* a pass's units and a shader's images together */
};

/* A system's `on vertex` and `on pixel` code, in the GLSL that OpenGL 3.3 and ES 3.0 share. */
typedef struct mote_shader {
    uint64_t key;            /* equal keys mean that all the other members are equal */
    const char *vertex_code; /* defines mote_vertex(); null if there is no such code */
    const char *pixel_code;  /* defines mote_pixel(); likewise */
    /* Floats for each instance; a multiple of 4. Along a ribbon the first `smooth_extra_count` are
     * interpolated, and a segment takes the rest from its newer end. */
    uint32_t extra_count, smooth_extra_count;
    uint32_t uniform_count; /* floats in mote_uniforms; a multiple of 4 */
    uint32_t image_count;   /* samplers in mote_images, with linear filters and mipmaps */
    uint32_t tiled_images;  /* a bit for each image that repeats; the others are clamped */
    bool reads_depth;       /* it calls mote_scene() */
    bool reads_colour;      /* mote_scene_colour() */
    bool reads_lights;      /* mote_lighting() */
    bool reads_material;    /* mote_material_at() */
} mote_shader;

/* ---- Cameras ------------------------------------------------------------------------------ */

typedef enum mote_handedness {
    MOTE_HANDEDNESS_AUTO,
    MOTE_HANDEDNESS_RIGHT, /* in view space the eye looks along -Z */
    MOTE_HANDEDNESS_LEFT   /* along +Z */
} mote_handedness;

typedef enum mote_depth_order {
    MOTE_DEPTH_ORDER_AUTO,
    MOTE_DEPTH_ORDER_STANDARD, /* a projection gives the far plane the greater depth */
    MOTE_DEPTH_ORDER_REVERSED  /* the near plane, as in "reversed Z" */
} mote_depth_order;

/* Of z / w in clip space. */
typedef enum mote_depth_range {
    MOTE_DEPTH_RANGE_AUTO,
    MOTE_DEPTH_RANGE_MINUS_ONE_TO_ONE,
    MOTE_DEPTH_RANGE_ZERO_TO_ONE
} mote_depth_range;

typedef enum mote_colours {
    MOTE_COLOURS_AS_WRITTEN, /* the target is given a script's colours as they are */
    MOTE_COLOURS_LINEAR      /* it is an sRGB or float target, and blends linear light */
} mote_colours;

/* Scripts are right-handed, with +Y up. */
typedef enum mote_up { MOTE_UP_Y, MOTE_UP_Z } mote_up;

/* How a host's world, cameras and render target work. Fill in one, and give it to each function
 * that takes one. What is left AUTO is found from the camera's matrices and from OpenGL's state, or
 * else is OpenGL's default: right-handed, with standard depth from -1 to 1. Matrices never show the
 * depth range, and an orthographic camera's show handedness or depth order only given the other. */
typedef struct mote_conventions {
    mote_handedness handedness;
    mote_depth_order depth_order;
    mote_depth_range depth_range;
    mote_colours colours;
    mote_up up;
} mote_conventions;

MOTE_API mote_status mote_effect_set_conventions_sized(mote_effect *effect,
                                                       const mote_conventions *conventions,
                                                       size_t conventions_size);

/* Turns the script's space into a world with that up axis and, if it is stated, that handedness.
 * Transforms, offsets, the viewer, the level, bounds and batches are then in the host's axes. */
static inline mote_status mote_effect_set_conventions(mote_effect *effect,
                                                      const mote_conventions *conventions)
{
    return mote_effect_set_conventions_sized(effect, conventions, sizeof *conventions);
}

/* Column-major, in the host's conventions. It may mirror, and its far plane may be at infinity. */
typedef struct mote_camera {
    float view[16];
    float projection[16];
} mote_camera;

/* A perspective camera with +Y up. `fov` is vertical, in degrees. It sees from a thousandth of the
 * distance to the target to a thousand times that distance. */
MOTE_API mote_camera mote_camera_look_at(const float eye[3], const float target[3], float fov,
                                         float aspect);

/* A camera for 2D games: it sees that rectangle of the XY plane, and along Z up to 100 times its
 * longer side. With `top` below `bottom`, Y grows downwards. */
MOTE_API mote_camera mote_camera_flat(float left, float right, float bottom, float top);

MOTE_API mote_camera mote_camera_look_at_sized(const float eye[3], const float target[3], float fov,
                                               float aspect, const mote_conventions *conventions,
                                               size_t conventions_size);
MOTE_API mote_camera mote_camera_flat_sized(float left, float right, float bottom, float top,
                                            const mote_conventions *conventions,
                                            size_t conventions_size);

/* mote_camera_look_at and mote_camera_flat have OpenGL's default conventions, and a renderer
 * converts their depth to the host's. These two have the host's, so that it can draw its own scene
 * with the same matrices. */
static inline mote_camera mote_camera_look_at_with(const float eye[3], const float target[3],
                                                   float fov, float aspect,
                                                   const mote_conventions *conventions)
{
    return mote_camera_look_at_sized(eye, target, fov, aspect, conventions, sizeof *conventions);
}

static inline mote_camera mote_camera_flat_with(float left, float right, float bottom, float top,
                                                const mote_conventions *conventions)
{
    return mote_camera_flat_sized(left, right, bottom, top, conventions, sizeof *conventions);
}

/* ---- Draw lists --------------------------------------------------------------------------- */

typedef enum mote_shape {
    MOTE_SHAPE_FACING, /* billboard_type point */
    MOTE_SHAPE_ORIENTED_COMMON,
    MOTE_SHAPE_ORIENTED_SELF,
    MOTE_SHAPE_PERPENDICULAR_COMMON,
    MOTE_SHAPE_PERPENDICULAR_SELF,
    MOTE_SHAPE_POINT_SPRITE, /* point_rendering: the pass gives the size */
    MOTE_SHAPE_RIBBON,
    MOTE_SHAPE_FREE,  /* a quad in the XY plane of its orientation */
    MOTE_SHAPE_STRIP, /* a ribbon whose mote_strip_points give its side and its u */
    MOTE_SHAPE_MESH,
    MOTE_SHAPE_LIGHT /* no batch has it; see mote_draw_list_lights */
} mote_shape;

/* How a particle becomes a quad. */
typedef struct mote_billboard {
    mote_shape shape;
    float centre[2]; /* of the quad, from the particle, in widths to the right and heights up */
    float common_direction[3], common_up[3];
    uint32_t sheet_rows, sheet_columns;
    /* Or else the texture turns, the other way, inside a still quad. A cell of a sheet or flipbook
     * gives the same picture but takes the quad's corners along, so as to show no other cell. */
    bool rotate_vertices;
    bool accurate_facing;
    uint8_t spare[2];
} mote_billboard;

/* For MOTE_SHAPE_MESH, size[0], size[1] and `rotation` are the scale along x, y and z. */
typedef struct mote_instance {
    float position[3];
    uint8_t colour[4]; /* RGBA */
    float size[2];
    float rotation; /* degrees */
    uint32_t frame; /* a cell of the sheet, row by row, already wrapped */
} mote_instance;

/* For the _self shapes, `direction` is the particle's `facing`, of any length; if it is zero, the
 * quad faces the camera. For a ribbon it is the tangent, and `along` runs from 0 at a strand's
 * oldest particle to 1 at its newest: each instance whose `along` is above 0 is joined to the one
 * before it, and is size[0] wide. */
typedef struct mote_heading {
    float direction[3];
    float along;
} mote_heading;

typedef struct mote_orientation {
    float quaternion[4]; /* x, y, z, w, of length 1 */
} mote_orientation;

typedef struct mote_strip_point {
    float normal[3]; /* of the strip, of any length; if it is zero, the strip faces the camera */
    float u;         /* takes the place of `along` in the texture, and may be outside 0 to 1 */
} mote_strip_point;

/* Names an effect of one world, and never another. 0 names none. */
typedef uint64_t mote_handle;

/* Consecutive instances of a batch that came from one effect, or from those that it plays. */
typedef struct mote_run {
    /* As given to mote_draw_list_build. The list never follows it and does not keep it alive: once
     * the effect is destroyed or retired, it may be the address of another. */
    mote_effect *effect;
    mote_handle handle; /* 0 unless a world owns the effect; always safe to look up */
    size_t first, count;
} mote_run;

/* OpenGL's names of the buffers that hold a batch on the GPU. Each is laid out as the batch's array
 * of that name would be, and is 0 if the batch has no use for it. */
typedef struct mote_batch_buffers {
    uint32_t instances;
    uint32_t headings; /* or the orientations */
    uint32_t strip, extras;
    /* Five uints: a mesh's index_count or else 4, the number of instances, and three zeros. So it
     * serves glDrawElementsIndirect, or glDrawArraysIndirect with a triangle strip. */
    uint32_t command;
} mote_batch_buffers;

/* Particles that one draw call for each pass can draw, in the order in which to draw them. */
typedef struct mote_batch {
    const mote_material *material;
    const mote_billboard *billboard;
    const mote_instance *instances;
    const mote_heading *headings; /* one for each instance; null if the shape needs none */
    size_t count;
    float model[16]; /* to world space: the host's axes, or with local_space the whole transform */
    double time;     /* for the material's animations */
    /* Each of these is null unless the shape needs it. mote_batch_quads reads them only then. */
    const mote_orientation *orientations; /* one for each instance, for FREE and MESH */
    const mote_strip_point *strip;        /* one for each instance, for STRIP */
    const mote_mesh *mesh;
    /* Null without pixel or vertex code. It gives the lengths of the three arrays. */
    const mote_shader *shader;
    const float *extras; /* those of each instance side by side */
    const float *uniforms;
    const mote_image *const *images;
    /* They cover the instances in order, with no gaps. One effect may have several. */
    const mote_run *runs;
    size_t run_count;
    /* Null, unless the effect has a tint that the instances' colours cannot carry, as when the
     * material ignores them. Its four floats multiply each finished pixel, before the alpha test.
     */
    const float *tint;
    /* Null unless the effect runs on the GPU. Then `instances`, `headings`, `orientations`, `strip`
     * and `extras` are null, and `count` is only the most that there can be. */
    const mote_batch_buffers *buffers;
} mote_batch;

typedef struct mote_draw_list mote_draw_list;

/* `allocator` may be null. */
MOTE_API mote_draw_list *mote_draw_list_create(const mote_allocator *allocator);
MOTE_API void mote_draw_list_destroy(mote_draw_list *list);

MOTE_API mote_status mote_draw_list_set_conventions_sized(mote_draw_list *list,
                                                          const mote_conventions *conventions,
                                                          size_t conventions_size);

/* They hold for later builds, and for a renderer that draws the list. */
static inline mote_status mote_draw_list_set_conventions(mote_draw_list *list,
                                                         const mote_conventions *conventions)
{
    return mote_draw_list_set_conventions_sized(list, conventions, sizeof *conventions);
}

/* The conventions that were last set. Valid until the list is destroyed. */
MOTE_API const mote_conventions *mote_draw_list_conventions(const mote_draw_list *list);

typedef enum mote_order {
    MOTE_ORDER_BY_DEPTH, /* the default, which mote_draw_list_build describes */
    /* Added light is drawn after the rest, in one batch for each material and way of drawing it.
     * So there are far fewer batches, but smoke no longer dims a fire that is behind it. */
    MOTE_ORDER_BY_MATERIAL
} mote_order;

/* It holds for later builds. */
MOTE_API mote_status mote_draw_list_set_order(mote_draw_list *list, mote_order order);

/* Whether to draw a layer. It must not use the effects or the list. */
typedef bool mote_layer_filter(void *context, const mote_layer *layer);

/* Later builds leave out the particles and lights of each layer that the filter refuses, which
 * changes nothing in the effects. Null, as at first, keeps all. */
MOTE_API mote_status mote_draw_list_set_filter(mote_draw_list *list, mote_layer_filter *filter,
                                               void *context);

/* Replaces the list's contents with those of the effects that the camera can see, with neighbours
 * that are drawn alike joined into one batch. Where it matters they go far to near, by the middle
 * of each one's transparent particles; effects at one depth keep their order, and a system comes
 * before its children. Effects out of view count towards their nonvisible_update_timeout. The list
 * is a copy: it stays valid while the effects are stepped, reloaded or destroyed. After a failure
 * it is empty. Building uses the effects, so no other thread may meanwhile. */
MOTE_API mote_status mote_draw_list_build(mote_draw_list *list, mote_effect *const *effects,
                                          size_t count, const mote_camera *camera);

/* Null past the last. Valid until the list is built again or destroyed. */
MOTE_API const mote_batch *mote_draw_list_batch(const mote_draw_list *list, size_t index);

/* At a distance d within the radius, it gives colour * (1 - (d / radius)^2)^2. */
typedef struct mote_light {
    float position[3]; /* in world space */
    float radius;
    float colour[3]; /* may exceed 1 */
    float spare;
} mote_light;

/* The particles of the list's `renderer light` systems, in colours as written. Sets *count.
 * Valid as the batches are. */
MOTE_API const mote_light *mote_draw_list_lights(const mote_draw_list *list, size_t *count);

typedef struct mote_vertex {
    float position[3]; /* in world space */
    uint8_t colour[4];
    float uv[2];
} mote_vertex;

/* For renderers without instancing. Writes four vertices for each quad (top left, top right, bottom
 * left, bottom right; triangles 0 2 1 and 1 2 3) and returns the number of quads. `vertices` must
 * have room for 4 * batch->count. `viewport_height`, in pixels, sizes point sprites. In either
 * handedness a triangle's front is anticlockwise on the screen, unless the projection mirrors. With
 * a linear filter, a turned particle's uv keep half a texel within its cell of a sheet. A
 * batch on the GPU gives none. */
MOTE_API size_t mote_batch_quads(const mote_batch *batch, const mote_camera *camera,
                                 float viewport_height, mote_vertex *vertices);

MOTE_API size_t mote_batch_quads_sized(const mote_batch *batch, const mote_camera *camera,
                                       float viewport_height, mote_vertex *vertices,
                                       const mote_conventions *conventions,
                                       size_t conventions_size);

/* mote_batch_quads, for a host that states its conventions. */
static inline size_t mote_batch_quads_with(const mote_batch *batch, const mote_camera *camera,
                                           float viewport_height, mote_vertex *vertices,
                                           const mote_conventions *conventions)
{
    return mote_batch_quads_sized(batch, camera, viewport_height, vertices, conventions,
                                  sizeof *conventions);
}

/* ---- Worlds ------------------------------------------------------------------------------- */

/* A world owns many effects: it seeds them, steps them, retires and reuses those that are over, and
 * keeps them within a budget. Using a world counts as using all of its effects. */
typedef struct mote_world mote_world;

typedef struct mote_world_desc {
    uint64_t seed;          /* from which those of its effects follow */
    size_t particle_budget; /* the most that are alive after any step; by default no limit */
    size_t memory_budget;   /* of each effect, as in mote_effect_desc */
    mote_allocator allocator;
    mote_jobs jobs;      /* shares out the effects, and splits the step of a large one */
    mote_device *device; /* for all its effects, as in mote_effect_desc */
} mote_world_desc;

MOTE_API mote_world *mote_world_create_sized(const mote_world_desc *desc, size_t desc_size);

/* Null only if memory ran out. */
static inline mote_world *mote_world_create(const mote_world_desc *desc)
{
    return mote_world_create_sized(desc, sizeof *desc);
}

/* Destroys its effects too. */
MOTE_API void mote_world_destroy(mote_world *world);

/* Starts an effect with a new seed, and with the world's viewer, conventions and level. `where` may
 * be null. Gives 0 if an argument is bad or memory ran out. */
MOTE_API mote_handle mote_world_play(mote_world *world, mote_program *program,
                                     const mote_transform *where);

/* Null once the effect is retired. Steer it as any other, and give it a seed of your own with
 * mote_effect_reseed, but do not step it, or keep the pointer past the world's next step, restore
 * or removal. mote_effect_destroy leaves it alone. */
MOTE_API mote_effect *mote_world_get(mote_world *world, mote_handle handle);

/* The budget thins those effects first for which (1 + distance from the viewer) / priority is
 * greatest. A priority is above 0, and at first 1. This and the next two give MOTE_ERROR_NOT_FOUND
 * for a handle whose effect is retired. */
MOTE_API mote_status mote_world_set_priority(mote_world *world, mote_handle handle, float priority);

/* A kept effect is not retired when it is over, so it can wait for signals. */
MOTE_API mote_status mote_world_keep(mote_world *world, mote_handle handle, bool keep);

/* Retires an effect at once. To let it play out, use mote_effect_set_emitting. */
MOTE_API mote_status mote_world_remove(mote_world *world, mote_handle handle);

/* Retires all the effects, and frees those that it held for reuse, as between a game's levels. */
MOTE_API mote_status mote_world_clear(mote_world *world);

/* Steps each effect, keeps to the budget, and retires each effect that has finished, or that would
 * end by itself and has passed its nonvisible_update_timeout. */
MOTE_API mote_status mote_world_step(mote_world *world, float dt);

/* The live effects, oldest first, for a draw list. Sets *count. Valid until an effect is next
 * played, retired or restored. */
MOTE_API mote_effect *const *mote_world_effects(mote_world *world, size_t *count);

/* Takes the oldest event of the last step, of any effect, even one that the step retired. Sets
 * *handle, which may be null, to that effect's. Valid as mote_effect_next_event's result is. */
MOTE_API const mote_event *mote_world_next_event(mote_world *world, mote_handle *handle);

/* As mote_effect_wait for each effect. The late events join those of the world's last step. */
MOTE_API mote_status mote_world_wait(mote_world *world);

/* Each of these does for all the effects, and for later ones, what its namesake does for one. */
MOTE_API mote_status mote_world_set_viewer(mote_world *world, const float position[3]);
MOTE_API mote_status mote_world_shift(mote_world *world, const float offset[3]);
MOTE_API mote_status mote_world_set_level(mote_world *world, mote_level *level);
MOTE_API mote_status mote_world_set_conventions_sized(mote_world *world,
                                                      const mote_conventions *conventions,
                                                      size_t conventions_size);

static inline mote_status mote_world_set_conventions(mote_world *world,
                                                     const mote_conventions *conventions)
{
    return mote_world_set_conventions_sized(world, conventions, sizeof *conventions);
}

/* As mote_effect_save. */
MOTE_API mote_status mote_world_save(mote_world *world, void *bytes, size_t capacity, size_t *size);

/* Replaces the world's effects with the saved ones, under the handles that they had; forget any
 * from another run. Each runs whichever of the `count` programs (null ones are passed over) has the
 * name of its system. If one has none, nothing changes, and the result is MOTE_ERROR_NOT_FOUND. */
MOTE_API mote_status mote_world_restore(mote_world *world, const void *bytes, size_t size,
                                        mote_program *const *programs, size_t count);

#ifdef __cplusplus
}
#endif

#endif
