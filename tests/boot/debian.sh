#!/bin/bash
# Makes ROOT: a blank Debian of that SUITE and ARCH, whose apt can find python3-lgpio.
# ROOT.compiler is a copy with a compiler, so that the installer cannot come to depend on one.
set -euo pipefail
root=$(realpath -m "$1") suite=$2 arch=$3
export DEBIAN_FRONTEND=noninteractive LC_ALL=C
LGPIO=0.2.2.0

# shellcheck disable=SC2016  # These are apt's variables.
mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | head -1)
rm -rf "$root" "$root.compiler"
debootstrap --arch="$arch" --variant=minbase --include=systemd-sysv,udev,dbus,kmod,procps,e2fsprogs,sudo \
    "$suite" "$root" "${MIRROR:-${mirror:?This is not Debian. Set MIRROR to a Debian mirror.}}"
apt-config dump | { grep -i '^Acquire::.*proxy' || true; } >"$root/etc/apt/apt.conf.d/proxy"
echo force-unsafe-io >"$root/etc/dpkg/dpkg.cfg.d/quick"
chroot "$root" apt-get update -qq

# Only Raspberry Pi OS has that package. This one is built from lgpio's source on PyPI.
cp -a "$root" "$root.compiler"
chroot "$root.compiler" apt-get install -qq --no-install-recommends \
    gcc libc6-dev swig python3-dev python3-setuptools
PYPI=1 python3 -m pip download --quiet --no-deps --no-binary lgpio --dest "$root.compiler/srv" lgpio==$LGPIO
chroot "$root.compiler" bash -euo pipefail -s <<END
cd /srv && tar xf lgpio-$LGPIO.tar.gz && cd lgpio-$LGPIO
PYPI=1 CFLAGS=-w python3 setup.py --quiet build --build-lib ../deb/usr/lib/python3/dist-packages
mkdir ../deb/DEBIAN ../repository && cd ..
printf '%s\n' 'Package: python3-lgpio' 'Version: $LGPIO' 'Architecture: $arch' 'Maintainer: tests' \
    'Description: lgpio for the tests' >deb/DEBIAN/control
dpkg-deb --build deb repository/lgpio.deb
cd repository
cat ../deb/DEBIAN/control - >Packages <<<"Filename: ./lgpio.deb
Size: \$(stat -c %s lgpio.deb)
SHA256: \$(sha256sum <lgpio.deb | cut -d ' ' -f 1)"
END
cp -a "$root.compiler/srv/repository" "$root/srv"
echo 'deb [trusted=yes] file:/srv/repository ./' >"$root/etc/apt/sources.list.d/lgpio.list"
