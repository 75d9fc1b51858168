# shellcheck shell=bash
# shellcheck disable=SC2034,SC2154 # It shares variables with the scripts that source it.
# What the scripts do before they change anything.

declare -A option=()
operands=()

# read_options SWITCH... NAME=VALUE... -- ARGUMENT...
read_options() {
    local known=' ' name
    while [ "$1" != -- ]; do
        known+="${1/=*/=} "
        shift
    done
    shift
    while [ $# -gt 0 ]; do
        name=${1#--}
        if [[ $1 != -* ]]; then
            operands+=("$1")
        elif [[ $name == ?*=?* && $known == *" ${name%%=*}= "* ]]; then
            option[${name%%=*}]=${name#*=}
        elif [[ $known == *" $name= "* ]]; then
            [[ ${2:-} && $2 != --* ]] || misuse "$1 needs a value"
            option[$name]=$2
            shift
        elif [[ $name =~ ^[a-z0-9-]+$ && $known == *" $name "* ]]; then
            option[$name]=1
        else
            misuse "'$1' is not an option"
        fi
        shift
    done
}

read_cluster() {
    local file
    for file in hosts settings; do
        [ -f "$folder/$file" ] || fail "there is no $folder/$file; start from a copy of $deploy/national/example"
    done
    exec 9<"$folder"
    flock --nonblock 9 || fail "another of these scripts is at work on $folder"
    read_hosts "$folder/hosts"
    read_settings "$folder/settings"
    check_hosts
    check_settings
}

check_folder() {
    read_cluster
    check_public_certificate
    [[ ! -v option[packages] ]] || check_packages "${option[packages]}"
    stop_on_problems
}

require_installed() {
    [ -f "$folder/has-served" ] || fail "$folder has not been installed yet; run install.sh"
}

# Leaves every host with its bundle, or stops with all that is wrong with them.
reach_hosts() {
    local name state
    connect "${hosts[@]}"
    stop_on_problems
    chmod go-rwx "$folder"
    issue_certificates
    send_bundles
    read_versions
    for name in $(packaged_hosts); do
        # A newer replica would migrate the store under the others, and an older one would refuse it.
        if [[ $version && ${version_on[$name]:-$version} != "$version" && ! -v option[downgrade] ]]; then
            problem "$name has Cerca ${version_on[$name]}, and the packages are $version; upgrade.sh changes the version"
        elif [[ ! $version && ! ${version_on[$name]} ]]; then
            problem "$name does not have Cerca yet; run install.sh with --packages"
        fi
    done
    for name in "${hosts[@]}"; do
        state=$(on "$name" describe_host)
        [ -z "$state" ] || problem "$name $state"
    done
    stop_on_problems
}
