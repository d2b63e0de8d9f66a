/* The arena's stonework, and where things are in it at each moment. Lengths are in metres. */
#ifndef SCENERY_H
#define SCENERY_H

#include <mote.h>

enum { DRONES = 6, TORCHES = 24 };

/* Call it once. The arrays last until the program ends. */
mote_mesh build_stonework(void);

float distance(const float a[3], const float b[3]);

/* At that place, with +Y along the direction. */
mote_transform pointing(const float place[3], const float direction[3]);

/* Each has its +Y the way that it burns, shoots or looks. */
mote_transform torch_at(int torch);
mote_transform drone_at(int drone, float seconds);
mote_transform launcher_at(float seconds);
mote_transform player_launcher_at(float seconds);
mote_transform eye_at(float seconds);

/* `shake` is from 0 to 1. */
mote_camera camera_at(float seconds, float shake, float aspect);

#endif
