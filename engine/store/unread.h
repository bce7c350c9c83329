/* The files that the game has tried to load and could not. It has gone on with defaults, so its
 * next save would wipe out contents that it has never seen. Any thread may call these. */
#ifndef ENGINE_STORE_UNREAD_H
#define ENGINE_STORE_UNREAD_H

#include <scanout/base.h>

void unread_add(sc_engine *engine, const char *path);
void unread_remove(sc_engine *engine, const char *path);
bool unread_has(sc_engine *engine, const char *path);

#endif
