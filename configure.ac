AC_PREREQ([2.69])
AC_INIT([Mote], m4_esyscmd_s([sed -n 's/^#define MOTE_VERSION "\(.*\)"/\1/p' runtime/mote.h]), [], [mote])
AC_CONFIG_SRCDIR([runtime/mote.h])
AC_CONFIG_AUX_DIR([aux])
AC_CONFIG_MACRO_DIRS([m4])
AM_INIT_AUTOMAKE([foreign subdir-objects -Wall -Wno-portability])
AM_SILENT_RULES([yes])

AC_PROG_CC
AM_PROG_AR
LT_INIT
AC_PATH_PROG([FLEX], [flex])
AC_PATH_PROG([BISON], [bison])

AC_PATH_PROGS([LLVM_CONFIG], [llvm-config-19 llvm-config])
AC_SUBST([LLVM_CFLAGS], ["-isystem $($LLVM_CONFIG --includedir)"])
AC_SUBST([LLVM_LIBS], ["-L$($LLVM_CONFIG --libdir) $($LLVM_CONFIG --link-shared --libs)"])

PKG_CHECK_MODULES([SDL], [sdl2 >= 2.0.18 SDL2_image])
PKG_CHECK_MODULES([CLI], [SDL2_ttf cgif imagequant])
PKG_CHECK_MODULES([CMOCKA], [cmocka])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
