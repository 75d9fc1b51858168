import CercaCommands
import CercaTerminal

@main
enum Main {
    static func main() async {
        await Command.terminal.main()
    }
}
