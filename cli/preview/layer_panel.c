#include "cli/preview/layer_panel.h"

#include "cli/preview/user_actions.h"

enum { LAYER_HEIGHT = 24, INDENT = 11, MOST_INDENTS = 5, ARROW_WIDTH = 14, TOGGLE_WIDTH = 21 };
enum { COUNT_WIDTH = 42, COST_WIDTH = 68, DROPPED_WIDTH = 58 };

/* Where a row is narrower than this, its name needs the room more than its cost does. */
enum { NARROWEST_WITH_COST = 300 };

struct columns {
    SDL_FRect name, count, cost, dropped, mute, solo;
};

static struct columns columns_of(SDL_FRect row)
{
    struct columns columns;
    const bool has_cost = row.w >= NARROWEST_WITH_COST;
    columns.solo = cut_right(&row, TOGGLE_WIDTH);
    columns.mute = cut_right(&row, TOGGLE_WIDTH);
    cut_right(&row, GAP);
    columns.dropped = cut_right(&row, DROPPED_WIDTH);
    columns.cost = cut_right(&row, has_cost ? COST_WIDTH : 0);
    columns.count = cut_right(&row, COUNT_WIDTH);
    columns.name = row;
    return columns;
}

/* ---- Figures --------------------------------------------------------------------------------- */

struct totals {
    double count, seconds, dropped_births, dropped_plays;
};

static struct totals add_up(const struct preview *preview, size_t first, size_t end)
{
    struct totals totals = {0};
    for (size_t i = first; i < end; i++) {
        const struct layer_figures *figures = &preview->profile.figures[i];
        totals.count +=
            (double)layer_count(&preview->layers.items[i], preview->player.scene.effects[0]);
        totals.seconds += figures->seconds;
        totals.dropped_births += (double)figures->dropped_births;
        totals.dropped_plays += (double)figures->dropped_plays;
    }
    return totals;
}

static void draw_dropped(struct ui *ui, SDL_FRect cell, struct totals totals)
{
    char births[FIGURE_SIZE], plays[FIGURE_SIZE], text[sizeof ui->tooltip];
    const double dropped = totals.dropped_births + totals.dropped_plays;
    format_short_count(text, dropped);
    ui_text(ui, cell, text,
            dropped > 0 ? STYLE(SMALL, WARNING, RIGHT) : STYLE(SMALL, QUIET, RIGHT));
    format_count(births, totals.dropped_births);
    format_count(plays, totals.dropped_plays);
    if (totals.dropped_plays > 0)
        snprintf(text, sizeof text, "%s births and %s plays had no room", births, plays);
    else
        snprintf(text, sizeof text, "%s births had no room in the quota", births);
    if (dropped > 0)
        ui_tooltip(ui, cell, text);
}

/* The bar behind the cost is its share of `all_seconds`. */
static void draw_figures(struct ui *ui, const struct columns *columns, struct totals totals,
                         double all_seconds)
{
    char text[FIGURE_SIZE];
    format_short_count(text, totals.count);
    ui_text(ui, columns->count, text,
            totals.count > 0 ? STYLE(SMALL, TEXT, RIGHT) : STYLE(SMALL, QUIET, RIGHT));
    draw_dropped(ui, columns->dropped, totals);
    if (columns->cost.w == 0)
        return;
    SDL_FRect cell = inset(columns->cost, 0, 4), bar = cell;
    const float length =
        all_seconds > 0 ? (cell.w - GAP) * (float)(totals.seconds / all_seconds) : 0;
    if (length >= 3)
        ui_fill(ui, cut_right(&bar, length), 2, COLOUR_SELECTED);
    cut_right(&cell, 3);
    format_duration(text, totals.seconds);
    ui_text(ui, cell, text, STYLE(SMALL, TEXT, RIGHT));
}

/* ---- Rows ------------------------------------------------------------------------------------ */

static bool draw_toggle(struct ui *ui, SDL_FRect cell, const char *letter, bool is_on,
                        SDL_Color colour)
{
    const SDL_FRect box = centred(cell, TOGGLE_WIDTH - 3, TOGGLE_WIDTH - 3);
    const struct interaction interaction = ui_interaction(ui, cell);
    ui_fill(ui, box, 4, is_on ? colour : interaction.is_hovered ? COLOUR_HOVERED : COLOUR_CONTROL);
    ui_text(ui, box, letter, is_on ? STYLE(SMALL, WELL, CENTRE) : STYLE(SMALL, QUIET, CENTRE));
    return interaction.was_clicked;
}

/* The buttons are for all the layers from `first` to `end`, and show the first one's state. */
static void draw_toggles(struct ui *ui, const struct columns *columns, struct layer *first,
                         const struct layer *end)
{
    const bool is_muted = first->is_muted, is_soloed = first->is_soloed, is_one = end == first + 1;
    const bool flips_mute = draw_toggle(ui, columns->mute, "M", is_muted, COLOUR_ACCENT);
    const bool flips_solo = draw_toggle(ui, columns->solo, "S", is_soloed, COLOUR_WARNING);
    ui_tooltip(ui, columns->mute,
               is_one ? "Mute: do not draw this layer" : "Mute this layer and those within it");
    ui_tooltip(ui, columns->solo,
               is_one ? "Solo: draw only such layers" : "Solo this layer and those within it");
    for (struct layer *layer = first; layer < end; layer++) {
        layer->is_muted = flips_mute ? !is_muted : layer->is_muted;
        layer->is_soloed = flips_solo ? !is_soloed : layer->is_soloed;
    }
}

static void draw_name(struct ui *ui, SDL_FRect cell, struct layer *layer, bool has_inner,
                      bool is_drawn)
{
    if (has_inner && ui_interaction(ui, cell).was_clicked)
        layer->is_folded = !layer->is_folded;
    cut_left(&cell, (float)SDL_min(layer->depth, MOST_INDENTS) * INDENT);
    const SDL_FRect arrow = cut_left(&cell, ARROW_WIDTH);
    if (has_inner)
        draw_icon(ui, layer->is_folded ? ICON_FOLDED : ICON_UNFOLDED, centre_of(arrow),
                  COLOUR_QUIET);
    const char *label = layer->name + layer->label_start;
    const SDL_Color colour = layer->is_played ? COLOUR_PLAYED : COLOUR_TEXT;
    ui_text(ui, cell, label,
            (struct text_style){FACE_TEXT, faded(colour, is_drawn ? 1 : 0.4F), ALIGN_LEFT});
    char tooltip[sizeof ui->tooltip];
    snprintf(tooltip, sizeof tooltip, "%.64s%s", layer->name,
             layer->is_played ? ", in all the copies played" : "");
    if (layer->is_played || ui_text_width(ui, FACE_TEXT, label) > cell.w)
        ui_tooltip(ui, cell, tooltip);
}

/* A folded row stands for all that is within it. Gives the index of the next row's layer. */
static size_t draw_row(struct preview *preview, SDL_FRect row, size_t index, double all_seconds)
{
    struct ui *ui = &preview->ui;
    struct layers *layers = &preview->layers;
    struct layer *layer = &layers->items[index];
    const size_t end = layers_end_of(layers, index), next = layer->is_folded ? end : index + 1;
    if (!ui_is_in_sight(ui, row))
        return next;
    if (ui_interaction(ui, row).is_hovered)
        ui_fill(ui, inset(row, -4, 0), ROUNDING, faded(COLOUR_CONTROL, 0.5F));
    const struct columns columns = columns_of(row);
    const bool takes_inner = layer->is_folded || layer->is_played || SDL_GetModState() & KMOD_SHIFT;
    draw_name(ui, columns.name, layer, end > index + 1,
              layer_is_drawn(layer, layers_have_solo(layers)));
    draw_figures(ui, &columns, add_up(preview, index, next), all_seconds);
    draw_toggles(ui, &columns, layer, &layers->items[takes_inner ? end : index + 1]);
    return next;
}

/* ---- The panel ------------------------------------------------------------------------------- */

static void draw_title(struct preview *preview, SDL_FRect area)
{
    bool hides_any = false;
    for (size_t i = 0; i < preview->layers.count; i++)
        hides_any |= preview->layers.items[i].is_muted || preview->layers.items[i].is_soloed;
    const bool is_one_of_many = preview->player.scene.count > 1;
    SDL_FRect row =
        ui_heading(&preview->ui, &area, is_one_of_many ? "LAYERS OF THE FIRST INSTANCE" : "LAYERS");
    if (ui_link(&preview->ui, &row, "Show all", "Clear every mute and solo  (U)", hides_any))
        run_action(preview, ACTION_SHOW_ALL);
}

static void draw_column_heads(struct ui *ui, SDL_FRect row, bool is_on_gpu)
{
    const struct columns columns = columns_of(row);
    ui_text(ui, columns.count, "Live", STYLE(SMALL, QUIET, RIGHT));
    ui_tooltip(ui, columns.count, "Live particles");
    if (columns.cost.w > 0)
        ui_text(ui, columns.cost, "Step time", STYLE(SMALL, QUIET, RIGHT));
    ui_tooltip(ui, columns.cost,
               is_on_gpu ? "Time to update and spawn in one step, with the GPU's work; not drawing"
                         : "CPU time to update and spawn in one step; not drawing");
    ui_text(ui, columns.dropped, "Dropped", STYLE(SMALL, QUIET, RIGHT));
    ui_tooltip(ui, columns.dropped, "Births and plays that had no room, since the start");
}

static void draw_total(struct ui *ui, SDL_FRect area, struct totals totals)
{
    ui_fill(ui, cut_top(&area, 1), 0, COLOUR_CONTROL);
    const struct columns columns = columns_of(inset(area, MARGIN, 0));
    ui_text(ui, columns.name, "TOTAL", STYLE(SMALL, QUIET, LEFT));
    draw_figures(ui, &columns, totals, 0);
}

void draw_layer_panel(struct preview *preview, SDL_FRect area)
{
    struct ui *ui = &preview->ui;
    ui_fill(ui, area, 0, COLOUR_PANEL);
    ui_fill(ui, (SDL_FRect){area.x + area.w - 1, area.y, 1, area.h}, 0, COLOUR_CONTROL);
    draw_title(preview, inset(cut_top(&area, ROW_HEIGHT + GAP), MARGIN, 0));
    if (preview->player.scene.count == 0)
        return;
    draw_column_heads(ui, inset(cut_top(&area, LINE_HEIGHT + 2), MARGIN, 0),
                      preview->profile.gpu != NULL);
    ui_fill(ui, cut_top(&area, 1), 0, COLOUR_CONTROL);
    const struct totals all = add_up(preview, 0, preview->layers.count);
    draw_total(ui, cut_bottom(&area, ROW_HEIGHT + GAP), all);

    SDL_FRect rest = ui_scroll_begin(ui, &preview->layers_scroll, area);
    cut_top(&rest, GAP / 2.0F);
    for (size_t i = 0; i < preview->layers.count;)
        i = draw_row(preview, cut_top(&rest, LAYER_HEIGHT), i, all.seconds);
    cut_top(&rest, GAP / 2.0F);
    ui_scroll_end(ui, &preview->layers_scroll, area, rest);
}
