ACLOCAL_AMFLAGS = -I m4

AM_CPPFLAGS = -I$(srcdir) -I$(builddir) -I$(srcdir)/runtime -I$(srcdir)/compiler \
	-I$(srcdir)/runtime/sdl -D_XOPEN_SOURCE=700 $(LLVM_CFLAGS) $(SDL_CFLAGS) $(CLI_CFLAGS)
# Contraction would fuse a * b + c on some CPUs only, and results must be the same on all.
AM_CFLAGS = -std=c11 -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes \
	-fvisibility=hidden -ffp-contract=off -pthread

lib_LTLIBRARIES = libmote.la libmote-compiler.la libmote-sdl.la
# Tests link these, to reach what the installed libraries hide.
noinst_LTLIBRARIES = libruntime.la libcompiler.la libsdl.la
bin_PROGRAMS = mote
check_PROGRAMS =
TESTS = $(check_PROGRAMS)
BUILT_SOURCES =
CLEANFILES = $(BUILT_SOURCES)
EXTRA_DIST =
AM_TESTS_ENVIRONMENT = export MOTE=$(abs_builddir)/mote MOTE_SOURCE=$(abs_srcdir) MOTE_CACHE=;

libruntime_la_SOURCES =
libcompiler_la_SOURCES =
nodist_libcompiler_la_SOURCES =
libsdl_la_SOURCES =
mote_SOURCES =

libmote_la_SOURCES =
libmote_la_LIBADD = libruntime.la -lm
libmote_compiler_la_SOURCES =
libmote_compiler_la_LIBADD = libcompiler.la libmote.la $(LLVM_LIBS) -lm
libmote_sdl_la_SOURCES =
libmote_sdl_la_LIBADD = libsdl.la libmote.la $(SDL_LIBS) -lm
mote_LDADD = libmote-compiler.la libmote-sdl.la libmote.la $(SDL_LIBS) $(CLI_LIBS) -lm
mote_LDFLAGS = -static

# For tests.
check_LTLIBRARIES = libsupport.la
libsupport_la_SOURCES = tests/support.c tests/support.h
LDADD = libsupport.la libcompiler.la libsdl.la libruntime.la $(LLVM_LIBS) $(SDL_LIBS) $(CMOCKA_LIBS) -lm

include parts/core.am
include parts/front.am
include parts/drawing.am
include parts/cli.am
include parts/preview.am
include parts/effects.am
include parts/hosts.am
include parts/faults.am
