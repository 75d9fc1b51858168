#!/usr/bin/env bash
# Upgrades Cerca one replica at a time, while the others serve. If it is cut short, run it again.
#
# Usage: upgrade.sh FOLDER --packages DIR [--downgrade]
#
#   --packages DIR  What deploy/package.sh made.
#   --downgrade     Allow an older version. If the newer one added a migration, use restore.sh --downgrade instead.
# shellcheck source=deploy/national/control/start.sh
source "$(dirname "$0")/control/start.sh"

read_options packages=DIR downgrade -- "$@"
[[ ${#operands[@]} -eq 0 && -v option[packages] ]] || misuse "give the folder and --packages"
check_folder
require_installed
connect "${hosts[@]}"
stop_on_problems
send_bundles
read_versions

has_begun=''
for name in $(packaged_hosts); do
    [ -n "${version_on[$name]}" ] || problem "$name does not have Cerca yet; run install.sh first"
    for installed in ${version_on[$name]}; do
        [ "$installed" != "$version" ] || has_begun=1
        [[ -v option[downgrade] ]] || dpkg --compare-versions "$installed" le "$version" ||
            problem "$name has Cerca $installed, which is later than $version; give --downgrade if you mean it"
    done
done
# The one that a failed upgrade left behind goes first, so that the others keep serving.
replicas=() unready=()
for name in $(replica_hosts); do
    state=$(on "$name" describe_services)
    if [ "$state" = ready ]; then replicas+=("$name"); else unready+=("$name"); fi
done
stop_on_problems

for service in $(services_in_use); do
    [ "$(hosts_with "$service" | wc -l)" -gt 1 ] || say "$service has one replica, so it will be away for a moment"
done
# An older version cannot open a migrated store, so this backup is the way back.
[[ $has_begun || -v option[downgrade] ]] || on "$(hosts_with backup | head -n 1)" back_up_now

for name in "${unready[@]}" "${replicas[@]}"; do
    send_secrets "$name"
    if [ "${version_on[$name]}" != "$version" ]; then
        send_packages "$name"
        drain "$name"
        on "$name" install_packages
    fi
    start_replica "$name"
    say "$name serves version $version"
done
for name in $(hosts_with backup); do
    send_secrets "$name"
    if ! has_role "$name" "${all_services[@]}" && [ "${version_on[$name]}" != "$version" ]; then
        send_packages "$name"
        on "$name" install_packages
    fi
done
echo "Every host has version $version."
