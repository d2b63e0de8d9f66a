# mote_add_effects runs this after `mote compile`, with `stem` set to the outputs' common path.

# The header is replaced only when it differs, so most edits of a script compile no C.
file(COPY_FILE "${stem}.h.new" "${stem}.h" ONLY_IF_DIFFERENT)

# make needs these characters escaped, but CMake would take the backslash for a folder's end.
file(READ "${stem}.d" rules)
string(REGEX REPLACE "\\\\([[*?])" "\\1" rules "${rules}")
file(WRITE "${stem}.d" "${rules}")
