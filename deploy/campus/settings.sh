# shellcheck shell=bash
# shellcheck disable=SC2154 # install.sh sources the files that set the variables.
# The files in /etc/cerca. The installer owns one block at the top of each, and the operator the rest.

block_start='# Written by the campus installer. Run it again to change these.'
block_end='# End of what the installer writes. Your own settings go below, and are kept.'

# The lines of a settings file that are not the installer's.
own_lines() {
    [ ! -f "$1" ] || sed "/^$block_start\$/,/^$block_end\$/d" "$1"
}

# Prints the value of the last line on standard input that sets this name.
value_of() {
    sed -nE "s/^[[:space:]]*$1=['\"]?([^'\"]*).*/\1/p" | tail -n 1
}

# own_setting FILE NAME
own_setting() {
    own_lines "$1" | value_of "$2"
}

# put_settings NAME LINES
put_settings() {
    local file=/etc/cerca/$1.conf own
    own=$(own_lines "$file")
    put_file "$file" 640 root:cerca < <(printf '%s\n' "$block_start" ${2:+"$2"} "$block_end" ${own:+"$own"})
}

# Options that are settings of the same name.
pass_on() {
    local name variable
    for name in "$@"; do
        variable=${name^^}
        setting "CERCA_${variable//-/_}" "${option[$name]}"
    done
}

shared_settings() {
    setting CERCA_SERVICES "$(IFS=, && echo "${services[*]}")"
    setting CERCA_PUBLIC_URL "https://${option[host-name]}"
    setting CERCA_PUBLIC_URL_CERTIFICATE_FILE "${option[certificate-authority]}"
    setting CERCA_TRUSTED_PROXIES 127.0.0.1
    setting CERCA_DATABASE_URL "$(database_url)"
    setting CERCA_PUBLISHED_FOLDER /var/lib/cerca-published
    setting CERCA_BACKUP_FOLDER /var/backups/cerca
    pass_on time-zone site-name
    if [ -n "${option[sso-url]}" ]; then
        pass_on sso-{protocol,url,mail-domains,name,enrolment-attributes,certificate-file}
        [ "${option[sso-protocol]}" != oauth ] || pass_on sso-client-{id,secret}
    fi
    [ -z "${option[smtp-url]}" ] || pass_on smtp-{url,user,password,certificate-file} mail-from
}

# Has the program itself read the settings, the operator's own too, on a store that is thrown away.
validate_settings() {
    [ -x /usr/lib/cerca/cerca ] || return 0
    local scratch lines verdict file
    lines=$(
        shared_settings
        for file in /etc/cerca/{cerca,exposure,campus,tracking,portal}.conf; do own_lines "$file"; done
    )
    scratch=$(mktemp --directory)
    verdict=$(/usr/lib/cerca/cerca accounts roles --config /dev/stdin --data "$scratch" --secrets "$scratch" \
        2>&1 >/dev/null <<<"$lines"$'\nCERCA_DATABASE_URL=') ||
        problem "the settings are refused: $(sed -E 's|^cerca accounts roles: ||; s|( in )?/dev/stdin(, line [0-9]+)?||' <<<"$verdict")"
    rm -r "$scratch"
}

write_shared_settings() {
    local lines
    lines=$(shared_settings)
    put_settings cerca "$lines"
}
