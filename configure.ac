AC_PREREQ([2.69])
AC_INIT([Mote], m4_esyscmd_s([sed -n 's/^#define MOTE_VERSION "\(.*\)"/\1/p' include/mote.h]), [],
        [mote])
AC_CONFIG_SRCDIR([include/mote.h])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIRS([m4])

dnl emconfigure names the compiler, and not the host.
AS_CASE([$host_alias:$CC], [:*emcc], [host_alias=wasm32-unknown-emscripten cross_compiling=yes])

AM_INIT_AUTOMAKE([1.14 foreign subdir-objects tar-ustar -Wall -Wno-portability])
AM_SILENT_RULES([yes])

m4_ifndef([PKG_PREREQ], [m4_fatal([pkg-config is not installed; ./bootstrap installs it])])

dnl MOTE_MISSING(WHAT, DEBIAN-PACKAGES): all that is missing is reported at once, at the end.
missing=
AC_DEFUN([MOTE_MISSING], [missing="$missing
  $1 (on Debian: $2)"])

dnl ---- Tools ------------------------------------------------------------------------------------

AC_CANONICAL_HOST
AS_CASE([$host_os],
    dnl Otherwise GCC reaches each name through a section that the linker merges with a host's
    dnl for the same name, even once the name is local.
    [mingw*], [platform=windows PLATFORM_FLAGS=-mcmodel=small],
    [emscripten*], [platform=wasm PLATFORM_FLAGS=-msimd128 enable_shared=no
        dnl As emconfigure sets them, for when make runs this script again without it.
        : "${CC=emcc} ${LD=emcc} ${AR=emar} ${RANLIB=emranlib}"],
    [platform=posix THREAD_FLAGS=-pthread])
AC_SUBST([PLATFORM_FLAGS])
AC_SUBST([THREAD_FLAGS])

AC_PROG_CC
AM_PROG_AR

AS_IF([test "$platform" = wasm], [
    AC_CHECK_PROGS([NODE], [node nodejs])
    AS_IF([test -z "$NODE"], [MOTE_MISSING([Node.js], [nodejs])])], [
    AC_CHECK_TOOL([OBJCOPY], [objcopy])
    AS_IF([test -z "$OBJCOPY"], [MOTE_MISSING([objcopy], [binutils])])])

PKG_PROG_PKG_CONFIG
dnl In a cross build, this machine's own pkg-config must not look in its own folders.
AS_IF([test "$cross_compiling" = yes && test -n "$ac_pt_PKG_CONFIG"],
    [export PKG_CONFIG_LIBDIR="$PKG_CONFIG_LIBDIR"])

dnl libtool would compile each file twice to make both kinds of library. So it is asked for one
dnl kind, and Makefile.am makes the static libraries from the same objects.
AS_IF([test "$enable_static" = no], [with_static=no], [with_static=yes])
AS_IF([test "$enable_shared" = no], [enable_static=yes], [enable_static=no])
AS_IF([test "$platform" = posix], [: "${with_pic=yes}"])
LT_INIT
with_shared=$enable_shared
AS_IF([test "$with_shared$with_static" = nono],
    [AC_MSG_ERROR([--disable-static leaves nothing to install, as no shared library is built])])

dnl The shared libraries' version, by libtool's rules.
AC_SUBST([LIBRARY_CURRENT], [1])
AC_SUBST([LIBRARY_REVISION], [0])
AC_SUBST([LIBRARY_AGE], [1])

AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [make warnings errors])])
AS_IF([test "$enable_werror" = yes], [
    AC_SUBST([WERROR_FLAGS], [-Werror])
    AC_DEFINE([WARNINGS_ARE_ERRORS])])

AC_ARG_ENABLE([sanitizers],
    [AS_HELP_STRING([--enable-sanitizers@<:@=LIST@:>@],
        [build with -fsanitize=LIST, by default address,undefined])],
    [], [enable_sanitizers=no])
AS_IF([test "$enable_sanitizers" = yes], [enable_sanitizers=address,undefined])
AS_IF([test "$enable_sanitizers" != no], [
    AC_SUBST([SANITIZER_FLAGS],
        ["-fsanitize=$enable_sanitizers -fno-sanitize-recover=all -fno-omit-frame-pointer"])
    dnl libmote has none otherwise, and a sanitizer's reports need them.
    SANITIZER_FLAGS="$SANITIZER_FLAGS -fasynchronous-unwind-tables"
    AC_MSG_CHECKING([whether $CC has -fsanitize=$enable_sanitizers])
    plain_CFLAGS=$CFLAGS
    CFLAGS="$CFLAGS $SANITIZER_FLAGS"
    AC_LINK_IFELSE([AC_LANG_PROGRAM()], [AC_MSG_RESULT([yes])], [
        AC_MSG_RESULT([no])
        AC_MSG_ERROR([$CC cannot link with -fsanitize=$enable_sanitizers; see config.log])])
    CFLAGS=$plain_CFLAGS])

AC_ARG_VAR([PARSER_CFLAGS], [more C compiler flags for the generated parser])

dnl MOTE_TRY_FLAG(VARIABLE, FLAG, OTHER-FLAGS): substitutes the flag if the compiler has it.
AC_DEFUN([MOTE_TRY_FLAG], [
    AC_MSG_CHECKING([whether $CC has $2])
    plain_CFLAGS=$CFLAGS
    CFLAGS="$CFLAGS $2 $3"
    AC_COMPILE_IFELSE([AC_LANG_SOURCE([int x;])], [$1=$2 has_flag=yes], [has_flag=no])
    AC_MSG_RESULT([$has_flag])
    CFLAGS=$plain_CFLAGS
    AC_SUBST([$1])])

dnl For libmote: no padding before the targets of jumps. Only GCC has any.
MOTE_TRY_FLAG([SMALL_CFLAGS], [-falign-jumps=1], [-Werror])
dnl With -flto, GCC's partial link makes machine code only if it is asked to.
MOTE_TRY_FLAG([FINISH_LTO_FLAGS], [-flinker-output=nolto-rel], [-Wno-error])

dnl For libmote.so: no padding to pages, and direct calls between its own functions.
for flag in -Wl,-z,noseparate-code -Wl,-Bsymbolic-functions; do
    test "$platform $with_shared" = "posix yes" || break
    AC_MSG_CHECKING([whether the linker has $flag])
    plain_LDFLAGS=$LDFLAGS
    LDFLAGS="$LDFLAGS $flag"
    AC_LINK_IFELSE([AC_LANG_PROGRAM()],
        [SMALL_LINK_FLAGS="$SMALL_LINK_FLAGS $flag" has_flag=yes], [has_flag=no])
    AC_MSG_RESULT([$has_flag])
    LDFLAGS=$plain_LDFLAGS
done
AC_SUBST([SMALL_LINK_FLAGS])

dnl ---- libmote-compiler -------------------------------------------------------------------------

AC_ARG_WITH([llvm],
    [AS_HELP_STRING([--without-llvm], [make no machine code: run effects on the interpreter])],
    [], [with_llvm=yes])
AC_ARG_VAR([LLVM_CONFIG], [the llvm-config of the LLVM to use, from version 15 to 22])
AS_CASE([$with_llvm], [yes|no], [],
    [AC_MSG_ERROR([--with-llvm takes no value; set LLVM_CONFIG to choose an LLVM])])

dnl MOTE_TRY_LLVM(LLVM-CONFIG): sets llvm_version and the flags, or else llvm_problem.
AC_DEFUN([MOTE_TRY_LLVM], [
    llvm_problem=
    llvm_version=`"$1" --version 2>/dev/null`
    AS_CASE([$llvm_version],
        [''], [llvm_problem="cannot be run"],
        [1[[5-9]].*|2[[0-2]].*], [
            llvm_folder=`"$1" --libdir`
            LLVM_CFLAGS="-isystem `"$1" --includedir`"
            dnl Linked statically, LLVM clashes with the copy that Mesa loads.
            LLVM_LIBS="-L$llvm_folder `"$1" --link-shared --libs 2>&AS_MESSAGE_LOG_FD`"
            AS_CASE([$llvm_folder], [/usr/lib*], [],
                [LLVM_LIBS="$LLVM_LIBS -Wl,-rpath,$llvm_folder"])
            plain_CPPFLAGS=$CPPFLAGS plain_LIBS=$LIBS
            CPPFLAGS="$CPPFLAGS $LLVM_CFLAGS" LIBS="$LIBS $LLVM_LIBS"
            AC_LINK_IFELSE(
                [AC_LANG_PROGRAM([@%:@include <llvm-c/LLJIT.h>], [LLVMOrcCreateLLJITBuilder()])],
                [], [llvm_problem="lacks its headers or its shared library"])
            CPPFLAGS=$plain_CPPFLAGS LIBS=$plain_LIBS],
        [llvm_problem="is version $llvm_version"])])

AS_IF([test "$with_llvm" = yes], [
    AC_MSG_CHECKING([for LLVM 15 to 22])
    AS_IF([test -n "$LLVM_CONFIG"], [set x "$LLVM_CONFIG"], [
        set x
        for version in -19 '' -20 -21 -22 -18 -17 -16 -15; do
            set "$[]@" "llvm-config$version"
        done])
    shift
    for candidate; do
        MOTE_TRY_LLVM([$candidate])
        test -z "$llvm_problem" && break
    done
    AS_IF([test -z "$llvm_problem"], [
        LLVM_CONFIG=$candidate
        AC_MSG_RESULT([$llvm_version])], [
        AC_MSG_RESULT([no])
        MOTE_MISSING([LLVM 15 to 22${LLVM_CONFIG:+, as $LLVM_CONFIG $llvm_problem}],
                     [llvm-19-dev])])])
AC_SUBST([LLVM_CFLAGS])
AC_SUBST([LLVM_LIBS])

dnl MOTE_WANTED(PART, WHAT, DEBIAN-PACKAGES): a build without LLVM needs no more than the runtime
dnl does, so it leaves out a part that lacks something.
AC_DEFUN([MOTE_WANTED], [AS_IF([test "$with_llvm" = yes], [MOTE_MISSING([$2], [$3])],
    [AC_MSG_WARN([the $1 is left out, as it needs $2 (on Debian: $3)])
     with_$1=no])])

with_compiler=yes
AC_PATH_PROG([FLEX], [flex])
AS_IF([test -z "$FLEX"], [MOTE_WANTED([compiler], [flex], [flex])])
AC_PATH_PROG([BISON], [bison])
AS_CASE([`"$BISON" --version 2>/dev/null | sed 1q`], [''|*' '2.*|*' '3.[[0-5]]|*' '3.[[0-5]].*],
    [MOTE_WANTED([compiler], [bison 3.6 or later], [bison])])

dnl ---- The other libraries, the program and the tests -------------------------------------------

dnl libmote-gl links no OpenGL library: its host gives it the functions.
AC_CHECK_HEADER([GL/glext.h], [with_gl=yes], [with_gl=no], [@%:@include <GL/gl.h>])

AC_ARG_WITH([sdl],
    [AS_HELP_STRING([--without-sdl], [leave out libmote-sdl and the mote program])],
    [], [with_sdl=yes])
AS_IF([test "$with_sdl" != no], [
    with_sdl=yes
    PKG_CHECK_MODULES([SDL], [sdl2 >= 2.0.18 SDL2_image libpng libjpeg], [],
        [MOTE_MISSING([SDL 2.0.18 or later, SDL2_image, libpng and libjpeg],
                      [libsdl2-dev libsdl2-image-dev libpng-dev libjpeg-dev])])
    AS_IF([test "$with_gl" = no], [MOTE_MISSING([the OpenGL headers], [libgl-dev])])])

dnl The mesh decoder serves only the compiler, and is left out with it.
AC_ARG_WITH([assimp],
    [AS_HELP_STRING([--without-assimp], [leave out libmote-assimp; mote then reads no mesh files])],
    [], [with_assimp=check])
AS_IF([test "$with_compiler" = no], [with_assimp=no])
AS_IF([test "$with_assimp" != no], [
    PKG_CHECK_MODULES([ASSIMP], [assimp >= 5.1 jansson],
        [with_assimp=yes ASSIMP_CFLAGS="$ASSIMP_CFLAGS -DWITH_ASSIMP"],
        [AS_IF([test "$with_assimp" = check],
            [AC_MSG_WARN([mote reads no mesh files without libassimp-dev (5.1 or later) and libjansson-dev])],
            [MOTE_MISSING([Assimp 5.1 or later, with Jansson], [libassimp-dev libjansson-dev])])
         with_assimp=no])])

with_program=no with_tests=no
AS_IF([test "$with_compiler$with_sdl" = yesyes], [
    with_program=yes
    PKG_CHECK_MODULES([CLI], [SDL2_ttf >= 2.0.18 fontconfig cgif >= 0.2.0 imagequant], [],
        [MOTE_WANTED([program], [SDL2_ttf 2.0.18, fontconfig, cgif 0.2 and libimagequant],
                     [libsdl2-ttf-dev libfontconfig-dev libcgif-dev libimagequant-dev])])
    PKG_CHECK_MODULES([JANSSON], [jansson >= 2.14], [],
        [MOTE_WANTED([program], [Jansson 2.14 or later], [libjansson-dev])])
    dnl The program loads libEGL itself, and only for --gpu.
    AC_CHECK_HEADER([EGL/eglext.h], [], [MOTE_WANTED([program], [the EGL headers], [libegl-dev])],
        [@%:@include <EGL/egl.h>])])
AS_IF([test "$with_program" = yes && test "$cross_compiling" = no], [
    PKG_CHECK_MODULES([CMOCKA], [cmocka],
        [AC_CHECK_HEADER([gif_lib.h], [with_tests=$with_assimp])], [:])])

AM_CONDITIONAL([FOR_WINDOWS], [test "$platform" = windows])
AM_CONDITIONAL([FOR_WASM], [test "$platform" = wasm])
AM_CONDITIONAL([CROSS_COMPILING], [test "$cross_compiling" = yes])
AM_CONDITIONAL([WITH_SHARED], [test "$with_shared" = yes])
AM_CONDITIONAL([WITH_STATIC], [test "$with_static" = yes])
AM_CONDITIONAL([WITH_LLVM], [test "$with_llvm" = yes])
AM_CONDITIONAL([WITH_COMPILER], [test "$with_compiler" = yes])
AM_CONDITIONAL([WITH_GL], [test "$with_gl" = yes])
AM_CONDITIONAL([WITH_SDL], [test "$with_sdl" = yes])
AM_CONDITIONAL([WITH_ASSIMP], [test "$with_assimp" = yes])
AM_CONDITIONAL([WITH_PROGRAM], [test "$with_program" = yes])
AM_CONDITIONAL([WITH_TESTS], [test "$with_tests" = yes])
AC_SUBST([with_llvm])
AC_SUBST([with_tests])

AS_IF([test -n "$missing"], [AC_MSG_ERROR([these are missing:$missing
./bootstrap installs them. libmote alone needs no library: --without-llvm --without-sdl.])])

dnl ---- The packages for pkg-config and CMake ----------------------------------------------------

AS_IF([test "$with_compiler" = yes], [AS_VAR_APPEND([BUILT_COMPONENTS], [" compiler"])])
AS_IF([test "$with_gl" = yes], [AS_VAR_APPEND([BUILT_COMPONENTS], [" gl"])])
AS_IF([test "$with_sdl" = yes], [AS_VAR_APPEND([BUILT_COMPONENTS], [" sdl"])])
AS_IF([test "$with_assimp" = yes], [AS_VAR_APPEND([BUILT_COMPONENTS], [" assimp"])])
AC_SUBST([BUILT_COMPONENTS])
AC_SUBST([platform])
AC_SUBST([with_shared])
AC_SUBST([with_static])

dnl In a .pc file these come before what only a static link needs. Where every link is static, they
dnl do not start a private field.
AS_IF([test "$with_shared" = yes], [PC_PRIVATE_LIBS="
Libs.private:" PC_PRIVATE_REQUIRES="
Requires.private:"])
AC_SUBST([PC_PRIVATE_LIBS])
AC_SUBST([PC_PRIVATE_REQUIRES])
AM_SUBST_NOTMAKE([PC_PRIVATE_LIBS])
AM_SUBST_NOTMAKE([PC_PRIVATE_REQUIRES])

dnl Outside the system's own folders, a host records where the libraries are, and each library looks
dnl for libmote beside itself.
full_libdir=`test "$prefix" = NONE && prefix=$ac_default_prefix
    test "$exec_prefix" = NONE && exec_prefix=$prefix
    eval "echo \"$libdir\""`
AS_CASE([$platform:$with_shared:$full_libdir], [*:/lib*|*:/usr/lib*], [],
    [posix:yes:*], [PC_RPATH='-Wl,-rpath,${libdir}' OWN_RPATH="-Wl,-rpath,'\$\$ORIGIN'"])
AC_SUBST([PC_RPATH])
AC_SUBST([OWN_RPATH])

AS_IF([test "$with_program$cross_compiling" = yesno], [PC_MOTE='${bindir}/mote'], [PC_MOTE=mote])
AC_SUBST([PC_MOTE])

AC_CONFIG_FILES([cmake/MoteConfig.cmake cmake/MoteConfigVersion.cmake])
AC_CONFIG_FILES([Makefile runtime/mote.pc compiler/mote-compiler.pc runtime/gl/mote-gl.pc
    runtime/sdl/mote-sdl.pc runtime/assimp/mote-assimp.pc])
AC_OUTPUT

AC_MSG_NOTICE([Mote $PACKAGE_VERSION for $host, to be installed in $prefix
  shared libraries  $with_shared
  static libraries  $with_static
  libmote-compiler  $with_compiler
  LLVM              ${llvm_version:-no}
  libmote-gl        $with_gl
  libmote-sdl       $with_sdl
  libmote-assimp    $with_assimp
  mote              $with_program
  tests             $with_tests
  sanitizers        $enable_sanitizers])
