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

[ -d "$CERCA_CORPUS" ] || echo "No corpus at $CERCA_CORPUS: the tests that read it are skipped." >&2

prepare_build openssl
unset CERCA_TEST_POSTGRES
[ "$mode" = quick ] || start_peers

# Hundreds of servers at once would starve each other on a small machine.
export SWT_EXPERIMENTAL_MAXIMUM_PARALLELIZATION_WIDTH=$(($(nproc) * 2))
[ "$mode" = all ] || exec swift test --explicit-target-dependency-import-check error

# One build serves both kinds of test, which meet the code as users get it.
run_swift_tests() {
    local log=.build/swift-tests.log
    swift test "${release_flags[@]}" --disable-testable-imports --explicit-target-dependency-import-check error 2>&1 |
        tee "$log" && return
    echo "The Swift tests failed. From $log:" >&2
    grep --text --after-context=2 --extended-regexp '^✘ .* recorded an issue|error: ' "$log" >&2
    return 1
}

side_by_side run_swift_tests prepare_test_hosts
# Three at a time, since the virtual machine's tests mostly wait.
run_pytest -n 3 --dist loadgroup Tests
