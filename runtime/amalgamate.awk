# Prints all of libmote as one C file, in which only the mote_ functions are visible.
#
#     awk -f amalgamate.awk SOURCE-FOLDER VERSION PREAMBLE SOURCE...
#
# The headers come first, once each, and then the sources. A header that a source includes under an
# #if, or that has no `#pragma once`, is copied into that source instead: so the quads' code is
# there once for each width of vector. A source's macros end with it, and any of its private names
# that is already taken is changed by a macro.
#
# Declarations are found by the project's layout: those at file scope start in the first column.

function fail(message) {
    print "amalgamate.awk: " message | "cat >&2"
    exit 1
}

# Fills lines[path, N], and gives their number. Generated headers are in the current folder.
function read_file(path,    file, line, status) {
    if (path in line_count) return line_count[path]
    file = source_folder "/" path
    if ((status = (getline line <file)) < 0) status = (getline line <(file = path))
    if (status <= 0) fail("cannot read " path)
    do {
        if (line == "#pragma once") is_once[path] = 1
        else lines[path, ++line_count[path]] = line
    } while ((getline line <file) > 0)
    close(file)
    return line_count[path]
}

# ---- Names ---------------------------------------------------------------------------------------

function last_word(text) {
    sub(/[^A-Za-z0-9_]+$/, "", text)
    sub(/.*[^A-Za-z0-9_]/, "", text)
    return text
}

# Notes a name that has no meaning outside its header or source.
function declare(name, is_shared) {
    if (is_shared) is_taken[name] = 1
    else if (!(name in is_private)) is_private[private_names[++private_count] = name] = 1
}

function declare_enumerators(path, n, is_shared,    body, count, items, i) {
    for (body = lines[path, n]; body !~ /}[^\n]*;/; body = body "\n" lines[path, ++n]) continue
    gsub("/[*]([^*]|[*]+[^*/])*[*]+/", "", body)
    sub(/^[^{]*[{]/, "", body)
    sub(/}.*/, "", body)
    gsub(/[(][^)]*[)]/, "", body)
    count = split(body, items, ",")
    for (i = 1; i <= count; i++)
        if (match(items[i], /[A-Za-z_][A-Za-z0-9_]*/))
            declare(substr(items[i], RSTART, RLENGTH), is_shared)
}

# Notes the names of the declaration that starts at line n, and gives that line, made static.
function take_declaration(path, n, is_shared,    line, head, last, mark, name) {
    line = head = lines[path, n]
    for (last = n; head !~ /[[({=;]/; head = head " " lines[path, ++last]) continue
    match(head, /[[({=;]/)
    mark = substr(head, RSTART, 1)
    head = substr(head, 1, RSTART - 1)
    name = last_word(head)
    if (head ~ /^(typedef )?enum/ && mark == "{") declare_enumerators(path, n, is_shared)
    if (head == name || name == "enum" || name ~ /^mote_/) return line
    if (mark == "{" || head ~ /^typedef|(^| )static /) {
        declare(name, is_shared)
        return line
    }
    if (head ~ /^(struct|union) [a-z_0-9]+$/) return line
    is_taken[name] = 1
    sub(/^extern /, "", line)
    return "static " line
}

# vfloat.h makes these names by pasting, so no declaration spells them out.
function declare_vector_functions(line, is_shared) {
    while (match(line, /vf_[a-z_]+/)) {
        declare(substr(line, RSTART, RLENGTH), is_shared)
        line = substr(line, RSTART + RLENGTH)
    }
}

# ---- Files ---------------------------------------------------------------------------------------

function banner(path) {
    return "\n/* ==== " path " ==== */\n\n"
}

# Gives the text that stands for an #include. A shared header is printed at once instead.
function take_include(path, is_shared, is_in_place,    text) {
    if (path == "mote.h" || path in is_included) return ""
    read_file(path)
    if (!(path in is_once)) return banner(path) expand(path, is_shared, is_in_place)
    is_included[path] = 1
    if (is_in_place) return banner(path) expand(path, is_shared, 1)
    text = expand(path, 1, 0)
    if (!(path in is_printed)) printf "%s%s", banner(path), text
    is_printed[path] = 1
    return ""
}

function expand(path, is_shared, is_in_place,    count, n, line, words, depth, previous, text) {
    count = read_file(path)
    for (n = 1; n <= count; n++) {
        line = lines[path, n]
        if (line ~ /^#include "/) {
            split(line, words, "\"")
            text = text take_include(words[2], is_shared, is_in_place || depth > 0)
            continue
        }
        depth += (line ~ /^#if/) - (line ~ /^#endif/)
        if (line ~ /^#define / && !is_shared && split(line, words, /[ (]/))
            own_undefines = own_undefines "#undef " words[2] "\n"
        # A line that ends in a word or a star, and is no macro's name, is continued by the next.
        if (line ~ /^[A-Za-z]/ && line !~ /^[A-Z0-9_]+$/ && previous !~ /^[A-Za-z].* .*[a-z0-9_*]$/)
            line = take_declaration(path, n, is_shared)
        else if (line ~ /^} [a-z_0-9]+;$/) declare(last_word(line), is_shared)
        if (is_shared || is_in_place) declare_vector_functions(line, is_shared)
        previous = line
        text = text line "\n"
    }
    return text
}

# Fills texts[path] and names_of[path].
function read_source(path,    i) {
    split("", is_included)
    split("", is_private)
    own_undefines = ""
    private_count = 0
    texts[path] = expand(path, 0, 0)
    texts[path] = texts[path] own_undefines
    for (i = 1; i <= private_count; i++) names_of[path] = names_of[path] " " private_names[i]
}

function print_source(path,    suffix, count, names, i, ending) {
    suffix = path
    gsub(/^[a-z]+\/|\.c$/, "", suffix)
    gsub("/", "_", suffix)
    printf "%s", banner(path)
    count = split(names_of[path], names)
    for (i = 1; i <= count; i++) {
        if (names[i] in is_taken) {
            print "#define " names[i] " " names[i] "_of_" suffix
            ending = ending "#undef " names[i] "\n"
        }
        is_taken[names[i]] = 1
    }
    printf "%s%s", texts[path], ending
}

BEGIN {
    source_folder = ARGV[1]
    print "/* libmote " ARGV[2] " in one file of C11, made by `make amalgamation`. */"
    printf "\n%s\n#include \"mote.h\"\n", expand(ARGV[3], 1, 0)
    for (argument = 4; argument < ARGC; argument++) read_source(ARGV[argument])
    for (argument = 4; argument < ARGC; argument++) print_source(ARGV[argument])
}
