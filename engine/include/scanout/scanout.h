/* Scanout: a game engine for the bare Linux console. This header brings in all the others. */
#ifndef SCANOUT_H
#define SCANOUT_H

#include <scanout/actions.h>
#include <scanout/assets.h>
#include <scanout/base.h>
#include <scanout/changes.h>
#include <scanout/collision.h>
#include <scanout/data.h>
#include <scanout/display.h>
#include <scanout/draw.h>
#include <scanout/engine.h>
#include <scanout/error.h>
#include <scanout/fixed.h>
#include <scanout/grid.h>
#include <scanout/image.h>
#include <scanout/input.h>
#include <scanout/jobs.h>
#include <scanout/level.h>
#include <scanout/map.h>
#include <scanout/match.h>
#include <scanout/math.h>
#include <scanout/model.h>
#include <scanout/random.h>
#include <scanout/scene.h>
#include <scanout/shapes.h>
#include <scanout/sheet.h>
#include <scanout/sound.h>
#include <scanout/states.h>
#include <scanout/store.h>
#include <scanout/text.h>
#include <scanout/texture.h>
#include <scanout/ui.h>

#endif
