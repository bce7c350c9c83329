#!/bin/sh
# Installs the Debian packages that a task lacks, and says which. On other distributions it only
# lists them.
#
#   tools/install-packages.sh [--list] TASK...
#
# The tasks: build libraries test guest lint bench peers model fuzz boards systems ports games
# window systemd abi deb
set -eu

debian_version=${DEBIAN_VERSION:-$(cat /etc/debian_version 2>/dev/null || true)}

packages_for() {
    case $1 in
    build)
        echo gcc make binutils pkg-config
        packages_for libraries ;;
    libraries)
        echo libc6-dev libdrm-dev libasound2-dev libevdev-dev \
            libjansson-dev libexpat1-dev zlib1g-dev libzstd-dev \
            libgif-dev libwebp-dev libstb-dev \
            libpng-dev libjpeg-dev libsndfile1-dev libmpg123-dev libxmp-dev libfreetype-dev \
            libharfbuzz-dev libfribidi-dev libunibreak-dev
        case $debian_version in
        11* | bullseye*) ;; # it has no libseat, and no QOI
        *) echo libseat-dev libqoi-dev ;;
        esac ;;
    test)
        echo libcmocka-dev g++ python3 python3-pytest python3-pil python3-fonttools \
            libsdl2-dev xvfb xdotool clang python3-clang libharfbuzz-bin pango1.0-tools \
            fonts-noto-core fonts-noto-cjk fonts-noto-color-emoji \
            libimgui-dev librsvg2-bin tiled assimp-utils ;;
    guest)
        echo qemu-system-x86 cpio kmod xz-utils procps seatd strace libdrm-tests \
            e2fsprogs dosfstools exfatprogs ;;
    lint)
        echo clang clang-format clang-tidy shellcheck python3-flake8 python3-mypy ;;
    bench)
        echo python3 g++ libcairo2-dev libsdl2-dev libtbb-dev
        packages_for peers ;;
    peers)
        echo libpixman-1-dev libosmesa6-dev ;;
    model)
        echo gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user llvm-19 ;;
    fuzz)
        echo clang libclang-rt-dev ;;
    boards)
        echo gcc-aarch64-linux-gnu libc6-dev-arm64-cross gcc-arm-linux-gnueabihf \
            libc6-dev-armhf-cross qemu-user qemu-system-arm ;;
    systems)
        echo musl-tools debian-archive-keyring libelf1 ;;
    ports)
        echo libsdl2-tests mrboom sopwith chocolate-doom freedoom ;;
    games)
        echo openttd openttd-opengfx openttd-opensfx flare-game blobwars starfighter blobby \
            tecnoballz libsdl1.2-compat-shim python3-pygame retroarch libretro-gambatte ;;
    window)
        echo libsdl2-dev ;;
    systemd)
        echo systemd ;;
    abi)
        echo git clang python3-clang ;;
    deb)
        echo dpkg-dev ;;
    *)
        echo "install-packages.sh: unknown task \"$1\"; see the top of this script" >&2
        exit 2 ;;
    esac
}

# A package counts also when another one provides its name.
missing_among() {
    # shellcheck disable=SC2016 # these are dpkg-query's fields
    installed=$(dpkg-query -W -f '${db:Status-Status} ${Package} ${Provides} \n' |
        sed -n 's/^installed / /p' | tr ',\n' '  ')
    for package in "$@"; do
        case $installed in
        *" $package "*) ;;
        *) printf '%s ' "$package" ;;
        esac
    done
}

as_root() {
    if [ "$(id -u)" = 0 ]; then
        "$@"
    elif command -v sudo >/dev/null; then
        sudo "$@"
    else
        echo "There is no sudo. Run this as root, then try again: $*" >&2
        exit 1
    fi
}

only_list=false
if [ "${1-}" = --list ]; then
    only_list=true
    shift
fi

wanted=
for task in "$@"; do
    packages=$(packages_for "$task")
    wanted="$wanted $(echo "$packages" | paste -s -d ' ')"
done

if $only_list; then
    echo "$wanted"
    exit 0
fi

if ! command -v dpkg-query >/dev/null || ! command -v apt-get >/dev/null; then
    echo "This is not Debian, so nothing is installed. You need your distribution's form of:$wanted"
    exit 0
fi

# shellcheck disable=SC2086 # one word for each package
missing=$(missing_among $wanted)
[ -n "$missing" ] || exit 0

echo "Installing what is missing: $missing"
# One broken source in the user's list is no reason to stop.
as_root apt-get update -qq || true
# shellcheck disable=SC2086
as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends -o Dpkg::Use-Pty=0 $missing >/dev/null
