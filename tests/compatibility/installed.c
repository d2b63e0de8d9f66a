#include "tests/compatibility/installed.h"

#include <stdlib.h>

int install(void **state)
{
    static char root[] = "/tmp/mote-root-XXXXXX";
    assert_non_null(mkdtemp(root));
    setenv("MOTE_ROOT", root, 1);
    scratch_enter(state);
    assert_exit(run_shell("MAKEFLAGS= make -s -C \"$MOTE_BUILD\" install DESTDIR=\"$MOTE_ROOT\" && "
                          "find \"$MOTE_ROOT\" -name '*.pc' | xargs sed -i \"s|=/|=$MOTE_ROOT/|\""),
                0);
    scratch_write(scratch_format("%s/environment", root),
                  "folder_of() { dirname \"$(find \"$MOTE_ROOT\" \"$@\")\"; }\n"
                  "export PKG_CONFIG_PATH=$(folder_of -name mote.pc) MAKEFLAGS=\n"
                  "export LD_LIBRARY_PATH=$(folder_of -name libmote.so)\n"
                  "export PATH=$(folder_of -name mote -type f -executable):$PATH\n");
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
