import CercaCommands
import CercaDaemonAPI

extension Command {
    package static let terminal = Command(
        "cerca-tui", "Use Cerca in a terminal.", options: [DaemonFolder.option.spec]
    ) { invocation in
        let status = try await DaemonClient(folder: DaemonFolder.path(for: invocation)).status()
        try invocation.finish(status, text: status.state.rawValue)
    }
}
