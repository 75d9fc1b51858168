import CercaCLI
import CercaCommands

@main
enum Main {
    static func main() async {
        await Command.cerca.main()
    }
}
