/* A language server, which is given its input as it comes. */
#pragma once

#include <mote_compiler.h>

#include <stdio.h>

struct server_desc {
    FILE *output;
    mote_decode_image *decode_image; /* these two may be null */
    mote_decode_mesh *decode_mesh;
    const char *const *search_paths;
    size_t search_path_count;
};

enum server_phase {
    SERVER_STARTING,
    SERVER_RUNNING,
    SERVER_SHUT_DOWN,
    SERVER_EXITED,
    SERVER_EXITED_EARLY /* with no request to shut down */
};

/* Null if memory ran out. */
struct server *server_create(const struct server_desc *desc);
void server_destroy(struct server *server);

/* Answers each message that the bytes complete. They may end anywhere. */
enum server_phase server_receive(struct server *server, const char *bytes, size_t size);

/* Publishes the diagnostics of what has changed. Call it when no input is waiting, so that a burst
 * of typing is checked only once. */
void server_settle(struct server *server);
