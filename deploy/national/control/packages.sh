# shellcheck shell=bash
# shellcheck disable=SC2034,SC2154 # It shares variables with the scripts that source it.
# Cerca's own packages, from the folder that deploy/package.sh filled.

packages='' version=''
declare -A version_on=()

# package_files HOST
package_files() {
    local service
    printf '%s\n' "$packages"/cerca-common_*.deb "$packages"/cerca-swift-*.deb
    if has_role "$1" backup; then printf '%s\n' "$packages"/cerca_*.deb; fi
    for service in $(services_of "$1"); do
        printf '%s\n' "$packages/cerca-$service"_*.deb
    done
}

# check_packages FOLDER   Sets $packages and $version.
check_packages() {
    local name files found
    packages=$(realpath -m -- "$1")
    for name in cerca-common cerca 'cerca-swift-*' $(services_in_use | sed 's/^/cerca-/'); do
        # shellcheck disable=SC2206 # The runtime's name is a pattern.
        files=("$packages"/${name}_*.deb)
        if [ ${#files[@]} -ne 1 ]; then
            problem "--packages: $packages must hold one ${name}_*.deb, not ${#files[@]}; deploy/package.sh makes them"
        elif ! found=$(dpkg-deb --field "${files[0]}" Version 2>/dev/null); then
            problem "--packages: ${files[0]} is not a Debian package"
        elif [ "${version:=$found}" != "$found" ]; then
            problem "--packages: ${files[0]##*/} is version $found, and others are $version"
        fi
    done
}

packaged_hosts() {
    hosts_with "${all_services[@]}" backup
}

# Notes each host's versions: none, one, or several after an upgrade that was cut short.
read_versions() {
    local name
    for name in $(packaged_hosts); do
        version_on[$name]=$(on "$name" list_versions)
    done
}

# send_packages HOST
send_packages() {
    package_files "$1" | sed 's|.*/||' | tar --create --dereference -C "$packages" --files-from - | feed "$1" take_packages
}

# provide_software HOST
provide_software() {
    local state
    state=$(on "$1" install_software)
    [ "$state" = lacks-cerca ] || return 0
    [ -n "$packages" ] || fail "$1 lacks some of Cerca's packages; give --packages"
    send_packages "$1"
    on "$1" install_packages
}
