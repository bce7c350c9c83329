#!/bin/sh
# `make run`: plays Riftwing on the console, in a window inside a desktop, or else headless.
#
#   tools/run-riftwing.sh BUILD [OPTION]...
set -eu
build=$1
shift

has_monitor() {
    ls /dev/dri/card* >/dev/null 2>&1 &&
        grep -qsxE 'connected|unknown' /sys/class/drm/card*-*/status
}

if [ -n "${DISPLAY-}${WAYLAND_DISPLAY-}" ]; then
    echo "This is a desktop, so Riftwing opens in a window. Ctrl+Alt+F3 leads to a real console."
    tools/install-packages.sh window
    ${MAKE:-make} BUILD="$build" window
    exec "$build/riftwing" --window "$@"
elif has_monitor; then
    exec "$build/riftwing" "$@"
fi

echo "There is no display here, so Riftwing plays ten seconds of its demo headless."
picture=$build/riftwing.png
"$build/riftwing" --screenshot "$picture" --headless --frames 1 2>/dev/null ||
    picture=$build/riftwing.ppm # a build without libpng
"$build/riftwing" --headless --demo --frames 600 \
    --screenshot "$picture" --wav "$build/riftwing.wav" "$@"
echo "Wrote $picture and $build/riftwing.wav"
