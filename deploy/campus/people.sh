# shellcheck shell=bash
# shellcheck disable=SC2154 # install.sh sources the files that set the variables.
# The first administrator and health officer, and what the operator is told at the end.

declare -A administrator_role=(
    [exposure]=exposure:administrator [campus]=campus:administrator [tracking]=tracking:superuser
    [portal]=portal:administrator
)
declare -A officer_role=([exposure]=exposure:staff [campus]=campus:health-officer)
declare -A invitation=()

# admit EMAIL ROLE...   Each role is given once, so a rerun does not bring back what was since taken away.
admit() {
    local email=$1 role roles='' found
    for role in "${@:2}"; do
        is_among "$email/$role" "${option[admitted]}" && continue
        roles+=${roles:+,}$role
        option[admitted]+="${option[admitted]:+ }$email/$role"
    done
    [ -n "$roles" ] || return 0
    found=$(cerca accounts list --search "$email")
    if [[ $'\n'$found == *$'\n'"$email "* ]]; then
        cerca accounts grant "$email" --roles "$roles" >/dev/null
    else
        invitation[$email]=$(cerca accounts invite "$email" --roles "$roles")
    fi
}

admit_first_people() {
    local service administers=(accounts:administrator) officiates=()
    for service in "${services[@]}"; do
        administers+=("${administrator_role[$service]}")
        [ -z "${officer_role[$service]:-}" ] || officiates+=("${officer_role[$service]}")
    done
    admit "${option[administrator]}" "${administers[@]}"
    admit "${option[health-officer]}" "${officiates[@]}"
    remember_options
}

# print_way_in TITLE EMAIL
print_way_in() {
    printf '\n%s, %s:\n' "$1" "$2"
    [ -z "${option[sso-url]}" ] || echo "  signs in at https://${option[host-name]}/account by single sign-on, or"
    if [ -n "${invitation[$2]:-}" ]; then
        echo "  opens this link${option[smtp-url]:+, which was also mailed,} within 7 days and chooses a password:"
        echo "  ${invitation[$2]}"
    else
        echo "  uses a password. For a link to choose one, run: cerca accounts reset $2"
    fi
}

print_next_steps() {
    local url=https://${option[host-name]}
    printf '\nCerca serves %s at %s\n' "${services[*]}" "$url"
    if [ -z "${option[sso-url]}" ]; then
        printf '\nThere is no single sign-on. With --sso-url, its callback URL will be:\n'
    elif [ "${option[sso-protocol]}" = oauth ]; then
        printf '\nRegister this callback URL with the sign-on server, as the redirect URI:\n'
    else
        printf '\nRegister this callback URL with the CAS server, as a service with any query after it:\n'
    fi
    echo "  $url/account/sso/callback"
    print_way_in "The administrator" "${option[administrator]}"
    if is_wanted campus || is_wanted exposure; then print_way_in "The health officer" "${option[health-officer]}"; fi
    if is_wanted exposure; then
        printf '\nDevices join with:\n  cercad join %s --fingerprint %s --consent\n' "$url" "$(fingerprint)"
    fi
    printf '\nBackups go to /var/backups/cerca at 03:15, and are kept %s days. ' "${option[keep-backups]}"
    printf 'Copy them to another machine, as the manual shows.\n\n'
}
