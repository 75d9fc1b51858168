#pragma once
#include <microhttpd.h>
#include <sys/eventfd.h>

// Swift does not import variadic functions, and these four are.

static inline struct MHD_Daemon *_Nullable cerca_mhd_start(
    int listener, unsigned connection_limit, size_t header_limit, unsigned idle_seconds, void *_Nonnull context,
    MHD_AccessHandlerCallback _Nonnull on_request, MHD_NotifyConnectionCallback _Nonnull on_connection,
    void *_Nullable (*_Nonnull on_request_line)(void *_Nullable, const char *_Nullable, struct MHD_Connection *_Nullable),
    MHD_RequestCompletedCallback _Nonnull on_completion) {
    return MHD_start_daemon(
        MHD_USE_EPOLL | MHD_ALLOW_SUSPEND_RESUME, 0, NULL, NULL, on_request, context,
        MHD_OPTION_LISTEN_SOCKET, listener,
        MHD_OPTION_CONNECTION_LIMIT, connection_limit,
        MHD_OPTION_CONNECTION_MEMORY_LIMIT, header_limit,
        MHD_OPTION_CONNECTION_TIMEOUT, idle_seconds,
        MHD_OPTION_STRICT_FOR_CLIENT, 1,
        MHD_OPTION_NOTIFY_CONNECTION, on_connection, context,
        MHD_OPTION_URI_LOG_CALLBACK, on_request_line, context,
        MHD_OPTION_NOTIFY_COMPLETED, on_completion, context,
        MHD_OPTION_END);
}

static inline int cerca_mhd_epoll(struct MHD_Daemon *_Nonnull daemon) {
    return MHD_get_daemon_info(daemon, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd;
}

static inline int cerca_mhd_socket(struct MHD_Connection *_Nonnull connection) {
    return MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
}

static inline const struct sockaddr *_Nonnull cerca_mhd_address(struct MHD_Connection *_Nonnull connection) {
    return MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CLIENT_ADDRESS)->client_addr;
}
