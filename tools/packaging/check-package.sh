#!/bin/sh
# Unpacks the Debian package away from the checkout, runs Riftwing from it, and builds the README's
# program against it, linked both ways. Nothing is installed.
#
#   tools/packaging/check-package.sh PACKAGE
set -eu
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
dpkg-deb -x "$1" "$work"
[ "$(dpkg-deb -f "$1" Depends | sed 's/ ([^)]*)//g')" = "libasound2, libc6, libdrm2, libevdev2" ]
dpkg-deb -f "$1" Recommends | grep -q libpng16-16
cd "$work"

libraries=$(dirname "$(find "$work/usr/lib" -name libscanout.a)")
export PKG_CONFIG_PATH="$libraries/pkgconfig" PKG_CONFIG_SYSROOT_DIR="$work"
manual=usr/share/doc/scanout

plays() {
    "$@" --headless --frames 5 --stats stats.json
    grep -q '"frames": 5,' stats.json
    rm stats.json
}

plays usr/bin/riftwing --demo
LD_LIBRARY_PATH="$libraries" usr/bin/scanout-run true 2>&1 | grep -q "without using SDL2"
awk '/^```$/ && inside { exit } inside; /^```c$/ { inside = 1 }' $manual/README.md >game.c
eval "$(grep '^cc game.c ' $manual/docs/shipping.md | grep -v -e --static)"
plays env LD_LIBRARY_PATH="$libraries" ./game
rm game "$libraries"/libscanout.so*
eval "$(grep '^cc game.c .*--static' $manual/docs/shipping.md)"
plays ./game
echo "The package works."
