# shellcheck shell=bash
# Sourced by the launcher. Reads settings as systemd's EnvironmentFile= does, so that a command and its service agree.

declare -A settings=()

# unescape TEXT PATTERN   Sets `value`. A backslash goes if the character after it matches, or ends the line.
unescape() {
    local rest=$1 escape='^([^\]*)\\(.)(.*)$'
    value=''
    while [[ $rest =~ $escape ]]; do
        value+=${BASH_REMATCH[1]} rest=${BASH_REMATCH[3]}
        # shellcheck disable=SC2254 # It is a pattern.
        case ${BASH_REMATCH[2]} in
        $'\n') ;;
        $2) value+=${BASH_REMATCH[2]} ;;
        *) value+=\\${BASH_REMATCH[2]} ;;
        esac
    done
    value+=$rest
}

# Adds the NAME=value lines of those files that exist to `settings`. Nothing in them is run. `line_start` may be a
# group that matches what can come before a name.
read_settings() {
    local file text key value LC_ALL=C
    local name="^[[:blank:]]*${line_start:-()}([A-Z][A-Z0-9_]*)[[:blank:]]*=[[:blank:]]*(.*)$"
    local single="^'([^']*)'(.*)$" double='^"(([^"\]|\\.)*)"(.*)$' bare=$'^(([^\n\\]|\\\\.)*([^[:space:]\\]|\\\\.))?(.*)$'
    for file in "$@"; do
        [[ -f $file && -r $file ]] || continue
        text=$(<"$file")$'\n'
        while [[ $text == *$'\n'* ]]; do
            if [[ $text =~ $name ]]; then
                key=${BASH_REMATCH[2]} text=${BASH_REMATCH[3]}
                if [[ $text =~ $single ]]; then
                    value=${BASH_REMATCH[1]} text=${BASH_REMATCH[2]}
                elif [[ $text =~ $double ]]; then
                    text=${BASH_REMATCH[3]}
                    unescape "${BASH_REMATCH[1]}" '["\\`$]'
                elif [[ $text =~ $bare ]]; then
                    text=${BASH_REMATCH[4]}
                    unescape "${BASH_REMATCH[1]}" '?'
                fi
                # shellcheck disable=SC2034 # For the launcher.
                settings[$key]=$value
            fi
            text=${text#*$'\n'}
        done
    done
}
