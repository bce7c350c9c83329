#!/bin/sh
# Makes a sysroot for cross builds from Debian's packages, and prints its path. It needs no root
# and installs nothing. `make CROSS_COMPILE=...` finds it by itself. With --peers it makes another,
# which also has the libraries that the benchmark compares with.
set -eu

tools=$(dirname "$0")
usage="usage: $0 [--peers] aarch64-linux-gnu | arm-linux-gnueabihf"

peers=
if [ "${1-}" = --peers ]; then
	peers=peers
	shift
fi

case "$#:${1-}" in
1:aarch64-linux-gnu | 1:aarch64-linux-gnu-) architecture=arm64 ;;
1:arm-linux-gnueabihf | 1:arm-linux-gnueabihf-) architecture=armhf ;;
1:--help | 1:-h) echo "$usage" && exit 0 ;;
*) echo "$usage" >&2 && exit 2 ;;
esac

cache=${XDG_CACHE_HOME:-$HOME/.cache}/scanout-sysroot
sysroot=$cache/${1%-}${peers:+-peers}
unfinished=$sysroot.unfinished

# An absolute link would lead out of the sysroot, to this machine's own libraries.
make_links_relative() {
	find "$1" -type l -lname '/*' | while read -r link; do
		ln -sfnr "$1$(readlink "$link")" "$link"
	done
}

make_sysroot() {
	if ! command -v apt-get >/dev/null; then
		echo "$0: this needs apt-get. Elsewhere, copy /lib and /usr from the board into a" \
			"folder and build with SYSROOT=FOLDER." >&2
		exit 1
	fi
	echo "Fetching Debian's $architecture libraries into $sysroot" >&2
	work=$(mktemp -d)
	trap 'rm -rf "$work"' EXIT
	rm -rf "$unfinished"
	mkdir -p "$unfinished/usr/lib"
	"$tools/private-apt.sh" "$work" "$architecture"
	# shellcheck disable=SC2046 # one word for each package
	apt-get -qq -c "$work/apt.conf" install --download-only \
		$("$tools/install-packages.sh" --list libraries ${peers:+"$peers"}) >&2

	# Debian 12 fills both /lib and /usr/lib. Later releases have only the second.
	ln -s usr/lib "$unfinished/lib"
	for package in "$work"/archives/*.deb; do
		dpkg-deb --fsys-tarfile "$package" |
			tar -x --keep-directory-symlink --exclude=./usr/share/doc -C "$unfinished"
	done
	make_links_relative "$unfinished"
	mv "$unfinished" "$sysroot"
}

mkdir -p "$cache"
exec 9>"$sysroot.lock"
flock 9
[ -d "$sysroot" ] || make_sysroot
echo "$sysroot"
