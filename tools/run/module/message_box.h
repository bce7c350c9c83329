/* Message boxes, which the host draws over the picture. Its calls here need the lock. */
#ifndef RUN_MESSAGE_BOX_H
#define RUN_MESSAGE_BOX_H

#include <scanout/scanout.h>

/* Both are false while there is no box. The event's place is in the picture. */
bool message_box_draw(sc_engine *engine);
bool message_box_take(const sc_event *event);

#endif
