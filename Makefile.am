ACLOCAL_AMFLAGS = -I m4

# SDL.h would bring in every x86 intrinsic, which takes longer to read than all the rest.
AM_CPPFLAGS = -I$(srcdir) -I$(builddir) -I$(srcdir)/include \
	-D_XOPEN_SOURCE=700 $(LLVM_CFLAGS) $(SDL_CFLAGS) $(ASSIMP_CFLAGS) $(CLI_CFLAGS) \
	$(CMOCKA_CFLAGS) -DSDL_DISABLE_IMMINTRIN_H
# Contraction would fuse a * b + c on some CPUs only, and results must be the same on all.
AM_CFLAGS = -std=c11 -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes \
	-fvisibility=hidden -ffp-contract=off -pthread $(WERROR_FLAGS) $(SANITIZER_FLAGS)

ARFLAGS = cr

BUILT_SOURCES =
EXTRA_DIST =
CLEANFILES = $(BUILT_SOURCES)
# Built only when asked for.
EXTRA_PROGRAMS = bench/bench bench/levels bench/reload bench/start tests/fuzz/print_save \
	tests/fuzz/print_script

# ---- Libraries ---------------------------------------------------------------------------------

# Each library's sources are compiled once, into a noinst archive. The shared and the static library
# are both made from that, and tests link it to reach what those two hide.
noinst_LTLIBRARIES = libruntime.la
lib_LTLIBRARIES = libmote.la
lib_LIBRARIES = libmote.a
include_HEADERS = include/mote.h
pkgconfigdir = $(libdir)/pkgconfig
pkgconfig_DATA = runtime/mote.pc

if WITH_COMPILER
noinst_LTLIBRARIES += libbase.la libcompiler.la
lib_LTLIBRARIES += libmote-compiler.la
lib_LIBRARIES += libmote-compiler.a
include_HEADERS += include/mote_compiler.h
pkgconfig_DATA += compiler/mote-compiler.pc
endif

if WITH_SDL
noinst_LTLIBRARIES += libsdl.la
lib_LTLIBRARIES += libmote-sdl.la
lib_LIBRARIES += libmote-sdl.a
include_HEADERS += include/mote_sdl.h
pkgconfig_DATA += runtime/sdl/mote-sdl.pc
endif

if WITH_ASSIMP
noinst_LTLIBRARIES += libmeshfiles.la
lib_LTLIBRARIES += libmote-assimp.la
lib_LIBRARIES += libmote-assimp.a
include_HEADERS += include/mote_assimp.h
pkgconfig_DATA += runtime/assimp/mote-assimp.pc
MESH_DECODER = libmote-assimp.a
endif

# current:revision:age, by libtool's rules.
SHARED_FLAGS = -version-info 0:0:0 -no-undefined -export-symbols-regex '^mote_'
# Given libmote.la itself, libtool fails in a folder whose path holds a space.
LINK_LIBMOTE = -Wl,.libs/libmote.so

libmote_la_SOURCES =
libmote_la_LIBADD = libruntime.la -lm
libmote_la_LDFLAGS = $(SHARED_FLAGS) $(SMALL_LINK_FLAGS)
libmote_compiler_la_SOURCES =
libmote_compiler_la_LIBADD = libcompiler.la $(LLVM_LIBS) -lm
libmote_compiler_la_LDFLAGS = $(SHARED_FLAGS) $(LINK_LIBMOTE)
EXTRA_libmote_compiler_la_DEPENDENCIES = libmote.la
libmote_sdl_la_SOURCES =
libmote_sdl_la_LIBADD = libsdl.la $(SDL_LIBS) -lm
libmote_sdl_la_LDFLAGS = $(SHARED_FLAGS) $(LINK_LIBMOTE)
EXTRA_libmote_sdl_la_DEPENDENCIES = libmote.la
libmote_assimp_la_SOURCES =
libmote_assimp_la_LIBADD = libmeshfiles.la $(ASSIMP_LIBS) -lm
libmote_assimp_la_LDFLAGS = $(SHARED_FLAGS)

libmote_a_SOURCES =
libmote_a_LIBADD = libruntime.o
libmote_compiler_a_SOURCES =
libmote_compiler_a_LIBADD = libcompiler.o
libmote_sdl_a_SOURCES =
libmote_sdl_a_LIBADD = libsdl.o
libmote_assimp_a_SOURCES =
libmote_assimp_a_LIBADD = libmeshfiles.o

# Visibility hides nothing in an archive. So a static library holds one object, in which the hidden
# names are local and cannot clash with a host's.
SEALED_OBJECTS = libruntime.o libcompiler.o libsdl.o libmeshfiles.o
CLEANFILES += $(SEALED_OBJECTS)
$(SEALED_OBJECTS): %.o: %.la
	$(AM_V_GEN)$(LD) -r --whole-archive .libs/$*.a -o $@.new
	$(AM_V_at)$(OBJCOPY) --localize-hidden $@.new && mv $@.new $@

# ---- Sources -------------------------------------------------------------------------------------

# The decoders and the compiler both read the headers of image files.
IMAGE_HEADER_FILES = \
	base/image/dds_header.c base/image/dds_header.h base/image/image_facts.c \
	base/image/image_facts.h base/image/image_header.c base/image/image_header.h \
	base/image/tga_header.c base/image/tga_header.h

# Both libmote and the renderers take cameras apart, and libmote exports none of that.
CAMERA_FILES = runtime/draw/conventions.c runtime/draw/viewpoint.c

libbase_la_SOURCES = $(IMAGE_HEADER_FILES) \
	base/arena.c base/arena.h base/characters.h base/float_mode.h base/gl_api.h base/hash.h \
	base/memory.h base/number.c base/number.h base/os.h base/os_file.c base/os_notifier.c \
	base/path_name.h \
	base/os_text.c base/os_thread.c base/spelling.h base/table.c base/table.h base/vec3.h \
	base/hints.h

# These make libmote a sixth smaller, and no slower. Debuggers and perf can still unwind through it
# by what -g gives, and CFLAGS=-fasynchronous-unwind-tables lets a process unwind itself.
libruntime_la_CFLAGS = -fno-asynchronous-unwind-tables -fno-plt -falign-functions=1 \
	$(SMALL_CFLAGS) $(AM_CFLAGS)

# These files have no loop over particles that a frame waits for, and -Os saves a quarter of them.
COLD_RUNTIME = draw/camera draw/conventions draw/image_copies draw/texture_unit \
	effect/effect_level effect/host_settings effect/members effect/prewarm effect/thread_pool \
	effect/versions program/program quads/quads save/effects save/outline save/queues \
	save/simulations save/values save/worlds simulation/host_meshes simulation/level \
	simulation/reload simulation/shift simulation/simulation world/events
$(foreach file,$(COLD_RUNTIME),runtime/$(dir $(file))libruntime_la-$(notdir $(file)).lo): \
	CFLAGS := $(CFLAGS:-O2=-Os)

# Of base/, libmote needs only the threads.
libruntime_la_SOURCES = base/os_thread.c $(CAMERA_FILES) \
	runtime/program/buffer.c runtime/program/buffer.h runtime/program/cpu_level.h \
	runtime/program/description.h runtime/program/embedded.h runtime/program/executor.h \
	runtime/program/kernel.h runtime/program/mesh_tables.h runtime/program/mesh_tree.h \
	runtime/program/program.c runtime/program/random.h runtime/program/shape.h \
	runtime/program/surface.h runtime/program/version.h \
	runtime/cpu/compact.c runtime/cpu/compact.h runtime/cpu/cpu_executor.c \
	runtime/cpu/cpu_executor.h runtime/cpu/grid.c runtime/cpu/grid.h runtime/cpu/instances.c \
	runtime/cpu/instances.h runtime/cpu/pass.c runtime/cpu/pass.h runtime/cpu/pool.c \
	runtime/cpu/pool.h runtime/cpu/sort.c runtime/cpu/sort.h \
	runtime/simulation/births.c runtime/simulation/births.h \
	runtime/simulation/child_switches.c runtime/simulation/child_switches.h \
	runtime/simulation/followers.c runtime/simulation/followers.h \
	runtime/simulation/handlers.c runtime/simulation/handlers.h \
	runtime/simulation/host_meshes.c runtime/simulation/host_meshes.h \
	runtime/simulation/host_space.c runtime/simulation/host_space.h runtime/simulation/level.c \
	runtime/simulation/level.h runtime/simulation/messages.c runtime/simulation/messages.h \
	runtime/simulation/orders.c runtime/simulation/orders.h runtime/simulation/past.c \
	runtime/simulation/past.h runtime/simulation/pose.c runtime/simulation/pose.h \
	runtime/simulation/records.c runtime/simulation/records.h runtime/simulation/reload.c \
	runtime/simulation/reload.h runtime/simulation/schedule.c runtime/simulation/schedule.h \
	runtime/simulation/shift.c runtime/simulation/shift.h runtime/simulation/simulation.c \
	runtime/simulation/simulation.h runtime/simulation/step.c runtime/simulation/step.h \
	runtime/simulation/substeps.c runtime/simulation/substeps.h runtime/simulation/timer.c \
	runtime/simulation/timer.h \
	runtime/effect/attachment.c runtime/effect/attachment.h runtime/effect/attributes.c \
	runtime/effect/copies.c runtime/effect/copies.h runtime/effect/effect.c \
	runtime/effect/effect.h runtime/effect/effect_level.c runtime/effect/host_settings.c \
	runtime/effect/host_settings.h runtime/effect/members.c runtime/effect/members.h \
	runtime/effect/pacing.c runtime/effect/pacing.h runtime/effect/prewarm.c \
	runtime/effect/prewarm.h runtime/effect/queries.c runtime/effect/thread_pool.c \
	runtime/effect/versions.c runtime/effect/versions.h \
	runtime/world/budget.c runtime/world/budget.h runtime/world/events.c \
	runtime/world/events.h runtime/world/world.c runtime/world/world.h \
	runtime/save/archive.c runtime/save/archive.h runtime/save/effects.c \
	runtime/save/effects.h runtime/save/outline.c runtime/save/outline.h \
	runtime/save/particles.c runtime/save/particles.h runtime/save/queues.c \
	runtime/save/queues.h runtime/save/simulations.c runtime/save/simulations.h \
	runtime/save/values.c runtime/save/values.h runtime/save/worlds.c \
	runtime/draw/batches.c runtime/draw/batches.h runtime/draw/camera.c \
	runtime/draw/conventions.h runtime/draw/conversion.c runtime/draw/conversion.h \
	runtime/draw/draw_list.c runtime/draw/image_copies.c runtime/draw/image_copies.h \
	runtime/draw/sheet.h runtime/draw/texture_unit.c runtime/draw/viewpoint.h \
	runtime/quads/avx2.c runtime/quads/axes.h runtime/quads/baseline.c \
	runtime/quads/billboards.h runtime/quads/plan.h runtime/quads/point_sprites.h \
	runtime/quads/quads.c runtime/quads/ribbons.h runtime/quads/shapes.h \
	runtime/quads/vertices.h base/simd/vfloat.h base/simd/vfloat_avx2.h \
	base/simd/vfloat_plain.h base/simd/vfloat_sse2.h base/simd/vvec3.h

# Preparing a program takes its lock, and libmote does not export the threads.
libsdl_la_SOURCES = $(IMAGE_HEADER_FILES) $(CAMERA_FILES) base/os_thread.c \
	runtime/gl/gl_batch.c runtime/gl/gl_batch.h runtime/gl/gl_context.c \
	runtime/gl/gl_context.h runtime/gl/gl_copy.c runtime/gl/gl_copy.h runtime/gl/gl_depth.c \
	runtime/gl/gl_depth.h runtime/gl/gl_geometry.c runtime/gl/gl_geometry.h \
	runtime/gl/gl_plan.c runtime/gl/gl_plan.h runtime/gl/gl_program.c runtime/gl/gl_program.h \
	runtime/gl/gl_renderer.c runtime/gl/gl_renderer.h runtime/gl/gl_scene.c \
	runtime/gl/gl_scene.h runtime/gl/gl_shader.c runtime/gl/gl_shader.h runtime/gl/gl_state.c \
	runtime/gl/gl_state.h runtime/gl/gl_texture.c runtime/gl/gl_texture.h \
	runtime/gl/glsl_common.c runtime/gl/glsl_common.h runtime/gl/glsl_fragment.c \
	runtime/gl/glsl_material.c runtime/gl/glsl_material.h runtime/gl/glsl_text.c \
	runtime/gl/glsl_text.h runtime/gl/glsl_vertex.c runtime/gl/growable.h runtime/gl/lights.c \
	runtime/gl/lights.h runtime/gl/prepare.c runtime/gl/quad_details.c \
	runtime/gl/quad_details.h runtime/gl/renderer.c runtime/gl/renderer.h \
	runtime/gl/resources.c runtime/gl/resources.h \
	runtime/sdl/decode.c runtime/sdl/decode.h runtime/sdl/decode_bc7.c \
	runtime/sdl/decode_bc7.h runtime/sdl/decode_blocks.c runtime/sdl/decode_blocks.h \
	runtime/sdl/decode_bmp.c runtime/sdl/decode_dds.c runtime/sdl/decode_jpeg.c \
	runtime/sdl/decode_png.c runtime/sdl/decode_tga.c runtime/sdl/platform.c \
	runtime/sdl/platform.h runtime/sdl/sdl_renderer.c runtime/sdl/sdl_renderer_meshes.c \
	runtime/sdl/sdl_renderer_meshes.h runtime/sdl/sdl_renderer_pass.c \
	runtime/sdl/sdl_renderer_pass.h runtime/sdl/sdl_renderer_triangles.c \
	runtime/sdl/sdl_renderer_triangles.h

libmeshfiles_la_SOURCES = \
	runtime/assimp/decode_mesh.c runtime/assimp/file_system.c runtime/assimp/file_system.h \
	runtime/assimp/flatten.c runtime/assimp/flatten.h runtime/assimp/formats.c \
	runtime/assimp/formats.h runtime/assimp/gltf_json.c runtime/assimp/gltf_json.h \
	runtime/assimp/obj_text.c runtime/assimp/obj_text.h runtime/assimp/refusal.h

libcompiler_la_SOURCES = \
	grammar/blocks.c grammar/blocks.h grammar/diagnostic_table.h grammar/diagnostic_text.c \
	grammar/diagnostic_text.h grammar/diagnostics.c grammar/diagnostics.h \
	grammar/foreign_syntax.c grammar/foreign_syntax.h grammar/foreign_words.c \
	grammar/foreign_words.h grammar/parse.c grammar/parse.h grammar/parser_state.h \
	grammar/scanner.h grammar/source.c grammar/source.h grammar/syntax.h \
	grammar/syntax_errors.c grammar/syntax_errors.h grammar/tokens.c grammar/tokens.h \
	grammar/tree_builder.c grammar/tree_builder.h grammar/triggers.c grammar/triggers.h \
	compiler/prelude/prelude.h \
	compiler/workspace/changes.c compiler/workspace/changes.h compiler/workspace/compilation.h \
	compiler/workspace/disk.c compiler/workspace/disk.h compiler/workspace/expand.c \
	compiler/workspace/folders.c compiler/workspace/folders.h compiler/workspace/foreign.c \
	compiler/workspace/foreign.h compiler/workspace/imports.c compiler/workspace/imports.h \
	compiler/workspace/loading.c compiler/workspace/loading.h compiler/workspace/node.c \
	compiler/workspace/node.h compiler/workspace/overlay.c compiler/workspace/overlay.h \
	compiler/workspace/reader.c compiler/workspace/reader.h compiler/workspace/script.c \
	compiler/workspace/script.h compiler/workspace/search.c compiler/workspace/search.h \
	compiler/workspace/stock.c compiler/workspace/stock.h \
	compiler/workspace/systems.c compiler/workspace/systems.h compiler/workspace/values.c \
	compiler/workspace/values.h compiler/workspace/workspace.c compiler/workspace/workspace.h \
	compiler/workspace/workspace_state.h \
	compiler/material/coverage.c compiler/material/coverage.h compiler/material/datablock.c \
	compiler/material/datablock.h compiler/material/diffuse_maps.c \
	compiler/material/diffuse_maps.h compiler/material/gpu_program.c \
	compiler/material/gpu_program.h compiler/material/line_values.c \
	compiler/material/line_values.h compiler/material/material.c compiler/material/material.h \
	compiler/material/render_pass.c compiler/material/render_pass.h compiler/material/schema.c \
	compiler/material/schema.h compiler/material/texture_unit.c \
	compiler/material/texture_unit.h \
	compiler/system/drawing_settings.c compiler/system/drawing_settings.h \
	compiler/system/expose.c compiler/system/expose.h compiler/system/part.c \
	compiler/system/part.h compiler/system/preview_block.c compiler/system/preview_block.h \
	compiler/system/system.c compiler/system/system.h compiler/system/system_settings.c \
	compiler/system/system_settings.h \
	compiler/ir/arithmetic.c compiler/ir/build.c compiler/ir/build.h compiler/ir/copy.c \
	compiler/ir/copy.h compiler/ir/finish.c compiler/ir/finish.h compiler/ir/ir.h \
	compiler/ir/print.c compiler/ir/query.c compiler/ir/query.h compiler/ir/range.c \
	compiler/ir/range.h compiler/ir/regions.c compiler/ir/regions.h compiler/ir/simplify.c \
	compiler/ir/simplify.h compiler/ir/sink.c compiler/ir/sink.h \
	compiler/backend/backend.h compiler/backend/cache.c compiler/backend/cache.h \
	compiler/backend/description_links.c compiler/backend/description_links.h \
	compiler/backend/tiers.c compiler/backend/tiers.h \
	compiler/backend/evaluator/assembler.c compiler/backend/evaluator/assembler.h \
	compiler/backend/evaluator/bytecode.h compiler/backend/evaluator/evaluator.c \
	compiler/backend/evaluator/evaluator.h compiler/backend/evaluator/interpreter.c \
	compiler/backend/evaluator/interpreter.h compiler/backend/evaluator/registers.c \
	compiler/backend/evaluator/registers.h \
	compiler/backend/glsl/glsl.c compiler/backend/glsl/glsl.h \
	compiler/language/assignment.c compiler/language/assignment.h compiler/language/builtins.c \
	compiler/language/builtins.h compiler/language/calls.c compiler/language/calls.h \
	compiler/language/cells.c compiler/language/cells.h compiler/language/conversions.c \
	compiler/language/conversions.h compiler/language/curve.c compiler/language/curve.h \
	compiler/language/environment.c compiler/language/environment.h \
	compiler/language/expressions.c compiler/language/expressions.h compiler/language/frames.c \
	compiler/language/frames.h compiler/language/loops.c compiler/language/loops.h \
	compiler/language/lowering.c compiler/language/lowering.h compiler/language/names.c \
	compiler/language/names.h compiler/language/operators.c compiler/language/operators.h \
	compiler/language/random.c compiler/language/random.h compiler/language/sampling.c \
	compiler/language/sampling.h compiler/language/statements.c compiler/language/statements.h \
	compiler/language/surfaces.c compiler/language/surfaces.h compiler/language/types.c \
	compiler/language/types.h \
	compiler/storage/classify.c compiler/storage/classify.h compiler/storage/drift.c \
	compiler/storage/drift.h compiler/storage/graph.h compiler/storage/kernels.c \
	compiler/storage/kernels.h compiler/storage/storage.c compiler/storage/storage.h \
	compiler/image/asset_budget.c compiler/image/asset_budget.h compiler/image/asset_store.c \
	compiler/image/asset_store.h compiler/image/assets.c compiler/image/assets.h \
	compiler/image/baking.c compiler/image/baking.h compiler/image/block_code.c \
	compiler/image/block_code.h compiler/image/finish_materials.c \
	compiler/image/finish_materials.h compiler/image/images.c compiler/image/images.h \
	compiler/image/lower_image.c compiler/image/lower_image.h compiler/image/metering.c \
	compiler/image/metering.h compiler/image/texels.c compiler/image/texels.h \
	compiler/mesh/lower_mesh.c compiler/mesh/lower_mesh.h compiler/mesh/mesh_block.c \
	compiler/mesh/mesh_block.h compiler/mesh/mesh_file.c compiler/mesh/mesh_file.h \
	compiler/mesh/meshes.c compiler/mesh/meshes.h compiler/mesh/normals.c \
	compiler/mesh/normals.h compiler/mesh/stored_mesh.c compiler/mesh/stored_mesh.h \
	compiler/mesh/stored_tree.c compiler/mesh/stored_tree.h compiler/mesh/triangles.c \
	compiler/mesh/triangles.h \
	compiler/shader/hoist.c compiler/shader/hoist.h compiler/shader/shader.c \
	compiler/shader/shader.h compiler/shader/space.c compiler/shader/space.h \
	compiler/shader/tinting.c compiler/shader/tinting.h compiler/shader/transfer.c \
	compiler/shader/transfer.h \
	compiler/particle/actions.c compiler/particle/actions.h compiler/particle/ageing.c \
	compiler/particle/ageing.h compiler/particle/attributes.c compiler/particle/attributes.h \
	compiler/particle/birth.c compiler/particle/birth.h compiler/particle/birth_time.c \
	compiler/particle/birth_time.h compiler/particle/birthplace.c \
	compiler/particle/birthplace.h compiler/particle/candidates.c \
	compiler/particle/candidates.h compiler/particle/change.c compiler/particle/change.h \
	compiler/particle/child_switches.c compiler/particle/child_switches.h \
	compiler/particle/collisions.c compiler/particle/collisions.h \
	compiler/particle/constant_settings.c compiler/particle/constant_settings.h \
	compiler/particle/declare.c compiler/particle/declare.h compiler/particle/describe.c \
	compiler/particle/describe.h compiler/particle/flight.c compiler/particle/flight.h \
	compiler/particle/graphs.c compiler/particle/graphs.h compiler/particle/handlers.c \
	compiler/particle/handlers.h compiler/particle/interruption.c \
	compiler/particle/interruption.h compiler/particle/layer_kernels.c \
	compiler/particle/layer_kernels.h compiler/particle/lower_system.c \
	compiler/particle/lower_system.h compiler/particle/mesh_trees.c \
	compiler/particle/mesh_trees.h compiler/particle/model.c compiler/particle/model.h \
	compiler/particle/neighbours.c compiler/particle/neighbours.h \
	compiler/particle/observations.c compiler/particle/observations.h \
	compiler/particle/parent.c compiler/particle/parent.h \
	compiler/particle/particle_environment.c compiler/particle/particle_environment.h \
	compiler/particle/passes.c compiler/particle/passes.h compiler/particle/play.c \
	compiler/particle/play.h compiler/particle/playlist.c compiler/particle/playlist.h \
	compiler/particle/settings.c compiler/particle/settings.h compiler/particle/shader_names.c \
	compiler/particle/shader_names.h compiler/particle/shading.c compiler/particle/shading.h \
	compiler/particle/system_kernels.c compiler/particle/system_kernels.h \
	compiler/particle/update.c compiler/particle/update.h compiler/particle/variables.c \
	compiler/particle/variables.h \
	compiler/advice/advice.c compiler/advice/advice.h compiler/advice/colour_advice.c \
	compiler/advice/colour_advice.h compiler/advice/demand.c compiler/advice/demand.h \
	compiler/advice/quota_advice.c compiler/advice/quota_advice.h \
	compiler/advice/shape_advice.c compiler/advice/shape_advice.h \
	compiler/library/adopter.c compiler/library/adopter.h compiler/library/backends.c \
	compiler/library/backends.h compiler/library/check.c \
	compiler/library/compile.c compiler/library/compile.h compiler/library/generation.c \
	compiler/library/generation.h compiler/library/help.c compiler/library/library.c \
	compiler/library/library.h compiler/library/output.c compiler/library/preview.c \
	compiler/library/preview.h compiler/library/programs.c compiler/library/queue.c \
	compiler/library/queue.h compiler/library/symbols.c compiler/library/symbols.h \
	compiler/library/task.c compiler/library/task.h compiler/library/watcher.c \
	compiler/library/watcher.h compiler/library/watches.c compiler/library/watches.h
libcompiler_la_LIBADD = libbase.la

if WITH_LLVM
libcompiler_la_SOURCES += \
	compiler/backend/llvm/access.c compiler/backend/llvm/access.h \
	compiler/backend/llvm/control.c compiler/backend/llvm/control.h \
	compiler/backend/llvm/embed.c compiler/backend/llvm/embed.h compiler/backend/llvm/emit.c \
	compiler/backend/llvm/emit.h compiler/backend/llvm/jit.c compiler/backend/llvm/jit.h \
	compiler/backend/llvm/llvm.c compiler/backend/llvm/llvm.h compiler/backend/llvm/module.h \
	compiler/backend/llvm/operations.c compiler/backend/llvm/operations.h \
	compiler/backend/llvm/reductions.c compiler/backend/llvm/reductions.h \
	compiler/backend/llvm/target.c compiler/backend/llvm/target.h \
	compiler/backend/llvm/translator.c compiler/backend/llvm/translator.h
else
libcompiler_la_SOURCES += compiler/backend/llvm/absent.c
endif

if WITH_COMPILER
# The scanner and the parser are generated in the build folder, and never distributed.
nodist_libcompiler_la_SOURCES = grammar/scanner.c grammar/rules.c grammar/rules.h
BUILT_SOURCES += grammar/scanner.c grammar/rules.c grammar/rules.h
grammar/scanner.c: grammar/scanner.l
	$(AM_V_GEN)$(MKDIR_P) $(@D) && $(FLEX) -o $@ $(srcdir)/grammar/scanner.l
grammar/rules.c: grammar/rules.y
	$(AM_V_GEN)$(MKDIR_P) $(@D) && $(BISON) -Wall $(WERROR_FLAGS) -d -o $@ $(srcdir)/grammar/rules.y
grammar/rules.h: grammar/rules.c
	@test -f $@ || { rm -f grammar/rules.c && $(MAKE) $(AM_MAKEFLAGS) grammar/rules.c; }
# BUILT_SOURCES serves only `all`, `check` and `install`, and not a target such as `mote`.
$(libcompiler_la_OBJECTS): | grammar/rules.h
grammar/rules.lo: AM_CFLAGS += $(PARSER_CFLAGS)

# These let the compiler make vector code of square roots and choices. They change no result.
compiler/backend/evaluator/interpreter.lo: AM_CFLAGS += -ftree-vectorize -fno-math-errno \
	-fno-trapping-math

# Every script in the folder is part of the prelude, so a new affector is one new file.
PRELUDE = $(sort $(wildcard $(srcdir)/compiler/prelude/*.particle))
nodist_libcompiler_la_SOURCES += compiler/prelude/prelude.c
BUILT_SOURCES += compiler/prelude/prelude.c
compiler/prelude/prelude.c: $(srcdir)/compiler/prelude/embed.sh $(PRELUDE) Makefile
	$(AM_V_GEN)$(MKDIR_P) $(@D) && sh $(srcdir)/compiler/prelude/embed.sh $(PRELUDE) >$@.new
	@mv $@.new $@
endif

if WITH_PROGRAM
bin_PROGRAMS = mote
endif
mote_SOURCES = \
	cli/common/command.c cli/common/command.h cli/common/heap.c cli/common/heap.h \
	cli/common/inputs.c cli/common/inputs.h cli/common/maths.h cli/common/name_hint.c \
	cli/common/name_hint.h cli/common/options.c cli/common/options.h cli/common/output_file.c \
	cli/common/output_file.h cli/common/picture.c cli/common/picture.h cli/common/scene.c \
	cli/common/scene.h cli/common/scripts.c cli/common/scripts.h cli/common/terminal.c \
	cli/common/terminal.h \
	cli/ui/bloom.c cli/ui/bloom.h cli/ui/colour_picker.c cli/ui/colour_picker.h \
	cli/ui/effect_target.c cli/ui/effect_target.h cli/ui/font.c cli/ui/font.h cli/ui/gl_pass.c \
	cli/ui/gl_pass.h cli/ui/icons.c cli/ui/icons.h cli/ui/mesh.c cli/ui/mesh.h \
	cli/ui/rectangle.h cli/ui/screen.c cli/ui/screen.h cli/ui/screen_gl.c cli/ui/screen_sdl.c \
	cli/ui/theme.h cli/ui/ui.c cli/ui/ui.h cli/ui/widgets.c cli/ui/widgets.h \
	cli/render/camera_fit.c cli/render/camera_fit.h cli/render/frame_writer.c \
	cli/render/frame_writer.h cli/render/gif.c cli/render/gif.h cli/render/offline_render.c \
	cli/render/offline_render.h cli/render/orbit.c cli/render/orbit.h cli/render/painter.c \
	cli/render/painter.h cli/render/props.c cli/render/props.h cli/render/scenery.c \
	cli/render/scenery.h cli/render/shot.c cli/render/shot.h cli/render/view_options.c \
	cli/render/view_options.h \
	cli/preview/backdrop.c cli/preview/backdrop.h cli/preview/controls.c \
	cli/preview/controls.h cli/preview/input_log.c cli/preview/input_log.h \
	cli/preview/overlays.c cli/preview/overlays.h cli/preview/player.c cli/preview/player.h \
	cli/preview/preview.c cli/preview/preview.h cli/preview/problems.c cli/preview/problems.h \
	cli/preview/project.c cli/preview/project.h cli/preview/sidebar.c cli/preview/sidebar.h \
	cli/preview/transport.c cli/preview/transport.h cli/preview/user_actions.c \
	cli/preview/user_actions.h cli/preview/viewport.c cli/preview/viewport.h \
	cli/preview/window.c cli/preview/window.h \
	cli/commands/bench.c cli/commands/check.c cli/commands/columns.c cli/commands/columns.h \
	cli/commands/commands.c cli/commands/commands.h cli/commands/compile.c cli/commands/dump.c \
	cli/commands/help.c cli/commands/list.c cli/commands/main.c cli/commands/preview.c \
	cli/commands/render.c cli/commands/topics.c cli/commands/topics.h
# With the static libraries it runs from anywhere, and can reach nothing but their API.
mote_LDADD = libbase.la libmote-compiler.a libmote-sdl.a $(MESH_DECODER) libmote.a \
	$(LLVM_LIBS) $(SDL_LIBS) $(ASSIMP_LIBS) $(CLI_LIBS) -lm

# The program holds the script of its floor and scene, as a list of bytes.
BUILT_SOURCES += cli/render/scenery.inc
$(mote_OBJECTS): | cli/render/scenery.inc
cli/render/scenery.inc: $(srcdir)/cli/render/scenery.particle
	$(AM_V_GEN)$(MKDIR_P) $(@D) && \
	{ od -An -v -tu1 $(srcdir)/cli/render/scenery.particle | sed 's/[0-9][0-9]*/&,/g'; echo 0; } >$@

include runtime/program/stamp.am
include tests/tests.am

# ---- Manuals, examples and editors --------------------------------------------------------------

dist_man_MANS = man/mote.1 man/mote.3

if WITH_COMPILER
noinst_PROGRAMS = man/stock_types
man_stock_types_LDADD = libmote-compiler.a libmote.a $(LLVM_LIBS) -lm
nodist_man_MANS = man/mote.5
CLEANFILES += man/mote.5
man/mote.5: man/mote.5.in man/stock_types$(EXEEXT)
	$(AM_V_GEN)man/stock_types >$@.types
	@sed -e '/^@STOCK_TYPES@$$/{r $@.types' -e 'd;}' $(srcdir)/man/mote.5.in >$@.new
	@mv $@.new $@ && rm $@.types
endif

bashcompletiondir = $(datadir)/bash-completion/completions
dist_bashcompletion_DATA = editors/bash/mote
vimdir = $(datadir)/vim/vimfiles
vimftdetectdir = $(vimdir)/ftdetect
dist_vimftdetect_DATA = editors/vim/ftdetect/mote.vim
vimftplugindir = $(vimdir)/ftplugin
dist_vimftplugin_DATA = editors/vim/ftplugin/mote.vim
vimsyntaxdir = $(vimdir)/syntax
dist_vimsyntax_DATA = editors/vim/syntax/mote.vim
vscodedir = $(pkgdatadir)/vscode
dist_vscode_DATA = editors/vscode/language-configuration.json \
	editors/vscode/mote.tmLanguage.json editors/vscode/package.json

gallery: mote$(EXEEXT)
	sh $(srcdir)/docs/gallery/render.sh ./mote $(srcdir)/examples $(srcdir)/docs/gallery $(ONLY)

EXTRA_DIST += \
	$(PRELUDE) .clang-format .clang-tidy README.md bootstrap docs \
	bench/build-ogre bench/ogre.cpp bench/scripted.particle bench/stock.particle \
	cli/render/scenery.particle compiler/prelude/embed.sh \
	bench/levels.particle \
	examples/hosts/arena/Makefile examples/hosts/arena/arena.c \
	examples/hosts/arena/arena.particle examples/hosts/arena/engine.c \
	examples/hosts/arena/engine.h examples/hosts/arena/scenery.c examples/hosts/arena/scenery.h \
	examples/hosts/cave/Makefile examples/hosts/cave/cave.c examples/hosts/cave/cave.particle \
	examples/hosts/cave/engine.c examples/hosts/cave/engine.h \
	examples/hosts/fireworks/Makefile examples/hosts/fireworks/fireworks.c \
	examples/hosts/fireworks/rockets.particle \
	examples/hosts/hose/Makefile examples/hosts/hose/hose.c \
	examples/hosts/hose/hose.particle examples/hosts/hose/scenery.c \
	examples/hosts/hose/street.h \
	examples/hosts/minimal/Makefile examples/hosts/minimal/minimal.c \
	examples/hosts/minimal/torch.particle \
	examples/hosts/ogre/Makefile examples/hosts/ogre/courtyard.cpp \
	examples/hosts/ogre/courtyard.particle examples/hosts/ogre/media/courtyard.material \
	examples/hosts/ogre/media/glow.png examples/hosts/ogre/media/puff.png \
	examples/hosts/ogre/media/stone.png examples/hosts/ogre/mote_ogre.cpp \
	examples/hosts/ogre/mote_ogre.h \
	grammar/rules.y grammar/scanner.l \
	man/mote.5.in
EXTRA_DIST += $(wildcard $(srcdir)/examples/*.particle $(srcdir)/examples/*.material)

# For tools that read the sources, such as clang-tidy.
print-flags:
	@echo -std=c11 $(AM_CPPFLAGS)

# ---- Benchmarks ---------------------------------------------------------------------------------

BENCH_SECTIONS = hslmicgfr
BENCH_PATHS = $(wildcard $(srcdir)/examples/*.particle)
bench_bench_SOURCES = bench/bench.c bench/bench.h bench/by_hand.c bench/measure.c
bench_bench_LDADD = $(mote_LDADD)
CLEANFILES += bench/bench bench/ogre

bench/ogre: $(srcdir)/bench/ogre.cpp
	$(AM_V_GEN)$(MKDIR_P) bench && $(srcdir)/bench/build-ogre $< $@

bench: bench/bench bench/ogre bench/levels bench/reload bench/start
	@bench/bench bench/ogre $(srcdir)/bench $(BENCH_SECTIONS) $(BENCH_PATHS); \
	status=$$?; rm -rf bench/cache; exit $$status
	@case $(BENCH_SECTIONS) in *g*) echo && bench/levels $(srcdir)/bench/levels.particle;; esac
	@case $(BENCH_SECTIONS) in *f*) echo && bench/start $(BENCH_PATHS);; esac
	@case $(BENCH_SECTIONS) in *r*) echo && bench/reload $(srcdir)/examples;; esac

CLEANFILES += bench/levels bench/reload bench/start
bench_levels_SOURCES = bench/levels.c bench/measure.c
bench_levels_LDADD = $(bench_reload_LDADD)
bench_start_SOURCES = bench/start.c bench/measure.c
bench_start_LDADD = $(bench_reload_LDADD)
bench_reload_SOURCES = bench/reload.c bench/measure.c
bench_reload_LDADD = libmote-compiler.a libmote.a $(LLVM_LIBS) -lm

.PHONY: bench fuzz gallery print-flags tests-are-not-configured
