#!/bin/sh
# Prints prelude.c for the scripts named as arguments.
set -eu

echo '#include "compiler/prelude/prelude.h"'
echo 'const struct prelude_file prelude_files[] = {'
for script; do
    echo "{\"<prelude>/$(basename "$script")\", (const unsigned char[]){"
    od -An -v -tu1 "$script" | sed 's/[0-9][0-9]*/&,/g'
    echo "0}, $(wc -c <"$script")},"
done
echo '};'
echo "const size_t prelude_file_count = $#;"

# A definition starts at the margin, and its name is the last word before any punctuation.
echo 'const struct prelude_name prelude_names[] = {'
awk 'FNR == 1 { file = files++ }
    /^[a-z]/ { sub(/ *[(=:{\/].*/, ""); printf "{\"%s\", %d},\n", $NF, file }' "$@" | LC_ALL=C sort
echo '};'
echo 'const size_t prelude_name_count = sizeof prelude_names / sizeof *prelude_names;'
