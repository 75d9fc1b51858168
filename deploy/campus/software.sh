# shellcheck shell=bash
# shellcheck disable=SC2154 # install.sh sources the files that set the variables.
# Debian's packages and Cerca's.

has_new_software=

installed_version() {
    local state
    state=$(dpkg-query --show --showformat '${db:Status-Status} ${Version}' "$1" 2>/dev/null) || true
    [[ $state != "installed "* ]] || echo "${state#* }"
}

# The newest .deb of that package in --packages, if there is one.
package_file() {
    [ -n "${option[packages]}" ] || return 0
    local file version newest='' newest_version=''
    for file in "${option[packages]}/$1"_*.deb; do
        version=$(dpkg-deb --field "$file" Version) || continue
        if dpkg --compare-versions "$version" gt "$newest_version"; then
            newest=$file newest_version=$version
        fi
    done
    [ -z "$newest" ] || realpath -- "$newest"
}

# Those that are wanted, and those that are here already and so must keep in step.
cerca_packages() {
    local file service
    printf '%s\n' cerca-common cerca
    for service in "${all_services[@]}"; do
        if is_wanted "$service" || [[ $(installed_version "cerca-$service") ]]; then echo "cerca-$service"; fi
    done
    [ -n "${option[packages]}" ] || return 0
    for file in "${option[packages]}"/cerca-swift-*.deb; do
        dpkg-deb --field "$file" Package
    done
}

# Shows its output only if it fails, since the packages' advice is for those who install them by hand.
quietly() {
    local output
    output=$(DEBIAN_FRONTEND=noninteractive "$@" 2>&1 </dev/null 9>&-) && return
    tail -n 20 <<<"$output" >&2
    return 1
}

install_software() {
    local package file installed is_upgrade='' missing=()
    for package in postgresql nginx curl ca-certificates logrotate; do
        [[ $(installed_version "$package") ]] || missing+=("$package")
    done
    for package in $(cerca_packages | sort -u); do
        file=$(package_file "$package") installed=$(installed_version "$package")
        [[ $file && $(dpkg-deb --field "$file" Version) != "$installed" ]] || continue
        missing+=("$file")
        is_upgrade+=$installed
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    if [[ $is_upgrade ]] && systemctl --quiet is-enabled cerca-backup.timer 2>/dev/null; then
        say "Backing up first, since an older version cannot open an upgraded store"
        back_up_now
    fi
    say "Installing ${missing[*]##*/}"
    # It finishes what a run that was cut off left half unpacked.
    quietly dpkg --force-confold --configure --pending || true
    apt-get update -qq >&2 9>&-
    quietly apt-get install --yes -qq --no-install-recommends -o DPkg::Lock::Timeout=300 \
        -o Dpkg::Options::=--force-confold "${missing[@]}"
    # shellcheck disable=SC2034 # For install.sh.
    has_new_software=yes
}
