#!/bin/bash
# Runs the real installer in a copy of WORK/base, and packs the result as WORK/card.img.
# Run it under `unshare --mount`, so that its mounts end with it.
set -euo pipefail
work=$(realpath "$1")
checkout=$(realpath "$(dirname "$0")/../..")
root=$work/root
export LC_ALL=C

rm -rf "$root"
cp -a "$work/base" "$root"
"$checkout/tests/boot/dress.sh" "$root" "$work/wheels"
rm -f "$work"/key{,.pub}
ssh-keygen -q -t ed25519 -N '' -f "$work/key"
cp "$work/key.pub" "$root/srv"

# What else makes Debian pass for a Pi 4: its revision code and its header.
cp -a "$root/boot/firmware" "$root/srv/firmware"
echo 'Revision : c03114' >"$root/srv/cpuinfo"
printf '%s\n' '/dev/vda / ext4 defaults,noatime 0 1' '/dev/vdb /boot/firmware vfat defaults 0 0' \
    '/srv/cpuinfo /proc/cpuinfo none bind' >"$root/etc/fstab"
mkdir "$root/etc/systemd/system/tracs-cabinet.service.d"  # The service has a /proc of its own.
printf '%s\n' '[Service]' BindReadOnlyPaths=/srv/cpuinfo:/proc/cpuinfo \
    >"$root/etc/systemd/system/tracs-cabinet.service.d/revision.conf"
# One emulated core with no GPU can take over ten seconds to draw the frames of a first start.
printf '%s\n' '[Service]' WatchdogSec=30 >"$root/etc/systemd/system/tracs-cabinet.service.d/slow.conf"
printf '%s\n' header uinput >"$root/etc/modules-load.d/header.conf"
chroot "$root" useradd --create-home builder
chroot "$root" useradd --create-home stranger

# The test's hands: a shell on the second serial port.
cat >"$root/etc/systemd/system/hands.service" <<'END'
[Service]
ExecStartPre=stty -F /dev/ttyS1 raw -echo
ExecStart=bash -c 'echo hello; cat | bash'
StandardInput=file:/dev/ttyS1
StandardOutput=file:/dev/ttyS1
[Install]
WantedBy=multi-user.target
END
chroot "$root" systemctl --quiet enable hands
chroot "$root" systemctl --quiet mask serial-getty@ttyS0 apt-daily.timer apt-daily-upgrade.timer

mount --bind "$root" "$root"
mount -t proc proc "$root/proc"
install() {
    env -i PATH=/usr/sbin:/usr/bin SUDO_USER=builder PIP_NO_INDEX=1 PIP_FIND_LINKS=/srv/wheels \
        chroot "$root" /srv/checkout/systemd/install.sh "$@"
}
contents() {
    (cd "$root" && find boot/firmware etc usr/local var/lib/tracs-cabinet -type f -exec md5sum {} + \
        2>/dev/null | sort) || true
}
fail() { echo "The installer $*" >&2 && exit 1; }

blank=$(contents)
install --dry-run --profile hopper >/dev/null
[[ $(contents) == "$blank" && ! -e $root/opt/tracs-cabinet ]] || fail "made changes in a dry run"

# Emulation is too slow to time a pulse, so any width counts, and each is worth a dollar.
# With no double-up, only a hand that is being held lights all five lamps and not that of Games.
sed 's/^pulse_cents = 5/pulse_cents = 100/; s/^max_pulse_ms = .*/max_pulse_ms = 1000/
     s/^start_game = "slot"/start_game = "video-poker"/; s/^attract_after_s = 60/attract_after_s = 0/
     s/^double_up = true/double_up = false/; s/^tower = .*/&\ngames = { pin = 15 }/
     s/^jam_after_ms = .*/jam_after_ms = 5000/; s/^empty_after_ms = .*/empty_after_ms = 60000/' \
    "$checkout/config/hopper.toml" >"$root/srv/mine.toml"
install --profile /srv/mine.toml --update-key /srv/key.pub
diff -r "$root"/var/backups/tracs-cabinet/*/boot/firmware "$root/srv/firmware" ||
    fail "did not back up the boot files"
installed=$(contents)

install --uninstall
diff -rZ "$root/srv/firmware" "$root/boot/firmware" || fail "did not restore the boot files"
[[ ! -e $root/opt/tracs-cabinet ]] || fail "left the program behind"
[[ -z $(find "$root/etc" -name '*tracs*' ! -path '*.service.d*') ]] || fail "left units behind"
install --update-key /srv/key.pub
install --profile dg600f
[[ $(contents) == "$installed" ]] || fail "gave a different result when it was run again"
[[ $(find "$root/opt/tracs-cabinet" -mindepth 1 -maxdepth 1 -type d | wc -l) == 1 ]] ||
    fail "kept an old release"

# An owner's reel file goes with the settings, and a light strip gets its SPI.
data=$root/var/lib/tracs-cabinet
mkdir -p "$root/srv/own/slots/art"
echo '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>' >"$root/srv/own/slots/art/7.svg"
sed 's|^\[symbols.seven\]|&\nimage = "art/7.svg"|' "$checkout/assets/reels/classic.toml" \
    >"$root/srv/own/slots/fruit.toml"
sed 's|\["classic"\]|["slots/fruit.toml"]|; s|"classic"|"fruit"|' "$checkout/config/reels.toml" \
    >"$root/srv/own/reels.toml"
mv "$data" "$data.kept"
install --profile /srv/own/reels.toml
chroot "$root" /usr/local/bin/cabinet check >/dev/null && [[ -e $data/slots/art/7.svg ]] ||
    fail "left the reel file behind"
grep -qx dtoverlay=spi0-0cs,no_miso "$root/boot/firmware/config.txt" || fail "did not turn SPI on"
rm -r "$data"
mv "$data.kept" "$data"
install
[[ $(contents) == "$installed" ]] || fail "kept lines for a light strip that is gone"

# A library that is not the one in the lock file is never installed.
library=$(echo "$root"/srv/wheels/tqdm-*.whl) current=$(readlink "$root/opt/tracs-cabinet/current")
echo >>"$library"
said=$(install 2>&1) && fail "took a library with the wrong hash"
[[ $said == *"DO NOT MATCH THE HASHES"* && $(echo "$root"/opt/tracs-cabinet/2*) == "$root$current" ]] ||
    fail "did not stop cleanly at a wrong hash: $said"

# The cabinet is booted both ways later, with no network to fetch overlayroot.
cmdline=$(<"$root/boot/firmware/cmdline.txt")
install --read-only on
install --read-only off
[[ $(<"$root/boot/firmware/cmdline.txt") == "$cmdline" ]] || fail "did not undo the read-only root"

umount --recursive "$root"
rm -rf "$root/srv/wheels" "$root"/var/cache/apt/archives/*.deb "$work"/{card,firmware}.img
mkfs.vfat -C "$work/firmware.img" 8192 >/dev/null
mcopy -i "$work/firmware.img" "$root"/boot/firmware/* ::
mke2fs -q -t ext4 -d "$root" "$work/card.img" 4G
