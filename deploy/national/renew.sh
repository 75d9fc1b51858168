#!/usr/bin/env bash
# Replaces the certificates that the hosts know each other by. If it is cut short, run it again.
#
# Usage: renew.sh FOLDER [--authority KIND]
#
#   --authority KIND  Replace that authority too, so that no certificate from before is believed: host, database,
#                     client, proxy, monitor or all. Database and client move the primary twice.
# shellcheck source=deploy/national/control/start.sh
source "$(dirname "$0")/control/start.sh"

read_options authority=KIND -- "$@"
[ ${#operands[@]} -eq 0 ] || misuse "'${operands[0]}' is not an option"
read -ra kinds <<<"${option[authority]:-}"
if [ "${kinds[*]}" = all ]; then kinds=("${certificate_kinds[@]}"); fi
for kind in "${kinds[@]}"; do
    [[ " ${certificate_kinds[*]} " == *" $kind "* ]] || misuse "--authority must be all or one of ${certificate_kinds[*]}"
done
check_folder
require_installed
reach_hosts

if [ ${#kinds[@]} -eq 0 ]; then
    rm -r "$folder"/tls/*/hosts
    refresh_certificates
    echo "Every host has new certificates. The old ones are believed until they expire."
    exit
fi

say "1 of 3: trusting the new authority beside the old"
for kind in "${kinds[@]}"; do
    [[ -f $folder/tls/$kind/next.pem || -f $folder/tls/$kind/previous.pem ]] || make_authority "$kind" next.pem
done
refresh_certificates

say "2 of 3: changing to its certificates"
for kind in "${kinds[@]}"; do
    [ -f "$folder/tls/$kind/next.pem" ] || continue
    cp "$folder/tls/$kind"/{authority,previous}.pem
    mv "$folder/tls/$kind"/{next,authority}.pem
done
refresh_certificates

say "3 of 3: no longer trusting the old authority"
for kind in "${kinds[@]}"; do
    rm "$folder/tls/$kind/previous.pem"
done
refresh_certificates
echo "No certificate of the old authority is believed now."
