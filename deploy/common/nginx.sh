# shellcheck shell=bash
# Prints nginx's configuration, for its http context. nginx-site.sh shows how the parts go together.

nginx_pieces=$(dirname "${BASH_SOURCE[0]}")/nginx

# Where a visitor starts in each service, and what the page of a service that is down calls it.
declare -A service_home=([portal]=/ [campus]=/campus [tracking]=/tracking [exposure]=/admin/console)
declare -A service_title=(
    [portal]='Inicio · Início · Home' [campus]=Campus [tracking]='Mi red · Minha rede · My network'
    [exposure]='Consola de salud · Console de saúde · Health console'
)

indent() {
    sed 's/^./    &/'
}

nginx_log_format() {
    cat "$nginx_pieces/http.conf"
}

# nginx_upstream NAME SERVER...   A server may carry nginx's parameters.
nginx_upstream() {
    printf '\nupstream cerca_%s {\n' "$1"
    printf '    server %s;\n' "${@:2}"
    printf '    keepalive 32;\n}\n'
}

# nginx_account_upstream ADDRESS...   Every service serves /account, so the first that is running answers.
nginx_account_upstream() {
    local address servers=("$1 max_fails=0")
    for address in "${@:2}"; do
        servers+=("$address max_fails=0 backup")
    done
    nginx_upstream account "${servers[@]}"
}

# nginx_logs ACCESS_LOG
nginx_logs() {
    echo "access_log \"$1\" cerca if=\$cerca_is_logged;"
    echo "# At every level, an error about a request comes with its address, its whole URL and its referrer."
    echo "error_log /dev/null emerg;"
}

# nginx_route MATCH UPSTREAM [BODY_SIZE]
nginx_route() {
    printf '\nlocation %s {\n' "$1"
    [ $# -lt 3 ] || printf '    client_max_body_size %s;\n' "$3"
    printf '    proxy_pass http://cerca_%s;\n}\n' "$2"
}

# nginx_routes SERVICE...   The prefixes are regular expressions, so a location with = or ^~ overrides them.
nginx_routes() {
    local service
    for service in "$@"; do
        case $service in
        exposure)
            nginx_route '~ ^/(v1|api|exports|discovery\.json)(/|$)' exposure
            nginx_route '~ ^/admin/console(/|$)' exposure 9m
            ;;
        campus) nginx_route '~ ^/campus(/|$)' campus 11m ;;
        tracking)
            nginx_route '~ ^/tracking/in/' tracking 3m
            nginx_route '~ ^/tracking(/|$)' tracking 33m
            ;;
        esac
        nginx_route "= /healthz/$service" "$service/healthz"
        nginx_route "= /readyz/$service" "$service/readyz"
    done
    nginx_route '~ ^/(account|healthz|readyz)(/|$)' account
    if [[ " $* " == *" portal "* ]]; then
        nginx_route / portal 9m
    else
        # Any service has the page that says "not found".
        nginx_route / account
        printf '\nlocation = / {\n    absolute_redirect off;\n    return 302 %s;\n}\n' "${service_home[$1]}"
    fi
    nginx_unavailable_page "$@"
}

# What a browser sees of a service that is down. It leads to the others.
nginx_unavailable_page() {
    local service links=
    for service in "$@"; do
        links+="<li><a href=\"${service_home[$service]}\">${service_title[$service]}</a></li>"
    done
    cat <<PAGE

location @cerca_unavailable_page {
    types {}
    default_type "text/html; charset=utf-8";
    return 503 '<!doctype html><html lang="es"><meta name="viewport" content="width=device-width, initial-scale=1">
        <meta name="color-scheme" content="light dark"><title>No disponible · Indisponível · Unavailable</title>
        <main style="font: 1.1rem/1.7 system-ui, sans-serif; max-width: 36rem; margin: 3rem auto; padding: 0 1rem">
        <h1>No disponible</h1>
        <p>Esta parte del sitio no responde. Intenta de nuevo en un minuto.</p>
        <p lang="pt-BR">Esta parte do site não responde. Tente de novo em um minuto.</p>
        <p lang="en">This part of the site does not answer. Try again in a minute.</p>
        <ul>$links</ul></main></html>';
}
PAGE
}

# nginx_redirect_server HOST_NAME ACCESS_LOG LISTEN...
nginx_redirect_server() {
    printf '\nserver {\n'
    {
        printf 'listen %s;\n' "${@:3}"
        echo "server_name ${1%:*};"
        echo "server_tokens off;"
        nginx_logs "$2"
        printf '\n# For certbot --webroot.\nlocation /.well-known/acme-challenge/ {\n    root /var/www/html;\n}\n'
        # shellcheck disable=SC2016 # nginx's variable.
        printf '\nlocation / {\n    return 301 https://%s$request_uri;\n}\n' "$1"
    } | indent
    echo '}'
}

# nginx_tls_server HOST_NAME ACCESS_LOG CERTIFICATE PRIVATE_KEY LISTEN...   Its routes come on standard input.
nginx_tls_server() {
    printf '\nserver {\n'
    {
        printf 'listen %s ssl http2;\n' "${@:5}"
        echo "server_name ${1%:*};"
        echo "ssl_certificate \"$3\";"
        echo "ssl_certificate_key \"$4\";"
        nginx_logs "$2"
        echo
        cat "$nginx_pieces/server.conf" -
    } | indent
    echo '}'
}
