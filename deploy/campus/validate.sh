# shellcheck shell=bash
# shellcheck disable=SC2154 # install.sh sources the files that set the variables.
# Everything that can be known to be wrong before anything is changed.

validate() {
    [[ -d /run/systemd/system && -x /usr/bin/apt-get ]] || fail "it needs Debian, running systemd"
    command -v openssl >/dev/null || fail "it needs openssl to check the certificate: apt-get install openssl"
    validate_texts
    validate_site
    validate_sign_on
    validate_mail
    validate_packages
    validate_ports
    validate_earlier_installation
    validate_restore
    [ ${#problems[@]} -gt 0 ] || validate_settings
    stop_on_problems
    warn_of_untrusted_certificate
}

# Browsers fetch a missing chain, so the operator would not notice. Devices do not.
warn_of_untrusted_certificate() {
    local authorities=${option[certificate-authority]:-/etc/ssl/certs/ca-certificates.crt} file=${option[certificate]}
    [ -f "$authorities" ] || return 0
    openssl verify -CAfile "$authorities" -untrusted "$file" "$file" >/dev/null 2>&1 ||
        say "Warning: devices will not trust $file. Put its chain after it or, if it is self-signed or a private" \
            "authority signed it, give the signer's certificate in --certificate-authority."
}

# require NAME [CHECK]
require() {
    if [ -z "${option[$1]}" ]; then
        problem "--$1 is required"
    elif [ $# -gt 1 ]; then
        "$2" "--$1" "${option[$1]}"
    fi
}

# Options that mean nothing without the first.
refuse_without() {
    local name
    for name in "${@:2}"; do
        [ -z "${given[$name]:-}" ] || problem "--$name needs --$1"
    done
}

validate_texts() {
    local name
    for name in "${remembered_options[@]}" "${secret_options[@]}"; do
        check_setting "--$name" "${option[$name]}"
    done
    for name in "${authority_options[@]}"; do
        if [ -n "${option[$name]}" ] && check_file "--$name" "${option[$name]}"; then
            # It is copied to where anyone can read it.
            ! grep -q 'PRIVATE KEY' "${option[$name]}" || problem "--$name must hold no private key"
            grep -q 'BEGIN CERTIFICATE' "${option[$name]}" || problem "--$name is not a certificate in PEM form"
        fi
    done
}

validate_site() {
    local name are_readable=yes
    require host-name check_host_name
    require time-zone check_time_zone
    for name in certificate private-key; do
        if [ -z "${option[$name]}" ] || ! check_file "--$name" "${option[$name]}"; then
            require "$name"
            are_readable=
        elif [[ ${option[$name]} =~ ^/(tmp|var/tmp|run|dev)/ ]]; then
            problem "--$name: nginx reads it at every start, so move it to a lasting place such as /etc/ssl"
        fi
    done
    if [[ $are_readable && ${option[host-name]} ]]; then
        check_certificate "${option[certificate]}" "${option[private-key]}" "${option[host-name]}"
    fi
    local -a names
    IFS=', ' read -ra names <<<"${option[services]}"
    for name in "${names[@]}"; do
        is_among "$name" "${all_services[@]}" || problem "--services takes exposure, campus, tracking and portal, not '$name'"
    done
    [[ ${option[services]} == *[!,\ ]* ]] || problem "--services names none"
    require administrator check_mail_address
    if is_wanted campus || is_wanted exposure; then require health-officer check_mail_address; fi
    [[ ${option[keep-backups]} =~ ^[1-9][0-9]?$ ]] || problem "--keep-backups must be from 1 to 99 days"
}

validate_sign_on() {
    if [ -z "${option[sso-url]}" ]; then
        refuse_without sso-url sso-{mail-domains,protocol,name,enrolment-attributes,client-id,client-secret-file}
        return
    fi
    [[ ${option[sso-url]} =~ ^(https://[A-Za-z0-9.-]+|http://(localhost|127\.0\.0\.1))(:[0-9]+)?(/[^?#[:space:]]*)?$ ]] ||
        problem "--sso-url must be a URL such as https://login.example.org/cas, not '${option[sso-url]}'"
    [[ ! ${option[sso-url]} =~ /login/?$ || ${option[sso-url]} == *://login ]] ||
        problem "--sso-url is the server's address without /login, which is added to it"
    require sso-mail-domains
    [[ ${option[sso-mail-domains]} =~ ^([A-Za-z0-9.,\ -]*|\*)$ ]] ||
        problem "--sso-mail-domains must be a list such as example.org,students.example.org, with no @"
    case ${option[sso-protocol]} in
    cas2 | cas3) ;;
    oauth)
        require sso-client-id
        [ -n "${option[sso-client-secret]}" ] || problem "--sso-client-secret-file is required for oauth"
        ;;
    *) problem "--sso-protocol must be cas3, cas2 or oauth, not '${option[sso-protocol]}'" ;;
    esac
}

validate_mail() {
    if [ -z "${option[smtp-url]}" ]; then
        refuse_without smtp-url mail-from smtp-user smtp-password-file
        return
    fi
    [[ ${option[smtp-url]} =~ ^smtps?://[A-Za-z0-9.-]+(:[0-9]+)?/?$ ]] ||
        problem "--smtp-url must be smtps://HOST or smtp://HOST:587, with the user in --smtp-user"
    require mail-from check_mail_address
    [[ ${option[smtp-user]:+both} == "${option[smtp-password]:+both}" ]] ||
        problem "give both --smtp-user and --smtp-password-file, or neither"
}

validate_packages() {
    local package file offered installed
    if [[ ${option[packages]} && ! -d ${option[packages]} ]]; then
        problem "--packages: there is no folder at '${option[packages]}'"
        return
    fi
    for package in cerca-common cerca "${services[@]/#/cerca-}"; do
        file=$(package_file "$package") installed=$(installed_version "$package")
        [[ $file || $installed ]] ||
            problem "$package is not installed; give --packages a folder with its .deb, as deploy/package.sh makes"
        [[ $file && $installed ]] || continue
        offered=$(dpkg-deb --field "$file" Version)
        dpkg --compare-versions "$offered" ge "$installed" ||
            problem "--packages has $package $offered, but $installed is installed; see the manual on going back"
    done
}

validate_ports() {
    command -v ss >/dev/null || return 0
    local service
    refuse_taken_port 80 nginx
    refuse_taken_port 443 nginx
    for service in "${services[@]}"; do
        refuse_taken_port "${service_port[$service]}" "cerca-$service"
    done
}

# refuse_taken_port PORT PROGRAM
refuse_taken_port() {
    local holders
    holders=$(ss --no-header --listening --tcp --numeric --processes "sport = :$1")
    if [[ $holders =~ users:\(\(\"([^\"]*)\" && $holders != *"\"$2\""* ]]; then
        problem "port $1 is for $2, but ${BASH_REMATCH[1]} has it; stop that first"
    fi
}

validate_earlier_installation() {
    local stores name file ours
    stores=$(sqlite_stores)
    if [[ $stores && -z ${option[migrate-store]} ]]; then
        problem "$(data_folder) holds a SQLite installation; add --migrate-store to move it to PostgreSQL"
    fi
    # A line of the operator's would win, and the option would seem to do nothing.
    ours=$(shared_settings)$'\nCERCA_LISTEN='
    while IFS='=' read -r name _; do
        [ "$name" != CERCA_DATABASE_URL ] || continue
        for file in /etc/cerca/{cerca,exposure,campus,tracking,portal}.conf; do
            [ -z "$(own_setting "$file" "$name")" ] || problem "the installer sets $name; delete that line from $file"
        done
    done <<<"$ours"
}
