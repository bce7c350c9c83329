#!/bin/sh
# Usage: detach.sh USER COMMAND [TERMINAL]. Starts a command in a session of its own.
# Not with `&`, which would leave SIGINT ignored in everything that the command starts.
if [ "$1" != --leader ]; then
    exec start-stop-daemon -S -b -p /none -a setsid -x /bin/setsid -- "$0" --leader "$@"
fi
exec su "$2" -c "cd; $3" <>"${4:-/dev/null}" >&0 2>&0
