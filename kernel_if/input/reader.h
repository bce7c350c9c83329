/* An open event node. Opening it, closing it and running its motors all wait for its driver, which
 * may be another program, so each is an errand. */
#ifndef KIF_INPUT_READER_H
#define KIF_INPUT_READER_H

#include "kernel_if/base/errand.h"
#include "kernel_if/input/decoder.h"

typedef struct kif_reader {
    int fd;
    kif_decoder decoder;
    bool has_lost_events; /* and has yet to ask for the device's state */

    int effect;        /* the uploaded rumble, or -1 */
    kif_errand *motor; /* the rumble on its way to the device, or NULL */
    bool has_next_rumble;
    kif_rumble next_rumble;
} kif_reader;

/* Opens and classifies the device, but tells no sink of it. NULL sets errno. Without a session it
 * is a plain open. */
kif_reader *kif_reader_open(kif_session *session, const char *path);

/* The same as an errand, with a plain open. Taking the result ends the errand, which must be done.
 * Both may give NULL. */
kif_errand *kif_reader_begin_opening(const char *path, int done_fd);
kif_reader *kif_reader_take_opened(kif_errand *opening);

/* Frees the reader. The device is closed when the errand is done, or if that is NULL. */
kif_errand *kif_reader_close(kif_reader *reader, kif_session *session);

/* Decodes what is waiting. False means that the device has gone. */
bool kif_reader_read(kif_reader *reader);

/* While one rumble is on its way, only the newest waits. Call kif_reader_catch_up when `done_fd`
 * has been signalled. */
void kif_reader_rumble(kif_reader *reader, const kif_rumble *rumble, int done_fd);
void kif_reader_catch_up(kif_reader *reader, int done_fd);

#endif
