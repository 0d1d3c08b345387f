#!/bin/bash
# Runs the installer and then the quick tests in Debian 13 for arm64, emulated if need be.
# Run it under `unshare --mount`, so that its mounts end with it. Further words go to pytest.
set -euo pipefail
work=$(realpath -m "$1")
checkout=$(realpath "$(dirname "$0")/../..")
root=$work/root
BINFMT=/proc/sys/fs/binfmt_misc RULE=tracs-aarch64
export LC_ALL=C QEMU_CPU=cortex-a72  # A Pi 4's.

if [[ $(uname -m) != aarch64 ]]; then
    mountpoint --quiet $BINFMT || mount -t binfmt_misc binfmt_misc $BINFMT
    # Debian's rule without its flag O, under which a program's own file takes a closed stream's place.
    [[ -e $BINFMT/$RULE ]] ||
        sed "s/^:[^:]*/:$RULE/; s/:[A-Z]*$/:PF/" /usr/lib/binfmt.d/qemu-aarch64.conf >$BINFMT/register
    trap 'echo -1 >$BINFMT/$RULE' EXIT
fi

in_root() {
    env -i PATH=/usr/local/bin:/usr/sbin:/usr/bin HOME=/root LANG=C.UTF-8 QEMU_CPU=$QEMU_CPU \
        DEBIAN_FRONTEND=noninteractive PIP_NO_INDEX=1 PIP_FIND_LINKS=/srv/wheels chroot "$root" "$@"
}

mkdir -p "$work"
if [[ ! -d $work/base ]]; then
    "$checkout/tests/boot/debian.sh" "$work/base.new" trixie arm64
    rm -rf "$work/base.new.compiler"
    mv "$work/base.new" "$work/base"
fi
rm -rf "$root"
cp -a "$work/base" "$root"
"$checkout/tests/boot/dress.sh" "$root" "$work/wheels"
mount --bind "$root" "$root"
mount -t proc proc "$root/proc"
mount --rbind /dev "$root/dev"

in_root /srv/checkout/systemd/install.sh --profile hopper
in_root cabinet check
in_root env -C /tmp /opt/tracs-cabinet/current/bin/python -c 'import lgpio'

# The tests run on the libraries that the installer put there, but on a computer with no cabinet.
python3 -m pip download --quiet --dest "$root/srv/wheels" --only-binary :all: --python-version 3.13 \
    --platform manylinux_2_28_aarch64 --platform manylinux_2_17_aarch64 --platform manylinux2014_aarch64 \
    hypothesis pytest pytest-xdist soundfile
in_root /opt/tracs-cabinet/current/bin/pip install --quiet hypothesis pytest pytest-xdist soundfile
in_root /opt/tracs-cabinet/current/bin/pip uninstall --quiet --yes tracs-cabinet
in_root sh -c 'echo /srv/checkout >"$(echo /opt/tracs-cabinet/current/lib/*/site-packages)/checkout.pth"'
rm -r "$root/var/lib/tracs-cabinet"
in_root env -C /srv/checkout /opt/tracs-cabinet/current/bin/python -m pytest -n auto "${@:2}"
