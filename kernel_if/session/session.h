/* A session is our right to the console: a VT of our own, a seat manager's grant, or neither.
 * Only the console thread calls it: Linux ties the VT to the thread that took it. */
#ifndef KIF_SESSION_SESSION_H
#define KIF_SESSION_SESSION_H

#include "kernel_if/base/report.h"

typedef enum kif_seat_use { KIF_SEAT_AUTO, KIF_SEAT_ALWAYS, KIF_SEAT_NEVER } kif_seat_use;

typedef struct kif_session_config {
    const kif_log *log;
    int vt; /* 0: the one we were started on, or else a free one */
    kif_seat_use seat;
} kif_session_config;

typedef enum kif_session_event {
    KIF_SESSION_IDLE,
    KIF_SESSION_RELEASE, /* drain, drop the devices, then call acknowledge_release */
    KIF_SESSION_ACQUIRE, /* the console is ours again */
    KIF_SESSION_SUSPEND, /* drain, drop the devices, then call suspend; it may come while away */
    KIF_SESSION_QUIT     /* SIGINT, SIGTERM or SIGHUP */
} kif_session_event;

typedef struct kif_session kif_session;

/* The caller knows whether it is in front: from an ACQUIRE until the next RELEASE, SUSPEND or
 * `lend`. It answers each event before it asks for the next. A process that lost the console while
 * it was stopped gets a SUSPEND on continuing. So does one whose console is beyond mending, and
 * `suspend` then fails with the reason. */
typedef struct kif_session_ops {
    /* Takes the console and starts the guardian; also after `lend`. A failure undoes itself. */
    bool (*take)(kif_session *session, sc_error *error);
    /* Puts the console back as it was found, with the devices dropped, until the next `take`. */
    void (*lend)(kif_session *session);
    /* Call when `fd` is readable, until it gives KIF_SESSION_IDLE. RELEASE comes only to a caller
     * that is in front, and ACQUIRE only to one that is not. */
    kif_session_event (*next_event)(kif_session *session, bool is_in_front);
    void (*acknowledge_release)(kif_session *session);
    /* Lends the console and takes it again. After SIGTSTP, it stops the process in between. */
    bool (*suspend)(kif_session *session, bool to_front, sc_error *error);
    /* Asks for a switch, as Ctrl+Alt+Fn does. */
    void (*switch_to)(kif_session *session, int vt);
    /* Opens a card or an event node, close-on-exec and non-blocking, or gives -1 and errno. */
    int (*open_device)(kif_session *session, const char *path, int flags);
    void (*close_device)(kif_session *session, int fd);
    /* Our VT's descriptor, for reading its keymap, or -1. It stays the session's. */
    int (*terminal)(kif_session *session);
    /* For a user who may read no event node: on, `terminal` delivers K_MEDIUMRAW key codes and
     * never blocks; off, it is muted again. */
    bool (*set_terminal_keys)(kif_session *session, bool on);
    /* Has the guardian write `level` to a backlight's brightness file, so that a game that dies in
     * the dark leaves a visible console. The session keeps a copy of `fd`; -1 withdraws it. */
    void (*guard_backlight)(kif_session *session, int fd, long level);
    /* Restores the console. */
    void (*close)(kif_session *session);
} kif_session_ops;

struct kif_session {
    const kif_session_ops *ops;
    int fd;             /* the same for the session's whole life */
    bool grants_master; /* a seat manager sets and drops DRM master, so the display must not */
    unsigned epoch;     /* when this changes, devices opened before are dead: open them again */
};

/* Chooses the kind of session. It changes nothing until `take`, unless it is a seat manager's. */
kif_session *kif_session_open(const kif_session_config *config, sc_error *error);

/* A quit signal ends the process after two seconds, in case the game hangs. Call this, from any
 * thread, once the game has heard of it: it may then take its time, say to save. */
void kif_session_answer_quit(void);

/* Touches no terminal. It reports the quit signals, and what a test injects from any thread.
 * Injections merge as signals do, and RELEASE and ACQUIRE alternate whatever is injected. */
kif_session *kif_headless_session_open(const kif_session_config *config, sc_error *error);
void kif_headless_session_inject(kif_session *session, kif_session_event event);

#endif
