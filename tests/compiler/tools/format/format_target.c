#include "tests/compiler/tools/format/format_target.h"

#include "compiler/tools/format/format.h"
#include "grammar/source.h"

struct trial {
    struct arena arena;
    const uint8_t *bytes;
    size_t size;
    const char *fault;
};

static bool is_ascii_ink(char c)
{
    return c > ' ' && c < 0x7f;
}

/* Looks without the scanner, so that a comment which the scanner failed to list would show. */
static bool have_same_ink(const char *a, const char *a_end, const char *b, const char *b_end)
{
    for (;; a++, b++) {
        while (a < a_end && !is_ascii_ink(*a))
            a++;
        while (b < b_end && !is_ascii_ink(*b))
            b++;
        if (a == a_end || b == b_end || *a != *b)
            return a == a_end && b == b_end;
    }
}

static bool keeps_ink(struct trial *trial, const struct formatted *result)
{
    const struct source *before = source_create(&trial->arena, "", trial->bytes, trial->size);
    const struct source *after =
        source_create(&trial->arena, "", (const uint8_t *)result->bytes, result->size);
    return have_same_ink(before->text, before->text + before->size, after->text,
                         after->text + after->size);
}

static const char *find_fault(struct trial *trial)
{
    const struct formatted once =
        format_script(&trial->arena, "a.particle", trial->bytes, trial->size);
    if (!once.bytes)
        return once.errors.count > 0 ? NULL : "it refused without a reason";
    if (!keeps_ink(trial, &once))
        return "it changed more than white space";
    const struct formatted twice =
        format_script(&trial->arena, "a.particle", (const uint8_t *)once.bytes, once.size);
    if (!twice.bytes || twice.size != once.size || memcmp(twice.bytes, once.bytes, once.size) != 0)
        return "a second run changed it";
    return NULL;
}

static void run_trial(void *context)
{
    struct trial *trial = context;
    trial->fault = find_fault(trial);
}

const char *fuzz_format(const uint8_t *bytes, size_t size)
{
    struct trial trial = {.bytes = bytes, .size = size, .fault = "it ran out of memory"};
    arena_try(&trial.arena, run_trial, &trial);
    arena_free(&trial.arena);
    return trial.fault;
}
