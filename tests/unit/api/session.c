#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tests/unit/api/arguments.h"

call_record *current;

static struct {
    const session_driver *driver;
    pthread_t thread;
    char folder[256];
    sc_engine *engine, *other, *closed;
    thing live[THING_KINDS], used_up[THING_KINDS];
    int preparing; /* while above 0, callbacks make no calls */
} session;

mistake next_mistake(void) {
    mistake made = session.driver->mistake_in(current->arguments++);
    current->is_mistaken |= made != NO_MISTAKE;
    return made;
}

uint8_t next_byte(void) {
    return session.driver->next_byte();
}

void in_callback(void) {
    if (pthread_equal(session.thread, pthread_self()) && session.preparing == 0)
        session.driver->in_callback();
}

const char *path(const char *name) {
    static char paths[4][512];
    static unsigned next;
    char *made = paths[next++ % 4];
    snprintf(made, sizeof *paths, "%s/%s", session.folder, name);
    return made;
}

/* ---- Engines ---- */

static void hear_of_screen(sc_engine *told, bool active, const sc_screen *screen, void *user) {
    (void)told, (void)active, (void)screen, (void)user;
    in_callback();
}

static void hear_line(const sc_log_line *line, void *user) {
    (void)line, (void)user;
    in_callback();
}

/* With a limit on frames, a wait for nothing ends. */
static sc_engine *open_engine(int renderers) {
    const char *options[] = {"--headless",          "--mode=96x72",
                             "--frames=1000000000", renderers ? "--renderers=2" : "--renderers=0",
                             "--data-dir",          session.folder,
                             "--stats=/dev/null",   NULL};
    sc_game game = {.name = "calls",
                    .screen_connected = hear_of_screen,
                    .log = hear_line,
                    .engine_options = options,
                    .channel_bytes = 64 << 10};
    sc_engine *opened = sc_open(&game, 0, NULL, NULL);
    if (!opened)
        abort();
    furnish(opened);
    return opened;
}

sc_engine *session_engine(void) {
    return session.engine;
}

sc_engine *optional_engine(void) {
    mistake made = next_mistake();
    if (made == NO_MISTAKE || made == MISTAKE_NULL)
        return made == NO_MISTAKE ? session.engine : NULL;
    if (!session.closed) {
        session.preparing++;
        sc_close(session.closed = open_engine(0));
        session.preparing--;
    }
    return session.closed;
}

sc_engine *shared_engine(void) {
    sc_engine *chosen = optional_engine();
    current->must_fail |= chosen != session.engine;
    return chosen;
}

sc_engine *engine(void) {
    current->is_for_the_controller = true;
    return shared_engine();
}

sc_engine *spent_engine(void) {
    current->spends_the_engine = true;
    return engine();
}

sc_engine *woken_engine(void) {
    session.preparing++;
    if (!sc_take_back_screen(session.engine, &(sc_error){""}))
        sc_quit(session.engine);
    session.preparing--;
    return engine();
}

/* ---- Things ---- */

static bool exists(thing_kind kind, thing candidate) {
    return kind < FIRST_POINTER_KIND ? candidate.id != 0 : candidate.pointer != NULL;
}

static thing live_thing(thing_kind kind) {
    if (!exists(kind, session.live[kind]) || (kind == CHANNEL && !sc_is_in_frame(session.engine)))
        session.live[kind] = make_thing(kind, session.engine);
    return session.live[kind];
}

static thing stale_thing(thing_kind kind) {
    if (!session.driver->is_strict && exists(kind, session.used_up[kind]))
        return session.used_up[kind];
    thing made = make_thing(kind, session.engine);
    destroy_thing(kind, session.engine, made);
    return made;
}

static thing orphan(thing_kind kind) {
    sc_engine *parent = open_engine(0);
    thing made = make_thing(kind, parent);
    sc_close(parent);
    return made;
}

static thing mistaken_thing(thing_kind kind, mistake made) {
    if (made == MISTAKE_STALE)
        return stale_thing(kind);
    if (made == MISTAKE_ORPHAN)
        return orphan(kind);
    if (made == MISTAKE_FOREIGN) {
        if (!session.other)
            session.other = open_engine(0);
        return make_thing(kind, session.other);
    }
    thing none = {.pointer = NULL};
    if (made == MISTAKE_MADE_UP && kind < FIRST_POINTER_KIND)
        none.id = 0xfeed0000u | next_byte();
    return none;
}

static thing choose(thing_kind kind, bool is_used_up) {
    mistake made = next_mistake();
    session.preparing++;
    thing chosen = made == NO_MISTAKE ? live_thing(kind) : mistaken_thing(kind, made);
    session.preparing--;
    /* An object that is named by a pointer knows its own engine. */
    current->must_fail |=
        made != NO_MISTAKE && (made != MISTAKE_FOREIGN || kind < FIRST_POINTER_KIND);
    if (is_used_up && made == NO_MISTAKE) {
        session.used_up[kind] = chosen;
        session.live[kind] = (thing){.pointer = NULL};
    }
    return chosen;
}

thing some(thing_kind kind) {
    return choose(kind, false);
}

thing last_use_of(thing_kind kind) {
    return choose(kind, true);
}

/* What has no engine must be destroyed by hand. So a pointer is never forgotten while it lives. */
void keep(thing_kind kind, void *pointer) {
    thing unwanted = {.pointer = pointer};
    if (pointer && !(current->is_mistaken && session.driver->is_strict)) {
        unwanted = session.live[kind];
        session.live[kind].pointer = pointer;
    }
    session.preparing++;
    if (kind != CHANNEL)
        destroy_thing(kind, session.engine, unwanted);
    session.preparing--;
}

void keep_id(thing_kind kind, uint32_t id) {
    if (id && !session.driver->is_strict)
        session.live[kind].id = id;
}

void session_make_everything(void) {
    session.preparing++;
    for (thing_kind kind = 0; kind < THING_KINDS; kind++)
        live_thing(kind);
    session.preparing--;
}

/* ---- The session ---- */

void session_open(const session_driver *driver, int renderers) {
    memset(&session, 0, sizeof session);
    session.driver = driver;
    session.thread = pthread_self();
    snprintf(session.folder, sizeof session.folder, "%s/scanout-calls-XXXXXX",
             getenv("TMPDIR") ? getenv("TMPDIR") : "/tmp");
    if (!mkdtemp(session.folder))
        abort();
    session.preparing++;
    session.engine = open_engine(renderers);
    session.preparing--;
}

static int remove_entry(const char *name, const struct stat *status, int type, struct FTW *walk) {
    (void)status, (void)type, (void)walk;
    return remove(name);
}

void session_close(void) {
    session.preparing++;
    for (thing_kind kind = FIRST_POINTER_KIND; kind < THING_KINDS; kind++)
        destroy_thing(kind, session.engine, session.live[kind]);
    sc_close(session.other);
    sc_close(session.engine);
    nftw(session.folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
}

/* A wild size must fail as it would in the C library. */
const char *__asan_default_options(void), *__tsan_default_options(void);
const char *__asan_default_options(void) {
    return "allocator_may_return_null=1";
}

const char *__tsan_default_options(void) {
    return __asan_default_options();
}
