/* Finishes the line at the cursor, so that the compiler can be asked about that place.
 *
 * A marker is put in at the cursor, and the parser is tried on ways in which the line could go on.
 */
#pragma once

#include "compiler/tools/analysis/editor_project.h"

/* It can be part of any name, and no script has it. */
#define PROBE_MARKER "zqCursor"

/* Whether a parse has kept what is wanted at the offset. The index has the parser's offers. */
typedef bool probe_test(const struct script *script, const struct name_index *index,
                        uint32_t offset);

/* Analyses the document with the first ending that passes the test. Its text is unchanged before
 * the offset. Null if no ending passes, as in a comment. */
const struct analysis *analyse_probe(struct editor_project *project,
                                     const struct document *document, uint32_t offset,
                                     probe_test *test, bool only_loads);

/* The fullest analysis, or if that has lost the word at the offset to a syntax error, one in which
 * the word's line ends with it. The document must have been readable. */
const struct analysis *analysis_with_word(struct editor_project *project, struct document *document,
                                          uint32_t offset);
