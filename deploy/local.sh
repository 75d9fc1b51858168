#!/usr/bin/env bash
# Builds Cerca, plays the demo, and leaves it serving on loopback. Arguments go to "cerca up".
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# shellcheck source=deploy/packages.sh
source "$root/deploy/packages.sh"

prepare_build curl
echo "Building. The first time takes a few minutes." >&2
swift build --package-path "$root" "${release_flags[@]}" >&2

cerca=$root/.build/release/cerca
"$cerca" demo
export CERCA_DATA=${CERCA_DATA:-$root/.build/demo-data}
# shellcheck disable=SC2016 # $PATH is for the reader's shell.
printf '\nTo use its commands from another shell:\n  export PATH=%q:$PATH CERCA_DATA=%q\nCtrl-C stops it.\n\n' \
    "$root/.build/release" "$CERCA_DATA"
exec "$cerca" up --demo "$@"
