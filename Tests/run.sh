#!/usr/bin/env bash
# Runs every test, installing and starting what they need. "quick" runs only those that need no peer.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
# shellcheck source=deploy/packages.sh
source deploy/packages.sh
# shellcheck source=Tests/peers.sh
source Tests/peers.sh

mode=${1:-all}
if [[ $# -gt 1 || ! $mode =~ ^(all|quick)$ ]]; then
    echo "Usage: Tests/run.sh [quick]" >&2
    exit 2
fi

CERCA_CORPUS=$(realpath -m "${CERCA_CORPUS:-../shared/corpus}")
export CERCA_CORPUS
[ -d "$CERCA_CORPUS" ] || echo "No corpus at $CERCA_CORPUS: the tests that read it are skipped." >&2

prepare_build openssl
unset CERCA_TEST_POSTGRES
if [ "$mode" = all ]; then
    install_peers
    trap stop_postgres EXIT
    start_postgres
fi

# Hundreds of servers at once would starve each other on a small machine.
export SWT_EXPERIMENTAL_MAXIMUM_PARALLELIZATION_WIDTH=$(($(nproc) * 2))
[ "$mode" = all ] || exec swift test --explicit-target-dependency-import-check error

# One build serves both kinds of test, which meet the code as users get it.
swift test "${release_flags[@]}" --disable-testable-imports --explicit-target-dependency-import-check error
# Three at a time, since the virtual machine's tests mostly wait.
.build/peers/venv/bin/python -B -m pytest -n 3 --dist loadfile Tests
