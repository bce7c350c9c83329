#include "tools/run/launch.h"

#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tools/run/handshake.h"

enum { EXIT_CANNOT_RUN = 126, EXIT_NOT_FOUND = 127, PATIENCE_SECONDS = 10 };

/* The names of a program's libraries lie near its start. */
enum { HEAD_BYTES = 4 << 20 };

#define NO_SDL2_FIX "scanout-run runs SDL2 programs, and SDL 1.2 ones through sdl12-compat"

static FILE *open_program(const char *name) {
    const char *folders = strchr(name, '/') ? NULL : getenv("PATH");
    if (!folders)
        return fopen(name, "rb");
    for (size_t length; *folders; folders += length + (folders[length] != '\0')) {
        char path[PATH_MAX];
        length = strcspn(folders, ":");
        if (snprintf(path, sizeof path, "%.*s/%s", (int)length, folders, name) < PATH_MAX &&
            access(path, X_OK) == 0)
            return fopen(path, "rb");
    }
    return NULL;
}

static bool is_linked_with_sdl2(const char *name) {
    static const char library[] = "\0libSDL2-2.0.so.0";
    FILE *file = open_program(name);
    char *head = file ? malloc(HEAD_BYTES) : NULL;
    size_t size = head ? fread(head, 1, HEAD_BYTES, file) : 0;
    bool is_linked =
        size > 4 && memcmp(head, "\177ELF", 4) == 0 && memmem(head, size, library, sizeof library);
    free(head);
    if (file)
        fclose(file);
    return is_linked;
}

static int become(char **command, const kif_log *log) {
    execvp(command[0], command);
    int cause = errno;
    kif_log_error(log, kif_kind_of_errno(cause), "cannot run %s: %s; %s", command[0],
                  strerror(cause),
                  cause == ENOENT ? "give its path (Debian keeps games in /usr/games)"
                                  : "check that it is a program for this machine");
    return cause == ENOENT ? EXIT_NOT_FOUND : EXIT_CANNOT_RUN;
}

/* Passes on what is sent to us alone; the terminal's own signals reach the program directly. */
static int watch(pid_t child, const sigset_t *signals, const char *token, const char *name,
                 const kif_log *log) {
    int status = 0;
    alarm(PATIENCE_SECONDS);
    while (waitpid(child, &status, WNOHANG) == 0) {
        siginfo_t details;
        int number = sigwaitinfo(signals, &details);
        if (number == SIGALRM && access(token, F_OK) == 0)
            kif_say(log, "%s has not started SDL2 yet, so nothing is shown; " NO_SDL2_FIX, name);
        else if (number > 0 && number != SIGALRM && number != SIGCHLD &&
                 details.si_code != SI_KERNEL)
            kill(child, number);
    }
    return status;
}

static void die_of(int number) {
    sigset_t only;
    sigemptyset(&only);
    sigaddset(&only, number);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0}); /* the program's core is the one of use */
    signal(number, SIG_DFL);
    sigprocmask(SIG_UNBLOCK, &only, NULL);
    raise(number);
}

int launch(char **command, const kif_log *log) {
    char token[] = RUN_TOKEN_PREFIX "XXXXXX";
    int fd = is_linked_with_sdl2(command[0]) ? -1 : mkstemp(token);
    if (fd < 0)
        return become(command, log);
    close(fd);
    setenv(RUN_TOKEN_VARIABLE, token, 1);

    sigset_t signals, before;
    sigemptyset(&signals);
    for (const int *number =
             (const int[]){SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGUSR1, SIGUSR2, SIGALRM, SIGCHLD, 0};
         *number; number++)
        sigaddset(&signals, *number);
    signal(SIGCHLD, SIG_DFL);
    sigprocmask(SIG_BLOCK, &signals, &before);
    pid_t parent = getpid(), child = fork();
    if (child <= 0) {
        sigprocmask(SIG_SETMASK, &before, NULL);
        if (child == 0 && (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || getppid() != parent))
            _exit(EXIT_FAILURE);
        int status = become(command, log);
        unlink(token);
        return status;
    }

    int status = watch(child, &signals, token, command[0], log);
    bool lacks_sdl2 = unlink(token) == 0;
    if (WIFSIGNALED(status))
        die_of(WTERMSIG(status));
    if (lacks_sdl2)
        kif_log_error(log, SC_ERROR_UNSUPPORTED, "%s ended without using SDL2; " NO_SDL2_FIX,
                      command[0]);
    return WEXITSTATUS(status);
}
