#!/bin/sh
# Checks that a 64-bit Pi can install every dependency without a compiler, on Bookworm and
# on Trixie. It needs a package index, and uv: pip would judge platform markers, such as
# Blinka's, by this computer and not by the Pi.
set -eu
cd "$(dirname "$0")/.."

resolve() {
    python=$1 glibc=$2
    shift 2
    wheels=$(uv pip compile pyproject.toml --extra mqtt --extra pixels \
        --quiet --system-certs --no-header --no-annotate \
        --only-binary :all: --python-version "$python" \
        --python-platform "aarch64-manylinux_$glibc" "$@")
    echo "aarch64, Python $python: $(echo "$wheels" | wc -l) packages, all with wheels"
}

resolve 3.11 2_36 --extra pi
# lgpio has no wheel here; the installer takes python3-lgpio from the system.
resolve 3.13 2_40
