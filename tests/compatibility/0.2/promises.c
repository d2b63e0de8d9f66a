/* What release 0.2.0 added to the binary interface, on 64-bit machines. Programs that were built
 * then rely on each line, so change nothing in this file. */
#include <mote_assimp.h>
#include <mote_sdl.h>

/* The last release's promises, and the macros that state them. */
#include "../promises.c" // NOLINT(bugprone-suspicious-include)

/* ---- Values -------------------------------------------------------------------------------- */

PROMISE(MOTE_ERROR_DAMAGED == 10);
PROMISE(MOTE_ERROR_LOST == 11);

PROMISE(MOTE_STATISTIC_CROWDED == 6);
PROMISE(MOTE_STATISTIC_INTERPRETED == 7);
PROMISE(MOTE_STATISTIC_LATE_STEPS == 8);

PROMISE(MOTE_PROFILE_UPDATE == 0);
PROMISE(MOTE_PROFILE_SPAWN == 1);
PROMISE(MOTE_PROFILE_END == 2);
PROMISE(MOTE_PROFILE_DROPPED_BIRTHS == 3);
PROMISE(MOTE_PROFILE_DROPPED_PLAY == 4);

PROMISE(MOTE_TYPE_MESH == 8);

PROMISE(MOTE_MAX_EXTRAS == 32);
PROMISE(MOTE_MAX_UNIFORMS == 512);
PROMISE(MOTE_MAX_SHADER_IMAGES == 8);
PROMISE(MOTE_MAX_TEXTURES == 13);

PROMISE(MOTE_HANDEDNESS_AUTO == 0);
PROMISE(MOTE_HANDEDNESS_RIGHT == 1);
PROMISE(MOTE_HANDEDNESS_LEFT == 2);

PROMISE(MOTE_DEPTH_ORDER_AUTO == 0);
PROMISE(MOTE_DEPTH_ORDER_STANDARD == 1);
PROMISE(MOTE_DEPTH_ORDER_REVERSED == 2);

PROMISE(MOTE_DEPTH_RANGE_AUTO == 0);
PROMISE(MOTE_DEPTH_RANGE_MINUS_ONE_TO_ONE == 1);
PROMISE(MOTE_DEPTH_RANGE_ZERO_TO_ONE == 2);

PROMISE(MOTE_COLOURS_AS_WRITTEN == 0);
PROMISE(MOTE_COLOURS_LINEAR == 1);

PROMISE(MOTE_UP_Y == 0);
PROMISE(MOTE_UP_Z == 1);

PROMISE(MOTE_SHAPE_FREE == 7);
PROMISE(MOTE_SHAPE_STRIP == 8);
PROMISE(MOTE_SHAPE_MESH == 9);
PROMISE(MOTE_SHAPE_LIGHT == 10);

PROMISE(MOTE_ORDER_BY_DEPTH == 0);
PROMISE(MOTE_ORDER_BY_MATERIAL == 1);

PROMISE(MOTE_TIER_DEFAULT == 0);
PROMISE(MOTE_TIER_INTERPRETER == 1);
PROMISE(MOTE_TIER_MACHINE_CODE == 2);

PROMISE(MOTE_FORMAT_GLSL == 5);

PROMISE(MOTE_NOTE == 2);

/* ---- Layouts: a struct whose size is not given may grow at its end ------------------------- */

MEMBER(mote_effect_desc, device, 88, 8);

MEMBER(mote_layer, system, 0, 8);
MEMBER(mote_layer, path, 8, 8);
MEMBER(mote_layer, count, 16, 4);
MEMBER(mote_layer, quota, 20, 4);

MEMBER(mote_member, played, 34, 1);

PROMISE(sizeof(mote_mesh_vertex) == 32);
MEMBER(mote_mesh_vertex, position, 0, 12);
MEMBER(mote_mesh_vertex, normal, 12, 12);
MEMBER(mote_mesh_vertex, uv, 24, 8);

PROMISE(sizeof(mote_mesh) == 64);
MEMBER(mote_mesh, name, 0, 8);
MEMBER(mote_mesh, key, 8, 8);
MEMBER(mote_mesh, vertices, 16, 8);
MEMBER(mote_mesh, indices, 24, 8);
MEMBER(mote_mesh, vertex_count, 32, 4);
MEMBER(mote_mesh, index_count, 36, 4);
MEMBER(mote_mesh, bounds, 40, 24);

MEMBER(mote_pass, fades_to_white, 139, 1);

MEMBER(mote_shader, key, 0, 8);
MEMBER(mote_shader, vertex_code, 8, 8);
MEMBER(mote_shader, pixel_code, 16, 8);
MEMBER(mote_shader, extra_count, 24, 4);
MEMBER(mote_shader, smooth_extra_count, 28, 4);
MEMBER(mote_shader, uniform_count, 32, 4);
MEMBER(mote_shader, image_count, 36, 4);
MEMBER(mote_shader, tiled_images, 40, 4);
MEMBER(mote_shader, reads_depth, 44, 1);
MEMBER(mote_shader, reads_colour, 45, 1);
MEMBER(mote_shader, reads_lights, 46, 1);
MEMBER(mote_shader, reads_material, 47, 1);

MEMBER(mote_conventions, handedness, 0, 4);
MEMBER(mote_conventions, depth_order, 4, 4);
MEMBER(mote_conventions, depth_range, 8, 4);
MEMBER(mote_conventions, colours, 12, 4);
MEMBER(mote_conventions, up, 16, 4);

PROMISE(sizeof(mote_orientation) == 16);
MEMBER(mote_orientation, quaternion, 0, 16);

PROMISE(sizeof(mote_strip_point) == 16);
MEMBER(mote_strip_point, normal, 0, 12);
MEMBER(mote_strip_point, u, 12, 4);

PROMISE(sizeof(mote_run) == 32);
MEMBER(mote_run, effect, 0, 8);
MEMBER(mote_run, handle, 8, 8);
MEMBER(mote_run, first, 16, 8);
MEMBER(mote_run, count, 24, 8);

MEMBER(mote_batch_buffers, instances, 0, 4);
MEMBER(mote_batch_buffers, headings, 4, 4);
MEMBER(mote_batch_buffers, strip, 8, 4);
MEMBER(mote_batch_buffers, extras, 12, 4);
MEMBER(mote_batch_buffers, command, 16, 4);

MEMBER(mote_batch, orientations, 112, 8);
MEMBER(mote_batch, strip, 120, 8);
MEMBER(mote_batch, mesh, 128, 8);
MEMBER(mote_batch, shader, 136, 8);
MEMBER(mote_batch, extras, 144, 8);
MEMBER(mote_batch, uniforms, 152, 8);
MEMBER(mote_batch, images, 160, 8);
MEMBER(mote_batch, runs, 168, 8);
MEMBER(mote_batch, run_count, 176, 8);
MEMBER(mote_batch, tint, 184, 8);
MEMBER(mote_batch, buffers, 192, 8);

PROMISE(sizeof(mote_light) == 32);
MEMBER(mote_light, position, 0, 12);
MEMBER(mote_light, radius, 12, 4);
MEMBER(mote_light, colour, 16, 12);

MEMBER(mote_world_desc, seed, 0, 8);
MEMBER(mote_world_desc, particle_budget, 8, 8);
MEMBER(mote_world_desc, memory_budget, 16, 8);
MEMBER(mote_world_desc, allocator, 24, 16);
MEMBER(mote_world_desc, jobs, 40, 16);
MEMBER(mote_world_desc, device, 56, 8);

PROMISE(sizeof(mote_mesh_sink) == 32);
MEMBER(mote_mesh_sink, read, 0, 8);
MEMBER(mote_mesh_sink, reserve, 8, 8);
MEMBER(mote_mesh_sink, explain, 16, 8);
MEMBER(mote_mesh_sink, context, 24, 8);

MEMBER(mote_library_desc, notes, 64, 1);
MEMBER(mote_library_desc, gpu, 65, 1);
MEMBER(mote_library_desc, first_tier, 68, 4);
MEMBER(mote_library_desc, decode_mesh, 72, 8);

MEMBER(mote_output_desc, gpu, 40, 1);

MEMBER(mote_preview, scene, 0, 8);
MEMBER(mote_preview, scene_mesh, 8, 8);
MEMBER(mote_preview, eye, 16, 12);
MEMBER(mote_preview, target, 28, 12);
MEMBER(mote_preview, background, 40, 12);
MEMBER(mote_preview, ambient, 52, 12);
MEMBER(mote_preview, sun, 64, 12);
MEMBER(mote_preview, sun_direction, 76, 12);
MEMBER(mote_preview, fov, 88, 4);
MEMBER(mote_preview, floor, 92, 4);
MEMBER(mote_preview, exposure, 96, 4);
MEMBER(mote_preview, bloom, 100, 4);
MEMBER(mote_preview, has_eye, 104, 1);
MEMBER(mote_preview, has_target, 105, 1);
MEMBER(mote_preview, has_background, 106, 1);
MEMBER(mote_preview, has_fov, 107, 1);
MEMBER(mote_preview, has_floor, 108, 1);
MEMBER(mote_preview, has_exposure, 109, 1);
MEMBER(mote_preview, has_bloom, 110, 1);
MEMBER(mote_preview, has_ambient, 111, 1);
MEMBER(mote_preview, has_sun, 112, 1);
MEMBER(mote_preview, has_sun_direction, 113, 1);
MEMBER(mote_preview, hdr, 114, 1);

MEMBER(mote_renderer_desc, resets_gl_state, 24, 1);
MEMBER(mote_renderer_desc, counts_overdraw, 25, 1);
MEMBER(mote_renderer_desc, get_proc_address, 32, 8);
MEMBER(mote_renderer_desc, get_current_context, 40, 8);
MEMBER(mote_renderer_desc, report_error, 48, 8);
MEMBER(mote_renderer_desc, error_context, 56, 8);

MEMBER(mote_scene, depth_texture, 0, 4);
MEMBER(mote_scene, colour_texture, 4, 4);
MEMBER(mote_scene, ambient, 8, 12);
MEMBER(mote_scene, sun_direction, 20, 12);
MEMBER(mote_scene, sun_colour, 32, 12);
MEMBER(mote_scene, lights, 48, 8);
MEMBER(mote_scene, light_count, 56, 8);

MEMBER(mote_device_desc, allocator, 0, 16);
MEMBER(mote_device_desc, get_proc_address, 16, 8);
MEMBER(mote_device_desc, get_current_context, 24, 8);
MEMBER(mote_device_desc, report_error, 32, 8);
MEMBER(mote_device_desc, error_context, 40, 8);
MEMBER(mote_device_desc, page_size, 48, 8);
MEMBER(mote_device_desc, resets_gl_state, 56, 1);

MEMBER(mote_device_info, name, 0, 8);
MEMBER(mote_device_info, problem, 8, 8);
MEMBER(mote_device_info, largest_buffer, 16, 8);
MEMBER(mote_device_info, loop_limit, 24, 4);
MEMBER(mote_device_info, flushes_denormals, 28, 1);

/* ---- Functions ----------------------------------------------------------------------------- */

FUNCTION(mote_embedded_name, const char *, const mote_embedded *);
FUNCTION(mote_embedded_find, const mote_embedded *, const mote_embedded *const *, const char *);
FUNCTION(mote_program_name, const char *, const mote_program *);
FUNCTION(mote_effect_reseed, mote_status, mote_effect *, uint64_t);
FUNCTION(mote_effect_shift, mote_status, mote_effect *, const float *);
FUNCTION(mote_effect_set_viewer, mote_status, mote_effect *, const float *);
FUNCTION(mote_effect_set_density, mote_status, mote_effect *, float);
FUNCTION(mote_effect_set_scale, mote_status, mote_effect *, float);
FUNCTION(mote_effect_set_tint, mote_status, mote_effect *, const float *);
FUNCTION(mote_effect_set_profiler, mote_status, mote_effect *, mote_profiler *, void *);
FUNCTION(mote_effect_wait, mote_status, mote_effect *);
FUNCTION(mote_effect_cpu_reason, const char *, const mote_effect *);
FUNCTION(mote_effect_mesh, const mote_mesh *, const mote_effect *, const char *);
FUNCTION(mote_effect_set_mesh, mote_status, mote_effect *, const char *, const mote_mesh *);
FUNCTION(mote_level_create, mote_level *, const mote_mesh *, const mote_allocator *);
FUNCTION(mote_level_destroy, void, mote_level *);
FUNCTION(mote_effect_set_level, mote_status, mote_effect *, mote_level *);
FUNCTION(mote_effect_save, mote_status, mote_effect *, void *, size_t, size_t *);
FUNCTION(mote_effect_restore, mote_status, mote_effect *, const void *, size_t);
FUNCTION(mote_effect_set_conventions_sized, mote_status, mote_effect *, const mote_conventions *,
         size_t);
FUNCTION(mote_camera_look_at_sized, mote_camera, const float *, const float *, float, float,
         const mote_conventions *, size_t);
FUNCTION(mote_camera_flat_sized, mote_camera, float, float, float, float, const mote_conventions *,
         size_t);
FUNCTION(mote_draw_list_set_conventions_sized, mote_status, mote_draw_list *,
         const mote_conventions *, size_t);
FUNCTION(mote_draw_list_conventions, const mote_conventions *, const mote_draw_list *);
FUNCTION(mote_draw_list_set_order, mote_status, mote_draw_list *, mote_order);
FUNCTION(mote_draw_list_set_filter, mote_status, mote_draw_list *, mote_layer_filter *, void *);
FUNCTION(mote_draw_list_lights, const mote_light *, const mote_draw_list *, size_t *);
FUNCTION(mote_batch_quads_sized, size_t, const mote_batch *, const mote_camera *, float,
         mote_vertex *, const mote_conventions *, size_t);
FUNCTION(mote_world_create_sized, mote_world *, const mote_world_desc *, size_t);
FUNCTION(mote_world_destroy, void, mote_world *);
FUNCTION(mote_world_play, mote_handle, mote_world *, mote_program *, const mote_transform *);
FUNCTION(mote_world_get, mote_effect *, mote_world *, mote_handle);
FUNCTION(mote_world_set_priority, mote_status, mote_world *, mote_handle, float);
FUNCTION(mote_world_keep, mote_status, mote_world *, mote_handle, _Bool);
FUNCTION(mote_world_remove, mote_status, mote_world *, mote_handle);
FUNCTION(mote_world_clear, mote_status, mote_world *);
FUNCTION(mote_world_step, mote_status, mote_world *, float);
FUNCTION(mote_world_effects, mote_effect *const *, mote_world *, size_t *);
FUNCTION(mote_world_next_event, const mote_event *, mote_world *, mote_handle *);
FUNCTION(mote_world_wait, mote_status, mote_world *);
FUNCTION(mote_world_set_viewer, mote_status, mote_world *, const float *);
FUNCTION(mote_world_shift, mote_status, mote_world *, const float *);
FUNCTION(mote_world_set_level, mote_status, mote_world *, mote_level *);
FUNCTION(mote_world_set_conventions_sized, mote_status, mote_world *, const mote_conventions *,
         size_t);
FUNCTION(mote_world_save, mote_status, mote_world *, void *, size_t, size_t *);
FUNCTION(mote_world_restore, mote_status, mote_world *, const void *, size_t, mote_program *const *,
         size_t);
FUNCTION(mote_library_system_is_optional, _Bool, const mote_library *, size_t);
FUNCTION(mote_library_finish_compiling, void, mote_library *);
FUNCTION(mote_compiler_has_llvm, _Bool, void);
FUNCTION(mote_library_preview, const mote_preview *, mote_library *, const char *);
FUNCTION(mote_assimp_decode_mesh, _Bool, const char *, const uint8_t *, size_t,
         const mote_mesh_sink *);
FUNCTION(mote_gl_create_renderer_sized, mote_renderer *, const mote_renderer_desc *, size_t);
FUNCTION(mote_renderer_set_conventions_sized, mote_status, mote_renderer *,
         const mote_conventions *, size_t);
FUNCTION(mote_renderer_set_scene_sized, mote_status, mote_renderer *, const mote_scene *, size_t);
FUNCTION(mote_renderer_prepare, mote_status, mote_renderer *, mote_program *);
FUNCTION(mote_gl_create_device_sized, mote_device *, const mote_device_desc *, size_t);
FUNCTION(mote_device_destroy, void, mote_device *);
FUNCTION(mote_device_get_info, const mote_device_info *, const mote_device *);
FUNCTION(mote_device_self_test, mote_status, mote_device *);
FUNCTION(mote_device_prepare, mote_status, mote_device *, mote_program *);

/* ---- Callbacks ----------------------------------------------------------------------------- */

FUNCTION((mote_profiler *)0, void, void *, mote_profile_event, const mote_layer *, uint64_t);
FUNCTION((mote_layer_filter *)0, bool, void *, const mote_layer *);
FUNCTION((mote_decode_mesh *)0, bool, const char *, const uint8_t *, size_t,
         const mote_mesh_sink *);
