#!/bin/bash
# Makes WORK/base: a blank Debian 12 with a kernel, dressed as a Pi 4. The cabinet is not in it.
set -euo pipefail
work=$(realpath -m "$1")
here=$(dirname "$(realpath "$0")")
root=$work/base.new
export DEBIAN_FRONTEND=noninteractive LC_ALL=C

# shellcheck disable=SC2016  # These are apt's variables.
mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | head -1)
rm -rf "$root" "$work/compiler"
mkdir -p "$work"
debootstrap --variant=minbase --include=systemd-sysv,udev,dbus,kmod,procps,e2fsprogs,sudo \
    bookworm "$root" "${MIRROR:-${mirror:?This is not Debian. Set MIRROR to a Debian mirror.}}"
apt-config dump | { grep -i '^Acquire::.*proxy' || true; } >"$root/etc/apt/apt.conf.d/proxy"
echo force-unsafe-io >"$root/etc/dpkg/dpkg.cfg.d/quick"

apt_in() { chroot "$1" apt-get install -qq --no-install-recommends "${@:2}"; }
mkdir -p "$root/etc/initramfs-tools/conf.d"
echo MODULES=list >"$root/etc/initramfs-tools/conf.d/small"
printf '%s\n' virtio_pci virtio_blk crc32c_generic ext4 >"$root/etc/initramfs-tools/modules"
chroot "$root" apt-get update -qq
apt_in "$root" -o Dpkg::Options::=--force-confold linux-image-amd64 zstd systemd-timesyncd

# The compiler goes in a copy, so that the installer cannot come to depend on it.
kernel=$(ls "$root/lib/modules")
cp -a "$root" "$work/compiler"
apt_in "$work/compiler" make "linux-headers-$kernel"
cp "$here/header.c" "$work/compiler/srv"
echo "obj-m := header.o" >"$work/compiler/srv/Kbuild"
chroot "$work/compiler" make -s -C "/lib/modules/$kernel/build" M=/srv modules
cp "$work/compiler/srv/header.ko" "$root/lib/modules/$kernel"
chroot "$root" depmod "$kernel"
rm -rf "$work/compiler"
mv "$root" "$work/base"
