# Prints the entries of mote(5) as the rows of a C table, for manual.c. An entry is a tagged
# paragraph, a row of a table, or a plain paragraph. What is bold in the page is put in backticks.

function without_escapes(text) {
    gsub(/\\-/, "-", text)
    gsub(/\\&/, "", text)
    gsub(/\\\(aq/, "'", text)
    gsub(/\\\(S2/, "^2", text)
    return text
}

function with_backticks(text,    result, is_bold, will_be_bold) {
    while (match(text, /\\f[BIRP]/)) {
        will_be_bold = substr(text, RSTART + 2, 1) == "B"
        result = result substr(text, 1, RSTART - 1) (will_be_bold != is_bold ? "`" : "")
        is_bold = will_be_bold
        text = substr(text, RSTART + RLENGTH)
    }
    return without_escapes(result text (is_bold ? "`" : ""))
}

# The arguments of a macro such as .BR, set in its fonts by turns.
function in_fonts(fonts, rest,    result, count, argument) {
    if (length(fonts) == 1)
        return "\\f" fonts rest
    while (match(rest, /"[^"]*"|[^ ]+/)) {
        argument = substr(rest, RSTART, RLENGTH)
        rest = substr(rest, RSTART + RLENGTH)
        gsub(/"/, "", argument)
        result = result "\\f" substr(fonts, count++ % 2 + 1, 1) argument
    }
    return result
}

function quoted(text) {
    gsub(/["?]/, "\\\\&", text)
    gsub(/\n/, "\\n", text)
    return "\"" text "\""
}

function end_entry() {
    if (tag != "" || body != "")
        print "{" quoted(section "/" subsection) ", " quoted(tag) ", " quoted(body) "},"
    tag = body = ""
}

function add_line(line) {
    if (awaits_tag)
        tag = tag (tag == "" ? "" : "\n") line
    else
        body = body (body == "" || body ~ /\n$/ ? "" : " ") line
    awaits_tag = 0
}

function add_row(line,    cells, count) {
    count = split(line, cells, "\t")
    tag = with_backticks((table_format ~ /^lb/ ? "\\fB" : "") cells[1])
    body = count > 1 ? with_backticks(cells[count]) : ""
    end_entry()
}

/^\.EX/, /^\.EE/ { next }
/^\.TS/ { end_entry(); getline table_format; next }
/^\.TE/ { table_format = ""; next }
table_format { add_row($0); next }
/^\.SH/ { end_entry(); section = substr($0, 5); subsection = ""; next }
/^\.SS/ { end_entry(); subsection = substr($0, 5); next }
/^\.TP/ { end_entry(); awaits_tag = 1; next }
/^\.TQ/ { awaits_tag = 1; next }
/^\.IP$/ { body = body "\n\n"; next }
/^\.(PP|IP)/ { end_entry(); next }
/^\.[BIR][BIR]? / { add_line(with_backticks(in_fonts(substr($1, 2), substr($0, length($1) + 2)))); next }
/^[.'@]/ { next }
{ add_line(with_backticks($0)) }
END { end_entry() }
