/* What the keys and the buttons do. The help overlay and the tooltips come from the same table. */
#pragma once

#include "cli/preview/preview.h"

enum action_id {
    ACTION_PAUSE,
    ACTION_STEP_FORWARD,
    ACTION_STEP_BACK,
    ACTION_RESTART,
    ACTION_RESET,
    ACTION_SLOWER,
    ACTION_FASTER,
    ACTION_PREVIOUS_SYSTEM,
    ACTION_NEXT_SYSTEM,
    ACTION_FRAME,
    ACTION_BACKGROUND,
    ACTION_GRID,
    ACTION_FLOOR,
    ACTION_HDR,
    ACTION_SCREENSHOT,
    ACTION_COPY_CAMERA,
    ACTION_PROBLEMS,
    ACTION_SIDEBAR,
    ACTION_LARGER,
    ACTION_SMALLER,
    ACTION_HELP,
    ACTION_DISMISS,
    ACTION_QUIT
};

enum { ACTION_COUNT = ACTION_QUIT + 1 };

struct action {
    const char *key_name, *meaning;
    SDL_Keycode keys[2];
    bool repeats; /* while the key is held */
};

extern const struct action actions[ACTION_COUNT];

void run_action(struct preview *preview, enum action_id id);
void act_on_key(struct preview *preview, const SDL_KeyboardEvent *event);
