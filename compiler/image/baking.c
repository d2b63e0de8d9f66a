#include "compiler/image/baking.h"

#include "base/hash.h"
#include "runtime/program/version.h"

/* A row is computed in spans, so that one costly row cannot run far past the limit. */
enum { SPAN = 8 * MAX_LANES };

/* Not black, so that a mesh which is shaped by an image keeps its area. */
enum { GREY = 0x80 };

enum { LEAST_SAMPLES = 256, PLACES_PER_SAMPLE = 1024, MAX_SAMPLED_OPERATIONS = 1 << 26 };

/* What machine code costs, in operations of the interpreter: to start LLVM, and for each
 * instruction that is compiled. */
enum { COST_OF_STARTING_LLVM = 200000000, COST_OF_COMPILING_ONE = 400000 };

struct baker {
    struct version caller;
    const scalar *tables[TABLE_FIRST_IMAGE + MAX_SAMPLED_IMAGES];
    scalar outputs[(MAX_BLOCK_VALUES + 1) * SPAN];
    uint32_t value_count;
    uint64_t operations;
};

uint64_t hash_block(uint64_t hash, const struct lowered_block *block)
{
    hash = ir_hash(hash, block->kernel);
    for (uint32_t i = 0; i < block->image_count; i++)
        hash = hash_number(hash, block->images[i]->key);
    return hash;
}

static void compute_span(struct baker *baker, uint32_t column, uint32_t row, uint32_t count)
{
    struct kernel_call call = {.count = count,
                               .arguments = {[ARGUMENT_ROW] = {row}, [ARGUMENT_COLUMN] = {column}},
                               .outputs = {baker->outputs, SPAN},
                               .tables = baker->tables,
                               .version = &baker->caller};
    baker->caller.kernels[0](&call);
    for (size_t i = 0; i < count; i++)
        baker->operations += (uint64_t)baker->outputs[(size_t)baker->value_count * SPAN + i].real;
}

static uint32_t place_along(uint32_t side, uint32_t share)
{
    return (uint32_t)((uint64_t)side * share >> 32);
}

/* What filling the grid would take, judging by places from all over it. Costly ones are quick to
 * judge too, since fewer of those are tried. */
static uint64_t estimate_operations(struct baker *baker, struct baked_grid grid)
{
    /* Steps of 1 / p and 1 / p^2, where p is the plastic number, cover a square evenly. */
    const uint32_t step_across = 0xc13fa9a9, step_down = 0x91e10da6;
    const uint64_t places = (uint64_t)grid.width * grid.height;
    const uint64_t wanted = LEAST_SAMPLES + places / PLACES_PER_SAMPLE;
    uint32_t samples = 0;
    baker->operations = 0;
    do {
        samples++;
        compute_span(baker, place_along(grid.width, samples * step_across),
                     place_along(grid.height, samples * step_down), 1);
    } while (samples < wanted && baker->operations < MAX_SAMPLED_OPERATIONS);
    return baker->operations / samples * places;
}

/* Gives the operations that it took. It stops, with the grid unfinished, once they pass `most`. */
static uint64_t fill_grid(struct baker *baker, struct baked_grid grid, uint64_t most)
{
    scalar *next = grid.values;
    baker->operations = 0;
    for (uint32_t row = 0; row < grid.height; row++) {
        for (uint32_t column = 0; column < grid.width; column += SPAN) {
            const uint32_t count = grid.width - column < SPAN ? grid.width - column : SPAN;
            compute_span(baker, column, row, count);
            for (size_t k = 0; k < baker->value_count; k++)
                for (size_t i = 0; i < count; i++)
                    next[i * baker->value_count + k] = baker->outputs[k * SPAN + i];
            next += (size_t)count * baker->value_count;
            if (baker->operations > most)
                return baker->operations;
        }
    }
    return baker->operations;
}

static bool compile_block(struct compilation *compilation, const struct backend *backend,
                          const struct lowered_block *block, struct location where,
                          struct stored_asset *stored)
{
    const char *error;
    stored->code = backend->compile(backend, compilation->arena, &block->kernel, 1, &error);
    if (stored->code)
        return true;
    report(compilation->diagnostics, where, ERROR_BACK_END, error);
    hint(compilation->diagnostics,
         "a block is run as its system is compiled; an image or mesh file needs no code");
    return false;
}

/* A costly block is done sooner by waiting for machine code. Without that, it is interpreted. */
static void change_tier(struct compilation *compilation, const struct lowered_block *block,
                        uint64_t operations, struct stored_asset *stored)
{
    const struct backend *fast = compilation->assets->backend->fast;
    if (!fast || operations < COST_OF_STARTING_LLVM +
                                  (uint64_t)block->kernel->code.count * COST_OF_COMPILING_ONE)
        return;
    const char *error;
    struct code *code = fast->compile(fast, compilation->arena, &block->kernel, 1, &error);
    if (!code)
        return;
    code_release(stored->code);
    stored->code = code;
}

/* The estimate refuses at once most of what is too costly, and the count catches the rest. */
bool bake_block(struct compilation *compilation, const struct lowered_block *block,
                struct baked_grid grid, enum asset_resource resource, struct expense work,
                struct stored_asset *stored)
{
    const struct backend *backend = compilation->assets->backend;
    if (!compile_block(compilation, backend->quick ? backend->quick : backend, block, work.where,
                       stored))
        return false;
    struct baker baker = {.caller.kernels = stored->code->kernels,
                          .value_count = block->value_count};
    for (uint32_t i = 0; i < block->image_count; i++)
        baker.tables[TABLE_FIRST_IMAGE + i] = image_table(block->images[i]);

    struct asset_budget *budget = &compilation->assets->budget;
    const uint64_t estimate = work.amount = estimate_operations(&baker, grid);
    if (!can_afford(compilation, resource, work))
        return false;
    if (resource == IMAGE_OPERATIONS && compilation->assets->skips_pixels) {
        memset(grid.values, GREY, (size_t)grid.width * grid.height * sizeof(scalar));
        stored->operations = estimate;
        return true;
    }
    change_tier(compilation, block, estimate, stored);
    baker.caller.kernels = stored->code->kernels;
    const uint64_t left = budget_left(budget, resource);
    work.amount = fill_grid(&baker, grid, left);
    work.is_partial = work.amount > left;
    if (!can_afford(compilation, resource, work)) {
        budget_exhaust(budget, resource);
        return false;
    }
    stored->operations = work.amount > estimate ? work.amount : estimate;
    return true;
}
