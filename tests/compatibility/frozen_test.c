/* All that is public must be in a frozen file, so that a change to it fails a test. What is added
 * after a release goes in a folder for the next, beside 0.2/. installed_hosts_test runs those
 * files. */
#include "mote_compiler.h"
#include "tests/support/support.h"

#include <string.h>

#define FROZEN "\"$MOTE_SOURCE/tests/compatibility\""

/* From headers without comments, this prints the start of the promise that each name needs. */
static const char list_promises[] =
    "BEGIN { RS = \";\" }\n"
    "{ gsub(/[ \\n]+/, \" \") }\n"
    "/enum[a-z_ ]* [{]/ {\n"
    "    for (; match($0, /MOTE_[A-Z0-9_]+/); $0 = substr($0, RSTART + RLENGTH))\n"
    "        print \"PROMISE(\" substr($0, RSTART, RLENGTH) \" ==\"\n"
    "}\n"
    "match($0, /EXPORTED [^(]*/) {\n"
    "    count = split(substr($0, RSTART, RLENGTH), words, /[ *]/)\n"
    "    print \"FUNCTION(\" words[count] \",\"\n"
    "}\n"
    "/^ ?[}]/ { type = \"\" }\n"
    "match($0, /struct mote_[a-z_]+ [{]/) { type = substr($0, RSTART + 7, RLENGTH - 9) }\n"
    "type {\n"
    "    gsub(/[)][(].*|\\[[0-9]+\\]/, \"\")\n"
    "    for (i = split($0, members, \",\"); i > 0; i--) {\n"
    "        count = split(members[i], words, /[ *]/)\n"
    "        if (words[count] != \"spare\") print \"MEMBER(\" type \", \" words[count] \",\"\n"
    "    }\n"
    "}\n";

static void each_function_member_and_value_is_promised(void **state)
{
    (void)state;
    scratch_write("list.awk", list_promises);
    const char *promised = run_shell("cat " FROZEN "/promises.c " FROZEN "/*/promises.c").out;
    const char *wanted =
        run_shell("cd \"$MOTE_SOURCE/include\" && printf '#include \"%%s\"\\n' *.h | "
                  "$MOTE_CC -E -P -DMOTE_API=EXPORTED -I. -x c - | "
                  "awk -f \"$OLDPWD/list.awk\"")
            .out;
    assert_contains(wanted, "PROMISE(MOTE_MAX_UNITS ==\n");
    assert_contains(wanted, "MEMBER(mote_files, read,\n");
    assert_contains(wanted, "FUNCTION(mote_world_get,\n");
    for (const char *end; (end = strchr(wanted, '\n')); wanted = end + 1) {
        const char *promise = scratch_format("%.*s", (int)(end - wanted), wanted);
        if (!strstr(promised, promise))
            fail_msg("no promises.c has %s ...)", promise);
    }
}

/* Whether a line between `start` and `end` begins with that word. */
static bool has_line(const char *start, const char *end, const char *word)
{
    const char *line = strstr(start, scratch_format("    %s ", word));
    return line && line < end;
}

static void assert_settings_are_frozen(const char *script, const mote_type_help *type)
{
    const char *start = script, *end = script + strlen(script);
    if (!type->is_abstract) {
        const char *kind = type->is_emitter ? "emitter" : "affector";
        const char *heading = scratch_format("%s %s\n", kind, type->name);
        assert_contains(script, heading);
        start = strstr(script, heading);
        end = strchr(start, '}');
    }
    for (size_t i = 0; i < type->setting_count; i++) {
        const mote_setting_help *setting = type->settings[i];
        if (strcmp(setting->declared_by, type->name) == 0 && !has_line(start, end, setting->name))
            fail_msg("no stock_types.particle has the %s of %s", setting->name, type->name);
    }
}

static void each_stock_type_and_setting_is_in_a_frozen_script(void **state)
{
    (void)state;
    /* The newest comes first, and must have all of a type that has gained a setting. */
    const char *script = run_shell("cd " FROZEN " && cat $(ls -r */stock_types.particle)").out;
    mote_library *library = mote_library_create(NULL);
    size_t count = 0;
    for (const mote_type_help *type; (type = mote_library_type(library, count)); count++)
        assert_settings_are_frozen(script, type);
    assert_true(count > 50);
    mote_library_destroy(library);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(each_function_member_and_value_is_promised),
        SCRATCH_TEST(each_stock_type_and_setting_is_in_a_frozen_script),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
