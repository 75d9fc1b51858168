#!/usr/bin/env bash
# Replaces one of the services' secrets. Those that use it stop for a moment. If it is cut short, run it again.
#
# Usage: replace-secret.sh FOLDER NAME
#
#   exposure-certificate-key.pem  Ends the reports that have spent a code and not yet uploaded.
#   accounts-key.hex              Ends every sign-in, link, API token and authenticator app, and drops waiting mail.
#   SERVICE-mail-key.hex          Drops the mail that waits in campus, tracking or portal.
#   portal-limit-key.hex          Starts the limits on registering afresh.
# shellcheck source=deploy/national/control/start.sh
source "$(dirname "$0")/control/start.sh"

read_options -- "$@"
[ ${#operands[@]} -eq 1 ] || misuse "name one secret"
secret=${operands[0]} store=${operands[0]%%-*}
# The tables whose rows mean nothing without it.
case $secret in
exposure-certificate-key.pem) tables=(tokens) ;;
accounts-key.hex) tables=(sign_ins account_links api_tokens terminal_requests outbox) ;;
campus-mail-key.hex | tracking-mail-key.hex | portal-mail-key.hex) tables=(outbox) ;;
portal-limit-key.hex) tables=() ;;
*) misuse "'$secret' is not a secret that can be replaced" ;;
esac
check_folder
require_installed
users=$(services_in_use | xargs)
if [ "$store" != accounts ]; then
    [[ " $users " == *" $store "* ]] || fail "no host runs $store"
    users=$store
fi
reach_hosts

# shellcheck disable=SC2086 # A list of words.
together on "$(replica_hosts)" stop_services $users
together on "$(hosts_with database)" forget_secret "$store" "${secret#*-}" "${tables[@]}"
together on "$(packaged_hosts)" drop_secret "$secret"
rm -f "$folder/secrets/$secret"
roll_out_replicas
roll_out_backups
on "$(hosts_with backup | head -n 1)" back_up_now
echo "$secret is new. Earlier backups still hold the old one."
