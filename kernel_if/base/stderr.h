/* Standard error, for threads that must go on whatever its reader does. */
#ifndef KIF_BASE_STDERR_H
#define KIF_BASE_STDERR_H

#include <stdbool.h>

/* Writes "program: text" as a line, and normally returns once it is out. While the reader stalls,
 * lines are queued in order, and then dropped and counted. It raises no signal. */
void kif_stderr_write(const char *program, const char *text);

/* Set by a thread that must not wait even for a disk. */
extern _Thread_local bool kif_stderr_spares_thread;

#endif
