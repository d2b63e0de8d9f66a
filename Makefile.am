ACLOCAL_AMFLAGS = -I m4

# SDL.h would bring in every x86 intrinsic, which takes longer to read than all the rest.
AM_CPPFLAGS = -I$(srcdir) -I$(builddir) -I$(srcdir)/runtime -I$(srcdir)/compiler \
	-I$(srcdir)/runtime/sdl -D_XOPEN_SOURCE=700 $(LLVM_CFLAGS) $(SDL_CFLAGS) $(CLI_CFLAGS) \
	$(CMOCKA_CFLAGS) -DSDL_DISABLE_IMMINTRIN_H
# Contraction would fuse a * b + c on some CPUs only, and results must be the same on all.
AM_CFLAGS = -std=c11 -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes \
	-fvisibility=hidden -ffp-contract=off -pthread $(WERROR_FLAGS) $(SANITIZER_FLAGS)

ARFLAGS = cr

BUILT_SOURCES =
CLEANFILES = $(BUILT_SOURCES)
# Built only when asked for.
EXTRA_PROGRAMS = bench/bench bench/reload tests/fuzz/print_script

# ---- Libraries ---------------------------------------------------------------------------------

# Each library's sources are compiled once, into a noinst archive. The shared and the static library
# are both made from that, and tests link it to reach what those two hide.
noinst_LTLIBRARIES = libruntime.la
lib_LTLIBRARIES = libmote.la
lib_LIBRARIES = libmote.a
include_HEADERS = runtime/mote.h
pkgconfigdir = $(libdir)/pkgconfig
pkgconfig_DATA = runtime/mote.pc

if WITH_LLVM
noinst_LTLIBRARIES += libcompiler.la
lib_LTLIBRARIES += libmote-compiler.la
lib_LIBRARIES += libmote-compiler.a
include_HEADERS += compiler/mote_compiler.h
pkgconfig_DATA += compiler/mote-compiler.pc
endif

if WITH_SDL
noinst_LTLIBRARIES += libsdl.la
lib_LTLIBRARIES += libmote-sdl.la
lib_LIBRARIES += libmote-sdl.a
include_HEADERS += runtime/sdl/mote_sdl.h
pkgconfig_DATA += runtime/sdl/mote-sdl.pc
endif

libruntime_la_SOURCES = \
	runtime/adopt.c runtime/births.c runtime/buffer.c runtime/buffer.h runtime/camera.c \
	runtime/cpu.h runtime/description.h runtime/draw_list.c runtime/effect.c runtime/effect.h \
	runtime/grid.c runtime/handlers.c runtime/instances.c runtime/instances.h \
	runtime/journal.c runtime/kernel.h runtime/members.c runtime/memory.h runtime/pass.c \
	runtime/pass.h runtime/pool.c runtime/pool.h runtime/pose.c runtime/program.c \
	runtime/quads.c runtime/random.h runtime/reload.c runtime/runners.c runtime/simulation.c \
	runtime/simulation.h runtime/sort.c runtime/sort.h runtime/squeeze.c runtime/step.c \
	runtime/texture_unit.c runtime/thread.h runtime/thread_pool.c runtime/timer.c \
	runtime/timer.h runtime/vec3.h runtime/version.h runtime/viewpoint.h

libcompiler_la_SOURCES = \
	compiler/cache.c compiler/cache.h compiler/compile.c compiler/compile.h \
	compiler/front/catalogue.h compiler/front/changes.c compiler/front/compilation.h \
	compiler/front/disk.c compiler/front/disk.h compiler/front/expand.c \
	compiler/front/expansion.h compiler/front/expose.c compiler/front/folders.c \
	compiler/front/imports.c compiler/front/inherit.c compiler/front/inputs.c \
	compiler/front/loading.c compiler/front/loading.h compiler/front/material.c \
	compiler/front/material.h compiler/front/material_build.c compiler/front/material_build.h \
	compiler/front/material_draft.h compiler/front/material_pass.c \
	compiler/front/material_program.c compiler/front/material_scope.c \
	compiler/front/material_unit.c compiler/front/material_values.c \
	compiler/front/material_values.h compiler/front/overlay.c compiler/front/part.c \
	compiler/front/scripts.c compiler/front/search.c compiler/front/system.c \
	compiler/front/system.h compiler/front/system_settings.c compiler/front/values.c \
	compiler/front/values.h compiler/front/workspace.c compiler/front/workspace.h \
	compiler/help.c compiler/images.c compiler/ir/arithmetic.c compiler/ir/build.c \
	compiler/ir/copy.c compiler/ir/evaluate.c compiler/ir/finish.c compiler/ir/ir.h \
	compiler/ir/layout.c compiler/ir/layout.h compiler/ir/lower/actions.c \
	compiler/ir/lower/attributes.c compiler/ir/lower/birth.c compiler/ir/lower/builtins.c \
	compiler/ir/lower/calls.c compiler/ir/lower/cells.c compiler/ir/lower/courses.c \
	compiler/ir/lower/curve.c compiler/ir/lower/declare.c compiler/ir/lower/describe.c \
	compiler/ir/lower/expressions.c compiler/ir/lower/handlers.c compiler/ir/lower/images.c \
	compiler/ir/lower/kernels.c compiler/ir/lower/loops.c compiler/ir/lower/lower.c \
	compiler/ir/lower/lower.h compiler/ir/lower/lowering.h compiler/ir/lower/model.h \
	compiler/ir/lower/names.c compiler/ir/lower/operators.c compiler/ir/lower/passes.c \
	compiler/ir/lower/problems.c compiler/ir/lower/random.c compiler/ir/lower/settings.c \
	compiler/ir/lower/statements.c compiler/ir/lower/storage.c compiler/ir/lower/storage.h \
	compiler/ir/lower/system_kernels.c compiler/ir/lower/timed.c compiler/ir/lower/types.c \
	compiler/ir/lower/update.c compiler/ir/lower/variables.c compiler/ir/print.c \
	compiler/ir/range.c compiler/ir/regions.c compiler/ir/simplify.c compiler/ir/sink.c \
	compiler/job.h compiler/library.c compiler/library.h compiler/library_compile.c \
	compiler/library_reload.c compiler/library_task.c compiler/llvm/access.c \
	compiler/llvm/backend.h compiler/llvm/control.c compiler/llvm/embed.c compiler/llvm/emit.c \
	compiler/llvm/jit.c compiler/llvm/kernel.c compiler/llvm/operations.c \
	compiler/llvm/reductions.c compiler/llvm/target.c compiler/llvm/translate.h \
	compiler/notifier.c compiler/notifier.h compiler/output.c compiler/prelude/prelude.h \
	compiler/queue.c compiler/queue.h compiler/store.c compiler/store.h compiler/watcher.c \
	grammar/arena.c grammar/arena.h grammar/blocks.c grammar/characters.h \
	grammar/diagnostics.c grammar/diagnostics.h grammar/diagnostics_code.h \
	grammar/diagnostics_material.h grammar/diagnostics_script.h grammar/hash.h \
	grammar/layout.c grammar/layout.h grammar/mistakes.c grammar/nodes.c grammar/number.c \
	grammar/number.h grammar/parse.c grammar/parse.h grammar/parser.h grammar/source.c \
	grammar/source.h grammar/spelling.h grammar/syntax.h grammar/table.c grammar/table.h \
	grammar/tokens.c

libsdl_la_SOURCES = \
	runtime/sdl/decode.c runtime/sdl/decode.h runtime/sdl/decode_dds.c \
	runtime/sdl/decode_jpeg.c runtime/sdl/decode_png.c runtime/sdl/decode_surface.c \
	runtime/sdl/flat_look.c runtime/sdl/flat_look.h runtime/sdl/flat_renderer.c \
	runtime/sdl/flat_triangles.c runtime/sdl/flat_triangles.h runtime/sdl/gl_api.c \
	runtime/sdl/gl_api.h runtime/sdl/gl_program.c runtime/sdl/gl_program.h \
	runtime/sdl/gl_renderer.c runtime/sdl/gl_renderer.h runtime/sdl/gl_shader.c \
	runtime/sdl/gl_shader.h runtime/sdl/gl_state.c runtime/sdl/gl_state.h \
	runtime/sdl/gl_texture.c runtime/sdl/gl_texture.h runtime/sdl/mote_sdl.h \
	runtime/sdl/renderer.c runtime/sdl/renderer.h runtime/sdl/resources.c \
	runtime/sdl/resources.h

nodist_libcompiler_la_SOURCES =

if WITH_LLVM
# The scanner and the parser are generated in the build folder, and never distributed.
nodist_libcompiler_la_SOURCES += grammar/scanner.c grammar/rules.c grammar/rules.h
BUILT_SOURCES += grammar/scanner.c grammar/rules.c grammar/rules.h
grammar/scanner.c: grammar/scanner.l
	$(AM_V_GEN)$(MKDIR_P) $(@D) && $(FLEX) -o $@ $(srcdir)/grammar/scanner.l
grammar/rules.c: grammar/rules.y
	$(AM_V_GEN)$(MKDIR_P) $(@D) && $(BISON) -Wall $(WERROR_FLAGS) -d -o $@ $(srcdir)/grammar/rules.y
grammar/rules.h: grammar/rules.c
	@test -f $@ || { rm -f grammar/rules.c && $(MAKE) $(AM_MAKEFLAGS) grammar/rules.c; }
# BUILT_SOURCES serves only `all`, `check` and `install`, and not a target such as `mote`.
$(libcompiler_la_OBJECTS): | grammar/rules.h

# Every script in the folder is part of the prelude, so a new affector is one new file.
PRELUDE = $(sort $(wildcard $(srcdir)/compiler/prelude/*.particle))
nodist_libcompiler_la_SOURCES += compiler/prelude/prelude.c
BUILT_SOURCES += compiler/prelude/prelude.c
compiler/prelude/prelude.c: $(srcdir)/compiler/prelude/embed.sh $(PRELUDE) Makefile
	$(AM_V_GEN)$(MKDIR_P) $(@D) && sh $(srcdir)/compiler/prelude/embed.sh $(PRELUDE) >$@.new
	@mv $@.new $@
endif

# current:revision:age, by libtool's rules.
SHARED_FLAGS = -version-info 0:0:0 -no-undefined -export-symbols-regex '^mote_'
# Given libmote.la itself, libtool fails in a folder whose path holds a space.
LINK_LIBMOTE = -Wl,.libs/libmote.so

libmote_la_SOURCES =
libmote_la_LIBADD = libruntime.la -lm
libmote_la_LDFLAGS = $(SHARED_FLAGS)
libmote_compiler_la_SOURCES =
libmote_compiler_la_LIBADD = libcompiler.la $(LLVM_LIBS) -lm
libmote_compiler_la_LDFLAGS = $(SHARED_FLAGS) $(LINK_LIBMOTE)
EXTRA_libmote_compiler_la_DEPENDENCIES = libmote.la
libmote_sdl_la_SOURCES =
libmote_sdl_la_LIBADD = libsdl.la $(SDL_LIBS) -lm
libmote_sdl_la_LDFLAGS = $(SHARED_FLAGS) $(LINK_LIBMOTE)
EXTRA_libmote_sdl_la_DEPENDENCIES = libmote.la

libmote_a_SOURCES =
libmote_a_LIBADD = libruntime.o
libmote_compiler_a_SOURCES =
libmote_compiler_a_LIBADD = libcompiler.o
libmote_sdl_a_SOURCES =
libmote_sdl_a_LIBADD = libsdl.o

# Visibility hides nothing in an archive. So a static library holds one object, in which the hidden
# names are local and cannot clash with a host's.
SEALED_OBJECTS = libruntime.o libcompiler.o libsdl.o
CLEANFILES += $(SEALED_OBJECTS)
$(SEALED_OBJECTS): %.o: %.la
	$(AM_V_GEN)$(LD) -r --whole-archive .libs/$*.a -o $@.new
	$(AM_V_at)$(OBJCOPY) --localize-hidden $@.new && mv $@.new $@

# ---- The program -------------------------------------------------------------------------------

if WITH_PROGRAM
bin_PROGRAMS = mote
endif
mote_SOURCES = \
	cli/bench.c cli/check.c cli/columns.c cli/columns.h cli/command.c cli/command.h \
	cli/compile.c cli/decimal.c cli/decimal.h cli/dump.c cli/guess.c cli/guess.h cli/heap.c \
	cli/heap.h cli/help.c cli/inputs.c cli/inputs.h cli/json.c cli/json.h cli/list.c \
	cli/main.c cli/options.c cli/options.h cli/output.c cli/output.h cli/preview.c \
	cli/render.c cli/scripts.c cli/scripts.h cli/simulation.c cli/simulation.h \
	cli/terminal.c cli/terminal.h cli/usage.c cli/usage.h \
	cli/view/actions.c cli/view/actions.h cli/view/array.h cli/view/backdrop.c \
	cli/view/backdrop.h cli/view/catalogue.c cli/view/catalogue.h cli/view/controls.c \
	cli/view/controls.h cli/view/film.c cli/view/film.h cli/view/font.c cli/view/font.h \
	cli/view/gif.c cli/view/gif.h cli/view/gl.h cli/view/help_overlay.c cli/view/icons.c \
	cli/view/icons.h cli/view/layout.h cli/view/mesh.c cli/view/mesh.h cli/view/notices.c \
	cli/view/orbit.c cli/view/orbit.h cli/view/picker.c cli/view/picker.h cli/view/picture.c \
	cli/view/picture.h cli/view/player.c cli/view/player.h cli/view/progress.c \
	cli/view/progress.h cli/view/reel.c cli/view/reel.h cli/view/screen.c cli/view/screen.h \
	cli/view/screen_gl.c cli/view/screen_sdl.c cli/view/sidebar.c cli/view/stage.c \
	cli/view/stage.h cli/view/survey.c cli/view/survey.h cli/view/tape.c cli/view/tape.h \
	cli/view/theme.h cli/view/transport.c cli/view/ui.c cli/view/ui.h cli/view/vector.h \
	cli/view/viewing.c cli/view/viewing.h cli/view/widgets.c cli/view/widgets.h \
	cli/view/window.c cli/view/workbench.c cli/view/workbench.h
# With the static libraries it runs from anywhere, and can reach nothing but their API.
mote_LDADD = libmote-compiler.a libmote-sdl.a libmote.a $(LLVM_LIBS) $(SDL_LIBS) $(CLI_LIBS) -lm

# ---- Manuals, examples and editors --------------------------------------------------------------

dist_man_MANS = man/mote.1 man/mote.3

if WITH_LLVM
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

EXTRA_DIST = \
	$(PRELUDE) .clang-format .clang-tidy README.md bootstrap docs \
	bench/build-ogre bench/ogre.cpp bench/scripted.particle bench/stock.particle \
	compiler/prelude/embed.sh \
	examples/hosts/fireworks/Makefile examples/hosts/fireworks/fireworks.c \
	examples/hosts/fireworks/rockets.particle \
	examples/hosts/hose/Makefile examples/hosts/hose/hose.c \
	examples/hosts/hose/hose.particle examples/hosts/hose/scenery.c \
	examples/hosts/hose/street.h \
	examples/hosts/minimal/Makefile examples/hosts/minimal/minimal.c \
	examples/hosts/minimal/torch.particle \
	grammar/rules.y grammar/scanner.l \
	man/mote.5.in \
	tests/exported_symbols.txt tests/language tests/replay.particle \
	tests/compatibility/frozen.particle tests/compatibility/host.c \
	tests/compatibility/promises.c \
	tests/fuzz/fuzzer.c tests/fuzz/seed_and_run \
	tests/golden/update.ir
EXTRA_DIST += $(wildcard $(srcdir)/examples/*.particle $(srcdir)/examples/*.material)

# ---- Tests -------------------------------------------------------------------------------------

check_PROGRAMS = \
	tests/ahead_of_time_test tests/allocation_test tests/billboard_test tests/cache_test \
	tests/carry_over_test tests/check_command_test tests/compile_command_test \
	tests/corpus_test tests/decode_test tests/diagnostics_test tests/draw_list_test \
	tests/dump_command_test tests/effect_memory_test tests/effect_test tests/examples_test \
	tests/exports_test tests/host_mistakes_test tests/inheritance_test \
	tests/installed_hosts_test tests/kernel_test tests/language_test tests/library_test \
	tests/library_types_test tests/limit_test tests/manual_test tests/material_test \
	tests/maths_test tests/mutation_test tests/number_test tests/pool_test \
	tests/preview_command_test tests/random_program_test tests/reload_test \
	tests/render_command_test tests/renderer_test tests/search_test tests/shading_test \
	tests/steering_test tests/syntax_test tests/usage_test tests/switch_test
TESTS = $(check_PROGRAMS)
check_LTLIBRARIES = libsupport.la liboutline.la libhost.la libfuzz.la
libsupport_la_SOURCES = tests/support.c tests/support.h
LDADD = libsupport.la libcompiler.la libsdl.la libruntime.la $(LLVM_LIBS) $(SDL_LIBS) \
	$(CMOCKA_LIBS) -lm

liboutline_la_SOURCES = tests/outline.c tests/outline.h
tests_cache_test_LDADD = liboutline.la $(LDADD)
tests_diagnostics_test_LDADD = liboutline.la $(LDADD)
tests_inheritance_test_LDADD = liboutline.la $(LDADD)
tests_number_test_LDADD = liboutline.la $(LDADD)
tests_search_test_LDADD = liboutline.la $(LDADD)
tests_syntax_test_LDADD = liboutline.la $(LDADD)

tests_library_test_LDADD = liboutline.la $(LDADD)

TEST_MATERIALS = tests/materials.c tests/materials.h
TEST_CANVAS = tests/canvas.c tests/canvas.h $(TEST_MATERIALS)
tests_billboard_test_SOURCES = tests/billboard_test.c $(TEST_CANVAS)
tests_material_test_SOURCES = tests/material_test.c $(TEST_MATERIALS)
tests_renderer_test_SOURCES = tests/renderer_test.c $(TEST_CANVAS)
tests_shading_test_SOURCES = tests/shading_test.c $(TEST_CANVAS)

tests_dump_command_test_SOURCES = tests/dump_command_test.c cli/decimal.c

tests_render_command_test_SOURCES = tests/render_command_test.c tests/pixels.c tests/pixels.h
tests_render_command_test_LDADD = $(LDADD) -lgif
tests_preview_command_test_SOURCES = tests/preview_command_test.c tests/desktop.c \
	tests/desktop.h tests/pixels.c tests/pixels.h

libhost_la_SOURCES = tests/host.c tests/host.h
tests_carry_over_test_LDADD = libhost.la $(LDADD)
tests_draw_list_test_LDADD = libhost.la $(LDADD)
tests_effect_memory_test_LDADD = libhost.la $(LDADD)
tests_effect_test_LDADD = libhost.la $(LDADD)
tests_host_mistakes_test_LDADD = libhost.la $(LDADD)
tests_steering_test_LDADD = libhost.la $(LDADD)
tests_switch_test_LDADD = libhost.la $(LDADD)

tests_ahead_of_time_test_SOURCES = tests/ahead_of_time_test.c tests/replay.c tests/replay.h
tests_installed_hosts_test_SOURCES = tests/installed_hosts_test.c tests/desktop.c \
	tests/desktop.h tests/pixels.c tests/pixels.h

# Tools that read fireworks.c, such as clang-tidy, need the header that its own Makefile makes.
check_DATA = rockets.h
CLEANFILES += rockets.h
rockets.h: examples/hosts/fireworks/rockets.particle mote$(EXEEXT)
	$(AM_V_GEN)./mote compile $(srcdir)/examples/hosts/fireworks/rockets.particle --emit header -o $@

tests_language_test_SOURCES = tests/language_test.c tests/scenario.c tests/scenario.h

libfuzz_la_SOURCES = tests/fuzz/generator.c tests/fuzz/generator.h tests/fuzz/rules.c \
	tests/fuzz/rules.h tests/fuzz/targets.c tests/fuzz/targets.h tests/fuzz/twins.c \
	tests/fuzz/twins.h

tests_mutation_test_LDADD = libfuzz.la $(LDADD)
tests_random_program_test_LDADD = libfuzz.la $(LDADD)
tests_library_types_test_LDADD = libsupport.la $(CMOCKA_LIBS) -lm

# A sanitizer's usual exit status, 1, would pass for the program's "bad input".
AM_TESTS_ENVIRONMENT = export MOTE='$(abs_builddir)/mote' MOTE_CACHE= \
	MOTE_SOURCE='$(abs_srcdir)' MOTE_BUILD='$(abs_builddir)' \
	MOTE_CC='$(CC)' MOTE_CFLAGS='$(SANITIZER_FLAGS)' \
	ASAN_OPTIONS="exitcode=99:$$ASAN_OPTIONS" \
	UBSAN_OPTIONS="exitcode=99:print_stacktrace=1:$$UBSAN_OPTIONS";

if !WITH_TESTS
$(libsupport_la_OBJECTS): tests-are-not-configured
endif
tests-are-not-configured:
	@echo 'The tests need LLVM, SDL, cmocka and giflib: run ./bootstrap test.' >&2; exit 1

# For tools that read the sources, such as clang-tidy.
print-flags:
	@echo -std=c11 $(AM_CPPFLAGS)

# ---- Fuzzing ------------------------------------------------------------------------------------

# `make fuzz` configures a build of its own, in fuzzing/, and runs each fuzzer there in turn.
FUZZ_CC = clang-19
FUZZ_SECONDS = 600
FUZZ_TARGETS = check run dds
tests_fuzz_print_script_LDADD = libfuzz.la $(LDADD)

tests/fuzz/check tests/fuzz/run tests/fuzz/dds: tests/fuzz/fuzzer.c libfuzz.la libcompiler.la \
		libsdl.la libruntime.la
	$(AM_V_CCLD)$(LINK) $(AM_CPPFLAGS) -fsanitize=fuzzer -DFUZZ_TARGET=fuzz_$(@F) $^ \
		$(LLVM_LIBS) $(SDL_LIBS) -lm

fuzz:
	$(MKDIR_P) fuzzing
	cd fuzzing && { test -f Makefile || '$(abs_srcdir)/configure' -q --enable-sanitizers \
		CC='$(FUZZ_CC)' CFLAGS='-O1 -g -fsanitize=fuzzer-no-link'; }
	$(MAKE) -C fuzzing tests/fuzz/print_script $(FUZZ_TARGETS:%=tests/fuzz/%)
	cd fuzzing && for target in $(FUZZ_TARGETS); do \
		'$(abs_srcdir)/tests/fuzz/seed_and_run' $$target $(FUZZ_SECONDS) || exit; done

# ---- Benchmarks ---------------------------------------------------------------------------------

BENCH_SECTIONS = hslcr
BENCH_PATHS = $(wildcard $(srcdir)/examples/*.particle)
bench_bench_SOURCES = bench/bench.c bench/bench.h bench/by_hand.c bench/measure.c
bench_bench_LDADD = $(mote_LDADD)
CLEANFILES += bench/bench bench/ogre

bench/ogre: $(srcdir)/bench/ogre.cpp
	$(AM_V_GEN)$(MKDIR_P) bench && $(srcdir)/bench/build-ogre $< $@

bench: bench/bench bench/ogre bench/reload
	@bench/bench bench/ogre $(srcdir)/bench $(BENCH_SECTIONS) $(BENCH_PATHS); \
	status=$$?; rm -rf bench/cache; exit $$status
	@case $(BENCH_SECTIONS) in *r*) echo && bench/reload;; esac

CLEANFILES += bench/reload
bench_reload_LDADD = libmote-compiler.a libmote.a $(LLVM_LIBS) -lm

.PHONY: bench fuzz gallery print-flags tests-are-not-configured
