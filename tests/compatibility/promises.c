/* The binary interface of release 0.1.0, on 64-bit machines. Programs that were built then rely on
 * each line, so add to this file, and change nothing in it. */
#include <mote_compiler.h>
#include <mote_sdl.h>

#define PROMISE(condition) _Static_assert(condition, #condition)
#define MEMBER(type, name, offset, size) \
    PROMISE(offsetof(type, name) == offset && sizeof((type *)0)->name == size)
#define FUNCTION(name, result, ...) PROMISE(_Generic(name, result(*)(__VA_ARGS__): 1, default: 0))

/* ---- Values -------------------------------------------------------------------------------- */

PROMISE(MOTE_OK == 0);
PROMISE(MOTE_ERROR_ARGUMENT == 1);
PROMISE(MOTE_ERROR_MEMORY == 2);
PROMISE(MOTE_ERROR_NOT_FOUND == 3);
PROMISE(MOTE_ERROR_TYPE == 4);
PROMISE(MOTE_ERROR_VERSION == 5);
PROMISE(MOTE_ERROR_CPU == 6);
PROMISE(MOTE_ERROR_SCRIPT == 7);
PROMISE(MOTE_ERROR_FILE == 8);
PROMISE(MOTE_ERROR_GRAPHICS == 9);

PROMISE(MOTE_STATISTIC_TIME == 0);
PROMISE(MOTE_STATISTIC_QUOTA == 1);
PROMISE(MOTE_STATISTIC_BYTES == 2);
PROMISE(MOTE_STATISTIC_DROPPED == 3);
PROMISE(MOTE_STATISTIC_RELOADS == 4);
PROMISE(MOTE_STATISTIC_COMPILE_TIME == 5);

PROMISE(MOTE_TYPE_NONE == 0);
PROMISE(MOTE_TYPE_BOOL == 1);
PROMISE(MOTE_TYPE_INT == 2);
PROMISE(MOTE_TYPE_FLOAT == 3);
PROMISE(MOTE_TYPE_VEC2 == 4);
PROMISE(MOTE_TYPE_VEC3 == 5);
PROMISE(MOTE_TYPE_VEC4 == 6);
PROMISE(MOTE_TYPE_IMAGE == 7);

PROMISE(MOTE_MEMBER_PARAM == 0);
PROMISE(MOTE_MEMBER_SYSTEM_ATTRIBUTE == 1);
PROMISE(MOTE_MEMBER_ATTRIBUTE == 2);
PROMISE(MOTE_MEMBER_SIGNAL == 3);
PROMISE(MOTE_MEMBER_SWITCH == 4);
PROMISE(MOTE_MEMBER_CHILD == 5);

PROMISE(MOTE_ADDRESS_WRAP == 0);
PROMISE(MOTE_ADDRESS_CLAMP == 1);
PROMISE(MOTE_ADDRESS_MIRROR == 2);
PROMISE(MOTE_ADDRESS_BORDER == 3);

PROMISE(MOTE_FILTER_NONE == 0);
PROMISE(MOTE_FILTER_POINT == 1);
PROMISE(MOTE_FILTER_LINEAR == 2);

PROMISE(MOTE_SOURCE_CURRENT == 0);
PROMISE(MOTE_SOURCE_TEXTURE == 1);
PROMISE(MOTE_SOURCE_BASE == 2);
PROMISE(MOTE_SOURCE_MANUAL == 3);

PROMISE(MOTE_COMBINE_SOURCE1 == 0);
PROMISE(MOTE_COMBINE_SOURCE2 == 1);
PROMISE(MOTE_COMBINE_MODULATE == 2);
PROMISE(MOTE_COMBINE_MODULATE_X2 == 3);
PROMISE(MOTE_COMBINE_MODULATE_X4 == 4);
PROMISE(MOTE_COMBINE_ADD == 5);
PROMISE(MOTE_COMBINE_ADD_SIGNED == 6);
PROMISE(MOTE_COMBINE_ADD_SMOOTH == 7);
PROMISE(MOTE_COMBINE_SUBTRACT == 8);
PROMISE(MOTE_COMBINE_DOT_PRODUCT == 9);
PROMISE(MOTE_COMBINE_BLEND_BASE_ALPHA == 10);
PROMISE(MOTE_COMBINE_BLEND_TEXTURE_ALPHA == 11);
PROMISE(MOTE_COMBINE_BLEND_CURRENT_ALPHA == 12);
PROMISE(MOTE_COMBINE_BLEND_MANUAL == 13);
PROMISE(MOTE_COMBINE_BLEND_BASE_COLOUR == 14);

PROMISE(MOTE_WAVE_SINE == 0);
PROMISE(MOTE_WAVE_TRIANGLE == 1);
PROMISE(MOTE_WAVE_SQUARE == 2);
PROMISE(MOTE_WAVE_SAWTOOTH == 3);
PROMISE(MOTE_WAVE_INVERSE_SAWTOOTH == 4);

PROMISE(MOTE_FACTOR_ZERO == 0);
PROMISE(MOTE_FACTOR_ONE == 1);
PROMISE(MOTE_FACTOR_SRC_COLOUR == 2);
PROMISE(MOTE_FACTOR_ONE_MINUS_SRC_COLOUR == 3);
PROMISE(MOTE_FACTOR_DEST_COLOUR == 4);
PROMISE(MOTE_FACTOR_ONE_MINUS_DEST_COLOUR == 5);
PROMISE(MOTE_FACTOR_SRC_ALPHA == 6);
PROMISE(MOTE_FACTOR_ONE_MINUS_SRC_ALPHA == 7);
PROMISE(MOTE_FACTOR_DEST_ALPHA == 8);
PROMISE(MOTE_FACTOR_ONE_MINUS_DEST_ALPHA == 9);

PROMISE(MOTE_BLEND_ADD == 0);
PROMISE(MOTE_BLEND_SUBTRACT == 1);
PROMISE(MOTE_BLEND_REVERSE_SUBTRACT == 2);
PROMISE(MOTE_BLEND_MIN == 3);
PROMISE(MOTE_BLEND_MAX == 4);

PROMISE(MOTE_COMPARE_ALWAYS == 0);
PROMISE(MOTE_COMPARE_NEVER == 1);
PROMISE(MOTE_COMPARE_LESS == 2);
PROMISE(MOTE_COMPARE_LESS_EQUAL == 3);
PROMISE(MOTE_COMPARE_EQUAL == 4);
PROMISE(MOTE_COMPARE_NOT_EQUAL == 5);
PROMISE(MOTE_COMPARE_GREATER_EQUAL == 6);
PROMISE(MOTE_COMPARE_GREATER == 7);

PROMISE(MOTE_CULL_NONE == 0);
PROMISE(MOTE_CULL_BACK == 1);
PROMISE(MOTE_CULL_FRONT == 2);

PROMISE(MOTE_FLIPBOOK_NONE == 0);
PROMISE(MOTE_FLIPBOOK_BY_ALPHA == 1);
PROMISE(MOTE_FLIPBOOK_BY_RED == 2);

PROMISE(MOTE_SHAPE_FACING == 0);
PROMISE(MOTE_SHAPE_ORIENTED_COMMON == 1);
PROMISE(MOTE_SHAPE_ORIENTED_SELF == 2);
PROMISE(MOTE_SHAPE_PERPENDICULAR_COMMON == 3);
PROMISE(MOTE_SHAPE_PERPENDICULAR_SELF == 4);
PROMISE(MOTE_SHAPE_POINT_SPRITE == 5);
PROMISE(MOTE_SHAPE_RIBBON == 6);

PROMISE(MOTE_FORMAT_OBJECT == 0);
PROMISE(MOTE_FORMAT_HEADER == 1);
PROMISE(MOTE_FORMAT_IR == 2);
PROMISE(MOTE_FORMAT_LLVM == 3);
PROMISE(MOTE_FORMAT_ASSEMBLY == 4);

PROMISE(MOTE_WARNING == 0);
PROMISE(MOTE_ERROR == 1);

PROMISE(MOTE_MAX_UNITS == 8);

/* ---- Layouts: a struct whose size is not given may grow at its end ------------------------- */

PROMISE(sizeof(mote_allocator) == 16);
MEMBER(mote_allocator, reallocate, 0, 8);
MEMBER(mote_allocator, context, 8, 8);

PROMISE(sizeof(mote_jobs) == 16);
MEMBER(mote_jobs, run, 0, 8);
MEMBER(mote_jobs, context, 8, 8);

PROMISE(sizeof(mote_transform) == 40);
MEMBER(mote_transform, position, 0, 12);
MEMBER(mote_transform, rotation, 12, 16);
MEMBER(mote_transform, scale, 28, 12);

MEMBER(mote_effect_desc, seed, 0, 8);
MEMBER(mote_effect_desc, transform, 8, 40);
MEMBER(mote_effect_desc, memory_budget, 48, 8);
MEMBER(mote_effect_desc, allocator, 56, 16);
MEMBER(mote_effect_desc, jobs, 72, 16);

PROMISE(sizeof(mote_box) == 24);
MEMBER(mote_box, min, 0, 12);
MEMBER(mote_box, max, 12, 12);

MEMBER(mote_member, name, 0, 8);
MEMBER(mote_member, kind, 8, 4);
MEMBER(mote_member, type, 12, 4);
MEMBER(mote_member, values, 16, 4);
MEMBER(mote_member, capacity, 20, 4);
MEMBER(mote_member, low, 24, 4);
MEMBER(mote_member, high, 28, 4);
MEMBER(mote_member, has_range, 32, 1);
MEMBER(mote_member, writable, 33, 1);

MEMBER(mote_event, name, 0, 8);
MEMBER(mote_event, arguments, 8, 8);
MEMBER(mote_event, count, 16, 8);

MEMBER(mote_image, name, 0, 8);
MEMBER(mote_image, key, 8, 8);
MEMBER(mote_image, width, 16, 4);
MEMBER(mote_image, height, 20, 4);
MEMBER(mote_image, frames, 24, 4);
MEMBER(mote_image, pixels, 32, 8);

PROMISE(sizeof(mote_sampler) == 48);
MEMBER(mote_sampler, address, 0, 8);
MEMBER(mote_sampler, border_colour, 8, 16);
MEMBER(mote_sampler, min_filter, 24, 4);
MEMBER(mote_sampler, mag_filter, 28, 4);
MEMBER(mote_sampler, mip_filter, 32, 4);
MEMBER(mote_sampler, max_mip_level, 36, 4);
MEMBER(mote_sampler, mip_bias, 40, 4);
MEMBER(mote_sampler, anisotropy, 44, 4);

PROMISE(sizeof(mote_combine) == 40);
MEMBER(mote_combine, op, 0, 4);
MEMBER(mote_combine, sources, 4, 8);
MEMBER(mote_combine, manual_sources, 12, 24);
MEMBER(mote_combine, manual_blend, 36, 4);

PROMISE(sizeof(mote_wave) == 20);
MEMBER(mote_wave, form, 0, 4);
MEMBER(mote_wave, base, 4, 4);
MEMBER(mote_wave, frequency, 8, 4);
MEMBER(mote_wave, phase, 12, 4);
MEMBER(mote_wave, amplitude, 16, 4);

MEMBER(mote_texture_unit, images, 0, 8);
MEMBER(mote_texture_unit, image_count, 8, 4);
MEMBER(mote_texture_unit, duration, 12, 4);
MEMBER(mote_texture_unit, scroll, 16, 40);
MEMBER(mote_texture_unit, scale, 56, 40);
MEMBER(mote_texture_unit, turns, 96, 20);
MEMBER(mote_texture_unit, sampler, 116, 48);
MEMBER(mote_texture_unit, colour, 164, 40);
MEMBER(mote_texture_unit, alpha, 204, 40);
MEMBER(mote_texture_unit, srgb, 244, 1);
MEMBER(mote_texture_unit, red_is_alpha, 245, 1);

PROMISE(sizeof(mote_blend) == 12);
MEMBER(mote_blend, source, 0, 4);
MEMBER(mote_blend, destination, 4, 4);
MEMBER(mote_blend, op, 8, 4);

PROMISE(sizeof(mote_point) == 28);
MEMBER(mote_point, size, 0, 4);
MEMBER(mote_point, min, 4, 4);
MEMBER(mote_point, max, 8, 4);
MEMBER(mote_point, attenuation, 12, 12);
MEMBER(mote_point, attenuated, 24, 1);
MEMBER(mote_point, sprite, 25, 1);

MEMBER(mote_pass, units, 0, 8);
MEMBER(mote_pass, unit_count, 8, 4);
MEMBER(mote_pass, tint, 12, 16);
MEMBER(mote_pass, offset, 28, 16);
MEMBER(mote_pass, colour_blend, 44, 12);
MEMBER(mote_pass, alpha_blend, 56, 12);
MEMBER(mote_pass, alpha_test, 68, 4);
MEMBER(mote_pass, alpha_reference, 72, 4);
MEMBER(mote_pass, depth_test, 76, 4);
MEMBER(mote_pass, depth_bias, 80, 4);
MEMBER(mote_pass, depth_slope_bias, 84, 4);
MEMBER(mote_pass, cull, 88, 4);
MEMBER(mote_pass, point, 92, 28);
MEMBER(mote_pass, flipbook, 120, 4);
MEMBER(mote_pass, flipbook_columns, 124, 4);
MEMBER(mote_pass, flipbook_rows, 128, 4);
MEMBER(mote_pass, depth_check, 132, 1);
MEMBER(mote_pass, depth_write, 133, 1);
MEMBER(mote_pass, colour_write, 134, 4);
MEMBER(mote_pass, lit, 138, 1);

MEMBER(mote_material, name, 0, 8);
MEMBER(mote_material, key, 8, 8);
MEMBER(mote_material, passes, 16, 8);
MEMBER(mote_material, pass_count, 24, 4);
MEMBER(mote_material, commutative, 28, 1);
MEMBER(mote_material, transparent, 29, 1);
MEMBER(mote_material, animated, 30, 1);
MEMBER(mote_material, ignores_sheet, 31, 1);

PROMISE(sizeof(mote_camera) == 128);
MEMBER(mote_camera, view, 0, 64);
MEMBER(mote_camera, projection, 64, 64);

MEMBER(mote_billboard, shape, 0, 4);
MEMBER(mote_billboard, centre, 4, 8);
MEMBER(mote_billboard, common_direction, 12, 12);
MEMBER(mote_billboard, common_up, 24, 12);
MEMBER(mote_billboard, sheet_rows, 36, 4);
MEMBER(mote_billboard, sheet_columns, 40, 4);
MEMBER(mote_billboard, rotate_vertices, 44, 1);
MEMBER(mote_billboard, accurate_facing, 45, 1);

PROMISE(sizeof(mote_instance) == 32);
MEMBER(mote_instance, position, 0, 12);
MEMBER(mote_instance, colour, 12, 4);
MEMBER(mote_instance, size, 16, 8);
MEMBER(mote_instance, rotation, 24, 4);
MEMBER(mote_instance, frame, 28, 4);

PROMISE(sizeof(mote_heading) == 16);
MEMBER(mote_heading, direction, 0, 12);
MEMBER(mote_heading, along, 12, 4);

MEMBER(mote_batch, material, 0, 8);
MEMBER(mote_batch, billboard, 8, 8);
MEMBER(mote_batch, instances, 16, 8);
MEMBER(mote_batch, headings, 24, 8);
MEMBER(mote_batch, count, 32, 8);
MEMBER(mote_batch, model, 40, 64);
MEMBER(mote_batch, time, 104, 8);

PROMISE(sizeof(mote_vertex) == 24);
MEMBER(mote_vertex, position, 0, 12);
MEMBER(mote_vertex, colour, 12, 4);
MEMBER(mote_vertex, uv, 16, 8);

PROMISE(sizeof(mote_files) == 16);
MEMBER(mote_files, read, 0, 8);
MEMBER(mote_files, context, 8, 8);

MEMBER(mote_library_desc, watch, 0, 1);
MEMBER(mote_library_desc, decode_image, 8, 8);
MEMBER(mote_library_desc, cache_folder, 16, 8);
MEMBER(mote_library_desc, cpu, 24, 8);
MEMBER(mote_library_desc, allocator, 32, 16);
MEMBER(mote_library_desc, files, 48, 16);

MEMBER(mote_output_desc, format, 0, 4);
MEMBER(mote_output_desc, system, 8, 8);
MEMBER(mote_output_desc, prefix, 16, 8);
MEMBER(mote_output_desc, target, 24, 8);
MEMBER(mote_output_desc, cpu, 32, 8);

PROMISE(sizeof(mote_output) == 16);
MEMBER(mote_output, bytes, 0, 8);
MEMBER(mote_output, size, 8, 8);

MEMBER(mote_diagnostic, severity, 0, 4);
MEMBER(mote_diagnostic, id, 8, 8);
MEMBER(mote_diagnostic, file, 16, 8);
MEMBER(mote_diagnostic, line, 24, 4);
MEMBER(mote_diagnostic, column, 28, 4);
MEMBER(mote_diagnostic, length, 32, 4);
MEMBER(mote_diagnostic, message, 40, 8);
MEMBER(mote_diagnostic, hint, 48, 8);
MEMBER(mote_diagnostic, text, 56, 8);

MEMBER(mote_setting_help, name, 0, 8);
MEMBER(mote_setting_help, declaration, 8, 8);
MEMBER(mote_setting_help, meaning, 16, 8);
MEMBER(mote_setting_help, declared_by, 24, 8);

MEMBER(mote_type_help, name, 0, 8);
MEMBER(mote_type_help, base, 8, 8);
MEMBER(mote_type_help, meaning, 16, 8);
MEMBER(mote_type_help, is_emitter, 24, 1);
MEMBER(mote_type_help, is_abstract, 25, 1);
MEMBER(mote_type_help, settings, 32, 8);
MEMBER(mote_type_help, setting_count, 40, 8);

MEMBER(mote_renderer_desc, transparent, 0, 1);
MEMBER(mote_renderer_desc, allocator, 8, 16);

/* ---- Functions ----------------------------------------------------------------------------- */

FUNCTION(mote_status_text, const char *, mote_status);
FUNCTION(mote_version, const char *, void);
FUNCTION(mote_thread_pool_create, mote_thread_pool *, unsigned);
FUNCTION(mote_thread_pool_jobs, mote_jobs, mote_thread_pool *);
FUNCTION(mote_thread_pool_destroy, void, mote_thread_pool *);
FUNCTION(mote_program_load, mote_program *, const mote_embedded *, mote_status *);
FUNCTION(mote_program_destroy, void, mote_program *);
FUNCTION(mote_effect_create_sized, mote_effect *, mote_program *, const mote_effect_desc *, size_t);
FUNCTION(mote_effect_destroy, void, mote_effect *);
FUNCTION(mote_effect_step, mote_status, mote_effect *, float);
FUNCTION(mote_effect_step_many, mote_status, mote_effect *const *, size_t, float,
         const mote_jobs *);
FUNCTION(mote_effect_prewarm, mote_status, mote_effect *, float);
FUNCTION(mote_effect_restart, mote_status, mote_effect *);
FUNCTION(mote_effect_set_emitting, mote_status, mote_effect *, bool);
FUNCTION(mote_effect_set_speed, mote_status, mote_effect *, float);
FUNCTION(mote_effect_move, mote_status, mote_effect *, const mote_transform *);
FUNCTION(mote_effect_teleport, mote_status, mote_effect *, const mote_transform *);
FUNCTION(mote_effect_count, size_t, const mote_effect *);
FUNCTION(mote_effect_finished, bool, const mote_effect *);
FUNCTION(mote_effect_bounds, bool, const mote_effect *, mote_box *);
FUNCTION(mote_effect_statistic, double, const mote_effect *, mote_statistic);
FUNCTION(mote_effect_member, const mote_member *, const mote_effect *, size_t);
FUNCTION(mote_effect_find, const mote_member *, const mote_effect *, mote_member_kind,
         const char *);
FUNCTION(mote_effect_set, mote_status, mote_effect *, const char *, const float *, size_t);
FUNCTION(mote_effect_set_image, mote_status, mote_effect *, const char *, const uint8_t *, uint32_t,
         uint32_t);
FUNCTION(mote_effect_get, mote_status, const mote_effect *, const char *, float *, size_t);
FUNCTION(mote_effect_enable, mote_status, mote_effect *, const char *, bool);
FUNCTION(mote_effect_signal, mote_status, mote_effect *, const char *, const float *, size_t);
FUNCTION(mote_effect_next_event, const mote_event *, mote_effect *);
FUNCTION(mote_effect_read, mote_status, mote_effect *, const char *, float *, size_t, size_t *);
FUNCTION(mote_effect_write, mote_status, mote_effect *, const char *, const float *, size_t);
FUNCTION(mote_texture_unit_at, const mote_image *, const mote_texture_unit *, double, float (*)[3]);
FUNCTION(mote_camera_look_at, mote_camera, const float *, const float *, float, float);
FUNCTION(mote_camera_flat, mote_camera, float, float, float, float);
FUNCTION(mote_draw_list_create, mote_draw_list *, const mote_allocator *);
FUNCTION(mote_draw_list_destroy, void, mote_draw_list *);
FUNCTION(mote_draw_list_build, mote_status, mote_draw_list *, mote_effect *const *, size_t,
         const mote_camera *);
FUNCTION(mote_draw_list_batch, const mote_batch *, const mote_draw_list *, size_t);
FUNCTION(mote_batch_quads, size_t, const mote_batch *, const mote_camera *, float, mote_vertex *);
FUNCTION(mote_library_create_sized, mote_library *, const mote_library_desc *, size_t);
FUNCTION(mote_library_destroy, void, mote_library *);
FUNCTION(mote_library_add_path, mote_status, mote_library *, const char *);
FUNCTION(mote_library_load, mote_status, mote_library *, const char *);
FUNCTION(mote_library_load_text, mote_status, mote_library *, const char *, const char *, size_t);
FUNCTION(mote_library_system, const char *, const mote_library *, size_t);
FUNCTION(mote_library_file, const char *, const mote_library *, size_t);
FUNCTION(mote_library_expose, mote_status, mote_library *, const char *, const char *);
FUNCTION(mote_library_program, mote_program *, mote_library *, const char *);
FUNCTION(mote_library_check, mote_status, mote_library *, const char *);
FUNCTION(mote_library_poll, bool, mote_library *);
FUNCTION(mote_library_output_sized, mote_status, mote_library *, const mote_output_desc *, size_t,
         mote_output *);
FUNCTION(mote_library_next_diagnostic, const mote_diagnostic *, mote_library *);
FUNCTION(mote_library_type, const mote_type_help *, mote_library *, size_t);
FUNCTION(mote_sdl_decode_image, bool, const char *, const uint8_t *, size_t,
         uint8_t *(*)(void *, uint32_t, uint32_t), void *);
FUNCTION(mote_renderer_create_gl_sized, mote_renderer *, const mote_renderer_desc *, size_t);
FUNCTION(mote_renderer_create_sdl_sized, mote_renderer *, struct SDL_Renderer *,
         const mote_renderer_desc *, size_t);
FUNCTION(mote_renderer_destroy, void, mote_renderer *);
FUNCTION(mote_renderer_draw, mote_status, mote_renderer *, mote_effect *, const mote_camera *);
FUNCTION(mote_renderer_draw_list, mote_status, mote_renderer *, const mote_draw_list *,
         const mote_camera *);
