#include "tests/compatibility/installed.h"

#include <stdlib.h>

int install(void **state)
{
    char root[PATH_MAX];
    assert_true(make_temporary_folder(root, "mote root"));
    setenv("MOTE_ROOT", root, 1);
    scratch_enter(state);
    /* libtool cannot install in a path that has a space, so it is given another name for it. */
    assert_exit(run_shell("cd \"$MOTE_ROOT\" && "
                          "MAKEFLAGS= make -s -C \"$MOTE_BUILD\" install DESTDIR=/proc/$$/cwd && "
                          "\"$MOTE_SOURCE/tests/compatibility/installed_environment\" "
                          "\"$MOTE_ROOT\" >environment"),
                0);
    scratch_leave(state);
    return desktop_start(state);
}

int uninstall(void **state)
{
    scratch_enter(state);
    assert_exit(run_shell("rm -r \"$MOTE_ROOT\""), 0);
    scratch_leave(state);
    return desktop_stop(state);
}
