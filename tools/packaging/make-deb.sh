#!/bin/sh
# Packs what `make install` has put into WORK/debian/scanout.
#
#   tools/packaging/make-deb.sh WORK VERSION MACHINE OUTPUT_FOLDER
set -eu
umask 022
version=$2
architecture=$(dpkg-architecture -t "$3" -qDEB_HOST_ARCH 2>/dev/null)
package=$(realpath "$4")/scanout_${version}_$architecture.deb
cd "$1"
root=debian/scanout

library=$(find $root -name "libscanout.so.$version")
module=$(find $root -name 'libscanout-*.so*')
# shellcheck disable=SC2086 # there may be no module
"${STRIP:-strip}" --strip-unneeded $root/usr/bin/* "$library" $module
"${STRIP:-strip}" --strip-debug "$(dirname "$library")/libscanout.a"
gzip -9n $root/usr/share/man/*/*
mv $root/usr/share/doc/scanout/LICENSE $root/usr/share/doc/scanout/copyright

mkdir $root/DEBIAN
echo "activate-noawait ldconfig" >$root/DEBIAN/triggers
echo "libscanout 0 scanout (>= $version)" >$root/DEBIAN/shlibs

printf 'Source: scanout\n\nPackage: scanout\nArchitecture: any\n' >debian/control
needs_of() {
    dpkg-shlibdeps -O -xscanout --warnings=0 "$@" | sed 's/^shlibs:Depends=//'
}
depends=$(needs_of $root/usr/bin/* "$library")
[ -n "$depends" ]

# The engine opens the optional libraries itself, so dpkg cannot see them. The other recommended
# packages are for building games; the window system stays a suggestion.
cat >$root/DEBIAN/control <<EOF
Package: scanout
Version: $version
Architecture: $architecture
Maintainer: ${DEBFULLNAME:-The Scanout authors} <${DEBEMAIL:-scanout@example.invalid}>
Installed-Size: $(du -sk $root | cut -f1)
Depends: $depends
Recommends: libpng16-16, libjpeg62-turbo | libjpeg-turbo8, libsndfile1, libxmp4, libfreetype6,
 libharfbuzz0b, libfribidi0, libunibreak1 | libunibreak5 | libunibreak6,
 libgif7, libwebpdemux2, libstb0, libjansson4, libexpat1, zlib1g, libzstd1,
 libmpg123-0, libseat1, pkg-config, libdrm-dev, libasound2-dev, libevdev-dev
Suggests: libsdl2-2.0-0, seatd
Section: games
Priority: optional
Description: game engine for the bare Linux console
 Scanout draws 2D and 3D on the CPU and talks to DRM/KMS, ALSA and evdev
 directly, with no window system and no GPU. This package has the library, its
 headers and manual, the tools, and the games Riftwing and Goo.
EOF
dpkg-deb --root-owner-group --build $root "$package"
