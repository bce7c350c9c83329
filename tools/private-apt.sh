#!/bin/sh
# Sets up an apt of its own in FOLDER, with fresh lists and nothing installed. Use it with
# `apt-get -c FOLDER/apt.conf`. It needs no root, and changes nothing on this machine.
#
#   tools/private-apt.sh FOLDER ARCHITECTURE [RELEASE]
#
# Another RELEASE, such as bullseye, comes from the mirror that this machine's own comes from, or
# from DEBIAN_MIRROR once that mirror has dropped it.
set -eu

[ $# -ge 2 ] || { echo "usage: $0 FOLDER ARCHITECTURE [RELEASE]" >&2 && exit 2; }
own_release=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
folder=$(realpath "$1") architecture=$2 release=${3:-$own_release}

own_mirror() {
	# shellcheck disable=SC2016 # these are apt's fields
	apt-get indextargets --no-release-info --format '$(REPO_URI)' "Release: $own_release" \
		"Component: main" | head -n 1
}

chmod 755 "$folder" # under root, apt downloads as another user
mkdir -p "$folder/lists/partial" "$folder/archives/partial"
touch "$folder/status"
cat >"$folder/apt.conf" <<END
APT::Architecture "$architecture";
#clear APT::Architectures;
APT::Architectures { "$architecture"; };
APT::Install-Recommends "false";
Dir::State::Lists "$folder/lists";
Dir::State::status "$folder/status";
Dir::State::extended_states "$folder/extended_states";
Dir::Cache "$folder";
Dir::Cache::pkgcache "packages.bin";
Acquire::Languages "none";
Acquire::IndexTargets::deb::DEP-11::DefaultEnabled "false";
END

if [ "$release" != "$own_release" ]; then
	mirror=${DEBIAN_MIRROR:-$(own_mirror)}
	if [ -z "$mirror" ]; then
		echo "$0: apt has no source for Debian $own_release. Set DEBIAN_MIRROR to a mirror's URL." >&2
		exit 1
	fi
	echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $release main" \
		>"$folder/sources.list"
	cat >>"$folder/apt.conf" <<-END
		Dir::Etc::SourceList "$folder/sources.list";
		Dir::Etc::SourceParts "/dev/null";
	END
fi

apt-get -qq -c "$folder/apt.conf" update >&2 || {
	[ "$release" = "$own_release" ] ||
		echo "$0: if $mirror no longer has $release, set DEBIAN_MIRROR to Debian's archive." >&2
	exit 1
}
