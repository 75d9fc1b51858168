import CercaBase
import CercaCommands
import CercaDaemon
import Glibc

@main
enum Main {
    static func main() async {
        do {
            try Privileges.reduce(forCommand: CommandLine.arguments.dropFirst().first)
        } catch {
            StandardStream.error.writeLine("cercad: \(error)")
            exit(1)
        }
        await Command.daemon.main()
    }
}
