import CercaBase
import CercaHTTPClient
import Glibc

/// A service's tokens, each under its server's address, in a file that only the user can read.
struct SavedSignIns {
    private struct Contents: Codable {
        var lastServer: String?
        var tokens: [String: String] = [:]
    }

    private let folder: String?
    private let name: String

    init(_ service: Service, environment: [String: String]) {
        let variables = environment.filter { $0.value.hasPrefix("/") }
        let base = variables["XDG_CONFIG_HOME"] ?? variables["HOME"].map { $0 + "/.config" }
        folder = base.map { $0 + "/cerca" }
        name = service.rawValue + ".json"
    }

    var lastServer: ServerURL? { contents.lastServer.flatMap { try? ServerURL($0) } }

    func token(for server: ServerURL) -> String? { contents.tokens[server.description] }

    /// With nil it forgets the token, and keeps the address.
    func save(_ token: String?, for server: ServerURL) throws {
        guard let folder else { throw Failure("HOME is not set") }
        var new = contents
        (new.lastServer, new.tokens[server.description]) = (server.description, token)
        try File.createPrivateFolder(folder)
        let draft = "\(folder)/.\(name).\(getpid())"
        unlink(draft)
        try File.createPrivate(JSON.encode(new), at: draft)
        defer { unlink(draft) }
        guard rename(draft, "\(folder)/\(name)") == 0 else {
            throw Failure("cannot write \(folder)/\(name)", errno: errno)
        }
    }

    /// A file that cannot be read costs only a new sign-in.
    private var contents: Contents {
        guard let folder, let bytes = try? File.read("\(folder)/\(name)", limit: 1 << 20) else { return Contents() }
        return (try? JSON.decode(Contents.self, from: bytes)) ?? Contents()
    }
}
