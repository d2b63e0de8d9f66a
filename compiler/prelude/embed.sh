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
