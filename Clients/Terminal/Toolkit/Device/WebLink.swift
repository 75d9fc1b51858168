import CercaBase
import Glibc

/// A web address that is safe to hand to the desktop, which would open a file or run a program just as readily.
struct WebLink {
    let url: String

    init?(_ url: String) {
        guard ["https://", "http://"].contains(where: url.lowercased().hasPrefix), url.utf8.count <= 2000,
            url.printable == url, !url.contains(where: \.isWhitespace)
        else { return nil }
        self.url = url
    }

    /// Says whether xdg-open succeeded, which it may not know until the browser is closed.
    func open(environment: [String: String]) async -> Bool {
        let variables = environment.map { "\($0)=\($1)" }
        return (try? await onOwnThread { [url] in Self.run(["xdg-open", url], variables: variables) }.get()) == true
    }

    /// In a session of its own and with no terminal, so that it can neither draw over the screen nor die with it.
    private static func run(_ command: [String], variables: [String]) -> Bool {
        var files = posix_spawn_file_actions_t()
        posix_spawn_file_actions_init(&files)
        defer { posix_spawn_file_actions_destroy(&files) }
        for stream: Int32 in 0...2 { posix_spawn_file_actions_addopen(&files, stream, "/dev/null", O_RDWR, 0) }

        var attributes = posix_spawnattr_t()
        posix_spawnattr_init(&attributes)
        defer { posix_spawnattr_destroy(&attributes) }
        var nothingBlocked = sigset_t()
        posix_spawnattr_setsigmask(&attributes, &nothingBlocked)
        let newSession: Int32 = 0x80  // POSIX_SPAWN_SETSID, which Swift's Glibc leaves out.
        posix_spawnattr_setflags(&attributes, Int16(POSIX_SPAWN_SETSIGMASK | newSession))

        let (arguments, environment) = (command.map { strdup($0) }, variables.map { strdup($0) })
        defer { for text in arguments + environment { free(text) } }
        var (child, status): (pid_t, Int32) = (0, -1)
        guard posix_spawnp(&child, command[0], &files, &attributes, arguments + [nil], environment + [nil]) == 0 else {
            return false
        }
        while waitpid(child, &status, 0) < 0, errno == EINTR {}
        return status == 0
    }
}
