#!/bin/bash
# Makes WORK/base: a blank Debian with a kernel, dressed as a Pi 4. The cabinet is not in it.
set -euo pipefail
work=$(realpath -m "$1") suite=$2
here=$(dirname "$(realpath "$0")")
root=$work/base.new
export DEBIAN_FRONTEND=noninteractive LC_ALL=C

mkdir -p "$work"
"$here/debian.sh" "$root" "$suite" amd64

apt_in() { chroot "$1" apt-get install -qq --no-install-recommends "${@:2}"; }
mkdir -p "$root/etc/initramfs-tools/conf.d"
echo MODULES=list >"$root/etc/initramfs-tools/conf.d/small"
printf '%s\n' virtio_pci virtio_blk crc32c_generic ext4 >"$root/etc/initramfs-tools/modules"
apt_in "$root" -o Dpkg::Options::=--force-confold linux-image-amd64 zstd systemd-timesyncd tzdata

kernel=$(ls "$root/lib/modules")
apt_in "$root.compiler" make "linux-headers-$kernel"
cp "$here/header.c" "$root.compiler/srv"
echo "obj-m := header.o" >"$root.compiler/srv/Kbuild"
chroot "$root.compiler" make -s -C "/lib/modules/$kernel/build" M=/srv modules
cp "$root.compiler/srv/header.ko" "$root/lib/modules/$kernel"
chroot "$root" depmod "$kernel"
rm -rf "$root.compiler"
mv "$root" "$work/base"
