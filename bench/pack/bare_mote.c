/* What the pack's `mote` has in place of the files that need SDL. */
#include "cli/commands/commands.h"
#include "cli/common/decoders.h"

const struct command *const commands[] = {&list_command, &dump_command, &bench_command,
                                          &gpu_command, NULL};

mote_decode_image *image_decoder(void)
{
    return NULL;
}

mote_decode_mesh *mesh_decoder(void)
{
    return NULL;
}
