# shellcheck shell=bash
_PROGRAM() {
    local word=$2 previous=$3 path='' commands operands flags offer each
    local -A values
    _PROGRAM_describe ''
    for each in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
        [[ " $commands " == *" $each "* ]] || break
        path+=/$each
        _PROGRAM_describe "$path"
    done
    # Bash splits --flag=value into three words.
    [ "$previous" != = ] || previous=${COMP_WORDS[COMP_CWORD - 2]}

    if [[ $previous == --* && -n ${values[$previous]:-} ]]; then
        offer=${values[$previous]}
    elif [[ $word == -* || -z $commands && $operands == nothing ]]; then
        offer="choice $flags"
    elif [ -n "$commands" ]; then
        offer="choice $commands"
    else
        offer=$operands
    fi

    COMPREPLY=()
    case $offer in
    file) compopt -o default ;;
    folder) compopt -o dirnames ;;
    choice*) mapfile -t COMPREPLY < <(compgen -W "${offer#choice}" -- "$word") ;;
    esac
}
complete -F _PROGRAM PROGRAM
