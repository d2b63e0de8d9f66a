#include "tests/fuzz/targets.h"

const struct fuzz_target *const fuzz_targets[] = {
    &check_target,    &run_target,     &ogre_target, &format_target, &triple_target,   &png_target,
    &jpeg_target,     &bmp_target,     &tga_target,  &dds_target,    &obj_text_target, &obj_target,
    &gltf_target,     &glb_target,     &fbx_target,  &mesh_target,   &level_target,    &save_target,
    &messages_target, &editing_target, NULL};
