#!/bin/sh
# Prints what a failed test leaves: where each thread waits, each job's log, and the kernel's.
for thread in /proc/[0-9]*/task/*; do
    [ -e "$thread/exe" ] || continue
    echo "$(cut -d ' ' -f 1-3 "$thread/stat") $(cut -d ' ' -f 1 "$thread/syscall"):" \
        "$(sed 's/.* //; s/+.*//' "$thread/stack" | head -n 6 | xargs)"
done 2>/dev/null
grep -E '^(now at|cpu:)|expires_next' /proc/timer_list | xargs # one in the past was lost
echo "in front: $(cat /sys/class/tty/tty0/active)"
tail -v -n 20 /tmp/job.*/status /tmp/job.*/log 2>/dev/null
dmesg | tail -n 40
