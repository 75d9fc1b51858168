# shellcheck shell=bash
# The installer's options, and its memory of them.

memory=/etc/cerca/campus-install.options
remembered_options=(
    host-name time-zone certificate private-key certificate-authority services administrator health-officer site-name
    keep-backups sso-url sso-mail-domains sso-protocol sso-name sso-enrolment-attributes sso-client-id
    sso-certificate-file smtp-url mail-from smtp-user smtp-certificate-file
)
# What has been done once, and must not be done again.
progress=(admitted restored migrated)
# Each comes in a file, which may be deleted afterwards.
secret_options=(sso-client-secret smtp-password)
# The services cannot read /root or /home, so these files are copied.
authority_options=(certificate-authority sso-certificate-file smtp-certificate-file)
declare -A option=([packages]='' [restore]='' [stopped-at]='' [check]='' [migrate-store]='') given=()
services=()

is_among() {
    [[ " ${*:2} " == *" $1 "* ]]
}

is_wanted() {
    is_among "$1" "${services[@]}"
}

read_command_line() {
    local word name value
    while [ $# -gt 0 ]; do
        word=${1%%=*} name=${word#--}
        case $word in
        --help | -h) print_usage && exit ;;
        --check | --migrate-store) option[$name]=yes && shift && continue ;;
        --smtp-password | --sso-client-secret) misuse "others can see a command line, so use $word-file" ;;
        --*) is_among "$name" "${remembered_options[@]}" "${secret_options[@]/%/-file}" packages restore stopped-at ||
            misuse "$word is not an option" ;;
        *) misuse "'$word' was not expected" ;;
        esac
        if [[ $1 == *=* ]]; then
            value=${1#*=}
        elif [[ $# -gt 1 && $2 != --* ]]; then
            value=$2 && shift
        else
            misuse "$word needs a value"
        fi
        shift
        # A link is kept as it is, since certbot renews a certificate by moving one.
        if [[ $value ]] && is_among "$name" certificate private-key restore "${authority_options[@]}"; then
            value=$(realpath --no-symlinks --canonicalize-missing -- "$value")
        fi
        [ -z "${given[$name]+given}" ] || misuse "$word is given twice"
        given[$name]=$value
    done
}

recall_options() {
    local name line
    for name in "${remembered_options[@]}" "${secret_options[@]}" "${progress[@]}"; do
        option[$name]=
    done
    if [ -f $memory ]; then
        while IFS= read -r line; do
            [[ $line != [a-z]*=* ]] || option[${line%%=*}]=${line#*=}
        done <$memory
    fi
    # The memory may have been copied from another machine.
    if ! has_store; then
        option[restored]=
        [ -n "${given[restore]:-}" ] || option[admitted]=
    fi
    for name in "${!given[@]}"; do
        option[$name]=${given[$name]}
    done
    for name in "${secret_options[@]}"; do
        [ -z "${given[$name-file]+given}" ] || read_secret "$name" "${given[$name-file]}"
    done
    option[host-name]=${option[host-name],,}
    option[administrator]=${option[administrator],,}
    option[health-officer]=${option[health-officer],,}
    : "${option[keep-backups]:=14}" "${option[sso-protocol]:=cas3}" "${option[services]:=${all_services[*]}}"
    for name in "${all_services[@]}"; do
        if is_among "$name" "${option[services]//,/ }"; then services+=("$name"); fi
    done
}

# The file may be a pipe.
read_secret() {
    local text=
    if [ -n "$2" ]; then
        text=$(cat -- "$2" 2>/dev/null) || true
        [ -n "$text" ] || problem "--$1-file: '$2' is missing or empty"
    fi
    option[$1]=${text%$'\r'}
}

remember_options() {
    local name
    for name in "${authority_options[@]}"; do
        [ -n "${option[$name]}" ] || continue
        put_file "/etc/cerca/${name%-file}.pem" 644 root:root <"${option[$name]}"
        option[$name]=/etc/cerca/${name%-file}.pem
    done
    put_file $memory 600 root:root < <(
        echo "# The options that the campus installer was last given. Run it again to change them."
        for name in "${remembered_options[@]}" "${secret_options[@]}" "${progress[@]}"; do
            [ -z "${option[$name]}" ] || printf '%s=%s\n' "$name" "${option[$name]}"
        done
    )
}
