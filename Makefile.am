ACLOCAL_AMFLAGS = -I m4

# SDL.h would bring in every x86 intrinsic, which takes longer to read than all the rest.
AM_CPPFLAGS = -I$(srcdir) -I$(builddir) -I$(srcdir)/include \
	-D_XOPEN_SOURCE=700 $(LLVM_CFLAGS) $(SDL_CFLAGS) $(ASSIMP_CFLAGS) $(CLI_CFLAGS) \
	$(JANSSON_CFLAGS) $(CMOCKA_CFLAGS) -DSDL_DISABLE_IMMINTRIN_H
# Contraction would fuse a * b + c on some CPUs only, and results must be the same on all.
AM_CFLAGS = -std=c11 -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes \
	-fvisibility=hidden -ffp-contract=off $(PLATFORM_FLAGS) $(THREAD_FLAGS) $(WERROR_FLAGS) \
	$(SANITIZER_FLAGS)

ARFLAGS = cr

BUILT_SOURCES =
EXTRA_DIST =
CLEANFILES = $(BUILT_SOURCES)
# Built only when asked for.
EXTRA_PROGRAMS = bench/bench bench/levels bench/reload bench/start tests/fuzz/print_script

# ---- Libraries ---------------------------------------------------------------------------------

# Each library's sources are compiled once, into a noinst archive. The shared and the static library
# are both made from that, and tests link it to reach what those two hide.
noinst_LTLIBRARIES = libruntime.la
SHARED_LIBS = libmote.la
STATIC_LIBS = libmote.a
include_HEADERS = include/mote.h
pkgconfigdir = $(libdir)/pkgconfig
pkgconfig_DATA = runtime/mote.pc
cmakedir = $(libdir)/cmake/Mote
cmake_DATA = cmake/MoteConfig.cmake cmake/MoteConfigVersion.cmake
dist_cmake_DATA = cmake/MoteAfterCompile.cmake cmake/MoteEffects.cmake

if WITH_COMPILER
noinst_LTLIBRARIES += libbase.la libcompiler.la
SHARED_LIBS += libmote-compiler.la
STATIC_LIBS += libmote-compiler.a
include_HEADERS += include/mote_compiler.h
pkgconfig_DATA += compiler/mote-compiler.pc
endif

if WITH_SDL
noinst_LTLIBRARIES += libsdl.la
SHARED_LIBS += libmote-sdl.la
STATIC_LIBS += libmote-sdl.a
include_HEADERS += include/mote_sdl.h
pkgconfig_DATA += runtime/sdl/mote-sdl.pc
endif

if WITH_ASSIMP
noinst_LTLIBRARIES += libmeshfiles.la
SHARED_LIBS += libmote-assimp.la
STATIC_LIBS += libmote-assimp.a
include_HEADERS += include/mote_assimp.h
pkgconfig_DATA += runtime/assimp/mote-assimp.pc
MESH_DECODER = libmote-assimp.a
endif

if WITH_SHARED
lib_LTLIBRARIES = $(SHARED_LIBS)
endif
# The program and the tests link the static libraries, installed or not.
if WITH_STATIC
lib_LIBRARIES = $(STATIC_LIBS)
else
noinst_LIBRARIES = $(STATIC_LIBS)
endif

SHARED_FLAGS = -version-info $(LIBRARY_CURRENT):$(LIBRARY_REVISION):$(LIBRARY_AGE) \
	-no-undefined $(EXPORT_FLAGS)
if FOR_WINDOWS
EXPORT_FLAGS = -export-symbols-regex '^mote_'
else
# libtool's option needs nm, which may not read what clang makes with -flto.
EXPORT_FLAGS = -Wl,--version-script=$(srcdir)/tools/exports.map
endif
# Given libmote.la itself, libtool fails in a folder whose path holds a space.
if FOR_WINDOWS
LINK_LIBMOTE = -Wl,.libs/libmote.dll.a
else
LINK_LIBMOTE = -Wl,.libs/libmote.so $(OWN_RPATH)
endif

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

# Visibility hides nothing in an archive. So a static library holds one object, in which all names
# but the API's are local and cannot clash with a host's.
SEALED_OBJECTS = libruntime.o libcompiler.o libsdl.o libmeshfiles.o
CLEANFILES += $(SEALED_OBJECTS)
EXTRA_DIST += tools/exports.map tools/seal_wasm.js
if FOR_WASM
JOIN = $(LD) -r -Wl,--whole-archive
SEAL = $(NODE) $(srcdir)/tools/seal_wasm.js
else
# The names in objects for link-time optimisation cannot be changed, so the compiler finishes those.
JOIN = $(if $(filter -flto%,$(CC) $(CFLAGS)),$(FINISH_LTO),$(LD) -r --whole-archive)
FINISH_LTO = $(CC) $(filter-out -pthread,$(AM_CFLAGS) $(CFLAGS)) $(filter -fuse-ld=%,$(LDFLAGS)) \
	$(FINISH_LTO_FLAGS) -r -nostdlib -Wl,--whole-archive
SEAL = $(OBJCOPY) --wildcard --keep-global-symbol='mote_*'
endif
$(SEALED_OBJECTS): %.o: %.la
	$(AM_V_GEN)$(JOIN) .libs/$*.a -o $*.new.o
	$(AM_V_at)$(SEAL) $*.new.o && mv $*.new.o $@

# ---- Sources -------------------------------------------------------------------------------------

# The decoders and the compiler both read the headers of image files.
IMAGE_HEADER_FILES = \
	base/image/dds_header.c base/image/dds_header.h base/image/image_facts.c \
	base/image/image_facts.h base/image/image_header.c base/image/image_header.h \
	base/image/tga_header.c base/image/tga_header.h

# Both libmote and the renderers take cameras apart, and libmote exports none of that.
CAMERA_FILES = runtime/draw/conventions.c runtime/draw/viewpoint.c

include base/base.am
include runtime/runtime.am
include runtime/renderers.am
include runtime/assimp/assimp.am
include compiler/compiler.am
include compiler/tools/tools.am
include cli/cli.am
include cli/lsp/lsp.am
include editors/editors.am
include runtime/program/stamp.am
include tests/tests.am
include tests/compatibility/installed.am
include tests/platforms/platforms.am
include bench/bench.am
include bench/pack/pack.am
include playground/playground.am
include cross.am

# BUILT_SOURCES serves only `all`, `check` and `install`, and not a target such as `libmote-gl.a`.
$(librenderer_la_OBJECTS) $(libopengl_la_OBJECTS) $(libsdl_la_OBJECTS): \
	| runtime/program/contract_checksum.h

# ---- Manuals and examples ------------------------------------------------------------------------

dist_man_MANS = man/mote.1 man/mote.3

# A cross build cannot run the program that lists the stock types.
if WITH_COMPILER
if !CROSS_COMPILING
noinst_PROGRAMS = man/stock_types
man_stock_types_LDADD = libmote-compiler.a libmote.a $(LLVM_LIBS) -lm
nodist_man_MANS = man/mote.5
CLEANFILES += man/mote.5
man/mote.5: man/mote.5.in man/stock_types$(EXEEXT)
	$(AM_V_GEN)man/stock_types >$@.types
	@sed -e '/^@STOCK_TYPES@$$/{r $@.types' -e 'd;}' $(srcdir)/man/mote.5.in >$@.new
	@mv $@.new $@ && rm $@.types
endif
endif

examplesdir = $(pkgdatadir)/examples
dist_examples_DATA = $(wildcard $(srcdir)/examples/*.particle $(srcdir)/examples/*.material)
nobase_dist_pkgdata_DATA = \
	examples/hosts/arena/Makefile examples/hosts/arena/arena.c \
	examples/hosts/arena/arena.particle examples/hosts/arena/engine.c \
	examples/hosts/arena/engine.h examples/hosts/arena/scenery.c examples/hosts/arena/scenery.h \
	examples/hosts/cave/Makefile examples/hosts/cave/cave.c examples/hosts/cave/cave.particle \
	examples/hosts/cave/engine.c examples/hosts/cave/engine.h \
	examples/hosts/cmake/CMakeLists.txt examples/hosts/cmake/fx/smoke.particle \
	examples/hosts/cmake/fx/sparks.particle examples/hosts/cmake/game.c \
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
	examples/hosts/web/Makefile examples/hosts/web/embers.particle \
	examples/hosts/web/index.html examples/hosts/web/web.c

# Automake leaves folders behind.
uninstall-hook:
	for folder in '$(DESTDIR)$(pkgdatadir)' '$(DESTDIR)$(cmakedir)'; do \
		test ! -d "$$folder" || find "$$folder" -depth -type d -empty -delete; done

gallery: mote$(EXEEXT)
	sh $(srcdir)/docs/gallery/render.sh ./mote $(srcdir)/examples $(srcdir)/docs/gallery $(ONLY)

EXTRA_DIST += \
	$(PRELUDE) .clang-format .clang-tidy README.md bootstrap docs \
	cli/render/scenery.particle compiler/prelude/embed.sh \
	grammar/rules.y grammar/scanner.l \
	man/mote.5.in

# For tools that read the sources, such as clang-tidy.
print-flags:
	@echo -std=c11 $(AM_CPPFLAGS)

.PHONY: fuzz gallery print-flags tests-are-not-configured
