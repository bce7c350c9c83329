/* Descriptors that a forked child must not keep, even if it never calls exec: they would hold the
 * display, the sound card or the console after the game has gone. Any thread may call these. */
#ifndef KIF_BASE_DEVICE_H
#define KIF_BASE_DEVICE_H

/* Each of these is close-on-exec too, and gives -1 and errno on failure. */
int kif_device_open(const char *path, int flags);
int kif_device_copy(int fd);

/* Takes -1 too. */
void kif_device_close(int fd);

/* For a descriptor that is opened and closed elsewhere. Both take -1, and `mark` returns `fd`. */
int kif_device_mark(int fd);
void kif_device_unmark(int fd);

/* Between these, which nest, fork() on another thread waits, for a second at most. */
void kif_forks_hold(void);
void kif_forks_allow(void);

#endif
