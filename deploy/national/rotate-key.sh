#!/usr/bin/env bash
# Runs "cerca-exposure rotate-key" on a replica, which holds the root key in memory for that moment only.
#
# Usage: rotate-key.sh FOLDER [--dp3t] [--revoke] [--key-id ID] [--root-key FILE]
#
#   --root-key FILE  Default: FOLDER/secrets/exposure-root-key.pem. The others are rotate-key's own.
# shellcheck source=deploy/national/control/start.sh
source "$(dirname "$0")/control/start.sh"

read_options dp3t revoke key-id=ID root-key=FILE -- "$@"
[ ${#operands[@]} -eq 0 ] || misuse "'${operands[0]}' is not an option"
flags=()
[[ ! -v option[dp3t] ]] || flags+=(--dp3t)
[[ ! -v option[revoke] ]] || flags+=(--revoke)
[[ ! -v option[key-id] ]] || flags+=(--key-id "${option[key-id]}")
key=${option[root-key]:-$folder/secrets/$root_key}
read_cluster
check_file "the root key" "$key" || true
stop_on_problems
require_installed

replica=$(hosts_with exposure | head -n 1) keeper=$(hosts_with backup | head -n 1)
mapfile -t needed < <(printf '%s\n' "$replica" "$keeper" | uniq)
connect "${needed[@]}"
stop_on_problems
send_bundles
feed "$replica" rotate_signing_key "${flags[@]}" <"$key"
# The new key is in no earlier backup.
on "$keeper" back_up_now
