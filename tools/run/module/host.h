/* The host: a thread of ours that is the engine's controller. So the program may call SDL from any
 * thread, or hang, and the cursor, the hotkeys and quitting still work. It never calls SDL. */
#ifndef RUN_HOST_H
#define RUN_HOST_H

#include <scanout/scanout.h>

/* What the program sees as its desktop. It stays as the engine found it at the start. */
enum { MAX_DESKTOP_MODES = 128 };
typedef struct desktop {
    sc_screen screen;
    sc_mode modes[MAX_DESKTOP_MODES];
    int mode_count;
    bool is_headless;
    bool is_scripted; /* or has a frame limit: then a tick passes with each frame, and only then */
} desktop;

/* ---- Any of the program's threads ---- */

/* Takes the console, or takes it back; if that fails, the process ends. Safe to repeat. */
const desktop *host_start(void);
void host_lend_screen(void);

/* Has the host run `call`, and waits. Once the engine has closed, it does nothing. */
void host_call(void (*call)(sc_engine *engine, void *argument), void *argument);

/* The program has looked at its events. For one that draws nothing, this lets frames pass. */
void host_note_life(void);

/* In a child of the program's, which has none of our threads, but may have their locks. */
bool host_is_forked(void);

bool host_is_away(void);
double host_seconds(void);

/* ---- One lock guards all that the host and the program share. These need it held. ---- */

void host_lock(void);
void host_unlock(void);

/* Wakes the host, and all who wait. */
void host_signal(void);
void host_wait(double seconds);

/* A new picture is on the stage. With `waits`, returns when the host has taken it. */
void host_present(bool waits);

/* The same picture needs drawing again. */
void host_redraw(void);

/* True once the engine has closed. */
bool host_is_over(void);

#endif
