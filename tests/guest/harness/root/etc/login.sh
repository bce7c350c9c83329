#!/bin/sh
# Usage: login.sh VT USER. Does what getty and login do.
terminal=/dev/tty$1
chown "$2" "$terminal"
chvt "$1"
/etc/detach.sh "$2" "ENV=/etc/shell.sh VT=$1 exec sh -i" "$terminal"
