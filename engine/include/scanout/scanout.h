/* Scanout: a game engine for the bare Linux console. This header brings in all the others. */
#ifndef SCANOUT_H
#define SCANOUT_H

#include <scanout/base.h>
#include <scanout/engine.h>

#endif
