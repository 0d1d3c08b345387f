#!/bin/bash
# Gives the Debian in ROOT a Pi's boot files, this checkout, and the locked wheels, kept in WHEELS.
set -euo pipefail
root=$1 wheels=$2
checkout=$(realpath "$(dirname "$0")/../..")

mkdir -p "$root/srv/checkout" "$root/boot/firmware"
git -C "$checkout" ls-files -z --cached --others --exclude-standard |
    tar -C "$checkout" --null -T - --ignore-failed-read -c | tar -C "$root/srv/checkout" -x

python=3.13
! grep -q bookworm "$root/etc/os-release" || python=3.11
(cd "$checkout" && python3 -c 'import sys, pathlib, tools.update
tools.update.download(*sys.argv[1:], [*pathlib.Path("systemd").glob("*.lock")])' \
    "$wheels" $python "$(chroot "$root" uname -m)")
cp -a "$wheels" "$root/srv/wheels"

# Its config.txt ends as an edited one may: inside a section, and with no line break.
printf 'dtparam=audio=on\n[cm4]\notg_mode=1' >"$root/boot/firmware/config.txt"
echo 'console=ttyS0 console=tty1 root=/dev/vda rootfstype=ext4 fsck.repair=yes rootwait' \
    >"$root/boot/firmware/cmdline.txt"
