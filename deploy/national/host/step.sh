#!/usr/bin/env bash
# Usage: step.sh HOST STEP [ARGUMENT...]
# Runs one of this folder's functions, as root, on a host that the operator's scripts have sent a bundle to.
set -euo pipefail
shopt -s nullglob inherit_errexit
umask 022
export PATH=/usr/sbin:/usr/bin:/sbin:/bin LC_ALL=C.UTF-8
stage=$(realpath "$(dirname "$0")/../..")
cd /

# shellcheck source=deploy/common/shell.sh
source "$stage/common/shell.sh"
# shellcheck source=deploy/common/checks.sh
source "$stage/common/checks.sh"
# shellcheck source=deploy/common/nginx.sh
source "$stage/common/nginx.sh"
# shellcheck source=deploy/national/cluster.sh
source "$stage/national/cluster.sh"
for part in system software etcd patroni store replica proxy backup restore monitor; do
    # shellcheck source=/dev/null
    source "$stage/national/host/$part.sh"
done

read_hosts "$stage/cluster/hosts"
read_settings "$stage/cluster/settings"
me=$1
# shellcheck disable=SC2034 # For the parts.
my_address=${address_of[$me]} files=$stage/national/files

say() {
    echo "$me: $*" >&2
}

fail() {
    say "$*"
    exit 1
}

"${@:2}"
