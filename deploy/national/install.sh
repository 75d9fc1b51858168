#!/usr/bin/env bash
# Installs a national cluster over ssh, or brings it in line with its folder. See docs/national-operator.md.
#
# Usage: install.sh FOLDER [--packages DIR] [--check]
#
#   FOLDER          Holds hosts, settings, certificate.pem and private-key.pem. Keys and secrets are added to it.
#   --packages DIR  What deploy/package.sh made. Needed while any host lacks Cerca.
#   --check         Only check the folder, without reaching any host.
# shellcheck source=deploy/national/control/start.sh
source "$(dirname "$0")/control/start.sh"

given='' only_check=''
while [ $# -gt 0 ]; do
    case $1 in
    --packages) [ $# -gt 1 ] || misuse "$1 needs a folder" && given=$2 && shift ;;
    --check) only_check=1 ;;
    *) misuse "'$1' is not an option" ;;
    esac
    shift
done

read_cluster
check_public_certificate
[ -z "$given" ] || check_packages "$given"
stop_on_problems
if [ -n "$only_check" ]; then
    echo "$folder is in order."
    exit
fi

connect "${hosts[@]}"
stop_on_problems
send_bundles
read_versions
for name in $(packaged_hosts); do
    # A newer replica would migrate the store under the others, and an older one would refuse it.
    if [[ $version && ${version_on[$name]:-$version} != "$version" ]]; then
        problem "$name has Cerca ${version_on[$name]}, and the packages are $version; upgrade.sh changes the version"
    elif [[ ! $version && ! ${version_on[$name]} ]]; then
        problem "$name does not have Cerca yet; give --packages"
    fi
done
for name in $(hosts_with database); do
    state=$(on "$name" describe_database_host)
    [[ $state != used || -f $folder/tls/database/authority.pem ]] ||
        problem "$name already holds a cluster's database, and $folder has no tls folder; use that cluster's folder"
    [ "$state" != occupied ] || problem "$name runs another PostgreSQL on port 5432; stop and disable it"
done
stop_on_problems

chmod go-rwx "$folder"
roll_out
echo "Serving at https://${settings[host_name]}"
echo "Keep a copy of $folder somewhere safe: it holds every key."
