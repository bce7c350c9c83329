#!/bin/sh
# Makes a sysroot for cross builds from Debian's packages, and prints its path. It needs no root
# and installs nothing. `make CROSS_COMPILE=...` finds it by itself.
set -eu

packages="libc6-dev libdrm-dev libasound2-dev libevdev-dev
	libpng-dev libjpeg-dev libsndfile1-dev libxmp-dev libfreetype-dev libseat-dev"
usage="usage: $0 aarch64-linux-gnu | arm-linux-gnueabihf"

case "$#:${1-}" in
1:aarch64-linux-gnu | 1:aarch64-linux-gnu-) architecture=arm64 ;;
1:arm-linux-gnueabihf | 1:arm-linux-gnueabihf-) architecture=armhf ;;
1:--help | 1:-h) echo "$usage" && exit 0 ;;
*) echo "$usage" >&2 && exit 2 ;;
esac

cache=${XDG_CACHE_HOME:-$HOME/.cache}/scanout-sysroot
sysroot=$cache/${1%-}
unfinished=$sysroot.unfinished

# With its own lists and an empty status, apt fetches every dependency.
private_apt() {
	apt-get -qq -o APT::Architecture="$architecture" -o APT::Architectures="$architecture" \
		-o Dir::State::Lists="$work/lists" -o Dir::State::status="$work/status" \
		-o Dir::State::extended_states="$work/extended_states" -o Dir::Cache="$work" \
		-o Acquire::Languages=none "$@" >&2
}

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
	chmod 755 "$work" # under root, apt downloads as another user
	rm -rf "$unfinished"
	mkdir -p "$work/lists/partial" "$work/archives/partial" "$unfinished/usr/lib"
	touch "$work/status"
	private_apt update
	# shellcheck disable=SC2086 # one word for each package
	private_apt install --download-only --no-install-recommends $packages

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
