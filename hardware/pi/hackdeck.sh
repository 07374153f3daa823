#!/bin/sh
# The `hackdeck` command on a Pi. `doctor` and `run` act as the service does, with its user,
# config and saves, so that they meet the same faults and leave no file that it cannot open.
set -eu
program=/opt/hackdeck/bin/hackdeck

case "${1:-}" in
    doctor | run) ;;
    *) exec "$program" "$@" ;;
esac
[ "$(id -un)" = hackdeck ] || exec sudo -u hackdeck /usr/local/bin/hackdeck "$@"

export HACKDECK_CONFIG=/etc/hackdeck/config.toml HACKDECK_DATA_DIR=/var/lib/hackdeck
# Importing lgpio makes a pipe in the working directory.
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
trap 'exit 130' INT
cd "$scratch"
"$program" "$@"
