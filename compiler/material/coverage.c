#include "compiler/material/coverage.h"

#include "compiler/material/schema.h"

/* Pixels with this much alpha write depth. With less, seams show where particles overlap. */
static const float SOLID_ALPHA = 0.95F;

const struct item *find_coverage_line(struct diagnostics *diagnostics, const struct item *block,
                                      const char *name)
{
    const bool demoted = diagnostics->demotes;
    diagnostics->demotes = true;
    const struct item *found = NULL;
    for (uint32_t i = 0; i < block->items.count; i++) {
        const struct item *line = block->items.items[i];
        if (!is_line_of(line, name))
            continue;
        struct line_values values = {.diagnostics = diagnostics, .line = line};
        const bool is_on = values_accept(&values, "msaa_only") || values_switch(&values);
        if (values_finish(&values))
            found = is_on ? line : NULL;
    }
    diagnostics->demotes = demoted;
    return found;
}

/* Makes the blend fade out as alpha falls. False if no pair of factors does that for this one. */
static bool fade_by_alpha(mote_blend *blend)
{
    const bool replaces =
        blend->source == MOTE_FACTOR_ONE && blend->destination == MOTE_FACTOR_ZERO;
    const bool keeps_background = blend->destination == MOTE_FACTOR_ONE ||
                                  blend->destination == MOTE_FACTOR_ONE_MINUS_SRC_ALPHA;
    if (blend->op != MOTE_BLEND_ADD)
        return false;
    if (replaces)
        blend->destination = MOTE_FACTOR_ONE_MINUS_SRC_ALPHA;
    if (replaces || (blend->source == MOTE_FACTOR_ONE && blend->destination == MOTE_FACTOR_ONE))
        blend->source = MOTE_FACTOR_SRC_ALPHA;
    return blend->source == MOTE_FACTOR_SRC_ALPHA && (replaces || keeps_background);
}

static struct render_pass with_alpha_test(struct render_pass pass, mote_compare test,
                                          float reference)
{
    pass.state.alpha_test = test;
    pass.state.alpha_reference = reference;
    return pass;
}

void add_pass_with_coverage(struct compilation *compilation, struct material *material,
                            struct render_pass pass, const struct item *line)
{
    if (!line) {
        PUSH(compilation->arena, material->passes, pass);
        return;
    }
    const bool has_own_test = pass.state.alpha_test != MOTE_COMPARE_ALWAYS;
    const bool fades = fade_by_alpha(&pass.state.colour_blend);
    if (fades) {
        fade_by_alpha(&pass.state.alpha_blend);
        pass.force_sorting = true;
    }
    report(compilation->diagnostics, line->name.where, NOTE_APPROXIMATED, line->name.text,
           fades ? "alpha blending" : "an alpha test");
    hint(compilation->diagnostics,
         fades ? "if edges show where particles overlap, write 'sorted true' in the system"
               : "this blend cannot fade with alpha, so edges are hard");

    if (!has_own_test && !fades) {
        pass = with_alpha_test(pass, MOTE_COMPARE_GREATER_EQUAL, 0.5F);
    } else if (!has_own_test && pass.state.depth_check && pass.state.depth_write) {
        /* What can be seen through comes second, and writes no depth. */
        PUSH(compilation->arena, material->passes,
             with_alpha_test(pass, MOTE_COMPARE_GREATER_EQUAL, SOLID_ALPHA));
        pass = with_alpha_test(pass, MOTE_COMPARE_LESS, SOLID_ALPHA);
        pass.state.depth_write = false;
    }
    PUSH(compilation->arena, material->passes, pass);
}
