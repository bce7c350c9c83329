/* Cameras. They keep no state: each is a function of the moment, so a rollback cannot upset it. */
#ifndef RIFTWING_CAMERA_H
#define RIFTWING_CAMERA_H

#include "space.h"

/* Behind a pilot's ship, or circling its wreck. `shake` goes from 0 to 1. */
sc_camera chase_camera(moment now, int index, float shake, float aspect);

/* Cuts from one angle on the ship to the next, for the title. */
sc_camera cinema_camera(moment now, int index, float aspect);

#endif
