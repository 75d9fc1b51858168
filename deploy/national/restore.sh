#!/usr/bin/env bash
# Brings back a backup, on this cluster or on new hosts, which it installs first. See docs/runbook.md.
#
# Usage: restore.sh FOLDER BACKUP [OPTION...]
#
#   BACKUP                  A file on this machine, or HOST:/PATH on a backup host.
#   --dry-run               Only try it, in a draft, while the services keep running.
#   --replace               Delete what the database holds.
#   --published-folder DIR  A copy of the CDN's files, on this machine. The replicas' own are always read too.
#   --stopped-at TIME       When the last of the lost replicas had surely stopped. Default: now.
#   --packages DIR          As for install.sh.
#   --downgrade             Put those packages, which are older, in place of the installed ones.
# shellcheck source=deploy/national/control/start.sh
source "$(dirname "$0")/control/start.sh"

read_options dry-run replace published-folder=DIR stopped-at=TIME packages=DIR downgrade -- "$@"
[ ${#operands[@]} -eq 1 ] || misuse "name one backup"
[[ ! -v option[downgrade] || -v option[packages] ]] || misuse "--downgrade needs --packages"
backup=${operands[0]} flags=()
[[ ! -v option[stopped-at] ]] || flags+=(--stopped-at "${option[stopped-at]}")
check_folder
keeper=$(hosts_with backup | head -n 1) path=''
if [[ $backup =~ ^([a-z][a-z0-9-]*):(/.*)$ ]]; then
    keeper=${BASH_REMATCH[1]} path=${BASH_REMATCH[2]}
    grep -qxF "$keeper" <<<"$(hosts_with backup)" || problem "$keeper is not one of the backup hosts"
else
    check_file "the backup" "$backup" || true
fi
[[ ! -v option[published-folder] || -d ${option[published-folder]}/v1 ]] ||
    problem "--published-folder: ${option[published-folder]} has no folder v1, so it is not a published folder"
stop_on_problems
[[ ! -v option[dry-run] ]] || require_installed
reach_hosts

# No replica may start on an empty store: it would sign empty batches for periods that are already published.
[[ -v option[dry-run] ]] || roll_out_foundation
state=$(describe_store)
[[ $state == new || -v option[replace] || -v option[dry-run] ]] ||
    fail "the database is not empty; give --replace to delete what it holds"

gather_published_files() {
    local name
    if [[ -v option[published-folder] ]]; then
        tar --create -C "${option[published-folder]}" . | feed "$keeper" take_published
    fi
    for name in $(hosts_with exposure); do
        on "$name" give_published | feed "$keeper" take_published
    done
}

# The root key is needed only if the signing keys were rotated after the backup.
run_restore() {
    gather_published_files
    local key=$folder/secrets/$root_key
    [ -f "$key" ] || key=/dev/null
    feed "$keeper" restore_backup "$path" "${flags[@]}" "$@" <"$key"
}

# The copy of the backup must not outlast a failure.
trap 'on "$keeper" finish_restore || true; disconnect' EXIT
on "$keeper" prepare_restore
[ -n "$path" ] || feed "$keeper" take_backup <"$backup"
if [[ -v option[dry-run] ]]; then
    run_restore --dry-run
    exit
fi
if [ "$state" != new ]; then
    say "Trying the backup before anything is stopped"
    run_restore --dry-run >/dev/null
fi
together on "$(replica_hosts)" stop_services "${all_services[@]}"
if [[ -v option[downgrade] ]]; then
    # Or the later program would migrate the backup.
    together send_packages "$(packaged_hosts)"
    together on "$(packaged_hosts)" install_packages
fi
run_restore --replace
adopt_restored_secrets "$keeper"
together on "$(hosts_with proxy)" empty_cache
roll_out_services
echo "Serving the restored stores at https://${settings[host_name]}"
