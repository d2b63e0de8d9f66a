/* What the keys and the buttons do. The help overlay and the tooltips come from the same table. */
#pragma once

#include "cli/preview/preview.h"

enum action_id {
    ACTION_PAUSE,
    ACTION_STEP_FORWARD,
    ACTION_STEP_BACK,
    ACTION_RESTART,
    ACTION_SLOWER,
    ACTION_FASTER,
    ACTION_LOOP,
    ACTION_LOOP_START,
    ACTION_LOOP_END,
    ACTION_PREVIOUS_SYSTEM,
    ACTION_NEXT_SYSTEM,
    ACTION_RESET,
    ACTION_LAYERS,
    ACTION_SHOW_ALL,
    ACTION_FRAME,
    ACTION_FLAT,
    ACTION_Y_DOWN,
    ACTION_OVERDRAW,
    ACTION_BACKGROUND,
    ACTION_GRID,
    ACTION_FLOOR,
    ACTION_HDR,
    ACTION_SAVE_PARAMS,
    ACTION_SCREENSHOT,
    ACTION_COPY_COMMAND,
    ACTION_PROBLEMS,
    ACTION_SIDEBAR,
    ACTION_LARGER,
    ACTION_SMALLER,
    ACTION_HELP,
    ACTION_DISMISS,
    ACTION_QUIT
};

enum action_group {
    GROUP_TIME,
    GROUP_LOOP,
    GROUP_EFFECT,
    GROUP_LAYERS,
    GROUP_CAMERA,
    GROUP_VIEW,
    GROUP_FILES,
    GROUP_WINDOW
};

enum { ACTION_COUNT = ACTION_QUIT + 1, GROUP_COUNT = GROUP_WINDOW + 1 };

struct action {
    enum action_group group;
    const char *key_name, *meaning;
    SDL_Keycode keys[2];
    bool repeats;       /* while the key is held */
    bool needs_control; /* the Ctrl key, without which the same key may do something else */
};

extern const struct action actions[ACTION_COUNT];

void run_action(struct preview *preview, enum action_id id);
void act_on_key(struct preview *preview, const SDL_KeyboardEvent *event);
