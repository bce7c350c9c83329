#!/bin/sh
# Runs a command in another system's unpacked files, with this folder and BUILD where they are now.
# The mounts are private, and end with the command.
#
#   tests/boards/in-root.sh ROOT BUILD COMMAND...
set -eu

if [ "$1" != --unshared ]; then
    [ "$(id -u)" = 0 ] || exec unshare --user --map-current-user --keep-caps --mount "$0" --unshared "$@"
    exec unshare --mount "$0" --unshared "$@"
fi
root=$2 build=$3
shift 3

for folder in /dev /proc /sys /tmp "$PWD" "$build"; do
    mkdir -p "$root$folder"
    mount --rbind "$folder" "$root$folder"
done
exec unshare --root="$root" --wd="$PWD" env -i PATH=/usr/bin:/bin HOME=/tmp "$@"
