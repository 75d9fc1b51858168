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

read_options packages=DIR check -- "$@"
[ ${#operands[@]} -eq 0 ] || misuse "'${operands[0]}' is not an option"
check_folder
if [[ -v option[check] ]]; then
    echo "$folder is in order."
    exit
fi
reach_hosts
roll_out
echo "Serving at https://${settings[host_name]}"
echo "Keep a copy of $folder somewhere safe: it holds every key."
