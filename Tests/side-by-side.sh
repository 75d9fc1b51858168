# shellcheck shell=bash
# Sourced by the scripts that have two things to do, each of which leaves a core partly idle.

# Runs two functions at once. It returns when both have ended, and fails if either did.
side_by_side() {
    local first second status=0
    "$1" &
    first=$!
    "$2" &
    second=$!
    wait "$first" || status=$?
    wait "$second" || status=$?
    return "$status"
}
