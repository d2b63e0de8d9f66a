/* The handler of each method, by the file that has it. */
#pragma once

#include "cli/lsp/request.h"

/* lifecycle.c */
request_handler handle_initialize, handle_initialized, handle_shutdown, handle_configuration,
    handle_folders;
void add_search_path(struct editor_project *project, const char *path);

/* documents.c */
request_handler handle_open, handle_change, handle_close, handle_files_changed;

/* diagnostics.c */
request_handler publish_diagnostics, handle_code_action;

/* assistance.c */
request_handler handle_completion, handle_hover, handle_signature_help;

/* navigation.c */
request_handler handle_definition, handle_references, handle_highlight;

/* symbols.c */
request_handler handle_document_symbols, handle_workspace_symbols, handle_folding;

/* edits.c */
request_handler handle_prepare_rename, handle_rename, handle_formatting, handle_colours,
    handle_colour_presentation;
