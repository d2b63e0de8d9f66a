ACLOCAL_AMFLAGS = -I m4

# SDL.h would bring in every x86 intrinsic, which takes longer to read than all the rest.
AM_CPPFLAGS = -I$(srcdir) -I$(builddir) -I$(srcdir)/include \
	-D_XOPEN_SOURCE=700 $(LLVM_CFLAGS) $(SDL_CFLAGS) $(CLI_CFLAGS) \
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
include_HEADERS = include/mote.h
pkgconfigdir = $(libdir)/pkgconfig
pkgconfig_DATA = runtime/mote.pc

if WITH_LLVM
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

libcompiler_la_SOURCES =
nodist_libcompiler_la_SOURCES =
libcompiler_la_LIBADD = libbase.la
check_PROGRAMS =
check_LTLIBRARIES =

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
	man/mote.5.in
EXTRA_DIST += $(wildcard $(srcdir)/examples/*.particle $(srcdir)/examples/*.material)

include make/base.am
include make/runtime.am
include make/graphics.am
include make/front.am
include make/driver.am
include make/lowering.am
include make/cli.am
include make/tests.am

# For tools that read the sources, such as clang-tidy.
print-flags:
	@echo -std=c11 $(AM_CPPFLAGS)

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
