/* Starts the guardian as an orphan, in a process group of its own but in the game's session: it
 * needs the controlling terminal. The game gets no SIGCHLD, and its wait() finds no child. */
#include "kernel_if/session/guardian/spawn.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "kernel_if/base/device.h"
#include "kernel_if/session/guardian/protocol.h"

/* tools/mk/library.mk links the program, and names its file. */
__asm__(".pushsection .rodata\n"
        "kif_guardian_program: .incbin \"" KIF_GUARDIAN_PROGRAM "\"\n"
        "kif_guardian_program_end:\n"
        ".popsection");
__attribute__((visibility("hidden"))) extern const char kif_guardian_program[],
    kif_guardian_program_end[];

/* A fork that runs none of the game's fork handlers, and whose child ends without a signal. A
 * debugger must not hear of it, or would take it for a thread. */
static pid_t fork_quietly(void) {
    return (pid_t)syscall(SYS_clone, (long)CLONE_UNTRACED, 0L, 0L, 0L, 0L);
}

static void run_program(void) {
    ssize_t size = kif_guardian_program_end - kif_guardian_program;
    int file = memfd_create(KIF_GUARDIAN_NAME, MFD_CLOEXEC);
    if (file >= 0 && write(file, kif_guardian_program, (size_t)size) == size)
        fexecve(file, (char *[]){KIF_GUARDIAN_NAME, NULL}, (char *[]){NULL});
}

/* The guardian does not lead its group, so that it can start a session if it has to. */
static _Noreturn void act_as_go_between(int channel, kif_spawn_style style) {
    if (dup2(channel, STDIN_FILENO) < 0 || fcntl(STDIN_FILENO, F_SETFD, 0) != 0 ||
        setpgid(0, 0) != 0 || fork_quietly() != 0)
        _exit(0);
    if (style == KIF_SPAWN_FORK)
        _exit(kif_guardian_main());
    run_program();
    _exit(1);
}

static int spawn(kif_spawn_style style) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0)
        return -1;

    sigset_t everything, before;
    sigfillset(&everything);
    pthread_sigmask(SIG_SETMASK, &everything, &before);
    pid_t go_between = fork_quietly();
    if (go_between == 0)
        act_as_go_between(ends[1], style);
    int failure = errno;
    if (go_between > 0)
        waitpid(go_between, NULL, __WCLONE);
    pthread_sigmask(SIG_SETMASK, &before, NULL);

    close(ends[1]);
    if (go_between > 0)
        return ends[0];
    close(ends[0]);
    errno = failure;
    return -1;
}

int kif_spawn_guardian(kif_spawn_style style) {
    kif_forks_hold();
    int channel = kif_device_mark(spawn(style));
    kif_forks_allow();
    return channel;
}
