# shellcheck shell=bash
# Sourced first by each of the operator's scripts. It leaves the cluster's folder in $folder, and the other arguments in $@.
set -euo pipefail
shopt -s nullglob inherit_errexit
umask 077
deploy=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")

# shellcheck source=deploy/common/shell.sh
source "$deploy/common/shell.sh"
# shellcheck source=deploy/common/checks.sh
source "$deploy/common/checks.sh"
# shellcheck source=deploy/national/cluster.sh
source "$deploy/national/cluster.sh"
# shellcheck source=deploy/national/control/validate.sh
source "$deploy/national/control/validate.sh"
# shellcheck source=deploy/national/control/preflight.sh
source "$deploy/national/control/preflight.sh"
# shellcheck source=deploy/national/control/remote.sh
source "$deploy/national/control/remote.sh"
# shellcheck source=deploy/national/control/certificates.sh
source "$deploy/national/control/certificates.sh"
# shellcheck source=deploy/national/control/secrets.sh
source "$deploy/national/control/secrets.sh"
# shellcheck source=deploy/national/control/packages.sh
source "$deploy/national/control/packages.sh"
# shellcheck source=deploy/national/control/rollout.sh
source "$deploy/national/control/rollout.sh"

if [[ " $* " == *" --help "* ]]; then
    print_usage
    exit
fi
[[ $# -gt 0 && $1 != -* ]] || misuse "name the cluster's folder first"
folder=$(realpath -m -- "$1")
shift
