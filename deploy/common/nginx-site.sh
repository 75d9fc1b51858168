#!/usr/bin/env bash
# Prints nginx's configuration for one site, to be included in its http context.
#
# Usage: nginx-site.sh --host-name NAME[:PORT] --certificate FILE --private-key FILE [OPTIONS] SERVICE=ADDRESS...
#
#   SERVICE=ADDRESS         portal, campus, tracking or exposure, and where it listens. Commas separate replicas.
#   --https-listen LISTEN   As nginx's listen takes it. May be repeated. Default: 443.
#   --http-listen LISTEN    The same, for the redirect to HTTPS. Default: none.
#   --access-log FILE       Default: /var/log/nginx/cerca.log.
#   --include FILE          More directives for the TLS server. May be repeated, and may be a pattern.
set -euo pipefail
# shellcheck source=deploy/common/shell.sh
source "$(dirname "$0")/shell.sh"
# shellcheck source=deploy/common/nginx.sh
source "$(dirname "$0")/nginx.sh"

host_name='' certificate='' private_key='' access_log=/var/log/nginx/cerca.log
https_listen=() http_listen=() includes=()
declare -A addresses=()
while [ $# -gt 0 ]; do
    [[ $1 != --* || $1 == --help || $# -gt 1 ]] || misuse "$1 needs a value"
    case $1 in
    --help) print_usage && exit ;;
    --host-name) host_name=$2 && shift ;;
    --certificate) certificate=$2 && shift ;;
    --private-key) private_key=$2 && shift ;;
    --access-log) access_log=$2 && shift ;;
    --https-listen) https_listen+=("$2") && shift ;;
    --http-listen) http_listen+=("$2") && shift ;;
    --include) includes+=("$2") && shift ;;
    portal=?* | campus=?* | tracking=?* | exposure=?*) addresses[${1%%=*}]=${1#*=} ;;
    *) misuse "'$1' is neither an option nor SERVICE=ADDRESS" ;;
    esac
    shift
done
[[ $host_name && $certificate && $private_key ]] || misuse "give --host-name, --certificate and --private-key"
[ ${#addresses[@]} -gt 0 ] || misuse "give at least one SERVICE=ADDRESS"

nginx_log_format
services=() everywhere=()
for service in "${all_services[@]}"; do
    [ -n "${addresses[$service]:-}" ] || continue
    IFS=, read -ra replicas <<<"${addresses[$service]}"
    nginx_upstream "$service" "${replicas[@]}"
    services+=("$service")
    everywhere+=("${replicas[@]}")
done
nginx_account_upstream "${everywhere[@]}"
[ ${#http_listen[@]} -eq 0 ] || nginx_redirect_server "$host_name" "$access_log" "${http_listen[@]}"
{
    [ ${#includes[@]} -eq 0 ] || printf '\ninclude "%s";\n' "${includes[@]}"
    nginx_routes "${services[@]}"
} | nginx_tls_server "$host_name" "$access_log" "$certificate" "$private_key" "${https_listen[@]:-443}"
