# shellcheck shell=sh
# For test scripts that print TAP. Sourcing this enters a scratch folder, which goes at the end.

scratch=$(mktemp -d) || exit
trap 'rm -rf "$scratch"' EXIT
trap 'exit 1' HUP INT TERM
cd "$scratch" || exit

failures=0

# check WHAT COMMAND...: shows the command's output if it fails, and always what it writes to 3.
check() {
    what=$1
    shift
    if "$@" 3>&1 >log 2>&1; then
        echo "ok - $what"
    else
        echo "not ok - $what"
        sed 's/^/# /; 40q' log
        failures=$((failures + 1))
    fi
}

finish() {
    exit $((failures > 0))
}
