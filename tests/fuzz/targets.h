/* What the fuzzers do with an input, and the inputs that they start from. Crashes, leaks and hangs
 * are for the sanitizers and the fuzzer to notice. A script's imports come from the current folder,
 * where machine code is cached too, since most inputs are much like an earlier one.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct verdict {
    bool is_accepted;
    const char *fault; /* what Mote did wrong, or null */
};

/* Takes each of a target's valid inputs. */
typedef void sample_visitor(const void *bytes, size_t size);

struct fuzz_target {
    const char *name;
    struct verdict (*try)(const uint8_t *bytes, size_t size);
    void (*list_samples)(sample_visitor *visit);
    unsigned mutants; /* of each sample, in mutation_test */
};

/* Ends with a null. */
extern const struct fuzz_target *const fuzz_targets[];

extern const struct fuzz_target check_target, run_target, ogre_target, format_target, triple_target;
extern const struct fuzz_target png_target, jpeg_target, bmp_target, tga_target, dds_target;
extern const struct fuzz_target obj_text_target, obj_target, gltf_target, glb_target, fbx_target;
extern const struct fuzz_target mesh_target, level_target, save_target;
extern const struct fuzz_target messages_target, editing_target;
