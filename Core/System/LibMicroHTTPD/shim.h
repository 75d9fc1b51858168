#pragma once
#include <microhttpd.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <stdbool.h>
#include <errno.h>
#include <linux/memfd.h>
#include <malloc.h>
#include <sys/epoll.h>
#include <sys/syscall.h>
#include <unistd.h>
#include <sys/eventfd.h>

// Swift does not import variadic functions, and these four are.

static inline struct MHD_Daemon *_Nullable cerca_mhd_start(
    unsigned connection_limit, size_t header_limit, unsigned idle_seconds, void *_Nonnull context,
    MHD_AccessHandlerCallback _Nonnull on_request, MHD_NotifyConnectionCallback _Nonnull on_connection,
    void *_Nullable (*_Nonnull on_request_line)(void *_Nullable, const char *_Nullable, struct MHD_Connection *_Nullable),
    MHD_RequestCompletedCallback _Nonnull on_completion) {
    // With MHD_USE_TURBO the library closes a socket without shutting it down, which lets a copy of it live on.
    return MHD_start_daemon(
        MHD_USE_EPOLL | MHD_ALLOW_SUSPEND_RESUME | MHD_USE_TURBO | MHD_USE_NO_LISTEN_SOCKET, 0, NULL, NULL,
        on_request, context,
        MHD_OPTION_CONNECTION_LIMIT, connection_limit,
        MHD_OPTION_CONNECTION_MEMORY_LIMIT, header_limit,
        MHD_OPTION_CONNECTION_TIMEOUT, idle_seconds,
        MHD_OPTION_STRICT_FOR_CLIENT, 1,
        // Otherwise the library does not use sendfile.
        MHD_OPTION_SIGPIPE_HANDLED_BY_APP, 1,
        MHD_OPTION_NOTIFY_CONNECTION, on_connection, context,
        MHD_OPTION_URI_LOG_CALLBACK, on_request_line, context,
        MHD_OPTION_NOTIFY_COMPLETED, on_completion, context,
        MHD_OPTION_END);
}

/// Hands the library one waiting connection. Gives 0, or the reason why none could be accepted.
static inline int cerca_mhd_accept(struct MHD_Daemon *_Nonnull daemon, int listener) {
    struct sockaddr_storage address;
    socklen_t size = sizeof address;
    // glibc declares accept4 only under _GNU_SOURCE.
    int socket = (int)syscall(SYS_accept4, listener, &address, &size, SOCK_CLOEXEC | SOCK_NONBLOCK);
    if (socket < 0) return errno;
    // The library closes a socket that it cannot take.
    MHD_add_connection(daemon, socket, (struct sockaddr *)&address, size);
    return 0;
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

// glibc declares memfd_create only under _GNU_SOURCE.
static inline int cerca_memory_file(void) { return (int)syscall(SYS_memfd_create, "cerca-reply", MFD_CLOEXEC); }

// For the sockets that are taken over from the library. Swift's Glibc module has no epoll.

#define CERCA_NEWS_LIMIT 256

typedef struct {
    int socket;
    bool is_gone;
} cerca_socket_news;

static inline int cerca_watcher(void) { return epoll_create1(EPOLL_CLOEXEC); }

static inline bool cerca_watch(int watcher, int socket) {
    struct epoll_event wanted = {.events = EPOLLOUT | EPOLLRDHUP | EPOLLET, .data.fd = socket};
    return epoll_ctl(watcher, EPOLL_CTL_ADD, socket, &wanted) == 0;
}

static inline void cerca_unwatch(int watcher, int socket) { epoll_ctl(watcher, EPOLL_CTL_DEL, socket, NULL); }

static inline unsigned cerca_read_news(int watcher, cerca_socket_news *_Nonnull news) {
    struct epoll_event events[CERCA_NEWS_LIMIT];
    int count = epoll_wait(watcher, events, CERCA_NEWS_LIMIT, 0);
    for (int index = 0; index < count; index++) {
        news[index].socket = events[index].data.fd;
        news[index].is_gone = events[index].events & (EPOLLRDHUP | EPOLLHUP | EPOLLERR);
    }
    return count < 0 ? 0 : count;
}

// A Unix socket refuses the last two, and needs neither.
static inline void cerca_tune_stream(int socket, int buffer_bytes, unsigned unanswered_milliseconds) {
    int on = 1;
    setsockopt(socket, SOL_SOCKET, SO_SNDBUF, &buffer_bytes, sizeof buffer_bytes);
    setsockopt(socket, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
    setsockopt(socket, IPPROTO_TCP, TCP_USER_TIMEOUT, &unanswered_milliseconds, sizeof unanswered_milliseconds);
}
