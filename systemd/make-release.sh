#!/bin/bash
# Makes the folder RELEASE from the cabinet's WHEEL and the locked libraries. Further words go to pip.
# The installer runs it, and so does an update, from inside its signed bundle.
set -euo pipefail
umask 022
here=$(dirname "$(realpath "$0")")
release=$1 wheel=$2
install=("$release/bin/pip" install --quiet --disable-pip-version-check --no-cache-dir --no-deps)

# lgpio is the system's: it has no wheel for Python 3.13.
/usr/bin/python3 -m venv --system-site-packages "$release"
"${install[@]}" --ignore-installed --only-binary :all: --require-hashes -r "$here/cabinet.lock" "${@:3}"
"${install[@]}" --no-index "$wheel"
cp -R "$here" "$release/system"
chmod -R u=rwX,go=rX "$release/system"
chmod 755 "$release"/system/*.sh
