#!/usr/bin/env bash
# Installs Cerca for a campus on this Debian server: PostgreSQL, nginx with TLS, the services and nightly backups.
#
# Usage: install.sh OPTIONS
#
# It is safe to run again. It remembers the options, so give only those that change; an empty value forgets one.
#
#   --packages DIR                   The .deb files of deploy/package.sh, to install or upgrade. Not remembered.
#   --host-name NAME                 The site's public name.
#   --time-zone ZONE                 Where days are counted, such as America/Mexico_City.
#   --certificate FILE               The site's certificate, with its chain. nginx reads it where it is.
#   --private-key FILE               Its key.
#   --certificate-authority FILE     Only if a private authority signed it.
#   --services LIST                  Of exposure, campus, tracking and portal. Default: all.
#   --administrator EMAIL            The first administrator.
#   --health-officer EMAIL           The first health officer, if campus or exposure is wanted.
#   --site-name NAME                 On every page and in mail. Default: Cerca.
#   --keep-backups DAYS              Default: 14.
#
# Single sign-on. Without it, accounts have passwords of their own.
#   --sso-url URL                    The CAS server, such as https://login.example.org/cas.
#   --sso-mail-domains LIST          The domains whose addresses it assigns.
#   --sso-protocol NAME              cas3, cas2 or oauth. Default: cas3.
#   --sso-name NAME                  Completes "Sign in with …".
#   --sso-enrolment-attributes LIST  The attribute that holds the enrolment number.
#   --sso-client-id ID               For oauth.
#   --sso-client-secret-file FILE    For oauth.
#   --sso-certificate-file FILE      Only if a private authority signed the server's certificate.
#
# Mail. Without it, mail waits for an administrator to pass it on.
#   --smtp-url URL                   smtps://HOST or, with STARTTLS, smtp://HOST:587.
#   --mail-from EMAIL
#   --smtp-user NAME
#   --smtp-password-file FILE
#   --smtp-certificate-file FILE     Only if a private authority signed the server's certificate.
#
# For one run:
#   --check                          Check the options, and change nothing.
#   --migrate-store                  Move this machine's SQLite installation to PostgreSQL.
#   --restore FILE|DIR               On a new machine, start from a backup, or from the newest in a folder.
#   --stopped-at TIME                With it, when the old machine had surely stopped. Default: now.
set -euo pipefail
shopt -s nullglob inherit_errexit
umask 022
export PATH=$PATH:/usr/sbin:/sbin LC_ALL=C.UTF-8
# The commands below must see what the services see.
unset "${!CERCA_@}"

here=$(dirname "$(realpath "$0")")
# shellcheck source=deploy/common/shell.sh
source "$here/../common/shell.sh"
# shellcheck source=deploy/common/checks.sh
source "$here/../common/checks.sh"
# shellcheck source=deploy/campus/options.sh
source "$here/options.sh"
# shellcheck source=deploy/campus/validate.sh
source "$here/validate.sh"
# shellcheck source=deploy/campus/software.sh
source "$here/software.sh"
# shellcheck source=deploy/campus/settings.sh
source "$here/settings.sh"
# shellcheck source=deploy/campus/store.sh
source "$here/store.sh"
# shellcheck source=deploy/campus/backups.sh
source "$here/backups.sh"
# shellcheck source=deploy/campus/services.sh
source "$here/services.sh"
# shellcheck source=deploy/campus/site.sh
source "$here/site.sh"
# shellcheck source=deploy/campus/people.sh
source "$here/people.sh"

read_command_line "$@"
[ "$EUID" -eq 0 ] || fail "run it as root, with sudo"
exec 9>/run/cerca-install.lock
flock --nonblock 9 || fail "it is already running"
recall_options
validate
if [ -n "${option[check]}" ]; then
    say "The options are good. Nothing was changed."
    exit
fi

trap 'say "It stopped halfway. Put right what is named above, and run the same command again."' EXIT
install_software
# The programs that judge the settings may be new.
if [ -n "$has_new_software" ]; then
    validate_settings
    stop_on_problems "the packages are installed, but nothing else was changed"
fi
remember_options
set_up_postgres
move_sqlite_stores
write_shared_settings
restore_backup
refuse_lost_store
# Before any service starts, or each would make a link that gives an administrator's rights.
admit_first_people
start_services
set_up_nginx
set_up_backups
trap - EXIT

print_next_steps
cerca doctor || fail "Cerca is installed, but put right what doctor names, and run \`cerca doctor\` again"
