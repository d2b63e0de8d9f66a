#include "tests/support/gpu.h"

#include "runtime/gl/compute/gpu.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static mote_device *devices[DEVICE_AWKWARD + 1];

static void print_report(void *context, const char *message)
{
    (void)context;
    fprintf(stderr, "the device reports: %s\n", message);
}

char *roughen_shader(const char *source)
{
    static const char rough[] =
        "float roughened(float guess) {\n"
        "    uint bits = floatBitsToUint(guess);\n"
        "    bool has_room = exponent_of(bits) - 2u < 252u;\n"
        "    return has_room ? uintBitsToFloat(bits + (bits & 4u) - 2u) : guess;\n"
        "}\n";
    const char *start = strstr(source, "float guess_quotient(");
    const char *quotient = start ? strstr(start, "quotient;") : NULL;
    const char *root = quotient ? strstr(quotient, "root;") : NULL;
    char *text = malloc(strlen(source) + 2 * sizeof rough);
    if (!root || !text) {
        fputs("a shader's guesses cannot be roughened\n", stderr);
        abort();
    }
    const char *after_quotient = quotient + strlen("quotient");
    sprintf(text, "%.*s%s%.*sroughened(quotient)%.*sroughened(root)%s", (int)(start - source),
            source, rough, (int)(quotient - start), start, (int)(root - after_quotient),
            after_quotient, root + strlen("root"));
    return text;
}

static void APIENTRY give_rough_source(GLuint shader, GLsizei count, const GLchar *const *texts,
                                       const GLint *lengths)
{
    char *text = roughen_shader(texts[0]);
    HEADLESS_GL(ShaderSource)(shader, count, (const char *const[]){text}, lengths);
    free(text);
}

static void *find_rough_function(const char *name)
{
    __typeof__(glShaderSource) *const rough = give_rough_source;
    void *address = headless_device_desc().get_proc_address(name);
    if (strcmp(name, "glShaderSource") == 0)
        memcpy((void *)&address, (const void *)&rough, sizeof address);
    return address;
}

mote_device_desc test_device_desc(enum device_kind kind)
{
    const char *problem = headless_open();
    if (problem) {
        fprintf(stderr, "these tests need OpenGL 4.3, but %s\n", problem);
        exit(EXIT_FAILURE);
    }
    mote_device_desc desc = headless_device_desc();
    desc.report_error = print_report;
    if (kind == DEVICE_AWKWARD)
        desc.get_proc_address = find_rough_function;
    desc.page_size = kind == DEVICE_AWKWARD ? 20000 : 0;
    return desc;
}

static void destroy_devices(void)
{
    for (size_t i = 0; i <= DEVICE_AWKWARD; i++) {
        mote_device_destroy(devices[i]);
        devices[i] = NULL;
    }
}

mote_device *test_device(enum device_kind kind)
{
    if (devices[kind])
        return devices[kind];
    const mote_device_desc desc = test_device_desc(kind);
    devices[kind] = mote_gl_create_device(&desc);
    const char *problem =
        devices[kind] ? mote_device_get_info(devices[kind])->problem : "memory ran out";
    if (problem || atexit(destroy_devices) != 0) {
        fprintf(stderr, "there is no device to test: %s\n", problem ? problem : "atexit failed");
        exit(EXIT_FAILURE);
    }
    if (kind == DEVICE_AWKWARD)
        ((struct gpu_device *)devices[kind])->info.loop_limit = 0;
    return devices[kind];
}

/* Null for no buffer. */
static void *read_buffer(GLuint name, size_t size)
{
    if (!name)
        return NULL;
    void *bytes = calloc(size + 1, 1);
    if (!bytes)
        abort();
    HEADLESS_GL(BindBuffer)(GL_COPY_READ_BUFFER, name);
    HEADLESS_GL(GetBufferSubData)(GL_COPY_READ_BUFFER, 0, (GLsizeiptr)size, bytes);
    HEADLESS_GL(BindBuffer)(GL_COPY_READ_BUFFER, 0);
    return bytes;
}

struct fetched_batch fetch_batch(const mote_batch *batch)
{
    struct fetched_batch fetched = {.batch = *batch};
    const mote_batch_buffers *buffers = batch->buffers;
    if (!buffers)
        return fetched;
    uint32_t *command = read_buffer(buffers->command, 5 * sizeof *command);
    if (!command || command[0] != (batch->mesh ? batch->mesh->index_count : 4) ||
        command[1] > batch->count || command[2] || command[3] || command[4]) {
        fputs("a batch's command is wrong\n", stderr);
        abort();
    }
    const size_t count = command[1], extras = batch->shader ? batch->shader->extra_count : 0;
    free(command);
    mote_batch *own = &fetched.batch;
    own->buffers = NULL;
    own->count = count;
    own->instances = fetched.arrays[0] =
        read_buffer(buffers->instances, count * sizeof(mote_instance));
    fetched.arrays[1] = read_buffer(buffers->headings, count * sizeof(mote_heading));
    own->strip = fetched.arrays[2] = read_buffer(buffers->strip, count * sizeof(mote_strip_point));
    own->extras = fetched.arrays[3] = read_buffer(buffers->extras, count * extras * sizeof(float));
    if (has_orientations(batch->billboard->shape))
        own->orientations = fetched.arrays[1];
    else
        own->headings = fetched.arrays[1];
    return fetched;
}

void free_fetched(struct fetched_batch *fetched)
{
    for (size_t i = 0; i < sizeof fetched->arrays / sizeof *fetched->arrays; i++)
        free(fetched->arrays[i]);
    *fetched = (struct fetched_batch){0};
}
