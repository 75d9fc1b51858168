#!/usr/bin/env bash
# Runs the long form of one proof, installing and building what it needs. Further arguments go to pytest.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
# shellcheck source=deploy/packages.sh
source deploy/packages.sh
# shellcheck source=Tests/peers.sh
source Tests/peers.sh

shopt -s nullglob
name=${1:-}
files=(Tests/{Deploy,Proof}/test_"${name//-/_}".p[y])
if [ ${#files[@]} -eq 0 ]; then
    echo "Usage: Tests/prove.sh NAME [PYTEST_ARGUMENT...], where NAME is one of:" >&2
    basename --suffix .py Tests/{Deploy,Proof}/test_*.py | sed 's/^test_/  /; y/_/-/' | sort >&2
    exit 2
fi

prepare_build openssl
start_peers
swift build "${release_flags[@]}"
run_pytest --full --capture no "${files[@]}" "${@:2}"
