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
EXTRA_DIST = bootstrap .clang-format .clang-tidy
EXTRA_PROGRAMS =
dist_man_MANS =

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

libruntime_la_SOURCES =
libcompiler_la_SOURCES =
nodist_libcompiler_la_SOURCES =
libsdl_la_SOURCES =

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
mote_SOURCES =
# With the static libraries it runs from anywhere, and can reach nothing but their API.
mote_LDADD = libmote-compiler.a libmote-sdl.a libmote.a $(LLVM_LIBS) $(SDL_LIBS) $(CLI_LIBS) -lm

# ---- Tests -------------------------------------------------------------------------------------

check_PROGRAMS =
TESTS = $(check_PROGRAMS)
check_LTLIBRARIES = libsupport.la
libsupport_la_SOURCES = tests/support.c tests/support.h
LDADD = libsupport.la libcompiler.la libsdl.la libruntime.la $(LLVM_LIBS) $(SDL_LIBS) \
	$(CMOCKA_LIBS) -lm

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

.PHONY: tests-are-not-configured print-flags

include parts/core.am
if WITH_LLVM
include parts/front.am
endif
include parts/drawing.am
if WITH_PROGRAM
include parts/cli.am
include parts/preview.am
endif
include parts/language.am
include parts/effects.am
include parts/hosts.am
include parts/faults.am
