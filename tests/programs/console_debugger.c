/* Holds every thread of a process as a debugger does at a breakpoint, until it is killed. */
#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ptrace.h>
#include <unistd.h>

int main(int argc, char **argv) {
    char path[64];
    snprintf(path, sizeof path, "/proc/%s/task", argc == 2 ? argv[1] : "none");
    DIR *threads = opendir(path);
    if (!threads)
        return 2;
    for (const struct dirent *entry; (entry = readdir(threads));) {
        pid_t thread = atoi(entry->d_name);
        if (thread && (ptrace(PTRACE_SEIZE, thread, NULL, NULL) != 0 ||
                       ptrace(PTRACE_INTERRUPT, thread, NULL, NULL) != 0))
            perror("ptrace");
    }
    closedir(threads);
    return pause();
}
