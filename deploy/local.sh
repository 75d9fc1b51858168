#!/usr/bin/env bash
# Builds Cerca, plays the demo, and leaves it serving on loopback. Arguments go to "cerca up".
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# shellcheck source=deploy/packages.sh
source "$root/deploy/packages.sh"

prepare_build curl
echo "Building. The first time takes a few minutes." >&2
swift build --package-path "$root" --configuration release --product cerca >&2

cerca=$root/.build/release/cerca
"$cerca" demo
printf '\nThe program is %s. Ctrl-C stops it.\n' "$cerca"
exec "$cerca" up --demo "$@"
