/* libmote-compiler: loads scripts, compiles their systems to programs, and reloads them.
 *
 * The rules at the top of mote.h hold here too. A library that watches files has a thread of its
 * own, from which it calls the allocator, the file reader and the decoders. One that starts
 * effects on the interpreter has a thread that makes their machine code, and calls the allocator.
 * Destroy such libraries before the process exits, and do not use them in a forked child.
 *
 * On Windows, paths are UTF-8, and may have either slash.
 */
#ifndef MOTE_COMPILER_H
#define MOTE_COMPILER_H

#include "mote.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct mote_library mote_library;

/* Decodes an image file held in memory; `name` is there for its extension. It calls `reserve` once,
 * with `sink`, and fills the width * height RGBA pixels that it gets, top row first. It returns
 * false if the file is damaged, or if `reserve` gave null. mote_sdl_decode_image is one. */
typedef uint8_t *mote_reserve_pixels(void *sink, uint32_t width, uint32_t height);
typedef bool mote_decode_image(const char *name, const uint8_t *bytes, size_t size,
                               mote_reserve_pixels *reserve, void *sink);

/* What a mesh decoder can ask of the library, passing `context` to each. It keeps its size, so a
 * host may fill one in to call a decoder itself. */
typedef struct mote_mesh_sink {
    /* Reads a file that the mesh file names, such as a glTF's .bin, from beside it. Null if there
     * is none. The bytes last until the decoder returns. */
    const uint8_t *(*read)(void *context, const char *name, size_t *size);
    /* Call it once, and fill both arrays. False if the mesh is too large, or memory ran out. */
    bool (*reserve)(void *context, size_t vertex_count, size_t index_count,
                    mote_mesh_vertex **vertices, uint32_t **indices);
    /* Says why the decoder is about to return false. The text is copied. */
    void (*explain)(void *context, const char *reason);
    void *context;
} mote_mesh_sink;

/* Decodes a mesh file held in memory; `name` is there for its extension. It returns false if the
 * file is damaged, or if `reserve` refused. mote_assimp_decode_mesh is one. */
typedef bool mote_decode_mesh(const char *name, const uint8_t *bytes, size_t size,
                              const mote_mesh_sink *sink);

/* Files from somewhere other than the disk, such as a game's archive. `read` passes the whole file
 * to `receive`, or returns false if there is none. It is asked for the paths given to
 * mote_library_load, and for each name that a script mentions, beside that script and then in each
 * search path. Such files are not watched, and folders are not listed, so load or import each
 * .material file. */
typedef struct mote_files {
    bool (*read)(void *context, const char *path,
                 void (*receive)(void *sink, const uint8_t *bytes, size_t size), void *sink);
    void *context;
} mote_files;

/* What a program runs on as soon as it is compiled or reloaded. Both tiers give the same bits. A
 * library that was built without LLVM has only the interpreter. */
typedef enum mote_tier {
    MOTE_TIER_DEFAULT, /* the interpreter if the library watches, and otherwise machine code */
    /* Compiling takes a few milliseconds, beside the time for image and mesh blocks, and steps take
     * about ten times as long. Machine code is made in the background, and each effect changes to
     * it between two steps. */
    MOTE_TIER_INTERPRETER,
    MOTE_TIER_MACHINE_CODE /* compiling waits for it */
} mote_tier;

typedef struct mote_library_desc {
    bool watch;                      /* recompile when a file changes; see mote_library_poll */
    mote_decode_image *decode_image; /* without one, image files have names but no pixels */
    const char *cache_folder;        /* keeps machine code between runs; by default none is kept */
    const char *cpu;                 /* LLVM's name for one, or "evaluator"; by default this one */
    mote_allocator allocator;        /* for all but LLVM's own memory */
    mote_files files;
    bool notes; /* also give diagnostics of the severity MOTE_NOTE */
    bool gpu;   /* also write compute shaders, without which effects stay on the CPU */
    uint8_t spare[2];
    mote_tier first_tier;
    mote_decode_mesh *decode_mesh; /* without one, naming a mesh file is an error */
} mote_library_desc;

MOTE_API mote_library *mote_library_create_sized(const mote_library_desc *desc, size_t desc_size);

/* Null only if memory ran out. A bad `cpu` is reported when something is compiled. */
static inline mote_library *mote_library_create(const mote_library_desc *desc)
{
    return mote_library_create_sized(desc, sizeof *desc);
}

/* Effects and draw lists may outlive the library. This waits for the machine code that is being
 * made at the moment, and for any more that such effects need. */
MOTE_API void mote_library_destroy(mote_library *library);

/* ---- Loading ------------------------------------------------------------------------------ */

/* Imports, materials, images and meshes are looked for beside the script, then in these folders and
 * all below them, then in the usual sibling folders of an Ogre media tree. Add them before loading.
 */
MOTE_API mote_status mote_library_add_path(mote_library *library, const char *folder);

/* Parses a script, or each .particle file in and below a folder; compiles nothing. After
 * MOTE_ERROR_SCRIPT the systems that had no error are usable. Loading a path again reads all the
 * files anew, and recompiles the programs in use before it returns, keeping the old ones where that
 * fails.
 *
 * A folder also brings its .particle2 files. Their systems are listed last, and give way to any
 * others of the same names. Their problems are notes until such a system is asked for by name. */
MOTE_API mote_status mote_library_load(mote_library *library, const char *path);

/* The same for text in memory. `name` stands for its path. Loading a name again replaces it. */
MOTE_API mote_status mote_library_load_text(mote_library *library, const char *name,
                                            const char *text, size_t size);

/* The name of a usable system, in the order of loading, or null past the last. Valid until the
 * next load or poll. */
MOTE_API const char *mote_library_system(const mote_library *library, size_t index);

/* Whether the system at that index is listed only because a folder has a .particle2 file. */
MOTE_API bool mote_library_system_is_optional(const mote_library *library, size_t index);

/* A file that has been read so far (script, material, image or mesh), or null past the last. Valid
 * until the next load or poll. */
MOTE_API const char *mote_library_file(const mote_library *library, size_t index);

/* ---- Compiling ---------------------------------------------------------------------------- */

/* Makes a setting of an unchanged script a param, whose name is `setting` and whose default is what
 * the script says. Write it as OWNER.SETTING, where OWNER is an emitter's or affector's name, its
 * type, or its place: "jet.angle", "LinearForce.force_vector", "emitter0.emission_rate". Call it
 * before asking for the system's program. */
MOTE_API mote_status mote_library_expose(mote_library *library, const char *system,
                                         const char *setting);

/* Compiles the system if it has not been, and returns its program, which the library owns and which
 * stays the same across reloads. Null if that failed; the diagnostics say why. */
MOTE_API mote_program *mote_library_program(mote_library *library, const char *system);

/* Waits for the machine code that is being made in the background, as at the end of a loading
 * screen. Effects change to it at their next step, or stay as they are if none can be made. */
MOTE_API void mote_library_finish_compiling(mote_library *library);

/* Reports all that compiling the system would, without making its machine code. For a null
 * `system`, does so for each, and for the loaded scripts' definitions that no system uses. */
MOTE_API mote_status mote_library_check(mote_library *library, const char *system);

/* Swaps in what has recompiled since the last call; effects follow at their next step. A program
 * whose script is now broken stays as it was. Returns true if files were read again, in which case
 * the diagnostics not yet taken are replaced by all that now apply. Never waits for the compiler,
 * except where no thread can be started, as in wasm: there it looks at the files and compiles. */
MOTE_API bool mote_library_poll(mote_library *library);

/* Whether this build has LLVM. Without it, effects run on the interpreter, and only a header, IR or
 * GLSL can be written. */
MOTE_API bool mote_compiler_has_llvm(void);

typedef enum mote_format {
    MOTE_FORMAT_OBJECT,
    MOTE_FORMAT_HEADER, /* declares what the object defines */
    MOTE_FORMAT_IR,     /* this and the rest are text for people, and free to change */
    MOTE_FORMAT_LLVM,
    MOTE_FORMAT_ASSEMBLY,
    MOTE_FORMAT_GLSL
} mote_format;

typedef struct mote_output_desc {
    mote_format format;
    const char *system; /* by default all of them */
    /* System "Fx/Fire" becomes the symbol PREFIX_Fx_Fire; by default "mote". Names that would share
     * a symbol get a suffix, as mote(1) tells. */
    const char *prefix;
    /* By default this machine's triple. It may be x86_64-linux-gnu, aarch64-linux-gnu,
     * x86_64-w64-windows-gnu, x86_64-pc-windows-msvc, x86_64-apple-macos, arm64-apple-macos or
     * wasm32-unknown-emscripten, or another spelling that mote(1) lists. Any other gives
     * MOTE_ERROR_CPU. */
    const char *target;
    const char *cpu; /* by default any CPU of the target, with wider kernels chosen at load */
    bool gpu;        /* an object, or GLSL, also holds the compute shaders */
    uint8_t spare[7];
} mote_output_desc;

typedef struct mote_output {
    const char *bytes;
    size_t size;
} mote_output;

MOTE_API mote_status mote_library_output_sized(mote_library *library, const mote_output_desc *desc,
                                               size_t desc_size, mote_output *output);

/* Compiles ahead of time. The bytes are the library's, and valid until this is called again. */
static inline mote_status mote_library_output(mote_library *library, const mote_output_desc *desc,
                                              mote_output *output)
{
    return mote_library_output_sized(library, desc, sizeof *desc, output);
}

/* How a system is meant to be seen, from its `preview` block. Only tools need it. A number counts
 * only if its has_ flag is set. */
typedef struct mote_preview {
    const char *scene;           /* the path of a mesh file, the name of a mesh block, or null */
    const mote_mesh *scene_mesh; /* null if the scene cannot be used; a diagnostic then says why */
    float eye[3], target[3], background[3];
    float ambient[3], sun[3], sun_direction[3];
    float fov, floor, exposure, bloom;
    bool has_eye, has_target, has_background, has_fov, has_floor, has_exposure, has_bloom;
    bool has_ambient, has_sun, has_sun_direction;
    bool hdr;
} mote_preview;

/* Null if there is no such system, or it has errors. Valid until the next call on the library. */
MOTE_API const mote_preview *mote_library_preview(mote_library *library, const char *system);

/* ---- Diagnostics -------------------------------------------------------------------------- */

/* The values are in no order of gravity. */
typedef enum mote_severity {
    MOTE_WARNING, /* something was skipped or read differently, and the rest runs */
    MOTE_ERROR,
    MOTE_NOTE /* advice, which fails nothing; given only if mote_library_desc.notes is set */
} mote_severity;

/* No string is null, and none holds a control character other than the newlines of `text`. */
typedef struct mote_diagnostic {
    mote_severity severity;
    const char *id;        /* stable, such as "unknown-setting" */
    const char *file;      /* empty if it concerns no file */
    uint32_t line, column; /* from 1; 0 if it concerns no place */
    uint32_t length;       /* characters to underline */
    const char *message;
    const char *hint; /* may be empty */
    const char *text; /* all of that laid out for a terminal, with the line and a caret */
} mote_diagnostic;

/* Takes the oldest diagnostic, or gives null. Valid until the next call on the library. */
MOTE_API const mote_diagnostic *mote_library_next_diagnostic(mote_library *library);

/* ---- Reference ---------------------------------------------------------------------------- */

typedef struct mote_setting_help {
    const char *name;
    const char *declaration; /* what follows the name, such as "= 0 range 0 180" */
    const char *meaning;     /* its comment */
    const char *declared_by; /* the type itself, or one of its bases */
} mote_setting_help;

typedef struct mote_type_help {
    const char *name;
    const char *base; /* may be empty */
    const char *meaning;
    bool is_emitter, is_abstract;
    const mote_setting_help *const *settings;
    size_t setting_count;
} mote_type_help;

/* An emitter or affector type, stock ones first, or null past the last. Valid until the next call
 * on the library. */
MOTE_API const mote_type_help *mote_library_type(mote_library *library, size_t index);

#ifdef __cplusplus
}
#endif

#endif
