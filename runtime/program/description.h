/* A compiled system as plain data: with its kernels, all that the runtime knows of a script.
 *
 * Object files hold these structs as their target lays them out, so the members of each that has a
 * pointer are listed in compiler/backend/description_links.c. `spare` members fill what would be
 * padding on a 64-bit machine.
 */
#pragma once

#include "mote.h"
#include "runtime/program/contract_checksum.h"
#include "runtime/program/kernel.h"
#include "runtime/program/mesh_tables.h"

/* The checksum is made by stamp.am, from the sources that compiled code depends on. */
#define DESCRIPTION_STAMP "mote " MOTE_VERSION "/" CONTRACT_CHECKSUM

/* The name of an image that a host gave to a param, and may replace at each frame. */
#define HOST_IMAGE_NAME "(set by the host)"

/* Stands for no kernel, column, layer or address. */
#define ABSENT UINT32_MAX

enum { MAX_QUOTA = 1 << 28, MAX_IMAGE_SIDE = 16384 };

/* An emitter that has run out is marked as spent, so that `enable` restarts it. */
enum switch_state { SWITCH_OFF, SWITCH_ON, SWITCH_SPENT };

/* In the state: a child's switch, and what its `enabled` expression gave in this step. */
enum child_switch_field { CHILD_SWITCH, CHILD_CONDITION, CHILD_SWITCH_SIZE };

/* Where a signal's arguments are in TABLE_SIGNALS during a step, and how many signals came. */
enum signal_field { SIGNAL_FIRST, SIGNAL_COUNT, SIGNAL_SIZE };

/* How an attribute's values go from the script's space to the host's world. */
enum quantity { QUANTITY_PLAIN, QUANTITY_PLACE, QUANTITY_VELOCITY, QUANTITY_SIZE };

struct variable_description {
    mote_member member;
    /* In the state: a value; a list's length, then its items; an image's width and height; a
     * mesh's fields; or a signal's. For an attribute it is the first of its layer's fields. */
    uint32_t address;
    uint32_t layer;
    union {
        uint32_t image;      /* among the images or, for a mesh, the surfaces */
        uint32_t short_name; /* a switch also answers to its name from this byte on */
    };
    bool reaches_particles; /* of a signal */
    uint8_t quantity;
    uint8_t spare[2];
};

/* One scalar that a layer's read kernel gives. */
struct field_description {
    const char *name; /* matches fields up across a reload */
    uint32_t column;  /* absent unless the host may write the field */
    uint32_t spare;
};

struct result_description {
    enum reduction reduction;
    uint32_t address; /* of the system attribute that gets it after the step */
    bool is_integer;
    bool accumulates; /* or else replaces */
    uint8_t spare[2];
};

/* An emitter's settings in the state, where the settings kernel keeps them current. */
enum timing_field {
    TIMING_ENABLED,
    TIMING_RATE,
    TIMING_PER_UNIT,
    TIMING_DURATION_MIN,
    TIMING_DURATION_MAX,
    TIMING_REPEAT_MIN,
    TIMING_REPEAT_MAX,
    TIMING_DELAY,
    TIMING_SIZE
};

struct emitter_description {
    uint64_t key; /* matches emitters up across a reload, and seeds their timers */
    uint32_t layer;
    uint32_t timing, switch_address;
    uint32_t spawn;         /* for births on its own timers; absent if it has none */
    uint32_t spawn_ordered; /* for births by `emit` and `start` */
    bool is_template;       /* some emit_emitter names it */
    bool is_idle;           /* its rate is always 0 */
    bool reads_time;        /* its births need their BIRTH_LAG */
    uint8_t spare;
};

enum handler_kind {
    HANDLER_START,
    HANDLER_TIME,  /* `address` holds the moment */
    HANDLER_EVERY, /* `address` holds the period */
    HANDLER_UPDATE,
    HANDLER_SIGNAL, /* `address` is the signal's */
    HANDLER_PICK,   /* like a signal handler, but run by chosen particles */
    HANDLER_FINISH
};

/* A handler that the runtime has to schedule, and that is therefore a kernel of its own. */
struct handler_description {
    enum handler_kind kind;
    uint32_t layer;
    uint32_t kernel;
    uint32_t candidates; /* pick: outputs 1 if a particle qualifies; RESULT_MOST is how many */
    uint32_t address;
    bool may_emit;
    bool reaches_out; /* it may cause births outside its own child */
    uint8_t spare[2];
};

/* SITE_DEATH is no statement: it is the end of a particle that may have followers. */
enum site_kind {
    SITE_EMIT,
    SITE_START,
    SITE_DEATH,
    SITE_NOTIFY,
    SITE_SIGNAL,
    SITE_SWITCH,
    SITE_PLAY
};

/* The values of an emit, a start or a death. Only a site that `has_parent` has all of them. */
enum site_value {
    SITE_SUBJECT, /* the count of an emit; otherwise the particle's id */
    SITE_ELAPSED, /* seconds into the step; infinity stands for its end */
    SITE_PARENT
};

/* The values of a play, which start as those of a start do. The places and the direction are in
 * the space of the site's layer. */
enum play_value {
    PLAY_SOURCE = SITE_PARENT, /* where the particle, or the origin, is */
    PLAY_PLACE = PLAY_SOURCE + 3,
    PLAY_DIRECTION = PLAY_PLACE + 3, /* zero if there is none */
    PLAY_PARAMS = PLAY_DIRECTION + 3
};

/* How many other systems an outermost one may play, directly or not, and how deep. */
enum { MAX_PLAYED = 64, MAX_PLAY_DEPTH = 8 };

struct play_description {
    const uint32_t *params; /* the played system's variables that the values are for */
    uint32_t param_count;
    uint32_t system; /* among the outermost system's `played` */
    uint32_t quota, spare;
};

/* The last values of a site that `is_placed`, in its own layer's space. A zero aim is none. */
enum place_value { PLACE_POSITION = 0, PLACE_AIM = 3, PLACE_SIZE = 6 };

/* A statement that kernels record, for the runtime to carry out. */
struct site_description {
    const char *name; /* of a notification */
    const struct play_description *play;
    enum site_kind kind;
    uint32_t value_count;
    uint32_t layer; /* where the statement runs */
    uint32_t first_emitter, emitter_count;
    uint32_t address; /* of the signal or switch */
    bool has_parent, is_attached;
    bool is_placed; /* an emit with `at` or `towards` */
    uint8_t spare[5];
};

/* What the runtime keeps in the state for each system and child. */
enum layer_field { LAYER_TIME, LAYER_COUNT, LAYER_EMITTED, LAYER_SIZE };

/* How a strip's u is found. */
enum ribbon_uv { RIBBON_UV_POINTS, RIBBON_UV_LENGTH, RIBBON_UV_TILE };

/* One set of particles: the system's, a child's, or the emitters that one of those emits. */
struct layer_description {
    const char *name;
    const mote_material *material;
    const mote_mesh *mesh;         /* for MOTE_SHAPE_MESH */
    const mote_shader *shader;     /* null without pixel or vertex code */
    const uint32_t *shader_images; /* for each of its samplers, an index in the program's images */
    const struct field_description *fields;
    const struct result_description *results; /* from RESULT_FIXED_COUNT on */
    uint32_t shader_image_count, field_count, result_count;
    uint32_t column_count, id_column;
    uint32_t position_columns[3]; /* adding to these moves a particle, unless the layer is local */
    uint32_t quota;
    uint32_t address; /* absent for emitted emitters */
    uint32_t outer;   /* the layer of the system that holds this child, or emits these emitters */
    uint32_t switch_address; /* absent but for a child's own layer */

    uint32_t update, draw, read;
    uint32_t snapshot; /* outputs neighbour records; RESULT_MOST is the radius */
    uint32_t lineage;  /* outputs the id and then the parent fields, for attached emitters */
    uint32_t adopt;    /* after a reload; two inputs for each field: its value, and if it had one */
    uint32_t bounds;   /* takes the bounds between steps, after a host's write or a reload */
    uint32_t uniforms; /* outputs the shader's uniforms, whichever particle it is run on */
    uint32_t snapshot_size;

    mote_billboard billboard;
    /* What the bounds start from in a step. A size that is constant is already in RESULT_EXTENT. */
    float empty_bounds[RESULT_FIXED_COUNT];
    float reach; /* furthest that a quad gets from its particle, in sizes */
    float bounds_margin;
    enum ribbon_uv ribbon_uv;
    float ribbon_tile;        /* the length over which u grows by 1 */
    uint32_t distance_column; /* for RIBBON_UV_TILE: each particle's u when the step ended */
    float delay;
    bool is_local, is_sorted, sorts_by_distance;
    bool is_unordered;    /* only a host that reads the particles could tell their order */
    bool updates_by_cell; /* it has a snapshot, and no picks or records that need birth order */
    bool may_grow_old;    /* its update reads STATE_CYCLE_TIME */
    bool may_open_later;  /* its `enabled` reads the clock */
    bool may_come_near;   /* or the viewer or the origin */
    uint8_t batch_tinted; /* a bit for each channel whose pixels do not follow the colour's */
    uint8_t spare[3];
};

/* Stands for a limit that cannot be told from the code alone. */
#define UNKNOWN_MOST UINT32_MAX

/* A kernel as GLSL, for one particle. runtime/gl/compute/shaders/ defines what it calls. */
struct compute_kernel {
    const char *code;      /* defines mote_kernel(); null if the kernel only ever runs on the CPU */
    uint64_t key;          /* of the code */
    const uint32_t *sites; /* at which it records */
    const uint32_t *sums;  /* for each float that it passes to mote_add_term, the result */
    uint32_t site_count, sum_count;
    uint32_t most_turns;   /* of all its loops together */
    uint32_t most_records; /* for one particle */
};

/* Why a system with `births_switch_births` stays on the CPU, as both compiler and device say. */
#define BIRTHS_SWITCH_BIRTHS_REASON "its newborns enable or disable code that other births run"

struct compute_description {
    const struct compute_kernel *kernels; /* one for each of the version's */
    uint32_t kernel_count;
    /* Some kernel may read how many particles the outermost system, or a child, has or has had. */
    bool reads_counts;
    bool draws_results; /* drawing depends on counts or totals */
    /* In some system, particles flip a switch as they are born, and births depend on that switch.
     */
    bool births_switch_births;
    bool system_notifies; /* a handler of the outermost system itself does */
};

struct description {
    const char *name; /* of the system */
    const scalar *initial_state;
    const struct variable_description *variables; /* those that the host sees come first */
    const struct layer_description *layers;
    const struct emitter_description *emitters;
    const struct handler_description *handlers;
    const struct site_description *sites;
    const mote_image *const *images;       /* those that kernels sample */
    const struct surface *const *surfaces; /* the meshes that they pick places on */
    /* Only the outermost system lists those that are played. All share its version's kernels. */
    const struct description *const *played;
    const mote_member *played_members; /* the layers and attributes of copies, by their paths */
    /* Null unless it is the outermost, and was compiled for the GPU. No key depends on it. */
    const struct compute_description *compute;
    double played_quota; /* the most particles that copies can have */
    uint32_t played_count, played_member_count;
    uint32_t state_size, variable_count, member_count;
    uint32_t named_count; /* the members, and then the switches that are found only by name */
    uint32_t layer_count, emitter_count, handler_count, site_count, image_count, surface_count;

    uint32_t initialise; /* gives the system attributes their first values */
    uint32_t settings;   /* evaluates emitters' timing and system timers */

    uint32_t parent_size;
    uint32_t aim_field;  /* of a parent, for `towards`; or 0 */
    uint64_t parent_key; /* equal keys mean the same parent fields */
    float tick;          /* the step that Ogre would take, to which on and off times round up */
    float interval;      /* a fixed step, or 0 */
    float unseen_timeout;
    float prewarm;   /* seconds that come before the first step */
    bool reads_past; /* its kernels read the last, earlier or paced state */
    uint8_t spare[7];
};

/* What a CPU can run. Each level includes those below it. Only x86-64 has more than one. */
enum cpu_level { CPU_BASELINE, CPU_SSE4, CPU_AVX2, CPU_AVX512, CPU_LEVEL_COUNT };

/* A kind of object file, and with it a way of calling functions. */
enum platform { PLATFORM_ELF, PLATFORM_WINDOWS, PLATFORM_MACOS, PLATFORM_WASM };

struct mote_embedded {
    char stamp[32]; /* first in every release, so that each can refuse the others' objects */
    enum platform platform;
    uint32_t spare;
    const struct description *description;
    kernel_function *const *kernels[CPU_LEVEL_COUNT]; /* null for a level that was left out */
};

/* An image without pixels has no size, and reads as white. */
static inline const scalar *image_table(const mote_image *image)
{
    static const scalar white = {UINT32_MAX};
    return image->pixels ? (const scalar *)image->pixels : &white;
}

/* Scalars of the state that a variable takes. */
static inline uint32_t variable_size(const mote_member *member)
{
    if (member->kind == MOTE_MEMBER_ATTRIBUTE || member->kind == MOTE_MEMBER_CHILD)
        return 0;
    if (member->kind == MOTE_MEMBER_SIGNAL)
        return SIGNAL_SIZE;
    if (member->type == MOTE_TYPE_IMAGE)
        return 2;
    if (member->type == MOTE_TYPE_MESH)
        return MESH_SIZE;
    return member->capacity ? 1 + member->capacity * member->values : member->values;
}
