import CercaText
import ExposureKit
import Glibc

/// The user's desktop, if there is one.
struct Desktop: Sendable {
    private static let open = Phrase(en: "Open Cerca", es: "Abrir Cerca", pt: "Abrir o Cerca")

    let language: Language
    /// The command that a click on a notification runs.
    let opening: [String]
    let environment: [String: String]

    private var address: String {
        let folder = environment["XDG_RUNTIME_DIR"] ?? "/run/user/\(getuid())"
        return environment["DBUS_SESSION_BUS_ADDRESS"] ?? "unix:path=\(folder)/bus"
    }

    /// Says whether the desktop took it.
    func show(_ notice: Notice) async -> Bool {
        let (results, result) = AsyncStream.makeStream(of: Void.self)
        Task {
            _ = await onOwnThread {
                guard let bus = try? Bus(address: address),
                    let id = try? bus.notify(
                        notice.title[language], body: notice.body[language], action: Self.open[language],
                        isUrgent: notice.isUrgent)
                else { return }
                result.yield()
                if bus.awaitClick(on: id, for: .days(2)) { openClient() }
            }
            result.finish()
        }
        return await results.first { true } != nil
    }

    /// Why notifications cannot be shown now, if they cannot.
    func fault() async -> Failure? {
        let outcome = await onOwnThread {
            Result { () throws(Failure) in try Bus(address: address).greetNotifications() }
        }
        guard case .failure(let failure) = outcome.flatMap({ $0 }) else { return nil }
        return failure
    }

    /// Blocks until the terminal closes.
    private func openClient() {
        // The daemon ignores some signals and this thread blocks others, and a child would inherit both.
        var (attributes, all, none) = (posix_spawnattr_t(), sigset_t(), sigset_t())
        sigfillset(&all)
        posix_spawnattr_init(&attributes)
        posix_spawnattr_setsigdefault(&attributes, &all)
        posix_spawnattr_setsigmask(&attributes, &none)
        posix_spawnattr_setflags(&attributes, Int16(POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK))
        let (words, variables) = (opening.map { strdup($0) }, environment.map { strdup("\($0)=\($1)") })
        defer {
            posix_spawnattr_destroy(&attributes)
            for text in words + variables { free(text) }
        }
        var child: pid_t = 0
        guard let program = opening.first,
            posix_spawnp(&child, program, nil, &attributes, words + [nil], variables + [nil]) == 0
        else { return }
        waitpid(child, nil, 0)
    }
}
