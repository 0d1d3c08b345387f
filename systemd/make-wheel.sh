#!/bin/bash
# Builds this checkout's wheel in FOLDER, with the given PYTHON and only the locked build tools.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd -P)
folder=$1 python=$2
tools=$(mktemp -d)
trap 'rm -rf "$tools"' EXIT

"$python" -m venv "$tools"
"$tools/bin/pip" install --quiet --disable-pip-version-check --no-cache-dir --no-deps \
    --only-binary :all: --require-hashes -r "$here/build.lock"
cd "$here/.."
"$tools/bin/python" -I -m hatchling build --target wheel --directory "$folder" >/dev/null
