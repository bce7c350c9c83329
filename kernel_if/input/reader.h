/* One open event node: reading it, and running its motors. */
#ifndef KIF_INPUT_READER_H
#define KIF_INPUT_READER_H

#include "kernel_if/input/decoder.h"

typedef struct kif_reader {
    int fd;
    int effect; /* the uploaded rumble, or -1 */
    kif_decoder decoder;
} kif_reader;

/* Opens and classifies the device, but tells no sink of it. NULL sets errno. */
kif_reader *kif_reader_open(kif_session *session, const char *path);
void kif_reader_close(kif_reader *reader, kif_session *session);

/* Decodes what is waiting. False means that the device has gone. */
bool kif_reader_read(kif_reader *reader);

void kif_reader_rumble(kif_reader *reader, const kif_rumble *rumble);

#endif
